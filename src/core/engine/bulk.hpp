// Jobs over many games, on threads. No result depends on the number of threads.
#pragma once

#include "lowlands/engine/position.hpp"

namespace lowlands {

// Room for the results of `count` games: scores and returns are [count, players].
struct PlayoutResults {
  float* scores;
  float* returns;
  i32* moves;
};

// Plays a state to the end by uniform random moves, and stores it as result number `at`.
void play_out_into(const Engine& engine, Row& row, Rng rng, const PlayoutResults& results, i64 at);

// Games `first` to `first + count - 1` of the seed, by uniform random moves.
void playouts(const Game& game, i64 count, u64 seed, u64 first, int threads,
              const PlayoutResults& results, Stop& stop);

// The seats' moves in game `index` of those.
std::vector<Move> playout_moves(const Game& game, u64 seed, u64 index);

inline constexpr int kMaxPerftDepth = 64;
void require_perft_depth(i64 depth);

// The number of paths of `depth` moves and chance outcomes.
u64 perft(const State& state, i64 depth, int threads, Stop& stop);

// Plays random games, and throws InvalidStateError at the first position that breaks an invariant
// or game that outlasts `max_length`. Chance is explicit, so its nodes are checked too.
void soak(const Game& game, i64 count, u64 seed, int threads, Stop& stop);

// Times the engine's probes over positions from random games.
class ProbeTimer {
 public:
  ProbeTimer(Game game, i64 positions, u64 seed);
  // Runs a probe for about this long, and returns its steps a second.
  double rate(i64 probe, double seconds, Stop& stop);

 private:
  Game game_;
  RowBuffer rows_;
  std::vector<Move> moves_;
};

}  // namespace lowlands
