#include "lowlands/engine/kernels.hpp"

#include <algorithm>
#include <cstring>
#include <new>

#include "lowlands/engine/bot.hpp"

namespace lowlands {
namespace {

// Starting a thread costs about as much as stepping this many rows.
constexpr i64 kRowsAtOnce = 512;
constexpr i64 kBotRowsAtOnce = 16;

// Turns a kernel's exceptions into a status.
template <auto Kernel>
struct Guarded;
template <class... Arguments, void (*Kernel)(const BatchCall&, Arguments...)>
struct Guarded<Kernel> {
  static Status run(const BatchCall& call, Arguments... arguments) noexcept {
    try {
      try {
        Kernel(call, arguments...);
        return Status::kDone;
      } catch (const Error& error) {
        *call.message = error.what();
        const bool illegal = dynamic_cast<const IllegalMoveError*>(&error) != nullptr;
        return illegal ? Status::kIllegalMove : Status::kBadInput;
      }
    } catch (const Interrupted&) {
      return Status::kInterrupted;
    } catch (...) {
      return Status::kOutOfMemory;
    }
  }
};

bool is_chosen(const u8* chosen, i64 index) { return chosen == nullptr || chosen[index] != 0; }

void read_rows(const BatchCall& call, const auto& visit) {
  Stop stop(call.interrupted);
  parallel_for(call.rows.count, kRowsAtOnce, call.threads, stop, [&](i64 begin, i64 end) {
    for (i64 i = begin; i < end; ++i) visit(static_cast<const Row&>(call.rows[i]), i);
  });
}

// For work that is too light to share, or that must fail at the first bad row.
void read_rows_in_order(BatchCall call, const auto& visit) {
  call.threads = 1;
  read_rows(call, visit);
}

void change_rows(const BatchCall& call, const u8* chosen, Progress& done, const auto& change) {
  const i64 first = done;
  Stop stop(call.interrupted);
  parallel_for(call.rows.count - first, kRowsAtOnce, call.threads, stop, [&](i64 begin, i64 end) {
    const Rows rows = call.rows;
    for (i64 i = first + begin, last = first + end; i < last; ++i) {
      if (is_chosen(chosen, i)) change(rows[i], i);
    }
    done.fetch_add(end - begin, std::memory_order_relaxed);
  });
}

Row& copy_row(const Row& row, const Rows& rows, i64 index) {
  std::memcpy(static_cast<void*>(&rows[index]), &row, static_cast<std::size_t>(rows.stride));
  return rows[index];
}

void store(const BatchCall& call, const PerSeat& values, float* table, i64 index) {
  const int players = call.engine->facts().players;
  std::copy_n(values.begin(), players, table + index * players);
}

void check_seats(const BatchCall& call, const i64* seats) {
  for (i64 i = 0; seats != nullptr && i < call.rows.count; ++i) {
    if (seats[i] < 0 || seats[i] >= call.engine->facts().players) {
      throw Error(cat("row ", i, ": there is no seat ", seats[i]));
    }
  }
}

int seat_of(const Row& row, const i64* seats, i64 index) {
  return seats != nullptr ? static_cast<int>(seats[index]) : std::max<int>(row.player, 0);
}

Origin origin_of(const NewGames& games, Origin last, i64 row) {
  if (games.seeds == nullptr) return {last.seed, last.index + kNextGame};
  if (games.has_one_seed) return {games.seeds[0], static_cast<u64>(row)};
  return {games.seeds[row], 0};
}

void start(const BatchCall& call, const NewGames& games, const u8* chosen, Progress& done) {
  change_rows(call, chosen, done, [&](Row& row, i64 i) {
    const Origin origin = call.origins[i] = origin_of(games, call.origins[i], i);
    start_game(*call.engine, row, origin.seed, origin.index,
               games.explicit_chance ? Chance::kExplicit : Chance::kSampled);
  });
}

void check_moves(const BatchCall& call, const i64* moves, const u8* chosen) {
  const Engine& engine = *call.engine;
  read_rows_in_order(call, [&](const Row& row, i64 i) {
    if (engine.can_advance(row, moves[i]) || !is_chosen(chosen, i)) return;
    if (moves[i] == kNoMove && row.player == kTerminal) return;
    throw IllegalMoveError(cat(
        "row ", i, ": ",
        moves[i] == kNoMove ? "NO_MOVE is only for a finished game" : engine.refusal(row, moves[i]),
        row.player == kTerminal ? ", so give it NO_MOVE" : ""));
  });
}

void apply(const BatchCall& call, const i64* moves, const u8* chosen, const Endings* endings,
           Progress& done) {
  const Engine& engine = *call.engine;
  if (endings != nullptr && done == 0) std::fill_n(endings->just_ended, call.rows.count, 0);
  change_rows(call, chosen, done, [&](Row& row, i64 i) {
    if (moves[i] != kNoMove) engine.advance(row, static_cast<Move>(moves[i]));
    if (endings == nullptr || row.player != kTerminal) return;
    endings->just_ended[i] = 1;
    store(call, engine.scores(row), endings->scores, i);
    store(call, engine.returns(row), endings->returns, i);
    Origin& origin = call.origins[i];
    start_game(engine, row, origin.seed, origin.index += kNextGame,
               static_cast<Chance>(row.explicit_chance));
  });
}

// The stream is that of the row's place, so copies of one state go different ways.
void random_moves(const BatchCall& call, u64 call_number, i32* moves) {
  read_rows(call, [&](const Row& row, i64 i) {
    const u64 key = stream_key(call.origins[i].seed, static_cast<u64>(i), Purpose::kRandomMoves);
    moves[i] = call.engine->random_branch(row, Rng(key, call_number));
  });
}

Bot bot_for_rows(const BatchCall& call, const std::string& spec) {
  Bot bot(spec);
  bot.share_cores(threads_for(call.rows.count, kBotRowsAtOnce, call.threads));
  return bot;
}

void bot_moves(const BatchCall& call, const std::string& spec, const u64* seeds, const u8* chosen,
               i32* moves) {
  const Bot bot = bot_for_rows(call, spec);
  Stop stop(call.interrupted);
  parallel_for(call.rows.count, kBotRowsAtOnce, call.threads, stop, [&](i64 begin, i64 end) {
    RowBuffer view(call.rows.stride);
    for (i64 i = begin; i < end; ++i) {
      const Row& row = call.rows[i];
      moves[i] = kNoMove;
      if (row.player < 0 || !is_chosen(chosen, i)) continue;
      moves[i] = bot.choose_for_mover(*call.engine, row, view, seeds[i], stop);
    }
  });
}

void play_opponents(const BatchCall& call, const std::vector<std::string>& specs, const u64* seeds,
                    const i64* seats) {
  const Engine& engine = *call.engine;
  const int players = engine.facts().players;
  if (std::ssize(specs) != players - 1) throw Error("every other seat needs a bot");
  check_seats(call, seats);
  std::vector<Bot> bots;
  bots.reserve(specs.size());
  for (const std::string& spec : specs) bots.push_back(bot_for_rows(call, spec));
  Stop stop(call.interrupted);
  parallel_for(call.rows.count, kBotRowsAtOnce, call.threads, stop, [&](i64 begin, i64 end) {
    RowBuffer view(call.rows.stride);
    for (i64 i = begin; i < end; ++i) {
      for (Row& row = call.rows[i]; row.player >= 0 && row.player != seats[i];) {
        const Bot& bot = bots[row.player - seats[i] - 1 + (row.player < seats[i] ? players : 0)];
        const u64 seed = seeds[i * players + row.player];
        engine.advance(row, bot.choose_for_mover(engine, row, view, seed, stop));
      }
    }
  });
}

void players(const BatchCall& call, i32* players) {
  read_rows_in_order(call, [&](const Row& row, i64 i) { players[i] = row.player; });
}

// For a game whose rows hold a window of 64 moves: clears the rows' masks, then visits each.
template <class T>
void write_windows(const BatchCall& call, T* masks, i64 width, const auto& write) {
  Stop stop(call.interrupted);
  parallel_for(call.rows.count, kRowsAtOnce, call.threads, stop, [=](i64 begin, i64 end) {
    const Rows rows = call.rows;
    std::fill(masks + begin * width, masks + end * width, T{});
    for (i64 i = begin; i < end; ++i) write(rows[i].first_move, *rows[i].mask(), masks + i * width);
  });
}

void packed_masks(const BatchCall& call, u64* words) {
  const i64 width = mask_words(call.engine->facts().num_moves);
  if (call.engine->facts().stored_words < width) {
    return write_windows(call, words, width, [](Move first, u64 bits, u64* out) {
      out[(first + 63) >> 6] = (bits >> 1) >> (63 - (first & 63));
      out[first >> 6] = bits << (first & 63);
    });
  }
  read_rows(call,
            [&](const Row& row, i64 i) { std::copy_n(row.mask(), width, words + i * width); });
}

// The 32 bits become 32 bytes, each 0 or 1.
void spread_32(u32 bits, u8* bytes) {
#ifdef __AVX2__
  const __m256i source = _mm256_setr_epi64x(0, kByteOnes, 2 * kByteOnes, 3 * kByteOnes);
  const __m256i copies = _mm256_shuffle_epi8(_mm256_set1_epi32(static_cast<int>(bits)), source);
  const __m256i picked =
      _mm256_and_si256(copies, _mm256_set1_epi64x(static_cast<i64>(0x8040201008040201)));
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(bytes),
                      _mm256_min_epu8(picked, _mm256_set1_epi8(1)));
#else
  for (int i = 0; i < 4; ++i) {
    const u64 spread = spread_bits(static_cast<u8>(bits >> (8 * i)));
    std::memcpy(bytes + 8 * i, &spread, 8);
  }
#endif
}

void byte_masks(const BatchCall& call, u8* bytes) {
  const int width = call.engine->facts().num_moves;
  if (call.engine->facts().stored_words < mask_words(width)) {
    return write_windows(call, bytes, width, [](Move first, u64 bits, u8* out) {
      spread_32(static_cast<u32>(bits), out + first);
      spread_32(static_cast<u32>(bits >> 32), out + first + 32);
    });
  }
  read_rows(call, [&](const Row& row, i64 i) {
    const u64* mask = row.mask();
    u8* out = bytes + i * width;
    if (width < 32) {
      for (int move = 0; move < width; ++move) out[move] = static_cast<u8>(has_bit(mask[0], move));
      return;
    }
    for (int first = 0; first + 32 <= width; first += 32) {
      spread_32(static_cast<u32>(mask[first >> 6] >> (first & 63)), out + first);
    }
    // The last 32 moves again, overlapping, in place of a loop over the remainder.
    const int last = width - 32;
    const u128 pair = (static_cast<u128>(mask[(width - 1) >> 6]) << 64) | mask[last >> 6];
    spread_32(static_cast<u32>(pair >> (last & 63)), out + last);
  });
}

void observe(const BatchCall& call, const i64* seats, void* values, bool as_float) {
  check_seats(call, seats);
  const i64 size = call.engine->facts().observation_size;
  Stop stop(call.interrupted);
  parallel_for(call.rows.count, kRowsAtOnce, call.threads, stop, [&](i64 begin, i64 end) {
    std::vector<u8> scratch(as_float ? size : 0);
    for (i64 i = begin; i < end; ++i) {
      u8* bytes = as_float ? scratch.data() : static_cast<u8*>(values) + i * size;
      call.engine->observe(call.rows[i], seat_of(call.rows[i], seats, i), bytes);
      if (as_float) std::copy_n(bytes, size, static_cast<float*>(values) + i * size);
    }
  });
}

void keys(const BatchCall& call, u64* keys) {
  read_rows(call, [&](const Row& row, i64 i) { keys[i] = call.engine->key(row); });
}

void scores(const BatchCall& call, bool as_returns, float* values) {
  read_rows(call, [&](const Row& row, i64 i) {
    store(call, as_returns ? call.engine->returns(row) : call.engine->scores(row), values, i);
  });
}

void offsets(const BatchCall& call, bool moves, bool outcomes, i64* offsets) {
  read_rows(call, [&](const Row& row, i64 i) {
    i64 count = moves ? call.engine->count_moves(row) : 0;
    if (outcomes && row.player == kChance)
      call.engine->for_each_branch(row, [&](Move) { ++count; });
    offsets[i + 1] = count;
  });
  offsets[0] = 0;
  for (i64 i = 0; i < call.rows.count; ++i) offsets[i + 1] += offsets[i];
}

void legal_moves(const BatchCall& call, const i64* offsets, i32* moves) {
  read_rows(call, [&](const Row& row, i64 i) {
    i32* next = moves + offsets[i];
    call.engine->for_each_move(row, [&next](Move move) { *next++ = move; });
  });
}

void chance_outcomes(const BatchCall& call, const i64* offsets, i32* outcomes, double* odds) {
  read_rows(call, [&](const Row& row, i64 i) {
    if (row.player != kChance) return;
    Odds chances;
    call.engine->odds(row, chances);
    i64 at = offsets[i];
    for (const Odds::Entry& entry : chances.entries()) {
      outcomes[at] = entry.outcome;
      odds[at++] = chances.probability(entry);
    }
  });
}

void expand(const BatchCall& call, const i64* offsets, const Rows& children, Origin* origins,
            i64* parents, i32* moves) {
  read_rows(call, [&](const Row& row, i64 i) {
    i64 at = offsets[i];
    call.engine->for_each_branch(row, [&](Move move) {
      call.engine->advance(copy_row(row, children, at), move);
      origins[at] = call.origins[i];
      parents[at] = i;
      moves[at++] = move;
    });
  });
}

void sample(const BatchCall& call, const i64* seats, u64 seed, const Rows& samples,
            Origin* origins) {
  check_seats(call, seats);
  read_rows(call, [&](const Row& row, i64 i) {
    const u16 explicit_chance = row.explicit_chance;
    Row& dealt = copy_row(row, samples, i);
    call.engine->hide(dealt, seat_of(row, seats, i));
    call.engine->sample(dealt, stream_key(seed, static_cast<u64>(i), Purpose::kSample));
    dealt.explicit_chance = explicit_chance;
    // The row's own origin would give away the seed of the true deal.
    origins[i] = {seed, static_cast<u64>(i)};
  });
}

void batch_playouts(const BatchCall& call, i64 each, u64 seed, const PlayoutResults& results) {
  Stop stop(call.interrupted);
  parallel_for(call.rows.count * each, 32, call.threads, stop, [&](i64 begin, i64 end) {
    RowBuffer buffer(call.rows.stride);
    for (i64 at = begin; at < end; ++at) {
      const u64 row_key = stream_key(seed, static_cast<u64>(at / each), Purpose::kPlayout);
      Rng rng(combine(row_key, static_cast<u64>(at % each)));
      Row& row = buffer.assign(0, call.rows[at / each]);
      row.generator = {rng.next()};
      play_out_into(*call.engine, row, rng, results, at);
    }
  });
}

}  // namespace

const Kernels& batch_kernels() {
  static constexpr Kernels kTable{
      .start = Guarded<start>::run,
      .check_moves = Guarded<check_moves>::run,
      .apply = Guarded<apply>::run,
      .random_moves = Guarded<random_moves>::run,
      .bot_moves = Guarded<bot_moves>::run,
      .play_opponents = Guarded<play_opponents>::run,
      .players = Guarded<players>::run,
      .packed_masks = Guarded<packed_masks>::run,
      .byte_masks = Guarded<byte_masks>::run,
      .observe = Guarded<observe>::run,
      .keys = Guarded<keys>::run,
      .scores = Guarded<scores>::run,
      .offsets = Guarded<offsets>::run,
      .legal_moves = Guarded<legal_moves>::run,
      .chance_outcomes = Guarded<chance_outcomes>::run,
      .expand = Guarded<expand>::run,
      .sample = Guarded<sample>::run,
      .playouts = Guarded<batch_playouts>::run,
  };
  return kTable;
}

}  // namespace lowlands
