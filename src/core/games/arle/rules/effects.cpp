// The effects that spaces and buildings are made of: what each offers, and what it does.
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {
namespace {

// What a trade takes from this farm, once goods that have run out are replaced.
Bundle with_fallbacks(const Components& c, const Farm& farm, const Effect& effect, Trade trade) {
  Bundle due = c.bundles[trade.pay];
  for (const int good : Bits(due.kinds & effect.replaceable)) {
    const int missing = std::max(0, c.bundles[trade.pay].counts[good] - farm.stock[good]);
    due.counts[good] -= missing;
    due.counts[effect.fallback[good]] += missing;
    due.kinds |= bit(effect.fallback[good]);
  }
  due.pooled = pooled(due.counts.data());
  return due;
}

int first_good(const Components& c, Trade trade) { return lowest_bit(c.bundles[trade.pay].kinds); }

u32 convertible_goods(const Components& c, const Farm& farm, const Effect& effect) {
  u32 goods = 0;
  for (const Trade trade : std::span(effect.trades).first(effect.num_trades)) {
    goods |= static_cast<u32>(can_convert(c, farm, effect, trade)) << first_good(c, trade);
  }
  return goods;
}

u32 affordable_tools(const Components& c, const State& state, Want want) {
  const Farm& farm = state.farm();
  const Counts means = pooled(farm.stock.data());
  return ~u32{state.tools_moved} & those_below<kTools>(
                                       [&](int tool) {
                                         return farm.tools[tool] < c.tools[tool].last &&
                                                can_afford(c, means, c.tools[tool].cost);
                                       },
                                       want);
}

u32 placeable_tiles(const Components& c, const State& state, const Effect& effect) {
  const Farm& farm = state.farm();
  if (farm.empty_land == 0 || !can_afford(c, pooled(farm.stock.data()), effect.cost)) return 0;
  return those_of(effect.options, [&](int i) { return state.is_in_supply(kLaid[i]); });
}

u32 obtainable_equipment(const Components& c, const State& state, const Effect& effect, Want want) {
  const Farm& farm = state.farm();
  const Counts means = pooled(farm.stock.data());
  return those_of(
      effect.options & equipment_with_room(c, farm),
      [&](int piece) {
        const bool is_paid = effect.is_free || can_afford(c, means, c.equipment[piece].cost);
        return is_paid && state.is_in_supply(kPeatBoat + piece);
      },
      want);
}

u32 exchangeable_equipment(const State& state, const Effect& effect) {
  const u32 idle = idle_equipment(state.farm());
  return those_of(effect.options, [&](int i) {
    // A Peat Boat is the back of the Plow that replaces it.
    const bool has_plow = kExchanged[i] == kPeatBoat || state.is_in_supply(kPlow);
    return has_plow && has_bit(idle, kExchanged[i] - kPeatBoat);
  });
}

u32 imitable_spaces(const Components& c, const State& state) {
  const u32 in_season = c.in_season(state);
  if (!has_bit(in_season, state.action)) return 0;
  return state.occupied() & in_season & ~c.imitators & affordable_spaces(c, state.farm());
}

void advance_tool(const Components& c, Farm& farm, int tool, int steps) {
  farm.tools[tool] = static_cast<u8>(std::min<int>(c.tools[tool].last, farm.tools[tool] + steps));
}

void use_master(const Components& c, State& state, const Effect& effect, int tool) {
  Farm& farm = state.farm();
  const int before = times(c, farm, effect);
  ++farm.tools[tool];
  // A new Workbench counts at once.
  state.left = static_cast<u8>(std::clamp(state.left + times(c, farm, effect) - before, 0, 255));
  state.tools_moved |= bit(tool);
  charge(c, state, c.tools[tool].cost);
}

void build(const Components& c, State& state, int building) {
  Farm& farm = state.farm();
  state.available ^= bit(building);
  farm.buildings |= bit(building);
  --farm.empty_land;
  charge(c, state, c.buildings[building].cost);
  charge_materials(state, c.buildings[building].different_materials);
  // Nothing follows a building or an imitation, so the new action takes the old one's place.
  if (building >= kHouses) begin_action(c, state, kSpaces + building);
}

}  // namespace

bool can_convert(const Components& c, const Farm& farm, const Effect& effect, Trade trade) {
  if (!covers(farm.stock.data(), c.bundles[effect.needs].counts)) return false;
  const Counts means = pooled(farm.stock.data());
  if (effect.replaceable == 0) return covers(means.data(), c.bundles[trade.pay].pooled);
  return covers(means.data(), with_fallbacks(c, farm, effect, trade).pooled);
}

void convert(const Components& c, State& state, const Effect& effect, Trade trade) {
  const Bundle& plain = c.bundles[trade.pay];
  const Bundle due =
      effect.replaceable == 0 ? plain : with_fallbacks(c, state.farm(), effect, trade);
  charge_goods(state, due.counts, due.kinds);
  receive_bundle(c, state.farm(), trade.gain, 1);
  state.cuts = effect.cut_peat;
}

bool can_build_stable(const Components& c, const State& state, const Effect& effect) {
  const Farm& farm = state.farm();
  return farm.stock[kStall] != 0 && state.is_in_supply(kStable) &&
         can_afford(c, pooled(farm.stock.data()), effect.cost);
}

u32 affordable_buildings(const Components& c, const Farm& farm, u32 among, Want want) {
  if (farm.stock[kTimber] == 0) among &= ~c.built_of_timber;
  if (farm.stock[kBrick] == 0) among &= ~c.built_of_brick;
  const Counts means = pooled(farm.stock.data());
  const int materials = popcount(held(farm, kWood, 4));
  return those_of(
      among,
      [&](int index) {
        const Building& building = c.buildings[index];
        return can_afford(c, means, building.cost) && materials >= building.different_materials;
      },
      want);
}

u32 subjects_offered(const Components& c, const State& state, const Effect& effect, Want want) {
  const Farm& farm = state.farm();
  switch (effect.kind) {
    case Kind::kGain:
    case Kind::kChoose: return effect.options;
    case Kind::kAdvance: return bit(effect.tool);
    case Kind::kDikes: return 1;
    case Kind::kConvert: return convertible_goods(c, farm, effect);
    case Kind::kMaster: return affordable_tools(c, state, want);
    case Kind::kCutPeat: return moors_of(farm) >> 1;
    case Kind::kDehydrate: return farm.moors[kWetMoor] != 0 ? 1 : 0;
    case Kind::kFlip: return flippable(farm, want);
    case Kind::kPlace: return placeable_tiles(c, state, effect);
    case Kind::kStable: return can_build_stable(c, state, effect) ? 1 : 0;
    case Kind::kBuilding:
      return farm.empty_land == 0 ? 0 : affordable_buildings(c, farm, state.available, want);
    case Kind::kEquipment: return obtainable_equipment(c, state, effect, want);
    case Kind::kFieldsToForests:
      return state.is_in_supply(kForest) ? held(farm, kGrainField, 2) : 0;
    case Kind::kExchangeForPlows: return exchangeable_equipment(state, effect);
    case Kind::kImitate: return imitable_spaces(c, state);
    case Kind::kLoadPeat: break;
  }
  return 0;
}

void use_effect(const Components& c, State& state, const Effect& effect, int subject) {
  Farm& farm = state.farm();
  switch (effect.kind) {
    case Kind::kGain: return receive_bundle(c, farm, effect.goods, times(c, farm, effect));
    case Kind::kAdvance: return advance_tool(c, farm, effect.tool, times(c, farm, effect));
    case Kind::kDikes: return move_dikes(c, farm, times(c, farm, effect));
    case Kind::kChoose: return receive(c, farm, subject, 1);
    case Kind::kConvert: {
      const Trade* trade = effect.trades.data();
      while (first_good(c, *trade) != subject) ++trade;
      return convert(c, state, effect, *trade);
    }
    case Kind::kMaster: return use_master(c, state, effect, subject);
    case Kind::kCutPeat: return cut_peat(c, farm, subject + 1);
    case Kind::kDehydrate:
    case Kind::kFlip: return flip(c, state, subject);
    case Kind::kPlace: lay_tile(state, kLaid[subject]); return charge(c, state, effect.cost);
    case Kind::kStable:
      remove_tile(state, kStall);
      lay_tile(state, kStable);
      return charge(c, state, effect.cost);
    case Kind::kBuilding: return build(c, state, subject);
    case Kind::kEquipment:
      add_equipment(state, kPeatBoat + subject);
      if (!effect.is_free) charge(c, state, c.equipment[subject].cost);
      return;
    case Kind::kFieldsToForests:
      remove_tile(state, kGrainField + subject);
      return lay_tile(state, kForest);
    case Kind::kExchangeForPlows:
      return_equipment(state, kExchanged[subject]);
      return add_equipment(state, kPlow);
    case Kind::kImitate: pay_fee(c, farm, subject); return begin_action(c, state, subject);
    case Kind::kLoadPeat: ++farm.cargo[kLoads]; return seek_vehicle(c, state, 1);
  }
}

}  // namespace lowlands::arle
