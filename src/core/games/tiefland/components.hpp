// The component set for one number of players, with the tables that the rules look things up in.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "lowlands/base/lanes.hpp"
#include "lowlands/games/tiefland/board.hpp"
#include "lowlands/games/tiefland/cards.hpp"
#include "lowlands/games/tiefland/effects.hpp"

namespace lowlands::tiefland {

inline constexpr int kMaxPlayers = 4;
inline constexpr int kFarmers = 3;
inline constexpr int kLaborers = 2;
inline constexpr int kMaxBuildings = 4;
inline constexpr int kStages = 3;
// A round is a work phase and its upkeep. Each stage has two.
inline constexpr int kRounds = 2 * kStages;
inline constexpr int kSeaSpaces = 3;
inline constexpr int kTokenPoints = 2;

// What a component set may ask for.
inline constexpr int kMaxTiles = 48;
inline constexpr int kMaxGains = 64;
inline constexpr int kMaxFarmyards = 8;
inline constexpr int kMaxProgressTokens = 5;
inline constexpr int kMaxPoints = 10;
inline constexpr int kMaxCost = 12;
inline constexpr int kMaxAmount = 20;
inline constexpr int kMaxPerk = 15;
inline constexpr int kMaxCards = 127;
inline constexpr int kMaxStock = 16;
inline constexpr int kMaxSegments = 20;
inline constexpr int kMaxValues = 15;
inline constexpr int kMaxFloodValue = 9;
inline constexpr int kFloodCardsPerBack = 8;
inline constexpr int kMarketRows = 4;
inline constexpr int kMarketSpaces = 5;
inline constexpr int kMaxCapacity = 120;
// A hand with this many cards of one resource can pay any cost.
inline constexpr int kPlenty = 31;

// A bit for each tile of the set.
using Tiles = u64;
// A bit for each gain of the set that can wait, in the order of the file.
using Gains = u64;

enum Stack : u8 { kFeatureStack, kSheepStack, kActionStack, kStormStack, kStacks };
enum Terrain : u8 { kAnyTerrain, kBushes, kTree, kLake, kTerrains };
enum Icon : u8 { kCardIcon, kCoinIcon, kCardOrCoinIcon, kLaborerIcon };

// The lasting effects of a farm's tiles, four bits each, so that a sum of words adds them all up.
struct Perks {
  enum Field : u8 {
    kExtraPoints,  // One field for each action.
    kFeeDiscount = kActions,
    kFenceDiscount,
    kDikeAfterBuilding,
    kSaleBonus,
    kIncome,  // One field for each of the three income icons.
    kPasturesHouse = kIncome + 3,
    // These two are sets, and combine by OR.
    kWorkshops,
    kFlags,
    kBuyDiscount,
  };
  // That the farm has such a tile, wherever it lies.
  enum Flag : u8 { kStormBuilding = 1, kFeedsNeighbours = 2, kHousesInside = 4, kMayDike = 8 };

  u64 nibbles = 0;

  static constexpr u64 of(int field, int amount) { return static_cast<u64>(amount) << (4 * field); }
  constexpr int operator[](int field) const { return nibbles >> (4 * field) & 15; }
  constexpr bool has(int flags) const { return (nibbles & of(kFlags, flags)) != 0; }
  constexpr int icons(Icon icon) const { return (*this)[kIncome + int{icon}]; }
  // 1 with the resource's workshop, else 0.
  constexpr int workshop(int resource) const { return nibbles >> (4 * kWorkshops + resource) & 1; }
};

struct Tile {
  Cards cost;
  Stack stack = kFeatureStack;
  std::array<Terrain, 2> terrains{};  // Either will do. A single one is there twice.
  u8 level = 0;
  u8 coins = 0;
  i8 vp = 0;
  Effects effects;

  // The effects again, in the form that the rules use. Pairs are {outside, inside} a pasture.
  u8 immediate = 0;  // Its bits of State::effects.
  std::array<u8, 2> houses{};
  u8 neighbours_house = 0;
  std::array<u64, 2> added_perks{};
  u64 set_perks = 0;
  Gains follow_ups = 0;  // The actions that it offers at once.

  bool is_building() const { return stack != kFeatureStack; }
};

// The pairs that a hand has left once it has paid what it can of `cost` of one resource, or minus
// what is then still owed. A whole cost can be paid if these add up to 0 or more.
constexpr int surplus(int held, int cost, int workshop) {
  const int left = held - ((cost + workshop) >> workshop);
  return left >= 0 ? left / 2 : (held << workshop) - cost;
}

struct Components {
  int players = 0;
  bool first_game = false;
  // Version 2 of the rules sets these two.
  bool shows_top_flood_card = false;
  bool draws_income_first = false;  // The sure cards come before the choice of card or coin.

