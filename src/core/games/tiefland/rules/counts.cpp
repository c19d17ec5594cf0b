// How much an effect gives: what `for_each` counts, and the sums of the lasting effects.
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {
namespace {

// The flock leaves the neighbours with the least room first, which empties the most of them.
int empty_neighbours(const Components& c, const State& state, int seat, int space) {
  const Farm& farm = state.farms[seat];
  const Housing housing(c, state, seat);
  const auto room = [&](int neighbour) { return housing.room(bit(neighbour) & farm.enclosed); };
  int spare = farm.capacity - farm.sheep;
  int empty = 0;
  for (Spaces left = neighbours(bit(space)) & ~farm.tiled; left != 0; ++empty) {
    int smallest = lowest_bit(left);
    for (const int neighbour : Bits(left)) {
      if (room(neighbour) < room(smallest)) smallest = neighbour;
    }
    spare -= room(smallest);
    if (spare < 0) break;
    left ^= bit(smallest);
  }
  return empty;
}

int largest_pasture(const Farm& farm) {
  int most = 0;
  for (const Spaces pasture : farm.pastures()) most = std::max(most, popcount(pasture));
  return most;
}

int count_of(const Components& c, const State& state, int tile, Count what) {
  const int seat = owner_of(state.tiles[tile]);
  const int space = space_of(state.tiles[tile]);
  const Farm& farm = state.farms[seat];
  const auto bare = [&](Terrain kind) {
    return popcount(c.terrain[farm.farmyard][kind] & ~farm.tiled);
  };
  const auto built = [&](Stack stack) {
    return popcount(tiles_of(state, seat) & c.stack_tiles[stack]);
  };
  switch (what) {
    case Count::kWood:
    case Count::kClay:
    case Count::kStone: return farm.hand[static_cast<int>(what)];
    case Count::kBushes: return bare(kBushes);
    case Count::kTrees: return bare(kTree);
    case Count::kLakes: return bare(kLake);
    case Count::kCoins: return farm.coins;
    case Count::kSheep: return farm.sheep;
    case Count::kDikePoints: return dike_points(state, seat);
    case Count::kBreaches: return state.breaches[seat];
    case Count::kFarmerTokens: return farm.farmer_tokens;
    case Count::kCards: return farm.hand.total();
    case Count::kLaborers: return (farm.laborers & 15) != 0 ? 2 : 1;
    case Count::kFences: return popcount(farm.fences);
    case Count::kPastures: return farm.pastures().size();
    case Count::kPastureSpaces: return popcount(farm.enclosed);
    case Count::kLargestPasture: return largest_pasture(farm);
    case Count::kSpareRoom: return farm.capacity - farm.sheep;
    case Count::kTiles: return popcount(farm.tiled);
    case Count::kFeatures: return popcount(farm.tiled ^ farm.buildings);
    case Count::kBuildings: return popcount(farm.buildings);
    case Count::kSheepBuildings: return built(kSheepStack);
    case Count::kActionBuildings: return built(kActionStack);
    case Count::kUnusedSpaces: return kSpaces - popcount(farm.tiled | farm.enclosed);
    case Count::kNeighbouringTiles: return popcount(neighbours(bit(space)) & farm.tiled);
    case Count::kEmptyNeighbours: return empty_neighbours(c, state, seat, space);
    case Count::kSegments: return state.segments;
    case Count::kTidesHeld: return popcount(state.held);
    case Count::kNothing: break;
  }
  return 1;
}

}  // namespace

int counted_amount(const Components& c, const State& state, int tile, const Effect& effect) {
  return effect.amount * (count_of(c, state, tile, effect.for_each) / effect.per);
}

int sum_of(const Components& c, const State& state, int seat, EffectKind kind) {
  int sum = 0;
  for (const int tile : Bits(tiles_of(state, seat) & c.tiles_with(kind))) {
    for (const Effect& effect : c.tiles[tile].effects) {
      if (effect.kind == kind && works(state, tile, effect)) sum += effect.amount;
    }
  }
  return sum;
}

}  // namespace lowlands::tiefland
