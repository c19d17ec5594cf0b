// The Engine of one game: where the algorithms are compiled for it.
#pragma once

#include <cstddef>
#include <memory>

#include "lowlands/algo/beam.hpp"
#include "lowlands/algo/expert.hpp"
#include "lowlands/algo/ismcts.hpp"
#include "lowlands/algo/perft.hpp"
#include "lowlands/algo/playout.hpp"
#include "lowlands/algo/self_play.hpp"
#include "lowlands/algo/turn_search.hpp"
#include "lowlands/engine/catalog.hpp"
#include "lowlands/engine/engine.hpp"

namespace lowlands {

template <IsGame G>
class EngineFor final : public Engine {
 public:
  explicit EngineFor(const Settings& settings) : game_(settings) {
    settings.options.stop_if_failed();
    settings.components.stop_if_failed();
    facts_.traits = G::kTraits;
    facts_.rules_version = settings.rules_version;
    facts_.players = settings.players;
    facts_.options = game_.options();
    facts_.num_moves = G::kNumMoves;
    facts_.num_outcomes = game_.num_outcomes();
    facts_.max_length = game_.max_length();
    for (Move move = 0; move < G::kNumMoves + facts_.num_outcomes; ++move) {
      facts_.move_names.push_back(fold(game_.move_name(move)));
    }
    facts_.observation_layout = completed(game_.observation_layout());
    for (const Section& part : facts_.observation_layout) facts_.observation_size += part.size;
    facts_.features = FeatureEncoder(facts_.observation_layout);
    facts_.state_layout = game_.state_layout();
    facts_.state_size = sizeof(State);
    facts_.row_size = sizeof(Whole);
    facts_.stored_words = G::Moves::kWords;
    facts_.tuning = G::kSearch;
    facts_.probes.assign(kCommonProbes.begin(), kCommonProbes.end());
    probes_.resize(kCommonProbes.size());
    for (const Probe<G>& own : game_.probes()) {
      const auto at =
          std::ranges::find(facts_.probes, own.name, &ProbeName::name) - facts_.probes.begin();
      probes_.resize(std::max(std::ssize(probes_), at + 1));
      facts_.probes.resize(probes_.size());
      facts_.probes[at] = {own.name, own.step};
      probes_[at] = own.run;
    }
  }

  // For what a game offers beyond the concept.
  const G& rules() const { return game_; }

  void start(Row& row) const override {
    // Rows are compared as bytes, so the padding after the state is cleared too.
    reinterpret_cast<u64*>(&whole(row) + 1)[-1] = 0;
    state(row) = game_.initial();
    settle(row);
  }
  void advance(Row& row, Move move) const override {
    if (move < G::kNumMoves) [[likely]] {
      game_.apply(state(row), move);
    } else {
      // The draw is counted, so that the game can go on with sampled chance as if it always had.
      Odds chances;
      odds(row, chances);
      ++row.generator.draws[chances.stream];
      game_.resolve(state(row), move);
    }
    settle(row);
  }
  void settle(Row& row) const override {
    if (row.explicit_chance == 0) deal(game_, state(row), row.generator);
    const int player = game_.current_player(state(row));
    row.player = static_cast<i16>(player);
    const bool may_move = player >= 0 && (row.seat == kAllSeeing || row.seat == player);
    offer(row, may_move ? game_.legal_moves(state(row)).stored() : Offer{});
  }

  bool at_turn_start(const Row& row) const override {
    return row.player >= 0 && game_.at_turn_start(state(row));
  }
  void odds(const Row& row, Odds& odds) const override { game_.odds(state(row), odds); }
  PerSeat scores(const Row& row) const override { return game_.scores(state(row)); }
  PerSeat returns(const Row& row) const override {
    return row.player == kTerminal ? game_.returns(state(row)) : PerSeat{};
  }

