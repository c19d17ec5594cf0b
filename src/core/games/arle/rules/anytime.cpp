// Any-time actions: loading, the Peat Boat, the Small Houses, and giving things up.
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {
namespace {

void offer_loads(const Components& c, const Farm& farm, u32 sizes, Moves& moves) {
  const auto can_load = [&](int i) {
    const auto [size, peat] = c.loads[i];
    return farm.stock[kLoaded[i]] != 0 && farm.stock[kPeat] >= peat && has_bit(sizes, size);
  };
  const auto can_go = [&](int place) {
    return has_bit(sizes, c.destinations[place].size) && has_sale(c, farm, place);
  };
  const u32 unvisited = low_bits(kDestinations) & ~(farm.visited | farm.underway);
  moves.add_bits(move_of(Verb::kLoad), those_below<kLoads>(can_load));
  moves.add_bits(move_of(Verb::kTravel), those_of(unvisited, can_go));
}

bool can_use(const Components& c, const State& state, int house, u32 sizes) {
  const Effect& effect = c.action_of(house).effects[0];
  if (effect.kind == Kind::kLoadPeat) return has_bit(sizes, 1);
  if (effect.kind == Kind::kStable) return can_build_stable(c, state, effect);
  return can_convert(c, state.farm(), effect, effect.trades[0]);
}

void note_latecomers(const Components& c, const Effect& effect, Latecomers& late) {
  if (effect.kind == Kind::kStable) ++late.stables;
  const Counts& gained = c.bundles[effect.trades[0].gain].counts;
  for (int i = 0; i < kAnimals; ++i) {
    late.animals[i] = static_cast<u8>(std::min(255, late.animals[i] + gained[kSheep + i]));
  }
}

}  // namespace

void offer_any_time(const Components& c, const State& state, Moves& moves) {
  const Farm& farm = state.farm();
  moves.add_bits(move_of(Verb::kRelease), held(farm, kSheep, kAnimals));
  if (is_bare(farm)) return;
  moves.add_bits(move_of(Verb::kReturn), idle_equipment(farm));
  const bool can_trade = farm.stock[kPeatBoat] != 0 && farm.stock[kPeat] >= c.boat_peat;
  moves.add_bits(move_of(Verb::kTrade), can_trade ? c.boat_goods : 0);
  const u32 sizes = farm.vehicles[0] != 0 && state.is_work_phase() ? loadable_sizes(c, farm) : 0;
  if (sizes != 0) offer_loads(c, farm, sizes, moves);
  const auto is_usable = [&](int house) { return can_use(c, state, house, sizes); };
  moves.add_bits(move_of(Verb::kUse), those_of(farm.small_houses(), is_usable));
}

void load(const Components& c, State& state, int which) {
  Farm& farm = state.farm();
  --farm.stock[kLoaded[which]];
  farm.stock[kPeat] -= c.loads[which].peat;
  ++farm.cargo[which];
  seek_vehicle(c, state, c.loads[which].size);
}

void use_house(const Components& c, State& state, int house) {
  if (has_bit(buildings_of(kStarterHouse), house)) {
    state.houses ^= bit(house);
    return begin_action(c, state, kSpaces + house);
  }
  const Effect& effect = c.action_of(house).effects[0];
  if (state.is_late()) note_latecomers(c, effect, state.late);
  if (effect.kind == Kind::kConvert) return convert(c, state, effect, effect.trades[0]);
  use_effect(c, state, effect, 0);
}

}  // namespace lowlands::arle
