// Loading a game with its options.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {

Game::Game(const Settings& settings) : Defaults(settings) {
  c_.players = settings.players;
  c_.first_game = settings.options.optional("first_game").boolean();
  c_.shows_top_flood_card = c_.draws_income_first = settings.rules_version >= 2;
  read_components(c_, settings.components);
  settings.components.stop_if_failed();
  initial_ = initial_state(c_);
}

Value Game::options() const { return Value::table({{"first_game", c_.first_game}}); }

}  // namespace lowlands::tiefland
