// The labels and scales of the sections that rules/observe.cpp writes.
#include "lowlands/games/rising_tide/text/words.hpp"

namespace lowlands::rising_tide {

void Game::annotate(Annotator& out) const {
  const Catalogue& names = c_.names;
  const Labels seats = seat_labels(c_.players);
  const Labels regions = labels_of(names.cards, kMaxLowRegions);
  const Labels basins = labels_of(names.spaces, kMaxBasins);
  const Labels spaces = labels_of(names.spaces, kMaxSpaces);
  const Labels locations = labels_of(names.locations, kMaxLocations);
  const Labels cards = labels_of(names.cards, kStorm);
  Labels endings = labels_of(kEndingNames);
  endings.emplace(endings.begin(), "none");
  Labels tasks = labels_of(names.tasks, kTasks);
  tasks[kNoTask] = "none";

  out.section("water").over(basins).scale(2);
  out.section("population").over(regions).scale(2);
  out.section("dikes").over(locations).scale(1);
  out.sections({"ports", "pumping_stations", "task_region"}).over(spaces);
  out.section("structures").over(labels_of(names.structures, kMaxStructures));
  out.sections({"objectives", "objectives_met"}).over(labels_of(names.objectives, kMaxObjectives));
  out.sections({"sea_level_space", "sea_level", "population_lost"}).scale(2);
  out.section("water_supply").scale(15);
  out.section("dike_supply").scale(10);

  out.section("pawns").over(seats, spaces);
  out.section("roles").over(seats, labels_of(names.roles, kMaxRoles));
  out.section("hands").over(seats, cards).scale(1);
  out.sections({"player_discards", "unseen_cards"}).over(cards).scale(1);
  out.section("events_in_deck").scale(3);
  out.section("pile_sizes").scale(10);
  out.section("revealed").categories("none", names.cards);
  out.section("dike_failure_layers").over(number_labels(kMaxLayers), regions).scale(1);
  out.section("dike_failure_discards").over(regions).scale(1);

  out.sections({"active_seat", "actor"}).over(seats);
  out.section("step").over(labels_of(kPhaseNames));
  out.section("prompt").over(labels_of(kPromptNames));
  out.section("ending").over(endings);
  out.sections({"actions_left", "dike_failures_left", "task_left"}).scale(2);
  out.sections({"draws_left", "storms_pending"}).scale(1);
  out.sections({"shielded", "operated"}).over(basins);
  out.section("task").over(tasks);
  out.sections({"task_location", "task_targets"}).over(locations);
  out.section("task_seats").over(Labels{"seat", "other_seat"}, seats);
  out.section("task_card").over(cards);
}

}  // namespace lowlands::rising_tide
