// Whole actions, as the bots and the planner see them.
#pragma once

#include "lowlands/games/arle/bot/evaluation.hpp"
#include "lowlands/games/arle/game.hpp"

namespace lowlands::arle {

// Whether a player is between two actions, or the game is over.
bool is_at_rest(const State& state);

// Visits the positions at rest that the mover's sensible moves lead to, or those at which the
// other player takes over.
void look_ahead(const Components& c, const Network& network, const State& state,
                const SuccessorVisitor<State>& visit);

}  // namespace lowlands::arle
