// The actions, with what each role adds to them.
#include <algorithm>

#include "lowlands/games/rising_tide/rules/rules.hpp"

namespace lowlands::rising_tide {
namespace {

// Only low regions have cards.
bool has_card_of(Cards cards, int space) { return has_bit(cards.regions(), space); }

void add_role_moves(const Rules& rules, const State& state, Moves& moves) {
  const int seat = state.turn;
  const int here = state.pawns[seat];
  const bool at_port = has_bit(state.buildings[kPort], here);
  switch (ability(rules, state, seat)) {
    case Ability::kCarpenter:
      moves.add_if(!has_bit(state.buildings[kStation], here), id(Kind::kBuild, kFree + kStation));
      add_locations(moves, Kind::kDike, placeable(state, rules.locations_of[here]));
      break;
    case Ability::kDirector:
      moves.add_bits(id(Kind::kDirect), seats_where(rules, [&](int moved) {
                       return (state.wet() & ~bit(state.pawns[moved])) != 0;
                     }));
      break;
    case Ability::kHydraulicEngineer: break;
    case Ability::kPortMaster:
      moves.add_if(!at_port, id(Kind::kBuild, kFree + kPort));
      moves.add_bits(id(Kind::kEmbark), at_port ? regions(rules, state) & ~bit(here) : 0);
      break;
    case Ability::kPumpOperator:
      moves.add_bits(id(Kind::kPump), state.wet() & rules.neighbours[here]);
      break;
    case Ability::kSanitationEngineer:
      moves.add_if(has_card_of(state.discards, here), id(Kind::kReclaim));
      break;
    case Ability::kWarehouseManager:
      if (at_port && !state.hands[seat].empty()) {
        moves.add_bits(id(Kind::kSend), low_bits(rules.players) & ~bit(seat));
      }
      break;
  }
}

void pump(const Rules& rules, State& state, int region) {
  remove_cube(state, region);
  const Role& role = rules.roles[state.roles[state.turn]];
  if (role.ability != Ability::kPumpOperator) return conclude(rules, state);
  state.pending.task = kExtraCubeTask;
  state.pending.left = role.count;
  ask(rules, state, Prompt::kCube);
}

}  // namespace

int most_population(const Rules& rules, const State& state) {
  const int here = state.pawns[state.turn];
  if ((state.objectives & rules.population_objectives) == 0 || !has_bit(rules.low, here)) return 0;
  return std::min({rules.populate_cards,
                   (state.hands[state.turn] & rules.colour_cards[rules.colour_of[here]]).size(),
                   kRegionCapacity - state.water.at(here) - state.population.at(here),
                   rules.population_cubes - state.population.total() - state.population_lost});
}

// Flattened so that the set is built in registers.
[[gnu::flatten]] Moves action_moves(const Rules& rules, const State& state) {
  const int seat = state.turn;
  const int here = state.pawns[seat];
  const Spaces elsewhere = regions(rules, state) & ~bit(here);
  const Cards hand = state.hands[seat];
  const bool has_card = has_card_of(hand, here);
  const bool is_wet = has_bit(state.wet(), here);

  Moves moves;
  moves.add(id(Kind::kPass));
  moves.add_bits(id(Kind::kDrive), rules.neighbours[here] & elsewhere);
  moves.add_bits(id(Kind::kSail), hand.regions() & elsewhere);
  moves.add_bits(id(Kind::kCharter), has_card ? elsewhere : 0);
  moves.add_bits(id(Kind::kReturn), state.buildings[kPort] & elsewhere);
  moves.add_bits(id(Kind::kPump), state.wet() & bit(here));
  add_locations(moves, Kind::kDike,
                placeable(state, is_wet ? Locations{} : rules.locations_of[here]));
  for (const Building building : {kPort, kStation}) {
    moves.add_if(has_card && !has_bit(state.buildings[building], here), id(Kind::kBuild, building));
  }

  const u64 company =
      seats_where(rules, [&](int other) { return state.pawns[other] == here; }) & ~bit(seat);
  const u64 holders =
      seats_where(rules, [&](int other) { return has_card_of(state.hands[other], here); });
  moves.add_bits(id(Kind::kGive), has_card ? company : 0);
  moves.add_bits(id(Kind::kTake), company & holders);

  u64 affordable = 0;
  for (const int index : Bits(rules.sites_at[here] & ~u64{state.built})) {
    const Structure& structure = rules.structures[index];
    const int held = (hand & rules.colour_cards[structure.colour]).size();
    affordable |= u64{held >= structure.cards} << index;
  }
  moves.add_bits(id(Kind::kConstruct), affordable);
  moves.add_bits(id(Kind::kPopulate), low_bits(most_population(rules, state)));
  moves.add_bits(id(Kind::kPlay), playable_events(rules, state, seat));
  add_role_moves(rules, state, moves);
  return moves;
}

void act(const Rules& rules, State& state, Move move) {
  const auto [kind, index] = kDecoded[move];
  const int seat = state.turn;
  const int here = state.pawns[seat];
  Pending& pending = state.pending;
  --state.actions;
  switch (kind) {
    case Kind::kSail:
    case Kind::kCharter: state.discard(seat, kind == Kind::kSail ? index : here); [[fallthrough]];
    case Kind::kDrive:
    case Kind::kReturn:
    case Kind::kEmbark: state.pawns[seat] = index; break;
    case Kind::kPump: return pump(rules, state, index);
    case Kind::kDike: pending.task = kBuildDikeTask; return place_dike(rules, state, index);
    case Kind::kBuild:
      if (index < kFree) state.discard(seat, here);
      pending.task = index % kFree == kPort ? kBuildPortTask : kBuildStationTask;
      pending.region = here;
      return place_building(rules, state);
    case Kind::kConstruct:
      pending.task = kFirstStructureTask + index;
      pending.left = rules.structures[index].cards;
      return pay(rules, state);
    case Kind::kPopulate:
      state.population.raise(bit(here), state.population.at(here) + index + 1);
      pending.task = kPopulateTask;
      pending.left = index + 1;
      return pay(rules, state);
    case Kind::kGive: state.hand_over(seat, index, here); break;
    case Kind::kTake: state.hand_over(index, seat, here); break;
    case Kind::kDirect:
      pending.task = kDirectTask;
      pending.seat = index;
      return ask(rules, state, Prompt::kRegion);
    case Kind::kSend:
      pending.task = kSendTask;
      pending.left = 1;
      pending.seat = seat;
      pending.other_seat = index;
      return ask(rules, state, Prompt::kCard);
    default:  // Reclaim.
      state.discards.remove(here);
      state.hands[seat].add(here);
      break;
  }
  conclude(rules, state);
}

void complete_structure(const Rules& rules, State& state, int structure) {
  state.built |= bit(structure);
  const Task& benefit = rules.tasks[kFirstStructureTask + structure];
  if (benefit.effect == Effect::kCloseSea) {
    state.low |= benefit.spaces;
    for (const int sea : Bits(benefit.spaces & state.water.over[kRegionCapacity])) {
      remove_cube(state, sea);
    }
  }
  if (has_won(rules, state)) return end_game(state, Ending::kWon);
  begin_task(rules, state, kFirstStructureTask + structure);
}

}  // namespace lowlands::rising_tide
