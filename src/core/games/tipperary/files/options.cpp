// A game from its settings.
#include "lowlands/games/tipperary/game.hpp"

namespace lowlands::tipperary {

Game::Game(const Settings& settings)
    : Defaults(settings), c_(settings.players, settings.components) {}

}  // namespace lowlands::tipperary
