// The `greedy` bot, which plans the rest of a turn's actions, and the search's heuristics.
#include <algorithm>
#include <limits>

#include "lowlands/base/math.hpp"
#include "lowlands/games/rising_tide/bot/evaluation.hpp"
#include "lowlands/games/rising_tide/bot/weights.hpp"
#include "lowlands/games/rising_tide/game.hpp"

namespace lowlands::rising_tide {
namespace {

// The plans kept after each action, and how many of them may end in one region.
constexpr int kBeamWidth = 24;
constexpr int kPlansPerRegion = 3;
constexpr int kLongestPlan = 4;
// Keeps a move quick with components that put dozens of pieces in one action.
constexpr int kMostForecasts = 30'000;

// With one key, the positions of a turn all meet the same futures and compare without noise.
constexpr u64 kCommonFutures = 0;

struct Choice {
  Move move = kNoMove;
  float value = std::numeric_limits<float>::lowest();

  void consider(Move other, float its_value) {
    if (move == kNoMove || its_value > value) *this = {other, its_value};
  }
};

// A copy with an action to spare. Whatever is played on it then stops at a decision of this turn,
// before the steps that the forecast covers, so that all results compare.
State paused(State state) {
  state.phase = Phase::kActions;
  ++state.actions;
  return state;
}

class Planner {
 public:
  Planner(const Components& c, const State& state, Rng& rng)
      : c_(c), real_(state), root_(paused(state)), evaluator_(c, state, rng) {}

  // The value of one move. An event that is not timely counts as a poor one.
  float try_move(Move move) {
    if (verb_of(move) == Verb::kPass) return evaluator_.value(root_);
    if (verb_of(move) != Verb::kPlay) return judge(root_, move);
    if (!is_timely(move)) return evaluator_.value(root_) - kWeights.untimely;
    State state = child(root_, move);
    return finish(state);
  }

  Move best_answer(const Moves& moves) {
    Choice best;
    moves.for_each([&](Move move) {
      if (verb_of(move) != Verb::kPlay) best.consider(move, try_move(move));
    });
    return best_event(moves, best).move;
  }

  // `best`, unless an event beats it.
  Choice best_event(const Moves& moves, Choice best) {
    moves.for_each([&](Move move) {
      if (verb_of(move) == Verb::kPlay && is_timely(move)) best.consider(move, try_move(move));
    });
    return best;
  }

  Choice stand_still() { return {move_of(Verb::kPass), evaluator_.value(root_)}; }

  // A beam search through the actions that are left.
  Move best_action() {
    Choice best = real_.prompt == Prompt::kAction ? stand_still() : Choice{};
    std::vector<Plan> beam{{root_, kNoMove}};
    for (int depth = 0; depth < kLongestPlan && !beam.empty(); ++depth) {
      std::vector<Extension> extensions;
      for (const Plan& plan : beam) {
        if (evaluator_.forecasts() < kMostForecasts || depth == 0) extend(plan, extensions);
      }
      for (const Extension& next : extensions) best.consider(next.first_move(), next.value);
      beam = narrow(extensions);
    }
    return best.move;
  }

 private:
  struct Plan {
    State state;
    Move first;
  };
  struct Extension {
    const Plan* plan;
    Move action;
    // Where the Director moves a pawn, which is too much of a plan to leave to `finish`.
    Move region;
    float value;
    u8 pawn;
    bool can_go_on;

    Move first_move() const { return plan->first == kNoMove ? action : plan->first; }
  };

  State child(State state, Move move) const {
    apply(c_, state, move);
    return state;
  }

  // Events that change the map are costly to weigh, and lose nothing by waiting for the actions.
  bool is_timely(Move event) const {
    if (real_.prompt == Prompt::kHandLimit) return true;
    switch (c_.tasks[kFirstEventTask + kMeanings<Verb>[event].subject].effect) {
      case Effect::kExtraActions:
      case Effect::kDelayStorms:
      case Effect::kSwapCards:
      case Effect::kGiveCards: return true;
      case Effect::kGatherPawns:
      case Effect::kMovePawnsBeside: return real_.actions > 0;
      case Effect::kSkipDikesFail: return real_.phase == Phase::kDikesFail;
      default: return real_.actions == 0 && real_.phase == Phase::kActions;
    }
  }