  std::array<u8, kFarmers> farmers{};
  // By points: a bit for each farmer that has so many, then the same with a +2 token.
  std::array<u8, kMaxPoints + 2> placements_from{};
  int starting_coins = 0;
  int later_seat_coins = 0;
  int starting_cards = 0;
  int starting_sheep = 0;
  int hand_limit = 0;
  Gaps starting_fences = 0;  // Unless the farmyard has its own.
  Action first_laborer = kDraw;

  Cards cards;
  int display_size = 0;

  // Low cards are bits 0-7 and high cards bits 8-15, each in ascending order.
  u16 flood_deck = 0;
  std::array<u8, 2 * kFloodCardsPerBack> flood_values{};
  std::array<u16, kMaxFloodValue + 1> flood_cards_of_value{};

  int segments = 0;
  int yard_size = 0;
  // The flood that so many segments hold back.
  std::array<u8, kMaxSegments + 1> dike_width{};

  int last_step = 0;
  int lap_step = 0;
  int progress_tokens = 0;
  std::array<u8, kMaxProgressTokens> token_steps{};
  std::array<Effects, kMaxProgressTokens> token_effects{};
  // By a marker's steps, laps included: the token space there or kNone, and the steps of the next
  // token space, which are past 255 if there is none.
  std::array<u8, 256> token_space{};
  std::array<u16, 256> next_token{};

  int values = 0;
  int starting_value = 0;
  std::array<u8, kMaxValues> dike_value{};
  std::array<u8, kMaxValues> sheep_value{};

  int market_rows = 0;
  std::array<u8, kMarketRows> market_spaces{};
  std::array<u8, kMarketRows> market_sheep{};

  // A player's fences, those of the first pasture included, and those on the income board.
  int fences = 0;
  int stock = 0;
  // What so many fences from the income board, or so many buildings, have uncovered: income as
  // Perks, with the base income counted under the fences, and laborer icons.
  std::array<u64, kMaxStock + 1> fence_income{};
  std::array<u8, kMaxStock + 1> fence_laborers{};
  std::array<u64, kMaxBuildings + 1> building_income{};
  std::array<u8, kMaxBuildings + 1> building_laborers{};

  int farmyards = 0;
  std::array<std::array<Spaces, kTerrains>, kMaxFarmyards> terrain{};
  std::array<Gaps, kMaxFarmyards> farmyard_fences{};

  int tile_count = 0;
  std::array<Tile, kMaxTiles> tiles{};
  std::array<int, kStacks> face_up{};
  std::array<Tiles, kStacks> stack_tiles{};
  std::array<Tiles, kTerrains> terrain_tiles{};
  std::array<Tiles, kMaxPoints + 1> tiles_up_to_level{};
  std::array<Tiles, kMaxAmount + 1> tiles_dearer_than{};  // By coins.
  std::array<Tiles, kEffectKinds> kind_tiles{};
  Tiles surge_tiles = 0;  // Those with a part in the surge's scoring.
  // All gaps if a building has `where`, which any fence may then change, and otherwise none.
  Gaps watched_gaps = 0;

  struct Gain {
    u8 tile;
    u8 index;  // Among the tile's effects.
  };
  int gain_count = 0;
  std::array<Gain, kMaxGains> gains{};
  std::array<Gains, kEvents> gains_at{};
  Gains built_gains = 0;  // Those that are taken as part of building another tile.

  // The tiles with `upkeep_sell_sheep` and `upkeep_buy_sheep`, or kNone.
  u8 selling_tile = kNone;
  u8 buying_tile = kNone;
  // `surplus` for every tile's cost, by resource, workshop and cards held.
  using TileLanes = std::array<LaneRow, kMaxTiles / kLanes>;
  std::array<std::array<std::array<TileLanes, kPlenty + 1>, 2>, kResources> tile_surplus{};

  // Bounds that follow from the rest.
  int max_capacity = 0;
  int max_sheep = 0;
  int max_length = 0;
  int max_effects = 5;  // The bits of State::effects that an observation may count.

  std::vector<std::string> tile_names;
  std::vector<std::string> farmyard_names;
  std::vector<std::string> token_names;

  Tiles tiles_with(EffectKind kind) const { return kind_tiles[static_cast<int>(kind)]; }
};

}  // namespace lowlands::tiefland
