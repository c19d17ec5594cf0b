// The course of the game: whose decision it is, what it is about, and what follows by itself.
#include "lowlands/base/flatten.hpp"
#include "lowlands/games/arle/game.hpp"
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {
namespace {

// Hands over to the other player if that one is still to come, and otherwise back to the starter.
bool hand_over(const Components& c, State& state) {
  state.turn ^= c.players - 1;
  return state.turn != state.starter;
}

void end_turn(const Components& c, State& state) {
  hand_over(c, state);
  state.phase = ++state.turns_taken == c.turns() ? Phase::kEndOfWork : Phase::kPlacement;
}

void end_half_year(const Components& c, State& state) {
  if (state.half_year + 1 == c.half_years) {
    state.phase = Phase::kBeforeScoring;
    return;
  }
  state.starter = state.turn = static_cast<u8>(next_starter(c, state));
  state.farms[0].workers = state.farms[1].workers = 0;
  state.turns_taken = 0;
  ++state.half_year;
  state.phase = Phase::kPlacement;
}

void offer_spaces(const Components& c, const State& state, Moves& moves) {
  const u32 open =
      spaces_in_reach(c, state) & ~state.occupied() & affordable_spaces(c, state.farm());
  moves.add_bits(move_of(Verb::kPlace),
                 c.workers_must_act ? workable_spaces(c, state, open) : open);
  moves.add_bits(move_of(Verb::kBlock), c.workers_must_act ? 0 : open);
  moves.add(move_of(Verb::kPass));
}

Move closing_move(Phase phase) {
  switch (phase) {
    case Phase::kAction: return move_of(Verb::kEndTurn);
    case Phase::kEndOfWork: return move_of(Verb::kEndWork);
    case Phase::kVehiclesEmptied: return move_of(Verb::kTakeStock);
    case Phase::kSustenance: return move_of(Verb::kSustain);
    default: return move_of(Verb::kFinish);
  }
}

void be_done(const Components& c, State& state) {
  switch (state.prompt) {
    case Prompt::kSale: state.destination = state.sold = 0; break;
    case Prompt::kCut: state.cuts = 0; break;
    case Prompt::kNewborn: breed_and_shear(c, state); break;
    default: leave_choice(c, state);
  }
}

// Whether all the newborns so far came without a choice.
bool is_first_breeding_choice(const Components& c, const State& state) {
  State earlier = state;
  earlier.newborn = {};
  while (earlier.newborn != state.newborn) {
    const Move move = forced_move(c, earlier);
    if (move == kNoMove || verb_of(move) != Verb::kBreed) return false;
    play(c, earlier, move);
  }
  return true;
}

}  // namespace

u32 spaces_in_reach(const Components& c, const State& state) {
  const u32 in_season = c.in_season(state);
  const bool has_special_action = c.players > 1 && (state.occupied() & ~in_season) == 0;
  return has_special_action ? low_bits(kSpaces) : in_season;
}

int next_starter(const Components& c, const State& state) {
  if (c.players == 1) return 0;
  const u32 out_of_season = ~c.in_season(state);
  if ((state.farms[0].workers & out_of_season) != 0) return 1;
  if ((state.farms[1].workers & out_of_season) != 0) return 0;
  return 1 - state.starter;
}

int workers_used(const Components& c, const State& state, int seat) {
  const int begun = state.turns_taken + (state.phase == Phase::kAction ? 1 : 0);
  return (begun + c.players - 1 - (seat ^ state.starter)) / c.players;
}

void offer_answers(const Components& c, const State& state, Moves& moves) {
  switch (state.prompt) {
    case Prompt::kWorker: offer_spaces(c, state, moves); break;
    case Prompt::kClose: moves.add(closing_move(state.phase)); break;
    case Prompt::kChoice:
    case Prompt::kRepeat: offer_choices(c, state, moves); break;
    case Prompt::kHouse: moves.add_bits(move_of(Verb::kUse), state.houses); break;
    case Prompt::kPayment: moves.add_bits(move_of(Verb::kPay), payable_goods(c, state)); break;
    case Prompt::kSale: offer_sales(c, state, moves); break;
    case Prompt::kVehicle:
      moves.add_bits(move_of(Verb::kVehicle), vehicle_choices(c, state));
      break;
    case Prompt::kCut:
      moves.add_bits(move_of(Verb::kCut), moors_of(state.farm()) >> 1);
      moves.add(move_of(Verb::kDone));
      break;
    case Prompt::kNewborn: {
      const u32 choices = breeding_choices(c, state);
      moves.add_bits(move_of(Verb::kBreed), choices & low_bits(kAnimals));
      moves.add_if(has_bit(choices, kAnimals), move_of(Verb::kDone));
      break;
    }
    case Prompt::kCrowded:
      moves.add_bits(move_of(Verb::kRelease), held(state.farm(), kSheep, kAnimals));
      break;
    case Prompt::kNone: break;
  }
}

Moves legal_moves(const Components& c, const State& state) {
  Moves moves;
  if (has_window(c, state)) offer_any_time(c, state, moves);
  offer_answers(c, state, moves);
  return moves;
}

void play(const Components& c, State& state, Move move) {
  const auto [verb, subject] = kMeanings<Verb>[move];
  Farm& farm = state.farm();
  switch (verb) {
    case Verb::kPlace:
    case Verb::kBlock:
      farm.workers |= bit(subject);
      pay_fee(c, farm, subject);
      state.phase = Phase::kAction;
      state.must_act = c.workers_must_act ? 1 : 0;
      if (verb == Verb::kPlace) begin_action(c, state, subject);
      break;
    case Verb::kPass:
    case Verb::kEndTurn: end_turn(c, state); break;
    case Verb::kDone: be_done(c, state); break;
    case Verb::kEndWork:
      if (!hand_over(c, state)) begin_inventorying(state);
      break;
    case Verb::kTakeStock: take_stock(c, state); break;
    case Verb::kSustain: sustain(c, state); break;
    case Verb::kFinish:
      if (!hand_over(c, state)) state.phase = Phase::kOver;
      break;
    case Verb::kLoad: load(c, state, subject); break;
    case Verb::kTravel: travel(c, state, subject); break;
    case Verb::kTrade:
      farm.stock[kPeat] -= c.boat_peat;
      receive(c, farm, subject, 1);
      break;
    case Verb::kUse: use_house(c, state, subject); break;
    case Verb::kRelease: --farm.stock[kSheep + subject]; break;
    case Verb::kReturn: return_equipment(state, kPeatBoat + subject); break;
    case Verb::kSell:
    case Verb::kSellMoor: sell(c, state, move); break;
    case Verb::kVehicle: choose_vehicle(c, state, subject); break;
    case Verb::kPay: pay(c, state, subject); break;
    case Verb::kBreed: ++state.newborn[subject]; break;
    default:
      if (state.prompt == Prompt::kCut) {
        cut_peat(c, farm, subject + 1);
        --state.cuts;
      } else {
        choose(c, state, move);
      }
  }
}

Prompt prompt_of(const Components& c, const State& state) {
  if (state.debt.is_due()) return Prompt::kPayment;
  if ((state.stowing | state.flipping | state.destination | state.cuts | state.left) != 0) {
    if ((state.stowing | state.flipping) != 0) return Prompt::kVehicle;
    if (state.destination != 0) return Prompt::kSale;
    if (state.cuts != 0) return Prompt::kCut;
    const bool is_checked =
        c.animals_need_homes_at_once && c.actions[state.action].effects[state.part].uses_animals;
    return is_checked && !animals_fit(c, state) ? Prompt::kCrowded : Prompt::kRepeat;
  }
  if (!animals_fit(c, state)) return Prompt::kCrowded;
  if (state.parts != 0) return Prompt::kChoice;
  using enum Prompt;
  constexpr std::array kByPhase{kNone,    kWorker, kClose, kClose, kHouse, kClose,
                                kNewborn, kClose,  kNone,  kClose, kNone};
  return kByPhase[static_cast<int>(state.phase)];
}

bool proceed(const Components& c, State& state) {
  state.prompt = prompt_of(c, state);
  if (state.prompt == Prompt::kChoice) return run_automatic_part(c, state);
  if (state.prompt == Prompt::kHouse && state.houses == 0) {
    empty_vehicles(c, state.farm());
    state.phase = Phase::kVehiclesEmptied;
    if (state.farm().small_houses() == 0) take_stock(c, state);
    return true;
  }
  if (state.prompt != Prompt::kNone || state.phase != Phase::kSustenanceDue) return false;
  if (hand_over(c, state)) {
    begin_inventorying(state);
  } else {
    end_half_year(c, state);
  }
  return true;
}

Move forced_move(const Components& c, const State& state) {
  if (state.prompt == Prompt::kWorker || state.prompt == Prompt::kNone) return kNoMove;
  if (state.must_act != 0) return kNoMove;
  if (state.prompt > Prompt::kCrowded) {
    // Giving something up is always a second answer, beside the one that closes the window.
    const Farm& farm = state.farm();
    if (farm.animals() != 0) return kNoMove;
    if (!is_bare(farm)) {
      if (idle_equipment(farm) != 0) return kNoMove;
    } else if (state.prompt == Prompt::kClose) {
      return closing_move(state.phase);
    }
  } else if (state.prompt == Prompt::kPayment && state.debt.animals == 0) {
    return kNoMove;  // Goods are owed only while there is a choice.
  }
  const Moves moves = legal_moves(c, state);
  return moves.count() == 1 ? moves.nth(0) : kNoMove;
}

[[LOWLANDS_FLATTEN]] void apply(const Components& c, State& state, Move move) {
  do {
    play(c, state, move);
    while (proceed(c, state)) {
    }
    move = forced_move(c, state);
  } while (move != kNoMove);
}

// Outside a worker's action, nothing records an any-time action: the position after one could as
// well have been reached without it. So each window there starts a turn. The other cases are the
// decisions that can come first when a player has had nothing to choose at a window.
bool at_turn_start(const Components& c, const State& state) {
  switch (state.prompt) {
    case Prompt::kWorker:
    case Prompt::kHouse: return true;
    case Prompt::kClose:
    case Prompt::kChoice: return state.phase != Phase::kAction;
    case Prompt::kCrowded: return state.phase == Phase::kStarterHouses;
    case Prompt::kPayment: return state.phase == Phase::kSustenanceDue && state.debt.animals == 0;
    case Prompt::kNewborn: return is_first_breeding_choice(c, state);
    default: return false;
  }
}

bool Game::at_turn_start(const State& state) const { return arle::at_turn_start(c_, state); }

[[LOWLANDS_FLATTEN]] Moves Game::legal_moves(const State& state) const {
  return arle::legal_moves(c_, state);
}

void Game::apply(State& state, Move move) const { arle::apply(c_, state, move); }

}  // namespace lowlands::arle
