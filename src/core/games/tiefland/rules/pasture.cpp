// Housing sheep: what a farm's pastures and tiles have room for.
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {

Housing::Housing(const Components& c, const State& state, int seat) {
  const Farm& farm = state.farms[seat];
  const Spaces untiled = kAllSpaces & ~farm.tiled;
  layers_[0] = {untiled, 1 + farm.perks[Perks::kPasturesHouse]};
  if (farm.perks.has(Perks::kFeedsNeighbours | Perks::kHousesInside)) {
    for (const int index : Bits(tiles_of(state, seat))) {
      const Tile& tile = c.tiles[index];
      const auto site = static_cast<Spaces>(bit(space_of(state.tiles[index])));
      layers_[size_] = {site, tile.houses[1] - tile.houses[0]};
      size_ += static_cast<int>(tile.houses[1] != tile.houses[0]);
      layers_[size_] = {neighbours(site) & untiled, tile.neighbours_house};
      size_ += static_cast<int>(tile.neighbours_house != 0);
    }
  }
  need_ = farm.sheep - farm.capacity + room(farm.enclosed);
}

bool lies_inside(const Farm& farm, int space) {
  if (!has_bit(farm.buildings, space)) return has_bit(farm.enclosed, space);
  return has_bit(enclosure(farm.fences, farm.buildings ^ bit(space)), space);
}

void derive(const Components& c, State& state, int seat) {
  Farm& farm = state.farms[seat];
  farm.enclosed = enclosure(farm.fences, farm.buildings);
  const Spaces grazing = farm.enclosed & ~farm.tiled;
  Spaces in_pastures = farm.enclosed;
  if (c.watched_gaps != 0) [[unlikely]] {
    for (const int site : Bits(farm.buildings))
      in_pastures |= Spaces{lies_inside(farm, site)} << site;
  }
  u64 added = 0;
  u64 set = 0;
  int room = 0;
  for (const int index : Bits(tiles_of(state, seat))) {
    const Tile& tile = c.tiles[index];
    const int space = space_of(state.tiles[index]);
    const int inside = static_cast<int>(has_bit(in_pastures, space));
    added += tile.added_perks[inside];
    set |= tile.set_perks;
    room +=
        tile.houses[inside] + tile.neighbours_house * popcount(neighbours(bit(space)) & grazing);
  }
  farm.perks = {added | set};
  farm.capacity = room + (1 + farm.perks[Perks::kPasturesHouse]) * popcount(grazing);
}

void derive_pastures(const Components& c, State& state) {
  const Farm& farm = state.farm();
  const Spaces changed = enclosure(farm.fences, farm.buildings) ^ farm.enclosed;
  if ((changed | c.watched_gaps) != 0) derive(c, state, state.actor);
}

}  // namespace lowlands::tiefland
