// Fields of Arle, for one or two players. docs/games/arle.md has the rulings.
#pragma once

#include "lowlands/games/arle/components.hpp"
#include "lowlands/kit/defaults.hpp"
#include "lowlands/kit/evaluator.hpp"

namespace lowlands::arle {

// The evaluation tells apart up to so many half years that are left.
inline constexpr int kHalfYearsAhead = 9;

class Game : public Defaults<Game, State> {
 public:
  using Moves = arle::Moves;

  static constexpr Traits kTraits{
      .name = "arle",
      .title = "Fields of Arle",
      .rules_version = 2,
      .min_players = 1,
      .max_players = kMaxPlayers,
      .default_players = 2,
      .is_cooperative = false,
      .has_hidden_hands = false,
      .has_chance = true,
  };
  static constexpr int kNumMoves = kMoveCount;
  static constexpr int kNumOutcomes = subjects_of(Verb::kDraw);
  static constexpr SearchTuning kSearch{.exploration = 0.3F, .horizon = 0};
  static constexpr ExpertTuning kExpert{.levels{{{8, 2}, {16, 4, 16}, {16, 4, 128}}},
                                        .exploration = 0.15F};
  // For each number of players: a half year's workers, the rest of it, and the last window of all.
  static constexpr int kStagesOfNetwork = kMaxPlayers * (2 * kHalfYearsAhead + 1);

  explicit Game(const Settings& settings);

  const Components& components() const { return c_; }
  Value options() const;
  int max_length() const { return c_.max_length; }

  State initial() const;
  int current_player(const State& state) const {
    if (state.prompt != Prompt::kNone) return state.turn;
    return state.phase == Phase::kSetup ? kChance : kTerminal;
  }
  bool at_turn_start(const State& state) const;
  Moves legal_moves(const State& state) const;
  void apply(State& state, Move move) const;
  void odds(const State& state, Odds& odds) const;
  void resolve(State& state, Move outcome) const;
  PerSeat scores(const State& state) const;
  PerSeat returns(const State& state) const;

  void describe(const View& view, auto& out) const;

  void annotate(Annotator& out) const;
  std::string move_name(Move move) const;
  MoveInfo move_info(Move move) const;
  static std::string_view prompt(const State& state);
  std::string question(const State& state) const;
  std::string why_illegal(const View& view, Move move) const;
  std::string label(const View& view, Move move) const;
  void narrate(const State& state, Move move, int seat, Story& story) const;
  Value write(const View& view) const;
  State read(const Reader& reader, int seat) const;
  void validate(const View& view, Problems& problems) const;
  Value score_sheet(const State& state) const;
  Value measures(const State& state) const;
  Value state_layout() const;
  std::vector<Probe<Game>> probes() const;

  void for_each_candidate(const State& state, const LineVisitor& visit) const;
  void for_each_candidate(const State& state, Evaluator<Game>& evaluator,
                          const LineVisitor& visit) const;
  Move greedy(const State& state, const Moves& moves, Rng& rng) const;
  Move rollout_move(const State& state, const Moves& moves, Rng& rng) const;
  void priors(const State& state, std::span<const Move> moves, std::span<float> weights) const;
  static Calibrations calibrations() { return {{{}, {1.625F, 1}, {1.5F, 1}}}; }
  bool is_quiet(const State& state) const;
  bool is_judged(const State& state) const;
  static bool is_routine(const State& state) { return state.prompt != Prompt::kWorker; }
  void list_inputs(const State& state, int seat, auto& out) const;
  void list_inputs(const State& state, auto& out) const {
    for (int seat = 0; seat < c_.players; ++seat) list_inputs(state, seat, out);
  }

  int stage(const State& state) const;
  void for_each_successor(const State& state, const SuccessorVisitor<State>& visit) const;

 private:
  enum class Setup : u8 { kRandom, kFirstGame, kListed };

  Components c_;
  Setup setup_ = Setup::kRandom;
  u32 chosen_ = 0;  // The buildings of a setup that is not random.
};

static_assert(IsGame<Game> && HasPlanning<Game> && HasInputs<Game> && ListsByEvaluation<Game>);

}  // namespace lowlands::arle
