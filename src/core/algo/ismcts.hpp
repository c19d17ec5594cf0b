// Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).
//
// Every iteration deals a new sample of the view and walks one tree of seats' moves, choosing
// among the edges that are legal in that sample. Chance is drawn on the way and does not branch.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "lowlands/algo/playout.hpp"
#include "lowlands/algo/search.hpp"
#include "lowlands/base/math.hpp"
#include "lowlands/base/parallel.hpp"
#include "lowlands/kit/evaluator.hpp"

namespace lowlands {

template <IsGame G>
class Ismcts {
 public:
  using State = typename G::State;

  Ismcts(const G& game, const TreeBudget& budget, u64 key)
      : game_(game), evaluator_(game), budget_(budget), rng_(key), edges_(1) {}

  // The view's seat is to move. The moves of the result are in ascending order.
  SearchResult run(const SeatView<State>& view, Stop& stop) {
    SearchResult result;
    result.values.resize(game_.players());
    do {
      const PerSeat values = iterate(game_.sample(view, rng_), view.seat);
      for (int seat = 0; seat < game_.players(); ++seat) result.values[seat] += values[seat];
      if (++result.iterations % 8 == 0) stop.check();
      if (budget_.deadline && std::chrono::steady_clock::now() >= *budget_.deadline) break;
      if (budget_.only_best && result.iterations % 32 == 0 && is_decided(result.iterations)) break;
    } while (result.iterations < budget_.iterations && !stop.is_cancelled());

    for (double& value : result.values) value /= static_cast<double>(result.iterations);
    for (u32 i = 0; i < edges_[0].children; ++i) {
      const Edge& edge = edges_[edges_[0].first_child + i];
      result.moves.push_back({edge.move(), edge.visits, edge.mean});
    }
    return result;
  }

 private:
  // An edge and the node that it leads to. A node's edges are adjacent and sorted by label.
  struct Edge {
    // The mover in the high half, since chance may change who moves here; the move in the low.
    u32 label = 0;
    u32 first_child = 0;
    u32 children = 0;
    u32 visits = 0;
    // The availability count: visits of the parent at which this edge was legal.
    u32 availability = 0;
    float prior = 0;
    double mean = 0;

    Move move() const { return static_cast<Move>(label & 0xFFFF); }
    int mover() const { return static_cast<int>(label >> 16); }
  };

  // Whether the most visited move would stay so even if all that is left went to the next.
  bool is_decided(i64 done) const {
    u32 most = 0;
    u32 next = 0;
    for (const Edge& edge : std::span(edges_).subspan(edges_[0].first_child, edges_[0].children)) {
      next = std::max(next, std::min(most, edge.visits));
      most = std::max(most, edge.visits);
    }
    return most - next > budget_.iterations - done;
  }

  PerSeat iterate(State state, [[maybe_unused]] int seat) {
    Generator generator{rng_.next()};
    path_.clear();
    for (u32 node = 0; game_.current_player(state) != kTerminal;) {
      if constexpr (HasSkips<G>) {
        if (game_.is_quiet(state) && !game_.skip_to(state, seat)) break;
      }
      const typename G::Moves moves = game_.legal_moves(state);
      if (!gather(node, state, moves)) break;
      node = select();
      path_.push_back(node);
      play(game_, state, edges_[node].move(), generator);
      // A forced move teaches nothing, so it is not this iteration's new leaf.
      if (edges_[node].visits == 0 && legal_count_ > 1) break;
    }
    const PerSeat values = roll_out(state, generator);
    for (const u32 node : path_) {
      Edge& edge = edges_[node];
      edge.mean += (values[edge.mover()] - edge.mean) / ++edge.visits;
    }
    return values;
  }

  // Follows the rollout policy past the horizon's quiet positions, and gives the expected returns.
  PerSeat roll_out(State& state, Generator& generator) {
    for (int horizon = budget_.tuning.horizon; game_.current_player(state) != kTerminal;) {
      if (game_.is_quiet(state) && horizon-- == 0) break;
      play(game_, state, game_.rollout_move(state, game_.legal_moves(state), rng_), generator);
    }
    return evaluator_(state).returns;
  }

