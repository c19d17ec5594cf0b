// Plays by comparing the candidates of one turn. It is the expert's model of every seat, and the
// policy of self-play.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "lowlands/algo/playout.hpp"
#include "lowlands/algo/search.hpp"
#include "lowlands/algo/transpositions.hpp"
#include "lowlands/base/parallel.hpp"
#include "lowlands/kit/evaluator.hpp"

namespace lowlands {

// One way that the hidden cards lie and the luck falls. Candidates are compared on the same deals.
template <IsGame G>
struct Deal {
  Deal(const G& game, const SeatView<typename G::State>& view, u64 key)
      : rng(key), generator{rng.next()}, state(game.sample(view, rng)) {}
  Deal(const typename G::State& known, u64 key) : rng(key), generator{rng.next()}, state(known) {}
  // The same luck, further on.
  Deal(const Deal& before, const typename G::State& after)
      : rng(before.rng), generator(before.generator), state(after) {}

  Rng rng;
  Generator generator;
  typename G::State state;
};

// A game whose short list is a ranking may take the beam, and keep more of it for a wider one.
template <class G>
concept ListsByBeam = requires(const G game, const typename G::State state, int beam,
                               LineVisitor visit) { game.for_each_candidate(state, beam, visit); };

// A team that hides nothing may list whole plans, by the searcher's network and beam. A plan goes
// on through the other seats' decisions. It is judged, and played in self-play, to its end.
template <class G>
concept PlansForTeam =
    requires(const G game, const typename G::State state, const Network& network, int beam,
             LineVisitor visit) { game.for_each_plan(state, network, beam, visit); };

// What the seat that searched reports of an evaluation. No choice depends on it.
template <IsGame G>
Evaluation reported(const G& game, Evaluation expected, int level, std::optional<int> searcher) {
  const auto chances = std::span(expected.returns).first(game.players());
  for (float& chance : chances) chance = std::clamp(chance, 0.0F, 1.0F);
  const Calibration calibration = game.calibrations()[std::min(level, kExpertLevels) - 1];
  if (calibration == Calibration{}) return expected;
  if constexpr (G::kTraits.is_cooperative) {
    for (float& chance : chances) {
      const float wins = calibration.factor * raised(chance, calibration.power);
      chance = wins / (wins + raised(1 - chance, calibration.power));
    }
  } else if (game.players() > 1) {
    // The power is fitted to two players. Four are found to need only the factor.
    const float power = game.players() == 2 ? calibration.power : 1;
    float total = 0;
    for (int seat = 0; float& chance : chances) {
      chance = raised(chance, power) * (seat++ == searcher ? calibration.factor : 1);
      total += chance;
    }
    for (float& chance : chances) chance /= total;
  }
  return expected;
}

// Whether the line that the mover has played to this position is over.
template <IsGame G>
[[gnu::always_inline]] inline bool ends_turn(const G& game, const typename G::State& state,
                                             int mover) {
  return game.current_player(state) != mover || game.at_turn_start(state);
}

// A line to a result of the mover's turn, and what it is expected to come to.
struct Candidate {
  std::span<const Move> line;
  Evaluation expected{};
  float merit = 0;
};

template <IsGame G>
class TurnPlayer {
 public:
  using State = typename G::State;

  TurnPlayer(const G& game, const Network* network, Stop& stop)
      : game_(game), evaluator_(game, network), stop_(stop) {}

  float merit(const Evaluation& evaluation, int seat) const {
    return evaluator_.merit(evaluation, seat);
  }

  // A seat is to move. Gives its candidates as they look on this deal, the best first. A single one
  // is not judged. Their lines last until the next survey. `allowed` is a flag for each move id.
  //
  // A turn's choices multiply, so this is a beam search through the steps of the game's short list.
  // `keeps_every_plan` also lets the best line of each first move go on, however poor it looks.
  std::span<Candidate> survey(const Deal<G>& deal, int beam, const u8* allowed = nullptr,
                              bool keeps_every_plan = false) {
    const int mover = game_.current_player(deal.state);
    MemoryBudget memory(kMostBytes, "the turn has too many candidates");
    TranspositionTable seen(memory);
    results_.clear();
    moves_.clear();
    open_.assign(1, {deal.state});
    for (int step = 0; !open_.empty(); ++step) {
      stop_.check();
      parents_.swap(open_);
      open_.clear();
      for (const Node& parent : parents_) {
        const auto add = [&](std::span<const Move> line) {
          const auto is_allowed = [allowed](Move move) { return allowed[move] != 0; };
          if (allowed != nullptr && !std::ranges::all_of(line, is_allowed)) return;
          add_child(parent, line, mover, seen);
        };
        if constexpr (PlansForTeam<G>) {
          game_.for_each_plan(parent.state, *evaluator_.network(), beam, add);
        } else if constexpr (ListsByEvaluation<G>) {
          game_.for_each_candidate(parent.state, evaluator_, add);
        } else if constexpr (ListsByBeam<G>) {
          game_.for_each_candidate(parent.state, beam, add);
        } else {
          game_.for_each_candidate(parent.state, add);
        }
      }
      if (step >= G::kExpert.blind_steps && std::ssize(open_) > beam) {
        narrow(deal, mover, beam, keeps_every_plan);
      }
    }
    candidates_.clear();
    for (const Node& result : results_) {
      Candidate& candidate = candidates_.emplace_back(Candidate{line_of(result)});
      if (results_.size() > 1) candidate.expected = glance({deal, result.state}, {});
      candidate.merit = merit(candidate.expected, mover);
    }
    std::ranges::sort(candidates_, {}, [](const Candidate& candidate) {
      return std::pair(-candidate.merit, candidate.line.data());
    });
    return candidates_;
  }

