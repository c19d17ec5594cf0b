// PUCT search from many views at once, with priors and values from the caller.
//
// Every iteration deals a new sample of the root's view. A node is a position as its mover knows
// it, so the evaluator sees nothing that the mover could not, and its priors fit every visit.
// The caller alternates `descend`, `describe` and `absorb` until `descend` gives 0.
#pragma once

#include <deque>
#include <span>
#include <unordered_map>
#include <vector>

#include "lowlands/engine/position.hpp"

namespace lowlands {

struct PuctSettings {
  i64 iterations = 200;
  float exploration = 1.25F;
  // The part of the root's priors that is replaced by Dirichlet noise.
  float noise = 0;
  int threads = 1;
};

// The search from one view. It is independent of the others that it is run with.
class PuctTree {
 public:
  PuctTree(const Engine& engine, const Row& view, u64 seed, const PuctSettings& settings);

  // Searches until a position needs evaluating. False once the iterations are used up.
  bool descend(Stop& stop);
  // That position, as its mover's view.
  const Row& leaf() const { return rows_[kLeaf]; }
  // A weight for each move id, and a return for each seat counted from the leaf's mover.
  void absorb(const float* priors, const float* values);
  SearchResult result() const;
  i64 nodes() const { return std::ssize(nodes_); }

 private:
  struct Edge {
    Move move;
    float prior;
    u32 visits = 0;
    float mean = 0;
  };
  struct Node {
    std::vector<Edge> edges;
    int mover;
    // The evaluation counts as the first visit.
    u32 visits;
    float mean;
  };
  struct Step {
    Node* node;
    Edge* edge;
  };
  static constexpr i64 kRoot = 0;
  static constexpr i64 kSample = 1;
  static constexpr i64 kLeaf = 2;

  bool reach_leaf();
  Edge& select(Node& node) const;
  void back_up(const PerSeat& values);
  void add_noise(std::span<Edge> edges);

  const Engine* engine_;
  PuctSettings settings_;
  Rng rng_;
  RowBuffer rows_;
  // By the key of the mover's view, so that two ways to one position share a node.
  std::unordered_map<u64, Node> nodes_;
  std::vector<Step> path_;
  std::array<double, kMaxSeats> totals_{};
  i64 iterations_ = 0;
};

class Puct {
 public:
  static constexpr i64 kMaxIterations = 1'000'000;

  Puct(Game game, const PuctSettings& settings);
  Puct(const Puct&) = delete;
  Puct& operator=(const Puct&) = delete;
  ~Puct();

  // Plants a tree at a view of the game whose seat is to move.
  void add(const View& root, u64 seed);
  const Game& game() const { return game_; }
  // How many positions now need evaluating: at most one for each root.
  i64 descend(Stop& stop);
  i64 waiting() const { return std::ssize(waiting_); }
  // Writes [waiting, observation_size] bytes and [waiting, num_moves] flags.
  void describe(u8* observations, bool* masks, Stop& stop) const;
  // For the positions that wait, from `first` on: [rows, num_moves] weights, of which those of
  // illegal moves are ignored, and [rows, players] returns counted from each position's mover.
  void absorb(i64 first, std::span<const float> priors, std::span<const float> values, Stop& stop);
  // Of the root that was added as number `root`, once `descend` has given 0.
  SearchResult result(i64 root) const { return trees_.at(root).result(); }

 private:
  void check(i64 row, const float* priors, const float* values) const;

  Game game_;
  PuctSettings settings_;
  std::deque<PuctTree> trees_;
  std::vector<std::size_t> waiting_;
};

}  // namespace lowlands
