// The Inventorying of November and May, which each player goes through alone.
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {
namespace {

// Pays as much of `due` as there is, and returns what is still missing.
int pay_up_to(u8& stock, int due) {
  const int paid = std::min<int>(stock, due);
  stock -= paid;
  return due - paid;
}

}  // namespace

void begin_inventorying(State& state) {
  state.phase = Phase::kStarterHouses;
  state.houses = state.is_summer() ? state.farm().buildings & buildings_of(kStarterHouse) : 0;
}

void empty_vehicles(const Components& c, Farm& farm) {
  for (int i = 0; i <= kLoads; ++i) receive(c, farm, kUnloaded[i], farm.cargo[i]);
  for (u8& vehicle : farm.vehicles) vehicle &= ~kLoadBits;
  farm.cargo = {};
  farm.visited |= farm.underway;
  farm.underway = 0;
}

void take_stock(const Components& c, State& state) {
  if (!state.is_summer()) {
    state.phase = Phase::kBreeding;
    return;
  }
  Farm& farm = state.farm();
  receive(c, farm, kFood, c.sheep_milk[farm.stock[kSheep]] + c.cattle_milk[farm.stock[kCattle]]);
  for (int i = 0; i < std::ssize(c.harvest); ++i) {
    receive_bundle(c, farm, c.harvest[i], farm.stock[kGrainField + i]);
  }
  state.phase = Phase::kSustenance;
}

void breed_and_shear(const Components& c, State& state) {
  Farm& farm = state.farm();
  for (int i = 0; i < kAnimals; ++i) receive(c, farm, kSheep + i, state.newborn[i]);
  state.newborn = {};
  state.late = {};
  receive(c, farm, kWool, c.fleece[farm.stock[kSheep]]);
  state.phase = Phase::kSustenance;
}

void sustain(const Components& c, State& state) {
  Farm& farm = state.farm();
  auto& stock = farm.stock;
  const int food = state.is_summer() ? c.november_food : c.may_food;
  int hunger = pay_up_to(stock[kGrain], pay_up_to(stock[kFood], food));
  if (hunger < farm.animals()) {
    state.debt.animals = static_cast<u8>(hunger);
    hunger = 0;
  } else {
    for (int i = 0; i < kAnimals; ++i) hunger = pay_up_to(stock[kSheep + i], hunger);
  }
  const int cold = pay_up_to(stock[kPeat], state.is_summer() ? c.november_peat : 0);
  Counts fuel{};
  fuel[kWood] = static_cast<u8>(std::min(cold, stock[kWood] + stock[kTimber]));
  charge_goods(state, fuel, bit(kWood));
  farm.bottlenecks = static_cast<u8>(std::min(255, farm.bottlenecks + hunger + cold - fuel[kWood]));
  state.phase = Phase::kSustenanceDue;
}

}  // namespace lowlands::arle
