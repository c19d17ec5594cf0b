// Housing and breeding. Animals are counts, held against every way to share out the Stalls and
// Stables among the three kinds.
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {
namespace {

using Herds = std::array<int, kAnimals>;

Herds herds_of(const Farm& farm) {
  return {farm.stock[kSheep], farm.stock[kCattle], farm.stock[kHorse]};
}

// The places that take animals of any kind.
int mixed_places(const Housing& housing, const Farm& farm) {
  return housing.dikes + housing.park * farm.stock[kPark];
}

// Whether the land, Parks and Dikes hold these. A number below 0 is an empty herd.
bool fit_outdoors(const Housing& housing, const Farm& farm, Herds herds) {
  for (int& herd : herds) herd = std::max(herd, 0);
  int homeless = herds[0] + herds[1] + herds[2] - mixed_places(housing, farm);
  if (homeless > housing.land * farm.empty_land) return false;
  // Equal spaces are best given to the largest herd, one by one.
  for (int land = farm.empty_land; land > 0 && homeless > 0; --land) {
    int& largest = *std::ranges::max_element(herds);
    const int grazing = std::min(largest, housing.land);
    largest -= grazing;
    homeless -= grazing;
  }
  return homeless <= 0;
}

// Tries the ways to deal `count` places to the three kinds until `succeeds` does.
bool any_share(int count, auto&& succeeds) {
  for (int sheep = count; sheep >= 0; --sheep) {
    for (int cattle = count - sheep; cattle >= 0; --cattle) {
      if (succeeds(Herds{sheep, cattle, count - sheep - cattle})) return true;
    }
  }
  return false;
}

bool any_arrangement(const Farm& farm, auto&& succeeds) {
  return any_share(farm.stock[kStable], [&](const Herds& stables) {
    return any_share(farm.stalls(), [&](const Herds& stalls) { return succeeds(stalls, stables); });
  });
}

// The fewest of a herd that stay outdoors if exactly `births` are born indoors, or -1.
int left_outdoors(const Housing& housing, int herd, std::size_t row, int births) {
  const u128 housed = housing.occupancies[row + births] & ((u128{2} << std::min(herd, 126)) - 1);
  if (housed == 0) return -1;
  const auto high = static_cast<u64>(housed >> 64);
  return herd - (high != 0 ? 64 + highest_bit(high) : highest_bit(static_cast<u64>(housed)));
}

// As breeding_choices, for animals that fit. Where `newborn` is below 0, more than the player has
// picked are born already.
u32 litters(const Housing& housing, const Farm& farm, const Herds& newborn) {
  const Herds herds = herds_of(farm);
  constexpr u32 kExactly = bit(kAnimals);
  if (*std::ranges::max_element(herds) < housing.parents) {
    if (*std::ranges::max_element(newborn) > 0) return 0;
    const u32 more = those_below<kAnimals>([&](int kind) { return newborn[kind] < 0; });
    return more != 0 ? more : kExactly;
  }
  u32 choices = 0;
  any_arrangement(farm, [&](const Herds& stalls, const Herds& stables) {
    // Calls `next` with the animals left outdoors, for each number of newborns of one kind.
    const auto each_litter = [&](int kind, auto&& next) {
      const std::size_t row = housing.row(stalls[kind], stables[kind]);
      const int most = housing.most_births(stalls[kind], stables[kind]);
      for (int births = std::max(newborn[kind], 0); births <= most; ++births) {
        const int outdoors = left_outdoors(housing, herds[kind], row, births);
        if (outdoors >= 0) next(outdoors, births > newborn[kind] ? u32{1} << kind : 0);
      }
    };
    each_litter(0, [&](int sheep, u32 more_sheep) {
      each_litter(1, [&](int cattle, u32 more_cattle) {
        each_litter(2, [&](int horses, u32 more_horses) {
          const u32 more = more_sheep | more_cattle | more_horses;
          const u32 shown = more != 0 ? more : kExactly;
          if ((shown & ~choices) != 0 && fit_outdoors(housing, farm, {sheep, cattle, horses})) {
            choices |= shown;
          }
        });
      });
    });
    return choices == low_bits(kAnimals + 1);
  });
  return choices;
}

// Tries the ways to fill the late Stables until `succeeds(rest of the farm, newborn less theirs)`
// does. The Stables are alike, so their fillings are numbered and tried in ascending order only.
template <class Test>
bool any_late_filling(const Housing& housing, const Farm& farm, Latecomers late,
                      const Herds& newborn, int first, const Test& succeeds) {
  if (late.stables == 0) return succeeds(farm, newborn);
  --late.stables;
  for (int filling = first; filling < kAnimals * (housing.stable + 1); ++filling) {
    const int kind = filling % kAnimals;
    const int animals = filling / kAnimals;
    const int added = std::max(0, animals - housing.stall);
    if (animals > farm.stock[kSheep + kind] || added > late.animals[kind]) continue;
    Farm rest = farm;
    Latecomers later = late;
    Herds wanted = newborn;
    --rest.stock[kStable];
    rest.stock[kSheep + kind] -= animals;
    later.animals[kind] -= added;
    wanted[kind] -= housing.stable_births[animals];
    if (any_late_filling(housing, rest, later, wanted, filling, succeeds)) return true;
  }
  return false;
}

}  // namespace

int animal_capacity(const Components& c, const Farm& farm) {
  const Housing& housing = c.housing;
  return mixed_places(housing, farm) + housing.land * farm.empty_land +
         housing.stall * farm.stalls() + housing.stable * farm.stock[kStable];
}

[[gnu::noinline]] bool can_arrange_animals(const Components& c, const Farm& farm) {
  const Housing& housing = c.housing;
  if (farm.animals() > animal_capacity(c, farm)) return false;
  // Giving each place to the largest herd nearly always works, and saves the search.
  Herds rest = herds_of(farm);
  for (int i = 0; i < farm.stock[kStable]; ++i) *std::ranges::max_element(rest) -= housing.stable;
  for (int i = 0; i < farm.stalls(); ++i) *std::ranges::max_element(rest) -= housing.stall;
  if (fit_outdoors(housing, farm, rest)) return true;
  return any_arrangement(farm, [&](const Herds& stalls, const Herds& stables) {
    Herds herds = herds_of(farm);
    for (int i = 0; i < kAnimals; ++i) {
      herds[i] -= stalls[i] * housing.stall + stables[i] * housing.stable;
    }
    return fit_outdoors(housing, farm, herds);
  });
}

[[gnu::noinline]] bool animals_fit_late(const Components& c, const State& state) {
  return any_late_filling(c.housing, state.farm(), state.late, {}, 0,
                          [&c](const Farm& rest, const Herds&) { return animals_fit(c, rest); });
}

[[gnu::noinline]] u32 breeding_choices(const Components& c, const State& state) {
  const Herds picked{state.newborn[0], state.newborn[1], state.newborn[2]};
  u32 choices = 0;
  const auto add = [&](const Farm& rest, const Herds& wanted) {
    if (state.late.stables == 0 || animals_fit(c, rest))
      choices |= litters(c.housing, rest, wanted);
    return choices == low_bits(kAnimals + 1);
  };
  any_late_filling(c.housing, state.farm(), state.late, picked, 0, add);
  return choices;
}

}  // namespace lowlands::arle
