// The scorepad and the winner.
#include "lowlands/games/arle/game.hpp"
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {
namespace {

int item_points(const Components& c, const Farm& farm, int first, int end) {
  int points = 0;
  for (int item = first; item < end; ++item) points += c.item_points[item] * farm.stock[item];
  return points;
}

int goods_track_points(const Components& c, const Farm& farm) {
  int points = c.food_points[farm.stock[kFood]];
  for (int good = kGrain; good < kTrackGoods; ++good) points += c.track_points[farm.stock[good]];
  return farm.stock[kDepot] != 0 ? c.depot_factor * points : points;
}

int home_board_points(const Components& c, const Farm& farm) {
  int points = item_points(c, farm, kGoods, kPeatBoat) + c.dike_points[farm.dikes];
  for (const int building : Bits(farm.buildings)) points += c.buildings[building].points;
  points += c.wet_moor_points * farm.moors[kWetMoor];
  points += c.dehydrated_moor_points * farm.dehydrated_moors();
  return points + (farm.moors[kBoardwalk] != 0 ? c.boardwalk_points : 0);
}

int animal_points(const Components& c, const Farm& farm) {
  const auto [least, most] =
      std::minmax({farm.stock[kSheep], farm.stock[kCattle], farm.stock[kHorse]});
  return c.animal_points[0] * least + c.animal_points[1] * (farm.animals() - least - most) +
         c.animal_points[2] * most;
}

}  // namespace

Scorepad score(const Components& c, const Farm& farm) {
  int tools = 0;
  for (int tool = 0; tool < kTools; ++tool) tools += c.tools[tool].points[farm.tools[tool]];
  return {
      .goods = item_points(c, farm, 0, kGoods),
      .equipment = item_points(c, farm, kPeatBoat, kItems) +
                   (farm.large_vehicles() == 0 ? c.no_large_vehicle_points : 0),
      .travel = c.travel_points[farm.visited],
      .tools = tools,
      .goods_track = goods_track_points(c, farm),
      .home_board = home_board_points(c, farm),
      .animals = animal_points(c, farm),
      .bottlenecks = c.bottleneck_points * farm.bottlenecks,
  };
}

PerSeat Game::scores(const State& state) const {
  PerSeat points{};
  for (int seat = 0; seat < c_.players; ++seat) {
    points[seat] = 0.5F * static_cast<float>(score(c_, state.farms[seat]).total());
  }
  return points;
}

PerSeat Game::returns(const State& state) const {
  PerSeat shares{};
  const int first = score(c_, state.farms[0]).total();
  if (c_.players == 1) {
    shares[0] = first >= c_.solo_target ? 1 : 0;
  } else {
    const int second = score(c_, state.farms[1]).total();
    shares[first == second ? next_starter(c_, state) : first > second ? 0 : 1] = 1;
  }
  return shares;
}

}  // namespace lowlands::arle