  // The value of one answer. One that shows nothing yet is followed up, and a piece that is on its
  // way from one place to another is judged by the end that has been chosen.
  float judge(const State& state, Move answer) {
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
    return evaluator_.value(next);
  }

  // Gives the best answer to each question up to the next action, and plays no event.
  float finish(State& state) {
    while (state.prompt > Prompt::kAction) {
      Choice best;
      legal_moves(c_, state).for_each([&](Move move) {
        if (verb_of(move) == Verb::kPlay) return;
        best.consider(move, verb_of(move) == Verb::kPass ? 0 : judge(state, move));
      });
      apply(c_, state, best.move);
    }
    return evaluator_.value(state);
  }

  void extend(const Plan& plan, std::vector<Extension>& extensions) {
    const auto add = [&](State state, Move action, Move region) {
      const float value = finish(state);
      const bool can_go_on = state.prompt == Prompt::kAction && state.actions > 1;
      extensions.push_back({&plan, action, region, value, state.pawns[state.turn], can_go_on});
    };
    legal_moves(c_, plan.state).for_each([&](Move action) {
      if (verb_of(action) == Verb::kPass || verb_of(action) == Verb::kPlay) return;
      const State state = child(plan.state, action);
      if (state.prompt != Prompt::kRegion) return add(state, action, kNoMove);
      legal_moves(c_, state).for_each([&](Move to) { add(child(state, to), action, to); });
    });
  }

  // A move gains nothing until something is done at its end, so the beam is spread over the map.
  std::vector<Plan> narrow(std::vector<Extension>& extensions) {
    std::erase_if(extensions, [](const Extension& next) { return !next.can_go_on; });
    std::ranges::stable_sort(extensions, std::greater{}, &Extension::value);
    std::vector<Plan> beam;
    std::array<int, kMaxSpaces> kept{};
    std::array<float, kMaxSpaces> last_value{};
    for (const Extension& next : extensions) {
      if (std::ssize(beam) == kBeamWidth) break;
      const bool is_transposed = kept[next.pawn] > 0 && last_value[next.pawn] == next.value;
      if (is_transposed || kept[next.pawn] == kPlansPerRegion) continue;
      ++kept[next.pawn];
      last_value[next.pawn] = next.value;
      State state = child(next.plan->state, next.action);
      if (next.region != kNoMove) apply(c_, state, next.region);
      finish(state);
      beam.push_back({state, next.first_move()});
    }
    return beam;
  }

  const Components& c_;
  const State& real_;
  State root_;
  Evaluator evaluator_;
};

}  // namespace

Move Game::greedy(const State& state, const Moves& moves, Rng& rng) const {
  Planner planner(c_, state, rng);
  if (state.prompt == Prompt::kRegion && state.pending.task == kDirectTask) {
    return planner.best_action();
  }
  if (state.prompt > Prompt::kEvent) return planner.best_answer(moves);
  const Move event = planner.best_event(moves, planner.stand_still()).move;
  return state.prompt == Prompt::kEvent || verb_of(event) == Verb::kPlay ? event
                                                                         : planner.best_action();
}

Move Game::rollout_move(const State& state, const Moves& moves, Rng& rng) const {
  if (state.prompt == Prompt::kEvent) return move_of(Verb::kPass);
  return Planner(c_, state, rng).best_answer(moves);
}

void Game::priors(const State& state, std::span<const Move> moves, std::span<float> weights) const {
  Rng rng(kCommonFutures);
  Planner planner(c_, state, rng);
  std::ranges::transform(moves, weights.begin(), [&](Move move) { return planner.try_move(move); });
  softmax(weights, kWeights.prior_scale);
}

bool Game::is_quiet(const State& state) const { return state.prompt == Prompt::kAction; }

PerSeat Game::evaluate(const State& state) const {
  Rng rng(kCommonFutures);
  return shared(c_, Evaluator(c_, state, rng).win_chance(state));
}

}  // namespace lowlands::rising_tide
