#include "lowlands/engine/kernels.hpp"

#include <algorithm>
#include <cstring>

#include "lowlands/base/flatten.hpp"
#include "lowlands/engine/bot.hpp"
#include "lowlands/engine/mask_kernels.hpp"

namespace lowlands {
namespace {

constexpr i64 kBotRowsAtOnce = 16;

// The kernel as a function that goes through the caller's `run`.
template <auto Kernel, class... Arguments>
int entry(const BatchCall& call, Arguments... arguments) {
  const auto kernel = [&] { Kernel(call, arguments...); };
  return call.run(std::cref(kernel));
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

void start(const BatchCall& call, const NewGames& games, const Part& part) {
  change_rows(call, part, [&](Row& row, i64 i) {
    const Origin origin = call.origins[i] = origin_of(games, call.origins[i], i);
    start_game(*call.engine, row, origin.seed, origin.index,
               games.explicit_chance ? Chance::kExplicit : Chance::kSampled);
  });
}

void check_moves(const BatchCall& call, const i64* moves, const u8* chosen) {
  const Engine& engine = *call.engine;
  const i64 i = first_failure(call, kStepsAtOnce, [&engine, moves, chosen](const Row& row, i64 at) {
    return engine.can_advance(row, moves[at]) || !is_chosen(chosen, at) ||
           (moves[at] == kNoMove && row.player == kTerminal);
  });
  if (i == call.rows.count) return;
  const Row& row = call.rows[i];
  throw IllegalMoveError(cat(
      "row ", i, ": ",
      moves[i] == kNoMove ? "NO_MOVE is only for a finished game" : engine.refusal(row, moves[i]),
      row.player == kTerminal ? ", so give it NO_MOVE" : ""));
}

void apply(const BatchCall& call, const i64* moves, const Endings* endings, const Part& part) {
  const Engine& engine = *call.engine;
  if (endings != nullptr)
    std::fill(endings->just_ended + part.begin, endings->just_ended + part.end, 0);
  change_rows(call, part, [&](Row& row, i64 i) {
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
  read_rows(call, kStepsAtOnce, [&](const Row& row, i64 i) {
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
  read_rows(call, kStepsAtOnce, [&](const Row& row, i64 i) { players[i] = row.player; });
}

void turn_starts(const BatchCall& call, u8* flags) {
  read_rows(call, kStepsAtOnce,
            [&](const Row& row, i64 i) { flags[i] = call.engine->at_turn_start(row); });
}

void observe(const BatchCall& call, const i64* seats, void* values, bool as_float) {
  check_seats(call, seats);
  const i64 size = call.engine->facts().observation_size;
  for_pieces(call, kRowsAtOnce, [&](i64 begin, i64 end) {
    std::vector<u8> scratch(as_float ? size : 0);
    for (i64 i = begin; i < end; ++i) {
      u8* bytes = as_float ? scratch.data() : static_cast<u8*>(values) + i * size;
      call.engine->observe(call.rows[i], seat_of(call.rows[i], seats, i), bytes);
      if (as_float) std::copy_n(bytes, size, static_cast<float*>(values) + i * size);
    }
  });
}

void features(const BatchCall& call, const i64* seats, float* values) {
  check_seats(call, seats);
  const Facts& facts = call.engine->facts();
  for_pieces(call, kRowsAtOnce, [&](i64 begin, i64 end) {
    std::vector<u8> bytes(facts.observation_size);
    for (i64 i = begin; i < end; ++i) {
      call.engine->observe(call.rows[i], seat_of(call.rows[i], seats, i), bytes.data());
      facts.features.encode(bytes.data(), values + i * facts.features.size());
    }
  });
}

void keys(const BatchCall& call, u64* keys) {
  read_rows(call, kRowsAtOnce, [&](const Row& row, i64 i) { keys[i] = call.engine->key(row); });
}

void scores(const BatchCall& call, bool as_returns, float* values) {
  read_rows(call, kRowsAtOnce, [&](const Row& row, i64 i) {
    store(call, as_returns ? call.engine->returns(row) : call.engine->scores(row), values, i);
  });
}

// Calls visit(move, probability) for each child that is wanted. A seat's move has probability 1.
[[LOWLANDS_FLATTEN]] void for_each_child(const Engine& engine, const Row& row, const u8* allowed,
                                         const auto& visit) {
  engine.for_each_move(row, [&](Move move) {
    if (is_chosen(allowed, move)) visit(move, 1.0);
  });
  if (row.player != kChance) return;
  Odds chances;
  engine.odds(row, chances);
  for (const Odds::Entry& entry : chances.entries()) {
    if (is_chosen(allowed, entry.outcome)) visit(entry.outcome, chances.probability(entry));
  }
}

void offsets(const BatchCall& call, bool moves, bool outcomes, const Branches& branches,
             i64* offsets) {
  read_rows(call, kStepsAtOnce, [&](const Row& row, i64 i) {
    i64& count = offsets[i + 1] = 0;
    if (!is_chosen(branches.chosen_rows, i) || !(row.player == kChance ? outcomes : moves)) return;
    if (branches.allowed == nullptr && row.player != kChance) {
      count = call.engine->count_moves(row);
    } else {
      for_each_child(*call.engine, row, branches.allowed, [&count](Move, double) { ++count; });
    }
  });
  offsets[0] = 0;
  for (i64 i = 0; i < call.rows.count; ++i) offsets[i + 1] += offsets[i];
}

void legal_moves(const BatchCall& call, const i64* offsets, i32* moves) {
  read_rows(call, kStepsAtOnce, [&](const Row& row, i64 i) {
    i32* next = moves + offsets[i];
    call.engine->for_each_move(row, [&next](Move move) { *next++ = move; });
  });
}

void chance_outcomes(const BatchCall& call, const i64* offsets, i32* outcomes, double* odds) {
  read_rows(call, kRowsAtOnce, [&](const Row& row, i64 i) {
    if (row.player != kChance) return;
    i64 at = offsets[i];
    for_each_child(*call.engine, row, nullptr, [&](Move outcome, double probability) {
      outcomes[at] = outcome;
      odds[at++] = probability;
    });
  });
}

void expand(const BatchCall& call, const Branches& branches, const i64* offsets,
            const Children& children, double* odds) {
  read_rows(call, kRowsAtOnce, [&](const Row& row, i64 i) {
    if (!is_chosen(branches.chosen_rows, i)) return;
    // Copies, which need not be read again after each move.
    const Engine& engine = *call.engine;
    const Children room = children;
    const Origin origin = call.origins[i];
    i64 at = offsets[i];
    for_each_child(engine, row, branches.allowed, [&](Move move, double probability) {
      engine.advance(copy_row(row, room.rows, at), move);
      room.origins[at] = origin;
      room.parents[at] = i;
      if (odds != nullptr) odds[at] = probability;
      room.moves[at++] = move;
    });
  });
}

void find_turns(const BatchCall& call, const TurnOptions& options,
                std::shared_ptr<TurnLines>& lines) {
  Stop stop(call.interrupted);
  lines = std::make_shared<TurnLines>(*call.engine, call.rows, options, stop);
}

void play_turns(const BatchCall& call, const TurnLines& lines, const Children& children,
                i64* ends) {
  Stop stop(call.interrupted);
  parallel_for(lines.size(), kLinesAtOnce, call.threads, stop, [&](i64 begin, i64 end) {
    lines.play(begin, end, children.rows);
    lines.describe(begin, end, children.parents, ends, children.moves);
    for (i64 i = begin; i < end; ++i) children.origins[i] = call.origins[children.parents[i]];
  });
}

void restore(const BatchCall& call, bool explicit_chance) {
  const auto problems_of = [&](Row& row) {
    row = {.generator = row.generator, .explicit_chance = 1};
    Problems problems;
    call.engine->validate(row, problems);
    if (!problems.empty()) return problems;
    call.engine->settle(row);
    row.explicit_chance = static_cast<u16>(explicit_chance);
    problems.require(explicit_chance || row.player != kChance,
                     "a draw is due, and chance is sampled");
    return problems;
  };
  const i64 i =
      first_failure(call, kRowsAtOnce, [&](Row& row, i64) { return problems_of(row).empty(); });
  if (i == call.rows.count) return;
  throw InvalidStateError(cat("row ", i, ": ", problems_of(call.rows[i]).message()));
}

void evaluate(const BatchCall& call, const std::string& weights, int deals, float* returns,
              float* scores) {
  std::optional<Network> network;
  if (!weights.empty())
    network.emplace(Network::load(weights)).require_fit(call.engine->input_layout());
  Stop stop(call.interrupted);
  parallel_for(call.rows.count, kRowsAtOnce, call.threads, stop, [&](i64 begin, i64 end) {
    std::array<Evaluation, kRowsAtOnce> results;
    const Rows rows{reinterpret_cast<u8*>(&call.rows[begin]), end - begin, call.rows.stride};
    call.engine->evaluate(rows, network ? &*network : nullptr, deals, results.data(), stop);
    for (i64 i = begin; i < end; ++i) {
      store(call, results[i - begin].returns, returns, i);
      store(call, results[i - begin].scores, scores, i);
    }
  });
}

void sample(const BatchCall& call, const i64* seats, u64 seed, const Rows& samples,
            Origin* origins) {
  read_rows(call, kRowsAtOnce, [&](const Row& row, i64 i) {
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
      .start = entry<start>,
      .check_moves = entry<check_moves>,
      .apply = entry<apply>,
      .check_seats = entry<check_seats>,
      .random_moves = entry<random_moves>,
      .bot_moves = entry<bot_moves>,
      .play_opponents = entry<play_opponents>,
      .players = entry<players>,
      .turn_starts = entry<turn_starts>,
      .packed_masks = entry<packed_masks>,
      .byte_masks = entry<byte_masks>,
      .observe = entry<observe>,
      .features = entry<features>,
      .keys = entry<keys>,
      .scores = entry<scores>,
      .offsets = entry<offsets>,
      .legal_moves = entry<legal_moves>,
      .chance_outcomes = entry<chance_outcomes>,
      .expand = entry<expand>,
      .find_turns = entry<find_turns>,
      .play_turns = entry<play_turns>,
      .restore = entry<restore>,
      .evaluate = entry<evaluate>,
      .sample = entry<sample>,
      .playouts = entry<batch_playouts>,
  };
  return kTable;
}

}  // namespace lowlands
