// Everything on the table.
#pragma once

#include "lowlands/games/tipperary/components.hpp"

namespace lowlands::tipperary {

// The decision or draw that is due. Chance makes the first four.
enum class Prompt : u8 {
  kRefill,
  kHometown,  // The seat is dealt one if it has none, and then its side is drawn.
  kSpin,
  kBonusDraw,
  kTile,
  kWoodenSheep,
  kBonusTile,
  kTower,
  kOver,
};
inline constexpr int kPrompts = static_cast<int>(Prompt::kOver) + 1;

struct Player {
  Display display;
  u8 side;    // Of the hometown; kNone until it is laid.
  u8 barrel;  // Spaces advanced on the whiskey track.
  u8 towers;  // Earned and not placed.
  u8 flock;   // The sheep in the largest flock, which follows from the display.
};

// An area's tiles ascend, so kNone comes last.
using Area = std::array<u8, 2>;
inline void add_tile(Area& area, u8 tile) {
  area = {std::min(area[0], tile), std::max(area[0], tile)};
}

struct State {
  std::array<u64, kMaxTiles / 64> bag;  // A bit for each tile.
  std::array<u8, kMaxBonusKinds> bonus_pile;
  std::array<Area, kAreas> areas;

  Prompt prompt;
  u8 round;   // From 1.
  u8 turn;    // Whose turn it is or is about to be; kNone once the game is over.
  u8 wheel;   // kNone outside the placement phase.
  u8 marker;  // Who holds the Largest Flock marker, or kNone.
  // What is owed is still in the supply or the pile.
  u8 sheep_supply;
  u8 tower_supply;
  u8 sheep_owed;
  u8 bonus_tiles_owed;

  // The placement under way, or kNone. A chosen tile stays in its area until it is placed.
  u8 choice;      // The subject of the move that chose and turned the landscape tile.
  u8 bonus_tile;  // The kind drawn.
  u8 row;

  // These two stay 0 under version 1 of the rules.
  u8 sheep_at_once;  // How many of the sheep owed cannot wait, as a bonus tile earned them.
  std::array<u8, kMaxPlayers> dealt_hometowns;  // 1 + the hometown that chance gave a seat, or 0.

  std::array<u8, 1> unused;
  std::array<Player, kMaxPlayers> players;

  Player& player() { return players[turn]; }
  const Player& player() const { return players[turn]; }
  bool is_choosing_tile() const { return prompt == Prompt::kTile && choice == kNone; }
  bool may_take_bonus_tile() const {
    return prompt == Prompt::kWoodenSheep && row == kNone && bonus_tiles_owed > 0 &&
           sheep_at_once == 0;
  }
  // This is kAreas if all are full.
  int area_to_refill() const {
    int area = 0;
    while (area < kAreas && areas[area][1] != kNone) ++area;
    return area;
  }
  bool in_bag(int tile) const { return has_bit(bag[tile / 64], tile % 64); }
  void put_in_bag(int tile) { bag[tile / 64] |= bit(tile % 64); }
  void take_from_bag(int tile) { bag[tile / 64] &= ~bit(tile % 64); }
  int bag_size() const { return popcount(bag[0]) + popcount(bag[1]); }
  int bonus_pile_size() const {
    int total = 0;
    for (const u8 count : bonus_pile) total += count;
    return total;
  }
};

}  // namespace lowlands::tipperary
