// The Game concept: all that the algorithms and the engine know of a game.
//
// A game is an immutable object that holds its options and components. Its State is plain bytes
// with one byte pattern for each position: no padding, and nothing left over from earlier moves.
// Calls are unchecked here; the engine checks before it calls. kit/defaults.hpp supplies all that a
// small game need not write.
#pragma once

#include <array>
#include <concepts>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "lowlands/base/evaluation.hpp"
#include "lowlands/base/layout.hpp"
#include "lowlands/base/moves.hpp"
#include "lowlands/base/reader.hpp"
#include "lowlands/base/sections.hpp"
#include "lowlands/base/story.hpp"

namespace lowlands {

// What `current_player` gives when no seat is to move.
inline constexpr int kChance = -1;
inline constexpr int kTerminal = -2;
// In place of a seat: someone who sees every card, and someone who holds no hand.
inline constexpr int kAllSeeing = -1;
inline constexpr int kSpectator = -3;

struct Traits {
  std::string_view name;   // "rising-tide"
  std::string_view title;  // "Pandemic: Rising Tide"
  int rules_version;       // The newest. Every earlier one can still be loaded.
  int min_players;
  int max_players;
  int default_players;
  bool is_cooperative;
  // If not, a view erases nothing from the state.
  bool has_hidden_hands;
  bool has_chance;
};

// What a game is loaded with. Both numbers are in range. The readers collect the problems; the
// `set` table of the components is read elsewhere.
struct Settings {
  int players;
  int rules_version;
  Reader options;
  Reader components;
};

// A state as one seat knows it: all that is hidden from the seat has been erased, so two states
// that it cannot tell apart give the same bytes. For kAllSeeing nothing is erased.
template <class State>
struct SeatView {
  State known;
  int seat;
};

// The search's defaults for a game.
struct SearchTuning {
  // The weight of the exploration term, on values in [0, 1].
  float exploration;
  // How many quiet positions a rollout passes before it evaluates one. 0 stops at the first.
  int horizon;
  // First-play urgency: how much worse than the tried moves an untried one is taken to be.
  float first_play_reduction = 0;
};

inline constexpr int kExpertLevels = 3;

// What the expert spends at one level.
struct ExpertEffort {
  // As `ExpertTuning::beam`, for the turn that it is to play.
  int beam;
  // How many candidates it looks at closely.
  int width;
  // The turns that it plays in its look aheads, at the start of a turn and later in it.
  int turns = 0;
  int turns_in_mid_turn = turns;
};

// Platt scaling of the win chances that a level reports: the searcher's odds go to a power, which
// is a multiple of an eighth, and are then multiplied by a factor. The best of a few noisy samples
// is too sure of itself, and a stronger team wins more often than the network's self-play did.
// `benchmarks/strength.py calibration` prints the power and the factor that remain to be applied.
struct Calibration {
  float power = 1;
  float factor = 1;

