// What things are worth, in water cubes. These are round numbers, set by hand. They make the
// baseline that the network corrects, and guide the rollout policy.
#pragma once

namespace lowlands::rising_tide::worth {

// A lead of this much is a unit of log-odds of a win.
inline constexpr float kLogOdds = 16;
// Water costs more once less than this is left in the supply.
inline constexpr float kReserve = 12;
inline constexpr float kAction = 1;
// A pawn that is a little better placed, or a card with no purpose yet.
inline constexpr float kTrifle = 0.25F;

// Pieces, at the start of a game. A dike that faces a sea counts three times.
inline constexpr float kDike = 0.5F;
inline constexpr float kPort = 2;
inline constexpr float kStation = 4;
inline constexpr float kPopulation = 2;
inline constexpr float kEvent = 2;

// The last card or population cube that an objective needs, and a whole structure or building.
inline constexpr float kLastStep = 4;
inline constexpr float kGoal = 8;

}  // namespace lowlands::rising_tide::worth
