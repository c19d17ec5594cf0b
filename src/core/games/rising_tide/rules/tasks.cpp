// Carrying out events, structures' benefits, pumping stations and the longer actions, one
// question at a time. choices.cpp says which answers are allowed.
#include <utility>

#include "lowlands/games/rising_tide/rules/rules.hpp"

namespace lowlands::rising_tide {
namespace {

// Counts one piece off, and asks for the next.
void repeat(const Components& c, State& state, Prompt prompt) {
  if (--state.pending.left == 0) return conclude(c, state);
  ask(c, state, prompt);
}

void after_dike(const Components& c, State& state, int location) {
  Pending& pending = state.pending;
  const Effect effect = task_of(c, state).effect;
  if (effect == Effect::kBuildDike) {
    const Role& role = c.roles[state.roles[state.turn]];
    if (role.ability != Ability::kHydraulicEngineer) return conclude(c, state);
    pending.task = kExtraDikeTask;
    pending.left = role.count;
    pending.targets = Locations::only(location);
    return ask(c, state, Prompt::kDike);
  }
  if (brings_building(effect)) return place_building(c, state);
  if (effect == Effect::kPlaceDikes || effect == Effect::kExtraDike) {
    return repeat(c, state, Prompt::kDike);
  }
  pending.targets = pending.targets - Locations::only(location);
  ask(c, state, Prompt::kDike);
}

void fill_locations(const Components& c, State& state, int region) {
  const Locations empty = c.locations_of[region] - state.diked;
  if (empty.count() > state.dike_supply) {
    state.pending.targets = empty;
    return ask(c, state, Prompt::kDike);
  }
  empty.for_each([&](int location) { add_dike(c, state, location); });
  conclude(c, state);
}

void move_cube(const Components& c, State& state, int destination) {
  Water water = state.water;
  water.remove_one(bit(std::exchange(state.pending.region, kNone)));
  water.add_one(bit(destination));
  if (place_water(c, state, water)) repeat(c, state, Prompt::kCube);
}

void move_building(const Components& c, State& state, int from) {
  const Building building = building_of(task_of(c, state).effect);
  state.buildings[building] ^= bit(from) | bit(state.pending.region);
  state.operated &= state.buildings[kStation];
  conclude(c, state);
}

void choose_cube(const Components& c, State& state, int region) {
  if (task_of(c, state).effect == Effect::kMoveWater) {
    state.pending.region = region;
    return ask(c, state, Prompt::kRegion);
  }
  remove_cube(state, region);
  repeat(c, state, Prompt::kCube);
}

void choose_region(const Components& c, State& state, int region) {
  Pending& pending = state.pending;
  switch (task_of(c, state).effect) {
    case Effect::kOperate:
      pending.region = region;
      state.operated |= bit(region);
      return ask(c, state, Prompt::kCube);
    case Effect::kGatherPawns:
    case Effect::kMovePawnsBeside: pending.region = region; return ask(c, state, Prompt::kSeat);
    case Effect::kFillLocations: return fill_locations(c, state, region);
    case Effect::kMoveWater: return move_cube(c, state, region);
    case Effect::kDirect: state.pawns[pending.seat] = region; return conclude(c, state);
    case Effect::kShieldRegion: state.shielded |= bit(region); return conclude(c, state);
    default: pending.region = region; return ask(c, state, Prompt::kDike);
  }
}

void choose_seat(const Components& c, State& state, int seat) {
  if (state.pending.region == kNone) {
    state.pending.seat = seat;
    return ask(c, state, Prompt::kOtherSeat);
  }
  state.pawns[seat] = state.pending.region;
  repeat(c, state, Prompt::kSeat);
}

void choose_card(const Components& c, State& state, int card) {
  Pending& pending = state.pending;
  if (task_of(c, state).effect == Effect::kSwapCards) {
    pending.card = card;
    return ask(c, state, Prompt::kOtherCard);
  }
  state.hand_over(pending.seat, pending.other_seat, card);
  repeat(c, state, Prompt::kCard);
}

}  // namespace

void begin_task(const Components& c, State& state, int task) {
  const Task& begun = c.tasks[task];
  state.pending.task = task;
  state.pending.left = begun.effect == Effect::kDelayStorms ? 0 : begun.count;
  switch (begun.effect) {
    case Effect::kDikeEach: state.pending.targets = begun.locations; [[fallthrough]];
    case Effect::kPlaceDikes: return ask(c, state, Prompt::kDike);
    case Effect::kRemoveWater:
    case Effect::kMoveWater: return ask(c, state, Prompt::kCube);
    case Effect::kSwapCards:
    case Effect::kGiveCards: return ask(c, state, Prompt::kSeat);
    case Effect::kDelayStorms: return continue_revealing(c, state);
    case Effect::kSkipDikesFail: state.sandbags = 1; return conclude(c, state);
    case Effect::kExtraActions: state.actions += begun.count; return conclude(c, state);
    case Effect::kCloseSea: return conclude(c, state);
    default: return ask(c, state, Prompt::kRegion);
  }
}

void ask(const Components& c, State& state, Prompt prompt) {
  state.prompt = prompt;
  const Moves moves = task_moves(c, state);
  const int count = moves.count();
  if (count <= 1) answer(c, state, count == 0 ? move_of(Verb::kDone) : moves.nth(0));
}

void answer(const Components& c, State& state, Move move) {
  Pending& pending = state.pending;
  if (move == move_of(Verb::kDone)) {
    if (state.prompt == Prompt::kDike && brings_building(task_of(c, state).effect)) {
      return place_building(c, state);
    }
    return conclude(c, state);
  }
  const int index = kMeanings<Verb>[move].subject;
  switch (state.prompt) {
    case Prompt::kPayment:
      state.discard(state.turn, index);
      --pending.left;
      return pay(c, state);
    case Prompt::kDike: return place_dike(c, state, index);
    case Prompt::kSpareDike:
      remove_dike(c, state, index);
      return place_dike(c, state, std::exchange(pending.location, kNone));
    case Prompt::kSpareBuilding: return move_building(c, state, index);
    case Prompt::kCube: return choose_cube(c, state, index);
    case Prompt::kRegion: return choose_region(c, state, index);
    case Prompt::kSeat: return choose_seat(c, state, index);
    case Prompt::kOtherSeat: pending.other_seat = index; return ask(c, state, Prompt::kCard);
    case Prompt::kCard: return choose_card(c, state, index);
    default:
      state.hand_over(pending.seat, pending.other_seat, pending.card);
      state.hand_over(pending.other_seat, pending.seat, index);
      return conclude(c, state);
  }
}

void place_dike(const Components& c, State& state, int location) {
  if (state.dike_supply == 0) {
    state.pending.location = location;
    return ask(c, state, Prompt::kSpareDike);
  }
  add_dike(c, state, location);
  after_dike(c, state, location);
}

void place_building(const Components& c, State& state) {
  const Building building = building_of(task_of(c, state).effect);
  Spaces& standing = state.buildings[building];
  if (!has_bit(standing, state.pending.region) && popcount(standing) == c.buildings[building]) {
    return ask(c, state, Prompt::kSpareBuilding);
  }
  standing |= bit(state.pending.region);
  conclude(c, state);
}

void pay(const Components& c, State& state) {
  Pending& pending = state.pending;
  if (pending.left > 0) {
    const Cards cards = payable(c, state);
    if (cards.size() > pending.left) return ask(c, state, Prompt::kPayment);
    for (const int place : Bits(cards.bits)) state.discard(state.turn, place / 2);
  }
  if (pending.task == kPopulateTask) return conclude(c, state);
  complete_structure(c, state, pending.task - kFirstStructureTask);
}

}  // namespace lowlands::rising_tide
