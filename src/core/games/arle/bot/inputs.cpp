// What the learned evaluation sees of a position. Any change here needs new weights.
#include "lowlands/games/arle/bot/lookahead.hpp"
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {
namespace {

// The baseline's rules of thumb, in points. The network learns what they miss.
constexpr float kWorthOfWorker = 2.5F;
constexpr float kWorthOfGood = 0.5F;
// Goods lose that worth over the last so many workers.
constexpr int kWorkersToUseGoods = 8;

// How far one seat has come. In the Inventorying that is not where the other seat is.
struct Progress {
  int half_year;
  Phase phase;
  int workers_left = 0;
  u32 houses = 0;
};

// Whether an any-time action could still add to the score once all the work is done.
bool can_still_gain(const Components& c, const Farm& farm) {
  return farm.small_houses() != 0 ||
         (farm.stock[kPeatBoat] != 0 && farm.stock[kPeat] >= c.boat_peat);
}

Progress progress(const Components& c, const State& state, int seat) {
  const Farm& farm = state.farms[seat];
  const bool is_ahead = seat != state.turn && seat == state.starter;
  const int half_year = state.half_year;
  const Progress last{half_year, can_still_gain(c, farm) ? Phase::kBeforeScoring : Phase::kOver};
  if (state.phase < Phase::kEndOfWork) {
    const int left = c.workers - workers_used(c, state, seat);
    return {half_year, left == 0 ? Phase::kEndOfWork : Phase::kPlacement, left};
  }
  if (state.phase >= Phase::kBeforeScoring) {
    return is_ahead || state.phase == Phase::kOver ? Progress{half_year, Phase::kOver} : last;
  }
  if (seat == state.turn) {
    // A Starter House whose choice is still to be made counts as unused.
    const u32 in_use = state.has_action() ? bit(state.action - kSpaces) : 0;
    return {half_year, state.phase, 0, state.houses | in_use};
  }
  if (state.phase == Phase::kEndOfWork && !is_ahead) return {half_year, state.phase};
  if (state.phase == Phase::kEndOfWork || !is_ahead) {
    const u32 houses = farm.buildings & buildings_of(kStarterHouse);
    return {half_year, Phase::kStarterHouses, 0, state.is_summer() ? houses : 0};
  }
  return half_year + 1 == c.half_years ? last
                                       : Progress{half_year + 1, Phase::kPlacement, c.workers};
}

Baseline baseline(const Components& c, const Farm& farm, const Progress& now) {
  int halves = score(c, farm).total();
  halves += c.travel_points[farm.visited | farm.underway] - c.travel_points[farm.visited];
  for (int i = 0; i <= kLoads; ++i) halves += farm.cargo[i] * c.item_points[kUnloaded[i]];
  if (now.phase == Phase::kOver) {
    return {Baseline::kSettled, 0.5F * static_cast<float>(halves),
            halves >= c.solo_target ? Evaluation::kCertain : -Evaluation::kCertain};
  }

  const int half_years = c.half_years - now.half_year;
  const int workers = now.workers_left + c.workers * (half_years - 1);
  int goods = 0;
  for (int good = kGrain; good < kGoods; ++good) goods += farm.stock[good];
  for (const u8 loaded : farm.cargo) goods += loaded;
  const float use = static_cast<float>(std::min(workers, kWorkersToUseGoods)) / kWorkersToUseGoods;
  const float points = 0.5F * static_cast<float>(halves) +
                       kWorthOfWorker * static_cast<float>(workers) +
                       kWorthOfGood * use * (static_cast<float>(goods) + 0.5F * farm.stock[kFood]);

  const int step = now.phase == Phase::kBeforeScoring ? 0
                                                      : 2 * std::min(half_years, kHalfYearsAhead) -
                                                            (now.workers_left == 0 ? 1 : 0);
  // Each worker still to be placed adds about a point squared to the variance of the score.
  const float per_point = 1 / square_root(static_cast<float>(workers + 1));
  return {kMaxPlayers * step + c.players - 1, points,
          per_point * (points - 0.5F * static_cast<float>(c.solo_target)), per_point};
}

void list_calendar(const Components& c, const State& state, int seat, const Progress& now,
                   auto& out) {
  out.steps("half_years_left", c.half_years - now.half_year, kHalfYearsAhead);
  out.flag("is_winter", now.half_year % 2 != 0);
  out.steps("workers_left", now.workers_left, 4);
  out.flag("is_work_over", now.phase > Phase::kEndOfWork);
  out.flag("are_vehicles_emptied", now.phase > Phase::kStarterHouses);
  out.flags("houses_to_use", now.houses, kFirstOfCategory[kSmallHouse]);

  const bool has_rival = c.players > 1;
  const bool is_placing = now.workers_left != 0 && now.half_year == state.half_year;
  const bool starts_next = has_rival && next_starter(c, state) == seat;
  const u32 in_reach = is_placing ? spaces_in_reach(c, state) : 0;
  out.flag("has_rival", has_rival);
  out.flag("is_starter", has_rival && (is_placing ? state.starter == seat
                                                  : now.workers_left != 0 && starts_next));
  out.flag("starts_next", starts_next && now.half_year == state.half_year);
  out.flag("waits_for_rival", is_placing && seat != state.turn);
  out.flag("has_special_action",
           has_rival && now.workers_left != 0 && (!is_placing || in_reach == low_bits(kSpaces)));
  out.flags("occupied", state.occupied() & in_reach, kSpaces);
}

void list_buildings(const Components& c, const State& state, const Farm& farm, auto& out) {
  out.flags("houses", farm.buildings, kHouses);
  out.flags("available", state.available, kBuildings);
  const u32 affordable = affordable_buildings(c, farm, state.available);
  int most_points = 0;
  for (const int building : Bits(affordable)) {
    most_points = std::max(most_points, c.buildings[building].points);
  }
  out.flags("affordable", affordable, kBuildings);
  out.count("best_affordable", most_points, 32);
  u64 tools = 0;
  for (const u8 steps : farm.tools) tools = tools << 4 | low_bits(std::min<int>(steps, 4));
  out.flags("tools", tools, 4 * kTools);
}

void list_goods(const Components& c, const Farm& farm, const Progress& now, auto& out) {
  const auto& stock = farm.stock;
  out.count("food", stock[kFood], 30);
  for (int good = kGrain; good < kLinen; ++good) out.count("goods", stock[good], 20);
  for (int good = kLinen; good < kSheep; ++good) out.count("textiles", stock[good], 10);
  out.flags("has_goods", held(farm, kFood, kSheep), kSheep);
  const int timber = stock[kTimber] + farm.cargo[0];
  const int bricks = stock[kBrick] + farm.cargo[1];
  out.steps("timber", timber, 4);
  out.steps("bricks", bricks, 4);
  out.steps("timber_and_bricks", std::min(timber, bricks), 3);
  for (const int most : {3, 6, 9, 15}) out.count("first_food", stock[kFood], most);
  for (const Item good : {kGrain, kHide, kFlax, kWool, kWood, kClay, kPeat}) {
    for (const int most : {2, 4, 8}) out.count("first_goods", stock[good], most);
  }
  out.steps("sets_of_fabrics", std::min({stock[kLinen], stock[kWoolen], stock[kLeather]}), 2);
  int kinds = 0;
  for (int i = 0; i < 3; ++i) kinds += stock[kSummerWear + i] + farm.cargo[2 + i] != 0 ? 1 : 0;
  out.steps("kinds_of_clothing", kinds, 3);

  const bool is_summer = now.half_year % 2 == 0;
  const int milk = c.sheep_milk[stock[kSheep]] + c.cattle_milk[stock[kCattle]];
  const int hunger = (is_summer ? c.november_food - milk : c.may_food) - stock[kFood];
  out.count("food_missing", hunger, 3);
  out.count("peat_missing", is_summer ? c.november_peat - stock[kPeat] : 0, 2);
  out.count("milk", milk, 6);
  out.count("fleece", c.fleece[stock[kSheep]], 3);
}

void list_land(const Components& c, const State& state, const Farm& farm, auto& out) {
  const auto [sheep, cattle, horses] =
      std::array{farm.stock[kSheep], farm.stock[kCattle], farm.stock[kHorse]};
  for (const int herd : {sheep, cattle, horses}) {
    out.count("herd", herd, 16);
    out.steps("first_animals", herd, 3);
  }
  out.count("smallest_herd", std::min({sheep, cattle, horses}), 12);
  out.count("largest_herd", std::max({sheep, cattle, horses}), 16);
  const int pairs = sheep / 2 + cattle / 2 + horses / 2;
  out.count("breeding_pairs", std::min(pairs, farm.stalls() + 2 * farm.stock[kStable]), 8);
  const int room = animal_capacity(c, farm) - farm.animals();
  for (const int most : {2, 8}) out.count("room_for_animals", room, most);

  for (int tile = kGoods; tile < kItems; ++tile) out.count("tiles", farm.stock[tile], 8);
  out.flags("has_tiles", held(farm, kGoods, kItems - kGoods), kItems - kGoods);
  for (const Item tile : {kGrainField, kForest, kStall, kStable}) {
    out.count("supply", state.supply[supply_of(tile)], 4);
  }
  out.steps("dikes", farm.dikes, 7);
  out.steps("first_empty_land", farm.empty_land, 3);
  out.count("empty_land", farm.empty_land, 12);
  for (const u8 moors : farm.moors) out.count("moors", moors, 4);
}

void list_barn(const Components& c, const Farm& farm, auto& out) {
  int spaces = 0;
  int taken = 0;
  for (const u8 vehicle : farm.parked()) {
    const Equipment& piece = c.equipment_of(vehicle_item(vehicle));
    spaces += piece.singles + 2 * piece.doubles;
    taken += spaces_taken(vehicle);
  }
  out.count("vehicle_spaces", spaces, 16);
  out.count("free_vehicle_spaces", spaces - taken, 16);
  out.flags("loadable_sizes", loadable_sizes(c, farm) >> 1, kMaxTileSize);
  out.flag("has_large_vehicle", farm.large_vehicles() != 0);
  out.flags("destinations", farm.visited | farm.underway, kDestinations);
  for (const u8 loaded : farm.cargo) out.count("cargo", loaded, 8);
}

}  // namespace

void Game::list_inputs(const State& state, int seat, auto& out) const {
  const Farm& farm = state.farms[seat];
  const Progress now = progress(c_, state, seat);
  out.begin(baseline(c_, farm, now));
  list_calendar(c_, state, seat, now, out);
  list_buildings(c_, state, farm, out);
  list_goods(c_, farm, now, out);
  list_land(c_, state, farm, out);
  list_barn(c_, farm, out);
  out.end();
}

}  // namespace lowlands::arle
