// The five steps of a turn, with the windows for events and the hand limit between them.
#include <algorithm>

#include "lowlands/games/rising_tide/game.hpp"

namespace lowlands::rising_tide {
namespace {

void open_window(const Rules& rules, State& state, int asked = 0);

// Turns a set of seats so that bit 0 is the current player.
u64 from_current_player(const Rules& rules, const State& state, u64 seats) {
  return ((seats | (seats << rules.players)) >> state.turn) & low_bits(rules.players);
}

// The hand limit, then the window.
void settle(const Rules& rules, State& state) {
  if (state.step == Step::kDikesFail && (state.failures == 0 || state.sandbags != 0)) {
    state.step = Step::kWaterFlows;
  }
  if (state.step == Step::kWaterFlows) state.failures = state.sandbags = 0;
  const u64 over =
      seats_where(rules, [&](int seat) { return state.hand_size(seat) > rules.hand_limit; });
  if (over == 0) return open_window(rules, state);
  state.prompt = Prompt::kHandLimit;
  state.actor = wrap(rules, state.turn + lowest_bit(from_current_player(rules, state, over)));
}

void begin_dikes_fail(const Rules& rules, State& state) {
  state.step = Step::kDikesFail;
  state.failures = sea_level(rules, state);
  settle(rules, state);
}

// The seas rise, and the Major Breach is awaited.
void begin_storm(const Rules& rules, State& state) {
  state.step = Step::kStorms;
  --state.storms;
  raise_sea_marker(rules, state);
  Water water = state.water;
  water.raise(rules.seas & ~state.low, sea_level(rules, state));
  if (place_water(rules, state, water)) await_failure_card(state);
}

void continue_drawing(const Rules& rules, State& state) {
  if (state.draws > 0) {
    if (state.deck.revealed_count == 0) return await_chance(state, Prompt::kPlayerCard);
    return draw_card(rules, state, take_revealed(state.deck));
  }
  if (state.storms > 0) return begin_storm(rules, state);
  begin_dikes_fail(rules, state);
}

void operate_pumps_or_draw(const Rules& rules, State& state) {
  if (ready_stations(state) != 0) {
    state.step = Step::kPumps;
    return begin_task(rules, state, kOperateTask);
  }
  if (state.deck.size < rules.cards_drawn) return end_game(state, Ending::kNoPlayerCards);
  state.operated = 0;
  state.step = Step::kDraw;
  state.draws = rules.cards_drawn;
  continue_drawing(rules, state);
}

void let_water_flow(const Rules& rules, State& state) {
  if (!place_water(rules, state, flowed(state, state.water))) return;
  state.shielded = 0;
  begin_turn(rules, state, wrap(rules, state.turn + 1));
}

// `asked` seats, clockwise from the current player, have had their say.
void open_window(const Rules& rules, State& state, int asked) {
  // A player with an action to take plays events at that decision.
  asked = std::max(asked, static_cast<int>(state.actions > 0));
  const u64 holders = seats_where(rules, [&](int seat) { return state.events[seat] != 0; });
  for (const int place : Bits(from_current_player(rules, state, holders) & ~low_bits(asked))) {
    const int seat = wrap(rules, state.turn + place);
    if (playable_events(rules, state, seat) != 0) {
      state.prompt = Prompt::kEvent;
      state.actor = seat;
      return;
    }
  }
  state.actor = state.turn;
  if (state.actions > 0) {
    state.prompt = Prompt::kAction;
    return;
  }
  switch (state.step) {
    case Step::kStorms: return begin_storm(rules, state);
    case Step::kDikesFail: return await_failure_card(state);
    case Step::kWaterFlows: return let_water_flow(rules, state);
    default: return operate_pumps_or_draw(rules, state);
  }
}

}  // namespace

void begin_turn(const Rules& rules, State& state, int seat) {
  state.turn = seat;
  state.step = Step::kActions;
  state.actions = rules.actions;
  open_window(rules, state);
}

void conclude(const Rules& rules, State& state) {
  state.pending = {};
  if (has_won(rules, state)) return end_game(state, Ending::kWon);
  settle(rules, state);
}

void pass(const Rules& rules, State& state) {
  if (state.prompt == Prompt::kAction) {
    state.actions = 0;
    return open_window(rules, state);
  }
  open_window(rules, state, wrap(rules, state.actor + rules.players - state.turn) + 1);
}

void draw_card(const Rules& rules, State& state, int card) {
  --state.draws;
  if (card == kStorm) {
    ++state.storms;
  } else {
    state.receive(state.turn, card);
  }
  continue_drawing(rules, state);
}

void await_failure_card(State& state) {
  if (state.layer_count == 0) restack(state);
  await_chance(state, Prompt::kFailureCard);
}

void after_failure_card(const Rules& rules, State& state) {
  state.pending = {};
  if (state.step == Step::kSetup) return continue_setup(rules, state);
  if (state.step == Step::kStorms) {
    restack(state);
    return state.storms > 0 ? open_window(rules, state) : begin_dikes_fail(rules, state);
  }
  if (state.failures == 0) state.step = Step::kWaterFlows;
  open_window(rules, state);
}

void end_game(State& state, Ending ending) {
  state.step = Step::kOver;
  state.prompt = Prompt::kNothing;
  state.ending = ending;
  state.pending = {};
  state.actor = state.turn;
  state.shielded = state.operated = 0;
  state.actions = state.draws = state.storms = state.failures = state.sandbags = 0;
}

Moves Game::legal_moves(const State& state) const {
  if (state.prompt == Prompt::kAction) return action_moves(rules_, state);
  if (state.prompt > Prompt::kFailingDike) return task_moves(rules_, state);
  Moves moves;
  if (state.prompt == Prompt::kFailingDike) {
    add_locations(moves, Kind::kRemove, state.diked & rules_.locations_of[state.pending.region]);
    return moves;
  }
  moves.add_bits(id(Kind::kPlay), playable_events(rules_, state, state.actor));
  if (state.prompt == Prompt::kEvent) {
    moves.add(id(Kind::kPass));
  } else {
    moves.add_bits(id(Kind::kDiscard), state.hand_cards(state.actor));
  }
  return moves;
}

void Game::apply(State& state, Move move) const {
  const auto [kind, index] = kDecoded[move];
  if (state.prompt == Prompt::kFailingDike) return fail_dike(rules_, state, index);
  if (state.prompt > Prompt::kFailingDike) return answer(rules_, state, move);
  if (kind == Kind::kPass) return pass(rules_, state);
  if (kind == Kind::kPlay) return play_event(rules_, state, index);
  if (state.prompt == Prompt::kAction) return act(rules_, state, move);
  state.discard(state.actor, index);
  settle(rules_, state);
}

}  // namespace lowlands::rising_tide
