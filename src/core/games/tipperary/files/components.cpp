// Reads a component set.
#include "lowlands/games/tipperary/files/diagram.hpp"

namespace lowlands::tipperary {
namespace {

constexpr int kInnerSpaces = 6;
constexpr int kMaxWoodenSheep = 99;
constexpr int kMaxTrackSpaces = 99;
constexpr int kMaxPoints = 999;

Tile read_tile(const Reader& field) {
  const Diagram diagram = read_diagram(field, {kLandscapes, true}, 1, kTileSize);
  return diagram.empty() ? Tile{} : turned_every_way(diagram);
}

HometownSide read_side(const Reader& field) {
  const Diagram diagram =
      read_diagram(field, {kLandscapes | bit(kInnerTown), false}, kHometownSize, kHometownSize);
  HometownSide side{};
  if (diagram.empty() || !field.require(diagram == oriented(diagram, 0),
                                        "the first row and column must each hold a space")) {
    return side;
  }
  for (const Mark& mark : diagram) side.display.add(Cell::at(mark.x, mark.y), mark.space);
  field.require(side.display.count(kInnerTown) == kInnerSpaces, "expected ", kInnerSpaces,
                " inner spaces (H), found ", side.display.count(kInnerTown));
  int around = 0;
  for (int y = -1; y <= side.display.height(); ++y) {
    for (int x = -1; x <= side.display.width(); ++x) {
      int distance = kHometownSize;
      for (const Mark& mark : diagram) {
        distance = std::min(distance, std::max(std::abs(mark.x - x), std::abs(mark.y - y)));
      }
      if (distance == 1) side.surroundings[around++ % kSurroundings] = Cell::at(x, y);
    }
  }
  field.require(around == kSurroundings, "expected ", kSurroundings, " surrounding spaces, found ",
                around);
  return side;
}

void read_hometowns(const Reader& field, Components& c) {
  u64 offsets = 0;
  for (const auto& [index, town] :
       numbered(field.named_list(kHometowns, kHometowns, c.hometown_names))) {
    const Reader offset = town["wheel_offset"];
    c.hometowns[index] = {{read_side(town["front"]), read_side(town["back"])},
                          offset.integer(0, kAreas - 1)};
    const u64 mine = bit(c.hometowns[index].wheel_offset);
    offset.require((offsets & mine) == 0, "another hometown points to the same area");
    offsets |= mine;
  }
}

void read_whiskey_track(const Reader& field, Components& c) {
  std::vector<std::string> names;
  int sheep = 0;
  for (const Reader& space : field.named_list(1, kMaxTrackSpaces, names)) {
    sheep += space["wooden_sheep"].boolean();
    c.whiskey_track.push_back({space["points"].integer(0, kMaxPoints), sheep});
  }
}

void read_bonus_tiles(const Reader& field, Components& c) {
  for (const Reader& kind : field.named_list(0, kMaxBonusKinds, c.bonus_names)) {
    const Space space = read_space(kind["space"]);
    c.bonus_kinds.push_back(
        {Shape::single(space == kMeadow ? kBonusMeadow : space), kind["count"].byte(0, kReach)});
    c.bonus_tiles += c.bonus_kinds.back().count;
  }
}

// What the bots know of the tiles as a whole.
void take_stock(Components& c) {
  int spaces = 0;
  for (int number = 0; Tile& tile : c.tiles) {
    for (const Shape::Part part : tile.shapes[0].spaces()) {
      tile.features |= bit(part.space);
      c.tiles_with[part.space][number / 64] |= bit(number % 64);
      ++spaces;
    }
    ++number;
  }
  c.mean_tile_size = static_cast<float>(spaces) / static_cast<float>(c.tiles.size());
}

}  // namespace

Components::Components(int seats, const Reader& reader) : players(seats) {
  const Reader river = reader["river"]["rounds"];
  for (const auto& [count, entry] : numbered(river.list(4, 4), kMinPlayers)) {
    const int length = entry.integer(1, kReach / kTileSize);
    if (count == players) rounds = length;
  }
  const Reader supply = reader["supply"];
  wooden_sheep = supply["wooden_sheep"].integer(0, kMaxWoodenSheep);
  towers = supply["towers"].integer(0, kReach);
  const Reader scoring = reader["scoring"];
  largest_flock_points = scoring["largest_flock"].integer(0, kMaxPoints);
  exploration_points = scoring["exploration"].integer(0, kMaxPoints);
  read_whiskey_track(reader["whiskey_track"], *this);
  read_hometowns(reader["hometowns"], *this);
  read_bonus_tiles(reader["bonus_tiles"], *this);
  const Reader landscape = reader["landscape_tiles"];
  for (const Reader& entry : landscape.named_list(1, kMaxTiles, tile_names)) {
    full_bag[tiles.size() / 64] |= bit(tiles.size() % 64);
    tiles.push_back(read_tile(entry["diagram"]));
  }
  reader.stop_if_failed();
  take_stock(*this);

  const int needed = 2 * kAreas + players * (rounds - 1);
  landscape.require(std::ssize(tiles) >= needed, players, " players need ", needed, " tiles for ",
                    counted(rounds, "round"), ", found ", tiles.size());
  const int reach = kTileSize * rounds + bonus_tiles + towers;
  river.require(reach <= kReach, counted(rounds, "round"), " of ", kTileSize, " spaces, ",
                bonus_tiles, " bonus_tiles and ", towers, " supply.towers could add ", reach,
                " spaces to a display, and the most is ", kReach);
  reader.stop_if_failed();
}

}  // namespace lowlands::tipperary
