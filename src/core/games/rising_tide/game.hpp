// Pandemic: Rising Tide. game.hpp in the core gives the contract of each member.
#pragma once

#include "lowlands/base/network.hpp"
#include "lowlands/games/rising_tide/rules/rules.hpp"
#include "lowlands/kit/defaults.hpp"

namespace lowlands::rising_tide {

class Game : public Defaults<Game, State> {
 public:
  using Moves = rising_tide::Moves;

  static constexpr Traits kTraits{.name = "rising-tide",
                                  .title = "Pandemic: Rising Tide",
                                  .rules_version = 1,
                                  .min_players = 2,
                                  .max_players = kMaxPlayers,
                                  .default_players = 4,
                                  .is_cooperative = true,
                                  .has_hidden_hands = false,
                                  .has_chance = true};
  static constexpr int kNumMoves = move_of(Verb::kDraw);
  static constexpr int kNumOutcomes = move_of(Verb::kEnd) - kNumMoves;
  static constexpr SearchTuning kSearch{.exploration = 0.04F, .horizon = 0};
  static constexpr ExpertTuning kExpert{.levels{{{8, 4}, {16, 6, 4, 3}, {24, 8, 16, 12}}},
                                        .trust = 1};
  // The standard game, and one with other objectives.
  static constexpr int kStagesOfNetwork = 2;

  explicit Game(const Settings& settings);
  Value options() const;
  int max_length() const;

  State initial() const { return initial_; }
  static int current_player(const State& state) {
    if (state.prompt >= Prompt::kAction) return state.actor;
    return state.prompt == Prompt::kNothing ? kTerminal : kChance;
  }
  bool at_turn_start(const State& state) const { return rising_tide::at_turn_start(c_, state); }
  Moves legal_moves(const State& state) const { return rising_tide::legal_moves(c_, state); }
  void apply(State& state, Move move) const { rising_tide::apply(c_, state, move); }
  void odds(const State& state, Odds& odds) const;
  void resolve(State& state, Move outcome) const;
  void deal(State& state, Generator& generator) const;
  PerSeat scores(const State& state) const;
  PerSeat returns(const State& state) const;

  void describe(const View& view, auto& out) const;

  void annotate(Annotator& out) const;
  std::string move_name(Move move) const;
  MoveInfo move_info(Move move) const;
  static std::string_view prompt(const State& state);
  std::string question(const State& state) const;
  Move find_move(std::string_view text) const;
  std::string why_illegal(const View& view, Move move) const;
  std::string label(const View& view, Move move) const;
  void narrate(const State& state, Move move, int seat, Story& story) const;
  Value write(const View& view) const;
  State read(const Reader& position, int seat) const;
  void validate(const View& view, Problems& problems) const;
  Value score_sheet(const State& state) const;
  Value measures(const State& state) const;
  static Value state_layout();
  static std::vector<Probe<Game>> probes();

  void for_each_candidate(const State& state, const LineVisitor& visit) const;
  void for_each_plan(const State& state, const Network& network, int beam,
                     const LineVisitor& visit) const;
  Move greedy(const State& state, const Moves& moves, Rng& rng) const;
  Move rollout_move(const State& state, const Moves& moves, Rng& rng) const;
  void priors(const State& state, std::span<const Move> moves, std::span<float> weights) const;
  // The network's two stages err in different ways.
  Calibrations calibrations() const {
    if (c_.is_standard_game()) return {{{1, 1.2F}, {1, 1.5F}, {1, 2.2F}}};
    return {{{1.25F, 1.1F}, {1.25F, 1.45F}, {1.25F, 1.9F}}};
  }
  bool is_quiet(const State& state) const;
  bool is_judged(const State& state) const;
  void list_inputs(const State& state, auto& out) const;

 private:
  Components c_;
  State initial_;
};

static_assert(IsGame<Game> && HasFastDeal<Game> && HasPriors<Game>);

}  // namespace lowlands::rising_tide
