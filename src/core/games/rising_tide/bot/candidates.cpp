// The short list: a beam search through the team's steps, up to the draw. A step is a whole action,
// event or choice of a station's cube. Teammates pass in their windows unless a plan has them play.
//
// Most steps gain about as much in one plan as in another. So each is evaluated once, where it is
// first legal, and a plan's continuations are ranked by that gain without being played.
#include <algorithm>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "lowlands/games/rising_tide/bot/judge.hpp"
#include "lowlands/games/rising_tide/game.hpp"
#include "lowlands/kit/evaluator.hpp"

namespace lowlands::rising_tide {
namespace {

struct Breadth {
  // While actions are left, the beam holds the best plans, and the best of each footing.
  int plans;
  int plans_of_footing;
  // The plans that are evaluated after the last action, and those that are listed.
  int endings;
  int results;
  // The number of answers to a step's first question that are followed up.
  std::size_t ways;
  // If not, an event is tried wherever it may be played at the start of a line.
  bool waits_with_events;
};
constexpr Breadth kForUsers{80, 2, 200, 200, 3, false};
constexpr Breadth kForGreedy{24, 1, 32, 1, 2, true};

constexpr Move kPassing = move_of(Verb::kPass);
// With a supply of fewer cubes, a Storm or a flood may end the game before the water flows.
constexpr int kPressingSupply = 6;

constexpr bool is_journey(Verb verb) { return verb >= Verb::kDrive && verb <= Verb::kEmbark; }

// An event loses nothing by waiting for the last window in which it does the same.
bool is_due(const Components& c, const State& state, Move event) {
  if (state.prompt == Prompt::kHandLimit) return true;
  switch (effect_of(c, event)) {
    case Effect::kExtraActions:
    case Effect::kDelayStorms:
    case Effect::kSwapCards:
    case Effect::kGiveCards:
    case Effect::kGatherPawns:
    case Effect::kMovePawnsBeside: return state.actions > 0;
    case Effect::kSkipDikesFail: return state.phase == Phase::kDikesFail;
    case Effect::kShieldRegion: return state.actions == 0;
    default:
      if (state.phase <= Phase::kPumps && turns_left(c, state) == 0) return true;
      return state.phase == Phase::kWaterFlows ||
             (state.actions == 0 && state.water_supply < kPressingSupply);
  }
}

// Two numbers that tell what a move meets on the board: its place, and the pieces there.
std::pair<int, int> circumstances(const Components& c, const State& state, Move move) {
  constexpr int kDepths = kMaxSeaLevel + 1;
  const auto [verb, subject] = kMeanings<Verb>[move];
  const int here =
      state.prompt == Prompt::kAction ? state.pawns[state.actor] : state.pending.region;
  switch (verb) {
    case Verb::kPlay: return {state.pawns[state.turn], 0};
    case Verb::kDirect: return {state.pawns[subject], 0};
    case Verb::kBuild: return {here, popcount(state.buildings[subject % kFree])};
    case Verb::kPump:
      return {here,
              kDepths * (state.diked & c.locations_of[subject]).count() + state.water.at(subject)};
    case Verb::kDike: {
      const auto [one, other] = c.sides[subject];
      return {kDepths * state.water.at(one) + state.water.at(other), state.dikes[subject]};
    }
    default: return {here, 0};
  }
}

// The network has seen no setup, and in the last turn only a win counts.
const Network* if_of_use(const Components& c, const State& state, const Network* network) {
  return state.phase > Phase::kPumps || turns_left(c, state) > 0 ? network : nullptr;
}

// Its plans are paused positions, and so have one action more than is left.
class ShortList {
 public:
  ShortList(const Components& c, const State& root, const Network* network, const Breadth& breadth)
      : c_(c), root_(root), breadth_(breadth), judge_(c, root, if_of_use(c, root, network)) {
    plans_.reserve(std::size_t{16} * breadth.plans);
    plans_.push_back({paused(root), judge_.value(paused(root))});
  }

  void run(const LineVisitor& visit) {
    const bool is_free = root_.actions > 0 && root_.prompt <= Prompt::kEvent;
    if (is_free) {
      is_new(plans_[0].state);
      play_events(0);
    } else {
      for (const Way& way : ways_from(root_, plans_[0].state, breadth_.ways)) {
        keep({0, 0, way.line[0], std::span(way.line).subspan(1)});
      }
    }
    const int first = is_free ? 0 : 1;
    for (int actions = c_.most_actions; actions > 0; --actions) take_action(first, actions);

    std::vector<std::pair<float, int>> results;
    for (int index = first; index < std::ssize(plans_); ++index) {
      results.emplace_back(-plans_[index].value, index);
    }
    // Once a card is drawn, other luck would come between the expert and its comparison.
    const bool draws_next = root_.phase != Phase::kSetup && root_.phase <= Phase::kPumps &&
                            root_.deck.revealed_count == 0;
    const int most = draws_next || !breadth_.waits_with_events ? breadth_.results : 1;
    const auto end = results.begin() + std::min<std::ptrdiff_t>(std::ssize(results), most);
    std::ranges::partial_sort(results, end);
    for (const auto& result : std::span(results.begin(), end)) visit(whole_line(result.second));
  }

