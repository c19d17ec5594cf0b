// Learning the evaluation by self-play. No result depends on the threads or the processor.
#pragma once

#include <span>
#include <vector>

#include "lowlands/engine/game.hpp"

namespace lowlands {

// The deals of one run of training. They are numbered, and take the forms of the game in turn.
class TrainingDeals {
 public:
  // The games differ only in their players, options and components, and they list inputs.
  TrainingDeals(std::vector<Game> games, u64 seed);

  const InputLayout& layout() const { return layout_; }
  u64 seed() const { return seed_; }
  const Engine& engine(u64 number) const { return games_[number % games_.size()].engine(); }
  RowBuffer start(u64 number) const;

 private:
  std::vector<Game> games_;
  u64 seed_;
  InputLayout layout_;
};

// The games of consecutive deals. Game i has the moves from offsets[i] to offsets[i + 1].
struct SelfPlayGames {
  std::vector<i64> offsets{0};
  std::vector<Move> moves;
  // The sum over the games of the seats' mean score.
  double score = 0;
};
SelfPlayGames self_play(const TrainingDeals& deals, const Network& network, u64 first, i64 count,
                        int threads, Stop& stop);

struct Lesson {
  // As in SelfPlayGames, from this deal on.
  u64 first;
  std::span<const i64> offsets;
  std::span<const Move> moves;
  // Each step learns from kGamesPerStep of them, drawn at random.
  i64 steps_before;
  i64 steps;
  float learning_rate;
  // The lambda of TD(lambda).
  float trace_decay;
};
inline constexpr int kGamesPerStep = 8;

// Temporal-difference learning with Adam. `learner` has the weights of a network like this one, and
// then Adam's two moments of each. Gives the root mean square error of the expected returns.
double learn(const TrainingDeals& deals, const Network& like, const Lesson& lesson,
             std::span<float> learner, int threads, Stop& stop);

}  // namespace lowlands
