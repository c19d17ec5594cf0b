// One loaded game with its type erased. All that is not a hot loop is written once against this.
// Like the concept it checks nothing: Game, State, View and the batch kernels do.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "lowlands/algo/search.hpp"
#include "lowlands/base/features.hpp"
#include "lowlands/base/memory.hpp"
#include "lowlands/base/parallel.hpp"
#include "lowlands/engine/row.hpp"

namespace lowlands {

struct ProbeName {
  std::string_view name;
  std::string_view step;
};

struct Facts {
  Traits traits{};
  int rules_version = 0;
  int players = 0;
  Value options;
  int num_moves = 0;
  int num_outcomes = 0;
  int max_length = 0;
  // The folded names of the moves, and then of the outcomes.
  std::vector<std::string> move_names;
  ObservationLayout observation_layout;
  int observation_size = 0;
  FeatureEncoder features;
  Value state_layout;
  int state_size = 0;
  int row_size = 0;
  // How many 64-bit words a row's legal mask has.
  int stored_words = 0;
  SearchTuning tuning{};
  std::vector<ProbeName> probes;
};

class Engine {
 public:
  virtual ~Engine() = default;

  const Facts& facts() const { return facts_; }

  // These three leave the row settled: chance dealt unless it is explicit, mover and mask fresh.
  // `start` needs the head's generator and chance mode, and writes all the rest.
  virtual void start(Row& row) const = 0;
  // A legal move, or an outcome at a chance node.
  virtual void advance(Row& row, Move move) const = 0;
  virtual void settle(Row& row) const = 0;

  // False unless a seat is to move.
  virtual bool at_turn_start(const Row& row) const = 0;
  virtual void odds(const Row& row, Odds& odds) const = 0;
  virtual PerSeat scores(const Row& row) const = 0;
  // Zero until the end.
  virtual PerSeat returns(const Row& row) const = 0;

  // Turns a state into a seat's view of it, in place.
  virtual void hide(Row& row, int seat) const = 0;
  // Turns a view into a state that waits at chance nodes, in place.
  virtual void sample(Row& row, u64 key) const = 0;
  // Visits settled states that give this view and wait at chance nodes, while `visit` says true.
  virtual void for_each_deal(const Row& view, const DealVisitor<Row>& visit) const = 0;
  virtual bool is_unseen(const Row& view) const = 0;
  // Of a state, or of this seat's view.
  virtual void observe(const Row& row, int seat, u8* bytes) const = 0;

  // The move that a text spells in another way than its name does, or kNoMove.
  virtual Move find_move(std::string_view text) const = 0;
  virtual MoveInfo move_info(Move move) const = 0;
  virtual std::string_view prompt(const Row& row) const = 0;
  // A seat is to move.
  virtual std::string question(const Row& row) const = 0;
  // Of the mover's view.
  virtual std::string why_illegal(const Row& view, Move move) const = 0;
  virtual std::string label(const Row& view, Move move) const = 0;
  virtual Story narrate(const Row& row, Move move, int seat) const = 0;
  virtual Value write(const Row& row) const = 0;
  // Reads the position for the head's seat. The row must be validated before it is settled.
  virtual void read(const Reader& reader, Row& row) const = 0;
  virtual void validate(const Row& row, Problems& problems) const = 0;
  virtual Value score_sheet(const Row& row) const = 0;
  virtual Value measures(const Row& row) const = 0;

  // The hot loops, compiled for each game.
  virtual int play_out(Row& row, Rng rng) const = 0;
  virtual u64 perft(const Row& row, int depth, Stop& stop) const = 0;
  // A seat is to move.
  virtual Lines search_turn(const Row& row, const TurnScope& scope, MemoryBudget& memory,
                            Stop& stop) const = 0;
  // The next two take a network that fits the game, or null for its own. This one judges states
  // as the expert judges a candidate, each on the same deals.
  virtual void evaluate(const Rows& rows, const Network* network, int deals, Evaluation* results,
                        Stop& stop) const = 0;
  virtual std::vector<TurnStatistics> compare_turns(const Row& view, const ExpertBudget& budget,
                                                    u64 key, Stop& stop) const = 0;
  // These two play a new game to its end. algo/self_play.hpp has the form of the moves.
  virtual std::vector<Move> self_play(Row& row, const Network& network, u64 key,
                                      Stop& stop) const = 0;
  virtual void replay_inputs(Row& row, std::span<const Move> moves,
                             InputObserver& observer) const = 0;
  // Throws if the game lists no inputs.
  virtual const InputLayout& input_layout() const = 0;
  virtual Move greedy(const Row& view, u64 key) const = 0;
  virtual SearchResult search(const Row& view, const TreeBudget& budget, u64 key,
                              Stop& stop) const = 0;
  virtual Plan plan(const Row& row, const BeamBudget& budget, Stop& stop) const = 0;
  // Runs a probe once on each state. Each has a seat to move, and `moves` a legal move for it.
  virtual u64 probe(int index, const Rows& rows, std::span<const Move> moves) const = 0;

  // The game's own State within a row.
  const u8* state_bytes(const Row& row) const {
    return reinterpret_cast<const u8*>(row.mask() + facts_.stored_words);
  }
  u64 key(const Row& row) const { return hash_state(state_bytes(row), facts_.state_size); }

  std::span<const u64> mask(const Row& row) const {
    return {row.mask(), static_cast<std::size_t>(facts_.stored_words)};
  }
  bool is_legal(const Row& row, i64 move) const {
    const u64 place = static_cast<u64>(move) - row.first_move;
    return place < u64{64} * facts_.stored_words && has_bit(row.mask()[place >> 6], place & 63);
  }
  int count_moves(const Row& row) const {
    int count = 0;
    for (const u64 word : mask(row)) count += popcount(word);
    return count;
  }
  void for_each_move(const Row& row, auto&& visit) const {
    int first = row.first_move;
    for (const u64 word : mask(row)) {
      for (const int index : Bits(word)) visit(first + index);
      first += 64;
    }
  }

  // The legal moves, or at a chance node of a state the outcomes.
  void for_each_branch(const Row& row, auto&& visit) const {
    if (row.player != kChance) return for_each_move(row, visit);
    Odds chances;
    odds(row, chances);
    for (const Odds::Entry& entry : chances.entries()) visit(entry.outcome);
  }
  // Whether `advance` may be called with it.
  bool can_advance(const Row& row, i64 move) const {
    return row.player == kChance ? is_outcome(row, move) : is_legal(row, move);
  }
  // Why not, from what the mover knows.
  std::string refusal(const Row& row, i64 move) const;

  // A uniform legal move, an outcome by its odds, or kNoMove once the game is over.
  Move random_branch(const Row& row, Rng rng) const;

 protected:
  Facts facts_;

 private:
  bool is_outcome(const Row& row, i64 move) const;
};

}  // namespace lowlands
