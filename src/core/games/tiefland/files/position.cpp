// A position as a table. docs/games/lowlands.md lists the keys.
#include "lowlands/games/tiefland/text/words.hpp"
#include "lowlands/kit/seats.hpp"

namespace lowlands::tiefland {
namespace {

Value write_farmers(const Components& c, u32 farmers) {
  return Value::list_of(Bits(farmers), [&](int farmer) { return c.farmers[farmer]; });
}

Value write_farm(const Components& c, const View& view, int seat) {
  const State& state = view.known;
  const Farm& farm = state.farms[seat];
  Value tiles = Value::table();
  for (const int space : Bits(farm.tiled)) {
    tiles.set(kSpaceNames[space],
              c.tile_names[lowest_bit(tiles_at(state, tile_place(seat, space)))]);
  }
  Value placed = Value::table();
  Value laborers = Value::list();
  u32 passed = low_bits(kFarmers) & ~farm.free_farmers;
  for (int action = 0; action < kActions; ++action) {
    const u32 farmers = farm.placed_farmers >> (kFarmers * action) & low_bits(kFarmers);
    if (farmers != 0) placed.set(kActionNames[action], write_farmers(c, farmers));
    passed &= ~farmers;
    for (int i = 0; i < farm.laborers_on(action); ++i) laborers.push(kActionNames[action]);
  }
  return Value::table(
      {{"farmyard", name_or_null(c.farmyard_names, farm.farmyard)},
       {"fences", Value::list_of(Bits(farm.fences), gap_name)},
       {"tiles", tiles},
       {"sheep", farm.sheep},
       {"coins", farm.coins},
       {"hand", sees_hand(view, seat) ? write_cards(farm.hand) : Value(farm.hand.total())},
       {"known_cards", write_cards(farm.known)},
       {"placed_farmers", placed},
       {"passed_farmers", write_farmers(c, passed)},
       {"laborers", laborers},
       {"farmer_tokens", farm.farmer_tokens},
       {"dike_steps", state.steps[seat]},
       {"breaches", state.breaches[seat]},
       {"surge_vp", state.surge_vp(seat)}});
}

Value write_effect(const Components& c, int tile, int index) {
  return Value::table({{"tile", c.tile_names[tile]}, {"effect", index + 1}});
}

Value write_turn(const Components& c, const State& state) {
  const bool draws_tile = state.prompt == Prompt::kNewTile || state.prompt == Prompt::kStartingTile;
  const bool at_market = state.prompt == Prompt::kMarketCard;
  Value effects = Value::list();
  for (const int tile : {state.feature, state.building}) {
    if (tile == kNone) continue;
    for (const int position : Bits(state.effects & c.tiles[tile].immediate)) {
      effects.push(write_effect(c, tile, effect_index(position)));
    }
  }
  Value turn =
      Value::table({{"seat", state.turn},
                    {"step", prompt_name(state.prompt)},
                    {"actor", state.actor},
                    {"points", state.points},
                    {"count", draws_tile ? 0 : state.count},
                    {"stack", name_or_null(kStackNames, draws_tile ? state.stack() : kNone)},
                    {"tile", name_or_null(c.tile_names, state.tile)},
                    {"cost", write_cards(at_market ? Cards{} : state.pending)},
                    {"market_cards", write_cards(at_market ? state.pending : Cards{})},
                    {"placed_fences", Value::list_of(Bits(state.placed), gap_name)},
                    {"half_paid", name_list(state.half_paid, kResourceNames)},
                    {"laborer_icons", state.laborer_icons},
                    {"token_step", state.token_steps},
                    {"effects", effects},
                    {"dike_after_building", (state.effects & kContributionOffered) != 0},
                    {"contributed", state.contributed},
                    {"helper", state.helper == kNone ? Value() : Value(state.helper)}});
  const auto waiting = [&](int gain) {
    return write_effect(c, c.gains[gain].tile, c.gains[gain].index);
  };
  if (state.waiting() != 0) turn.set("waiting", Value::list_of(Bits(state.waiting()), waiting));
  if (state.occasion > Occasion::kTurn)
    turn.set("occasion", kPhaseNames[static_cast<int>(phase_of(state))]);
  return turn;
}

Value write_dike(const Components& c, const State& state) {
  Value order = Value::list();
  for (const int seat : dike_order(c, state)) {
    if (state.prompt != Prompt::kMarker || state.heights[seat] != 0) order.push(seat);
  }
  return Value::table(
      {{"segments", state.segments},
       {"yard", state.yard},
       {"yard_resource", name_or_null(kResourceNames, state.yard_resource)},
       {"order", order},
       {"progress_tokens", name_list(state.progress_tokens, c.token_names)},
       {"held", Value::list_of(Bits(state.held), [](int stage) { return stage + 1; })}});
}

Value write_flood(const Components& c, const State& state) {
  Value sea = Value::list();
  for (int i = 0; i < state.sea; ++i) sea.push(kBackNames[state.sea_backs() >> i & 1]);
  const auto value = [&](int card) { return c.flood_values[card]; };
  Value flood = Value::table(
      {{"revealed", Value::list_of(Bits(c.flood_deck & ~state.flood_deck), value)}, {"sea", sea}});
  if (!c.shows_top_flood_card) return flood;
  return flood.set("top",
                   state.flood_top() == kUnseenBack ? Value() : kBackNames[state.flood_top()]);
}

Value write_derived_farm(const Components& c, const State& state, int seat) {
  const Farm& farm = state.farms[seat];
  const int built = fences_built(c, state, seat);
  const Perks icons = income(c, farm, built);
  Value earned = Value::table();
  for (int icon = 0; icon < kLaborerIcon; ++icon) {
    earned.set(kIconNames[icon], icons[Perks::kIncome + icon]);
  }
  const auto spaces = [](Spaces pasture) { return name_list(pasture, kSpaceNames); };
  return Value::table({{"pastures", Value::list_of(farm.pastures(), spaces)},
                       {"capacity", farm.capacity},
                       {"fence_stock", c.stock - built},
                       {"income", earned},
                       {"free_farmers", write_farmers(c, farm.free_farmers)},
                       {"dike_points", dike_points(state, seat)},
                       {"track_space", track_space(c, state.steps[seat])}});
}

Value write_derived(const Components& c, const View& view) {
  const State& state = view.known;
  return Value::table({{"stage", state.round / 2 + 1},
                       {"phase", kPhaseNames[static_cast<int>(phase_of(state))]},
                       {"flood", state.flood},
                       {"dike_width", c.dike_width[state.segments]},
                       {"dike_holds", dike_holds(c, state)},
                       {"dike_value", c.dike_value[state.value]},
                       {"sheep_value", c.sheep_value[state.value]},
                       {"deck_size", state.deck.total()},
                       {"deck", view.seat == kAllSeeing ? write_cards(state.deck) : Value()},
                       {"farms", write_seats(c, state, write_derived_farm)}});
}

}  // namespace

Value Game::write(const View& view) const {
  const State& state = view.known;
  return Value::table({{"round", state.round + 1},
                       {"first_player", state.first},
                       {"turn", write_turn(c_, state)},
                       {"farms", write_seats(c_, view, write_farm)},
                       {"dike", write_dike(c_, state)},
                       {"flood", write_flood(c_, state)},
                       {"value_marker", state.value},
                       {"market", Value::list_of(std::span(state.market).first(c_.market_rows))},
                       {"face_up_tiles", name_list(tiles_at(state, kFaceUp), c_.tile_names)},
                       {"display", write_cards(state.display)},
                       {"discard", write_cards(state.discard)},
                       {"derived", write_derived(c_, view)}});
}

}  // namespace lowlands::tiefland
