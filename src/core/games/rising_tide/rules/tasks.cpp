// Carrying out events, structures' benefits, pumping stations and the longer actions, one
// question at a time. choices.cpp says which answers are allowed.
#include <utility>

#include "lowlands/games/rising_tide/rules/rules.hpp"

namespace lowlands::rising_tide {
namespace {

bool brings_building(Effect effect) {
  return effect == Effect::kDikeAndPort || effect == Effect::kDikeAndStation;
}

Building building_of(Effect effect) {
  return effect == Effect::kBuildPort || effect == Effect::kDikeAndPort ? kPort : kStation;
}

// Counts one piece off, and asks for the next.
void repeat(const Rules& rules, State& state, Prompt prompt) {
  if (--state.pending.left == 0) return conclude(rules, state);
  ask(rules, state, prompt);
}

void after_dike(const Rules& rules, State& state, int location) {
  Pending& pending = state.pending;
  const Effect effect = task_of(rules, state).effect;
  if (effect == Effect::kBuildDike) {
    const Role& role = rules.roles[state.roles[state.turn]];
    if (role.ability != Ability::kHydraulicEngineer) return conclude(rules, state);
    pending.task = kExtraDikeTask;
    pending.left = role.count;
    pending.targets = Locations::only(location);
    return ask(rules, state, Prompt::kDike);
  }
  if (brings_building(effect)) return place_building(rules, state);
  if (effect == Effect::kPlaceDikes || effect == Effect::kExtraDike) {
    return repeat(rules, state, Prompt::kDike);
  }
  pending.targets = pending.targets - Locations::only(location);
  ask(rules, state, Prompt::kDike);
}

void fill_locations(const Rules& rules, State& state, int region) {
  const Locations empty = rules.locations_of[region] - state.diked;
  if (empty.count() > state.dike_supply) {
    state.pending.targets = empty;
    return ask(rules, state, Prompt::kDike);
  }
  empty.for_each([&](int location) { add_dike(rules, state, location); });
  conclude(rules, state);
}

void move_cube(const Rules& rules, State& state, int destination) {
  Water water = state.water;
  water.remove_one(bit(std::exchange(state.pending.region, kNone)));
  water.add_one(bit(destination));
  if (place_water(rules, state, water)) repeat(rules, state, Prompt::kCube);
}

void move_building(const Rules& rules, State& state, int from) {
  const Building building = building_of(task_of(rules, state).effect);
  state.buildings[building] ^= bit(from) | bit(state.pending.region);
  state.operated &= state.buildings[kStation];
  conclude(rules, state);
}

void choose_cube(const Rules& rules, State& state, int region) {
  if (task_of(rules, state).effect == Effect::kMoveWater) {
    state.pending.region = region;
    return ask(rules, state, Prompt::kRegion);
  }
  remove_cube(state, region);
  repeat(rules, state, Prompt::kCube);
}

void choose_region(const Rules& rules, State& state, int region) {
  Pending& pending = state.pending;
  switch (task_of(rules, state).effect) {
    case Effect::kOperate:
      pending.region = region;
      state.operated |= bit(region);
      return ask(rules, state, Prompt::kCube);
    case Effect::kGatherPawns:
    case Effect::kMovePawnsBeside: pending.region = region; return ask(rules, state, Prompt::kSeat);
    case Effect::kFillLocations: return fill_locations(rules, state, region);
    case Effect::kMoveWater: return move_cube(rules, state, region);
    case Effect::kDirect: state.pawns[pending.seat] = region; return conclude(rules, state);
    case Effect::kShieldRegion: state.shielded |= bit(region); return conclude(rules, state);
    default: pending.region = region; return ask(rules, state, Prompt::kDike);
  }
}

void choose_seat(const Rules& rules, State& state, int seat) {
  if (state.pending.region == kNone) {
    state.pending.seat = seat;
    return ask(rules, state, Prompt::kOtherSeat);
  }
  state.pawns[seat] = state.pending.region;
  repeat(rules, state, Prompt::kSeat);
}

void choose_card(const Rules& rules, State& state, int card) {
  Pending& pending = state.pending;
  if (task_of(rules, state).effect == Effect::kSwapCards) {
    pending.card = card;
    return ask(rules, state, Prompt::kOtherCard);
  }
  state.hand_over(pending.seat, pending.other_seat, card);
  repeat(rules, state, Prompt::kCard);
}

}  // namespace

void begin_task(const Rules& rules, State& state, int task) {
  const Task& begun = rules.tasks[task];
  state.pending.task = task;
  state.pending.left = begun.effect == Effect::kDelayStorms ? 0 : begun.count;
  switch (begun.effect) {
    case Effect::kDikeEach: state.pending.targets = begun.locations; [[fallthrough]];
    case Effect::kPlaceDikes: return ask(rules, state, Prompt::kDike);
    case Effect::kRemoveWater:
    case Effect::kMoveWater: return ask(rules, state, Prompt::kCube);
    case Effect::kSwapCards:
    case Effect::kGiveCards: return ask(rules, state, Prompt::kSeat);
    case Effect::kDelayStorms: return continue_revealing(rules, state);
    case Effect::kSkipDikesFail: state.sandbags = 1; return conclude(rules, state);
    case Effect::kExtraActions: state.actions += begun.count; return conclude(rules, state);
    case Effect::kCloseSea: return conclude(rules, state);
    default: return ask(rules, state, Prompt::kRegion);
  }
}

void ask(const Rules& rules, State& state, Prompt prompt) {
  state.prompt = prompt;
  const Moves moves = task_moves(rules, state);
  const int count = moves.count();
  if (count <= 1) answer(rules, state, count == 0 ? id(Kind::kDone) : moves.nth(0));
}

void answer(const Rules& rules, State& state, Move move) {
  Pending& pending = state.pending;
  if (move == id(Kind::kDone)) {
    if (state.prompt == Prompt::kDike && brings_building(task_of(rules, state).effect)) {
      return place_building(rules, state);
    }
    return conclude(rules, state);
  }
  const int index = kDecoded[move].index;
  switch (state.prompt) {
    case Prompt::kPayment:
      state.discard(state.turn, index);
      --pending.left;
      return pay(rules, state);
    case Prompt::kDike: return place_dike(rules, state, index);
    case Prompt::kSpareDike:
      remove_dike(rules, state, index);
      return place_dike(rules, state, std::exchange(pending.location, kNone));
    case Prompt::kSpareBuilding: return move_building(rules, state, index);
    case Prompt::kCube: return choose_cube(rules, state, index);
    case Prompt::kRegion: return choose_region(rules, state, index);
    case Prompt::kSeat: return choose_seat(rules, state, index);
    case Prompt::kOtherSeat: pending.other_seat = index; return ask(rules, state, Prompt::kCard);
    case Prompt::kCard: return choose_card(rules, state, index);
    default:
      state.hand_over(pending.seat, pending.other_seat, pending.card);
      state.hand_over(pending.other_seat, pending.seat, index);
      return conclude(rules, state);
  }
}

void place_dike(const Rules& rules, State& state, int location) {
  if (state.dike_supply == 0) {
    state.pending.location = location;
    return ask(rules, state, Prompt::kSpareDike);
  }
  add_dike(rules, state, location);
  after_dike(rules, state, location);
}

void place_building(const Rules& rules, State& state) {
  const Building building = building_of(task_of(rules, state).effect);
  Spaces& standing = state.buildings[building];
  if (!has_bit(standing, state.pending.region) && popcount(standing) == rules.buildings[building]) {
    return ask(rules, state, Prompt::kSpareBuilding);
  }
  standing |= bit(state.pending.region);
  conclude(rules, state);
}

void pay(const Rules& rules, State& state) {
  Pending& pending = state.pending;
  if (pending.left > 0) {
    const Cards cards = payable(rules, state);
    if (cards.size() > pending.left) return ask(rules, state, Prompt::kPayment);
    for (const int place : Bits(cards.bits)) state.discard(state.turn, place / 2);
  }
  if (pending.task == kPopulateTask) return conclude(rules, state);
  complete_structure(rules, state, pending.task - kFirstStructureTask);
}

}  // namespace lowlands::rising_tide
