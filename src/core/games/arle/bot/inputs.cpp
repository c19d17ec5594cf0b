// The network's inputs. Any change here needs new weights.
#include "lowlands/games/arle/bot/evaluation.hpp"
#include "lowlands/games/arle/rules/rules.hpp"
#include "lowlands/kit/observer.hpp"

namespace lowlands::arle {
namespace {

// How far one seat has come. In the Inventorying that is not where the other seat is.
struct Progress {
  int half_year;
  Phase phase;
  int workers_left = 0;
  u32 houses = 0;
  u32 occupied = 0;
};

Progress progress(const Components& c, const State& state, int seat) {
  const bool is_ahead = seat != state.turn && seat == state.starter;
  const int half_year = state.half_year;
  if (state.phase < Phase::kEndOfWork) {
    const int left = c.workers - workers_used(c, state, seat);
    if (left == 0) return {half_year, Phase::kEndOfWork};
    return {half_year, Phase::kPlacement, left, 0, state.occupied()};
  }
  if (state.phase >= Phase::kBeforeScoring)
    return {half_year, is_ahead ? Phase::kOver : state.phase};
  if (seat == state.turn) return {half_year, state.phase, 0, state.houses};
  if (state.phase == Phase::kEndOfWork && !is_ahead) return {half_year, state.phase};
  if (state.phase == Phase::kEndOfWork || !is_ahead) {
    const u32 houses = state.farms[seat].buildings & buildings_of(kStarterHouse);
    return {half_year, Phase::kStarterHouses, 0, state.is_summer() ? houses : 0};
  }
  if (half_year + 1 == c.half_years) return {half_year, Phase::kBeforeScoring};
  return {half_year + 1, Phase::kPlacement, c.workers};
}

std::array<u64, kFlags / 64> flag_inputs(const Components& c, const State& state, int seat,
                                         const Progress& now) {
  const Farm& farm = state.farms[seat];
  std::array<u64, kFlags / 64> words{};
  const auto add = [&words](int word, u64 bits, int count) {
    words[word] = words[word] << count | (bits & low_bits(count));
  };
  add(0, low_bits(c.half_years - now.half_year), kHalfYearsAhead);
  add(0, now.half_year, 1);
  add(0, low_bits(now.workers_left), 4);
  add(0, u64{now.phase > Phase::kEndOfWork}, 1);
  add(0, u64{now.phase >= Phase::kSustenance}, 1);
  add(0, c.players - 1, 1);
  add(0, seat ^ state.turn, 1);
  add(0, now.houses, kFirstOfCategory[kSmallHouse]);
  add(0, now.occupied, kSpaces);
  add(0, farm.buildings, kHouses);
  add(1, state.available, kBuildings);
  for (int tool = 0; tool < kTools; ++tool) {
    add(1, low_bits(farm.tools[tool]), tool == kFishTraps ? 4 : 3);
  }
  add(2, low_bits(farm.dikes), 7);
  add(2, loadable_sizes(c, farm) >> 1, kMaxTileSize);
  add(2, u64{farm.large_vehicles() != 0}, 1);
  add(2, farm.visited | farm.underway, kDestinations);
  add(2, held(farm, kFood, kSheep), kSheep);
  add(2, held(farm, kSheep, kAnimals), kAnimals);
  add(2, held(farm, kGoods, kItems - kGoods), kItems - kGoods);
  return words;
}

void add_goods(const Farm& farm, ByteObserver& out) {
  const auto& stock = farm.stock;
  const auto up_to = [&out](int count, int most) { out.number(std::min(count, most)); };
  out.numbers(stock.data(), kItems);
  const int timber = stock[kTimber] + farm.cargo[0];
  const int bricks = stock[kBrick] + farm.cargo[1];
  for (const int most : {1, 3}) {
    up_to(timber, most);
    up_to(bricks, most);
    up_to(std::min(stock[kTimber], stock[kBrick]), most);
    up_to(stock[kGrain], most);
  }
  for (const int most : {3, 9, 15}) up_to(stock[kFood], most);
  for (const int most : {2, 6}) {
    for (const Item good : {kWood, kClay, kPeat}) up_to(stock[good], most);
  }
  for (const Item good : {kGrain, kHide, kFlax, kWool}) up_to(stock[good], 7);
  up_to(std::min({stock[kLinen], stock[kWoolen], stock[kLeather]}), 2);
  int kinds = 0;
  for (int i = 0; i < 3; ++i) kinds += stock[kSummerWear + i] + farm.cargo[2 + i] != 0 ? 1 : 0;
  out.number(kinds);
}

void add_land(const Components& c, const Farm& farm, ByteObserver& out) {
  const auto up_to = [&out](int count, int most) { out.number(std::clamp(count, 0, most)); };
  const auto [sheep, cattle, horses] =
      std::array{farm.stock[kSheep], farm.stock[kCattle], farm.stock[kHorse]};
  for (const int herd : {sheep, cattle, horses}) up_to(herd, 2);
  up_to(std::min({sheep, cattle, horses}), 30);
  up_to(std::max({sheep, cattle, horses}), 30);
  up_to(sheep / 2 + cattle / 2 + horses / 2, farm.stalls() + 2 * farm.stock[kStable]);
  up_to(animal_capacity(c, farm) - farm.animals(), 6);
  for (const int most : {1, 3, 12}) up_to(farm.empty_land, most);
  out.numbers(farm.moors.data(), kBoardwalk + 1);
}

void add_barn(const Components& c, const Farm& farm, ByteObserver& out) {
  int free_spaces = 0;
  for (const u8 vehicle : farm.parked()) {
    const Equipment& piece = c.equipment_of(vehicle_item(vehicle));
    free_spaces += piece.singles + 2 * piece.doubles - spaces_taken(vehicle);
  }
  out.number(free_spaces);
  out.numbers(farm.cargo.data(), kLoads + 1);
}

}  // namespace

Inputs inputs_of(const Components& c, const State& state, int seat) {
  const Farm& farm = state.farms[seat];
  const Progress now = progress(c, state, seat);
  int points = score(c, farm).total();
  points += c.travel_points[farm.visited | farm.underway] - c.travel_points[farm.visited];
  for (int i = 0; i <= kLoads; ++i) points += farm.cargo[i] * c.item_points[kUnloaded[i]];
  Inputs result{.secured = 0.5F * static_cast<float>(points)};
  if (now.phase == Phase::kOver) return result;

  const int ahead = std::min(c.half_years - now.half_year, kHalfYearsAhead);
  result.output =
      now.phase == Phase::kBeforeScoring ? 0 : 2 * ahead - (now.workers_left == 0 ? 1 : 0);
  result.flags = flag_inputs(c, state, seat, now);
  ByteObserver out(result.counts.data());
  for (const Item tile : {kForest, kStable}) out.number(state.supply[supply_of(tile)]);
  add_goods(farm, out);
  add_land(c, farm, out);
  add_barn(c, farm, out);
  return result;
}

}  // namespace lowlands::arle