  void hide(Row& row, int seat) const override {
    state(row) = game_.view(state(row), seat).known;
    row.generator = {};
    row.seat = static_cast<i16>(seat);
    row.explicit_chance = 1;
    if (seat != row.player) offer(row, {});
  }
  void sample(Row& row, u64 key) const override {
    Rng rng(key);
    row.generator = {rng.next()};
    state(row) = game_.sample(view(row), rng);
    row.seat = kAllSeeing;
    settle(row);
  }
  void for_each_deal(const Row& row, const DealVisitor<Row>& visit) const override {
    Whole dealt = reinterpret_cast<const Whole&>(row);
    dealt.head.seat = kAllSeeing;
    game_.for_each_deal(view(row), [&](const State& hands) {
      dealt.state = hands;
      settle(dealt.head);
      return visit(dealt.head);
    });
  }
  bool is_unseen(const Row& row) const override { return game_.is_unseen(view(row)); }
  void observe(const Row& row, int seat, u8* bytes) const override {
    game_.observe(row.seat == kAllSeeing ? game_.view(state(row), seat) : view(row), bytes);
  }

  Move find_move(std::string_view text) const override { return game_.find_move(text); }
  MoveInfo move_info(Move move) const override { return game_.move_info(move); }
  std::string_view prompt(const Row& row) const override { return game_.prompt(state(row)); }
  std::string question(const Row& row) const override { return game_.question(state(row)); }
  std::string why_illegal(const Row& row, Move move) const override {
    return game_.why_illegal(view(row), move);
  }
  std::string label(const Row& row, Move move) const override {
    return game_.label(view(row), move);
  }
  Story narrate(const Row& row, Move move, int seat) const override {
    Story story({game_.move_info(move), row.player >= 0 ? row.player : kNone, ""});
    game_.narrate(state(row), move, seat, story);
    return story;
  }
  Value write(const Row& row) const override { return game_.write(view(row)); }
  void read(const Reader& reader, Row& row) const override {
    state(row) = game_.read(reader, row.seat);
  }
  void validate(const Row& row, Problems& problems) const override {
    game_.validate(view(row), problems);
  }
  Value score_sheet(const Row& row) const override { return game_.score_sheet(state(row)); }
  Value measures(const Row& row) const override { return game_.measures(state(row)); }

  int play_out(Row& row, Rng rng) const override {
    const int moves = lowlands::play_out(game_, state(row), row.generator, rng);
    row.player = kTerminal;
    offer(row, {});
    return moves;
  }
  u64 perft(const Row& row, int depth, Stop& stop) const override {
    return lowlands::perft(game_, state(row), depth, stop);
  }
  Lines search_turn(const Row& row, const TurnScope& scope, MemoryBudget& memory,
                    Stop& stop) const override {
    return TurnSearch<G>(game_, scope, memory, stop).run(state(row), row.generator);
  }
  void evaluate(const Rows& rows, const Network* network, int deals, Evaluation* results,
                Stop& stop) const override {
    TurnPlayer<G> player(game_, network, stop);
    for (i64 i = 0; i < rows.count; ++i) {
      results[i] = reported(game_, player.evaluate(state(rows[i]), deals), 1, std::nullopt);
    }
  }
  std::vector<TurnStatistics> compare_turns(const Row& row, const ExpertBudget& budget, u64 key,
                                            Stop& stop) const override {
    return Expert<G>(game_, view(row), budget, key, stop).run();
  }
  std::vector<Move> self_play(Row& row, const Network& network, u64 key,
                              Stop& stop) const override {
    auto moves = lowlands::self_play(game_, state(row), row.generator, network, Rng(key), stop);
    settle(row);
    return moves;
  }
  void replay_inputs(Row& row, [[maybe_unused]] std::span<const Move> moves,
                     [[maybe_unused]] InputObserver& observer) const override {
    if constexpr (HasInputs<G>) {
      lowlands::replay_inputs(game_, state(row), row.generator, moves, observer);
    }
    settle(row);
  }
  const InputLayout& input_layout() const override {
    if constexpr (HasInputs<G>) {
      return own_layout(game_);
    } else {
      throw Error(cat(G::kTraits.name, " has no network: it lists no inputs for one"));
    }
  }
  Move greedy(const Row& row, u64 key) const override {
    Rng rng(key);
    const State dealt = game_.sample(view(row), rng);
    return game_.greedy(dealt, game_.legal_moves(dealt), rng);
  }
  SearchResult search(const Row& row, const TreeBudget& budget, u64 key,
                      Stop& stop) const override {
    return Ismcts<G>(game_, budget, key).run(view(row), stop);
  }
  Plan plan(const Row& row, const BeamBudget& budget, Stop& stop) const override {
    if constexpr (HasPlanning<G>) {
      return Beam<G>(game_, budget).run(state(row), stop);
    } else {
      throw Error(cat("cannot plan ", G::kTraits.name, ": ",
                      G::kTraits.has_chance ? "chance plays a part to its end; use ismcts"
                                            : "it does not rank positions for a planner"));
    }
  }

