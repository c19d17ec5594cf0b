// Bulk work: batches, whole turns, playouts and perft. It runs the kernels of Python's Batch.
#include "handles.hpp"
#include "lowlands/engine/kernels.hpp"

namespace lowlands::boundary {

// An address space of 32 bits has room for less.
constexpr i64 kMostBytes = std::min<u64>(u64{1} << 32, SIZE_MAX / 4);

static i64 checked_rows(const Game& game, u64 count) {
  const i64 most = kMostBytes / game.facts().row_size;
  if (count > static_cast<u64>(most))
    throw Error(cat("a batch of this game has up to ", most, " rows, not ", count));
  return static_cast<i64>(count);
}

struct Batch {
  Batch(Game its_game, u64 count, int its_threads)
      : game(std::move(its_game)),
        rows(game.facts().row_size, checked_rows(game, count)),
        origins(count),
        threads(its_threads) {
    threads_for(0, 1, threads);  // It refuses a number out of range.
  }

  i64 size() const { return std::ssize(origins); }
  Part whole() const { return {0, size(), nullptr}; }
  // Only `start` and `apply` write to the rows. What a kernel throws passes through to `guarded`.
  BatchCall call() const {
    auto& self = const_cast<Batch&>(*this);
    const auto run = [](const std::function<void()>& kernel) { return kernel(), 0; };
    return {&game.engine(), self.rows.rows(), self.origins.data(), threads, nullptr, run};
  }

  Game game;
  RowBuffer rows;
  std::vector<Origin> origins;
  int threads;
  // Empty unless it holds the results of turns.
  std::vector<i64> parents;
  std::vector<i64> offsets;
  std::vector<Move> moves;
  std::vector<u8> complete;
};

}  // namespace lowlands::boundary

using namespace lowlands;
using namespace lowlands::boundary;

// NOLINTNEXTLINE(readability-identifier-naming)
struct lowlands_batch {
  Batch core;
};

namespace {

// Has a kernel write so many items for each row.
template <class T>
lowlands_status read(const lowlands_batch* handle, Buffer<T> buffer, lowlands_error* error,
                     const auto& width, const auto& kernel) {
  return guarded(error, [&] {
    const Batch& batch = given(handle, "batch").core;
    const i64 items = batch.size() * width(batch.game);
    if (static_cast<u64>(items) > SIZE_MAX / sizeof(T)) throw std::bad_alloc();
    if (buffer.prepare(items)) kernel(batch.call(), buffer.items);
  });
}

int one(const Game& /*game*/) { return 1; }

const Batch& results_of_turns(const lowlands_batch* handle) {
  const Batch& batch = given(handle, "batch").core;
  if (batch.offsets.empty())
    throw Error("this batch does not come from lowlands_batch_expand_turn");
  return batch;
}

}  // namespace

lowlands_status lowlands_batch_new(const lowlands_game* game, size_t count, uint64_t seed,
                                   int32_t chance, int32_t threads, lowlands_batch** batch,
                                   lowlands_error* error) {
  return make_handle(batch, error, [&] {
    const NewGames games{&seed, true, chance_mode(chance) == Chance::kExplicit};
    Batch made(own(game), count, threads);
    batch_kernels().start(made.call(), games, made.whole());
    return made;
  });
}

lowlands_status lowlands_batch_from_states(const lowlands_state* const* states, size_t count,
                                           int32_t threads, lowlands_batch** batch,
                                           lowlands_error* error) {
  return make_handle(batch, error, [&] {
    if (count == 0) throw Error("give at least one state, to know the game");
    Batch made(own(given(states, "states")).game(), count, threads);
    for (i64 row = 0; row < made.size(); ++row) {
      if (own(states[row]).game() != made.game)
        throw Error(cat("state ", row, " is of another game"));
      made.rows.assign(row, states[row]->core.row());
    }
    return made;
  });
}

void lowlands_batch_free(lowlands_batch* batch) { delete batch; }

lowlands_status lowlands_batch_size(const lowlands_batch* batch, size_t* size,
                                    lowlands_error* error) {
  return guarded(error, [&] { given(size, "size") = given(batch, "batch").core.size(); });
}

lowlands_status lowlands_batch_state(const lowlands_batch* batch, size_t row,
                                     lowlands_state** state, lowlands_error* error) {
  return make_handle(state, error, [&] {
    const Batch& rows = given(batch, "batch").core;
    if (row >= rows.origins.size()) throw Error(cat("there is no row ", row, " of ", rows.size()));
    return State(rows.game, rows.rows[static_cast<i64>(row)]);
  });
}

lowlands_status lowlands_batch_apply(lowlands_batch* batch, const int32_t* moves, size_t count,
                                     lowlands_error* error) {
  return guarded(error, [&] {
    const Batch& rows = given(batch, "batch").core;
    if (count != rows.origins.size())
      throw Error(cat("expected a move for each of ", rows.size(), " rows, found ", count));
    if (count == 0) return;
    const std::vector<i64> wide(&given(moves, "moves"), moves + count);
    batch_kernels().check_moves(rows.call(), wide.data(), nullptr);
    batch_kernels().apply(rows.call(), wide.data(), nullptr, rows.whole());
  });
}

lowlands_status lowlands_batch_current_players(const lowlands_batch* batch, int32_t* players,
                                               size_t capacity, size_t* size,
                                               lowlands_error* error) {
  return read(batch, Buffer{players, capacity, size}, error, one, batch_kernels().players);
}

lowlands_status lowlands_batch_keys(const lowlands_batch* batch, uint64_t* keys, size_t capacity,
                                    size_t* size, lowlands_error* error) {
  return read(batch, Buffer{keys, capacity, size}, error, one, batch_kernels().keys);
}

