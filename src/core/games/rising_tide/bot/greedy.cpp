// The `greedy` bot, which plans the rest of a turn's actions, and the search's heuristics.
#include <algorithm>

#include "lowlands/base/math.hpp"
#include "lowlands/games/rising_tide/bot/judge.hpp"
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

class Planner {
 public:
  Planner(const Components& c, const State& state, Rng& rng)
      : c_(c), real_(state), root_(paused(state)), judge_(c, state, rng) {}

  // The value of one move. An event that is not timely counts as a poor one.
  float try_move(Move move) {
    if (verb_of(move) == Verb::kPass) return judge_.value(root_);
    if (verb_of(move) != Verb::kPlay) return judge_.rate(root_, move);
    if (!is_timely(move)) return judge_.value(root_) - kWeights.untimely;
    State state = judge_.child(root_, move);
    return judge_.finish(state);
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

  Choice stand_still() { return {move_of(Verb::kPass), judge_.value(root_)}; }

  // A beam search through the actions that are left.
  Move best_action() {
    Choice best = real_.prompt == Prompt::kAction ? stand_still() : Choice{};
    std::vector<Plan> beam{{root_, kNoMove}};
    for (int depth = 0; depth < kLongestPlan && !beam.empty(); ++depth) {
      std::vector<Extension> extensions;
      for (const Plan& plan : beam) {
        if (judge_.forecasts() < kMostForecasts || depth == 0) extend(plan, extensions);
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

  void extend(const Plan& plan, std::vector<Extension>& extensions) {
    const auto add = [&](State state, Move action, Move region) {
      const float value = judge_.finish(state);
      const bool can_go_on = state.prompt == Prompt::kAction && state.actions > 1;
      extensions.push_back({&plan, action, region, value, state.pawns[state.turn], can_go_on});
    };
    legal_moves(c_, plan.state).for_each([&](Move action) {
      if (verb_of(action) == Verb::kPass || verb_of(action) == Verb::kPlay) return;
      const State state = judge_.child(plan.state, action);
      if (state.prompt != Prompt::kRegion) return add(state, action, kNoMove);
      legal_moves(c_, state).for_each([&](Move to) { add(judge_.child(state, to), action, to); });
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
      State state = judge_.child(next.plan->state, next.action);
      if (next.region != kNoMove) apply(c_, state, next.region);
      judge_.finish(state);
      beam.push_back({state, next.first_move()});
    }
    return beam;
  }

  const Components& c_;
  const State& real_;
  State root_;
  Judge judge_;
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
