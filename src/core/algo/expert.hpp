// The expert: a search over whole turns.
//
// It glances at every candidate on one deal, and finishes the turn of the best few on several.
// From level 2 it then plays on through the next turns, and shares its budget among the survivors
// by sequential halving (Karnin, Koren and Somekh, 2013). All of them meet the same deals.
// In a game without luck each grows a tree instead.
#pragma once

#include <bit>
#include <memory>

#include "lowlands/algo/turn_tree.hpp"

namespace lowlands {

template <IsGame G>
class Expert {
 public:
  using State = typename G::State;

  // The view's seat is to move.
  Expert(const G& game, const SeatView<State>& view, const ExpertBudget& budget, u64 key,
         Stop& stop)
      : game_(game),
        view_(view),
        budget_(budget),
        effort_(budget.level == kUntilTheClock ? kTireless : G::kExpert.levels[budget.level - 1]),
        key_(key),
        stop_(stop),
        player_(game, budget.network, stop) {}

  // The candidates, the best first.
  std::vector<TurnStatistics> run() && {
    survey();
    if (!is_decided()) finish_turns();
    if (budget_.level > 1) look_ahead();
    keep(1);
    return report();
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr bool kHasLuck = !HasInputs<G> || (G::kTraits.has_chance && !HasPlanning<G>);
  // Only the first move is played, so more lines of one plan would tell little.
  static constexpr int kLinesOfPlan = 2;
  // Its work would outlast any patience.
  static constexpr ExpertEffort kTireless{64, 16, 1 << 19};

  // Once it is dropped, its figures are differences from the leader of that time.
  struct Contender : Candidate {
    float weight = 0;
    i64 visits = 1;
    std::unique_ptr<TurnTree<G>> tree{};
  };

  Deal<G> deal(i64 number) const {
    return {game_, view_, stream_key(key_, number, Purpose::kSearch)};
  }
  std::span<Contender> alive() { return std::span(candidates_).first(alive_); }

  bool is_over(std::optional<Clock::time_point> until) const {
    return stop_.is_cancelled() || (until && Clock::now() > *until);
  }
  bool is_decided() {
    return budget_.only_best && std::ranges::all_of(alive(), [this](const Contender& candidate) {
             return candidate.line[0] == candidates_[0].line[0];
           });
  }

  // Judges each survivor on new deals. The result joins a mean whose past counts as `past` deals.
  // False if it was cut short, and then only the deals that all of them have met are counted.
  bool sample(i64 deals, i64 grain, float past, std::optional<Clock::time_point> until,
              const auto& judge) {
    std::vector<Evaluation> results(alive_ * deals);
    std::vector<u8> is_judged(results.size());
    parallel_for(std::ssize(results), grain, budget_.threads, stop_, [&](i64 begin, i64 end) {
      if (is_over(until)) return;
      TurnPlayer<G> player(game_, budget_.network, stop_);
      std::optional<Deal<G>> dealt;
      for (i64 at = begin; at < end; ++at) {
        if (!dealt || at % alive_ == 0) dealt = deal(dealt_ + at / alive_);
        results[at] = judge(player, *dealt, candidates_[at % alive_].line);
        is_judged[at] = 1;
      }
    });
    const i64 wanted =
        std::exchange(deals, (std::ranges::find(is_judged, 0) - is_judged.begin()) / alive_);
    if (deals == 0) return false;
    dealt_ += deals;
    for (i64 at = 0; Contender& candidate : alive()) {
      candidate.weight = past + static_cast<float>(deals);
      Evaluation mean;
      mean.add(candidate.expected, past / candidate.weight);
      for (i64 i = 0; i < deals; ++i) mean.add(results[i * alive_ + at], 1 / candidate.weight);
      candidate.expected = mean;
      candidate.merit = player_.merit(mean, view_.seat);
      candidate.visits += deals;
      ++at;
    }
    std::ranges::stable_sort(alive(), std::greater{}, &Candidate::merit);
    return deals == wanted;
  }

  void keep(i64 most) {
    for (; alive_ > most; --alive_) {
      Contender& dropped = candidates_[alive_ - 1];
      dropped.expected.add(candidates_[0].expected, -1);
      dropped.tree.reset();
      dropped.merit -= candidates_[0].merit;
    }
  }

  // The best lines are often one plan with small changes, so the best of other plans stay too.
  void survey() {
    const int width = effort_.width;
    for (const Candidate& found : player_.survey(deal(dealt_++), effort_.beam)) {
      candidates_.push_back({found});
    }
    alive_ = std::ssize(candidates_);
    std::vector<Move> plans;
    i64 kept = 0;
    for (i64 at = 0; at < alive_ && (at < width || std::ssize(plans) < width); ++at) {
      const Move plan = candidates_[at].line[0];
      const bool is_new = std::ranges::count(plans, plan) == 0;
      if (is_new) plans.push_back(plan);
      if (is_new || at < width) std::swap(candidates_[kept++], candidates_[at]);
    }
    keep(kept);
  }

  void finish_turns() {
    const int deals = kHasLuck ? std::max(2 * G::kExpert.deals, budget_.level > 1 ? 8 : 1) : 1;
    sample(deals, 2 * alive_, 0, {}, [this](auto& player, const auto& dealt, auto line) {
      return budget_.level > 1 ? player.look_ahead(dealt, line, 0) : player.glance(dealt, line);
    });
  }

  void drop_hopeless() {
    const float least = candidates_[0].expected.scores[view_.seat] - G::kExpert.doubt;
    const auto has_hope = [&](const Contender& candidate) {
      return candidate.expected.scores[view_.seat] >= least;
    };
    const auto first = candidates_.begin();
    keep(std::stable_partition(first, first + alive_, has_hope) - first);
  }

  void drop_variations() {
    std::vector<Move> plans;
    i64 kept = 0;
    for (Contender& candidate : alive()) {
      plans.push_back(candidate.line[0]);
      if (std::ranges::count(plans, plans.back()) > kLinesOfPlan) continue;
      std::swap(candidates_[kept++], candidate);
    }
    keep(kept);
  }

  // The turns of one round of a look ahead.
  int seats_counted() const {
    return !G::kTraits.is_cooperative && G::kExpert.rivals_beam == 0 ? game_.players() : 1;
  }
  int horizon() const {
    return (G::kExpert.horizon + seats_counted() - 1) / seats_counted() * seats_counted();
  }

  // A game that is nearly decided gets fewer, since its turns hardly change the chance of a win.
  // So does a large table, where a turn costs more and all the seats together would be slow.
  i64 turns_to_play() const {
    const i64 turns = game_.at_turn_start(view_.known) ? effort_.turns : effort_.turns_in_mid_turn;
    if (!kHasLuck || (game_.players() == 1 && !G::kTraits.is_cooperative)) return turns;
    const float chance = candidates_[0].expected.returns[view_.seat];
    const float openness = std::clamp(6 * chance * (1 - chance), 0.25F, 1.0F);
    const int crowding = std::max(2 * seats_counted() - 3, 1);
    return static_cast<i64>(openness * static_cast<float>(turns)) / crowding;
  }

  void look_ahead() {
    int width = effort_.width;
    const i64 turns = turns_to_play();
    if constexpr (kHasLuck) {
      drop_variations();
      // Halving gives each survivor a deal in every round, which takes two for each candidate.
      width = static_cast<int>(std::clamp<i64>(turns / horizon() / 2, 2, width));
    }
    keep(width);
    if (G::kExpert.doubt > 0) drop_hopeless();
    const int rounds = std::max<int>(std::bit_width(static_cast<u64>(alive_ - 1)), 1);
    const i64 turns_of_round = turns / rounds;
    float past = G::kExpert.trust;
    for (int round = rounds; round > 0 && alive_ > 1 && !is_decided(); --round) {
      std::optional<Clock::time_point> until = budget_.deadline;
      if (until) *until -= (*until - Clock::now()) * (round - 1) / round;
      if constexpr (kHasLuck) {
        play_on(turns_of_round / alive_, until, past);
      } else {
        grow_trees(std::max<i64>(turns_of_round / alive_, 1), until);
      }
      keep((alive_ + 1) / 2);
    }
  }

  // Against the clock these two begin with short steps.
  void play_on(i64 turns, std::optional<Clock::time_point> until, float& past) {
    const auto judge = [this](auto& player, const auto& dealt, auto line) {
      return player.look_ahead(dealt, line, horizon());
    };
    const i64 share = std::max<i64>(turns / horizon(), 1);
    for (i64 done = 0; done < share;) {
      const i64 step = until ? 1 + done / 16 : share;
      if (!sample(step, 1, past, until, judge)) break;
      past = candidates_[0].weight;
      done += step;
    }
  }

  void grow_trees(i64 turns, std::optional<Clock::time_point> until) {
    constexpr i64 kLongestStep = 64;
    const auto is_solved = [](const Contender& each) {
      return each.tree && each.tree->is_solved();
    };
    for (i64 done = 0; done < turns && !std::ranges::all_of(alive(), is_solved);) {
      if (is_over(until)) break;
      const i64 step = std::min(until ? 1 + done / 8 : turns - done, kLongestStep);
      parallel_for(alive_, 1, budget_.threads, stop_, [&](i64 begin, i64 end) {
        TurnPlayer<G> player(game_, budget_.network, stop_);
        for (Contender& each : alive().subspan(begin, end - begin)) {
          if (!each.tree) each.tree = std::make_unique<TurnTree<G>>(game_, deal(0), each);
          each.visits += each.tree->grow(player, step);
          each.expected = each.tree->expected(player);
          each.merit = player.merit(each.expected, view_.seat);
        }
      });
      done += step;
    }
    std::ranges::stable_sort(alive(), std::greater{}, &Candidate::merit);
  }

  std::vector<TurnStatistics> report() {
    const Contender& best = candidates_[0];
    std::ranges::stable_sort(std::span(candidates_).subspan(1), std::greater{}, &Candidate::merit);
    std::vector<TurnStatistics> turns;
    for (const Contender& candidate :
         std::span(candidates_).first(budget_.only_best ? 1 : candidates_.size())) {
      Evaluation expected = candidate.expected;
      if (&candidate != &best) expected.add(best.expected, 1);
      const std::span<const Move> line = candidate.line;
      expected = reported(game_, expected, budget_.level, view_.seat);
      turns.push_back({{line.begin(), line.end()}, expected, candidate.visits});
    }
    if constexpr (PlansForTeam<G>) cut_plans(turns);
    return turns;
  }

  // Leaves the mover's own part of each plan, and the best of the plans that then end alike.
  void cut_plans(std::vector<TurnStatistics>& turns) const {
    std::vector<TurnStatistics> parts;
    std::vector<decltype(fingerprint(view_.known))> ends;
    for (TurnStatistics& turn : turns) {
      State state = view_.known;
      std::size_t length = 0;
      do {
        game_.apply(state, turn.line[length++]);
      } while (length < turn.line.size() && !ends_turn(game_, state, view_.seat));
      turn.line.resize(length);
      if (std::ranges::count(ends, fingerprint(state)) != 0) continue;
      ends.push_back(fingerprint(state));
      parts.push_back(std::move(turn));
    }
    turns = std::move(parts);
  }

  const G& game_;
  const SeatView<State> view_;
  const ExpertBudget budget_;
  const ExpertEffort effort_;
  u64 key_;
  Stop& stop_;
  TurnPlayer<G> player_;
  // The first `alive_` are still compared, and the best of them is first.
  std::vector<Contender> candidates_;
  i64 alive_ = 0;
  i64 dealt_ = 0;
};

}  // namespace lowlands
