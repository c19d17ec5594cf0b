// Lowlands (Das tiefe Land), as the Game concept.
#pragma once

#include "lowlands/games/tiefland/state.hpp"
#include "lowlands/kit/defaults.hpp"

namespace lowlands::tiefland {

using View = SeatView<State>;

class Game : public Defaults<Game, State> {
 public:
  static constexpr Traits kTraits{.name = "lowlands",
                                  .title = "Lowlands",
                                  .rules_version = 2,
                                  .min_players = 2,
                                  .max_players = kMaxPlayers,
                                  .default_players = kMaxPlayers,
                                  .is_cooperative = false,
                                  .has_hidden_hands = true,
                                  .has_chance = true};
  static constexpr int kNumMoves = move_of(Verb::kCard);
  static constexpr int kNumOutcomes = move_of(Verb::kEnd) - kNumMoves;
  static constexpr SearchTuning kSearch{
      .exploration = 0.25F, .horizon = 0, .first_play_reduction = 0.02F};
  static constexpr ExpertTuning kExpert{.levels{{{8, 4}, {16, 6, 40, 12}, {24, 8, 640, 144}}},
                                        .beam = 8,
                                        .blind_steps = 1,
                                        .listed_beam = 24,
                                        .deals = 3,
                                        .horizon = 6,
                                        .trust = 2,
                                        .doubt = 5};
  static constexpr int kStagesOfNetwork = (kRounds + kFarmers - 1) * (kMaxPlayers - 1);
  using Moves = MoveWindow<kNumMoves>;

  explicit Game(const Settings& settings);

  const Components& components() const { return c_; }
  Value options() const;
  int max_length() const { return c_.max_length; }

  State initial() const { return initial_; }
  static int current_player(const State& state) {
    if (is_decision(state.prompt)) return state.actor;
    return state.prompt == Prompt::kOver ? kTerminal : kChance;
  }
  bool at_turn_start(const State& state) const;
  static Moves legal_moves(const State& state) {
    return {first_option(state.prompt), state.options};
  }
  void apply(State& state, Move move) const;
  void odds(const State& state, Odds& odds) const;
  void resolve(State& state, Move outcome) const;
  void deal(State& state, Generator& generator) const;
  PerSeat scores(const State& state) const;
  PerSeat returns(const State& state) const;

  View view(const State& state, int seat) const;
  State sample(const View& view, Rng& rng) const;
  void for_each_deal(const View& view, const DealVisitor<State>& visit) const;
  static bool is_unseen(const View& view) {
    const State& state = view.known;
    return state.prompt >= Prompt::kDrawCard && state.prompt < Prompt::kMarketCard &&
           view.seat != state.actor;
  }
  void describe(const View& view, auto& out) const;

  void annotate(Annotator& out) const;
  std::string move_name(Move move) const;
  MoveInfo move_info(Move move) const;
  static std::string_view prompt(const State& state);
  std::string question(const State& state) const;
  static Move find_move(std::string_view text);
  std::string why_illegal(const View& view, Move move) const;
  std::string label(const View& view, Move move) const;
  void narrate(const State& state, Move move, int seat, Story& story) const;
  Value write(const View& view) const;
  State read(const Reader& reader, int seat) const;
  void validate(const View& view, Problems& problems) const;
  Value score_sheet(const State& state) const;
  Value measures(const State& state) const;
  static Value state_layout();
  static std::vector<Probe<Game>> probes();

  void for_each_candidate(const State& state, const LineVisitor& visit) const;
  Move greedy(const State& state, const Moves& moves, Rng& rng) const;
  Move rollout_move(const State& state, const Moves& moves, Rng& rng) const;
  void priors(const State& state, std::span<const Move> moves, std::span<float> weights) const;
  bool skip_to(State& state, int seat) const;
  static Calibrations calibrations() { return {{{}, {1, 0.86F}, {0.625F, 0.86F}}}; }
  static bool is_quiet(const State& state) { return state.prompt == Prompt::kFarmer; }
  static bool is_judged(const State& state) { return is_quiet(state); }
  void list_inputs(const State& state, auto& out) const;

 private:
  Components c_;
  State initial_;
};

static_assert(IsGame<Game> && HasFastDeal<Game> && HasPriors<Game> && HasSkips<Game>);

}  // namespace lowlands::tiefland
