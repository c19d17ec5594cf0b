#include "lowlands/engine/turns.hpp"

#include <algorithm>
#include <atomic>

#include "lowlands/engine/bulk.hpp"

namespace lowlands {
namespace {

// Beside its row, a result in a batch has an origin and a parent.
constexpr i64 kBytesBesideRow = 24;

Row& copy_in_mode(const Engine& engine, const Row& root, Chance chance, Row& copy) {
  std::memcpy(static_cast<void*>(&copy), &root, engine.facts().row_size);
  copy.explicit_chance = static_cast<u16>(chance);
  if (chance == Chance::kSampled && copy.player == kChance) engine.settle(copy);
  return copy;
}

MemoryBudget budget_of(i64 bytes, std::string_view advice) {
  return {bytes, cat("these turns would take more than the limit of ", bytes / 1'000'000,
                     " MB of memory", advice)};
}

// Plays lines from one root in turn, and shares the work of the moves that they begin with.
class LinePlayer {
 public:
  LinePlayer(const Engine& engine, Chance chance)
      : engine_(engine), chance_(chance), path_(engine.facts().row_size) {}

  void start_at(const Row& root) {
    copy_in_mode(engine_, root, chance_, path_[0]);
    played_ = {};
  }

  void play(std::span<const Move> line, Row& result) {
    const std::span lead = line.first(line.size() - 1);
    const i64 length = std::ssize(lead);
    if (path_.size() <= length) path_.resize(length + 1);
    for (i64 at = std::ranges::mismatch(lead, played_).in1 - lead.begin(); at < length; ++at) {
      engine_.advance(path_.assign(at + 1, path_[at]), lead[at]);
    }
    played_ = lead;
    std::memcpy(static_cast<void*>(&result), &path_[length], engine_.facts().row_size);
    engine_.advance(result, line.back());
  }

