// The order of turns, the sheep phase, and the towers after the last round.
#include "lowlands/games/tipperary/rules/rules.hpp"

namespace lowlands::tipperary {

int tiles_placed(const Components& c, const State& state, int seat) {
  if (state.prompt >= Prompt::kTower) return state.round;
  if (state.prompt < Prompt::kBonusDraw) return state.round - 1;
  const Seats order = turn_order(c, state);
  const int done = order.place_of(state.turn) + (state.prompt != Prompt::kTile);
  return state.round - (order.place_of(seat) >= done);
}

u8 marker_after_sheep_phase(const Components& c, const State& state) {
  int largest = 0;
  u64 leaders = 0;
  for (int seat = 0; seat < c.players; ++seat) {
    const int flock = state.players[seat].flock;
    leaders = (flock > largest ? 0 : leaders) | u64{flock >= largest} << seat;
    largest = std::max(largest, flock);
  }
  if (popcount(leaders) == 1) return lowest_bit(leaders);
  return state.marker != kNone && has_bit(leaders, state.marker) ? state.marker : kNone;
}

void end_turn(const Components& c, State& state) {
  state.turn = Seats{state.turn, c.players}.at(1);
  state.prompt = Prompt::kTile;
  if (state.turn != bag_holder(c, state)) return;

  state.marker = marker_after_sheep_phase(c, state);
  state.wheel = kNone;
  if (state.round == c.rounds) return offer_towers(c, state, 0);
  ++state.round;
  state.turn = bag_holder(c, state);
  state.prompt = Prompt::kRefill;
}

void offer_towers(const Components& c, State& state, int first_place) {
  state.prompt = Prompt::kTower;
  for (int place = first_place; place < c.players; ++place) {
    state.turn = turn_order(c, state).at(place);
    if (state.player().towers > 0) return;
  }
  state.prompt = Prompt::kOver;
  state.turn = kNone;
}

}  // namespace lowlands::tipperary
