// Moves in plain words. What a move gives and takes is read off the farm before and after it.
#include "lowlands/games/arle/text/words.hpp"

namespace lowlands::arle {
namespace {

std::string moor_phrase(int moor) {
  if (moor == kBoardwalk) return "the Small Boardwalk";
  return moor == kWetMoor ? "a Moor" : cat("a moor with ", moor, " Peat");
}

std::string vehicle_phrase(u8 vehicle) {
  const std::string name = title(kItemNames[vehicle_item(vehicle)]);
  if (!is_loaded(vehicle)) return cat("the empty ", name);
  return cat("the ", name, " with ", counted(spaces_taken(vehicle), "space"), " taken",
             doubles_taken(vehicle) != 0 ? ", the Double among them" : "");
}

// The names of the tools are plurals.
std::string one_tool(int tool) {
  const std::string_view name = kToolNames[tool];
  return title(name.substr(0, name.size() - (name.ends_with("ches") ? 2 : 1)));
}

std::string done_phrase(const State& state) {
  switch (state.prompt) {
    case Prompt::kSale: return "sell nothing more";
    case Prompt::kCut: return "cut no more Peat";
    case Prompt::kNewborn: return "end the breeding and shear the sheep";
    case Prompt::kRepeat: return "stop there";
    default: return "skip the choice";
  }
}

// It starts with a regular verb.
std::string phrase(const State& state, Move move) {
  const auto [verb, subject] = kMeanings<Verb>[move];
  switch (verb) {
    case Verb::kPlace: return cat("place a worker on ", action_name(subject));
    case Verb::kBlock: return cat("block ", action_name(subject), " without using it");
    case Verb::kPass: return "pass";
    case Verb::kDone: return done_phrase(state);
    case Verb::kEndTurn: return "end the turn";
    case Verb::kEndWork: return "end the Work Phase";
    case Verb::kTakeStock:
      return state.is_summer() ? "take in the milk and the harvest" : "begin the breeding";
    case Verb::kSustain: return "pay the Sustenance";
    case Verb::kFinish: return "finish the game";
    case Verb::kImitate: return cat("imitate ", action_name(subject));
    case Verb::kBuild: return cat("build the ", kBuildingNames[subject]);
    case Verb::kLay: return cat("place a ", title(kItemNames[kLaid[subject]]));
    case Verb::kBuildStable: return "replace a Stall with a Stable";
    case Verb::kEquip: return cat("build a ", title(kEquipmentNames[subject]));
    case Verb::kTake: return cat("take ", title(kItemNames[subject]));
    case Verb::kTakeGoods: return "take the goods";
    case Verb::kConvert: return cat("convert ", title(kItemNames[subject]));
    case Verb::kAdvance: return cat("advance the ", title(kToolNames[subject]));
    case Verb::kMoveDikes: return "move Dikes";
    case Verb::kCut: return cat("cut Peat from ", moor_phrase(subject + 1));
    case Verb::kFlip:
      return subject == 0 ? "dehydrate a Moor" : cat("flip a ", title(kSupplyNames[subject]));
    case Verb::kReplace: return cat("replace a ", title(kTileNames[subject]), " with a Forest");
    case Verb::kExchange: return cat("exchange a ", title(kItemNames[kExchanged[subject]]));
    case Verb::kLoad:
      return cat("load ", title(kItemNames[kLoaded[subject]]), " to make ",
                 title(kCargoNames[subject]));
    case Verb::kTravel: return cat("travel to ", kDestinationNames[subject]);
    case Verb::kTrade: return "trade by Peat Boat";
    case Verb::kUse: return cat("use the ", kBuildingNames[subject]);
    case Verb::kRelease: return "release an animal";
    case Verb::kReturn: return "return equipment";
    case Verb::kSell: return cat("sell in ", kDestinationNames[state.destination - 1]);
    case Verb::kSellMoor: return cat("remove ", moor_phrase(subject));
    case Verb::kVehicle:
      return cat(state.stowing != 0 ? "load " : "flip ",
                 vehicle_phrase(state.farm().vehicles[subject]));
    case Verb::kPay: return cat("pay with ", title(kItemNames[subject]));
    case Verb::kBreed: return cat("breed one more ", title(kAnimalNames[subject]));
    case Verb::kDraw:
    case Verb::kEnd: break;
  }
  return {};
}

bool is_special_action(const Components& c, const State& state, Move move) {
  const auto [verb, subject] = kMeanings<Verb>[move];
  return (verb == Verb::kPlace || verb == Verb::kBlock) && !has_bit(c.in_season(state), subject);
}

}  // namespace

std::string changes(const Components& c, const Farm& before, const Farm& after) {
  std::vector<std::string> parts;
  const auto note = [&parts](int change, const std::string& name) {
    if (change != 0) parts.push_back(cat(change > 0 ? "+" : "", change, ' ', name));
  };
  for (int item = 0; item < kItems; ++item) {
    note(after.stock[item] - before.stock[item], title(kItemNames[item]));
  }
  for (int tool = 0; tool < kTools; ++tool) {
    const int change = c.tool_count(after, tool) - c.tool_count(before, tool);
    note(change, change == 1 ? one_tool(tool) : title(kToolNames[tool]));
  }
  const int dikes = after.dikes - before.dikes;
  note(dikes, dikes == 1 ? "Dike" : "Dikes");
  const int bottlenecks = after.bottlenecks - before.bottlenecks;
  note(bottlenecks, bottlenecks == 1 ? "bottleneck" : "bottlenecks");
  return join(parts, ", ");
}

std::string tell(const Components& c, State& state, Move move) {
  const State before = state;
  play(c, state, move);
  while (state.parts != 0 && proceed(c, state)) {
  }
  const std::string effect = changes(c, before.farm(), state.farms[before.turn]);
  return cat(phrase(before, move),
             is_special_action(c, before, move) ? " as the Special Action" : "",
             effect.empty() ? "" : cat(" (", effect, ")"));
}

std::string Game::label(const View& view, Move move) const {
  State state = view.known;
  std::string text = tell(c_, state, move);
  if (state.debt.is_due()) text += cat(", then choose how to pay ", debt_phrase(c_, state.debt));
  const Verb verb = verb_of(move);
  if (verb == Verb::kTravel) text += cat(" to sell ", sales_phrase(c_, subject_of(move)));
  const bool begins_action = verb == Verb::kPlace || verb == Verb::kImitate ||
                             verb == Verb::kBuild || view.known.houses != state.houses;
  if (begins_action && state.parts != 0) {
    text += cat(", then ", parts_phrase(c_, state));
  }
  return text;
}

}  // namespace lowlands::arle