 private:
  const Engine& engine_;
  Chance chance_;
  // Row i is the position after i moves of `played_`.
  RowBuffer path_;
  std::span<const Move> played_;
};

u64 count_turns(const Engine& engine, const Row& row, i64 depth, int threads, i64 max_memory,
                Stop& stop) {
  if (depth == 0) return 1;
  if (row.player == kTerminal) return 0;
  std::atomic<u64> paths{0};
  if (row.player == kChance) {
    RowBuffer child(engine.facts().row_size);
    engine.for_each_branch(row, [&](Move outcome) {
      stop.check();
      engine.advance(child.assign(0, row), outcome);
      paths += count_turns(engine, child[0], depth - 1, threads, max_memory, stop);
    });
    return paths;
  }
  MemoryBudget memory = budget_of(max_memory, "");
  const Lines lines = engine.search_turn(row, {}, memory, stop);
  if (depth == 1) return static_cast<u64>(lines.size());
  const i64 share = memory.left() / threads_for(lines.size(), 1, threads);
  parallel_for(lines.size(), 1, threads, stop, [&](i64 line, i64 /*end*/) {
    LinePlayer player(engine, Chance::kExplicit);
    RowBuffer result(engine.facts().row_size);
    player.start_at(row);
    player.play(lines[line], result[0]);
    paths += count_turns(engine, result[0], depth - 1, 1, share, stop);
  });
  return paths;
}

}  // namespace

TurnLines::TurnLines(const Engine& engine, const Rows& roots, const TurnOptions& options,
                     Stop& stop)
    : engine_(&engine), roots_(roots), chance_(options.chance) {
  const Facts& facts = engine.facts();
  if (options.limit < 1) throw Error(cat("limit must be at least 1, not ", options.limit));
  if (!options.moves.empty() && std::ssize(options.moves) != facts.num_moves) {
    throw Error(cat("moves must have a flag for each of the ", facts.num_moves, " move ids, not ",
                    options.moves.size()));
  }
  const TurnScope scope{.allowed = options.moves.empty() ? nullptr : options.moves.data(),
                        .candidates = options.candidates,
                        .draws = chance_ == Chance::kSampled,
                        .limit = options.limit,
                        .result_size = facts.row_size + kBytesBesideRow};
  MemoryBudget memory = budget_of(options.max_memory, ": give a lower limit or fewer roots");
  memory.take(roots.count * i64{sizeof(Lines) + 2 * sizeof(i64)});
  lines_.resize(roots.count);
  parallel_for(roots.count, 1, options.threads, stop, [&](i64 root, i64 /*end*/) {
    RowBuffer buffer(facts.row_size);
    const Row& row = copy_in_mode(engine, roots[root], chance_, buffer[0]);
    if (row.player >= 0) lines_[root] = engine.search_turn(row, scope, memory, stop);
  });
  for (const Lines& lines : lines_) {
    firsts_.push_back(size() + lines.size());
    first_moves_.push_back(total_moves() + std::ssize(lines.moves));
  }
}

void TurnLines::for_each_line(i64 begin, i64 end, const auto& visit) const {
  i64 root = std::ranges::upper_bound(firsts_, begin) - firsts_.begin() - 1;
  for (i64 line = begin; line < end; ++line) {
    while (firsts_[root + 1] <= line) ++root;
    visit(root, line - firsts_[root], line);
  }
}

void TurnLines::play(i64 begin, i64 end, const Rows& results) const {
  LinePlayer player(*engine_, chance_);
  for_each_line(begin, end, [&](i64 root, i64 own, i64 line) {
    if (own == 0 || line == begin) player.start_at(roots_[root]);
    player.play(lines_[root][own], results[line]);
  });
}

void TurnLines::describe(i64 begin, i64 end, i64* parents, i64* ends, Move* moves) const {
  for_each_line(begin, end, [&](i64 root, i64 own, i64 line) {
    parents[line] = root;
    ends[line] = first_moves_[root] + lines_[root].ends[own];
    std::ranges::copy_backward(lines_[root][own], moves + ends[line]);
  });
}

Turns::Turns(Game game, const TurnLines& lines)
    : game_(std::move(game)),
      rows_(game_.facts().row_size, lines.size()),
      parents_(lines.size()),
      offsets_(lines.size() + 1),
      moves_(lines.total_moves()) {}

i64 Turns::checked(i64 result) const {
  if (result < 0 || result >= size())
    throw Error(cat("there is no result ", result, " of ", size()));
  return result;
}

bool Turns::is_complete(i64 root) const {
  if (root < 0 || root >= std::ssize(complete_)) throw Error(cat("there is no root ", root));
  return complete_[root];
}

Turns expand_turn(std::span<const State> roots, const TurnOptions& options, Stop& stop) {
  if (roots.empty()) throw Error("expand_turn needs at least one root, to know the game");
  const Game& game = roots[0].game();
  RowBuffer rows(game.facts().row_size, 0);
  for (const State& root : roots) {
    if (root.game() != game) throw Error(cat("root ", rows.size(), " is of another game"));
    rows.append(root.row());
  }
  const TurnLines lines(game.engine(), rows.rows(), options, stop);
  Turns turns(game, lines);
  for (i64 root = 0; root < rows.size(); ++root) turns.complete_.push_back(lines.is_complete(root));
  parallel_for(lines.size(), kLinesAtOnce, options.threads, stop, [&](i64 begin, i64 end) {
    lines.play(begin, end, turns.rows_.rows());
    lines.describe(begin, end, turns.parents_.data(), &turns.offsets_[1], turns.moves_.data());
  });
  return turns;
}

u64 perft_turns(const State& state, i64 depth, int threads, i64 max_memory, Stop& stop) {
  require_perft_depth(depth);
  State root = state;
  root.set_chance(Chance::kExplicit);
  return count_turns(root.game().engine(), root.row(), depth, threads, max_memory, stop);
}

}  // namespace lowlands
