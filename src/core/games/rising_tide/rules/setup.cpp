// Setup: objectives, degrading, roles, hands, the Player deck and the initial water flow.
#include <algorithm>

#include "lowlands/games/rising_tide/rules/rules.hpp"

namespace lowlands::rising_tide {
namespace {

int first_player(const Rules& rules, const State& state) {
  int first = 0;
  int shortest = 1 << 16;
  for (int seat = 0; seat < rules.players; ++seat) {
    for (const int region : Bits(state.hands[seat].regions())) {
      first = rules.defense_line[region] < shortest ? seat : first;
      shortest = std::min<int>(shortest, rules.defense_line[region]);
    }
  }
  return first;
}

bool set_up_objective(const Rules& rules, State& state, const Objective& objective) {
  objective.setup_locations.for_each([&](int location) {
    while (state.dikes[location] > 0) remove_dike(rules, state, location);
  });
  if (objective.setup_regions == 0) return true;
  Water water = state.water;
  water.raise(objective.setup_regions, objective.setup_water);
  return place_water(rules, state, water);
}

void finish_setup(const Rules& rules, State& state) {
  build_piles(state.deck, rules.storms);
  state.turn = first_player(rules, state);
  if (!place_water(rules, state, flowed(state, state.water))) return;
  for (const int objective : Bits(state.objectives)) {
    if (!set_up_objective(rules, state, rules.objectives[objective])) return;
  }
  begin_turn(rules, state, state.turn);
}

u64 seats_without_role(const Rules& rules, const State& state) {
  return seats_where(rules, [&](int seat) { return state.roles[seat] == kNone; });
}

u64 seats_to_deal(const Rules& rules, const State& state) {
  return seats_where(rules, [&](int seat) { return state.hand_size(seat) < rules.hand_dealt; });
}

}  // namespace

void survey(const Rules& rules, State& state) {
  state.low = rules.low;
  for (const int structure : Bits(state.built)) {
    const Task& benefit = rules.tasks[kFirstStructureTask + structure];
    if (benefit.effect == Effect::kCloseSea) state.low |= benefit.spaces;
  }
  state.open = {};
  state.diked = {};
  state.dike_supply = rules.dikes;
  rules.locations.for_each([&](int location) {
    const auto [one, other] = rules.sides[location];
    state.dike_supply -= state.dikes[location];
    if (state.dikes[location] > 0) {
      state.diked = state.diked | Locations::only(location);
    } else {
      state.open[one] |= bit(other);
      state.open[other] |= bit(one);
    }
  });
  state.water_supply = rules.water_cubes - state.water.total();
}

State opening(const Rules& rules) {
  State state;
  state.water = rules.start_water;
  state.dikes = rules.start_dikes;
  survey(rules, state);
  state.layers[state.layer_count++] = rules.failure_cards;
  state.deck.regions = rules.region_cards;
  state.deck.unseen_events = rules.all_events;
  state.deck.events = rules.events_dealt;
  state.roles = rules.chosen_roles;
  for (int seat = 0; seat < rules.players; ++seat) state.pawns[seat] = rules.start_region;
  const bool is_standard = rules.named_objectives == 0 && rules.drawn_objectives == 0;
  state.objectives = is_standard ? rules.structure_objectives : rules.named_objectives;
  continue_setup(rules, state);
  return state;
}

u64 drawable_objectives(const Rules& rules, const State& state) {
  u64 drawable = 0;
  for (const u64 pile : rules.colour_objectives) {
    const int in_play = popcount(pile & state.objectives);
    if (in_play == 0) return pile;
    if (in_play < rules.objectives_per_colour) drawable |= pile & ~u64{state.objectives};
  }
  return drawable;
}

u64 drawable_roles(const Rules& rules, const State& state) {
  u64 roles = low_bits(static_cast<int>(rules.names.roles.size()));
  for (const u8 role : state.roles) roles &= role == kNone ? ~u64{0} : ~bit(role);
  return roles;
}

// The table shows how far the setup has come, so it needs no counter.
Prompt next_in_setup(const Rules& rules, const State& state) {
  if (popcount(state.objectives) < rules.drawn_objectives) return Prompt::kObjective;
  if (state.failure_discards.size() < std::ssize(rules.setup_degrades)) return Prompt::kFailureCard;
  if (seats_without_role(rules, state) != 0) return Prompt::kRole;
  return seats_to_deal(rules, state) != 0 ? Prompt::kPlayerCard : Prompt::kNothing;
}

void continue_setup(const Rules& rules, State& state) {
  state.prompt = next_in_setup(rules, state);
  if (state.prompt == Prompt::kNothing) finish_setup(rules, state);
}

void deal_role(const Rules& rules, State& state, int role) {
  state.roles[lowest_bit(seats_without_role(rules, state))] = role;
  continue_setup(rules, state);
}

void deal_card(const Rules& rules, State& state, int card) {
  state.receive(lowest_bit(seats_to_deal(rules, state)), card);
  continue_setup(rules, state);
}

}  // namespace lowlands::rising_tide
