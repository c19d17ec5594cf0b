// Costs. The player is asked only for the pieces of a payment that could be something else.
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {
namespace {

// Pays the pieces that must be plain or must be upgraded, and returns how many may be either.
u8 pay_forced_pieces(u8& plain, u8& upgraded, int due) {
  const int must_be_plain = std::max(0, due - upgraded);
  const int must_be_upgraded = std::max(0, due - plain);
  plain -= must_be_plain;
  upgraded -= must_be_upgraded;
  return static_cast<u8>(due - must_be_plain - must_be_upgraded);
}

// Keeps the ways that pass the test, and pays if only one does.
void narrow_ways(const Components& c, State& state, std::array<BundleId, kMaxWays> ways,
                 auto&& passes) {
  state.debt.ways = {};
  int kept = 0;
  for (const BundleId way : ways) {
    if (way != 0 && passes(c.bundles[way])) state.debt.ways[kept++] = way;
  }
  if (kept > 1) return;
  const Bundle& only = c.bundles[state.debt.ways[0]];
  state.debt.ways[0] = 0;
  charge_goods(state, only.counts, only.kinds);
}

}  // namespace

bool can_afford(const Components& c, const Counts& means, const Cost& cost) {
  bool can = covers(means.data(), c.bundles[cost.ways[0]].pooled);
  for (int i = 1; i < cost.size; ++i) can |= covers(means.data(), c.bundles[cost.ways[i]].pooled);
  return can;
}

void charge_goods(State& state, const Counts& counts, u32 kinds) {
  auto& stock = state.farm().stock;
  for (const int good : Bits(kinds & ~(bit(kWood) | bit(kClay)))) stock[good] -= counts[good];
  state.debt.wood = pay_forced_pieces(stock[kWood], stock[kTimber], counts[kWood]);
  state.debt.clay = pay_forced_pieces(stock[kClay], stock[kBrick], counts[kClay]);
}

void charge(const Components& c, State& state, const Cost& cost) {
  const Bundle& first = c.bundles[cost.ways[0]];
  if (cost.size == 1) return charge_goods(state, first.counts, first.kinds);
  const Counts means = pooled(state.farm().stock.data());
  narrow_ways(c, state, cost.ways,
              [&means](const Bundle& way) { return covers(means.data(), way.pooled); });
}

void charge_materials(State& state, int count) {
  const u32 materials = held(state.farm(), kWood, 4);
  if (popcount(materials) > count) {
    state.debt.materials = static_cast<u8>(count);
  } else {
    for (const int material : Bits(materials)) --state.farm().stock[kWood + material];
  }
}

u32 payable_goods(const Components& c, const State& state) {
  const Debt& debt = state.debt;
  if (debt.ways[0] != 0) {
    u32 in_some = 0;
    u32 in_all = ~u32{0};
    for (const BundleId way : debt.ways) {
      if (way == 0) break;
      in_some |= c.bundles[way].kinds;
      in_all &= c.bundles[way].kinds;
    }
    return in_some & ~in_all;
  }
  if (debt.animals != 0) return held(state.farm(), kSheep, kAnimals) << kSheep;
  if (debt.wood != 0) return bit(kWood) | bit(kTimber);
  if (debt.clay != 0) return bit(kClay) | bit(kBrick);
  return (held(state.farm(), kWood, 4) & ~u32{debt.materials_paid}) << kWood;
}

void pay(const Components& c, State& state, int good) {
  Debt& debt = state.debt;
  if (debt.ways[0] != 0) {
    return narrow_ways(c, state, debt.ways,
                       [good](const Bundle& way) { return has_bit(way.kinds, good); });
  }
  --state.farm().stock[good];
  if (debt.animals != 0) {
    --debt.animals;
  } else if (debt.wood != 0) {
    --debt.wood;
  } else if (debt.clay != 0) {
    --debt.clay;
  } else {
    debt.materials_paid = --debt.materials == 0 ? 0 : debt.materials_paid | bit(good - kWood);
  }
}

}  // namespace lowlands::arle
