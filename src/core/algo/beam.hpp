// Beam search, for seats that play on with no rival and no chance.
//
// Each stage of the game keeps its `width` most promising positions. Stages are taken in order, and
// within one the best positions are expanded first, since an action may stay in its stage.
#pragma once

#include <compare>
#include <map>
#include <set>
#include <vector>

#include "lowlands/algo/search.hpp"
#include "lowlands/base/parallel.hpp"

namespace lowlands {

template <class G>
  requires HasRules<G> && HasPlanning<G>
class Beam {
 public:
  using State = typename G::State;

  Beam(const G& game, const BeamBudget& budget) : game_(game), budget_(budget) {}

  // A seat is to move, or the game is over. The score is seat 0's.
  Plan run(const State& root, Stop& stop) {
    require_memory(2 * budget_.width);
    admit({{}, {root, {kNoParent, 0}}});
    for (; !stages_.empty(); stages_.erase(stages_.begin())) {
      Stage& stage = stages_.begin()->second;
      while (!stage.open.empty()) expand(take_batch(stage), stop);
    }
    return {retrace(root), best_score_, positions_};
  }

 private:
  // Neither depends on the threads, so the result does not.
  static constexpr std::size_t kBatch = 128;
  static constexpr i64 kGrain = 2;
  static constexpr u32 kNoParent = UINT32_MAX;

  // The key breaks ties, and makes two ways to one position the same entry.
  struct Rank {
    float potential;
    u64 key;
    auto operator<=>(const Rank&) const = default;
  };
  // A position is successor number `ordinal` of the expanded position `trail_[parent]`.
  struct Link {
    u32 parent;
    u32 ordinal;
  };
  struct Node {
    State state;
    Link link;
  };
  using Ranked = std::pair<Rank, Node>;
  struct Stage {
    std::set<Rank> kept;
    // Those of them that have not been expanded.
    std::map<Rank, Node> open;
  };

  // A set's and a map's node, with the allocator's overhead.
  static constexpr i64 kBytesPerPosition = sizeof(Rank) + sizeof(Ranked) + 96;

  void require_memory(i64 positions) const {
    const auto trail = static_cast<i64>(trail_.capacity() * sizeof(Link));
    if (positions * kBytesPerPosition + trail <= budget_.max_memory && trail_.size() < INT32_MAX) {
      return;
    }
    throw Error(cat("a beam of width ", budget_.width, " needs more than the ", budget_.max_memory,
                    " bytes of memory that it may use"));
  }

  std::vector<State> take_batch(Stage& stage) {
    // A narrow beam takes few at a time, so that it expands little that it then drops.
    const auto size = std::clamp<std::size_t>(budget_.width / 4, 1, kBatch);
    std::vector<State> batch;
    while (!stage.open.empty() && batch.size() < size) {
      const auto best = std::prev(stage.open.end());
      batch.push_back(best->second.state);
      trail_.push_back(best->second.link);
      stage.open.erase(best);
    }
    return batch;
  }

  void expand(const std::vector<State>& batch, Stop& stop) {
    const std::size_t first = trail_.size() - batch.size();
    std::vector<std::vector<Ranked>> found(batch.size());
    std::vector<u32> counts(batch.size());
    parallel_for(std::ssize(batch), kGrain, budget_.threads, stop, [&](i64 begin, i64 end) {
      for (i64 i = begin; i < end; ++i) {
        counts[i] = collect(batch[i], static_cast<u32>(first + i), found[i]);
      }
    });
    i64 kept = 0;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      positions_ += counts[i];
      kept += std::ssize(found[i]);
      for (const Ranked& successor : found[i]) admit(successor);
    }
    for (const auto& [index, stage] : stages_) kept += std::ssize(stage.kept);
    require_memory(kept);
  }

  // Adds the successors that stand a chance, and returns how many there were in all.
  u32 collect(const State& state, u32 parent, std::vector<Ranked>& found) const {
    u32 count = 0;
    game_.for_each_successor(state, [&](const State& next, float potential, std::span<const Move>) {
      const Link link{parent, count++};
      if (game_.current_player(next) >= 0 && is_hopeless(game_.stage(next), potential)) return;
      found.push_back({{potential, hash_bytes(&next, sizeof next)}, {next, link}});
    });
    return count;
  }

  bool is_hopeless(int index, float potential) const {
    const auto stage = stages_.find(index);
    return stage != stages_.end() && std::ssize(stage->second.kept) == budget_.width &&
           potential < stage->second.kept.begin()->potential;
  }

  void admit(const Ranked& ranked) {
    const auto& [rank, node] = ranked;
    const int player = game_.current_player(node.state);
    if (player == kChance) throw Error("cannot plan: chance lies ahead");
    if (player == kTerminal) {
      const float score = game_.scores(node.state)[0];
      if (best_ && score <= best_score_) return;
      best_ = node.link;
      best_score_ = score;
      return;
    }
    Stage& stage = stages_[game_.stage(node.state)];
    if (std::ssize(stage.kept) == budget_.width && rank < *stage.kept.begin()) return;
    if (!stage.kept.insert(rank).second) return;
    stage.open.insert(ranked);
    if (std::ssize(stage.kept) <= budget_.width) return;
    stage.open.erase(*stage.kept.begin());
    stage.kept.erase(stage.kept.begin());
  }

  std::vector<Move> retrace(State state) const {
    std::vector<u32> ordinals;
    for (Link link = best_.value(); link.parent != kNoParent; link = trail_[link.parent]) {
      ordinals.push_back(link.ordinal);
    }
    std::vector<Move> moves;
    for (; !ordinals.empty(); ordinals.pop_back()) {
      u32 count = 0;
      const State from = state;
      game_.for_each_successor(from, [&](const State& next, float, std::span<const Move> line) {
        if (count++ != ordinals.back()) return;
        state = next;
        moves.insert(moves.end(), line.begin(), line.end());
      });
    }
    return moves;
  }

  const G& game_;
  BeamBudget budget_;
  std::map<int, Stage> stages_;
  std::vector<Link> trail_;
  std::optional<Link> best_;
  float best_score_ = 0;
  i64 positions_ = 0;
};

}  // namespace lowlands
