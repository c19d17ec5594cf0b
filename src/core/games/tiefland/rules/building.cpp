// Building a farm expansion: the tile, its payment, then its site.
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {

Spaces open_sites(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  const int spare = farm.capacity - farm.sheep;
  Spaces needed = farm.enclosed & all_if(spare <= farm.perks[Perks::kPasturesHouse]);
  if (farm.perks.has(Perks::kFeedsNeighbours) && needed == 0) {
    const Housing housing(c, state, state.actor);
    for (const int space : Bits(farm.enclosed)) {
      needed |= Spaces{housing.room(bit(space)) > spare} << space;
    }
  }
  return kAllSpaces & ~farm.tiled & ~needed;
}

Tiles placeable_tiles(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  const Spaces sites = open_sites(c, state);
  Tiles tiles = 0;
  for (int terrain = 0; terrain < kTerrains; ++terrain) {
    tiles |= c.terrain_tiles[terrain] & all_if((sites & c.terrain[farm.farmyard][terrain]) != 0);
  }
  tiles &= c.stack_tiles[kFeatureStack] | all_if(popcount(farm.buildings) < kMaxBuildings);
  tiles &= ~(c.stack_tiles[kStormStack] & all_if(farm.perks.has(Perks::kStormBuilding)));
  return tiles & tiles_at(state, kFaceUp);
}

Tiles affordable_tiles(const Components& c, const Farm& farm) {
  const auto surpluses = [&](int resource) -> const Components::TileLanes& {
    return c.tile_surplus[resource][farm.perks.workshop(resource)]
                         [std::min(farm.hand[resource], kPlenty)];
  };
  const Components::TileLanes& wood = surpluses(0);
  const Components::TileLanes& clay = surpluses(1);
  const Components::TileLanes& stone = surpluses(2);
  const Lanes laborers = every_lane(farm.laborers_on(kBuild));
  Tiles too_dear = 0;
  for (std::size_t i = 0; i < wood.size(); ++i) {
    const Lanes total = load_lanes(wood[i]) + load_lanes(clay[i]) + load_lanes(stone[i]) + laborers;
    too_dear |= Tiles{lane_signs(total)} << (kLanes * i);
  }
  return ~too_dear;
}

u64 tile_options(const Components& c, const State& state) {
  return placeable_tiles(c, state) & affordable_tiles(c, state.farm()) &
         tiles_within(c, state.farm().coins) & c.tiles_up_to_level[state.points_left()];
}

u64 feature_options(const Components& c, const State& state) {
  return (placeable_tiles(c, state) & affordable_tiles(c, state.farm()) &
          tiles_within(c, state.farm().coins) & c.tiles_up_to_level[state.max_level()] &
          c.stack_tiles[kFeatureStack]) |
         option(Prompt::kFeature, Verb::kBuildNothing);
}

u64 site_options(const Components& c, const State& state) {
  return open_sites(c, state) & sites_for(c, state.farm(), c.tiles[state.tile]);
}

void choose_tile(const Components& c, State& state, int tile) {
  state.tile = tile;
  state.farm().coins -= c.tiles[tile].coins;
  state.pending = c.tiles[tile].cost;
  state.waivers() = state.farm().laborers_on(kBuild);
  start_payment(c, state);
}

void lay_tile(const Components& c, State& state, int space) {
  const int index = state.tile;
  const Tile& tile = c.tiles[index];
  Farm& farm = state.farm();
  const Tiles stack = tiles_at(state, kInStack) & c.stack_tiles[tile.stack];
  if (c.gain_count != 0) [[unlikely]] {
    // The tile is not on the farm yet, so it does not set itself off.
    set_off(c, state, tile.is_building() ? kBuildingBuilt : kFeatureBuilt, tile.follow_ups);
  }
  state.tile = kNone;
  state.tiles[index] = tile_place(state.actor, space);
  farm.tiled |= bit(space);
  const u8 with_effects = tile.immediate != 0 ? index : kNone;
  if (tile.is_building()) {
    const int before = popcount(farm.buildings);
    farm.buildings |= bit(space);
    state.laborer_icons = c.building_laborers[before + 1] - c.building_laborers[before];
    state.building = with_effects;
  } else {
    state.feature = with_effects;
  }
  state.effects |= tile.immediate;
  derive(c, state, state.actor);
  state.effects |= kContributionOffered & all_if(farm.perks.has(Perks::kMayDike));
  if (tile.stack == kStormStack || stack == 0) return proceed(c, state);
  state.stack() = tile.stack;
  await(state, Prompt::kNewTile);
}

}  // namespace lowlands::tiefland
