// The actions, with what each role adds to them.
#include <algorithm>

#include "lowlands/base/flatten.hpp"
#include "lowlands/games/rising_tide/rules/rules.hpp"

namespace lowlands::rising_tide {
namespace {

// Only low regions have cards.
bool has_card_of(Cards cards, int space) { return has_bit(cards.regions(), space); }

void add_role_moves(const Components& c, const State& state, Moves& moves) {
  const int seat = state.turn;
  const int here = state.pawns[seat];
  const bool at_port = has_bit(state.buildings[kPort], here);
  switch (ability(c, state, seat)) {
    case Ability::kCarpenter:
      moves.add_if(!has_bit(state.buildings[kStation], here),
                   move_of(Verb::kBuild, kFree + kStation));
      add_locations(moves, Verb::kDike, placeable(state, c.locations_of[here]));
      break;
    case Ability::kDirector:
      moves.add_bits(move_of(Verb::kDirect), seats_where(c, [&](int moved) {
                       return (state.wet() & ~bit(state.pawns[moved])) != 0;
                     }));
      break;
    case Ability::kHydraulicEngineer: break;
    case Ability::kPortMaster:
      moves.add_if(!at_port, move_of(Verb::kBuild, kFree + kPort));
      moves.add_bits(move_of(Verb::kEmbark), at_port ? regions(c, state) & ~bit(here) : 0);
      break;
    case Ability::kPumpOperator:
      moves.add_bits(move_of(Verb::kPump), state.wet() & c.neighbours[here]);
      break;
    case Ability::kSanitationEngineer:
      moves.add_if(has_card_of(state.discards, here), move_of(Verb::kReclaim));
      break;
    case Ability::kWarehouseManager:
      if (at_port && !state.hands[seat].empty()) {
        moves.add_bits(move_of(Verb::kSend), low_bits(c.players) & ~bit(seat));
      }
      break;
  }
}

void pump(const Components& c, State& state, int region) {
  remove_cube(state, region);
  const Role& role = c.roles[state.roles[state.turn]];
  if (role.ability != Ability::kPumpOperator) return conclude(c, state);
  state.pending.task = kExtraCubeTask;
  state.pending.left = role.count;
  ask(c, state, Prompt::kCube);
}

}  // namespace

int most_population(const Components& c, const State& state) {
  const int here = state.pawns[state.turn];
  if ((state.objectives & c.population_objectives) == 0 || !has_bit(c.low, here)) return 0;
  return std::min({c.populate_cards,
                   (state.hands[state.turn] & c.colour_cards[c.colour_of[here]]).size(),
                   kRegionCapacity - state.water.at(here) - state.population.at(here),
                   c.population_cubes - state.population.total() - state.population_lost});
}

// With all calls inlined, the set is built in registers.
[[LOWLANDS_FLATTEN]] Moves action_moves(const Components& c, const State& state) {
  const int seat = state.turn;
  const int here = state.pawns[seat];
  const Spaces elsewhere = regions(c, state) & ~bit(here);
  const Cards hand = state.hands[seat];
  const bool has_card = has_card_of(hand, here);
  const bool is_wet = has_bit(state.wet(), here);

  Moves moves;
  moves.add(move_of(Verb::kPass));
  moves.add_bits(move_of(Verb::kDrive), c.neighbours[here] & elsewhere);
  moves.add_bits(move_of(Verb::kSail), hand.regions() & elsewhere);
  moves.add_bits(move_of(Verb::kCharter), has_card ? elsewhere : 0);
  moves.add_bits(move_of(Verb::kReturn), state.buildings[kPort] & elsewhere);
  moves.add_bits(move_of(Verb::kPump), state.wet() & bit(here));
  add_locations(moves, Verb::kDike, placeable(state, is_wet ? Locations{} : c.locations_of[here]));
  for (const Building building : {kPort, kStation}) {
    moves.add_if(has_card && !has_bit(state.buildings[building], here),
                 move_of(Verb::kBuild, building));
  }

  const u64 company =
      seats_where(c, [&](int other) { return state.pawns[other] == here; }) & ~bit(seat);
  const u64 holders =
      seats_where(c, [&](int other) { return has_card_of(state.hands[other], here); });
  moves.add_bits(move_of(Verb::kGive), has_card ? company : 0);
  moves.add_bits(move_of(Verb::kTake), company & holders);

  u64 affordable = 0;
  for (const int index : Bits(c.sites_at[here] & ~u64{state.built})) {
    const Structure& structure = c.structures[index];
    const int held = (hand & c.colour_cards[structure.colour]).size();
    affordable |= u64{held >= structure.cards} << index;
  }
  moves.add_bits(move_of(Verb::kConstruct), affordable);
  moves.add_bits(move_of(Verb::kPopulate), low_bits(most_population(c, state)));
  moves.add_bits(move_of(Verb::kPlay), playable_events(c, state, seat));
  add_role_moves(c, state, moves);
  return moves;
}

void act(const Components& c, State& state, Move move) {
  const auto [verb, subject] = kMeanings<Verb>[move];
  const int seat = state.turn;
  const int here = state.pawns[seat];
  Pending& pending = state.pending;
  --state.actions;
  switch (verb) {
    case Verb::kSail:
    case Verb::kCharter: state.discard(seat, verb == Verb::kSail ? subject : here); [[fallthrough]];
    case Verb::kDrive:
    case Verb::kReturn:
    case Verb::kEmbark: state.pawns[seat] = subject; break;
    case Verb::kPump: return pump(c, state, subject);
    case Verb::kDike: pending.task = kBuildDikeTask; return place_dike(c, state, subject);
    case Verb::kBuild:
      if (subject < kFree) state.discard(seat, here);
      pending.task = subject % kFree == kPort ? kBuildPortTask : kBuildStationTask;
      pending.region = here;
      return place_building(c, state);
    case Verb::kConstruct:
      pending.task = kFirstStructureTask + subject;
      pending.left = c.structures[subject].cards;
      return pay(c, state);
    case Verb::kPopulate:
      state.population.raise(bit(here), state.population.at(here) + subject + 1);
      pending.task = kPopulateTask;
      pending.left = subject + 1;
      return pay(c, state);
    case Verb::kGive: state.hand_over(seat, subject, here); break;
    case Verb::kTake: state.hand_over(subject, seat, here); break;
    case Verb::kDirect:
      pending.task = kDirectTask;
      pending.seat = subject;
      return ask(c, state, Prompt::kRegion);
    case Verb::kSend:
      pending.task = kSendTask;
      pending.left = 1;
      pending.seat = seat;
      pending.other_seat = subject;
      return ask(c, state, Prompt::kCard);
    default:  // Reclaim.
      state.discards.remove(here);
      state.hands[seat].add(here);
      break;
  }
  conclude(c, state);
}

void complete_structure(const Components& c, State& state, int structure) {
  state.built |= bit(structure);
  const Task& benefit = c.tasks[kFirstStructureTask + structure];
  if (benefit.effect == Effect::kCloseSea) {
    state.low |= benefit.spaces;
    for (const int sea : Bits(benefit.spaces & state.water.over[kRegionCapacity])) {
      remove_cube(state, sea);
    }
  }
  if (has_won(c, state)) return end_game(state, Ending::kWon);
  begin_task(c, state, kFirstStructureTask + structure);
}

}  // namespace lowlands::rising_tide
