// The options: Storms, roles, objectives and the titles of difficulty.
#include "lowlands/games/rising_tide/text/words.hpp"

namespace lowlands::rising_tide {
namespace {

void require_objective_count(const Reader& field, const Components& c, int count) {
  int available = 0;
  for (const u16 pile : c.colour_objectives) {
    field.require(pile != 0, "the components lack an objective of some colour");
    available += std::min(popcount(pile), c.objectives_per_colour);
  }
  int most = kColours;
  for (const Difficulty& level : c.difficulties) most = std::max(most, level.objectives);
  most = std::min(most, available);
  field.require(count >= kColours && count <= most, "expected ", kColours, " to ", most,
                " objectives, or 0 for the standard game, found ", count);
}

void read_chosen_objectives(const Reader& field, Components& c) {
  if (field.kind() != Value::Kind::kList) {
    c.drawn_objectives = field.integer(0, kMaxObjectives);
    if (c.drawn_objectives != 0) require_objective_count(field, c, c.drawn_objectives);
    return;
  }
  c.named_objectives = field.name_set(c.names.objectives);
  field.stop_if_failed();
  require_objective_count(field, c, popcount(c.named_objectives));
  for (int colour = 0; colour < kColours; ++colour) {
    field.require(
        popcount(c.named_objectives & c.colour_objectives[colour]) <= c.objectives_per_colour,
        "at most ", c.objectives_per_colour, " may be ", c.names.colours[colour]);
  }
}

void read_difficulty(const Reader& field, Components& c) {
  const Catalogue::List titles = texts_of(c.difficulties, &Difficulty::name);
  const Difficulty& level = c.difficulties[field.choice(titles)];
  c.storms = level.storms;
  c.drawn_objectives = level.objectives;
  if (level.objectives != 0) require_objective_count(field, c, level.objectives);
}

}  // namespace

void read_options(const Reader& options, Components& c) {
  const Reader storms_field = options.optional("storms");
  const Reader objectives_field = options.optional("objectives");
  const Reader difficulty = options.optional("difficulty");
  const int fewest = std::ranges::min(c.difficulties, {}, &Difficulty::storms).storms;
  c.storms = storms_field.integer_or(fewest, fewest, c.storm_cards);
  read_chosen_objectives(objectives_field, c);
  if (difficulty.present()) {
    difficulty.require(!storms_field.present() && !objectives_field.present(),
                       "it sets storms and objectives, so give neither with it");
    read_difficulty(difficulty, c);
  }
  const Reader roles = options.optional("roles");
  roles.distinct_choices(c.names.roles, std::span(c.chosen_roles).first(c.players));
  options.stop_if_failed();
}

Game::Game(const Settings& settings) : Defaults(settings), c_(settings), initial_(opening(c_)) {}

Value Game::options() const {
  const Value roles =
      c_.chosen_roles[0] == kNone ? Value() : name_list(c_.chosen_roles, c_.names.roles);
  const Value objectives = c_.named_objectives == 0
                               ? Value(c_.drawn_objectives)
                               : name_list(c_.named_objectives, c_.names.objectives);
  return Value::table({{"storms", c_.storms}, {"roles", roles}, {"objectives", objectives}});
}

}  // namespace lowlands::rising_tide
