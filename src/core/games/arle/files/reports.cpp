// Score sheets, measures for balance studies and the memory layout.
#include "lowlands/games/arle/game.hpp"
#include "lowlands/games/arle/rules/rules.hpp"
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

Value Game::state_layout() const {
  const Value farm = describe_struct<Farm>({
      member("stock", &Farm::stock),
      member("empty_land", &Farm::empty_land),
      member("dikes", &Farm::dikes),
      member("bottlenecks", &Farm::bottlenecks),
      member("tools", &Farm::tools),
      member("vehicles", &Farm::vehicles),
      member("moors", &Farm::moors),
      member("cargo", &Farm::cargo),
      member("visited", &Farm::visited),
      member("underway", &Farm::underway),
      member("buildings", &Farm::buildings),
      member("workers", &Farm::workers),
  });
  const Value debt = describe_struct<Debt>({
      member("ways", &Debt::ways),
      member("wood", &Debt::wood),
      member("clay", &Debt::clay),
      member("materials", &Debt::materials),
      member("materials_paid", &Debt::materials_paid),
      member("animals", &Debt::animals),
  });
  const Value late = describe_struct<Latecomers>({
      member("stables", &Latecomers::stables),
      member("animals", &Latecomers::animals),
  });
  return describe_struct<State>({
      member("farms", &State::farms, farm),
      member("available", &State::available),
      member("tools_moved", &State::tools_moved),
      member("supply", &State::supply),
      member("half_year", &State::half_year),
      member("turn", &State::turns_taken),
      member("starter", &State::starter),
      member("mover", &State::turn),
      member("phase", &State::phase),
      member("prompt", &State::prompt),
      member("houses", &State::houses),
      member("action", &State::action),
      member("parts", &State::parts),
      member("part", &State::part),
      member("left", &State::left),
      member("stowing", &State::stowing),
      member("flipping", &State::flipping),
      member("destination", &State::destination),
      member("sold", &State::sold),
      member("cuts", &State::cuts),
      member("newborn", &State::newborn),
      member("late", &State::late, late),
      member("debt", &State::debt, debt),
      member("must_act", &State::must_act),
      member("unused", &State::unused),
  });
}

}  // namespace lowlands::arle
