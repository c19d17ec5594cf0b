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

u32 affordable_tools(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  const Counts means = pooled(farm.stock.data());
  u32 tools = 0;
  for (int tool = 0; tool < kTools; ++tool) {
    const ToolTrack& track = c.tools[tool];
    tools |= static_cast<u32>(farm.tools[tool] < track.last && can_afford(c, means, track.cost))
             << tool;
  }
  return tools & ~u32{state.tools_moved};
}

u32 placeable_tiles(const Components& c, const State& state, const Effect& effect) {
  const Farm& farm = state.farm();
  if (farm.empty_land == 0 || !can_afford(c, pooled(farm.stock.data()), effect.cost)) return 0;
  u32 tiles = 0;
  for (int i = 0; i < std::ssize(kLaid); ++i) {
    tiles |= static_cast<u32>(state.supply[supply_of(kLaid[i])] != 0) << i;
  }
  return tiles & effect.options;
}

u32 obtainable_equipment(const Components& c, const State& state, const Effect& effect) {
  const Farm& farm = state.farm();
  const Counts means = pooled(farm.stock.data());
  u32 pieces = 0;
  for (const int piece : Bits(effect.options & equipment_with_room(c, farm))) {
    const bool is_paid = effect.is_free || can_afford(c, means, c.equipment[piece].cost);
    pieces |= static_cast<u32>(is_paid && state.supply[supply_of(kPeatBoat + piece)] != 0) << piece;
  }
  return pieces;
}

u32 exchangeable_equipment(const State& state, const Effect& effect) {
  const u32 idle = idle_equipment(state.farm());
  u32 pieces = 0;
  for (const int i : Bits(effect.options)) {
    // A Peat Boat is the back of the Plow that replaces it.
    const bool has_plow = kExchanged[i] == kPeatBoat || state.supply[supply_of(kPlow)] != 0;
    pieces |= static_cast<u32>(has_plow && has_bit(idle, kExchanged[i] - kPeatBoat)) << i;
  }
  return pieces;
}

u32 imitable_spaces(const Components& c, const State& state) {
  const u32 in_season = c.season[state.half_year % 2];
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
  const auto charge_bundle = [&](const Bundle& due) { charge_goods(state, due.counts, due.kinds); };
  if (effect.replaceable == 0) {
    charge_bundle(c.bundles[trade.pay]);
  } else {
    charge_bundle(with_fallbacks(c, state.farm(), effect, trade));
  }
  receive_bundle(c, state.farm(), trade.gain, 1);
  state.cuts = effect.cut_peat;
}

bool can_build_stable(const Components& c, const State& state, const Effect& effect) {
  const Farm& farm = state.farm();
  return farm.stock[kStall] != 0 && state.supply[supply_of(kStable)] != 0 &&
         can_afford(c, pooled(farm.stock.data()), effect.cost);
}

u32 affordable_buildings(const Components& c, const Farm& farm, u32 among) {
  const Counts means = pooled(farm.stock.data());
  const int materials = popcount(held(farm, kWood, 4));
  u32 buildings = 0;
  for (const int index : Bits(among)) {
    const Building& building = c.buildings[index];
    const bool is_paid = can_afford(c, means, building.cost);
    buildings |= static_cast<u32>(is_paid && materials >= building.different_materials) << index;
  }
  return buildings;
}

void offer_effect(const Components& c, const State& state, const Effect& effect, Moves& moves) {
  const Farm& farm = state.farm();
  const auto offer = [&moves](Verb verb, u32 subjects) { moves.add_bits(move_of(verb), subjects); };
  switch (effect.kind) {
    case Kind::kGain:
    case Kind::kChoose: return offer(Verb::kTake, effect.options);
    case Kind::kAdvance: return offer(Verb::kAdvance, bit(effect.tool));
    case Kind::kDikes: return offer(Verb::kMoveDikes, 1);
    case Kind::kConvert:
      for (int i = 0; i < effect.num_trades; ++i) {
        moves.add_if(can_convert(c, farm, effect, effect.trades[i]),
                     move_of(Verb::kConvert, first_good(c, effect.trades[i])));
      }
      return;
    case Kind::kMaster: return offer(Verb::kAdvance, affordable_tools(c, state));
    case Kind::kCutPeat: return offer(Verb::kCut, moors_of(farm) >> 1);
    case Kind::kDehydrate: return offer(Verb::kFlip, flippable(farm) & 1);
    case Kind::kFlip: return offer(Verb::kFlip, flippable(farm));
    case Kind::kPlace: return offer(Verb::kLay, placeable_tiles(c, state, effect));
    case Kind::kStable: return offer(Verb::kBuildStable, can_build_stable(c, state, effect));
    case Kind::kBuilding:
      if (farm.empty_land == 0) return;
      return offer(Verb::kBuild, affordable_buildings(c, farm, state.available));
    case Kind::kEquipment: return offer(Verb::kEquip, obtainable_equipment(c, state, effect));
    case Kind::kFieldsToForests:
      if (state.supply[supply_of(kForest)] == 0) return;
      return offer(Verb::kReplace, held(farm, kGrainField, 2));
    case Kind::kExchangeForPlows:
      return offer(Verb::kExchange, exchangeable_equipment(state, effect));
    case Kind::kImitate: return offer(Verb::kImitate, imitable_spaces(c, state));
    case Kind::kLoadPeat: return;
  }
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
    case Kind::kLoadPeat: ++farm.cargo[kLoads]; return stow(c, state, 1);
  }
}

}  // namespace lowlands::arle
