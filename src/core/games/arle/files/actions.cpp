// Reads the spaces and buildings of a component set, with their effects.
#include "lowlands/games/arle/files/reading.hpp"

namespace lowlands::arle {
namespace {

// clang-format off
constexpr NameList<17> kKindNames{
    "gain", "advance", "dikes", "choose", "convert", "master", "cut_peat", "dehydrate", "flip",
    "place", "stable", "building", "equipment", "fields_to_forests", "exchange_for_plows",
    "imitate", "load_peat"};
// clang-format on
constexpr NameList<3> kOrderNames{"listed", "any", "one"};
constexpr NameList<3> kTimingNames{"before_november", "any_time", "immediate"};
constexpr int kMaxCount = 30;

u8 read_per(const Reader& name) {
  if (!name.present()) return kOnce;
  std::vector<std::string_view> names{"dairy_animals", "fields", "stalls"};
  std::vector<u8> values{kPerDairyAnimal, kPerField, kPerStall};
  for (const Item item : {kSheep, kCattle, kHorse, kForest, kStable, kPlow, kPeatBoat}) {
    names.push_back(kItemNames[item]);
    values.push_back(item);
  }
  for (int tool = 0; tool < kTools; ++tool) {
    names.push_back(kToolNames[tool]);
    values.push_back(static_cast<u8>(kPerTool + tool));
  }
  return values[name.choice(names)];
}

void read_times(const Reader& table, Effect& effect) {
  effect.per = read_per(table.optional("per"));
  const Reader thresholds = table.optional("thresholds");
  if (!thresholds.present()) {
    effect.count = static_cast<u8>(table.optional("count").integer_or(1, 0, kMaxCount));
    return;
  }
  thresholds.require(effect.per != kOnce, "needs `per`");
  for (const int threshold : read_rising(thresholds, 1, kMaxSteps, 255, 1)) {
    effect.thresholds[effect.steps++] = static_cast<u8>(threshold);
  }
  for (const auto& [step, amount] : numbered(table["amounts"].list(effect.steps, effect.steps))) {
    effect.amounts[step] = amount.byte(0, kMaxCount);
  }
}

// An open Debt counts on the pieces that the farm had when it was charged.
bool gains_what_it_owes(u32 paid, u32 gained) {
  return (has_bit(paid, kWood) && (gained & (bit(kWood) | bit(kTimber))) != 0) ||
         (has_bit(paid, kClay) && (gained & (bit(kClay) | bit(kBrick))) != 0);
}

void read_conversion(Components& c, const Reader& table, Effect& effect) {
  const Reader fallbacks = table.optional("fallback");
  u32 replacements = 0;
  for (const auto& [good, name] : fallbacks.entries(kGoodNames)) {
    effect.replaceable |= bit(good);
    effect.fallback[good] = static_cast<u8>(name.choice(kGoodNames));
    replacements |= bit(effect.fallback[good]);
  }
  fallbacks.require(popcount(replacements | effect.replaceable) == 2 * popcount(effect.replaceable),
                    "may name each good only once");
  effect.needs = read_bundle(c, table.optional("needs"));
  effect.cut_peat = table.optional("cut_peat").byte(0, kMaxCount);
  for (const Reader& entry : table["trades"].list(1, kMaxTrades)) {
    const Trade trade{read_bundle(c, entry["pay"]), read_bundle(c, entry["gain"])};
    effect.trades[effect.num_trades++] = trade;
    const u32 paid = c.bundles[trade.pay].kinds;
    if (!entry.require(paid != 0, "must pay something")) continue;
    entry.require(!has_bit(effect.options, lowest_bit(paid)), "another trade also starts with ",
                  kItemNames[lowest_bit(paid)]);
    entry.require(!gains_what_it_owes(paid | replacements, c.bundles[trade.gain].kinds),
                  "cannot gain a Building Material that it may be paid with");
    effect.options |= bit(lowest_bit(paid));
  }
}

u32 goods_used(const Components& c, const Effect& effect) {
  u32 kinds = c.bundles[effect.needs].kinds;
  for (const BundleId way : effect.cost.ways) kinds |= c.bundles[way].kinds;
  for (const Trade trade : effect.trades) kinds |= c.bundles[trade.pay].kinds;
  for (const int good : Bits(effect.replaceable)) kinds |= bit(effect.fallback[good]);
  return kinds;
}

Effect read_effect(Components& c, const Reader& table) {
  Effect effect;
  effect.kind = static_cast<Kind>(table["kind"].choice(kKindNames));
  const auto offers = [&effect](Verb verb, u64 subjects) {
    effect.verb = verb;
    effect.moves.add_bits(move_of(verb), subjects);
  };
  const auto offers_all = [&](Verb verb) { offers(verb, low_bits(subjects_of(verb))); };
  const auto offers_options = [&](Verb verb, const Names& names) {
    effect.options = static_cast<u32>(table["options"].name_set(names));
    offers(verb, effect.options);
  };
  if (effect.kind <= Kind::kDikes) effect.is_automatic = !table.optional("optional").boolean();
  if (effect.kind <= Kind::kCutPeat || effect.kind == Kind::kPlace ||
      effect.kind == Kind::kFieldsToForests) {
    read_times(table, effect);
  }
  switch (effect.kind) {
    case Kind::kGain: {
      effect.goods = read_bundle(c, table["goods"]);
      const u32 kinds = c.bundles[effect.goods].kinds;
      // `take goods` is the id after the last `take`.
      effect.options = popcount(kinds) == 1 ? kinds : bit(kGoods);
      offers(Verb::kTake, effect.options);
      break;
    }
    case Kind::kAdvance:
      effect.tool = static_cast<u8>(table["tool"].choice(kToolNames));
      offers(Verb::kAdvance, bit(effect.tool));
      break;
    case Kind::kDikes: offers_all(Verb::kMoveDikes); break;
    case Kind::kChoose: offers_options(Verb::kTake, kGoodNames); break;
    case Kind::kConvert:
      read_conversion(c, table, effect);
      offers(Verb::kConvert, effect.options);
      break;
    case Kind::kMaster: offers_all(Verb::kAdvance); break;
    case Kind::kCutPeat: offers_all(Verb::kCut); break;
    case Kind::kDehydrate: offers(Verb::kFlip, 1); break;
    case Kind::kFlip: offers_all(Verb::kFlip); break;
    case Kind::kPlace:
      offers_options(Verb::kLay, names_of(kLaid));
      effect.cost = read_cost(c, table.optional("cost"));
      break;
    case Kind::kStable:
      offers_all(Verb::kBuildStable);
      effect.cost = read_cost(c, table["cost"]);
      break;
    case Kind::kBuilding: offers_all(Verb::kBuild); break;
    case Kind::kEquipment:
      offers_options(Verb::kEquip, kEquipmentNames);
      effect.is_free = table.optional("free").boolean();
      break;
    case Kind::kFieldsToForests: offers_all(Verb::kReplace); break;
    case Kind::kExchangeForPlows:
      offers_options(Verb::kExchange, names_of(kExchanged));
      effect.count = kMaxVehicles;
      break;
    case Kind::kImitate: offers_all(Verb::kImitate); break;
    case Kind::kLoadPeat: break;
  }
  if (effect.is_automatic) effect.moves = {};
  effect.uses_animals = (goods_used(c, effect) & kLivestock) != 0;
  return effect;
}

enum class Owner : u8 { kSpace, kBuilding, kAnyTimeHouse };

void check_any_time(const Components& c, const Reader& table, const Effect& effect) {
  if (effect.kind == Kind::kStable || effect.kind == Kind::kLoadPeat) return;
  if (!table.require(effect.kind == Kind::kConvert && effect.num_trades == 1 &&
                         effect.replaceable == 0 && effect.per == kOnce && effect.count == 1,
                     "an any-time effect is `stable`, `load_peat` or one plain `convert` trade")) {
    return;
  }
  const Trade trade = effect.trades[0];
  table.require(weight(c.bundles[trade.gain]) < weight(c.bundles[trade.pay]),
                "an any-time trade must give less weight than it takes, or it could loop");
}

void read_action(Components& c, const Reader& list, Owner owner, Action& action) {
  const bool is_any_time = owner == Owner::kAnyTimeHouse;
  const std::vector<Reader> tables = list.list(is_any_time ? 1 : 0, is_any_time ? 1 : kMaxParts);
  action.all_parts = static_cast<u8>(low_bits(static_cast<int>(tables.size())));
  Moves offered;
  for (const auto& [part, table] : numbered(tables)) {
    const Effect& effect = action.effects[part] = read_effect(c, table);
    if (is_any_time) return check_any_time(c, table, effect);
    table.require(effect.kind != Kind::kLoadPeat, "`load_peat` is only for an any-time house");
    if (effect.kind == Kind::kBuilding || effect.kind == Kind::kImitate) {
      const bool is_last = action.order == Order::kListed && part + 1 == std::ssize(tables);
      table.require(owner == Owner::kSpace && (is_last || action.order == Order::kOne),
                    "must be the last thing that an action space does");
    }
    if (action.order == Order::kListed) continue;
    table.require(!effect.is_automatic || part == 0 || action.effects[part - 1].is_automatic,
                  "an automatic part must come before the choices, unless the order is listed");
    const int expected = offered.count() + effect.moves.count();
    effect.moves.for_each([&offered](Move move) { offered.add(move); });
    table.require(offered.count() == expected, "offers a move that another part offers too");
  }
}

}  // namespace

void read_spaces(Components& c, const Reader& list) {
  for (const auto& [index, table] : numbered(read_named(list, kSpaceNames))) {
    c.season[table["season"].choice(kSeasonNames)] |= bit(index);
    c.spaces[index].fee = table["fee"].byte(0, kMaxAmount);
    c.spaces[index].fee_fallback =
        static_cast<u8>(table.optional("fee_fallback").choice(item_names(0, kSheep)));
    if (c.spaces[index].fee_fallback != kFood) c.with_fee_fallback |= bit(index);
    for (int food = c.spaces[index].fee; food < 256; ++food) c.paid_in_food[food] |= bit(index);
    Action& action = c.actions[index];
    action.order = static_cast<Order>(table["order"].choice(kOrderNames));
    read_action(c, table["effects"], Owner::kSpace, action);
    for (const Effect& effect : action.effects) {
      if (effect.kind == Kind::kImitate) c.imitators |= bit(index);
    }
  }
}

void read_buildings(Components& c, const Reader& list) {
  for (const auto& [index, table] : numbered(read_named(list, kBuildingNames))) {
    const Category category = category_of(index);
    table["category"].choice(std::array{kCategoryNames[category]});
    table["timing"].choice(std::array{kTimingNames[std::min<int>(category, kMinorCraft)]});
    Building& building = c.buildings[index];
    building.cost = read_cost(c, table["cost"]);
    building.different_materials = table["different_materials"].byte(0, 4);
    u32 kinds = 0;
    for (const BundleId way : building.cost.ways) kinds |= c.bundles[way].kinds;
    table["cost"].require(building.different_materials == 0 || (kinds & kMaterials) == 0,
                          "cannot name a Building Material beside `different_materials`");
    building.points = table["points"].halves(-99, 99);
    read_action(c, table["effects"],
                category == kSmallHouse ? Owner::kAnyTimeHouse : Owner::kBuilding,
                c.actions[kSpaces + index]);
  }
}

}  // namespace lowlands::arle
