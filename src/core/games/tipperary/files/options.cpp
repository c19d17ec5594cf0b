// The version of the rules, and the option that chooses the hometowns.
#include "lowlands/games/tipperary/game.hpp"

namespace lowlands::tipperary {

Game::Game(const Settings& settings)
    : Defaults(settings), c_(settings.players, settings.components) {
  c_.any_seat_has_any_hometown = c_.bonus_sheep_cannot_wait = settings.rules_version >= 2;
  if (c_.any_seat_has_any_hometown) c_.fixed_hometowns.fill(kNone);
  const Reader chosen = settings.options.optional("hometowns");
  if (chosen.require(c_.any_seat_has_any_hometown, "they cannot be chosen under rules_version 1")) {
    chosen.distinct_choices(c_.hometown_names, std::span(c_.fixed_hometowns).first(c_.players));
  }
  settings.options.stop_if_failed();
}

Value Game::options() const {
  if (!c_.any_seat_has_any_hometown) return Value::table();
  const auto chosen = std::span(c_.fixed_hometowns).first(c_.players);
  return Value::table(
      {{"hometowns", chosen[0] == kNone ? Value() : name_list(chosen, c_.hometown_names)}});
}

int Game::num_outcomes() const {
  return c_.any_seat_has_any_hometown ? kNumOutcomes : kNumOutcomes - kHometowns;
}

}  // namespace lowlands::tipperary
