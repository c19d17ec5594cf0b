// The score sheet, measures for balance studies, and layouts.
#include "lowlands/games/tipperary/game.hpp"
#include "lowlands/games/tipperary/rules/observe.hpp"

namespace lowlands::tipperary {

Value Game::score_sheet(const State& state) const {
  Value sheet = Value::list();
  for (int seat = 0; seat < players_; ++seat) {
    const Scorepad pad = scorepad(state, seat);
    sheet.push(Value::table({{"area", static_cast<double>(pad.area)},
                             {"sheep", static_cast<double>(pad.sheep)},
                             {"exploration", static_cast<double>(pad.exploration)},
                             {"whiskey", static_cast<double>(pad.whiskey)},
                             {"stone_circles", static_cast<double>(pad.stone_circles)}}));
  }
  return sheet;
}

Value Game::measures(const State& state) const {
  Value seats = Value::list();
  for (int seat = 0; seat < players_; ++seat) {
    const Player& player = state.players[seat];
    const Display& display = player.display;
    seats.push(Value::table({{"spaces", display.size()},
                             {"largest flock", player.flock},
                             {"holds marker", int{state.marker == seat}},
                             {"wooden sheep", display.count(kWoodenSheep)},
                             {"barrel", player.barrel},
                             {"towers earned", player.towers + display.count(kTower)}}));
  }
  const Value game =
      Value::table({{"bonus tiles drawn", components_.bonus_tiles - state.bonus_pile_size()},
                    {"marker unclaimed", int{state.marker == kNone}}});
  return Value::table({{"game", game}, {"seats", seats}});
}

ObservationLayout Game::observation_layout() const {
  const Components& set = components_;
  const int sheep = std::max(set.wooden_sheep, 1);
  const int towers = std::max(set.towers, 1);
  const int bonus_tiles = std::max(set.bonus_tiles, 1);
  return {{"displays", players_ * kGridBytes, kNumSpaces},
          {"beyond", players_ * kBeyondBytes, kCoordinates - 1},
          {"hometowns", players_, players_ - 1},
          {"sides", players_, 1},
          {"barrels", players_, std::max(set.last_whiskey_space(), 1)},
          {"towers", players_, towers},
          {"largest_flocks", players_, 2 * kMaxSpaces},
          {"marker_holder", players_, 1},
          {"bag_holder", players_, 1},
          {"seat", players_, 1},
          {"phase", kPhases, 1},
          {"round", 1, set.rounds},
          {"wheel", kAreas, 1},
          {"areas", 2 * kAreas * kTileBytes, kNumSpaces},
          {"piece", kTileBytes, kNumSpaces},
          {"choice", 2 * kOrientations, 1},
          {"row", 1, kCoordinates},
          {"sheep_owed", 1, sheep},
          {"bonus_tiles_owed", 1, bonus_tiles},
          {"sheep_supply", 1, sheep},
          {"tower_supply", 1, towers},
          {"bonus_pile", static_cast<int>(set.bonus_kinds.size()), bonus_tiles},
          {"bag", static_cast<int>(set.tiles.size()), 1}};
}

Value Game::state_layout() const {
  const Value cell =
      describe_struct<Cell>({member("column", &Cell::column), member("row", &Cell::row)});
  const Value display = describe_struct<Display>(
      {member("cells", &Display::cells, cell), member("starts", &Display::starts),
       member("low", &Display::low, cell), member("high", &Display::high, cell)});
  const Value player =
      describe_struct<Player>({member("display", &Player::display, display),
                               member("side", &Player::side), member("barrel", &Player::barrel),
                               member("towers", &Player::towers), member("flock", &Player::flock)});
  return describe_struct<State>({
      member("bag", &State::bag),
      member("bonus_pile", &State::bonus_pile),
      member("areas", &State::areas),
      member("phase", &State::phase),
      member("round", &State::round),
      member("seat", &State::seat),
      member("wheel", &State::wheel),
      member("marker", &State::marker),
      member("sheep_supply", &State::sheep_supply),
      member("tower_supply", &State::tower_supply),
      member("sheep_owed", &State::sheep_owed),
      member("bonus_tiles_owed", &State::bonus_tiles_owed),
      member("choice", &State::choice),
      member("bonus_tile", &State::bonus_tile),
      member("row", &State::row),
      member("unused", &State::unused),
      member("players", &State::players, player),
  });
}

}  // namespace lowlands::tipperary
