// Why a move is not legal.
#include "lowlands/games/arle/text/words.hpp"

namespace lowlands::arle {
namespace {

std::string lacks(std::string_view item) { return cat("the player has no ", title(item)); }

std::string why_not_workable(const Components& c, int space) {
  const Action& action = c.actions[space];
  const auto phrase = [&](int part) { return effect_phrase(c, action.effects[part], 1); };
  return cat("a placed worker must act, and at ", action_name(space), " the player cannot ",
             action.all_parts == 0 ? "do anything" : join(Bits(action.all_parts), ", or ", phrase),
             c.spaces[space].fee == 0 ? "" : " once the fee is paid");
}

std::string why_not_space(const Components& c, const State& state, int space, bool is_imitation) {
  const bool in_season = has_bit(c.in_season(state), space);
  if (is_imitation) {
    if (!has_bit(c.in_season(state), state.action)) {
      return "the other season's Laborer cannot imitate";
    }
    if (!in_season || has_bit(c.imitators, space) || !has_bit(state.occupied(), space)) {
      return "the Laborer imitates only another occupied space of this season";
    }
  } else if (has_bit(state.occupied(), space)) {
    return cat(action_name(space), " is occupied");
  } else if (can_pay_fee(c, state.farm(), space) && !has_bit(spaces_in_reach(c, state), space)) {
    return cat(action_name(space), " belongs to the other season, and ",
               c.players == 1 ? "the solo game has no Special Action"
                              : "the Special Action has been taken");
  }
  if (can_pay_fee(c, state.farm(), space)) return why_not_workable(c, space);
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
  if (state.is_in_supply(tile)) return otherwise;
  return cat("the supply has no ", title(kItemNames[tile]), " left");
}

// For a move that the effect could offer, but does not now.
std::string why_not_choice(const Components& c, const State& state, const Effect& effect,
                           Move move) {
  constexpr std::string_view kNoLand = "the Home Board has no empty Land Space";
  const auto [verb, subject] = kMeanings<Verb>[move];
  const Farm& farm = state.farm();
  const auto costs = [&c](const Cost& cost) { return cat("it costs ", ways_phrase(c, cost.ways)); };
  if (state.left == 0 && times(c, farm, effect) == 0) {
    return "the player has too little of what this part is counted by";
  }
  if (verb != Verb::kImitate && has_bit(subjects_offered(c, state, effect), subject)) {
    return "a placed worker must act, and that would change nothing";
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

std::string Game::why_illegal(const View& view, Move move) const {
  const State& state = view.known;
  const auto [verb, subject] = kMeanings<Verb>[move];
  const Prompt prompt = state.prompt;
  if (verb == Verb::kBlock && c_.workers_must_act) {
    return "a placed worker must act, so a space cannot be blocked: pass to do nothing";
  }
  if (prompt == Prompt::kWorker && verb <= Verb::kBlock) {
    return why_not_space(c_, state, subject, false);
  }
  if (prompt >= Prompt::kCrowded && verb >= Verb::kLoad && verb <= Verb::kReturn) {
    if (state.must_act != 0) return "a placed worker acts at once, before any any-time action";
    if (has_window(c_, state) || verb == Verb::kRelease) {
      return why_not_any_time(c_, state, verb, subject);
    }
    return "animals without a home must be released first";
  }
  if (state.must_act != 0 && verb == Verb::kDone) {
    return cat("a placed worker must act: ", parts_phrase(c_, state));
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
  return cat("the player is to ", question(state));
}

}  // namespace lowlands::arle
