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

// A move's name is its words and then its object. As data it is its kind and the named object.
struct Wording {
  std::string_view kind;
  std::string_view argument = "";
  Value object{};
  // Where they differ from the kind and the object.
  std::string name{};
};

Wording wording_of(Move move) {
  const auto [verb, subject] = kMeanings<Verb>[move];
  constexpr NameList<kLaid.size()> kLaying{"plow", "plow", "plant", "build"};
  switch (verb) {
    case Verb::kPlace: return {"place", "space", kSpaceNames[subject]};
    case Verb::kBlock: return {"block", "space", kSpaceNames[subject]};
    case Verb::kPass: return {"pass"};
    case Verb::kDone: return {"done"};
    case Verb::kEndTurn: return {"end_turn"};
    case Verb::kEndWork: return {"end_work"};
    case Verb::kTakeStock: return {"take_stock"};
    case Verb::kSustain: return {"sustain"};
    case Verb::kFinish: return {"finish"};
    case Verb::kImitate: return {"imitate", "space", kSpaceNames[subject]};
    case Verb::kBuild: return {"build", "building", kBuildingNames[subject]};
    case Verb::kLay: {
      const std::string_view tile = kItemNames[kLaid[subject]];
      return {"lay", "tile", tile, cat(kLaying[subject], ' ', tile)};
    }
    case Verb::kBuildStable: return {"build_stable"};
    case Verb::kEquip:
      return {"equip", "equipment", kEquipmentNames[subject],
              cat("build ", kEquipmentNames[subject])};
    case Verb::kTake: return {"take", "good", kItemNames[subject]};
    case Verb::kTakeGoods: return {"take_goods"};
    case Verb::kConvert: return {"convert", "good", kItemNames[subject]};
    case Verb::kAdvance: return {"advance", "tool", kToolNames[subject]};
    case Verb::kMoveDikes: return {"move_dikes"};
    case Verb::kCut: return {"cut", "moor", moor_name(subject + 1)};
    case Verb::kFlip: return {"flip", "tile", subject == 0 ? "moor" : kSupplyNames[subject]};
    case Verb::kReplace: return {"replace", "tile", kTileNames[subject]};
    case Verb::kExchange: return {"exchange", "equipment", kItemNames[kExchanged[subject]]};
    case Verb::kLoad: return {"load", "good", kItemNames[kLoaded[subject]]};
    case Verb::kTravel: return {"travel", "destination", kDestinationNames[subject]};
    case Verb::kTrade: return {"trade_for", "good", kItemNames[subject]};
    case Verb::kUse: return {"use", "building", kBuildingNames[subject]};
    case Verb::kRelease: return {"release", "animal", kAnimalNames[subject]};
    case Verb::kReturn: return {"return", "equipment", kEquipmentNames[subject]};
    case Verb::kSell: return {"sell", "item", sale_name(subject)};
    case Verb::kSellMoor: return {"sell", "item", moor_name(subject)};
    case Verb::kVehicle: return {"vehicle", "index", subject, cat("vehicle ", subject)};
    case Verb::kPay: return {"pay", "good", kItemNames[subject]};
    case Verb::kBreed: return {"breed", "animal", kAnimalNames[subject]};
    default: return {"draw", "building", kBuildingNames[drawn_building(move)]};
  }
}

}  // namespace

std::string Game::move_name(Move move) const {
  const Wording words = wording_of(move);
  return words.name.empty() ? fold(cat(words.kind, ' ', words.object.text())) : words.name;
}

MoveInfo Game::move_info(Move move) const {
  const Wording words = wording_of(move);
  MoveInfo info{std::string(words.kind)};
  return words.argument.empty() ? info : info.with(words.argument, words.object);
}

std::string_view Game::prompt(const State& state) {
  return kPromptNames[static_cast<int>(state.prompt)];
}

}  // namespace lowlands::arle
