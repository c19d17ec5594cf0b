// Why a move is not legal.
#include "lowlands/games/arle/text/words.hpp"

#include "lowlands/games/arle/game.hpp"
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {
namespace {

std::string bundle_phrase(const Components& c, BundleId id, int copies = 1) {
  std::vector<std::string> parts;
  for (const int item : Bits(c.bundles[id].kinds)) {
    parts.push_back(cat(copies * c.bundles[id].counts[item], ' ', title(kItemNames[item])));
  }
  return parts.empty() ? "nothing" : join(parts, " and ");
}

std::string ways_phrase(const Components& c, const std::array<BundleId, kMaxWays>& ways) {
  std::vector<std::string> parts{bundle_phrase(c, ways[0])};
  for (int i = 1; i < kMaxWays && ways[i] != 0; ++i) parts.push_back(bundle_phrase(c, ways[i]));
  return join(parts, ", or ");
}

std::string materials_phrase(int count) {
  return count == 1 ? "1 Building Material" : cat(count, " different Building Materials");
}

std::string options_phrase(u32 options, NameSpan names) {
  std::vector<std::string> parts;
  for (const int index : Bits(options)) parts.push_back(title(names[index]));
  return join(parts, " or ");
}

std::string effect_phrase(const Components& c, const Effect& effect, int uses) {
  const std::string repeated = uses == 1 ? "" : cat(", up to ", uses, " times");
  const std::string price =
      effect.cost.ways[0] == 0 ? "" : cat(" for ", ways_phrase(c, effect.cost.ways));
  switch (effect.kind) {
    case Kind::kGain: return cat("take ", bundle_phrase(c, effect.goods, uses));
    case Kind::kAdvance:
      return cat("advance the ", title(kToolNames[effect.tool]), ' ', counted(uses, "step"));
    case Kind::kDikes: return cat("move ", counted(uses, "Dike"));
    case Kind::kChoose: return cat("take 1 ", options_phrase(effect.options, kGoodNames), repeated);
    case Kind::kConvert: {
      std::vector<std::string> trades;
      trades.reserve(effect.num_trades);
      for (int i = 0; i < effect.num_trades; ++i) {
        trades.push_back(cat(bundle_phrase(c, effect.trades[i].pay), " to ",
                             bundle_phrase(c, effect.trades[i].gain)));
      }
      return cat("convert ", join(trades, ", or "), repeated,
                 effect.needs == 0 ? "" : cat(" while holding ", bundle_phrase(c, effect.needs)));
    }
    case Kind::kMaster: return cat("pay to advance up to ", counted(uses, "tool"));
    case Kind::kCutPeat: return cat("cut up to ", uses, " Peat");
    case Kind::kDehydrate: return "dehydrate a Moor";
    case Kind::kFlip: return "flip a tile";
    case Kind::kPlace:
      return cat("place a ", options_phrase(effect.options, names_of(kLaid)), price, repeated);
    case Kind::kStable: return cat("replace a Stall with a Stable", price);
    case Kind::kBuilding: return "build a building";
    case Kind::kEquipment:
      return cat(effect.is_free ? "take a " : "build a ",
                 options_phrase(effect.options, kEquipmentNames));
    case Kind::kFieldsToForests: return cat("replace a Field with a Forest", repeated);
    case Kind::kExchangeForPlows: return "exchange small equipment for Plows";
    case Kind::kImitate: return "imitate an occupied space";
    case Kind::kLoadPeat: return "load 1 Peat on a free Single Space in the Work Phase";
  }
  return {};
}

// A part that is counted by something of which the farm has too little, as things stand.
std::string idle_phrase(const Components& c, const Effect& effect) {
  if (effect.steps != 0 || effect.per >= kItems) {
    return cat(effect_phrase(c, effect, 1), " (not with the farm as it is)");
  }
  return cat(effect_phrase(c, effect, effect.count), " for each ", title(kItemNames[effect.per]),
             " (none yet)");
}

std::string lacks(std::string_view item) { return cat("the player has no ", title(item)); }

std::string why_not_space(const Components& c, const State& state, int space, bool is_imitation) {
  const bool in_season = has_bit(c.season[state.half_year % 2], space);
  if (is_imitation) {
    if (!has_bit(c.season[state.half_year % 2], state.action)) {
      return "the other season's Laborer cannot imitate";
    }
    if (!in_season || has_bit(c.imitators, space) || !has_bit(state.occupied(), space)) {
      return "the Laborer imitates only another occupied space of this season";
    }
  } else if (has_bit(state.occupied(), space)) {
    return cat(action_name(space), " is occupied");
  } else if (can_pay_fee(c, state.farm(), space)) {
    return cat(action_name(space), " belongs to the other season, and ",
               c.players == 1 ? "the solo game has no Special Action"
                              : "the Special Action has been taken");
  }
  return cat(action_name(space), " costs ", c.spaces[space].fee, " Food");
}

std::string why_not_any_time(const Components& c, const State& state, Verb verb, int subject) {
  const Farm& farm = state.farm();
  if (verb == Verb::kRelease) return lacks(kAnimalNames[subject]);
  if (verb == Verb::kReturn) {
    return farm.stock[kPeatBoat + subject] == 0 ? lacks(kEquipmentNames[subject])
                                                : "a loaded vehicle cannot be returned";
  }
  if (verb == Verb::kTrade) {
    if (!has_bit(c.boat_goods, subject)) return "a Peat Boat does not give that";
    return farm.stock[kPeatBoat] == 0 ? lacks("peat_boat") : cat("it costs ", c.boat_peat, " Peat");
  }
  if (verb == Verb::kUse) {
    if (!has_bit(farm.buildings, subject)) return lacks(kBuildingNames[subject]);
    if (category_of(subject) == kStarterHouse) {
      return "a Starter House is used once before each November, one house at a time";
    }
    return cat("the player cannot ", effect_phrase(c, c.action_of(subject).effects[0], 1));
  }
  if (!state.is_work_phase()) return "vehicles are loaded only in the Work Phase";
  const bool is_trip = verb == Verb::kTravel;
  if (is_trip && has_bit(farm.visited | farm.underway, subject)) {
    return "each Travel Destination is used only once";
  }
  const int size = is_trip ? c.destinations[subject].size : c.loads[subject].size;
  if (!has_bit(loadable_sizes(c, farm), size)) {
    return cat("no vehicle has room for a tile of size ", size);
  }
  if (is_trip) return cat("the player must sell one of these there: ", sales_phrase(c, subject));
  if (farm.stock[kLoaded[subject]] == 0) return lacks(kItemNames[kLoaded[subject]]);
  return cat("loading it costs ", c.loads[subject].peat, " Peat");
}

std::string why_not_tile(const State& state, int tile, const std::string& otherwise) {
  if (state.supply[supply_of(tile)] != 0) return otherwise;
  return cat("the supply has no ", title(kItemNames[tile]), " left");
}

// For a move that the effect could offer, but does not now.
std::string why_not_choice(const Components& c, const State& state, const Effect& effect,
                           Move move) {
  constexpr std::string_view kNoLand = "the Home Board has no empty Land Space";
  const auto [verb, subject] = kMeanings[move];
  const Farm& farm = state.farm();
  const auto costs = [&c](const Cost& cost) { return cat("it costs ", ways_phrase(c, cost.ways)); };
  if (state.left == 0 && times(c, farm, effect) == 0) {
    return "the player has too little of what this part is counted by";
  }
  switch (verb) {
    case Verb::kImitate: return why_not_space(c, state, subject, true);
    case Verb::kBuild: {
      const Building& building = c.buildings[subject];
      if (!has_bit(state.available, subject)) return "that building is not on the Game Board";
      if (farm.empty_land == 0) return cat(kNoLand);
      const int materials = building.different_materials;
      return cat(costs(building.cost), materials == 0 ? "" : " and " + materials_phrase(materials));
    }
    case Verb::kLay:
      return why_not_tile(state, kLaid[subject],
                          farm.empty_land == 0 ? cat(kNoLand) : costs(effect.cost));
    case Verb::kBuildStable:
      return why_not_tile(state, kStable,
                          farm.stock[kStall] == 0 ? lacks("stall") : costs(effect.cost));
    case Verb::kEquip:
      return why_not_tile(state, kPeatBoat + subject,
                          has_bit(equipment_with_room(c, farm), subject)
                              ? costs(c.equipment[subject].cost)
                              : "the barn is full: return a piece of equipment first");
    case Verb::kAdvance:
      if (has_bit(state.tools_moved, subject)) return "a Master moves each tool only once";
      return farm.tools[subject] == c.tools[subject].last ? "that tool is at the end of its track"
                                                          : costs(c.tools[subject].cost);
    case Verb::kCut: return "the player has no such moor";
    case Verb::kFlip: return lacks(subject == 0 ? "moor" : kSupplyNames[subject]);
    case Verb::kReplace: return why_not_tile(state, kForest, lacks(kTileNames[subject]));
    case Verb::kExchange:
      if (!has_bit(idle_equipment(farm), kExchanged[subject] - kPeatBoat)) {
        return cat("the player has no unloaded ", title(kItemNames[kExchanged[subject]]));
      }
      return why_not_tile(state, kPlow, "");
    default: return cat("the player lacks the goods to ", effect_phrase(c, effect, 1));
  }
}

}  // namespace

std::string action_name(int action) {
  return cat("the ",
             title(action < kSpaces ? kSpaceNames[action] : kBuildingNames[action - kSpaces]));
}

std::string debt_phrase(const Components& c, const Debt& debt) {
  if (debt.ways[0] != 0) return ways_phrase(c, debt.ways);
  if (debt.animals != 0) return counted(debt.animals, "animal");
  if (debt.wood != 0) return cat(debt.wood, " Wood or Timber");
  return debt.clay != 0 ? cat(debt.clay, " Clay or Brick") : materials_phrase(debt.materials);
}

std::string sales_phrase(const Components& c, int destination) {
  const Destination& place = c.destinations[destination];
  std::vector<std::string> sales(place.sales);
  for (const Offer& offer : place.offers) {
    std::string& sale = sales[offer.sale];
    sale = cat(bundle_phrase(c, offer.items),
               sale.empty() ? cat(" for ", offer.food, " Food") : " or ", sale);
  }
  if (place.moor_sale >= 0) sales[place.moor_sale] = cat("a moor for ", place.moor_food, " Food");
  return join(sales, "; ");
}

std::string parts_phrase(const Components& c, const State& state) {
  const Action& action = c.actions[state.action];
  std::vector<std::string> parts;
  for (const int part : Bits(open_parts(c, state))) {
    const Effect& effect = action.effects[part];
    const int uses = state.left != 0 ? state.left : times(c, state.farm(), effect);
    parts.push_back(uses == 0 ? idle_phrase(c, effect) : effect_phrase(c, effect, uses));
  }
  return join(parts, action.order == Order::kOne ? ", or " : " and/or ");
}

std::string question(const Components& c, const State& state) {
  switch (state.prompt) {
    case Prompt::kNone: return {};
    case Prompt::kPayment: return cat("pay ", debt_phrase(c, state.debt));
    case Prompt::kVehicle: return "choose a vehicle";
    case Prompt::kSale: return cat("sell ", sales_phrase(c, state.destination - 1));
    case Prompt::kCut: return cat("cut up to ", state.cuts, " Peat");
    case Prompt::kNewborn: return "choose the newborn animals";
    case Prompt::kCrowded: return "release or sell the animals that do not fit";
    case Prompt::kWorker: return "place a worker or pass";
    case Prompt::kHouse: return "use a Starter House";
    case Prompt::kRepeat:
    case Prompt::kChoice: return cat(parts_phrase(c, state), ", or be done");
    default: break;
  }
  if (state.phase == Phase::kAction) return "end the turn";
  if (state.phase == Phase::kEndOfWork) return "end the Work Phase";
  if (state.phase == Phase::kVehiclesEmptied) return "take stock";
  return state.phase == Phase::kSustenance ? "pay the Sustenance" : "finish the game";
}

std::string Game::why_illegal(const View& view, Move move) const {
  const State& state = view.known;
  const auto [verb, subject] = kMeanings[move];
  const Prompt prompt = state.prompt;
  if (prompt == Prompt::kWorker && verb <= Verb::kBlock) {
    return why_not_space(c_, state, subject, false);
  }
  if (prompt >= Prompt::kCrowded && verb >= Verb::kLoad && verb <= Verb::kReturn) {
    return why_not_any_time(c_, state, verb, subject);
  }
  if (prompt == Prompt::kChoice || prompt == Prompt::kRepeat) {
    for (const int part : Bits(open_parts(c_, state))) {
      const Effect& effect = c_.actions[state.action].effects[part];
      if (effect.moves.contains(move)) return why_not_choice(c_, state, effect, move);
    }
  }
  if (prompt == Prompt::kSale && verb == Verb::kDone) return "a trip needs at least one sale";
  if (prompt == Prompt::kSale && (verb == Verb::kSell || verb == Verb::kSellMoor)) {
    return cat(kDestinationNames[state.destination - 1], " buys only these, once each, from the ",
               "player's own supply: ", sales_phrase(c_, state.destination - 1));
  }
  if (prompt == Prompt::kNewborn && (verb == Verb::kBreed || verb == Verb::kDone)) {
    return "no arrangement of the animals gives exactly those newborns";
  }
  if (prompt == Prompt::kVehicle && verb == Verb::kVehicle) {
    return "that vehicle does not suit, or is the same as the one before it";
  }
  if (prompt == Prompt::kCut && verb == Verb::kCut) return "the player has no such moor";
  return cat("the player is to ", question(c_, state));
}

}  // namespace lowlands::arle
