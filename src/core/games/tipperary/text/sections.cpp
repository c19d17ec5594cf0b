// The labels and scales of the sections that rules/observe.cpp writes.
#include "lowlands/games/tipperary/files/diagram.hpp"
#include "lowlands/games/tipperary/text/words.hpp"

namespace lowlands::tipperary {

void Game::annotate(Annotator& out) const {
  const Labels seats = seat_labels(c_.players);
  const Labels coordinates = number_labels(kGridSide, kGridFirst);
  const Labels parts = number_labels(kTileSize);
  const Labels of_a_part{"space", "y", "x", "symbol"};
  const auto choice_name = [this](int choice) { return move_name(move_of(Verb::kTile, choice)); };
  const Labels choices = texts_of(Bits(low_bits(subjects_of(Verb::kTile))), choice_name);

  // The stone circles share one feature, which holds their points. Planes for all nine would be
  // nearly empty, and would add two thirds to the features.
  out.sections({"displays", "beyond", "areas", "piece"})
      .categories("empty", labels_of(kSpaceCodes))
      .degrees(1 + kStoneCircle, "S");
  out.section("displays").over(seats, coordinates, coordinates).grid();
  out.section("beyond")
      .over(seats, number_labels(kReach), Labels{"space", "y", "x"})
      .records()
      .scale(kOrigin);
  out.section("areas")
      .over(seat_labels(kAreas), Labels{"first", "second"}, parts, of_a_part)
      .records()
      .scale(2);
  out.section("piece").over(parts, of_a_part).records().scale(2);

  out.section("hometowns").over(seats).categories(labels_of(c_.hometown_names));
  out.sections({"sides", "marker_holder", "bag_holder", "seat"}).over(seats);
  out.section("barrels").over(seats).scale(3);
  out.section("towers").over(seats).scale(1);
  out.section("largest_flocks").over(seats).scale(5);
  out.section("phase").over(labels_of(kPromptNames));
  out.section("round").categories("none", number_labels(c_.rounds, 1));
  out.section("choice").over(choices);
  out.section("row").categories("none", number_labels(kCoordinates, -kOrigin));
  out.sections({"sheep_owed", "bonus_tiles_owed"}).scale(1);
  out.section("sheep_supply").scale(10);
  out.section("tower_supply").scale(5);
  out.section("bonus_pile").over(labels_of(c_.bonus_names)).scale(1);
  out.section("bag").over(labels_of(c_.tile_names));
}

}  // namespace lowlands::tipperary
