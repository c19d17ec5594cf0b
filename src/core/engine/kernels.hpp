// The function table through which the Cython batch calls the core. The caller owns every array
// and has checked its size; the kernels check moves and seats.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "lowlands/engine/bulk.hpp"
#include "lowlands/engine/turns.hpp"

namespace lowlands {

// Which game a row plays: number `index` of `seed`.
struct Origin {
  u64 seed;
  u64 index;
};
// A row's next game has its index raised by this, which no other row of any batch has.
inline constexpr u64 kNextGame = u64{1} << 32;

// What `start` deals: with one seed, its game i to row i; with a seed for each row, game 0 of that;
// and with null, each row's next game.
struct NewGames {
  const u64* seeds;
  bool has_one_seed;
  bool explicit_chance;
};

// The rows that a change touches: those from `begin` to `end` that are chosen. A kernel that
// changes rows does not listen for a stop, so the caller gives it a part at a time.
struct Part {
  i64 begin;
  i64 end;
  const u8* chosen;
};

// Which children `expand` makes. Either may be null for all.
struct Branches {
  const u8* chosen_rows;
  // A flag for each id of a move or an outcome.
  const u8* allowed;
};

// Each row's last finished game, kept by auto-reset.
struct Endings {
  u8* just_ended;
  float* scores;
  float* returns;
};

// Room for the children of a batch: for each a row, an origin and a parent, and the moves to them.
struct Children {
  Rows rows;
  Origin* origins;
  i64* parents;
  i32* moves;
};

struct BatchCall {
  const Engine* engine;
  Rows rows;
  Origin* origins;
  int threads;
  // Asked now and then. True stops the kernel.
  bool (*interrupted)();
  // Runs a kernel as its caller needs, and turns what it throws into -1 and the caller's own error.
  int (*run)(const std::function<void()>& kernel);
};

// Each gives what `run` does. Where a kernel takes `chosen`, it is null for every row or has a flag
// for each. Where it takes `seats`, null means each row's mover, and seat 0 if there is none.
struct Kernels {
  int (*start)(const BatchCall&, const NewGames&, const Part&);
  int (*check_moves)(const BatchCall&, const i64* moves, const u8* chosen);
  // The moves have passed `check_moves`. `endings` is null without auto-reset.
  int (*apply)(const BatchCall&, const i64* moves, const Endings* endings, const Part&);
  int (*check_seats)(const BatchCall&, const i64* seats);
  int (*random_moves)(const BatchCall&, u64 call_number, i32* moves);
  int (*bot_moves)(const BatchCall&, const std::string& spec, const u64* seeds, const u8* chosen,
                   i32* moves);
  // Plays each row until its seat is to move, or no seat is. Bot k sits k + 1 places after it.
  // `seeds` is [rows, players], with a seed for the bot in each seat.
  int (*play_opponents)(const BatchCall&, const std::vector<std::string>& specs, const u64* seeds,
                        const i64* seats);

  int (*players)(const BatchCall&, i32* players);
  int (*turn_starts)(const BatchCall&, u8* flags);
  int (*packed_masks)(const BatchCall&, u64* words);
  int (*byte_masks)(const BatchCall&, u8* bytes);
  int (*observe)(const BatchCall&, const i64* seats, void* values, bool as_float);
  int (*features)(const BatchCall&, const i64* seats, float* values);
  int (*keys)(const BatchCall&, u64* keys);
  int (*scores)(const BatchCall&, bool as_returns, float* values);

  // Running totals of the rows' legal moves, outcomes or both, for the next three.
  int (*offsets)(const BatchCall&, bool moves, bool outcomes, const Branches&, i64* offsets);
  int (*legal_moves)(const BatchCall&, const i64* offsets, i32* moves);
  int (*chance_outcomes)(const BatchCall&, const i64* offsets, i32* outcomes, double* odds);
  int (*expand)(const BatchCall&, const Branches&, const i64* offsets, const Children& children,
                double* odds);
  // The first finds the lines. The second plays them, and gives where each one's moves end.
  int (*find_turns)(const BatchCall&, const TurnOptions&, std::shared_ptr<TurnLines>& lines);
  int (*play_turns)(const BatchCall&, const TurnLines& lines, const Children& children, i64* ends);

  // The rows hold a generator and a state from a file. Checks each, and makes it a whole row.
  int (*restore)(const BatchCall&, bool explicit_chance);
  // `weights` is a path, or empty for the game's own.
  int (*evaluate)(const BatchCall&, const std::string& weights, int deals, float* returns,
                  float* scores);

  // The seats have passed `check_seats`.
  int (*sample)(const BatchCall&, const i64* seats, u64 seed, const Rows& samples, Origin* origins);
  int (*playouts)(const BatchCall&, i64 each, u64 seed, const PlayoutResults& results);
};

const Kernels& batch_kernels();

// What a game's capsule points to.
struct BatchExport {
  const Kernels* kernels;
  // It lacks only the rows and the threads.
  BatchCall call;
};

}  // namespace lowlands
