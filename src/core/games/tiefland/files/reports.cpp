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

static Value layout_of(const Cards& /*kind*/) {
  return describe_type<std::array<u8, sizeof(Cards)>>();
}
LOWLANDS_LAYOUT(Farm, fences, enclosed, tiled, buildings, hand, known, coins, placed_farmers,
                free_farmers, laborers, sheep, capacity, farmer_tokens, farmyard)
LOWLANDS_LAYOUT(State, farms, tiles, deck, discard, display, market, steps, heights, breaches,
                flood, segments, yard, yard_resource, value, round, first, turn, actor, prompt,
                points, count, placed, pending, tile, contributed, sea, flood_backs, flood_deck,
                held, progress_tokens, occasion)

Value Game::state_layout() { return layout_of(State{}, Value::table({{"prompt", "step"}})); }

}  // namespace lowlands::tiefland
