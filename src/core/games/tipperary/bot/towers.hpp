// The best use of a seat's towers, which is found exactly: it concerns no other seat and no draw.
#pragma once

#include "lowlands/games/tipperary/rules/rules.hpp"

namespace lowlands::tipperary {

// Visits the rest of the turn that makes the largest rectangle, and the one that does so after
// enclosing the hometown, if there are towers enough for that. No row is chosen yet.
void for_each_tower_plan(const Components& c, const State& state, const LineVisitor& visit);

// The points for area and exploration after the better of those two.
int points_with_towers(const Components& c, const Display& display, const HometownSide& hometown,
                       int towers);

}  // namespace lowlands::tipperary
