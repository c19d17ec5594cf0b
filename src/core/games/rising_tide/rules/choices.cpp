// The answers that each question of a task allows. tasks.cpp carries them out.
#include "lowlands/games/rising_tide/rules/rules.hpp"

namespace lowlands::rising_tide {
namespace {

Spaces occupied(const Components& c, const State& state) {
  Spaces spaces = 0;
  for (int seat = 0; seat < c.players; ++seat) spaces |= bit(state.pawns[seat]);
  return spaces;
}

Basins has_room(const State& state) { return state.low & ~state.water.over[kRegionCapacity - 1]; }

void add_dike_choices(const Components& c, const State& state, const Task& task, Moves& moves) {
  Locations wanted = state.pending.targets;
  bool is_optional = task.effect != Effect::kFillLocations;
  if (task.effect == Effect::kPlaceDikes) {
    wanted = task.locations;
  } else if (brings_building(task.effect)) {
    wanted = c.locations_of[state.pending.region];
    is_optional = false;
  }
  add_locations(moves, Verb::kDike, placeable(state, wanted));
  moves.add_if(is_optional || state.dike_supply == 0, move_of(Verb::kDone));
}

Basins cube_choices(const State& state, const Task& task) {
  switch (task.effect) {
    case Effect::kOperate: return pump_reach(state, state.pending.region);
    case Effect::kExtraCube: return state.wet() & bit(state.pawns[state.turn]);
    case Effect::kMoveWater: {
      // The cube needs another region with room.
      const Basins room = has_room(state);
      return room == 0 ? 0 : state.wet() & (has_several(room) ? ~Basins{0} : ~room);
    }
    default: return state.wet() & task.spaces;
  }
}

Spaces region_choices(const Components& c, const State& state, const Task& task) {
  switch (task.effect) {
    case Effect::kOperate: return ready_stations(state);
    case Effect::kDirect: return state.wet() & ~bit(state.pawns[state.pending.seat]);
    case Effect::kGatherPawns:
    case Effect::kMovePawnsBeside: return pawn_destinations(c, state, task);
    case Effect::kShieldRegion: return state.low;
    case Effect::kFillLocations: return occupied(c, state);
    case Effect::kMoveWater: return has_room(state) & ~bit(state.pending.region);
    default: return regions(c, state);
  }
}

void add_seat_choices(const Components& c, const State& state, const Task& task, Moves& moves) {
  const Pending& pending = state.pending;
  const bool is_first = state.prompt == Prompt::kSeat;
  moves.add_bits(move_of(Verb::kSeat), seats_where(c, [&](int seat) {
                   if (seat == pending.seat) return false;
                   if (task.effect == Effect::kSwapCards) return state.hand_size(seat) > 0;
                   if (task.effect != Effect::kGiveCards)
                     return state.pawns[seat] != pending.region;
                   return !is_first || !state.hands[seat].empty();
                 }));
  // One pawn must move.
  moves.add_if(pending.region != kNone && pending.left < task.count, move_of(Verb::kDone));
}

}  // namespace

Cards payable(const Components& c, const State& state) {
  const int task = state.pending.task;
  const int colour = task == kPopulateTask ? c.colour_of[state.pawns[state.turn]]
                                           : c.structures[task - kFirstStructureTask].colour;
  return state.hands[state.turn] & c.colour_cards[colour];
}

Spaces pawn_destinations(const Components& c, const State& state, const Task& task) {
  const Spaces pawns = occupied(c, state);
  const Spaces allowed =
      task.effect == Effect::kGatherPawns ? pawns : task.spaces & regions(c, state);
  return has_several(pawns) ? allowed : allowed & ~pawns;
}

Moves task_moves(const Components& c, const State& state) {
  const Pending& pending = state.pending;
  const Task& task = task_of(c, state);
  Moves moves;
  switch (state.prompt) {
    case Prompt::kPayment:
      moves.add_bits(move_of(Verb::kDiscard), payable(c, state).regions());
      break;
    case Prompt::kDike: add_dike_choices(c, state, task, moves); break;
    case Prompt::kSpareDike:
      add_locations(moves, Verb::kRemove, state.diked - Locations::only(pending.location));
      break;
    case Prompt::kSpareBuilding:
      moves.add_bits(move_of(Verb::kRegion), state.buildings[building_of(task.effect)]);
      moves.add_if(pending.task >= kFirstEventTask, move_of(Verb::kDone));
      break;
    case Prompt::kCube:
      moves.add_bits(move_of(Verb::kPump), cube_choices(state, task));
      moves.add_if(task.effect != Effect::kOperate, move_of(Verb::kDone));
      break;
    case Prompt::kRegion:
      moves.add_bits(move_of(Verb::kRegion), region_choices(c, state, task));
      break;
    case Prompt::kSeat:
    case Prompt::kOtherSeat: add_seat_choices(c, state, task, moves); break;
    case Prompt::kCard:
      if (task.effect == Effect::kSwapCards) {
        moves.add_bits(move_of(Verb::kCard), state.hand_cards(pending.seat));
      } else {
        moves.add_bits(move_of(Verb::kCard), state.hands[pending.seat].regions());
        moves.add_if(pending.left < task.count, move_of(Verb::kDone));
      }
      break;
    default: moves.add_bits(move_of(Verb::kCard), state.hand_cards(pending.other_seat)); break;
  }
  return moves;
}

}  // namespace lowlands::rising_tide
