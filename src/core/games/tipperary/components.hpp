// The tiles, hometowns, track and counts of a component set, and what the settings make of them.
#pragma once

#include <string>
#include <vector>

#include "lowlands/base/reader.hpp"
#include "lowlands/games/tipperary/display.hpp"

namespace lowlands::tipperary {

inline constexpr int kMinPlayers = 2;
inline constexpr int kMaxPlayers = 5;
inline constexpr int kHometowns = 5;
inline constexpr int kAreas = 5;
inline constexpr int kMaxTiles = 128;
inline constexpr int kMaxBonusKinds = 16;
inline constexpr int kSurroundings = 18;
// Orientation 4f + t is flipped left to right if f is 1, then turned clockwise t times.
inline constexpr int kOrientations = 8;

// A piece as it lies.
struct Shape {
  // A part's place is counted from the top left of the bounding box.
  struct Part {
    Space space;
    u8 down;
    u8 right;
    bool symbol;

    auto operator<=>(const Part&) const = default;
  };
  // The parts ascend. Past `size` the first is repeated, so that a search for room needs no size.
  std::array<Part, kTileSize> parts;
  u8 size;
  u8 height;

  static constexpr Shape single(Space space) {
    Shape shape{{}, 1, 1};
    shape.parts.fill({space, 0, 0, false});
    return shape;
  }
  std::span<const Part> spaces() const { return {parts.data(), size}; }
};

struct Tile {
  std::array<Shape, kOrientations> shapes;
  // A bit for each orientation that looks like no earlier one.
  u8 distinct;
  // How many wooden sheep symbols it shows.
  u8 symbols;
  // A bit for each Space that it shows.
  u32 features = 0;
};

struct HometownSide {
  Display display;
  std::array<Cell, kSurroundings> surroundings;
};

struct Hometown {
  std::array<HometownSide, 2> sides;
  int wheel_offset;
};

struct BonusKind {
  Shape shape;
  u8 count;
};

struct WhiskeySpace {
  int points;
  // The wooden sheep symbols from the start up to and including this space.
  int sheep_so_far;
};

struct Components {
  Components(int seats, const Reader& reader);

  int players;
  // Version 2 of the rules has both of these.
  bool any_seat_has_any_hometown = false;
  bool bonus_sheep_cannot_wait = false;
  // Each seat's hometown where the rules or the option fix it, or kNone where chance deals it.
  std::array<u8, kMaxPlayers> fixed_hometowns{0, 1, 2, 3, 4};

  int rounds;
  int wooden_sheep;
  int towers;
  int bonus_tiles = 0;
  int largest_flock_points;
  int exploration_points;
  std::vector<WhiskeySpace> whiskey_track;
  std::array<Hometown, kHometowns> hometowns{};
  std::vector<BonusKind> bonus_kinds;
  std::vector<Tile> tiles;
  std::array<u64, kMaxTiles / 64> full_bag{};  // A bit for each tile.
  // Likewise, of the tiles that show each Space.
  std::array<std::array<u64, kMaxTiles / 64>, kNumSpaces> tiles_with{};
  float mean_tile_size = 0;

  std::vector<std::string> hometown_names;
  std::vector<std::string> bonus_names;
  std::vector<std::string> tile_names;

  int last_whiskey_space() const { return static_cast<int>(whiskey_track.size()) - 1; }
};

}  // namespace lowlands::tipperary
