#include "lowlands/games/arle/bot/lookahead.hpp"

#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {
namespace {

// Past these the walk takes the first move only. No action of the shipped sets comes near them.
constexpr int kMaxBranchings = 20'000;
constexpr int kMaxNesting = 40;

// The least Peat that any moor has, which is the nearest land to be won.
int least_peat(const Farm& farm) {
  int least = farm.moors[kBoardwalk] != 0 ? farm.moors[kBoardwalk] : kMaxMoorPeat;
  for (int peat = kMaxMoorPeat; peat > 0; --peat) {
    if (farm.moors[peat] != 0) least = std::min(least, peat);
  }
  return least;
}

// The pieces that the player could return to make room for what these parts offer.
u32 equipment_in_the_way(const Components& c, const Farm& farm, const Action& action, u32 parts) {
  const u32 crowded = low_bits(kEquipmentKinds) & ~equipment_with_room(c, farm);
  for (const int part : Bits(parts)) {
    const Effect& effect = action.effects[part];
    if (effect.kind == Kind::kEquipment && (effect.options & crowded) != 0) {
      return crowded & idle_equipment(farm);
    }
  }
  return 0;
}

// The legal moves, less the any-time actions that can wait until the action is over.
Moves pressing_moves(const Components& c, const State& state) {
  if (is_at_rest(state) && state.prompt != Prompt::kHouse) return legal_moves(c, state);
  Moves moves;
  offer_answers(c, state, moves);
  if (state.prompt == Prompt::kChoice && has_window(c, state)) {
    moves.add_bits(
        move_of(Verb::kReturn),
        equipment_in_the_way(c, state.farm(), c.actions[state.action], open_parts(c, state)));
  }
  return moves;
}

bool is_next_sale(const Components& c, const State& state, Move move) {
  const Destination& place = c.destinations[state.destination - 1];
  const int sale = verb_of(move) == Verb::kSellMoor
                       ? place.moor_sale
                       : std::ranges::find(place.offers, move, &Offer::move)->sale;
  return state.sold >> sale == 0;
}

// Leaves out what gives something away, what can as well wait, and other orders of the same steps.
bool is_sensible(const Components& c, const State& state, const Moves& legal, Move move) {
  const auto [verb, subject] = kMeanings<Verb>[move];
  const bool may_load = state.phase == Phase::kEndOfWork && state.prompt == Prompt::kClose;
  switch (verb) {
    case Verb::kBlock: return false;
    case Verb::kRelease: return state.prompt == Prompt::kCrowded;
    case Verb::kReturn: return state.prompt == Prompt::kChoice;
    case Verb::kLoad: return may_load;
    case Verb::kUse: return may_load || c.action_of(subject).effects[0].kind != Kind::kLoadPeat;
    case Verb::kAdvance: return (state.tools_moved & low_bits(subject)) == 0;
    case Verb::kCut:
      return (subject + 1 == kBoardwalk ? state.farm().moors[kBoardwalk] : subject + 1) ==
             least_peat(state.farm());
    case Verb::kSell:
    case Verb::kSellMoor: return is_next_sale(c, state, move);
    case Verb::kPay:
      return (subject != kTimber && subject != kBrick) ||
             !legal.contains(move_of(Verb::kPay, subject - kTimber + kWood));
    default: return true;
  }
}

bool is_gift(Verb verb) {
  return verb == Verb::kTake || verb == Verb::kTakeGoods || verb == Verb::kCut ||
         verb == Verb::kMoveDikes;
}

// Repeats of one verb commute, so they are tried in ascending order only.
bool is_out_of_order(const State& state, Move last, Move move) {
  const Verb verb = verb_of(move);
  return move < last && verb == verb_of(last) && state.prompt != Prompt::kChoice &&
         (verb == Verb::kTake || verb == Verb::kConvert || verb == Verb::kLay ||
          verb == Verb::kReplace || verb == Verb::kRelease || verb == Verb::kBreed);
}

Moves moves_until_rest(const Components& c, const State& state, Move last) {
  if (is_at_rest(state)) return {};
  if (state.prompt != Prompt::kClose) return sensible_moves(c, state, last);
  Moves ending;
  ending.add(move_of(Verb::kEndTurn));
  return ending;
}

}  // namespace

