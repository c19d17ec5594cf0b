// The built-in bots. A bot has no memory: its move follows from its seed and the view alone, so
// it is safe to share between threads and games.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "lowlands/engine/position.hpp"

namespace lowlands {

class Bot {
 public:
  static constexpr i64 kMaxIterations = 1'000'000'000;
  static constexpr i64 kMaxSeconds = 86'400;
  static constexpr i64 kMaxTrees = 256;

  // "random", "greedy", "ismcts", "expert" or "beam", then any settings:
  // "expert:level=2,threads=2". With `weights`, the file that the spec names is not read.
  explicit Bot(std::string_view spec, u64 seed = 0, std::shared_ptr<const Network> weights = {});

  // Null unless the bot has weights of its own.
  const std::shared_ptr<const Network>& weights() const { return weights_; }
  // Whether the spec is that of a bot that would read a file.
  static bool names_file(std::string_view spec);

  // For a bot that this many threads ask at once, each of which gets its part of the cores.
  void share_cores(int callers);

  // The view's seat must be to move.
  Move choose(const View& view, Stop& stop) const;
  // Only for a bot that searches.
  SearchResult search(const View& view, Stop& stop) const;
  // Of each view in which its seat is to move, on threads.
  std::vector<std::optional<SearchResult>> search(std::span<const View> views, int threads,
                                                  Stop& stop) const;

  // For the mover of a state in a batch: unchecked, and with another seed. `scratch` holds a row.
  Move choose_for_mover(const Engine& engine, const Row& state, RowBuffer& scratch, u64 seed,
                        Stop& stop) const;

 private:
  enum class Kind : u8 { kRandom, kGreedy, kIsmcts, kExpert, kBeam };

  Bot() = default;
  void require_searcher() const;
  void parse(std::string_view spec);
  // Gives the number of the setting.
  int set(std::string_view key, std::string_view value);
  Move choose(const Engine& engine, const Row& view, u64 seed, Stop& stop) const;
  SearchResult search(const Engine& engine, const Row& view, u64 key, bool only_best,
                      Stop& stop) const;
  SearchResult grow_trees(const Engine& engine, const Row& view, u64 key, bool only_best,
                          Stop& stop) const;
  SearchResult compare_turns(const Engine& engine, const Row& view, u64 key, bool only_best,
                             Stop& stop) const;

  Kind kind_ = Kind::kRandom;
  u64 seed_ = 0;
  std::optional<i64> iterations_;
  std::optional<double> seconds_;
  std::optional<i64> trees_;
  int threads_ = 1;
  // Narrow, since the beam bot plans anew for every move.
  i64 width_ = 4;
  // In place of the game's own tuning.
  std::optional<float> exploration_;
  std::optional<int> horizon_;
  std::optional<int> level_;
  std::string weights_path_;
  std::shared_ptr<const Network> weights_;
};

// Plays on with a bot in each seat, to the end or to explicit chance, and gives the moves.
std::vector<Move> play_game(State& state, std::span<const Bot> bots, Stop& stop);

// Throws unless the view's seat is to move.
void require_turn(const View& view);
// Puts the most visited move first, and of equals the more valuable.
void rank_moves(SearchResult& result);

}  // namespace lowlands