 private:
  struct Way {
    Line line;
    float gain;
  };
  struct Plan {
    State state;
    float value;
    // It extends plan `parent` by this stretch of `moves_`.
    int parent = -1;
    std::size_t begin = 0;
    std::size_t end = 0;
  };
  // A continuation that has not been played yet.
  struct Lead {
    float estimate;
    int parent;
    Move move;
    std::span<const Move> answers;
  };

  bool may_try(const State& state, Move event) const {
    if (effect_of(c_, event) == Effect::kDelayStorms) return state.prompt == Prompt::kHandLimit;
    const bool is_start = &state == &root_;
    return (is_start && !breadth_.waits_with_events) || is_due(c_, state, event);
  }

  // What `change` does to the value of the root. It is worked out once for each `gain`.
  float gain_at_root(std::optional<float>& gain, auto&& change) {
    if (!gain) {
      State state = plans_[0].state;
      change(state);
      gain = judge_.value(state) - plans_[0].value;
    }
    return *gain;
  }

  // A journey trades one place for another, and may cost a card.
  float journey_gain(const State& state, Verb verb, int to) {
    const int mover = state.turn;
    const auto place = [&](int region) {
      return gain_at_root(places_[region], [&](State& root) { root.pawns[mover] = region; });
    };
    const int from = state.pawns[mover];
    const float gain = place(to) - place(from);
    if (verb != Verb::kSail && verb != Verb::kCharter) return gain;
    const int card = verb == Verb::kSail ? to : from;
    return gain + gain_at_root(discards_[card], [&](State& root) { root.discard(mover, card); });
  }

  // The dike that is missed least. It has no rivals, which would fill the beam with one plan.
  Choice spare_dike(Locations among) {
    Choice best;
    (among & root_.diked).for_each([&](int at) {
      best.consider(move_of(Verb::kRemove, at),
                    gain_at_root(spares_[at], [&](State& root) { remove_dike(c_, root, at); }));
    });
    return best;
  }

  // Gives the best answer to each question of a step.
  void answer_questions(State& state, Line& line) {
    while (state.prompt > Prompt::kEvent) {
      Choice best;
      if (state.prompt == Prompt::kSpareDike) {
        best = spare_dike(state.diked - Locations::only(state.pending.location));
      }
      if (best.move == kNoMove) {
        legal_moves(c_, state).for_each([&](Move move) {
          if (verb_of(move) != Verb::kPlay) best.consider(move, judge_.rate(state, move));
        });
      }
      line.push_back(best.move);
      apply(c_, state, best.move);
    }
  }

  // The best few ways to go on from a decision that is not an action. `state` is `real`, paused.
  // Their gains are whole values.
  std::vector<Way> ways_from(const State& real, const State& state, std::size_t most) {
    const auto way = [&](Move move) {
      Way found{{move}, 0};
      State after = move == kPassing ? state : judge_.child(state, move);
      if (move != kPassing) answer_questions(after, found.line);
      found.gain = judge_.value(after);
      return found;
    };
    const Moves moves = legal_moves(c_, real);
    std::vector<Choice> firsts;
    moves.for_each([&](Move move) {
      // Stations run in the order of their regions.
      const bool is_station = state.pending.task == kOperateTask && verb_of(move) == Verb::kRegion;
      if (is_station && move != moves.nth(0)) return;
      if (verb_of(move) == Verb::kPlay && !may_try(real, move)) return;
      const bool is_whole = verb_of(move) == Verb::kPlay || move == kPassing;
      firsts.push_back({move, is_whole ? way(move).gain : judge_.rate(state, move)});
    });
    std::ranges::stable_sort(firsts, std::greater{}, &Choice::value);
    // The choice of a region for a pawn is a journey, and all of those count.
    const Effect effect = task_of(c_, state).effect;
    const bool moves_pawn = effect == Effect::kDirect || effect == Effect::kGatherPawns ||
                            effect == Effect::kMovePawnsBeside;
    if (state.prompt == Prompt::kSpareDike) most = 1;
    if (!moves_pawn || state.prompt != Prompt::kRegion)
      firsts.resize(std::min(firsts.size(), most));
    std::vector<Way> ways;
    ways.reserve(firsts.size());
    for (const Choice& choice : firsts) ways.push_back(way(choice.move));
    return ways;
  }