  u64 probe(int index, const Rows& rows, std::span<const Move> moves) const override {
    Rng rng(0);
    std::vector<u8> bytes(facts_.observation_size);
    const auto each = [&rows](auto&& run) {
      for (i64 i = 0; i < rows.count; ++i) {
        auto result = run(rows[i], i);
        // The compiler must produce the result, and may assume nothing about the next row.
        asm volatile("" : : "r"(&result) : "memory");
      }
      return static_cast<u64>(rows.count);
    };
    if (const auto run = probes_[index]) {
      return each([&](const Row& row, i64) { return run(game_, state(row)); });
    }
    switch (index) {
      case 0: return each([&](const Row& row, i64) { return game_.legal_moves(state(row)); });
      case 1:
        return each([&](const Row& row, i64 i) {
          State child = state(row);
          Generator generator = row.generator;
          play(game_, child, moves[i], generator);
          return child;
        });
      case 2: return each([&](const Row& row, i64) { return state(row); });
      case 3:
        return each([&](const Row& row, i64) {
          return game_.sample(game_.view(state(row), row.player), rng);
        });
      default:
        return each([&](const Row& row, i64) {
          observe(row, row.player, bytes.data());
          return bytes.data();
        });
    }
  }

 private:
  using State = typename G::State;
  using Offer = MoveBits<G::Moves::kWords>;
  struct Whole {
    Row head;
    std::array<u64, G::Moves::kWords> mask;
    State state;
  };
  static_assert(alignof(State) <= alignof(u64), "rows are aligned to 8 bytes only");
  static_assert(G::kTraits.max_players <= kMaxSeats);

  static constexpr std::array<ProbeName, 5> kCommonProbes{{
      {"move generation", "all legal moves of one decision, as a bit set"},
      {"apply", "a copy of the state, one move, and the chance that follows it"},
      {"copy", "one state"},
      {"sampling", "the mover's view, and a state dealt from it"},
      {"observation", "the mover's view, written as bytes"},
  }};

  static Whole& whole(Row& row) { return reinterpret_cast<Whole&>(row); }
  static void offer(Row& row, const Offer& moves) {
    row.first_move = static_cast<u16>(moves.first);
    whole(row).mask = moves.words;
  }
  static State& state(Row& row) { return whole(row).state; }
  static const State& state(const Row& row) { return reinterpret_cast<const Whole&>(row).state; }
  static SeatView<State> view(const Row& row) { return {state(row), row.seat}; }

  G game_;
  // By probe: the game's own, or null for a common one.
  std::vector<decltype(Probe<G>::run)> probes_;
};

template <IsGame G>
CatalogEntry catalog_entry() {
  return {G::kTraits, [](const Settings& settings) -> std::unique_ptr<Engine> {
            return std::make_unique<EngineFor<G>>(settings);
          }};
}

}  // namespace lowlands
