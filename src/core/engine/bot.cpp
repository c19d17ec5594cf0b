#include "lowlands/engine/bot.hpp"

#include <algorithm>

#include "lowlands/engine/plan.hpp"

namespace lowlands {
namespace {

constexpr i64 kDefaultIterations = 2000;
// Over all the trees of a search: about 500 MB.
constexpr i64 kMaxEdges = 16'000'000;

using Clock = std::chrono::steady_clock;

Clock::time_point after(Clock::time_point start, double seconds) {
  return start +
         std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

}  // namespace

void require_turn(const View& view) {
  if (view.current_player() == view.seat()) return;
  if (view.seat() == kSpectator) throw Error("a spectator has no move to choose");
  throw Error(cat("seat ", view.seat(), " has no move to choose: ",
                  view.is_terminal() ? "the game is over"
                  : view.current_player() == kChance
                      ? "chance decides next"
                      : cat("seat ", view.current_player(), " is to move")));
}

void rank_moves(SearchResult& result) {
  std::ranges::stable_sort(
      result.moves, [](const MoveStatistics& left, const MoveStatistics& right) {
        return left.visits != right.visits ? left.visits > right.visits : left.value > right.value;
      });
}

void Bot::share_cores(int callers) {
  if (threads_ > 1) threads_ = std::clamp(cores() / callers, 1, threads_);
}

Move Bot::choose(const View& view, Stop& stop) const {
  require_turn(view);
  return choose(view.game().engine(), view.row(), seed_, stop);
}

SearchResult Bot::search(const View& view, Stop& stop) const {
  require_searcher();
  require_turn(view);
  return search(view.game().engine(), view.row(), stream_key(seed_, view.key(), Purpose::kBot),
                false, stop);
}

std::vector<std::optional<SearchResult>> Bot::search(std::span<const View> views, int threads,
                                                     Stop& stop) const {
  require_searcher();
  Bot each = *this;
  each.share_cores(threads_for(std::ssize(views), 1, threads));
  std::vector<std::optional<SearchResult>> results(views.size());
  parallel_for(std::ssize(views), 1, threads, stop, [&](i64 at, i64 /*end*/) {
    if (views[at].current_player() == views[at].seat()) results[at] = each.search(views[at], stop);
  });
  return results;
}

Move Bot::choose_for_mover(const Engine& engine, const Row& state, RowBuffer& scratch, u64 seed,
                           Stop& stop) const {
  if (kind_ != Kind::kBeam && engine.count_moves(state) == 1) {
    return engine.random_branch(state, Rng(0));
  }
  // A random bot reads only the key and the moves, which are then the same as its view's.
  if (kind_ == Kind::kRandom && !engine.facts().traits.has_hidden_hands) {
    return choose(engine, state, seed, stop);
  }
  engine.hide(scratch.assign(0, state), state.player);
  return choose(engine, scratch[0], seed, stop);
}

Move Bot::choose(const Engine& engine, const Row& view, u64 seed, Stop& stop) const {
  const u64 key = stream_key(seed, engine.key(view), Purpose::kBot);
  if (kind_ == Kind::kBeam) {
    RowBuffer dealt(engine.facts().row_size);
    engine.sample(dealt.assign(0, view), key);
    return plan(engine, dealt[0], {.width = width_, .threads = threads_}, stop).moves[0];
  }
  if (kind_ == Kind::kRandom || engine.count_moves(view) == 1) {
    return engine.random_branch(view, Rng(key));
  }
  if (kind_ == Kind::kGreedy) return engine.greedy(view, key);
  return search(engine, view, key, true, stop).moves[0].move;
}

SearchResult Bot::search(const Engine& engine, const Row& view, u64 key, bool only_best,
                         Stop& stop) const {
  return kind_ == Kind::kExpert ? compare_turns(engine, view, key, only_best, stop)
                                : grow_trees(engine, view, key, only_best, stop);
}

SearchResult Bot::compare_turns(const Engine& engine, const Row& view, u64 key, bool only_best,
                                Stop& stop) const {
  if (weights_) weights_->require_fit(engine.input_layout());
  ExpertBudget budget{.level = level_.value_or(seconds_ ? kUntilTheClock : kExpertLevels),
                      .deadline = {},
                      .threads = threads_,
                      .network = weights_.get(),
                      .only_best = only_best};
  if (seconds_) budget.deadline = after(Clock::now(), *seconds_);

  SearchResult result;
  result.turns = engine.compare_turns(view, budget, key, stop);
  const PerSeat& values = result.turns[0].expected.returns;
  result.values.assign(values.begin(), values.begin() + engine.facts().players);
  // A move ranks as its best turn does. Those that begin no candidate come last.
  std::vector<int> places(engine.facts().num_moves, -1);
  const auto statistics = [&](Move move, double value) -> MoveStatistics& {
    if (places[move] < 0) {
      places[move] = static_cast<int>(result.moves.size());
      result.moves.push_back({move, 0, value});
    }
    return result.moves[places[move]];
  };
  for (const TurnStatistics& turn : result.turns) {
    statistics(turn.line[0], turn.expected.returns[view.seat]).visits += turn.visits;
    result.iterations += turn.visits;
  }
  engine.for_each_move(view, [&](Move move) { statistics(move, 0); });
  return result;
}

SearchResult Bot::grow_trees(const Engine& engine, const Row& view, u64 key, bool only_best,
                             Stop& stop) const {
  const i64 iterations = iterations_.value_or(seconds_ ? kMaxIterations : kDefaultIterations);
  // Under a budget in iterations the result must not depend on the threads.
  const int threads = threads_for(kMaxTrees, 1, threads_);
  const i64 trees = std::min(trees_.value_or(seconds_ ? threads : 1), iterations);
  const SearchTuning& own = engine.facts().tuning;
  const i64 rounds = (trees + threads - 1) / threads;
  const Clock::time_point start = Clock::now();

  std::vector<SearchResult> forest(trees);
  parallel_for(trees, 1, threads, stop, [&](i64 tree, i64 /*end*/) {
    TreeBudget budget{(iterations + tree) / trees, std::nullopt, kMaxEdges / trees, own};
    budget.only_best = only_best && trees == 1;
    budget.tuning.exploration = exploration_.value_or(own.exploration);
    budget.tuning.horizon = horizon_.value_or(own.horizon);
    if (seconds_) {
      // Counted from the search's start, so that a tree that starts late does not end late.
      const i64 round = tree / threads + 1;
      budget.deadline =
          after(start, *seconds_ * static_cast<double>(round) / static_cast<double>(rounds));
    }
    forest[tree] = engine.search(view, budget, stream_key(key, tree, Purpose::kSearch), stop);
  });

  SearchResult result;
  result.values.resize(engine.facts().players);
  engine.for_each_move(view, [&result](Move move) { result.moves.push_back({move, 0, 0}); });
  for (const SearchResult& tree : forest) {
    result.iterations += tree.iterations;
    for (std::size_t seat = 0; seat < result.values.size(); ++seat) {
      result.values[seat] += tree.values[seat] * static_cast<double>(tree.iterations);
    }
    for (std::size_t i = 0; i < result.moves.size(); ++i) {
      result.moves[i].visits += tree.moves[i].visits;
      result.moves[i].value += tree.moves[i].value * static_cast<double>(tree.moves[i].visits);
    }
  }
  for (double& value : result.values) value /= static_cast<double>(result.iterations);
  for (MoveStatistics& move : result.moves)
    move.value /= static_cast<double>(std::max<i64>(move.visits, 1));
  rank_moves(result);
  return result;
}

std::vector<Move> play_game(State& state, std::span<const Bot> bots, Stop& stop) {
  if (std::ssize(bots) != state.game().facts().players) throw Error("give one bot for each seat");
  std::vector<Move> moves;
  State played = state;
  while (played.current_player() >= 0) {
    const int seat = played.current_player();
    moves.push_back(bots[seat].choose(played.view(seat), stop));
    played.apply(moves.back());
    stop.check();
  }
  state = std::move(played);
  return moves;
}

}  // namespace lowlands