  // The answers that may follow a step's first move. They are found with dikes to spare.
  std::vector<Way> weigh_ways(State state, Move move) {
    state.dike_supply = std::max<int>(state.dike_supply, kMaxCount + 1);
    const State begun = judge_.child(state, move);
    std::vector<Way> ways;
    if (begun.prompt > Prompt::kEvent) {
      ways = ways_from(begun, begun, breadth_.ways);
    } else {
      ways.push_back({{}, judge_.value(begun)});
    }
    const float base = judge_.value(state);
    for (Way& way : ways) way.gain -= base;
    return ways;
  }

  // Two steps are taken to gain alike if they have the same move and circumstances.
  const std::vector<Way>& ways_of(const State& state, Move move) {
    const auto [place, pieces] = circumstances(c_, state, move);
    const auto [entry, is_new] = ways_.try_emplace((u64{1} * move << 32) | (place << 16) | pieces);
    if (is_new) entry->second = weigh_ways(state, move);
    return entry->second;
  }

  // False if an earlier plan has come to the same, with at least as many actions to spare.
  bool is_new(State position) {
    position.actions = 0;
    return seen_.insert(hash_state(&position, sizeof position)).second;
  }

  // Plays a lead, and keeps it if it is new.
  bool keep(const Lead& lead) {
    Plan plan{plans_[lead.parent].state, 0, lead.parent, moves_.size()};
    State& state = plan.state;
    const auto play = [&](Move move) {
      moves_.push_back(move);
      apply(c_, state, move);
    };
    while (state.prompt == Prompt::kEvent && !legal_moves(c_, state).contains(lead.move)) {
      play(kPassing);
    }
    play(lead.move);
    // The answers were found in another plan, and may not all fit this one.
    for (const Move answer : lead.answers) {
      if (state.prompt <= Prompt::kEvent || !legal_moves(c_, state).contains(answer)) break;
      play(answer);
    }
    answer_questions(state, moves_);
    plan.end = moves_.size();
    if (!is_new(state)) return false;
    plan.value = judge_.value(state);
    plans_.push_back(plan);
    return true;
  }

  // Adds the plans in which some seat plays an event before the next action. After the first action
  // only a gathering of the pawns is tried, since its worth depends on where the mover has got to.
  void play_events(int index) {
    for (State state = plans_[index].state; state.phase != Phase::kOver; pass(c_, state)) {
      for (const int event : Bits(playable_events(c_, state, state.actor))) {
        const Move move = move_of(Verb::kPlay, event);
        if (index > 0 ? effect_of(c_, move) != Effect::kGatherPawns : !may_try(root_, move))
          continue;
        for (const Way& way : ways_of(state, move)) keep({0, index, move, way.line});
      }
      if (state.prompt != Prompt::kEvent) break;
    }
  }

  void add_leads(int index) {
    State state = plans_[index].state;
    while (state.prompt == Prompt::kEvent) pass(c_, state);
    const bool is_last = state.actions == 2;
    const float spare = state.dike_supply == 0 ? std::max(spare_dike(state.diked).value, -1e3F) : 0;
    const auto add = [&](Move move, float gain, std::span<const Move> answers = {}) {
      leads_.push_back({plans_[index].value + gain, index, move, answers});
    };
    legal_moves(c_, state).for_each([&](Move move) {
      const auto [verb, subject] = kMeanings<Verb>[move];
      if (verb == Verb::kPass || verb == Verb::kPlay) return;
      // A journey as the last action must be better than staying.
      if (is_journey(verb)) {
        const float gain = journey_gain(state, verb, subject);
        if (!is_last || gain > 0) add(move, gain);
        return;
      }
      for (const Way& way : ways_of(state, move)) {
        if (verb == Verb::kDirect && is_last && way.gain <= 0) continue;
        add(move, way.gain + (verb == Verb::kDike ? spare : 0), way.line);
      }
    });
  }

  // A journey or a pump may gain nothing until something is done with it. So plans compete within
  // their footing: the pawn's region, whether its card is in the hand, and the water there.
  static constexpr int kFootings = kMaxSpaces * 2 * (kMaxSeaLevel + 1);
  int footing(const Lead& lead) const {
    const State& state = plans_[lead.parent].state;
    const auto [verb, subject] = kMeanings<Verb>[lead.move];
    int here = is_journey(verb) ? subject : state.pawns[state.turn];
    if (verb == Verb::kDirect && subject == state.turn && !lead.answers.empty()) {
      here = kMeanings<Verb>[lead.answers[0]].subject;
    }
    const int cards = here < kMaxLowRegions ? state.hands[state.turn].count(here) : 0;
    const int has_card = static_cast<int>(cards > static_cast<int>(verb == Verb::kSail));
    const int pumped = static_cast<int>(verb == Verb::kPump && subject == here);
    return (2 * here + has_card) * (kMaxSeaLevel + 1) + state.water.at(here) - pumped;
  }

