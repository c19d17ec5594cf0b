// What `read` guarantees and raw bytes may lack: every index is in range, and each position has
// only one byte pattern. No value is used as an index here before it has been checked.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {
namespace {

bool is_below_or_none(u8 index, int end) { return index < end || index == kNone; }

bool is_pile(Cards cards, int most, bool is_visible = true) {
  const int sum = cards[0] + cards[1] + cards[2];
  return cards.total() <= most && sum == (is_visible ? cards.total() : 0);
}

// Each farmer is free, on one action or passed.
bool are_farmers_sound(const Farm& farm) {
  u32 farmers = farm.free_farmers;
  for (int action = 0; action < kActions; ++action) {
    farmers |= farm.placed_farmers >> (kFarmers * action) & low_bits(kFarmers);
  }
  return farmers < bit(kFarmers) &&
         popcount(farmers) == popcount(farm.free_farmers) + popcount(farm.placed_farmers);
}

bool is_farm_sound(const Components& c, const View& view, int seat) {
  const State& state = view.known;
  Farm farm = state.farms[seat];
  farm.surge_vp = static_cast<i16>(state.surge_vp(seat));
  if (seat >= c.players) {
    return same_bytes(farm, Farm{}) &&
           (state.steps[seat] | state.heights[seat] | state.breaches[seat]) == 0;
  }
  const int greater_laborer = farm.laborers >> 4;
  return farm.fences <= kAllGaps && is_pile(farm.hand, kMaxCards, sees_hand(view, seat)) &&
         is_pile(farm.known, kMaxCards) && std::abs(farm.coins) <= kMaxCoins &&
         std::abs(farm.surge_vp) <= kMaxCoins && are_farmers_sound(farm) && greater_laborer >= 1 &&
         greater_laborer <= kActions && (farm.laborers & 15) <= greater_laborer &&
         is_below_or_none(farm.farmyard, c.farmyards);
}

// It also compares the farms' sets of spaces with the tiles that they follow from.
bool are_tiles_sound(const Components& c, const State& state) {
  const Tiles drawn = low_bits(kMaxTiles) & ~tiles_at(state, kInStack);
  if (drawn >> c.tile_count != 0) return false;
  std::array<Spaces, kMaxPlayers> tiled{};
  std::array<Spaces, kMaxPlayers> buildings{};
  for (const int tile : Bits(drawn & ~tiles_at(state, kFaceUp))) {
    const int seat = owner_of(state.tiles[tile]);
    const int space = space_of(state.tiles[tile]);
    if (seat < 0 || seat >= c.players || space >= kSpaces || has_bit(tiled[seat], space))
      return false;
    tiled[seat] |= bit(space);
    if (c.tiles[tile].is_building()) buildings[seat] |= bit(space);
  }
  return std::ranges::equal(tiled, state.farms, {}, {}, &Farm::tiled) &&
         std::ranges::equal(buildings, state.farms, {}, {}, &Farm::buildings);
}

bool is_flood_sound(const Components& c, const State& state) {
  int flood = 0;
  for (const int card : Bits(c.flood_deck & ~state.flood_deck)) {
    const int value = c.flood_values[card];
    // Of equal cards, the lowest bits stay.
    if ((state.flood_deck & c.flood_cards_of_value[value]) >> card != 0) return false;
    flood += value;
  }
  const int top = state.flood_top();
  return state.flood == flood && (state.flood_deck & ~c.flood_deck) == 0 &&
         state.sea <= kSeaSpaces && state.sea_backs() >> state.sea == 0 &&
         (top == kUnseenBack || (c.shows_top_flood_card && top < 2));
}

bool is_board_sound(const Components& c, const State& state) {
  bool is_sound = state.segments <= c.segments && state.yard < c.yard_size &&
                  is_below_or_none(state.yard_resource, kResources) && state.value < c.values;
  for (int row = 0; row < kMarketRows; ++row) is_sound &= state.market[row] <= c.market_spaces[row];
  for (int space = 0; space < kMaxProgressTokens; ++space) {
    is_sound &= is_below_or_none(state.progress_tokens[space],
                                 space < c.progress_tokens ? c.progress_tokens : 0);
  }
  return is_sound;
}

bool are_gains_sound(const Components& c, const State& state) {
  if (state.occasion > Occasion::kSurge) return false;
  if (c.gain_count < kMaxGains && state.waiting() >> c.gain_count != 0) return false;
  State canonical = state;
  set_waiting(c, canonical, state.waiting());
  return canonical.occasion == state.occasion && canonical.effects == state.effects;
}

bool is_turn_sound(const Components& c, const State& state) {
  // A tile is named only while one of its effects waits.
  const auto waits = [&](u8 tile, u8 effects, bool is_building) {
    if ((state.effects & effects) == 0) return tile == kNone;
    return tile < c.tile_count && c.tiles[tile].is_building() == is_building;
  };
  const bool draws_tile = state.prompt == Prompt::kNewTile || state.prompt == Prompt::kStartingTile;
  return state.prompt <= Prompt::kOver && state.round < kRounds &&
         std::max({state.first, state.turn, state.actor}) < c.players &&
         is_below_or_none(state.helper, c.players) && is_below_or_none(state.tile, c.tile_count) &&
         (!draws_tile || state.stack() < kStacks) && state.placed <= kAllGaps &&
         is_pile(state.pending, kMaxCost) && state.half_paid < bit(kResources) &&
         state.contributed <= kMaxPoints && waits(state.feature, kFeatureEffects, false) &&
         waits(state.building, kBuildingEffects, true) && are_gains_sound(c, state);
}

}  // namespace

void check_bytes(const Components& c, const View& view, Problems& problems) {
  constexpr const char* kCause = ": no position has these bytes";
  const State& state = view.known;
  for (int seat = 0; seat < kMaxPlayers; ++seat) {
    problems.require(is_farm_sound(c, view, seat), "farms[", seat, "]", kCause);
  }
  problems.require(is_pile(state.deck, kMaxCards, view.seat == kAllSeeing) &&
                       is_pile(state.discard, kMaxCards) && is_pile(state.display, c.display_size),
                   "cards", kCause);
  problems.require(are_tiles_sound(c, state), "tiles", kCause);
  problems.require(is_flood_sound(c, state), "flood", kCause);
  problems.require(is_board_sound(c, state), "board", kCause);
  problems.require(is_turn_sound(c, state), "turn", kCause);
}

}  // namespace lowlands::tiefland
