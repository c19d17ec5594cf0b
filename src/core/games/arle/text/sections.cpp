// The labels and scales of the sections that rules/observe.cpp writes.
#include "lowlands/games/arle/text/words.hpp"

namespace lowlands::arle {
namespace {

void annotate_farm(std::string_view whose, Annotator& out) {
  const auto section = [&](std::string_view name) -> Annotator& {
    return out.section(cat(whose, name));
  };
  const Labels moors{"moor", "moor 1", "moor 2", "moor 3", "moor 4", "boardwalk"};
  section("goods_track").over(labels_of(item_names(0, kTrackGoods))).scale(5);
  section("goods").over(labels_of(item_names(kTrackGoods, kGoods))).scale(4);
  section("tiles").over(labels_of(kTileNames)).scale(2);
  section("equipment").over(labels_of(kEquipmentNames)).scale(1);
  section("tools").over(labels_of(kToolNames)).scale(3);
  section("empty_land").scale(3);
  section("dikes").scale(2);
  section("moors").over(moors).scale(2);
  section("vehicles")
      .over(number_labels(kMaxVehicles), Labels{"name", "singles_taken", "doubles_taken"})
      .categories("none", labels_of(kVehicleNames))
      .records()
      .scale(2);
  section("cargo").over(labels_of(kCargoNames)).scale(1);
  section("underway").over(labels_of(kDestinationNames));
  section("visited").over(labels_of(kDestinationNames));
  section("buildings").over(labels_of(kBuildingNames));
  section("workers").over(labels_of(kSpaceNames));
  section("bottlenecks").scale(1);
}

}  // namespace

void Game::annotate(Annotator& out) const {
  Labels actions = labels_of(kSpaceNames);
  actions.insert(actions.end(), kBuildingNames.begin(), kBuildingNames.end());

  out.section("half_year").categories("none", number_labels(c_.half_years, 1));
  out.section("turns").scale(c_.workers);
  out.section("phase").over(labels_of(kPhaseNames)).one_hot();
  out.section("prompt").over(labels_of(kPromptNames)).one_hot();
  out.section("supply").over(labels_of(kSupplyNames)).scale(4);
  out.section("buildings").over(labels_of(kBuildingNames));
  out.section("houses").over(labels_of(kBuildingNames, kFirstOfCategory[kSmallHouse]));
  out.section("action").over(actions).one_hot();
  out.section("part_under_way").one_hot();
  out.sections({"uses_left", "loading", "cuts"}).scale(2);
  out.section("tools_moved").over(labels_of(kToolNames));
  out.section("flipping").over(labels_of(kVehicleNames)).one_hot();
  out.section("trip").over(labels_of(kDestinationNames)).one_hot();
  out.sections({"newborn", "late_animals"}).over(labels_of(kAnimalNames)).scale(1);
  out.section("late_stables").scale(1);
  out.section("debt_goods").over(labels_of(kGoodNames));
  out.section("debt").over(Labels{"wood", "clay", "different_materials", "animals"}).scale(1);
  annotate_farm("own_", out);
  if (c_.players > 1) annotate_farm("rival_", out);
}

}  // namespace lowlands::arle