  // Extends the plans that have so many actions left.
  void take_action(int first, int actions) {
    leads_.clear();
    const int known = static_cast<int>(plans_.size());
    for (int index = first; index < std::ssize(plans_); ++index) {
      const State& state = plans_[index].state;
      if (state.actions != actions + 1 || Game::current_player(state) < 0) continue;
      if (index > 0 && index < known) play_events(index);
      add_leads(index);
    }
    std::ranges::stable_sort(leads_, std::greater{}, &Lead::estimate);
    int kept = 0;
    std::array<int, kFootings> alike{};
    for (const Lead& lead : leads_) {
      if (actions == 1 && kept == breadth_.endings) break;
      int& of_footing = alike[footing(lead)];
      const bool has_room =
          actions == 1 || kept < breadth_.plans || of_footing < breadth_.plans_of_footing;
      if (has_room && keep(lead)) {
        ++kept;
        ++of_footing;
      }
    }
  }

  void append_line(int index, Line& line) const {
    const Plan& plan = plans_[index];
    if (plan.parent > 0) append_line(plan.parent, line);
    line.insert(line.end(), moves_.begin() + plan.begin, moves_.begin() + plan.end);
  }

  // A plan's moves, and then those that give up its other actions and run the stations.
  Line whole_line(int index) {
    Line planned;
    append_line(index, planned);
    Line line;
    State state = root_;
    // A paused position may go on where the real one has ended.
    const auto play = [&](const Line& moves) {
      for (const Move move : moves) {
        if (Game::current_player(state) < 0 || !legal_moves(c_, state).contains(move)) return;
        line.push_back(move);
        apply(c_, state, move);
      }
    };
    play(planned);
    while (root_.phase <= Phase::kPumps && state.deck.size == root_.deck.size &&
           state.phase != Phase::kSetup && Game::current_player(state) >= 0) {
      play(state.actions > 0 ? Line{kPassing} : ways_from(state, paused(state), 1)[0].line);
    }
    return line;
  }

  const Components& c_;
  const State& root_;
  const Breadth breadth_;
  Judge judge_;
  std::vector<Plan> plans_;
  Line moves_;
  std::vector<Lead> leads_;
  std::unordered_set<u64> seen_;
  // Its entries never move, so leads may point at their answers.
  std::unordered_map<u64, std::vector<Way>> ways_;
  std::array<std::optional<float>, kMaxSpaces> places_;
  std::array<std::optional<float>, kMaxLowRegions> discards_;
  std::array<std::optional<float>, kMaxLocations> spares_;
};

// A move that needs no weighing, or kNoMove. No evaluation foresees what revealing the top cards
// gains, and it can only put a Storm off.
Move obvious_move(const Components& c, const State& state) {
  if (state.prompt > Prompt::kEvent) return kNoMove;
  bool has_choice = state.prompt == Prompt::kAction;
  for (const int event : Bits(playable_events(c, state, state.actor))) {
    const Move move = move_of(Verb::kPlay, event);
    if (effect_of(c, move) == Effect::kDelayStorms) return move;
    has_choice |= is_due(c, state, move);
  }
  return has_choice ? kNoMove : kPassing;
}

}  // namespace

void Game::for_each_candidate(const State& state, const LineVisitor& visit) const {
  // A turn of the setup has few results, and the network has seen none of them.
  if (state.phase == Phase::kSetup) return Defaults::for_each_candidate(state, visit);
  Breadth breadth = kForUsers;
  if (const Move move = obvious_move(c_, state); move != kNoMove && move != kPassing) {
    visit({&move, 1});
    --breadth.results;
  }
  ShortList(c_, state, own_network(*this), breadth).run(visit);
}

void Game::for_each_plan(const State& state, const Network& network, int beam,
                         const LineVisitor& visit) const {
  if (const Move move = obvious_move(c_, state); move != kNoMove) return visit({&move, 1});
  ShortList(c_, state, &network, Breadth{beam, 1, 2 * beam, beam / 2, 2, true}).run(visit);
}

Move Game::greedy(const State& state, const Moves& /*moves*/, Rng& /*rng*/) const {
  Move move = obvious_move(c_, state);
  if (move != kNoMove) return move;
  ShortList(c_, state, own_network(*this), kForGreedy).run([&move](auto line) { move = line[0]; });
  return move;
}

}  // namespace lowlands::rising_tide
