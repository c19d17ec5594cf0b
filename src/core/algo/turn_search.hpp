// Finds a line to each distinct result of the mover's turn: a depth-first search that merges
// transpositions as it goes. It keeps the lines and no results, which replaying them gives.
#pragma once

#include <array>
#include <deque>
#include <vector>

#include "lowlands/algo/playout.hpp"
#include "lowlands/algo/search.hpp"
#include "lowlands/algo/transpositions.hpp"
#include "lowlands/algo/turn_player.hpp"
#include "lowlands/base/parallel.hpp"

namespace lowlands {

template <IsGame G>
class TurnSearch {
 public:
  using State = typename G::State;

  TurnSearch(const G& game, const TurnScope& scope, MemoryBudget& memory, Stop& stop)
      : game_(game), scope_(scope), memory_(memory), stop_(stop), seen_(memory) {}

  // A seat is to move. One object runs one search.
  Lines run(const State& root, const Generator& generator) && {
    mover_ = game_.current_player(root);
    found_.is_complete = search(Node(root, generator), 0) && sift();
    charge();
    return std::move(found_);
  }

 private:
  struct Node {
    Node(const State& position, const Generator& luck) : state(position), generator(luck) {}

    State state;
    Generator generator;
    u128 print = 0;
    // The moves from its parent end here in Level::moves.
    u32 line_end = 0;
    bool is_result = false;
  };
  // The children of one node. All are made before any is looked up, which hides the table's misses.
  struct Level {
    std::vector<Node> nodes;
    std::vector<Move> moves;
  };

  static constexpr int kNodesBetweenChecks = 256;
  static constexpr i64 kResultsAtOnce = 32;

  // False once the limit has cut the search short.
  bool search(const Node& node, std::size_t depth) {
    if (++searched_ % kNodesBetweenChecks == 0) {
      stop_.check();
      charge();
    }
    if (depth == levels_.size()) levels_.emplace_back();
    Level& level = levels_[depth];
    make_children(node, level);

    const std::size_t length = line_.size();
    u32 at = 0;
    for (const Node& child : level.nodes) {
      const u32 begin = std::exchange(at, child.line_end);
      if (!child.is_result && !seen_.insert(child.print)) continue;
      for (u32 i = begin; i < at; ++i) line_.push_back(level.moves[i]);
      if (!(child.is_result ? set_aside(child.print) : search(child, depth + 1))) return false;
      line_.resize(length);
    }
    return true;
  }

  void make_children(const Node& node, Level& level) {
    level.nodes.clear();
    level.moves.clear();
    if (scope_.candidates && G::kExpert.listed_beam > 0) {
      // The deal comes from the mover's view alone, so the list reveals nothing.
      const Deal<G> dealt(game_, game_.view(node.state, mover_), 0);
      TurnPlayer<G> player(game_, nullptr, stop_);
      const auto listed = player.survey(dealt, G::kExpert.listed_beam, scope_.allowed, true);
      for (const Candidate& found : listed.first(std::min(listed.size(), G::kExpert.listed_most))) {
        add_child(node, found.line, level);
      }
    } else if (scope_.candidates) {
      game_.for_each_candidate(node.state,
                               [&](std::span<const Move> line) { add_child(node, line, level); });
    } else {
      game_.legal_moves(node.state).for_each([&](Move move) {
        add_child(node, {&move, 1}, level);
      });
    }
    // Not as each is made: a word cannot be read quickly just after one of its bytes was written.
    for (Node& child : level.nodes) {
      child.print = fingerprint(child.state);
      // One position with other draws to come has other results.
      if (scope_.draws && !child.is_result) child.print += fingerprint(child.generator);
      seen_.prefetch(child.print);
    }
  }

  [[gnu::always_inline]] void add_child(const Node& parent, std::span<const Move> line,
                                        Level& level) {
    if (!is_allowed(line[0])) return;
    Node& child = level.nodes.emplace_back(parent.state, parent.generator);
    for (const Move move : line) {
      // The search goes on from here, by the moves that are allowed.
      if (!is_allowed(move)) break;
      level.moves.push_back(move);
      game_.apply(child.state, move);
      const bool draws = scope_.draws && game_.current_player(child.state) == kChance;
      if (draws) deal(game_, child.state, child.generator);
      child.is_result = ends_turn(game_, child.state, mover_);
      // The rest of a line was chosen without knowing a draw.
      if (child.is_result || draws) break;
    }
    child.line_end = static_cast<u32>(level.moves.size());
  }

  bool is_allowed(Move move) const {
    return scope_.allowed == nullptr || scope_.allowed[move] != 0;
  }

  // The search need not know whether a result is new, so it does not wait for the table.
  bool set_aside(u128 print) {
    for (const Move move : line_) aside_.moves.push_back(move);
    aside_prints_[aside_.size()] = print;
    aside_.ends.push_back(std::ssize(aside_.moves));
    return aside_.size() < kResultsAtOnce || sift();
  }

  // Keeps the new results among those set aside. False if one is past the limit.
  bool sift() {
    for (i64 i = 0; i < aside_.size(); ++i) {
      if (!seen_.insert(aside_prints_[i])) continue;
      if (found_.size() == scope_.limit) return false;
      for (const Move move : aside_[i]) found_.moves.push_back(move);
      found_.ends.push_back(std::ssize(found_.moves));
    }
    aside_.moves.clear();
    aside_.ends.clear();
    return true;
  }

  // A line is held three times over at the most: in a vector that may be half empty, and in the
  // caller's copy.
  void charge() {
    const i64 lines =
        std::ssize(found_.moves) * i64{sizeof(Move)} + found_.size() * i64{sizeof(i64)};
    const i64 total = 3 * lines + found_.size() * scope_.result_size;
    memory_.take(total - std::exchange(charged_, total));
  }

  const G& game_;
  const TurnScope scope_;
  MemoryBudget& memory_;
  Stop& stop_;
  TranspositionTable seen_;
  // By depth. A deque leaves its levels in place as it grows.
  std::deque<Level> levels_;
  std::vector<Move> line_;
  Lines aside_;
  std::array<u128, kResultsAtOnce> aside_prints_;
  Lines found_;
  int mover_ = 0;
  u64 searched_ = 0;
  i64 charged_ = 0;
};

}  // namespace lowlands
