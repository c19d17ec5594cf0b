// The rollout policy and the priors, which weigh one move at a time by the rules of thumb.
#include <algorithm>

#include "lowlands/base/math.hpp"
#include "lowlands/games/rising_tide/bot/judge.hpp"
#include "lowlands/games/rising_tide/game.hpp"

namespace lowlands::rising_tide {
namespace {

// With one key, the positions of a turn all meet the same futures and compare without noise.
constexpr u64 kCommonFutures = 0;

// Events that change the map are costly to weigh, and lose nothing by waiting for the actions.
bool is_timely(const Components& c, const State& state, Move event) {
  if (state.prompt == Prompt::kHandLimit) return true;
  switch (effect_of(c, event)) {
    case Effect::kExtraActions:
    case Effect::kDelayStorms:
    case Effect::kSwapCards:
    case Effect::kGiveCards: return true;
    case Effect::kGatherPawns:
    case Effect::kMovePawnsBeside: return state.actions > 0;
    case Effect::kSkipDikesFail: return state.phase == Phase::kDikesFail;
    default: return state.actions == 0 && state.phase == Phase::kActions;
  }
}

// An event that is not timely counts as a poor move.
float try_move(const Components& c, Judge& judge, const State& state, Move move) {
  const State root = paused(state);
  if (verb_of(move) == Verb::kPass) return judge.value(root);
  if (verb_of(move) != Verb::kPlay) return judge.rate(root, move);
  if (!is_timely(c, state, move)) return judge.value(root) - worth::kGoal;
  State played = judge.child(root, move);
  return judge.finish(played);
}

}  // namespace

Move Game::rollout_move(const State& state, const Moves& moves, Rng& rng) const {
  if (state.prompt == Prompt::kEvent) return move_of(Verb::kPass);
  Judge judge(c_, state, rng);
  Choice best;
  moves.for_each([&](Move move) { best.consider(move, try_move(c_, judge, state, move)); });
  return best.move;
}

void Game::priors(const State& state, std::span<const Move> moves, std::span<float> weights) const {
  Rng rng(kCommonFutures);
  Judge judge(c_, state, rng);
  std::ranges::transform(moves, weights.begin(),
                         [&](Move move) { return try_move(c_, judge, state, move); });
  softmax(weights, 2 * worth::kAction);
}

}  // namespace lowlands::rising_tide
