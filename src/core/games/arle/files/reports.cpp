// Score sheets, measures for balance studies and the memory layout.
#include "lowlands/games/arle/text/words.hpp"

namespace lowlands::arle {

Value Game::score_sheet(const State& state) const {
  return Value::list_of(std::span(state.farms).first(c_.players), [this](const Farm& farm) {
    const Scorepad pad = score(c_, farm);
    return Value::table({{"goods", 0.5 * pad.goods},
                         {"equipment", 0.5 * pad.equipment},
                         {"travel", 0.5 * pad.travel},
                         {"tools", 0.5 * pad.tools},
                         {"goods_track", 0.5 * pad.goods_track},
                         {"home_board", 0.5 * pad.home_board},
                         {"animals", 0.5 * pad.animals},
                         {"bottlenecks", 0.5 * pad.bottlenecks}});
  });
}

Value Game::measures(const State& state) const {
  Value seats = Value::list();
  const u32 built = state.farms[0].buildings | state.farms[1].buildings;
  for (int seat = 0; seat < c_.players; ++seat) {
    const Farm& farm = state.farms[seat];
    Value own = Value::table({{"buildings", popcount(farm.buildings)},
                              {"animals", farm.animals()},
                              {"dikes", farm.dikes},
                              {"destinations", popcount(farm.visited)},
                              {"bottlenecks", farm.bottlenecks}});
    for (int item = kGoods; item < kItems; ++item) {
      own.set(fold(kItemNames[item]), farm.stock[item]);
    }
    for (int tool = 0; tool < kTools; ++tool) {
      own.set(fold(kToolNames[tool]), c_.tool_count(farm, tool));
    }
    for (const int index : Bits(farm.buildings)) own.set(cat("built ", kBuildingNames[index]), 1);
    for (const int index : Bits(farm.visited))
      own.set(cat("visited ", kDestinationNames[index]), 1);
    seats.push(own);
  }
  Value game = Value::table({{"buildings built", popcount(built)}});
  for (const int index : Bits(built | state.available)) {
    game.set(cat("offered ", kBuildingNames[index]), 1);
  }
  return Value::table({{"game", game}, {"seats", seats}});
}

LOWLANDS_LAYOUT(Farm, stock, empty_land, dikes, bottlenecks, tools, vehicles, moors, cargo, visited,
                underway, buildings, workers)
LOWLANDS_LAYOUT(Debt, ways, wood, clay, materials, materials_paid, animals)
LOWLANDS_LAYOUT(Latecomers, stables, animals)
LOWLANDS_LAYOUT(State, farms, available, tools_moved, supply, half_year, turns_taken, starter, turn,
                phase, prompt, houses, action, parts, part, left, stowing, flipping, destination,
                sold, cuts, newborn, late, debt, must_act, unused)

Value Game::state_layout() const {
  return layout_of(State{}, Value::table({{"turns_taken", "turn"}, {"turn", "mover"}}));
}

}  // namespace lowlands::arle
