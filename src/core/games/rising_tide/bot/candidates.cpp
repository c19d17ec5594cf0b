// The short list of a turn's results: a beam search through the mover's steps. A step is a whole
// action, event or choice of a station's cube.
//
// Most steps gain about as much in one plan as in another. So each is evaluated once, where it is
// first legal, and a plan's continuations are ranked by that gain without being played.
#include <algorithm>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "lowlands/games/rising_tide/bot/judge.hpp"
#include "lowlands/games/rising_tide/game.hpp"

namespace lowlands::rising_tide {
namespace {

// While actions are left, the beam holds the best plans, and the best of each footing.
constexpr int kBestPlans = 80;
constexpr int kBestPlansOfFooting = 2;
constexpr int kMostResults = 200;
// The number of answers to a step's first question that are followed up.
constexpr std::size_t kWaysOfStep = 3;

// A journey or a pump may gain nothing until something is done with it. So plans compete within
// their footing: the pawn's region, whether its card is in the hand, and the water there.
constexpr int kFootings = kMaxSpaces * 2 * (kRegionCapacity + 1);
int footing(const State& state) {
  const int here = state.pawns[state.turn];
  const int has_card = static_cast<int>(has_bit(state.hands[state.turn].regions(), here));
  return (2 * here + has_card) * (kRegionCapacity + 1) + state.water.at(here);
}

// Two numbers that tell what a move meets on the board: its place, and the pieces there.
std::pair<int, int> circumstances(const Components& c, const State& state, Move move) {
  constexpr int kDepths = kMaxSeaLevel + 1;
  const auto [verb, subject] = kMeanings<Verb>[move];
  const int here =
      state.prompt == Prompt::kAction ? state.pawns[state.actor] : state.pending.region;
  switch (verb) {
    case Verb::kPlay: return {};
    case Verb::kDirect: return {state.pawns[subject], 0};
    case Verb::kBuild: return {here, popcount(state.buildings[subject % kFree])};
    case Verb::kPump:
      return {here,
              kDepths * (state.diked & c.locations_of[subject]).count() + state.water.at(subject)};
    case Verb::kDike: {
      const auto [one, other] = c.sides[subject];
      return {kDepths * state.water.at(one) + state.water.at(other),
              2 * state.dikes[subject] + std::min<int>(state.dike_supply, 1)};
    }
    default: return {here, 0};
  }
}

class ShortList {
 public:
  ShortList(const Components& c, const State& root, Rng& rng)
      : c_(c), mover_(root.actor), judge_(c, root, rng) {
    plans_.reserve(std::size_t{4} * kMostResults);
    plans_.push_back({root, judge_.value(paused(root))});
  }

  void run(const LineVisitor& visit) {
    for (std::size_t next = 0; next < plans_.size();) {
      leads_.clear();
      for (; next < plans_.size(); ++next) {
        if (next == 0 || !is_result(plans_[next].state)) add_leads(static_cast<int>(next));
      }
      follow_best_leads();
    }
    // An action that is left counts as a cube, as it does in the chance of winning.
    std::vector<std::pair<float, int>> results;
    for (int index = 1; index < std::ssize(plans_); ++index) {
      const Plan& plan = plans_[index];
      if (!is_result(plan.state)) continue;
      results.emplace_back(-plan.value - static_cast<float>(plan.state.actions), index);
    }
    // Should every plan have run into another that was given up, the first step is the line.
    if (results.empty()) results.emplace_back(0, 1);
    std::ranges::sort(results);
    results.resize(std::min<std::size_t>(results.size(), kMostResults));
    Line line;
    for (const auto& result : results) {
      line.clear();
      append_line(result.second, line);
      visit(line);
    }
  }

 private:
  // One way to take a step: the answers that follow its first move.
  struct Way {
    Line answers;
    float gain;
  };
  struct Plan {
    State state;
    float value;
    // It extends plan `parent` by a move and its answers.
    int parent = -1;
    Move move = kNoMove;
    std::span<const Move> answers{};
  };
  // A continuation that has not been played yet.
  struct Lead {
    float estimate;
    int parent;
    Move move;
    std::span<const Move> answers;
  };

  bool is_result(const State& state) const {
    return Game::current_player(state) != mover_ || at_turn_start(c_, state);
  }

  void append_line(int index, Line& line) const {
    const Plan& plan = plans_[index];
    if (plan.parent > 0) append_line(plan.parent, line);
    line.push_back(plan.move);
    line.insert(line.end(), plan.answers.begin(), plan.answers.end());
  }

  // What `change` does to the value of the root. It is worked out once for each `gain`.
  float gain_at_root(std::optional<float>& gain, auto&& change) {
    if (!gain) {
      State state = paused(plans_[0].state);
      change(state);
      gain = judge_.value(state) - plans_[0].value;
    }
    return *gain;
  }

  // A journey trades one place for another, and may cost a card.
  float journey_gain(const State& state, Verb verb, int to) {
    const auto place = [this](int region) {
      return gain_at_root(places_[region], [&](State& root) { root.pawns[mover_] = region; });
    };
    const int from = state.pawns[mover_];
    const float gain = place(to) - place(from);
    if (verb != Verb::kSail && verb != Verb::kCharter) return gain;
    const int card = verb == Verb::kSail ? to : from;
    return gain + gain_at_root(discards_[card], [&](State& root) { root.discard(mover_, card); });
  }

