// Components and pending decisions in plain words, for labels and refusals.
#pragma once

#include "lowlands/games/arle/text/names.hpp"

namespace lowlands::arle {

// "the Fisherman", for a space or for kSpaces plus a building.
std::string action_name(int action);
std::string debt_phrase(const Components& c, const Debt& debt);
std::string sales_phrase(const Components& c, int destination);
// What is left of the action under way.
std::string parts_phrase(const Components& c, const State& state);
// What the player to move has to decide. It follows "is to".
std::string question(const Components& c, const State& state);

}  // namespace lowlands::arle
