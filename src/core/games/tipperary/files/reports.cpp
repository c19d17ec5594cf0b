// The score sheet, measures for balance studies, and the layout of a state.
#include "lowlands/games/tipperary/game.hpp"

namespace lowlands::tipperary {

Value Game::score_sheet(const State& state) const {
  Value sheet = Value::list();
  for (int seat = 0; seat < c_.players; ++seat) {
    const Scorepad pad = scorepad(c_, state, seat);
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
  for (int seat = 0; seat < c_.players; ++seat) {
    const Player& player = state.players[seat];
    const Display& display = player.display;
    Value own = Value::table({{"spaces", display.size()},
                              {"largest flock", player.flock},
                              {"holds marker", int{state.marker == seat}},
                              {"wooden sheep", display.count(kWoodenSheep)},
                              {"barrel", player.barrel},
                              {"towers earned", player.towers + display.count(kTower)}});
    if (c_.any_seat_has_any_hometown) {
      for (int town = 0; town < kHometowns; ++town) {
        own.set(cat("hometown ", c_.hometown_names[town]),
                int{hometown_of(c_, state, seat) == town});
      }
    }
    seats.push(std::move(own));
  }
  const Value game = Value::table({{"bonus tiles drawn", c_.bonus_tiles - state.bonus_pile_size()},
                                   {"marker unclaimed", int{state.marker == kNone}}});
  return Value::table({{"game", game}, {"seats", seats}});
}

Value Game::state_layout() {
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
      member("phase", &State::prompt),
      member("round", &State::round),
      member("seat", &State::turn),
      member("wheel", &State::wheel),
      member("marker", &State::marker),
      member("sheep_supply", &State::sheep_supply),
      member("tower_supply", &State::tower_supply),
      member("sheep_owed", &State::sheep_owed),
      member("bonus_tiles_owed", &State::bonus_tiles_owed),
      member("choice", &State::choice),
      member("bonus_tile", &State::bonus_tile),
      member("row", &State::row),
      member("sheep_at_once", &State::sheep_at_once),
      member("dealt_hometowns", &State::dealt_hometowns),
      member("unused", &State::unused),
      member("players", &State::players, player),
  });
}

}  // namespace lowlands::tipperary
