// The short list of turns: every sensible way to finish the action, and after the few that evaluate
// best, the any-time actions that improve on them. A line that gives something away for no reason
// is listed only if it evaluates better than all before it.
#include <limits>
#include <utility>

#include "lowlands/games/arle/bot/lookahead.hpp"
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {
namespace {

// How many lines go on with one more any-time action, and how many of those a line may have.
constexpr int kBeamWidth = 6;
constexpr int kMaxAnyTimeActions = 8;
// In points: what an any-time action may lose and still be listed, since the next may regain it,
// and the head start of a line that has made new any-time actions possible.
constexpr float kSlack = 0.3F;
constexpr float kNewMeans = 2;

bool is_action_over(const State& state) {
  return state.prompt == Prompt::kClose && state.phase == Phase::kAction;
}

// The first cut of a part may be from any moor, since the evaluation tells them apart.
Moves listed_moves(const Components& c, const State& state, Move last) {
  Moves moves = sensible_moves(c, state, last);
  bool is_cutting = false;
  moves.for_each([&is_cutting](Move move) { is_cutting |= verb_of(move) == Verb::kCut; });
  if (is_cutting && state.prompt != Prompt::kRepeat) {
    moves.add_bits(move_of(Verb::kCut), moors_of(state.farm()) >> 1);
  }
  // Either fuel is listed, since that choice multiplies no other.
  if (state.phase == Phase::kSustenanceDue) offer_answers(c, state, moves);
  return moves;
}

Moves moves_within_action(const Components& c, const State& state, Move last) {
  if (state.prompt == Prompt::kNone || is_action_over(state) || at_turn_start(c, state)) return {};
  return listed_moves(c, state, last);
}

// Whether the farm has gained a Small House, a first Peat Boat or room on a vehicle.
bool has_new_means(const Components& c, const Farm& before, const Farm& after) {
  return after.small_houses() != before.small_houses() ||
         (after.stock[kPeatBoat] != 0 && before.stock[kPeatBoat] == 0) ||
         (loadable_sizes(c, after) & ~loadable_sizes(c, before)) != 0;
}

enum class AnyTime : u8 { kUseful, kGivingAway };

Moves any_time_moves(const Components& c, const State& state, AnyTime kind) {
  Moves offered;
  offer_any_time(c, state, offered);
  Moves moves;
  offered.for_each([&](Move move) {
    moves.add_if((verb_of(move) < Verb::kRelease) == (kind == AnyTime::kUseful), move);
  });
  return moves;
}

// A position in which only the ending of the turn is left.
struct Finished {
  float lead;
  float promise;  // The lead, and more for any-time actions that have only now become possible.
  State state;
  std::vector<Move> line;
};

class ShortList {
 public:
  ShortList(const Game& game, const State& start, const LineVisitor& visit)
      : game_(game),
        c_(game.components()),
        mover_(start.turn),
        farm_(start.farm()),
        evaluator_(game),
        visit_(visit),
        walk_(c_, moves_within_action, [this](const State& end, auto line) { reach(end, line); }) {}

  void list_from(const State& start) {
    if (is_action_over(start)) {
      reach(start, {});
    } else {
      list_actions(start);
    }
    for (int taken = 0; taken < kMaxAnyTimeActions && !beam_.empty(); ++taken) {
      for (const Finished& parent : std::exchange(beam_, {})) {
        walk_.line = parent.line;
        least_lead_ = parent.lead - kSlack;
        walk_.branch(parent.state, any_time_moves(c_, parent.state, AnyTime::kUseful));
        give_away(parent.state);
      }
    }
  }

 private:
  void list_actions(const State& start) {
    const bool is_in_window = at_turn_start(c_, start) && has_window(c_, start);
    Moves moves = listed_moves(c_, start, kNoMove);
    if (is_in_window) {
      any_time_moves(c_, start, AnyTime::kUseful).for_each([&](Move move) { moves.add(move); });
    }
    for_each_clearance(c_, start, [&moves](Move move, auto&&...) { moves.add(move); });
    walk_.branch(start, moves);
    if (is_in_window) give_away(start);
  }

  void give_away(const State& state) {
    least_lead_ = best_lead_;
    walk_.branch(state, any_time_moves(c_, state, AnyTime::kGivingAway));
  }

  void reach(const State& end, std::span<const Move> line) {
    State after = end;
    if (is_action_over(end)) apply(c_, after, move_of(Verb::kEndTurn));
    const float lead = Evaluator<Game>::lead(game_, evaluator_(settled_up(c_, after)), mover_);
    if (lead <= least_lead_) return;
    best_lead_ = std::max(best_lead_, lead);
    if (!is_action_over(end)) return visit_(line);
    const auto is_same = [&end](const Finished& other) {
      return std::memcmp(&other.state, &end, sizeof end) == 0;
    };
    if (std::ranges::any_of(beam_, is_same)) return;
    whole_.assign(line.begin(), line.end());
    whole_.push_back(move_of(Verb::kEndTurn));
    visit_(whole_);
    const float promise = lead + (has_new_means(c_, farm_, end.farm()) ? kNewMeans : 0);
    const auto place = std::ranges::upper_bound(beam_, promise, std::greater{}, &Finished::promise);
    if (place - beam_.begin() == kBeamWidth) return;
    beam_.insert(place, {lead, promise, end, {line.begin(), line.end()}});
    if (std::ssize(beam_) > kBeamWidth) beam_.pop_back();
  }

  const Game& game_;
  const Components& c_;
  int mover_;
  Farm farm_;  // As it was where the lines begin.
  Evaluator<Game> evaluator_;
  const LineVisitor& visit_;
  Walk walk_;
  std::vector<Finished> beam_;  // The best first.
  std::vector<Move> whole_;
  float least_lead_ = std::numeric_limits<float>::lowest();
  float best_lead_ = least_lead_;
};

}  // namespace

void Game::for_each_candidate(const State& state, const LineVisitor& visit) const {
  ShortList(*this, state, visit).list_from(state);
}

}  // namespace lowlands::arle