bool is_at_rest(const State& state) {
  if (state.prompt == Prompt::kClose) return state.phase != Phase::kAction;
  return state.prompt == Prompt::kWorker || state.prompt == Prompt::kHouse ||
         state.prompt == Prompt::kNone;
}

bool is_settling_up(const State& state) {
  return state.phase == Phase::kVehiclesEmptied || state.phase == Phase::kSustenance ||
         state.phase == Phase::kSustenanceDue;
}

Move settling_move(const Components& c, const State& state) {
  Moves answers;
  offer_answers(c, state, answers);
  Move best = answers.nth(0);
  if (verb_of(best) != Verb::kPay || subject_of(best) < kSheep) return best;
  const auto herd = [&state](Move move) { return state.farm().stock[subject_of(move)]; };
  answers.for_each([&](Move move) { best = herd(move) > herd(best) ? move : best; });
  return best;
}

State settled_up(const Components& c, State state) {
  while (is_settling_up(state)) apply(c, state, settling_move(c, state));
  return state;
}

Moves sensible_moves(const Components& c, const State& state, Move last) {
  const Moves pressing = pressing_moves(c, state);
  Moves moves;
  bool has_gift = false;
  pressing.for_each([&](Move move) {
    if (move == move_of(Verb::kDone) || is_out_of_order(state, last, move)) return;
    if (!is_sensible(c, state, pressing, move)) return;
    moves.add(move);
    has_gift |= is_gift(verb_of(move));
  });
  moves.add_if(!has_gift && pressing.contains(move_of(Verb::kDone)), move_of(Verb::kDone));
  return moves.count() != 0 ? moves : pressing;
}

void for_each_clearance(const Components& c, const State& state, const ClearanceVisitor& visit) {
  const Farm& farm = state.farm();
  if (state.prompt != Prompt::kWorker || !c.workers_must_act) return;
  for (const int piece : Bits(idle_equipment(farm) & ~equipment_with_room(c, farm))) {
    State cleared = state;
    apply(c, cleared, move_of(Verb::kReturn, piece));
    Moves placements;
    legal_moves(c, cleared).for_each([&](Move move) {
      if (verb_of(move) != Verb::kPlace) return;
      const Action& action = c.actions[subject_of(move)];
      placements.add_if(has_bit(equipment_in_the_way(c, farm, action, action.all_parts), piece),
                        move);
    });
    if (placements.count() != 0) visit(move_of(Verb::kReturn, piece), cleared, placements);
  }
}

void Walk::branch(const State& state, const Moves& moves, int nesting) {
  ++branchings_;
  const std::size_t length = line.size();
  moves.for_each([&](Move move) {
    follow(state, move, nesting + 1);
    line.resize(length);
  });
}

void Walk::follow(State state, Move move, int nesting) {
  const int seat = state.turn;
  while (true) {
    line.push_back(move);
    apply(c_, state, move);
    const Moves moves = state.turn == seat ? onward_(c_, state, move) : Moves{};
    if (moves.count() == 0) return visit_(state, line);
    if (moves.count() > 1 && nesting < kMaxNesting && branchings_ < kMaxBranchings) {
      return branch(state, moves, nesting);
    }
    move = moves.nth(0);
  }
}

// The positions at rest that the mover's sensible moves lead to, or those at which the other player
// takes over.
void Game::for_each_successor(const State& state, const SuccessorVisitor<State>& visit) const {
  Evaluator<Game> evaluator(*this);
  Walk walk(c_, moves_until_rest, [&](const State& next, std::span<const Move> line) {
    visit(next, evaluator.score(settled_up(c_, next), state.turn), line);
  });
  walk.branch(state, sensible_moves(c_, state));
  for_each_clearance(c_, state, [&walk](Move move, const State& cleared, const Moves& placements) {
    walk.line = {move};
    walk.branch(cleared, placements);
  });
}

}  // namespace lowlands::arle
