// The words that positions, moves and messages share.
#pragma once

#include <string>

#include "lowlands/games/tipperary/game.hpp"

namespace lowlands::tipperary {

// A position calls the prompt its `phase`.
inline constexpr NameList<kPrompts> kPromptNames{"refill",     "hometown", "spin",
                                                 "bonus_draw", "tile",     "wooden_sheep",
                                                 "bonus_tile", "tower",    "over"};
inline constexpr NameList<2> kSideNames{"front", "back"};

// These two take a choice of a landscape tile.
constexpr bool is_flipped(int choice) { return choice % kOrientations >= 4; }
constexpr int degrees(int choice) { return 90 * (choice % 4); }

std::string row_name(int row);
std::string column_name(int column);
std::string piece_words(const Components& c, const State& state, int choice);
// The placement that leads from one state to the other, and what it brings.
std::string placement_words(const Components& c, const State& before, const State& after,
                            int column);

}  // namespace lowlands::tipperary