  // Puts the node's edges for `moves` in `legal_`, adding those that it lacks. False if the tree
  // is full.
  bool gather(u32 node, const State& state, const typename G::Moves& moves) {
    const u32 mover = static_cast<u32>(game_.current_player(state)) << 16;
    u32 at = edges_[node].first_child;
    const u32 end = at + edges_[node].children;
    bool complete = true;
    legal_count_ = 0;
    moves.for_each([&](Move move) {
      const u32 label = mover | static_cast<u32>(move);
      while (at < end && edges_[at].label < label) ++at;
      const bool found = at < end && edges_[at].label == label;
      complete &= found;
      legal_moves_[legal_count_] = move;
      legal_[legal_count_++] = found ? at : 0;
    });
    if (complete) return true;
    if (node != 0 && std::ssize(edges_) >= budget_.max_edges) return false;
    widen(node, mover, state, moves);
    return true;
  }

  // Copies the node's edges to the end of the arena, with the missing ones merged in.
  void widen(u32 node, u32 mover, const State& state, const typename G::Moves& moves) {
    std::array<float, G::kNumMoves> weights;
    set_priors(state, moves, std::span(weights).first(legal_count_));
    u32 at = edges_[node].first_child;
    const u32 end = at + edges_[node].children;
    const auto first = static_cast<u32>(edges_.size());
    const auto keep = [&](u32 index) { edges_.push_back(Edge(edges_[index])); };
    for (std::size_t i = 0; i < legal_count_; ++i) {
      const u32 label = mover | static_cast<u32>(legal_moves_[i]);
      while (at < end && edges_[at].label < label) keep(at++);
      if (legal_[i] != 0) {
        keep(at++);
      } else {
        edges_.push_back({.label = label, .prior = weights[i]});
      }
      legal_[i] = static_cast<u32>(edges_.size() - 1);
    }
    while (at < end) keep(at++);
    edges_[node].first_child = first;
    edges_[node].children = static_cast<u32>(edges_.size()) - first;
  }

  // Priors that sum to 1. Without the game's own, the rollout policy's move gets a third and the
  // rest is shared evenly.
  void set_priors(const State& state, const typename G::Moves& moves, std::span<float> weights) {
    if (weights.size() == 1) {
      weights[0] = 1;
      return;
    }
    if constexpr (HasPriors<G>) {
      game_.priors(state, std::span<const Move>(legal_moves_).first(legal_count_), weights);
      // Without this, all the trees of a game with no luck to come would be the same.
      for (float& weight : weights) weight *= 1 + static_cast<float>(rng_.below(64)) / 128;
    } else {
      const Move preferred = game_.rollout_move(state, moves, rng_);
      for (std::size_t i = 0; i < legal_count_; ++i) {
        weights[i] = legal_moves_[i] == preferred ? 1 + static_cast<float>(legal_count_) / 2 : 1;
      }
    }
    float total = 0;
    for (const float weight : weights) total += weight;
    for (float& weight : weights) weight /= total;
  }

  // The PUCT rule, with an edge's availability in place of its parent's visits. The first-play
  // urgency of an untried edge is the mean of the tried ones, less a reduction.
  u32 select() {
    const std::span<const u32> legal = std::span(legal_).first(legal_count_);
    double total = 0;
    double visits = 0;
    for (const u32 index : legal) {
      total += edges_[index].mean * edges_[index].visits;
      visits += edges_[index].visits;
    }
    const auto urgency =
        static_cast<float>(visits > 0 ? total / visits : 0) - budget_.tuning.first_play_reduction;
    u32 best = legal[0];
    float best_score = std::numeric_limits<float>::lowest();
    for (const u32 index : legal) {
      Edge& edge = edges_[index];
      const float exploration = edge.prior * square_root(static_cast<float>(++edge.availability)) /
                                static_cast<float>(1 + edge.visits);
      const float score = (edge.visits > 0 ? static_cast<float>(edge.mean) : urgency) +
                          budget_.tuning.exploration * exploration;
      if (score > best_score) {
        best_score = score;
        best = index;
      }
    }
    return best;
  }

  const G& game_;
  Evaluator<G> evaluator_;
  TreeBudget budget_;
  Rng rng_;
  // Edge 0 leads to the root.
  std::vector<Edge> edges_;
  std::vector<u32> path_;
  std::array<Move, G::kNumMoves> legal_moves_{};
  std::array<u32, G::kNumMoves> legal_{};
  std::size_t legal_count_ = 0;
};

}  // namespace lowlands
