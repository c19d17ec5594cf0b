// Tipperary, by Günter Burkhardt.
#pragma once

#include "lowlands/games/tipperary/rules/rules.hpp"
#include "lowlands/kit/defaults.hpp"

namespace lowlands::tipperary {

// A display is observed as a square grid around the hometown, and a list of what lies beyond.
inline constexpr int kGridSide = 24;
inline constexpr int kGridFirst = -10;  // The x and y of its top left.

class Game : public Defaults<Game, State> {
 public:
  using Moves = tipperary::Moves;

  static constexpr Traits kTraits{.name = "tipperary",
                                  .title = "Tipperary",
                                  .rules_version = 2,
                                  .min_players = kMinPlayers,
                                  .max_players = kMaxPlayers,
                                  .default_players = 2,
                                  .is_cooperative = false,
                                  .has_hidden_hands = false,
                                  .has_chance = true};
  static constexpr int kNumMoves = move_of(Verb::kSide);
  static constexpr int kNumOutcomes = move_of(Verb::kEnd) - kNumMoves;
  static constexpr SearchTuning kSearch{.exploration = 0.3F, .horizon = 0};
  static constexpr ExpertTuning kExpert{
      .listed_beam = 64, .listed_most = 100, .exploration = 0.03F, .rivals_beam = 4, .doubt = 1.5F};
  // By the tiles that a seat has yet to place. bot/inputs.cpp has the three at the end.
  static constexpr int kStagesOfNetwork = 15;

  explicit Game(const Settings& settings);
  const Components& components() const { return c_; }
  Value options() const;
  int num_outcomes() const;
  int max_length() const;

  // rules/
  State initial() const { return opening(c_); }
  static int current_player(const State& state) {
    if (state.prompt < Prompt::kTile) return kChance;
    return state.prompt == Prompt::kOver ? kTerminal : state.turn;
  }
  static bool at_turn_start(const State& state) { return tipperary::at_turn_start(state); }
  Moves legal_moves(const State& state) const { return tipperary::legal_moves(c_, state); }
  void apply(State& state, Move move) const { tipperary::apply(c_, state, move); }
  void odds(const State& state, Odds& odds) const { tipperary::odds(c_, state, odds); }
  void resolve(State& state, Move outcome) const { tipperary::resolve(c_, state, outcome); }
  void deal(State& state, Generator& generator) const { tipperary::deal(c_, state, generator); }
  PerSeat scores(const State& state) const { return tipperary::scores(c_, state); }
  void describe(const View& view, auto& out) const;

  // bot/
  Move greedy(const State& state, const Moves& moves, Rng& rng) const;
  Move rollout_move(const State& state, const Moves& moves, Rng& rng) const;
  void priors(const State& state, std::span<const Move> moves, std::span<float> weights) const;
  void for_each_candidate(const State& state, int beam, const LineVisitor& visit) const;
  void for_each_candidate(const State& state, const LineVisitor& visit) const {
    for_each_candidate(state, kExpert.listed_beam, visit);
  }
  static Calibrations calibrations() { return {{{}, {0.875F, 0.93F}, {0.75F, 0.89F}}}; }
  static bool is_quiet(const State& state) {
    return state.is_choosing_tile() || (state.prompt == Prompt::kTower && state.row == kNone);
  }
  // A draw is judged before it is made, so that its luck does not blur a comparison of placements.
  static bool is_judged(const State& state) {
    const bool is_set_up = state.round > 1 || state.prompt >= Prompt::kSpin;
    return is_quiet(state) || (is_set_up && current_player(state) == kChance);
  }
  void list_inputs(const State& state, auto& out) const;
  static std::vector<Probe<Game>> probes();

  // text/
  void annotate(Annotator& out) const;
  std::string move_name(Move move) const;
  MoveInfo move_info(Move move) const;
  static std::string_view prompt(const State& state);
  std::string question(const State& state) const;
  std::string why_illegal(const View& view, Move move) const;
  std::string label(const View& view, Move move) const;
  void narrate(const State& state, Move move, int seat, Story& story) const;

  // files/
  Value write(const View& view) const;
  State read(const Reader& reader, int seat) const;
  void validate(const View& view, Problems& problems) const;
  Value score_sheet(const State& state) const;
  Value measures(const State& state) const;
  static Value state_layout();

 private:
  Components c_;
};

static_assert(IsGame<Game> && HasFastDeal<Game> && HasPriors<Game>);

}  // namespace lowlands::tipperary
