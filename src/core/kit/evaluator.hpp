// Judges positions of any game: by the network if the game lists inputs, and else by `evaluate`.
#pragma once

#include <vector>

#include "lowlands/base/math.hpp"
#include "lowlands/game.hpp"
#include "lowlands/kit/inputs.hpp"

namespace lowlands {

template <class G>
concept HasInputs = requires(const G game, const typename G::State state, InputLister out) {
  // Each has its own outputs. A seat's Baseline says which one it is at.
  { G::kStagesOfNetwork } -> std::convertible_to<int>;
  // Whether the network judges this position, which is not the end. It judges every quiet one, and
  // may judge the first of a run of chance nodes.
  { game.is_judged(state) } -> std::same_as<bool>;
  // Of a judged position, or the game's first decision. kit/inputs.hpp explains it.
  game.list_inputs(state, out);
};

template <class G>
class Evaluator;

// A game whose short list depends on the evaluation may take the searcher's, so that the list
// follows the weights in use. It may then leave out lines that it has found to be worse than
// others.
template <class G>
concept ListsByEvaluation =
    requires(const G game, const typename G::State state, Evaluator<G>& evaluator,
             LineVisitor visit) { game.for_each_candidate(state, evaluator, visit); };

// Whether the seats play against each other.
template <class G>
bool has_rivals(const G& game) {
  return !G::kTraits.is_cooperative && game.players() > 1;
}

template <HasInputs G>
InputLayout input_layout(const G& game) {
  typename G::State state = game.initial();
  for (Generator generator; game.current_player(state) == kChance;) {
    Odds odds;
    game.odds(state, odds);
    game.resolve(state, odds.draw(generator));
  }
  InputLister out;
  game.list_inputs(state, out);
  InputLayout layout{std::string(G::kTraits.name), std::move(out.sections), G::kStagesOfNetwork};
  static_assert(G::kStagesOfNetwork <= kMaxStages);
  if (layout.size() > kMaxInputs) throw Error(cat("a game may list up to ", kMaxInputs, " inputs"));
  return layout;
}

// These two are never freed, since a daemon thread may be searching while the process exits.
template <HasInputs G>
const InputLayout& own_layout(const G& game) {
  static const InputLayout* const kLayout = new InputLayout(input_layout(game));
  return *kLayout;
}

// The game's shipped network, or null if it lists no inputs.
template <class G>
const Network* own_network([[maybe_unused]] const G& game) {
  if constexpr (HasInputs<G>) {
    static const Network* const kNetwork = new Network(shipped_network(own_layout(game)));
    return kNetwork;
  }
  return nullptr;
}

// It remembers the last position, so keep one for a whole search. It serves one thread.
template <class G>
class Evaluator {
 public:
  using State = typename G::State;

  // A network that is given fits the game, and outlives this.
  explicit Evaluator(const G& game, const Network* network = nullptr)
      : game_(game), network_(network != nullptr ? network : own_network(game)) {
    if (network_ == nullptr) return;
    const int sides = has_rivals(game) ? game.players() : 1;
    seats_.reserve(sides);
    for (int seat = 0; seat < sides; ++seat) {
      seats_.emplace_back(network_->shape(), network_->weights().data());
    }
  }

  const Network* network() const { return network_; }

  // Whether this may be called on the position.
  bool can_judge(const State& state) const {
    const int player = game_.current_player(state);
    if (player == kTerminal) return true;
    if constexpr (HasInputs<G>) return game_.is_judged(state);
    return player != kChance && game_.is_quiet(state);
  }

  Evaluation operator()(const State& state) {
    if (game_.current_player(state) == kTerminal) {
      Evaluation last{game_.returns(state), game_.scores(state)};
      last.log_odds = Evaluation::kCertain * (2 * last.returns[0] - 1);
      return last;
    }
    if constexpr (HasInputs<G>) {
      Outlook outlook(*network_, has_rivals(game_));
      Accumulator* seat = seats_.data();
      InputWriter out(inputs_, [&](const Inputs& inputs) {
        if (inputs.baseline.stage != Baseline::kSettled) seat->update(inputs);
        outlook.add(inputs.baseline, *seat++);
      });
      game_.list_inputs(state, out);
      return outlook.evaluation(game_.players());
    } else {
      return {game_.evaluate(state), game_.scores(state)};
    }
  }

  // One seat's part of that, for a game that can `list_inputs(state, seat, out)`.
  float score(const State& state, int seat) {
    if (game_.current_player(state) == kTerminal) return game_.scores(state)[seat];
    InputWriter out(inputs_, [](const Inputs&) {});
    game_.list_inputs(state, seat, out);
    const Baseline& baseline = inputs_.baseline;
    if (baseline.stage == Baseline::kSettled) return baseline.points;
    seats_[seat].update(inputs_);
    return baseline.points +
           kPointsPerOutput * seats_[seat].output(baseline.stage, NetworkShape::kScore);
  }

  // A seat's points, less the mean of any rivals'. For a team, the log-odds of a win stand in.
  static float lead(const G& game, const Evaluation& evaluation, int seat) {
    const auto& [returns, scores, log_odds] = evaluation;
    if (G::kTraits.is_cooperative) return log_odds;
    if (game.players() == 1) return scores[seat];
    float rivals = 0;
    for (int other = 0; other < game.players(); ++other)
      rivals += other != seat ? scores[other] : 0;
    return scores[seat] - rivals / static_cast<float>(game.players() - 1);
  }

  // What a seat plays for. It is mostly the chance of a win; the lead decides between wins or
  // losses that are nearly sure. A seat that plays alone plays for its score.
  float merit(const Evaluation& evaluation, int seat) const {
    constexpr float kWorthOfPoint = 0.002F;
    const float margin = kWorthOfPoint * lead(game_, evaluation, seat);
    const bool is_alone = !G::kTraits.is_cooperative && game_.players() == 1;
    return is_alone ? margin : evaluation.returns[seat] + margin;
  }

 private:
  const G& game_;
  const Network* network_;
  std::vector<Accumulator> seats_;
  Inputs inputs_;
};

}  // namespace lowlands
