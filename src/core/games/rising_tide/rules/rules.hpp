// The rules, by the file that holds them.
//
// A function that is said to go on plays up to the next decision or chance node, so a call to one
// is the last thing that its caller does.
#pragma once

#include <algorithm>

#include "lowlands/games/rising_tide/components.hpp"
#include "lowlands/games/rising_tide/moves.hpp"
#include "lowlands/kit/seats.hpp"

namespace lowlands::rising_tide {

inline Spaces regions(const Components& c, const State& state) { return state.low | c.high; }
inline int sea_level(const Components& c, const State& state) {
  return c.sea_levels[state.sea_marker];
}
inline void raise_sea_marker(const Components& c, State& state) {
  if (state.sea_marker + 1 < std::ssize(c.sea_levels)) ++state.sea_marker;
}
inline Ability ability(const Components& c, const State& state, int seat) {
  return c.roles[state.roles[seat]].ability;
}
inline const Task& task_of(const Components& c, const State& state) {
  return c.tasks[state.pending.task];
}
// The seats in the order in which they are asked, from the current player on.
inline Seats clockwise(const Components& c, const State& state) { return {state.turn, c.players}; }
// The same value for every seat.
inline PerSeat shared(const Components& c, float value) {
  PerSeat values{};
  std::fill_n(values.begin(), c.players, value);
  return values;
}
// Absent seats are asked too, since a loop of fixed length unrolls.
inline u64 seats_where(const Components& c, auto&& holds) {
  u64 seats = 0;
  for (int seat = 0; seat < kMaxPlayers; ++seat) seats |= u64{holds(seat)} << seat;
  return seats & low_bits(c.players);
}
inline void await_chance(State& state, Prompt prompt) {
  state.prompt = prompt;
  state.actor = state.turn;
}

// setup.cpp
State opening(const Components& c);
// Recomputes what the pieces on the board imply: low, open, diked and the supplies.
void derive(const Components& c, State& state);
// The card that the setup needs next, or Prompt::kNothing.
Prompt next_in_setup(const Components& c, const State& state);
u64 drawable_objectives(const Components& c, const State& state);
u64 drawable_roles(const Components& c, const State& state);
// These go on.
void continue_setup(const Components& c, State& state);
void deal_role(const Components& c, State& state, int role);
void deal_card(const Components& c, State& state, int card);

// turn.cpp
bool at_turn_start(const Components& c, const State& state);
Moves legal_moves(const Components& c, const State& state);
// These go on.
void apply(const Components& c, State& state, Move move);
void begin_turn(const Components& c, State& state, int seat);
// An action, event or station is done: checks the win and the hand limit, and opens the window.
void conclude(const Components& c, State& state);
void pass(const Components& c, State& state);
void draw_card(const Components& c, State& state, int card);
void await_failure_card(State& state);
void after_failure_card(const Components& c, State& state);
void end_game(State& state, Ending ending);

// actions.cpp
Moves action_moves(const Components& c, const State& state);
// The most cubes that the current player could add with Expand Population.
int most_population(const Components& c, const State& state);
// These go on.
void act(const Components& c, State& state, Move move);
void complete_structure(const Components& c, State& state, int structure);

// events.cpp
// The most actions that can be left once these events have been played.
int most_actions(const Components& c, u64 played);
u64 playable_events(const Components& c, const State& state, int seat);
// These go on.
void play_event(const Components& c, State& state, int event);
void reveal_card(const Components& c, State& state, int card);
void continue_revealing(const Components& c, State& state);

// choices.cpp
Moves task_moves(const Components& c, const State& state);
// The cards that can pay for the task under way.
Cards payable(const Components& c, const State& state);
// Where a task's pawns may be sent.
Spaces pawn_destinations(const Components& c, const State& state, const Task& task);

// tasks.cpp. All of these go on.
void begin_task(const Components& c, State& state, int task);
// Puts a question of the task, and answers it if there is no choice.
void ask(const Components& c, State& state, Prompt prompt);
void answer(const Components& c, State& state, Move move);
void place_dike(const Components& c, State& state, int location);
void place_building(const Components& c, State& state);
void pay(const Components& c, State& state);

// dikes.cpp
void add_dike(const Components& c, State& state, int location);
void remove_dike(const Components& c, State& state, int location);
// Those of `wanted` for which there is a dike, in the supply or elsewhere on the board.
Locations placeable(const State& state, Locations wanted);
// These go on.
void draw_failure_card(const Components& c, State& state, int region);
void fail_dike(const Components& c, State& state, int location);

// water.cpp
// The neighbours that no dike parts from some basin of `sources`.
Basins spread(const State& state, Basins sources);
Water flooded(const State& state, int region);
// `water` after a Water Flows step.
Water flowed(const State& state, Water water);
// The regions that a pumping station can take a cube from.
Basins pump_reach(const State& state, int station);
Basins ready_stations(const State& state);
void remove_cube(State& state, int region);
// Makes a placement, which leaves `water` on the board. False if that ends the game.
bool place_water(const Components& c, State& state, const Water& water);

// scoring.cpp
bool is_met(const State& state, const Objective& objective);
u64 met_objectives(const Components& c, const State& state);
bool has_won(const Components& c, const State& state);

// decks.cpp
// The layer that the awaited Dike Failure card comes from.
int failure_layer(const State& state);
void take_failure_card(State& state, int region);
// Puts the Dike Failure discards on top of the deck.
void restack(State& state);
// A pile's cards without its Storm. Piles are counted from the top, where the larger ones lie.
constexpr int pile_size(int cards, int piles, int pile) {
  return cards / piles + static_cast<int>(pile < cards % piles);
}
void build_piles(PlayerDeck& deck, int storms);
// Takes an unseen card out of the top pile, or out of the deck before it has piles.
void take_unseen(PlayerDeck& deck, int card);
void shorten_top_pile(PlayerDeck& deck);
int take_revealed(PlayerDeck& deck);
int storms_left(const PlayerDeck& deck);

}  // namespace lowlands::rising_tide
