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

LOWLANDS_LAYOUT(Cell, column, row)
LOWLANDS_LAYOUT(Display, cells, starts, low, high)
LOWLANDS_LAYOUT(Player, display, side, barrel, towers, flock)
LOWLANDS_LAYOUT(State, bag, bonus_pile, areas, prompt, round, turn, wheel, marker, sheep_supply,
                tower_supply, sheep_owed, bonus_tiles_owed, choice, bonus_tile, row, sheep_at_once,
                dealt_hometowns, unused, players)

Value Game::state_layout() {
  return layout_of(State{}, Value::table({{"prompt", "phase"}, {"turn", "seat"}}));
}

}  // namespace lowlands::tipperary
