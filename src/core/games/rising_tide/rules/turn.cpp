// The five steps of a turn, with the windows for events and the hand limit between them.
#include <algorithm>

#include "lowlands/games/rising_tide/rules/rules.hpp"

namespace lowlands::rising_tide {
namespace {

void open_window(const Components& c, State& state, int asked = 0);

// Turns a set of seats so that bit 0 is the current player.
u64 from_current_player(const Components& c, const State& state, u64 seats) {
  return ((seats | (seats << c.players)) >> state.turn) & low_bits(c.players);
}

// Enforces the hand limit, and then opens the window.
void settle(const Components& c, State& state) {
  if (state.phase == Phase::kDikesFail && (state.failures == 0 || state.sandbags != 0)) {
    state.phase = Phase::kWaterFlows;
  }
  if (state.phase == Phase::kWaterFlows) state.failures = state.sandbags = 0;
  const u64 over = seats_where(c, [&](int seat) { return state.hand_size(seat) > c.hand_limit; });
  if (over == 0) return open_window(c, state);
  state.prompt = Prompt::kHandLimit;
  state.actor = clockwise(c, state).at(lowest_bit(from_current_player(c, state, over)));
}

void begin_dikes_fail(const Components& c, State& state) {
  state.phase = Phase::kDikesFail;
  state.failures = sea_level(c, state);
  settle(c, state);
}

// The seas rise, and the Major Breach is awaited.
void begin_storm(const Components& c, State& state) {
  state.phase = Phase::kStorms;
  --state.storms;
  raise_sea_marker(c, state);
  Water water = state.water;
  water.raise(c.seas & ~state.low, sea_level(c, state));
  if (place_water(c, state, water)) await_failure_card(state);
}

void continue_drawing(const Components& c, State& state) {
  if (state.draws > 0) {
    if (state.deck.revealed_count == 0) return await_chance(state, Prompt::kPlayerCard);
    return draw_card(c, state, take_revealed(state.deck));
  }
  if (state.storms > 0) return begin_storm(c, state);
  begin_dikes_fail(c, state);
}

void operate_pumps_or_draw(const Components& c, State& state) {
  if (ready_stations(state) != 0) {
    state.phase = Phase::kPumps;
    return begin_task(c, state, kOperateTask);
  }
  if (state.deck.size < c.cards_drawn) return end_game(state, Ending::kNoPlayerCards);
  state.operated = 0;
  state.phase = Phase::kDraw;
  state.draws = c.cards_drawn;
  continue_drawing(c, state);
}

void let_water_flow(const Components& c, State& state) {
  if (!place_water(c, state, flowed(state, state.water))) return;
  state.shielded = 0;
  begin_turn(c, state, clockwise(c, state).at(1));
}

// `asked` seats, clockwise from the current player, have had their say.
void open_window(const Components& c, State& state, int asked) {
  // A player with an action to take plays events at that decision.
  asked = std::max(asked, static_cast<int>(state.actions > 0));
  const u64 holders = seats_where(c, [&](int seat) { return state.events[seat] != 0; });
  for (const int place : Bits(from_current_player(c, state, holders) & ~low_bits(asked))) {
    const int seat = clockwise(c, state).at(place);
    if (playable_events(c, state, seat) != 0) {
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
  switch (state.phase) {
    case Phase::kStorms: return begin_storm(c, state);
    case Phase::kDikesFail: return await_failure_card(state);
    case Phase::kWaterFlows: return let_water_flow(c, state);
    default: return operate_pumps_or_draw(c, state);
  }
}

}  // namespace

void begin_turn(const Components& c, State& state, int seat) {
  state.turn = seat;
  state.phase = Phase::kActions;
  state.actions = c.actions;
  open_window(c, state);
}

void conclude(const Components& c, State& state) {
  state.pending = {};
  if (has_won(c, state)) return end_game(state, Ending::kWon);
  settle(c, state);
}

void pass(const Components& c, State& state) {
  if (state.prompt == Prompt::kAction) {
    state.actions = 0;
    return open_window(c, state);
  }
  open_window(c, state, clockwise(c, state).place_of(state.actor) + 1);
}

void draw_card(const Components& c, State& state, int card) {
  --state.draws;
  if (card == kStorm) {
    ++state.storms;
  } else {
    state.receive(state.turn, card);
  }
  continue_drawing(c, state);
}

void await_failure_card(State& state) {
  if (state.layer_count == 0) restack(state);
  await_chance(state, Prompt::kFailureCard);
}

void after_failure_card(const Components& c, State& state) {
  state.pending = {};
  if (state.phase == Phase::kSetup) return continue_setup(c, state);
  if (state.phase == Phase::kStorms) {
    restack(state);
    return state.storms > 0 ? open_window(c, state) : begin_dikes_fail(c, state);
  }
  if (state.failures == 0) state.phase = Phase::kWaterFlows;
  open_window(c, state);
}

void end_game(State& state, Ending ending) {
  state.phase = Phase::kOver;
  state.prompt = Prompt::kNothing;
  state.ending = ending;
  state.pending = {};
  state.actor = state.turn;
  state.shielded = state.operated = 0;
  state.actions = state.draws = state.storms = state.failures = state.sandbags = 0;
}

// Only the actions that are left tell how far a turn has come. So it starts anew after an event
// that precedes the first action, and when extra actions have run down to the usual number.
bool at_turn_start(const Components& c, const State& state) {
  if (state.phase != Phase::kSetup) {
    const bool is_free = state.prompt == Prompt::kAction || state.prompt == Prompt::kEvent;
    return is_free && state.actions == c.actions;
  }
  // The choice of dikes for one card of the setup is a turn of its own.
  const std::size_t card = state.failure_discards.size() - 1;
  return state.prompt == Prompt::kFailingDike && card < c.setup_degrades.size() &&
         state.pending.left == c.setup_degrades[card];
}

Moves legal_moves(const Components& c, const State& state) {
  if (state.prompt == Prompt::kAction) return action_moves(c, state);
  if (state.prompt > Prompt::kFailingDike) return task_moves(c, state);
  Moves moves;
  if (state.prompt == Prompt::kFailingDike) {
    add_locations(moves, Verb::kRemove, state.diked & c.locations_of[state.pending.region]);
    return moves;
  }
  moves.add_bits(move_of(Verb::kPlay), playable_events(c, state, state.actor));
  if (state.prompt == Prompt::kEvent) {
    moves.add(move_of(Verb::kPass));
  } else {
    moves.add_bits(move_of(Verb::kDiscard), state.hand_cards(state.actor));
  }
  return moves;
}

void apply(const Components& c, State& state, Move move) {
  const auto [verb, subject] = kMeanings<Verb>[move];
  if (state.prompt == Prompt::kFailingDike) return fail_dike(c, state, subject);
  if (state.prompt > Prompt::kFailingDike) return answer(c, state, move);
  if (verb == Verb::kPass) return pass(c, state);
  if (verb == Verb::kPlay) return play_event(c, state, subject);
  if (state.prompt == Prompt::kAction) return act(c, state, move);
  state.discard(state.actor, subject);
  settle(c, state);
}

}  // namespace lowlands::rising_tide
