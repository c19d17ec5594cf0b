// The options, of which there is one: the buildings.
#include "lowlands/games/arle/files/reading.hpp"

namespace lowlands::arle {

constexpr NameList<2> kSetupNames{"random", "first-game"};

Game::Game(const Settings& settings)
    : Defaults(settings), c_(settings.players, settings.rules_version, settings.components) {
  const Reader buildings = settings.options.optional("buildings");
  if (buildings.kind() == Value::Kind::kList) {
    setup_ = Setup::kListed;
    chosen_ = read_setup(c_, buildings);
  } else {
    setup_ = static_cast<Setup>(buildings.choice(kSetupNames));
    if (setup_ == Setup::kFirstGame) chosen_ = c_.first_game;
  }
}

Value Game::options() const {
  const bool is_listed = setup_ == Setup::kListed;
  return Value::table({{"buildings", is_listed ? name_list(chosen_, kBuildingNames)
                                               : Value(kSetupNames[static_cast<int>(setup_)])}});
}

}  // namespace lowlands::arle
