// The labels and scales of the sections that rules/observe.cpp writes.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {

void Game::annotate(Annotator& out) const {
  const Labels seats = seat_labels(kMaxPlayers);
  const Labels spaces = labels_of(kSpaceNames);
  const Labels actions = labels_of(kActionNames);
  const Labels resources = labels_of(kResourceNames);
  const Labels backs = labels_of(kBackNames);
  const Labels tiles = labels_of(c_.tile_names, kMaxTiles);
  const Labels gaps = texts_of(Bits(kAllGaps), gap_name);
  const Labels farmers = texts_of(c_.farmers, std::identity());
  Labels owners{"face up"};
  owners.insert(owners.end(), seats.begin(), seats.end());

  out.section("fences").over(seats, gaps);
  out.section("placed_fences").over(gaps);
  out.section("spaces")
      .over(seats, spaces)
      .categories("open", {"pasture", "feature", "feature in a pasture", "building"});
  out.section("tile_owners").over(tiles).categories("face down", owners);
  out.section("tile_spaces").over(tiles).categories("none", spaces);
  out.section("placed_farmers").over(seats, actions, farmers);
  out.section("free_farmers").over(seats, farmers);
  out.section("laborers").over(seats, number_labels(kLaborers)).categories("none", actions);
  out.section("known_cards").over(seats, resources).scale(2);
  out.sections({"hand_sizes", "sheep", "capacities"}).over(seats).scale(5);
  out.sections({"coins", "dike_steps"}).over(seats).scale(10);
  out.sections({"farmer_tokens", "marker_heights"}).over(seats).scale(1);
  out.section("breaches").over(seats).scale(2);
  out.section("farmyards").over(seats).categories("none", labels_of(c_.farmyard_names));

  out.sections({"hand", "display", "cost"}).over(resources).scale(2);
  out.section("discard").over(resources).scale(10);
  out.sections({"yard_resources", "half_paid"}).over(resources);
  out.section("deck_size").scale(20);
  out.section("market").over(number_labels(kMarketRows, 1)).scale(2);
  out.section("flood_cards").over(backs, number_labels(kFloodCardsPerBack));
  out.section("sea").categories("none", backs);
  out.sections({"flood", "dike_width"}).scale(10);
  out.sections({"yard", "value_marker"}).scale(3);
  out.section("progress_tokens").categories("none", labels_of(c_.token_names));

  out.section("round").categories("none", number_labels(kRounds, 1));
  out.sections({"first_player", "turn", "actor"}).categories(seats);
  out.section("helper").categories("none", seats);
  out.section("step").categories(labels_of(kPromptNames));
  out.section("tile").categories("none", tiles);
  out.sections({"points", "count", "contributed"}).scale(2);
  out.sections({"laborer_icons", "effects"}).scale(1);
  out.section("token_step").scale(10);
}

}  // namespace lowlands::tiefland
