// The rulebook's words, shared by move names, saved positions and messages.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {

inline constexpr NameList<kResources> kResourceNames{"wood", "clay", "stone"};
inline constexpr NameList<kActions> kActionNames{"build", "dike", "fences", "market", "draw"};
inline constexpr NameList<kStacks> kStackNames{"feature", "sheep", "action", "storm"};
inline constexpr NameList<kTerrains> kTerrainNames{"any", "bushes", "tree", "lake"};
inline constexpr NameList<4> kIconNames{"card", "coin", "card_or_coin", "laborer"};
inline constexpr NameList<2> kBackNames{"low", "high"};
// clang-format off
inline constexpr NameList<kSpaces> kSpaceNames{
    "a1", "a2", "a3", "a4", "b1", "b2", "b3", "b4", "c1", "c2", "c3", "c4",
    "d1", "d2", "d3", "d4", "e1", "e2", "e3", "e4"};
inline constexpr NameList<kPrompts> kPromptNames{
    "farmer", "tile", "feature", "pay", "site", "contribute", "contribute_extra", "help", "ask",
    "fence", "lift", "free_fence", "trade", "draw", "laborer", "reward",
    "sell_sheep", "buy_sheep", "income", "discard",
    "drawn_card", "gained_card", "income_card", "starting_card", "market_card", "display_card",
    "starting_display", "new_tile", "starting_tile", "flood_back", "flood_value", "marker",
    "farmyard", "progress_token", "over"};
// The kinds, and then the shorthands for gains at the surge.
inline constexpr NameList<kEffectKinds + 6> kEffectNames{
    "gain_coins", "draw_cards", "gain_resource", "gain_sheep", "free_fences", "laborer",
    "farmer_token", "dike_steps", "take_action", "build_feature", "gain_vp",
    "extra_point", "fee_discount", "workshop", "fence_discount", "dike_after_building",
    "sale_bonus", "buy_discount", "upkeep_sell_sheep", "upkeep_buy_sheep", "extra_lambs", "income",
    "hand_limit", "house_sheep", "neighbours_house", "pastures_house", "discard_breaches", "note",
    "vp_per_coins", "vp_per_pasture", "vp_per_feature", "vp_per_empty_neighbour",
    "steps_per_dike_points", "sheep_per_sheep"};
// clang-format on

inline constexpr NameList<7> kPhaseNames{"setup",     "turn_of_the_tide", "work", "upkeep",
                                         "high_tide", "storm_surge",      "over"};
// From Occasion::kUpkeep on.
inline constexpr NameList<3> kOccasionNames{kPhaseNames[3], kPhaseNames[4], kPhaseNames[5]};

inline std::string_view prompt_name(Prompt prompt) {
  return kPromptNames[static_cast<int>(prompt)];
}
inline std::string_view effect_name(EffectKind kind) {
  return kEffectNames[static_cast<int>(kind)];
}

// A gap between two spaces is named after the one to the east or south.
std::string gap_name(int gap);
// It may be named after either of its spaces. -1 if the name is not a gap's.
int find_gap(std::string_view name);
// "a, b and c", of the parts that are not empty.
std::string listed(std::vector<std::string> parts);
// "2 wood and 1 clay", or "nothing".
std::string cards_text(Cards cards, int coins = 0);
// "tree or lake".
std::string terrain_text(const Tile& tile);

// A table of resources, in which a missing one is 0.
Cards read_cards(const Reader& reader, int most);
Value write_cards(Cards cards);

// The seats by their markers: the furthest first, and of those the topmost.
std::vector<int> dike_order(const Components& c, const State& state);

// A move in words: its verb as an order and after "seat 0", and what follows the verb.
struct Deed {
  std::string_view imperative;
  std::string_view indicative;
  std::string rest;
};
// labels.cpp: it uses nothing that the other seats cannot see.
Deed deed_of(const Components& c, const State& state, Move move);

// components.cpp and effects.cpp
void read_components(Components& c, const Reader& components);
Effects read_tile_effects(const Reader& list, bool of_building);
Effects read_token_effects(const Reader& list);

// tables.cpp: fills in what follows from the values read, and refuses a set that the state's
// counters could not hold.
void derive_tables(Components& c, const Reader& root);

bool same_bytes(const auto& left, const auto& right) {
  return std::memcmp(&left, &right, sizeof left) == 0;
}
// validate.cpp: every invariant but those of the derived members. Once it finds no problem, the
// legal moves can be listed.
void check_position(const Game& game, const View& view, Problems& problems);
// validate_bytes.cpp: unless it finds a problem, the state is one that `read` can give.
void check_bytes(const Components& c, const View& view, Problems& problems);
// validate_turn.cpp
void check_turn(const Components& c, const State& state, Problems& problems);

}  // namespace lowlands::tiefland
