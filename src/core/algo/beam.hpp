// Beam search, for seats that play on with no rival and no chance.
//
// Each stage of the game keeps its `width` most promising positions, and stages are expanded in
// order. An action that stays within its stage leads to a further round of that stage, which goes
// on only with positions that promise as much as those kept for a later one.
#pragma once

#include <algorithm>
#include <compare>
#include <deque>
#include <limits>
#include <map>
#include <vector>

#include "lowlands/algo/search.hpp"
#include "lowlands/base/discard.hpp"
#include "lowlands/base/parallel.hpp"

namespace lowlands {

template <class G>
  requires HasRules<G> && HasPlanning<G>
class Beam {
 public:
  using State = typename G::State;

  Beam(const G& game, const BeamBudget& budget) : game_(game), budget_(budget) {}
  Beam(const Beam&) = delete;
  Beam& operator=(const Beam&) = delete;
  ~Beam() { discard(pools_, pooled()); }

  // A seat is to move, or the game is over. The score is seat 0's.
  Plan run(const State& root, Stop& stop) {
    require_memory(2 * budget_.width);
    admit({{}, {root, {kNoParent, 0}}});
    for (; !pools_.empty(); pools_.erase(pools_.begin())) {
      now_ = pools_.begin()->first;
      Pool& pool = pools_.begin()->second;
      while (!pool.empty()) expand(take_batch(pool), stop);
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
  using Pool = std::map<Rank, Node>;
  struct Place {
    int stage;
    int round;
    auto operator<=>(const Place&) const = default;
  };

  // A map's node, with the allocator's overhead.
  static constexpr i64 kBytesPerPosition = sizeof(Ranked) + 48;

  i64 pooled() const {
    i64 positions = 0;
    for (const auto& [place, pool] : pools_) positions += std::ssize(pool);
    return positions;
  }

  void require_memory(i64 positions) const {
    const auto trail = static_cast<i64>(trail_.size() * sizeof(Link));
    if (positions * kBytesPerPosition + trail <= budget_.max_memory && trail_.size() < INT32_MAX) {
      return;
    }
    throw Error(cat("a beam of width ", budget_.width, " needs more than the ", budget_.max_memory,
                    " bytes of memory that it may use"));
  }

  // The best positions that are left. It drops the rest if they have become hopeless.
  std::vector<State> take_batch(Pool& pool) {
    std::vector<State> batch;
    while (!pool.empty() && batch.size() < kBatch) {
      const auto best = std::prev(pool.end());
      if (is_hopeless(now_, best->first.potential)) {
        discard(pool, std::ssize(pool));
        break;
      }
      batch.push_back(best->second.state);
      trail_.push_back(best->second.link);
      pool.erase(best);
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
    i64 held = 0;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      positions_ += counts[i];
      held += std::ssize(found[i]);
      for (const Ranked& successor : found[i]) admit(successor);
    }
    require_memory(held + pooled());
  }

  // Adds the successors that stand a chance, and returns how many there were in all.
  u32 collect(const State& state, u32 parent, std::vector<Ranked>& found) const {
    u32 count = 0;
    game_.for_each_successor(state, [&](const State& next, float potential, std::span<const Move>) {
      const Link link{parent, count++};
      if (game_.current_player(next) >= 0 && is_hopeless(place_of(next), potential)) return;
      found.push_back({{potential, hash_bytes(&next, sizeof next)}, {next, link}});
    });
    return count;
  }

  Place place_of(const State& state) const {
    const int stage = game_.stage(state);
    return {stage, stage == now_.stage ? now_.round + 1 : 0};
  }

  bool is_hopeless(Place place, float potential) const {
    return std::ranges::any_of(pools_, [&](const auto& entry) {
      const bool is_rival =
          entry.first == place || (place.round > 0 && entry.first.stage > place.stage);
      return is_rival && std::ssize(entry.second) == budget_.width &&
             potential < entry.second.begin()->first.potential;
    });
  }

  void admit(const Ranked& ranked) {
    const auto& [rank, node] = ranked;
    const int player = game_.current_player(node.state);
    if (player == kChance) throw Error("cannot plan: chance lies ahead");
    if (player == kTerminal) {
      const float score = game_.scores(node.state)[0];
      if (score <= best_score_) return;
      best_ = node.link;
      best_score_ = score;
      return;
    }
    Pool& pool = pools_[place_of(node.state)];
    if (std::ssize(pool) == budget_.width && rank < pool.begin()->first) return;
    pool.insert(ranked);
    if (std::ssize(pool) > budget_.width) pool.erase(pool.begin());
  }

  std::vector<Move> retrace(State state) const {
    std::vector<u32> ordinals;
    for (Link link = best_; link.parent != kNoParent; link = trail_[link.parent]) {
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
  std::map<Place, Pool> pools_;
  // Of the positions being expanded.
  Place now_{INT32_MIN, 0};
  std::deque<Link> trail_;
  Link best_{kNoParent, 0};
  float best_score_ = std::numeric_limits<float>::lowest();
  i64 positions_ = 0;
};

}  // namespace lowlands
