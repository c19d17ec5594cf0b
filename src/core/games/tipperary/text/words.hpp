// The names that positions, moves and messages share.
#pragma once

#include <array>
#include <string_view>

#include "lowlands/games/tipperary/components.hpp"

namespace lowlands::tipperary {

inline constexpr std::array<std::string_view, 9> kPhaseNames{
    "refill",       "hometown",   "spin",  "bonus_draw", "tile",
    "wooden_sheep", "bonus_tile", "tower", "over"};
inline constexpr std::array<std::string_view, 2> kSideNames{"front", "back"};

// Of a move that chooses a landscape tile.
constexpr bool is_flipped(int choice) { return choice % kOrientations >= 4; }
constexpr int degrees(int choice) { return 90 * (choice % 4); }

}  // namespace lowlands::tipperary