  // The mover's candidates, judged from its view, the best first. One deal finds the kRanked best,
  // and more deals tell luck from merit among them.
  std::span<const Candidate> rank(const State& state, Rng& rng, int beam = G::kExpert.beam) {
    const int mover = game_.current_player(state);
    const SeatView<State> view = game_.view(state, mover);
    const std::span<Candidate> all = survey({game_, view, rng.next()}, beam);
    const std::span<Candidate> best = all.first(std::min(all.size(), kRanked));
    for (int round = 1; round < G::kExpert.deals && all.size() > 1; ++round) {
      const Deal<G> deal(game_, view, rng.next());
      for (Candidate& candidate : best)
        candidate.merit += merit(glance(deal, candidate.line), mover);
    }
    std::ranges::stable_sort(best, std::greater{}, &Candidate::merit);
    return all;
  }

  // Plays the line, and then the rollout policy up to a position that can be judged.
  Evaluation glance(Deal<G> deal, std::span<const Move> line) {
    for (const Move move : line) game_.apply(deal.state, move);
    while (!evaluator_.can_judge(deal.state)) step(deal);
    return evaluator_(deal.state);
  }

  // Plays the line, and then each seat's best candidates for so many more turns. With none, that
  // only finishes the turn.
  Evaluation look_ahead(Deal<G> deal, std::span<const Move> line, int turns) {
    int mover = game_.current_player(deal.state);
    for (const Move move : line) game_.apply(deal.state, move);
    // A game may go on for long between two positions that it can judge.
    const int seats = G::kExpert.rivals_beam > 0 ? game_.players() : 1;
    for (int lines = kLinesPerTurn * seats * (turns + 1); lines > 0;) {
      const int player = game_.current_player(deal.state);
      if (player == kTerminal || (turns <= 0 && evaluator_.can_judge(deal.state))) break;
      if (mover == kChance) mover = player;
      const bool is_hasty = player != mover && G::kExpert.rivals_beam > 0;
      if (player != kChance && !is_hasty) {
        turns -= static_cast<int>(game_.is_quiet(deal.state) && game_.at_turn_start(deal.state));
      }
      if (player == kChance) {
        step(deal);
        continue;
      }
      const int beam = is_hasty ? G::kExpert.rivals_beam : G::kExpert.beam;
      for (const Move move : rank(deal.state, deal.rng, beam)[0].line)
        game_.apply(deal.state, move);
      --lines;
    }
    return glance(deal, {});
  }

  // The mean over deals that depend on nothing, of the turn played to its end.
  Evaluation evaluate(const State& state, int deals) {
    if (evaluator_.can_judge(state)) return evaluator_(state);
    Evaluation mean;
    for (int number = 0; number < deals; ++number) {
      const Deal<G> deal(state, stream_key(0, number, Purpose::kSearch));
      mean.add(look_ahead(deal, {}, 0), 1 / static_cast<float>(deals));
    }
    return mean;
  }

  static constexpr std::size_t kRanked = 5;

 private:
  struct Node {
    State state;
    // Its line, in `moves_`.
    std::size_t begin = 0;
    std::size_t end = 0;
    float merit = 0;
  };

  static constexpr i64 kMostBytes = i64{1} << 30;
  static constexpr int kLinesPerTurn = 8;

  std::span<const Move> line_of(const Node& node) const {
    return std::span(moves_).subspan(node.begin, node.end - node.begin);
  }

  void add_child(const Node& parent, std::span<const Move> line, int mover,
                 TranspositionTable& seen) {
    Node child{parent.state, moves_.size()};
    for (std::size_t at = parent.begin; at < parent.end; ++at) moves_.push_back(moves_[at]);
    bool is_result = PlansForTeam<G>;
    for (const Move move : line) {
      moves_.push_back(move);
      game_.apply(child.state, move);
      if constexpr (PlansForTeam<G>) continue;
      is_result = ends_turn(game_, child.state, mover);
      if (is_result) break;
    }
    child.end = moves_.size();
    if (!seen.insert(fingerprint(child.state))) return moves_.resize(child.begin);
    (is_result ? results_ : open_).push_back(child);
  }

  void narrow(const Deal<G>& deal, int mover, int beam, bool keeps_every_plan) {
    for (Node& node : open_) node.merit = merit(glance({deal, node.state}, {}), mover);
    parents_.swap(open_);
    open_.resize(keeps_every_plan ? parents_.size() : beam);
    const auto place = [](const Node& node) { return std::pair(-node.merit, node.begin); };
    std::ranges::partial_sort_copy(parents_, open_, {}, place, place);
    const auto plan = [this](const Node& node) { return moves_[node.begin]; };
    auto kept = open_.begin() + beam;
    for (const Node& node : std::span(open_).subspan(beam)) {
      if (std::ranges::find(open_.begin(), kept, plan(node), plan) == kept) *kept++ = node;
    }
    open_.erase(kept, open_.end());
  }

  void step(Deal<G>& deal) const {
    State& state = deal.state;
    if (game_.current_player(state) == kChance) return lowlands::deal(game_, state, deal.generator);
    game_.apply(state, game_.rollout_move(state, game_.legal_moves(state), deal.rng));
  }

  const G& game_;
  Evaluator<G> evaluator_;
  Stop& stop_;
  // Of the last survey. They are kept for their memory.
  std::vector<Node> parents_;
  std::vector<Node> open_;
  std::vector<Node> results_;
  std::vector<Move> moves_;
  std::vector<Candidate> candidates_;
};

}  // namespace lowlands
