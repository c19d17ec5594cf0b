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

Value Game::state_layout() {
  const Value cards = describe_struct<Cards>({member("bits", &Cards::bits)});
  const Value locations = describe_struct<Locations>(
      {member("low", &Locations::low), member("high", &Locations::high)});
  const Value deck = describe_struct<PlayerDeck>(
      {member("regions", &PlayerDeck::regions, cards), member("revealed", &PlayerDeck::revealed),
       member("piles", &PlayerDeck::piles), member("unseen_events", &PlayerDeck::unseen_events),
       member("events", &PlayerDeck::events), member("storms", &PlayerDeck::storms),
       member("revealed_count", &PlayerDeck::revealed_count), member("size", &PlayerDeck::size)});
  const Value pending = describe_struct<Pending>(
      {member("targets", &Pending::targets, locations), member("task", &Pending::task),
       member("left", &Pending::left), member("region", &Pending::region),
       member("location", &Pending::location), member("seat", &Pending::seat),
       member("other_seat", &Pending::other_seat), member("card", &Pending::card)});
  return describe_struct<State>(
      {member("water", &State::water, describe_struct<Water>({member("over", &Water::over)})),
       member("population", &State::population,
              describe_struct<Population>({member("over", &Population::over)})),
       member("low", &State::low),
       member("open", &State::open),
       member("diked", &State::diked, locations),
       member("buildings", &State::buildings),
       member("hands", &State::hands, cards),
       member("discards", &State::discards, cards),
       member("deck", &State::deck, deck),
       member("layers", &State::layers, cards),
       member("failure_discards", &State::failure_discards, cards),
       member("pending", &State::pending, pending),
       member("shielded", &State::shielded),
       member("operated", &State::operated),
       member("events", &State::events),
       member("discarded_events", &State::discarded_events),
       member("objectives", &State::objectives),
       member("dikes", &State::dikes),
       member("pawns", &State::pawns),
       member("roles", &State::roles),
       member("water_supply", &State::water_supply),
       member("dike_supply", &State::dike_supply),
       member("population_lost", &State::population_lost),
       member("sea_marker", &State::sea_marker),
       member("built", &State::built),
       member("layer_count", &State::layer_count),
       member("step", &State::phase),
       member("prompt", &State::prompt),
       member("ending", &State::ending),
       member("turn", &State::turn),
       member("actor", &State::actor),
       member("actions", &State::actions),
       member("draws", &State::draws),
       member("storms", &State::storms),
       member("failures", &State::failures),
       member("sandbags", &State::sandbags)});
}

}  // namespace lowlands::rising_tide
