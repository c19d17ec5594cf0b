// The options: Storms, roles, objectives and the titles of difficulty.
#include <algorithm>

#include "lowlands/games/rising_tide/text/words.hpp"

namespace lowlands::rising_tide {
namespace {

void read_chosen_roles(const Reader& roles, Rules& rules) {
  if (!roles.present()) return;
  const std::vector<Reader> names = roles.list(rules.players, rules.players);
  for (int seat = 0; seat < rules.players; ++seat) {
    rules.chosen_roles[seat] = names[seat].choice(rules.names.roles);
  }
  roles.stop_if_failed();
  roles.name_set(rules.names.roles);
}

void require_objective_count(const Reader& field, const Rules& rules, int count) {
  int available = 0;
  for (const u16 pile : rules.colour_objectives) {
    field.require(pile != 0, "the components lack an objective of some colour");
    available += std::min(popcount(pile), rules.objectives_per_colour);
  }
  int most = kColours;
  for (const Difficulty& level : rules.difficulties) most = std::max(most, level.objectives);
  most = std::min(most, available);
  field.require(count >= kColours && count <= most, "expected ", kColours, " to ", most,
                " objectives, or 0 for the standard game, found ", count);
}

void read_chosen_objectives(const Reader& field, Rules& rules) {
  if (field.kind() != Value::Kind::kList) {
    rules.drawn_objectives = field.integer(0, kMaxObjectives);
    if (rules.drawn_objectives != 0) require_objective_count(field, rules, rules.drawn_objectives);
    return;
  }
  rules.named_objectives = field.name_set(rules.names.objectives);
  field.stop_if_failed();
  require_objective_count(field, rules, popcount(rules.named_objectives));
  for (int colour = 0; colour < kColours; ++colour) {
    field.require(popcount(rules.named_objectives & rules.colour_objectives[colour]) <=
                      rules.objectives_per_colour,
                  "at most ", rules.objectives_per_colour, " may be ", rules.names.colours[colour]);
  }
}

void read_difficulty(const Reader& field, Rules& rules) {
  Catalogue::List titles;
  for (const Difficulty& level : rules.difficulties) titles.push_back(level.name);
  const Difficulty& level = rules.difficulties[field.choice(titles)];
  rules.storms = level.storms;
  rules.drawn_objectives = level.objectives;
  if (level.objectives != 0) require_objective_count(field, rules, level.objectives);
}

}  // namespace

Rules::Rules(int seats, const Reader& options, const Reader& set) : Components(seats, set) {
  const Reader storms_field = options.optional("storms");
  const Reader objectives_field = options.optional("objectives");
  const Reader difficulty = options.optional("difficulty");
  const int fewest = std::ranges::min(difficulties, {}, &Difficulty::storms).storms;
  storms = storms_field.integer_or(fewest, fewest, storm_cards);
  read_chosen_objectives(objectives_field, *this);
  if (difficulty.present()) {
    difficulty.require(!storms_field.present() && !objectives_field.present(),
                       "it sets storms and objectives, so give neither with it");
    read_difficulty(difficulty, *this);
  }
  read_chosen_roles(options.optional("roles"), *this);
  options.stop_if_failed();
}

Game::Game(const Settings& settings)
    : Defaults(settings),
      rules_(settings.players, settings.options, settings.components),
      initial_(opening(rules_)) {}

Value Game::options() const {
  Value roles;
  if (rules_.chosen_roles[0] != kNone) {
    roles = Value::list_of(std::span(rules_.chosen_roles).first(rules_.players),
                           [this](int role) { return rules_.names.roles[role]; });
  }
  const Value objectives =
      rules_.named_objectives == 0
          ? Value(rules_.drawn_objectives)
          : Value::list_of(names_in(rules_.names.objectives, rules_.named_objectives));
  return Value::table({{"storms", rules_.storms}, {"roles", roles}, {"objectives", objectives}});
}

int Game::max_length() const {
  const int window = rules_.players;
  const int cards = rules_.region_cards.size() + rules_.events_dealt;
  const int turns = (cards + rules_.storms) / rules_.cards_drawn + 1;
  // An action at its longest is a dike and the Hydraulic Engineer's, each moved from elsewhere,
  // or Expand Population, or the Pump Operator's cubes; a discard may follow.
  const int extras = std::max({2 * rules_.tasks[kExtraDikeTask].count + 1, kRegionCapacity,
                               int{rules_.tasks[kExtraCubeTask].count}});
  const int action = window + 1 + extras + 1;
  const int station = 2 + window;
  const int turn = rules_.actions * action + window + rules_.buildings[kStation] * station +
                   rules_.cards_drawn + kMaxSeaLevel * (window + 1) + window;
  // A piece takes at most two decisions, and a region has fewer dike locations than kMaxBasins.
  const int event = 2 + 2 * kMaxBasins + window + station;
  const int structure = kMaxCount + 2 * kMaxLocations;
  int setup = 0;
  for (const int degrades : rules_.setup_degrades) setup += degrades;
  return setup + turns * turn + (most_actions(rules_) - rules_.actions) * action +
         rules_.storms * (rules_.breach_degrades + window) + rules_.events_dealt * event +
         kMaxStructures * structure;
}

}  // namespace lowlands::rising_tide
