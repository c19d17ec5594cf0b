// The version of the rules, and the option that chooses the hometowns.
#include "lowlands/games/tipperary/game.hpp"

namespace lowlands::tipperary {
namespace {

void read_chosen_hometowns(const Reader& field, Components& c) {
  if (!field.present() ||
      !field.require(c.any_seat_has_any_hometown, "they cannot be chosen under rules_version 1")) {
    return;
  }
  const std::vector<Reader> names = field.list(c.players, c.players);
  for (int seat = 0; seat < c.players; ++seat) {
    c.fixed_hometowns[seat] = names[seat].choice(c.hometown_names);
  }
  field.stop_if_failed();
  field.name_set(c.hometown_names);  // This refuses a name that is given twice.
}

}  // namespace

Game::Game(const Settings& settings)
    : Defaults(settings), c_(settings.players, settings.components) {
  c_.any_seat_has_any_hometown = c_.bonus_sheep_cannot_wait = settings.rules_version >= 2;
  if (c_.any_seat_has_any_hometown) c_.fixed_hometowns.fill(kNone);
  read_chosen_hometowns(settings.options.optional("hometowns"), c_);
  settings.options.stop_if_failed();
}

Value Game::options() const {
  if (!c_.any_seat_has_any_hometown) return Value::table();
  const auto name = [this](int town) { return c_.hometown_names[town]; };
  const auto chosen = std::span(c_.fixed_hometowns).first(c_.players);
  return Value::table({{"hometowns", chosen[0] == kNone ? Value() : Value::list_of(chosen, name)}});
}

int Game::num_outcomes() const {
  return c_.any_seat_has_any_hometown ? kNumOutcomes : kNumOutcomes - kHometowns;
}

}  // namespace lowlands::tipperary
