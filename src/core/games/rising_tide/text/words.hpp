// The words of positions, move names and messages.
#pragma once

#include <string>
#include <string_view>

#include "lowlands/games/rising_tide/game.hpp"

namespace lowlands::rising_tide {

inline constexpr NameList<kPhases> kPhaseNames{"setup",  "actions",    "operate_pumps", "draw",
                                               "storms", "dikes_fail", "water_flows",   "over"};

inline constexpr NameList<kPrompts> kPromptNames{
    "none",   "objective",  "role",           "player_card",  "dike_failure_card",
    "action", "event",      "hand_limit",     "failing_dike", "payment",
    "dike",   "spare_dike", "spare_building", "cube",         "region",
    "seat",   "other_seat", "card",           "other_card"};

// Without Ending::kNotYet.
inline constexpr NameList<kEndings - 1> kEndingNames{"won", "no_water_cubes", "no_player_cards",
                                                     "population_loss"};

inline constexpr NameList<2> kBuildingNames{"port", "pumping station"};

inline std::string_view name_of(Phase step) { return kPhaseNames[static_cast<int>(step)]; }
inline std::string_view name_of(Prompt prompt) { return kPromptNames[static_cast<int>(prompt)]; }
inline std::string_view name_of(Ending ending) {
  return kEndingNames[static_cast<int>(ending) - 1];
}

// The name of an entry, or "#" and its number if the set has no such entry.
std::string entry(const Catalogue::List& names, int index);
Catalogue::List names_in(const Catalogue::List& names, u64 set);
Catalogue::List names_in(const Components& c, Locations locations);
// A name for each card.
Catalogue::List names_in(const Components& c, Cards cards, u16 events = 0);

// The names of the dike locations. Each is also found by its two spaces, from either side.
Names location_names(const Components& c);

// What a move names, as it is printed.
std::string object_of(const Components& c, Meaning<Verb> move);

// The sets that a position leaves implicit: what is not in a hand, discarded or revealed.
void find_unseen_cards(const Components& c, State& state);
// This part of `validate` relies on every field being in range.
void check_turn(const Components& c, const State& state, Problems& problems);

}  // namespace lowlands::rising_tide
