// Setup: objectives, degrading, roles, hands, the Player deck and the initial water flow.
#include <algorithm>
#include <limits>

#include "lowlands/games/rising_tide/rules/rules.hpp"

namespace lowlands::rising_tide {
namespace {

int first_player(const Components& c, const State& state) {
  int first = 0;
  int shortest = std::numeric_limits<int>::max();
  for (int seat = 0; seat < c.players; ++seat) {
    for (const int region : Bits(state.hands[seat].regions())) {
      first = c.defense_line[region] < shortest ? seat : first;
      shortest = std::min<int>(shortest, c.defense_line[region]);
    }
  }
  return first;
}

bool set_up_objective(const Components& c, State& state, const Objective& objective) {
  objective.setup_locations.for_each([&](int location) {
    while (state.dikes[location] > 0) remove_dike(c, state, location);
  });
  if (objective.setup_regions == 0) return true;
  Water water = state.water;
  water.raise(objective.setup_regions, objective.setup_water);
  return place_water(c, state, water);
}

void finish_setup(const Components& c, State& state) {
  build_piles(state.deck, c.storms);
  state.turn = first_player(c, state);
  if (!place_water(c, state, flowed(state, state.water))) return;
  for (const int objective : Bits(state.objectives)) {
    if (!set_up_objective(c, state, c.objectives[objective])) return;
  }
  begin_turn(c, state, state.turn);
}

u64 seats_without_role(const Components& c, const State& state) {
  return seats_where(c, [&](int seat) { return state.roles[seat] == kNone; });
}

u64 seats_to_deal(const Components& c, const State& state) {
  return seats_where(c, [&](int seat) { return state.hand_size(seat) < c.hand_dealt; });
}

}  // namespace

void derive(const Components& c, State& state) {
  state.low = c.low;
  for (const int structure : Bits(state.built)) {
    const Task& benefit = c.tasks[kFirstStructureTask + structure];
    if (benefit.effect == Effect::kCloseSea) state.low |= benefit.spaces;
  }
  state.open = {};
  state.diked = {};
  state.dike_supply = c.dikes;
  c.locations.for_each([&](int location) {
    const auto [one, other] = c.sides[location];
    state.dike_supply -= state.dikes[location];
    if (state.dikes[location] > 0) {
      state.diked = state.diked | Locations::only(location);
    } else {
      state.open[one] |= bit(other);
      state.open[other] |= bit(one);
    }
  });
  state.water_supply = c.water_cubes - state.water.total();
}

State opening(const Components& c) {
  State state;
  state.water = c.start_water;
  state.dikes = c.start_dikes;
  derive(c, state);
  state.layers[state.layer_count++] = c.failure_cards;
  state.deck.regions = c.region_cards;
  state.deck.unseen_events = c.all_events;
  state.deck.events = c.events_dealt;
  state.roles = c.chosen_roles;
  for (int seat = 0; seat < c.players; ++seat) state.pawns[seat] = c.start_region;
  state.objectives = c.is_standard_game() ? c.structure_objectives : c.named_objectives;
  continue_setup(c, state);
  return state;
}

u64 drawable_objectives(const Components& c, const State& state) {
  u64 drawable = 0;
  for (const u64 pile : c.colour_objectives) {
    const int in_play = popcount(pile & state.objectives);
    if (in_play == 0) return pile;
    if (in_play < c.objectives_per_colour) drawable |= pile & ~u64{state.objectives};
  }
  return drawable;
}

u64 drawable_roles(const Components& c, const State& state) {
  u64 roles = low_bits(static_cast<int>(c.names.roles.size()));
  for (const u8 role : state.roles) roles &= role == kNone ? ~u64{0} : ~bit(role);
  return roles;
}

// The table shows how far the setup has come, so it needs no counter.
Prompt next_in_setup(const Components& c, const State& state) {
  if (popcount(state.objectives) < c.drawn_objectives) return Prompt::kObjective;
  if (state.failure_discards.size() < std::ssize(c.setup_degrades)) return Prompt::kFailureCard;
  if (seats_without_role(c, state) != 0) return Prompt::kRole;
  return seats_to_deal(c, state) != 0 ? Prompt::kPlayerCard : Prompt::kNothing;
}

void continue_setup(const Components& c, State& state) {
  state.prompt = next_in_setup(c, state);
  if (state.prompt == Prompt::kNothing) finish_setup(c, state);
}

void deal_role(const Components& c, State& state, int role) {
  state.roles[lowest_bit(seats_without_role(c, state))] = role;
  continue_setup(c, state);
}

void deal_card(const Components& c, State& state, int card) {
  state.receive(lowest_bit(seats_to_deal(c, state)), card);
  continue_setup(c, state);
}

}  // namespace lowlands::rising_tide
