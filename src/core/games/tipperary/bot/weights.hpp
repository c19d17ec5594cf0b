// The bots' numbers, which were fitted to the shipped tiles by self-play.
#pragma once

namespace lowlands::tipperary {

// An empty space takes an effort of 1 to fill, more or less by its neighbours, and effort costs
// more points the fewer tiles are left.
struct GoalWeights {
  float corner = 0.19F;   // Effort: with a neighbour both across and along.
  float channel = 0.07F;  // Between two spaces.
  float pocket = 0.26F;   // On three sides.
  float hole = 1.73F;
  float tower = 2.15F;  // The effort that a tower saves.
  float linear = -0.06F;
  float linear_late = 1.13F;
  float square = 0.09F;
  float square_late = 0.41F;
  float unfilled_hole = 6.41F;
  float unfilled_hole_late = 2.84F;
};
inline constexpr GoalWeights kGoalWeights;

// These are in points. What is only a chance so far fades as the tiles run out.
struct ProspectWeights {
  float area = 0.60F;
  float perimeter = -0.36F;
  float tower = 0.46F;
  float exploration_gap = 0.71F;  // How fast the chance of it falls with each empty space.
  float exploration_hole = 0.72F;
  float flock_room = 0.41F;
  float second_flock = 0.77F;
  float meadow_by_flock = 0.55F;
  float grain_room = 1.10F;
  float distillery_room = 1.32F;
  float whiskey = 0.72F;
  float tower_site = 1.98F;
  float ruin_room = 0.51F;
  float bog_site = 1.24F;
  float fading = 2.45F;
  float good_luck = 2.11F;
  float bad_luck = 0.98F;
  float lucky_area = 0.53F;
  float outside_goal = 0.45F;
  float flock_growth = 0.13F;
  float double_site = 1.61F;
  float early_tower = 0.10F;
};
inline constexpr ProspectWeights kProspectWeights;
// What a prospect must add to be the expected final score, so that seats with different numbers of
// tiles left compare fairly.
inline constexpr float kPerTileLeft = 3.35F;
inline constexpr float kWhileTilesAreLeft = -7.2F;
// A lead of this many sheep, times the root of the rounds left, is odds of e to 1 on the marker.
inline constexpr float kFlockScale = 0.7F;
// A lead of this many points, and so many more for each round left, is odds of e to 1 on the win.
inline constexpr float kWinScale = 6;
inline constexpr float kWinScalePerRound = 0.3F;

// These are in points for one space.
struct SpaceWeights {
  float contact = 1.26F;  // For each side that meets the display.
  float inside_goal = 0.25F;
  float inside_goal_late = 2.70F;
  float outside_goal = -0.17F;
  float pocket = 0.43F;  // It fills a space between two others.
  float exploration = 0.84F;
  float sheep = 0.19F;
  float largest_flock = 1.79F;  // For each sheep that it adds.
  float other_flock = 0.19F;
  float blocks_flock = -0.18F;
  float blocks_site = -0.39F;
  float whiskey = 8.13F;
  float tower = 5.30F;
  float ruin_pair = 1.28F;
  float bonus_tile = 4.28F;
  float feature = 0.83F;  // A grain field, distillery, ruin or bog, for what it may yet bring.
  float symbol = 1.40F;
  float stone_circle = 0.87F;
};
inline constexpr SpaceWeights kSpaceWeights;
// A lead of this many points makes a move e times as worth searching.
inline constexpr float kPriorScale = 2;

}  // namespace lowlands::tipperary
