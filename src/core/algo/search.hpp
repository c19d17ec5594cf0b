// What a search is asked, and what it answers.
#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "lowlands/game.hpp"

namespace lowlands {

// The work of one tree.
struct TreeBudget {
  i64 iterations;
  std::optional<std::chrono::steady_clock::time_point> deadline;
  // Past this many edges the tree stops growing, and the search goes on within it.
  i64 max_edges;
  SearchTuning tuning;
  // Only the best move is wanted, so the search may stop once no other can overtake it.
  bool only_best = false;
};

struct MoveStatistics {
  Move move;
  i64 visits;
  // The mover's mean return after this move.
  double value;
};

struct TurnStatistics {
  std::vector<Move> line;
  Evaluation expected;
  // The deals on which it was judged.
  i64 visits;
};

struct SearchResult {
  // Every legal move, the best first.
  std::vector<MoveStatistics> moves;
  // The mean return of each seat over the search.
  std::vector<double> values;
  i64 iterations = 0;
  // From the expert: its candidates, the best first.
  std::vector<TurnStatistics> turns;
};

// The level of a search that only its deadline ends.
inline constexpr int kUntilTheClock = kExpertLevels + 1;

struct ExpertBudget {
  int level;
  std::optional<std::chrono::steady_clock::time_point> deadline;
  int threads = 1;
  // It fits the game. Null stands for the game's own.
  const Network* network = nullptr;
  // Only the first move is wanted, so the search may stop once all survivors begin with it.
  bool only_best = false;
};

// Sees a game as the network does.
class InputObserver {
 public:
  // Each position comes as its seats in turn.
  virtual void see(const Inputs& inputs) = 0;
  // The next line was chosen to explore.
  virtual void explore() = 0;

 protected:
  ~InputObserver() = default;
};

// Which lines of a turn are searched.
struct TurnScope {
  // A flag for each move id, or null for all.
  const u8* allowed = nullptr;
  bool candidates = false;
  // Whether a line draws at a chance node and goes on.
  bool draws = false;
  i64 limit = INT64_MAX;
  // The bytes that the caller will allocate for each result.
  i64 result_size = 0;
};

struct Lines {
  std::vector<Move> moves;
  // Where each line ends in `moves`.
  std::vector<i64> ends;
  bool is_complete = true;

  i64 size() const { return std::ssize(ends); }
  std::span<const Move> operator[](i64 line) const {
    return {moves.data() + (line > 0 ? ends[line - 1] : 0), moves.data() + ends[line]};
  }
};

struct BeamBudget {
  // The positions kept at each stage of the game.
  i64 width = 200;
  int threads = 1;
  // In bytes.
  i64 max_memory = i64{1} << 29;
};

// A line of play to the end of the game.
struct Plan {
  std::vector<Move> moves;
  double score = 0;
  // How many the search judged.
  i64 positions = 0;
};

}  // namespace lowlands
