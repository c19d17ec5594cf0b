// The observation. One function lists its sections, for both the layout and the bytes.
//
// There is room for four seats in every game, counted from the observer, so that one network can
// serve every number of players. An empty seat is all zeros.
#include "lowlands/games/tiefland/rules/rules.hpp"
#include "lowlands/kit/seats.hpp"

namespace lowlands::tiefland {

// Whole vectors and words are stored, and what runs past a section is overwritten by the next. The
// last sections are single bytes, so nothing runs past the end. Adding 1 to kNone gives a byte 0.
void Game::describe(const View& view, auto& out) const {
  const State& state = view.known;
  const int players = c_.players;
  const Seats seats{view.seat, players};
  const auto at = [&](int place) { return place < players ? seats.at(place) : place; };
  const std::array order{view.seat, seats.at(1), at(2), at(3)};
  const auto put = [&](int size, u32 word) {
    std::memcpy(out.bytes(size), &word, size == 1 ? 1 : sizeof word);
  };
  const auto by_seat = [&](const char* name, int size, int high, auto&& word) {
    out.section(name, high);
    for (const int seat : order) put(size, word(seat));
  };
  const auto table = [&](const char* name, int size, int high, u32 word) {
    out.section(name, high);
    put(size, word);
  };
  const auto by_tile = [&](const char* name, int high, auto&& bytes) {
    out.section(name, high);
    for (int first = 0; first < kMaxTiles; first += kLanes) {
      store_lanes(out.bytes(kLanes), bytes(load_lanes(&state.tiles[first])));
    }
  };
  const auto gaps = [&](Gaps set) {
    out.template flags<kGaps - 1>(set);
    out.number(set >> (kGaps - 1));
  };
  const auto& farms = state.farms;
  const int cards = c_.cards.total();

  out.section("fences", 1);
  for (const int seat : order) gaps(farms[seat].fences);
  out.section("placed_fences", 1);
  gaps(state.placed);
  out.section("spaces", 4);
  for (const int seat : order) {
    const Farm& farm = farms[seat];
    out.template flags<kSpaces>(farm.enclosed, farm.tiled, farm.tiled, farm.buildings,
                                farm.buildings);
  }
  // These two take `tile_place` apart, sixteen tiles at a time.
  by_tile("tile_owners", 1 + kMaxPlayers, [&](Lanes places) {
    const Lanes owner = (places >> 5 & 7) - every_lane(1 + seats.first);
    return (places & -32) == 0 ? places : owner + ((owner < 0) & every_lane(players)) + 2;
  });
  by_tile("tile_spaces", kSpaces,
          [](Lanes places) { return ((places & 31) + 1) & ((places & -32) != 0); });
  out.section("placed_farmers", 1);
  for (const int seat : order)
    store_lanes(out.bytes(kFarmers * kActions), -lane_bits(farms[seat].placed_farmers));
  out.section("flood_cards", 1).template flags<2 * kFloodCardsPerBack>(state.flood_deck);

  by_seat("free_farmers", kFarmers, 1, [&](int s) { return spread_three(farms[s].free_farmers); });
  out.section("laborers", kActions);
  for (const int seat : order) {
    for (const int shift : {4, 0}) out.number(farms[seat].laborers >> shift & 15);
  }
  by_seat("known_cards", kResources, cards, [&](int s) { return farms[s].known.bytes; });
  by_seat("hand_sizes", 1, cards, [&](int s) { return farms[s].hand.total(); });
  by_seat("sheep", 1, c_.max_sheep, [&](int s) { return farms[s].sheep; });
  by_seat("capacities", 1, c_.max_capacity, [&](int s) { return farms[s].capacity; });
  by_seat("coins", 1, kMaxCount,
          [&](int s) { return std::clamp<int>(farms[s].coins, 0, kMaxCount); });
  by_seat("farmer_tokens", 1, kMaxCount, [&](int s) { return farms[s].farmer_tokens; });
  by_seat("farmyards", 1, kMaxFarmyards, [&](int s) { return farms[s].farmyard + (s < players); });
  by_seat("dike_steps", 1, kMaxCount, [&](int s) { return state.steps[s]; });
  by_seat("marker_heights", 1, kMaxPlayers - 1, [&](int s) { return state.heights[s]; });
  by_seat("breaches", 1, kMaxCount, [&](int s) { return state.breaches[s]; });

  table("hand", kResources, cards, farms[view.seat].hand.bytes);
  table("display", kResources, c_.display_size, state.display.bytes);
  table("discard", kResources, cards, state.discard.bytes);
  out.section("deck_size", cards).number(state.deck.total());
  out.section("market", kMarketSpaces).numbers(state.market);
  // The top of the flood deck takes the third slot, unless a card at sea does.
  const u32 top = state.sea < kSeaSpaces ? state.flood_top() + 1 : 0;
  table("sea", kSeaSpaces, 2,
        spread_three(low_bits(state.sea)) + spread_three(state.sea_backs()) + (top << 16));
  out.section("flood", kStages * kSeaSpaces * kMaxFloodValue).number(state.flood);
  out.section("dike_width", c_.dike_width[c_.segments]).number(c_.dike_width[state.segments]);
  out.section("yard", c_.yard_size).number(state.yard);
  table("yard_resources", kResources, 1, spread_three(yard_resources(state)));
  out.section("value_marker", kMaxValues - 1).number(state.value);
  out.section("progress_tokens", kMaxProgressTokens);
  for (const u8 token : state.progress_tokens) out.number(token + 1);

  table("cost", kResources, kMaxCost, state.pending.bytes);
  table("half_paid", kResources, 1, spread_three(state.half_paid));
  out.section("round", kRounds).number(state.round + 1);
  out.section("first_player", kMaxPlayers - 1).number(seats.place_of(state.first));
  out.section("turn", kMaxPlayers - 1).number(seats.place_of(state.turn));
  out.section("actor", kMaxPlayers - 1).number(seats.place_of(state.actor));
  out.section("helper", kMaxPlayers).number(seats.place_of(state.helper) + 1);
  out.section("step", kPrompts - 1).number(static_cast<int>(state.prompt));
  out.section("points", kMaxPerk).number(state.points);
  out.section("count", 2 * kMaxPerk).number(state.count);
  out.section("tile", kMaxTiles).number(state.tile + 1);
  out.section("laborer_icons", c_.fence_laborers.back() + kMaxBuildings)
      .number(state.laborer_icons);
  out.section("token_step", kMaxCount).number(state.token_steps);
  out.section("effects", c_.max_effects).number(popcount(state.effects & ~kBuiltGains));
  out.section("contributed", kMaxPoints).number(state.contributed);
}

}  // namespace lowlands::tiefland
