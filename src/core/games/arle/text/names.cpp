// The names of moves and chance outcomes.
#include "lowlands/games/arle/text/words.hpp"

#include "lowlands/games/arle/game.hpp"

namespace lowlands::arle {
namespace {

std::string moor_name(int moor) {
  if (moor == kBoardwalk) return "boardwalk";
  return moor == kWetMoor ? "moor" : cat("moor ", moor);
}

std::string sale_name(int subject) {
  if (subject < kSellPeatBoat) return cat(kItemNames[subject]);
  if (subject <= kSellPlow) return cat(kItemNames[kPeatBoat + subject - kSellPeatBoat]);
  if (subject < kSellFabrics) return cat(kAnimalNames[subject - kSellAsAnimal], " as animal");
  return subject == kSellFabrics ? "fabrics" : "clothing";
}

}  // namespace

std::string Game::move_name(Move move) const {
  const auto [verb, subject] = kMeanings<Verb>[move];
  constexpr NameList<kLaid.size()> kLaying{"plow ", "plow ", "plant ", "build "};
  switch (verb) {
    case Verb::kPlace: return cat("place ", kSpaceNames[subject]);
    case Verb::kBlock: return cat("block ", kSpaceNames[subject]);
    case Verb::kPass: return "pass";
    case Verb::kDone: return "done";
    case Verb::kEndTurn: return "end turn";
    case Verb::kEndWork: return "end work";
    case Verb::kTakeStock: return "take stock";
    case Verb::kSustain: return "sustain";
    case Verb::kFinish: return "finish";
    case Verb::kImitate: return cat("imitate ", kSpaceNames[subject]);
    case Verb::kBuild: return cat("build ", kBuildingNames[subject]);
    case Verb::kLay: return cat(kLaying[subject], kItemNames[kLaid[subject]]);
    case Verb::kBuildStable: return "build stable";
    case Verb::kEquip: return cat("build ", kEquipmentNames[subject]);
    case Verb::kTake: return cat("take ", kItemNames[subject]);
    case Verb::kTakeGoods: return "take goods";
    case Verb::kConvert: return cat("convert ", kItemNames[subject]);
    case Verb::kAdvance: return cat("advance ", kToolNames[subject]);
    case Verb::kMoveDikes: return "move dikes";
    case Verb::kCut: return cat("cut ", moor_name(subject + 1));
    case Verb::kFlip: return cat("flip ", subject == 0 ? "moor" : kSupplyNames[subject]);
    case Verb::kReplace: return cat("replace ", kTileNames[subject]);
    case Verb::kExchange: return cat("exchange ", kItemNames[kExchanged[subject]]);
    case Verb::kLoad: return cat("load ", kItemNames[kLoaded[subject]]);
    case Verb::kTravel: return cat("travel ", kDestinationNames[subject]);
    case Verb::kTrade: return cat("trade for ", kItemNames[subject]);
    case Verb::kUse: return cat("use ", kBuildingNames[subject]);
    case Verb::kRelease: return cat("release ", kAnimalNames[subject]);
    case Verb::kReturn: return cat("return ", kEquipmentNames[subject]);
    case Verb::kSell: return cat("sell ", sale_name(subject));
    case Verb::kSellMoor: return cat("sell ", moor_name(subject));
    case Verb::kVehicle: return cat("vehicle ", subject);
    case Verb::kPay: return cat("pay ", kItemNames[subject]);
    case Verb::kBreed: return cat("breed ", kAnimalNames[subject]);
    case Verb::kDraw: return cat("draw ", kBuildingNames[drawn_building(move)]);
    case Verb::kEnd: break;
  }
  return {};
}

}  // namespace lowlands::arle
