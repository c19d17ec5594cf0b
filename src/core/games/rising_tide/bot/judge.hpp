// Weighing the answers to an action's or an event's questions.
#pragma once

#include <limits>

#include "lowlands/games/rising_tide/bot/evaluation.hpp"

namespace lowlands::rising_tide {

using Line = std::vector<Move>;

struct Choice {
  Move move = kNoMove;
  float value = std::numeric_limits<float>::lowest();

  void consider(Move other, float its_value) {
    if (move == kNoMove || its_value > value) *this = {other, its_value};
  }
};

inline Effect effect_of(const Components& c, Move event) {
  return c.tasks[kFirstEventTask + kMeanings<Verb>[event].subject].effect;
}

// A copy with an action to spare. Whatever is played on it then stops at a decision of this turn,
// before the steps that the forecast covers, so that all results compare.
inline State paused(State state) {
  state.phase = Phase::kActions;
  ++state.actions;
  return state;
}

// It is given paused positions.
class Judge : public Appraiser {
 public:
  using Appraiser::Appraiser;

  State child(State state, Move move) const {
    apply(c_, state, move);
    return state;
  }

  // The value of one answer. One that shows nothing yet is followed up, and a piece that is on its
  // way from one place to another is judged by the end that has been chosen.
  float rate(const State& state, Move answer) {
    State next = child(state, answer);
    const Pending& pending = next.pending;
    if (next.prompt == Prompt::kSpareDike) {
      ++next.dike_supply;
      add_dike(c_, next, pending.location);
    } else if (next.prompt == Prompt::kRegion && pending.region != kNone) {
      remove_cube(next, pending.region);
    } else if (next.prompt != state.prompt && next.prompt > Prompt::kFailingDike &&
               task_of(c_, next).effect != Effect::kMoveWater &&
               state.prompt != Prompt::kSpareDike) {
      return finish(next);
    }
    return value(next);
  }

  // Gives the best answer to each question up to the next action, and plays no event.
  float finish(State& state) {
    while (state.prompt > Prompt::kAction) {
      Choice best;
      legal_moves(c_, state).for_each([&](Move move) {
        if (verb_of(move) == Verb::kPlay) return;
        best.consider(move, verb_of(move) == Verb::kPass ? 0 : rate(state, move));
      });
      apply(c_, state, best.move);
    }
    return value(state);
  }
};

}  // namespace lowlands::rising_tide
