// Dikes, and degrading a region: in the setup, in a Major Breach and when dikes fail.
#include "lowlands/games/rising_tide/rules/rules.hpp"

namespace lowlands::rising_tide {
namespace {

// Opens or closes a location if `changes`. It has no branch, since the processor could not
// predict whether dikes are stacked.
void toggle(const Components& c, State& state, int location, bool changes) {
  const auto [one, other] = c.sides[location];
  state.open[one] ^= Basins{changes} << other;
  state.open[other] ^= Basins{changes} << one;
  state.diked.low ^= u64{changes && location < 64} << (location & 63);
  state.diked.high ^= u64{changes && location >= 64} << (location & 63);
}

bool is_a_choice(const State& state, Locations standing, int failing) {
  const int locations = standing.count();
  if (locations > failing) return true;
  if (locations == 1) return false;
  int dikes = 0;
  standing.for_each([&](int location) { dikes += state.dikes[location]; });
  return dikes > failing;
}

void degrade(const Components& c, State& state) {
  Pending& pending = state.pending;
  const int region = pending.region;
  for (; pending.left > 0; --pending.left) {
    const Locations standing = state.diked & c.locations_of[region];
    if (standing.any()) {
      if (is_a_choice(state, standing, pending.left)) {
        state.prompt = Prompt::kFailingDike;
        return;
      }
      remove_dike(c, state, standing.first());
    } else if (!has_bit(state.water.over[kRegionCapacity - 1], region)) {
      Water water = state.water;
      water.add_one(bit(region));
      if (!place_water(c, state, water)) return;
    } else {
      if (state.phase != Phase::kSetup && !place_water(c, state, flooded(state, region))) return;
      break;
    }
  }
  after_failure_card(c, state);
}

}  // namespace

void add_dike(const Components& c, State& state, int location) {
  --state.dike_supply;
  toggle(c, state, location, state.dikes[location]++ == 0);
}

void remove_dike(const Components& c, State& state, int location) {
  ++state.dike_supply;
  toggle(c, state, location, --state.dikes[location] == 0);
}

Locations placeable(const State& state, Locations wanted) {
  return state.dike_supply > 0 || state.diked.count() > 1 ? wanted : wanted - state.diked;
}

void draw_failure_card(const Components& c, State& state, int region) {
  state.pending.region = region;
  if (state.phase == Phase::kSetup) {
    state.pending.left = c.setup_degrades[state.failure_discards.size()];
  } else if (state.phase == Phase::kStorms) {
    state.pending.left = c.breach_degrades;
  } else {
    state.pending.left = 1;
    --state.failures;
  }
  take_failure_card(state, region);
  degrade(c, state);
}

void fail_dike(const Components& c, State& state, int location) {
  remove_dike(c, state, location);
  --state.pending.left;
  degrade(c, state);
}

}  // namespace lowlands::rising_tide