  std::vector<Way> weigh_ways(const State& state, Move move) {
    const State before = paused(state);
    const State begun = judge_.child(before, move);
    const float base = judge_.value(before);
    if (begun.prompt <= Prompt::kEvent || begun.actor != mover_) {
      return {{{}, judge_.value(begun) - base}};
    }
    std::vector<Choice> answers;
    legal_moves(c_, begun).for_each([&](Move answer) {
      if (verb_of(answer) != Verb::kPlay) answers.push_back({answer, judge_.rate(begun, answer)});
    });
    // The Director's choice of a region is a journey, and all of those count.
    if (verb_of(move) != Verb::kDirect) {
      std::ranges::stable_sort(answers, std::greater{}, &Choice::value);
      answers.resize(std::min(answers.size(), kWaysOfStep));
    }
    std::vector<Way> ways;
    for (const Choice& answer : answers) {
      State after = judge_.child(begun, answer.move);
      Line line{answer.move};
      const float gain = judge_.finish(after, &line) - base;
      ways.push_back({std::move(line), gain});
    }
    return ways;
  }

  // Two steps are taken to gain alike if they have the same move, question and circumstances.
  const std::vector<Way>& ways_of(const State& state, Move move) {
    const auto [place, pieces] = circumstances(c_, state, move);
    const u64 key = std::bit_cast<u64>(std::array{
        static_cast<u16>(move), static_cast<u16>(place), static_cast<u16>(pieces),
        static_cast<u16>(kPrompts * state.pending.task + static_cast<int>(state.prompt))});
    const auto [entry, is_new] = ways_.try_emplace(key);
    if (is_new) entry->second = weigh_ways(state, move);
    return entry->second;
  }

  void add_leads(int index) {
    const Plan& plan = plans_[index];
    const State& state = plan.state;
    const auto add = [&](Move move, float gain, std::span<const Move> answers = {}) {
      leads_.push_back({plan.value + gain, index, move, answers});
    };
    // Events are left to the start of the line and to the window after the last action.
    const bool plays_events =
        index == 0 || (state.prompt == Prompt::kEvent && state.phase != Phase::kPumps);
    const Moves moves = legal_moves(c_, state);
    moves.for_each([&](Move move) {
      const auto [verb, subject] = kMeanings<Verb>[move];
      if (verb == Verb::kPass) return add(move, 0);
      if (verb == Verb::kPlay && !plays_events) return;
      // Stations run in the order of their regions.
      if (state.pending.task == kOperateTask && verb == Verb::kRegion) {
        if (move == moves.nth(0)) add(move, 0);
        return;
      }
      // A journey as the last action must be better than staying.
      if (verb >= Verb::kDrive && verb <= Verb::kEmbark) {
        const float gain = journey_gain(state, verb, subject);
        if (state.actions > 1 || gain > 0) add(move, gain);
        return;
      }
      for (const Way& way : ways_of(state, move)) {
        if (verb == Verb::kDirect && state.actions == 1 && way.gain <= 0) continue;
        add(move, way.gain, way.answers);
      }
    });
  }

  Plan played(const Lead& lead) const {
    Plan plan{plans_[lead.parent].state, lead.estimate, lead.parent, lead.move};
    apply(c_, plan.state, lead.move);
    // The answers were found in another plan, and may not all fit this one.
    for (const Move answer : lead.answers) {
      if (is_result(plan.state) || !legal_moves(c_, plan.state).contains(answer)) break;
      apply(c_, plan.state, answer);
      plan.answers = lead.answers.first(plan.answers.size() + 1);
    }
    return plan;
  }

  // False if an earlier plan has come to the same, with at least as many actions to spare.
  bool keep(Plan plan) {
    const bool acts_next = plan.state.prompt == Prompt::kAction && !is_result(plan.state);
    State position = plan.state;
    if (acts_next) position.actions = 0;
    if (!seen_.insert(hash_state(&position, sizeof position)).second) return false;
    if (acts_next) plan.value = judge_.value(plan.state);
    plans_.push_back(plan);
    return true;
  }

  void follow_best_leads() {
    std::ranges::stable_sort(leads_, std::greater{}, &Lead::estimate);
    int going_on = 0;
    int ending = 0;
    std::array<int, kFootings> kept{};
    for (const Lead& lead : leads_) {
      if (plans_[lead.parent].state.actions <= 1 || verb_of(lead.move) == Verb::kPass) {
        if (ending < kMostResults) ending += static_cast<int>(keep(played(lead)));
      } else {
        const Plan plan = played(lead);
        int& alike = kept[footing(plan.state)];
        if ((going_on < kBestPlans || alike < kBestPlansOfFooting) && keep(plan)) {
          ++going_on;
          ++alike;
        }
      }
    }
  }

  const Components& c_;
  int mover_;
  Judge judge_;
  std::vector<Plan> plans_;
  std::vector<Lead> leads_;
  std::unordered_set<u64> seen_;
  // Its entries never move, so leads and plans may point at their answers.
  std::unordered_map<u64, std::vector<Way>> ways_;
  std::array<std::optional<float>, kMaxSpaces> places_;
  std::array<std::optional<float>, kMaxLowRegions> discards_;
};

}  // namespace

void Game::for_each_candidate(const State& state, const LineVisitor& visit) const {
  Rng rng(kCommonFutures);
  ShortList(c_, state, rng).run(visit);
}

}  // namespace lowlands::rising_tide
