// The score sheet, measures for balance studies and the state's layout.
#include "lowlands/games/rising_tide/text/words.hpp"

namespace lowlands::rising_tide {

Value Game::score_sheet(const State& state) const {
  Value sheet = Value::table();
  for (const int index : Bits(state.objectives)) {
    sheet.set(c_.names.objectives[index], is_met(state, c_.objectives[index]) ? 1.0 : 0.0);
  }
  return Value::list_of(std::vector(c_.players, sheet));
}

Value Game::measures(const State& state) const {
  const Catalogue& names = c_.names;
  Value game = Value::table({{"player cards left", state.deck.size},
                             {"sea level", sea_level(c_, state)},
                             {"water cubes", state.water.total()},
                             {"dikes", c_.dikes - state.dike_supply},
                             {"ports", popcount(state.buildings[kPort])},
                             {"pumping stations", popcount(state.buildings[kStation])},
                             {"population lost", state.population_lost}});
  const auto mark = [&game](std::string_view what, const Catalogue::List& list, u64 set) {
    for (const int index : Bits(set)) game.set(cat(what, ' ', list[index]), 1);
  };
  if (state.ending != Ending::kNotYet) game.set(cat("ending ", fold(name_of(state.ending))), 1);
  mark("built", names.structures, state.built);
  mark("objective", names.objectives, state.objectives);
  mark("met", names.objectives, met_objectives(c_, state));
  mark("spent", names.events, state.discarded_events);

  Value seats = Value::list();
  for (int seat = 0; seat < c_.players; ++seat) {
    Value table = Value::table({{"cards in hand", state.hand_size(seat)}});
    if (state.roles[seat] != kNone) table.set(cat("role ", names.roles[state.roles[seat]]), 1);
    seats.push(std::move(table));
  }
  return Value::table({{"game", game}, {"seats", seats}});
}

LOWLANDS_LAYOUT(Cards, bits)
LOWLANDS_LAYOUT(Locations, low, high)
LOWLANDS_LAYOUT(PlayerDeck, regions, revealed, piles, unseen_events, events, storms, revealed_count,
                size)
LOWLANDS_LAYOUT(Pending, targets, task, left, region, location, seat, other_seat, card)
LOWLANDS_LAYOUT(Water, over)
LOWLANDS_LAYOUT(Population, over)
LOWLANDS_LAYOUT(State, water, population, low, open, diked, buildings, hands, discards, deck,
                layers, failure_discards, pending, shielded, operated, events, discarded_events,
                objectives, dikes, pawns, roles, water_supply, dike_supply, population_lost,
                sea_marker, built, layer_count, phase, prompt, ending, turn, actor, actions, draws,
                storms, failures, sandbags)

Value Game::state_layout() { return layout_of(State{}, Value::table({{"phase", "step"}})); }

}  // namespace lowlands::rising_tide
