// Whole turns: each distinct result of the mover's turn, with a line of moves to it.
//
// A line is the mover's consecutive decisions. It stops at the first chance node, another seat's
// decision, the start of a turn, or the end of the game.
#pragma once

#include <span>
#include <vector>

#include "lowlands/engine/position.hpp"

namespace lowlands {

struct TurnOptions {
  // A flag for each move id: lines hold only the moves that it allows. Empty allows all.
  std::vector<u8> moves{};
  // Only the lines that the game thinks worth comparing.
  bool candidates = false;
  // With kSampled a line draws from the root's generator and goes on. Results have this mode.
  Chance chance = Chance::kExplicit;
  // The most results of one root.
  i64 limit = 1'000'000;
  int threads = 1;
  // In bytes, for the search and the results together.
  i64 max_memory = i64{1} << 32;
};

// The lines of many roots, numbered in the order of their roots. The roots must outlive it.
class TurnLines {
 public:
  TurnLines() = default;
  TurnLines(const Engine& engine, const Rows& roots, const TurnOptions& options, Stop& stop);

  i64 size() const { return firsts_.back(); }
  i64 total_moves() const { return first_moves_.back(); }
  bool is_complete(i64 root) const { return lines_[root].is_complete; }

  // Plays the lines from `begin` to `end` into the rows of `results` with their numbers.
  void play(i64 begin, i64 end, const Rows& results) const;
  // Fills those lines' entries of arrays that have room for all: each one's root, the offset at
  // which its moves end, and the moves.
  void describe(i64 begin, i64 end, i64* parents, i64* ends, Move* moves) const;

 private:
  // Calls visit(root, number of the line among the root's, number among all).
  void for_each_line(i64 begin, i64 end, const auto& visit) const;

  const Engine* engine_ = nullptr;
  Rows roots_{};
  Chance chance_ = Chance::kExplicit;
  std::vector<Lines> lines_;
  // By root, and one more: the lines and the moves of the roots before it.
  std::vector<i64> firsts_{0};
  std::vector<i64> first_moves_{0};
};

// Sharing fewer lines than this with another thread gains nothing.
inline constexpr i64 kLinesAtOnce = 1024;

class Turns {
 public:
  i64 size() const { return std::ssize(parents_); }
  State state(i64 result) const { return {game_, rows_[checked(result)]}; }
  // The index of its root.
  i64 parent(i64 result) const { return parents_[checked(result)]; }
  std::span<const Move> line(i64 result) const {
    return {moves_.data() + offsets_[checked(result)], moves_.data() + offsets_[result + 1]};
  }
  // False if the limit cut that root's results short.
  bool is_complete(i64 root = 0) const;

 private:
  friend Turns expand_turn(std::span<const State> roots, const TurnOptions& options, Stop& stop);
  Turns(Game game, const TurnLines& lines);
  i64 checked(i64 result) const;

  Game game_;
  RowBuffer rows_;
  std::vector<i64> parents_;
  std::vector<i64> offsets_;
  std::vector<Move> moves_;
  std::vector<bool> complete_;
};

// The roots are states of one game, at least one. A root with no seat to move has no results.
Turns expand_turn(std::span<const State> roots, const TurnOptions& options, Stop& stop);
inline Turns expand_turn(const State& root, const TurnOptions& options, Stop& stop) {
  return expand_turn({&root, 1}, options, stop);
}

// The number of paths of `depth` steps, where a step is a distinct result of `expand_turn` or a
// chance outcome.
u64 perft_turns(const State& state, i64 depth, int threads, i64 max_memory, Stop& stop);

}  // namespace lowlands
