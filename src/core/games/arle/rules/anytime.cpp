// Any-time actions: loading, the Peat Boat, the Small Houses, and giving things up.
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {
namespace {

void offer_loads(const Components& c, const Farm& farm, u32 sizes, Moves& moves) {
  u32 loads = 0;
  for (int i = 0; i < kLoads; ++i) {
    const bool has_goods = farm.stock[kLoaded[i]] != 0 && farm.stock[kPeat] >= c.loads[i].peat;
    loads |= static_cast<u32>(has_goods && has_bit(sizes, c.loads[i].size)) << i;
  }
  moves.add_bits(move_of(Verb::kLoad), loads);
  u32 trips = 0;
  for (const int place : Bits(low_bits(kDestinations) & ~(farm.visited | farm.underway))) {
    if (has_bit(sizes, c.destinations[place].size)) {
      trips |= static_cast<u32>(has_sale(c, farm, place)) << place;
    }
  }
  moves.add_bits(move_of(Verb::kTravel), trips);
}

bool can_use(const Components& c, const State& state, const Effect& effect, u32 sizes) {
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
  u32 houses = 0;
  for (const int house : Bits(farm.small_houses())) {
    houses |= static_cast<u32>(can_use(c, state, c.action_of(house).effects[0], sizes)) << house;
  }
  moves.add_bits(move_of(Verb::kUse), houses);
}

void load(const Components& c, State& state, int which) {
  Farm& farm = state.farm();
  --farm.stock[kLoaded[which]];
  farm.stock[kPeat] -= c.loads[which].peat;
  ++farm.cargo[which];
  stow(c, state, c.loads[which].size);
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
