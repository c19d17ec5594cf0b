// The scorepad, the measures of a finished game, and the description of the state's bytes.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {

Value Game::score_sheet(const State& state) const {
  return Value::list_of(Bits(low_bits(c_.players)), [&](int seat) {
    const Scorepad pad = scorepad(c_, state, seat);
    const auto points = [](int vp) { return static_cast<double>(vp); };
    return Value::table({{"surge", points(pad.surge)},
                         {"dike", points(pad.dike)},
                         {"sheep", points(pad.sheep)},
                         {"tiles", points(pad.tiles)},
                         {"coins", points(pad.coins)},
                         {"cards", points(pad.cards)}});
  });
}

Value Game::measures(const State& state) const {
  Value game = Value::table({{"high tides held", popcount(state.held) / double{kStages}}});
  for (int stage = 0; stage < kStages; ++stage) {
    game.set(cat("dike holds in stage ", stage + 1), state.held >> stage & 1);
  }
  const Scorepad best = scorepad(c_, state, winner(c_, state));
  game.set("winner scores more by sheep than by the dike", static_cast<int>(best.sheep > best.dike))
      .set("winner leads the dike track",
           static_cast<int>(winner(c_, state) == dike_order(c_, state)[0]))
      .set("segments", state.segments)
      .set("flood", state.flood);
  Value seats = Value::list();
  for (int seat = 0; seat < c_.players; ++seat) {
    const Farm& farm = state.farms[seat];
    Value own = Value::table({{"sheep", farm.sheep},
                              {"dike points", dike_points(state, seat)},
                              {"fences built", fences_built(c_, state, seat)}});
    for (const int tile : Bits(tiles_of(state, seat)))
      own.set(cat("built ", c_.tile_names[tile]), 1);
    seats.push(std::move(own));
  }
  return Value::table({{"game", game}, {"seats", seats}});
}

Value Game::state_layout() {
  const Value cards = describe_type<std::array<u8, sizeof(Cards)>>({});
  const Value farm = describe_struct<Farm>({
      member("fences", &Farm::fences),
      member("enclosed", &Farm::enclosed),
      member("tiled", &Farm::tiled),
      member("buildings", &Farm::buildings),
      member("hand", &Farm::hand, cards),
      member("known", &Farm::known, cards),
      member("coins", &Farm::coins),
      member("placed_farmers", &Farm::placed_farmers),
      member("free_farmers", &Farm::free_farmers),
      member("laborers", &Farm::laborers),
      member("sheep", &Farm::sheep),
      member("capacity", &Farm::capacity),
      member("farmer_tokens", &Farm::farmer_tokens),
      member("farmyard", &Farm::farmyard),
  });
  return describe_struct<State>({
      member("farms", &State::farms, farm),
      member("tiles", &State::tiles),
      member("deck", &State::deck, cards),
      member("discard", &State::discard, cards),
      member("display", &State::display, cards),
      member("market", &State::market),
      member("steps", &State::steps),
      member("heights", &State::heights),
      member("breaches", &State::breaches),
      member("flood", &State::flood),
      member("segments", &State::segments),
      member("yard", &State::yard),
      member("yard_resource", &State::yard_resource),
      member("value", &State::value),
      member("round", &State::round),
      member("first", &State::first),
      member("turn", &State::turn),
      member("actor", &State::actor),
      member("step", &State::prompt),
      member("points", &State::points),
      member("count", &State::count),
      member("placed", &State::placed),
      member("pending", &State::pending, cards),
      member("tile", &State::tile),
      member("contributed", &State::contributed),
      member("sea", &State::sea),
      member("flood_backs", &State::flood_backs),
      member("flood_deck", &State::flood_deck),
      member("held", &State::held),
      member("progress_tokens", &State::progress_tokens),
      member("occasion", &State::occasion),
  });
}

}  // namespace lowlands::tiefland
