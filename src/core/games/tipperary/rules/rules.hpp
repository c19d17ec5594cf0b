// The rules, by the file that holds them.
#pragma once

#include "lowlands/game.hpp"
#include "lowlands/games/tipperary/moves.hpp"
#include "lowlands/games/tipperary/state.hpp"
#include "lowlands/kit/seats.hpp"

namespace lowlands::tipperary {

// setup.cpp
State opening(const Components& c);
void lay_hometown(const Components& c, State& state, int side);
// This is kNone until the seat is dealt one.
inline u8 hometown_of(const Components& c, const State& state, int seat) {
  const int dealt = state.dealt_hometowns[seat];
  return dealt == 0 ? c.fixed_hometowns[seat] : dealt - 1;
}
// The seat has laid it.
inline const HometownSide& hometown(const Components& c, const State& state, int seat) {
  return c.hometowns[hometown_of(c, state, seat)].sides[state.players[seat].side];
}

// chance.cpp
void odds(const Components& c, const State& state, Odds& odds);
void resolve(const Components& c, State& state, Move outcome);
void deal(const Components& c, State& state, Generator& generator);
// The wheel has been spun.
inline int area_of(const Components& c, const State& state, int seat) {
  return (state.wheel + c.hometowns[hometown_of(c, state, seat)].wheel_offset) % kAreas;
}

// round.cpp
inline int bag_holder(const Components& c, const State& state) {
  return (state.round - 1) % c.players;
}
inline Seats turn_order(const Components& c, const State& state) {
  return {bag_holder(c, state), c.players};
}
int tiles_placed(const Components& c, const State& state, int seat);
u8 marker_after_sheep_phase(const Components& c, const State& state);
void end_turn(const Components& c, State& state);
// Goes to the next seat that has a tower, from this place in the turn order on.
void offer_towers(const Components& c, State& state, int first_place);

// placement.cpp. A seat is to move.
Moves legal_moves(const Components& c, const State& state);
// A bit for each choice of a landscape tile.
u64 tile_choices(const Components& c, const State& state);
inline int chosen_tile(const Components& c, const State& state, int choice) {
  return state.areas[area_of(c, state, state.turn)][choice / kOrientations];
}
// What the seat is placing. `choice` matters only for a landscape tile.
const Shape& piece(const Components& c, const State& state, int choice);
// The meadows that the piece may go on.
std::span<const Cell> meadows_on_offer(const State& state);

// turn.cpp
// A whole placement. `choice` picks and turns a landscape tile, and is kNone for another piece.
struct Placement {
  u8 choice;
  Cell corner;
};
// Placing all of a seat's towers is one turn. A seat is to move.
inline bool at_turn_start(const State& state) {
  if (state.prompt != Prompt::kTower) return state.is_choosing_tile();
  return state.row == kNone && state.player().display.count(kTower) == 0;
}
void apply(const Components& c, State& state, Move move);
// This does what the moves that remain of a legal placement would do.
void place(const Components& c, State& state, Placement placement);

// effects.cpp. `fresh` are the cells just placed, which the display now holds.
// The sheep in the largest flock that includes one of `cells`.
int largest_flock_at(const Display& display, std::span<const Cell> cells);
inline int largest_flock(const Display& display) {
  return largest_flock_at(display, display.pastures());
}
int whiskey_produced(const Display& display, std::span<const Cell> fresh);
int towers_earned(const Display& display, std::span<const Cell> fresh);
int sites_founded(const Display& display, std::span<const Cell> fresh);

// scoring.cpp
struct Rectangle {
  Cell corner;
  int width;
  int height;

  int area() const { return width * height; }
};
struct Scorepad {
  int area;
  int sheep;
  int exploration;
  int whiskey;
  int stone_circles;

  int total() const { return area + sheep + exploration + whiskey + stone_circles; }
};
// One of the largest rectangles without a gap.
Rectangle largest_rectangle(const Display& display);
int stone_circle_points(const Display& display);
Scorepad scorepad(const Components& c, const State& state, int seat);
PerSeat scores(const Components& c, const State& state);

}  // namespace lowlands::tipperary