  bool operator==(const Calibration&) const = default;
};

// From level 1.
using Calibrations = std::array<Calibration, kExpertLevels>;

// How the expert searches a game.
struct ExpertTuning {
  // From level 1, which does not look ahead. They lie far enough apart for each to beat the last.
  std::array<ExpertEffort, kExpertLevels> levels{{{8, 4}, {16, 6, 16}, {16, 6, 128}}};
  // Where a game's candidates come in steps: how many unfinished lines go on after each step. The
  // first `blind_steps` keep them all, for steps that say little of where they lead.
  int beam = 8;
  int blind_steps = 0;
  // If it is not 0, `expand_turn` too narrows the steps of its candidates, with a beam this wide,
  // and keeps the best `listed_most` of the results.
  int listed_beam = 0;
  std::size_t listed_most = SIZE_MAX;
  // The deals on which a seat compares its best few candidates, in self-play and in a look ahead.
  int deals = 1;
  // The turns of one look ahead. Among rivals it goes on to the end of that round.
  int horizon = 1;
  // How many deals of looking ahead the evaluation of the turn's own result is worth.
  float trust = 8;
  // The share of self-play's lines that are not its best.
  float exploration = 0.05F;
  // For a game whose seats hardly affect each other. If it is not 0, the other seats of a look
  // ahead compare their candidates with a beam this wide, and only the searcher's own turns are
  // counted.
  int rivals_beam = 0;
  // If it is not 0, a candidate whose score trails the best one's by more is not looked into.
  float doubt = 0;
};

// A piece of the rules that `lowlands bench` times by itself, over positions of random games.
// It replaces a common probe of the same name.
template <class G>
struct Probe {
  std::string_view name;
  std::string_view step;  // What one call includes.
  // The result keeps the work from being optimised away.
  u64 (*run)(const G&, const typename G::State&);
};

template <class G>
concept HasRules = requires(const G game, typename G::State state, const typename G::State fixed,
                            Move move, Odds odds, Settings settings) {
  requires std::is_trivially_copyable_v<typename G::State>;
  requires std::has_unique_object_representations_v<typename G::State>;
  { G::kTraits } -> std::convertible_to<Traits>;
  // Seats' moves are [0, kNumMoves). The kNumOutcomes chance outcomes follow.
  { G::kNumMoves + G::kNumOutcomes } -> std::same_as<int>;

  G(settings);
  // At most kNumOutcomes: an earlier version of the rules may lack the last of them.
  { game.num_outcomes() } -> std::same_as<int>;
  { game.players() } -> std::same_as<int>;
  // A table of every option, defaults included, that the constructor would read back.
  { game.options() } -> std::same_as<Value>;
  // A bound on the seats' moves in one game.
  { game.max_length() } -> std::same_as<int>;

  // Before any card is dealt: the setup is chance like any other.
  { game.initial() } -> std::same_as<typename G::State>;
  // A seat, kChance or kTerminal.
  { game.current_player(fixed) } -> std::same_as<int>;
  // A seat is to move: whether it has yet to do anything in this turn. Every seat can tell.
  { game.at_turn_start(fixed) } -> std::same_as<bool>;
  // A MoveSet or MoveWindow of kNumMoves, never empty. Called only when a seat is to move, and it
  // may depend only on what that seat knows.
  { game.legal_moves(fixed) } -> std::same_as<typename G::Moves>;
  // Plays a legal move, up to the next decision or chance node. No state ever repeats. What the
  // mover sees afterwards may depend only on what it knew, so a seat whose hand is asked about
  // answers with a move of its own.
  game.apply(state, move);
  // At a chance node: sets the stream and adds at least one outcome with a weight above 0.
  game.odds(fixed, odds);
  // Plays one of those outcomes, up to the next decision or chance node.
  game.resolve(state, move);

  // The scorepad as things stand.
  { game.scores(fixed) } -> std::same_as<PerSeat>;
  // Of a finished game: each in [0, 1].
  { game.returns(fixed) } -> std::same_as<PerSeat>;
};

// Optional. Resolves chance nodes until there is none, with exactly the draws and results of
// `odds`, Odds::draw and `resolve`, only faster. It is called after every move, chance or not.
template <class G>
concept HasFastDeal = requires(const G game, typename G::State state, Generator generator) {
  game.deal(state, generator);
};

// Takes a state, and says whether to go on to the next.
template <class State>
using DealVisitor = std::function<bool(const State&)>;

template <class G>
concept HasViews =
    requires(const G game, const typename G::State state, const SeatView<typename G::State> view,
             int seat, Rng rng, u8* bytes, DealVisitor<typename G::State> visit) {
      // The one place that says who sees what, kSpectator too. It keeps the current player.
      { game.view(state, seat) } -> std::same_as<SeatView<typename G::State>>;
      // A valid state, at random, that gives this view.
      { game.sample(view, rng) } -> std::same_as<typename G::State>;
      // Visits one or more such states, the likeliest first. Between them they allow each move or
      // outcome that the viewer cannot rule out.
      game.for_each_deal(view, visit);
      // Whether a draw is due whose outcome the viewer will not see.
      { game.is_unseen(view) } -> std::same_as<bool>;
      { game.observation_layout() } -> std::same_as<ObservationLayout>;
      // Of a seat. Writes every byte of the layout, with the seats counted from the observer.
      game.observe(view, bytes);
    };

template <class G>
concept HasFormats =
    requires(const G game, const typename G::State state, const SeatView<typename G::State> view,
             Move move, int seat, Reader reader, Problems problems, Story story) {
      // Of a move or an outcome. Names differ from each other even after `fold`.
      { game.move_name(move) } -> std::same_as<std::string>;
      { game.move_info(move) } -> std::same_as<MoveInfo>;
      // The name of the decision or draw that is due.
      { game.prompt(state) } -> std::same_as<std::string_view>;
      // A seat is to move. What it must do, as in "seat 0 must ...", from what every seat knows.
      { game.question(state) } -> std::same_as<std::string>;
      // For a text that is no move's name: the move that it spells in another way, or kNoMove.
      { game.find_move(std::string_view()) } -> std::same_as<Move>;
      // For the seat to move and a move in range that is not legal: the rule that forbids it.
      { game.why_illegal(view, move) } -> std::same_as<std::string>;
      // For the seat to move and a legal move: what it does and costs, in plain words.
      { game.label(view, move) } -> std::same_as<std::string>;
      // What `seat` sees happen when a move or outcome is played on `state`. The story's step has
      // the mover and `move_info`, and no words yet. An unseen outcome must lose its arguments.
      game.narrate(state, move, seat, story);

      // The position as a table in the rulebook's words, at any node, with no trace of the byte
      // layout.
      { game.write(view) } -> std::same_as<Value>;
      // The exact inverse, for a seat or kAllSeeing. Safe on any input; `validate` follows.
      { game.read(reader, seat) } -> std::same_as<typename G::State>;
      // The invariant checker. It is safe on any bytes, and accepts only a state that `write` and
      // `read` give back unchanged. Every other call is safe on that, and the game can go on.
      game.validate(view, problems);

      // A list with a table for each seat: scorepad category to points, which sum to `scores`.
      { game.score_sheet(state) } -> std::same_as<Value>;
      // Of a finished game, for balance studies: {"game": {name: number}, "seats": [{name:
      // number}]}. A name that is left out counts as 0.
      { game.measures(state) } -> std::same_as<Value>;
      // From LOWLANDS_LAYOUT.
      { game.state_layout() } -> std::same_as<Value>;
      { game.probes() } -> std::same_as<std::vector<Probe<G>>>;
    };

// Takes a line: one or more consecutive moves of one seat.
using LineVisitor = std::function<void(std::span<const Move>)>;

// The state given to these is a sample of the mover's view, so they cannot cheat.
template <class G>
concept HasHeuristics = requires(const G game, const typename G::State state,
                                 const typename G::Moves moves, Rng rng, LineVisitor visit) {
  // A seat is to move. Visits the ways to go on that are worth comparing: at least one, in an
  // order that depends only on what the mover knows. A line may be one move or the rest of the
  // turn, and this is called again where it ends.
  game.for_each_candidate(state, visit);
  { G::kSearch } -> std::convertible_to<SearchTuning>;
  { G::kExpert } -> std::convertible_to<ExpertTuning>;
  // They may depend on the game's options.
  { game.calibrations() } -> std::same_as<Calibrations>;
  // The `greedy` bot: the best move that the game's heuristic can find without a tree search.
  { game.greedy(state, moves, rng) } -> std::same_as<Move>;
  // A quick, sensible move for rollouts.
  { game.rollout_move(state, moves, rng) } -> std::same_as<Move>;
  // Whether `evaluate` can be trusted here, as between two turns. A seat is to move.
  { game.is_quiet(state) } -> std::same_as<bool>;
  // The expected returns of a quiet position. A game that lists inputs for the learned evaluation,
  // as kit/evaluator.hpp describes, does not need it.
  { game.evaluate(state) } -> std::same_as<PerSeat>;
};

// Optional. Positive weights for the legal moves, to which the search fits its attention.
template <class G>
concept HasPriors =
    requires(const G game, const typename G::State state, std::span<const Move> moves,
             std::span<float> weights) { game.priors(state, moves, weights); };

// (successor, potential, line): a position, the final score that the mover may expect from it, and
// the moves that lead there. One position always has the same potential.
template <class State>
using SuccessorVisitor = std::function<void(const State&, float, std::span<const Move>)>;

// Optional. What a planner needs of a game in which the seats may play on without chance or rival.
template <class G>
concept HasPlanning = requires(const G game, const typename G::State state,
                               SuccessorVisitor<typename G::State> visit) {
  // Positions are compared only within a stage. No move leads to a lower one.
  { game.stage(state) } -> std::same_as<int>;
  // Visits the positions worth comparing that lie one whole action ahead: at least one, always
  // in the same order. A seat is to move.
  game.for_each_successor(state, visit);
};

// Optional, for a game whose seats mostly build apart. At a quiet position, hands the turn back to
// the searching seat while the others wait, so that the tree plans that seat's next turns. False
// ends the line. Only the search plays on from such a state.
template <class G>
concept HasSkips = requires(const G game, typename G::State state, int seat) {
  { game.skip_to(state, seat) } -> std::same_as<bool>;
};

template <class G>
concept IsGame = HasRules<G> && HasViews<G> && HasFormats<G> && HasHeuristics<G>;

}  // namespace lowlands