lowlands_status lowlands_batch_random_moves(const lowlands_batch* batch, uint64_t step,
                                            int32_t* moves, size_t capacity, size_t* size,
                                            lowlands_error* error) {
  return read(
      batch, Buffer{moves, capacity, size}, error, one,
      [step](const BatchCall& call, i32* out) { batch_kernels().random_moves(call, step, out); });
}

lowlands_status lowlands_batch_legal_masks(const lowlands_batch* batch, uint8_t* flags,
                                           size_t capacity, size_t* size, lowlands_error* error) {
  return read(batch, Buffer{flags, capacity, size}, error, std::mem_fn(&Game::num_moves),
              batch_kernels().byte_masks);
}

lowlands_status lowlands_batch_observations(const lowlands_batch* batch, uint8_t* values,
                                            size_t capacity, size_t* size, lowlands_error* error) {
  return read(
      batch, Buffer{values, capacity, size}, error, std::mem_fn(&Game::observation_size),
      [](const BatchCall& call, u8* out) { batch_kernels().observe(call, nullptr, out, false); });
}

lowlands_status lowlands_batch_features(const lowlands_batch* batch, float* values, size_t capacity,
                                        size_t* size, lowlands_error* error) {
  return read(
      batch, Buffer{values, capacity, size}, error, std::mem_fn(&Game::feature_size),
      [](const BatchCall& call, float* out) { batch_kernels().features(call, nullptr, out); });
}

lowlands_status lowlands_batch_scores(const lowlands_batch* batch, float* scores, size_t capacity,
                                      size_t* size, lowlands_error* error) {
  return read(batch, Buffer{scores, capacity, size}, error, std::mem_fn(&Game::players),
              [](const BatchCall& call, float* out) { batch_kernels().scores(call, false, out); });
}

lowlands_status lowlands_batch_returns(const lowlands_batch* batch, float* returns, size_t capacity,
                                       size_t* size, lowlands_error* error) {
  return read(batch, Buffer{returns, capacity, size}, error, std::mem_fn(&Game::players),
              [](const BatchCall& call, float* out) { batch_kernels().scores(call, true, out); });
}

lowlands_status lowlands_batch_expand_turn(const lowlands_batch* batch, const uint8_t* allowed,
                                           int32_t candidates, int32_t chance, int64_t limit,
                                           int32_t (*stop)(void* context), void* context,
                                           lowlands_batch** results, lowlands_error* error) {
  return make_handle(results, error, [&] {
    const Batch& roots = given(batch, "batch").core;
    TurnOptions options{.candidates = candidates != 0,
                        .chance = chance_mode(chance),
                        .limit = limit,
                        .threads = roots.threads,
                        .max_memory = kMostBytes};
    if (allowed != nullptr) options.moves.assign(allowed, allowed + roots.game.num_moves());
    Stop asked(asking(stop, context));
    const TurnLines lines(roots.game.engine(), roots.call().rows, options, asked);
    Batch made(roots.game, lines.size(), roots.threads);
    made.parents.resize(lines.size());
    made.offsets.resize(lines.size() + 1);
    made.moves.resize(lines.total_moves());
    for (i64 root = 0; root < roots.size(); ++root)
      made.complete.push_back(lines.is_complete(root));
    batch_kernels().play_turns(
        roots.call(), lines,
        {made.rows.rows(), made.origins.data(), made.parents.data(), made.moves.data()},
        made.offsets.data() + 1);
    return made;
  });
}

lowlands_status lowlands_batch_parents(const lowlands_batch* results, int64_t* parents,
                                       size_t capacity, size_t* size, lowlands_error* error) {
  return guarded(error,
                 [&] { Buffer{parents, capacity, size}.write(results_of_turns(results).parents); });
}

lowlands_status lowlands_batch_line_offsets(const lowlands_batch* results, int64_t* offsets,
                                            size_t capacity, size_t* size, lowlands_error* error) {
  return guarded(error,
                 [&] { Buffer{offsets, capacity, size}.write(results_of_turns(results).offsets); });
}

lowlands_status lowlands_batch_line_moves(const lowlands_batch* results, int32_t* moves,
                                          size_t capacity, size_t* size, lowlands_error* error) {
  return guarded(error,
                 [&] { Buffer{moves, capacity, size}.write(results_of_turns(results).moves); });
}

lowlands_status lowlands_batch_complete(const lowlands_batch* results, uint8_t* flags,
                                        size_t capacity, size_t* size, lowlands_error* error) {
  return guarded(error,
                 [&] { Buffer{flags, capacity, size}.write(results_of_turns(results).complete); });
}

lowlands_status lowlands_game_playouts(const lowlands_game* game, size_t count, uint64_t seed,
                                       uint64_t first, int32_t threads,
                                       int32_t (*stop)(void* context), void* context, float* scores,
                                       float* returns, int32_t* moves, lowlands_error* error) {
  return guarded(error, [&] {
    if (count > INT32_MAX)
      throw Error(cat("one call plays up to ", INT32_MAX, " games, not ", count));
    const PlayoutResults results{&given(scores, "scores"), &given(returns, "returns"),
                                 &given(moves, "moves")};
    Stop asked(asking(stop, context));
    playouts(own(game), static_cast<i64>(count), seed, first, threads, results, asked);
  });
}

lowlands_status lowlands_state_perft(const lowlands_state* state, int32_t depth, int32_t threads,
                                     int32_t (*stop)(void* context), void* context, uint64_t* paths,
                                     lowlands_error* error) {
  return guarded(error, [&] {
    uint64_t& counted = given(paths, "paths");
    Stop asked(asking(stop, context));
    counted = perft(own(state), depth, threads, asked);
  });
}
