#include "lowlands/engine/bulk.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>

namespace lowlands {

void play_out_into(const Engine& engine, Row& row, Rng rng, const PlayoutResults& results, i64 at) {
  const int players = engine.facts().players;
  results.moves[at] = engine.play_out(row, rng);
  std::copy_n(engine.scores(row).begin(), players, results.scores + at * players);
  std::copy_n(engine.returns(row).begin(), players, results.returns + at * players);
}

void playouts(const Game& game, i64 count, u64 seed, u64 first, int threads,
              const PlayoutResults& results, Stop& stop) {
  constexpr i64 kGamesAtOnce = 32;
  const Engine& engine = game.engine();
  parallel_for(count, kGamesAtOnce, threads, stop, [&](i64 begin, i64 end) {
    RowBuffer row(engine.facts().row_size);
    for (i64 i = begin; i < end; ++i) {
      const u64 index = first + static_cast<u64>(i);
      start_game(engine, row[0], seed, index, Chance::kSampled);
      play_out_into(engine, row[0], Rng(stream_key(seed, index, Purpose::kRandomMoves)), results,
                    i);
    }
  });
}

std::vector<Move> playout_moves(const Game& game, u64 seed, u64 index) {
  const u64 key = stream_key(seed, index, Purpose::kRandomMoves);
  std::vector<Move> moves;
  for (State state(game, seed, index); !state.is_terminal(); state.apply(moves.back())) {
    // A playout takes one number from its stream for each move.
    moves.push_back(game.engine().random_branch(state.row(), Rng(key, moves.size())));
  }
  return moves;
}

void require_perft_depth(i64 depth) { require_within("depth", depth, 0, kMaxPerftDepth); }

u64 perft(const State& state, i64 depth, int threads, Stop& stop) {
  require_perft_depth(depth);
  const Engine& engine = state.game().engine();
  RowBuffer frontier(engine.facts().row_size);
  frontier.assign(0, state.row()).explicit_chance = 1;
  // Enough subtrees to keep the threads evenly busy.
  for (; depth > 2 && frontier.size() < 256; --depth) {
    RowBuffer next(engine.facts().row_size, 0);
    for (i64 i = 0; i < frontier.size(); ++i) {
      engine.for_each_branch(frontier[i],
                             [&](Move move) { engine.advance(next.append(frontier[i]), move); });
    }
    frontier = std::move(next);
  }
  std::atomic<u64> paths{0};
  parallel_for(frontier.size(), 1, threads, stop, [&](i64 i, i64 /*end*/) {
    paths += depth == 0 ? 1 : engine.perft(frontier[i], static_cast<int>(depth), stop);
  });
  return paths;
}

void soak(const Game& game, i64 count, u64 seed, int threads, Stop& stop) {
  const Engine& engine = game.engine();
  parallel_for(count, 1, threads, stop, [&](i64 index, i64 /*end*/) {
    RowBuffer buffer(engine.facts().row_size);
    Row& row = buffer[0];
    start_game(engine, row, seed, static_cast<u64>(index), Chance::kExplicit);
    Rng rng(stream_key(seed, static_cast<u64>(index), Purpose::kRandomMoves));
    for (int moves = 0;;) {
      Problems problems;
      engine.validate(row, problems);
      problems.require(row.player < 0 || engine.count_moves(row) > 0, "no move is legal");
      problems.require(moves <= engine.facts().max_length, "the game outlasts max_length");
      if (!problems.empty()) {
        throw InvalidStateError(
            cat("game ", index, " after ", counted(moves, "move"), ": ", problems.message()));
      }
      if (row.player == kTerminal) return;
      moves += static_cast<int>(row.player != kChance);
      engine.advance(row, engine.random_branch(row, Rng(rng.next())));
    }
  });
}

ProbeTimer::ProbeTimer(Game game, i64 positions, u64 seed)
    : game_(std::move(game)), rows_(game_.facts().row_size, 0) {
  if (positions < 1 || positions > 1'000'000) throw Error("positions must be from 1 to 1000000");
  for (u64 index = 0; rows_.size() < positions; ++index) {
    State state(game_, seed, index);
    for (u64 step = 0; !state.is_terminal() && rows_.size() < positions; ++step) {
      rows_.append(state.row());
      moves_.push_back(game_.engine().random_branch(
          state.row(), Rng(stream_key(seed, index, Purpose::kRandomMoves), step)));
      state.apply(moves_.back());
    }
  }
}

double ProbeTimer::rate(i64 probe, double seconds, Stop& stop) {
  if (probe < 0 || probe >= std::ssize(game_.facts().probes))
    throw Error(cat("there is no probe ", probe));
  const auto start = std::chrono::steady_clock::now();
  std::chrono::duration<double> elapsed{};
  u64 steps = 0;
  do {
    stop.check();
    steps += game_.engine().probe(static_cast<int>(probe), rows_.rows(), moves_);
    elapsed = std::chrono::steady_clock::now() - start;
  } while (elapsed.count() < seconds);
  return static_cast<double>(steps) / elapsed.count();
}

}  // namespace lowlands
