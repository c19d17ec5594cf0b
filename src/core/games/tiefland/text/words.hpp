// The rulebook's words, shared by move names, saved positions and messages.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "lowlands/games/tiefland/game.hpp"
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {

template <std::size_t Size>
using Words = std::array<std::string_view, Size>;

inline constexpr Words<kResources> kResourceNames{"wood", "clay", "stone"};
inline constexpr Words<kActions> kActionNames{"build", "dike", "fences", "market", "draw"};
inline constexpr Words<kStacks> kStackNames{"feature", "sheep", "action", "storm"};
inline constexpr Words<kTerrains> kTerrainNames{"any", "bushes", "tree", "lake"};
inline constexpr Words<4> kIconNames{"card", "coin", "card_or_coin", "laborer"};
inline constexpr Words<2> kBackNames{"low", "high"};
// clang-format off
inline constexpr Words<kSteps> kStepNames{
    "farmer", "tile", "feature", "pay", "site", "contribute", "contribute_extra", "help", "ask",
    "fence", "lift", "free_fence", "trade", "draw", "laborer", "reward",
    "sell_sheep", "buy_sheep", "income", "discard",
    "drawn_card", "gained_card", "income_card", "starting_card", "market_card", "display_card",
    "starting_display", "new_tile", "starting_tile", "flood_back", "flood_value", "marker",
    "farmyard", "progress_token", "over"};
// clang-format on

enum class Phase : u8 { kSetup, kTurnOfTheTide, kWork, kUpkeep, kOver };
inline constexpr Words<5> kPhaseNames{"setup", "turn_of_the_tide", "work", "upkeep", "over"};
Phase phase_of(const State& state);

inline std::string_view step_name(Step step) { return kStepNames[static_cast<int>(step)]; }
std::string space_name(int space);
// A gap between two spaces is named after the one to the east or south.
std::string gap_name(int gap);
const std::vector<std::string>& space_names();
// "2 wood and 1 clay", or "nothing".
std::string cards_text(Cards cards);

// A table of resources, in which a missing one is 0.
Cards read_cards(const Reader& reader, int most);
Value write_cards(Cards cards);

// The seats by their markers: the furthest first, and of those the topmost.
std::vector<int> dike_order(const Components& c, const State& state);

// effects.cpp
Effects read_effects(const Reader& list, int least);
// What an effect that happens at once does, as "gain 3 coins".
std::string effect_text(const Effect& effect);

// labels.cpp: it begins with a verb, and uses nothing that the other seats cannot see.
std::string move_text(const Components& c, const State& state, Move move);

// tables.cpp: fills in what follows from the values read, and refuses a set that the state's
// counters could not hold.
void derive_tables(Components& c, const Reader& root);

// validate.cpp: every invariant but those of the derived members. Once it finds no problem, the
// legal moves can be listed.
void check_position(const Game& game, const View& view, Problems& problems);
// validate_turn.cpp
void check_turn(const Components& c, const State& state, Problems& problems);

}  // namespace lowlands::tiefland
