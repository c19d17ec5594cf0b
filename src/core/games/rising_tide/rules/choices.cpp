// The answers that each question of a task allows. tasks.cpp carries them out.
#include "lowlands/games/rising_tide/rules/rules.hpp"

namespace lowlands::rising_tide {
namespace {

Spaces occupied(const Rules& rules, const State& state) {
  Spaces spaces = 0;
  for (int seat = 0; seat < rules.players; ++seat) spaces |= bit(state.pawns[seat]);
  return spaces;
}

Basins has_room(const State& state) { return state.low & ~state.water.over[kRegionCapacity - 1]; }

void add_dike_choices(const Rules& rules, const State& state, const Task& task, Moves& moves) {
  Locations wanted = state.pending.targets;
  bool is_optional = task.effect != Effect::kFillLocations;
  if (task.effect == Effect::kPlaceDikes) {
    wanted = task.locations;
  } else if (task.effect == Effect::kDikeAndPort || task.effect == Effect::kDikeAndStation) {
    wanted = rules.locations_of[state.pending.region];
    is_optional = false;
  }
  add_locations(moves, Kind::kDike, placeable(state, wanted));
  moves.add_if(is_optional || state.dike_supply == 0, id(Kind::kDone));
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

Spaces region_choices(const Rules& rules, const State& state, const Task& task) {
  switch (task.effect) {
    case Effect::kOperate: return ready_stations(state);
    case Effect::kDirect: return state.wet() & ~bit(state.pawns[state.pending.seat]);
    case Effect::kGatherPawns:
    case Effect::kMovePawnsBeside: return pawn_destinations(rules, state, task);
    case Effect::kShieldRegion: return state.low;
    case Effect::kFillLocations: return occupied(rules, state);
    case Effect::kMoveWater: return has_room(state) & ~bit(state.pending.region);
    default: return regions(rules, state);
  }
}

void add_seat_choices(const Rules& rules, const State& state, const Task& task, Moves& moves) {
  const Pending& pending = state.pending;
  const bool is_first = state.prompt == Prompt::kSeat;
  moves.add_bits(id(Kind::kSeat), seats_where(rules, [&](int seat) {
                   if (seat == pending.seat) return false;
                   if (task.effect == Effect::kSwapCards) return state.hand_size(seat) > 0;
                   if (task.effect != Effect::kGiveCards)
                     return state.pawns[seat] != pending.region;
                   return !is_first || !state.hands[seat].empty();
                 }));
  // One pawn must move.
  moves.add_if(pending.region != kNone && pending.left < task.count, id(Kind::kDone));
}

}  // namespace

Cards payable(const Rules& rules, const State& state) {
  const int task = state.pending.task;
  const int colour = task == kPopulateTask ? rules.colour_of[state.pawns[state.turn]]
                                           : rules.structures[task - kFirstStructureTask].colour;
  return state.hands[state.turn] & rules.colour_cards[colour];
}

Spaces pawn_destinations(const Rules& rules, const State& state, const Task& task) {
  const Spaces pawns = occupied(rules, state);
  const Spaces allowed =
      task.effect == Effect::kGatherPawns ? pawns : task.spaces & regions(rules, state);
  return has_several(pawns) ? allowed : allowed & ~pawns;
}

Moves task_moves(const Rules& rules, const State& state) {
  const Pending& pending = state.pending;
  const Task& task = task_of(rules, state);
  Moves moves;
  switch (state.prompt) {
    case Prompt::kPayment:
      moves.add_bits(id(Kind::kDiscard), payable(rules, state).regions());
      break;
    case Prompt::kDike: add_dike_choices(rules, state, task, moves); break;
    case Prompt::kSpareDike:
      add_locations(moves, Kind::kRemove, state.diked - Locations::only(pending.location));
      break;
    case Prompt::kSpareBuilding: {
      const bool is_port = task.effect == Effect::kBuildPort || task.effect == Effect::kDikeAndPort;
      moves.add_bits(id(Kind::kRegion), state.buildings[is_port ? kPort : kStation]);
      moves.add_if(pending.task >= kFirstEventTask, id(Kind::kDone));
      break;
    }
    case Prompt::kCube:
      moves.add_bits(id(Kind::kPump), cube_choices(state, task));
      moves.add_if(task.effect != Effect::kOperate, id(Kind::kDone));
      break;
    case Prompt::kRegion:
      moves.add_bits(id(Kind::kRegion), region_choices(rules, state, task));
      break;
    case Prompt::kSeat:
    case Prompt::kOtherSeat: add_seat_choices(rules, state, task, moves); break;
    case Prompt::kCard:
      if (task.effect == Effect::kSwapCards) {
        moves.add_bits(id(Kind::kCard), state.hand_cards(pending.seat));
      } else {
        moves.add_bits(id(Kind::kCard), state.hands[pending.seat].regions());
        moves.add_if(pending.left < task.count, id(Kind::kDone));
      }
      break;
    default: moves.add_bits(id(Kind::kCard), state.hand_cards(pending.other_seat)); break;
  }
  return moves;
}

}  // namespace lowlands::rising_tide
