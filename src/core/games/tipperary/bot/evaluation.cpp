// Rates whole displays for the search: the points so far, and those that they leave room for.
#include "lowlands/base/math.hpp"
#include "lowlands/games/tipperary/bot/survey.hpp"

namespace lowlands::tipperary {
namespace {

// Fitted by self-play, in points. What is only a chance so far fades as the tiles run out.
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
constexpr ProspectWeights kProspectWeights;
// What a prospect must add to be the expected final score, so that seats with different numbers of
// tiles left compare fairly.
constexpr float kPerTileLeft = 3.35F;
constexpr float kWhileTilesAreLeft = -7.2F;

// Rises from 0 towards 1: a second way to do something adds less than the first.
float saturated(float count, float half) { return count / (count + half); }

Patch beside_two(const Patch& set) {
  const auto [east, west, south, north] = set.shifts();
  return (east & west) | (south & north) | ((east | west) & (south | north));
}

float exploration_chance(const Survey& survey) {
  const ProspectWeights& w = kProspectWeights;
  const int missing = survey.unexplored.count() - survey.towers;
  if (missing <= 0) return 1;
  if (survey.tiles_left == 0) return 0;
  const int holes = std::max((survey.unexplored & survey.holes).count() - survey.towers, 0);
  return exponential(-w.exploration_gap * missing / survey.tiles_left - w.exploration_hole * holes);
}

// The points that the features may yet bring if there is time.
float chances(const Survey& survey, const Patch& goal, bool can_distil) {
  const ProspectWeights& w = kProspectWeights;
  const auto room = [&](const Patch& where, float half) {
    const Patch open = where & survey.open;
    const float ways = (open & goal).count() + w.outside_goal * (open & ~goal).count();
    return saturated(ways, half);
  };
  Patch largest;
  int most = 0;
  survey.for_each_flock([&](const Patch& flock, int sheep) {
    if (sheep > most) largest = flock;
    most = std::max(most, sheep);
  });
  const Patch rim = largest.beside();
  const Patch bridges = (rim & (survey.open | survey.meadows)).beside() & ~largest;
  const Patch in_reach = bridges.spread(survey.pastures);
  float points = 4 * (w.flock_room + w.flock_growth * survey.tiles_left) * room(rim, 3) +
                 w.second_flock * (in_reach.count() + (in_reach & survey.doubles).count()) +
                 w.meadow_by_flock * (rim & survey.meadows).any() +
                 2 * w.tower_site * room(survey.tower_sites, 1) +
                 4 * w.ruin_room * room(survey.ruins.beside(), 3) +
                 3 * w.bog_site * room(survey.bog_sites, 2);
  if (can_distil) {
    points += 4 * w.grain_room * room(survey.grain.beside(), 3) +
              4 * w.distillery_room * room(survey.distilleries.beside(), 3) +
              w.double_site * room(beside_two(survey.grain) | beside_two(survey.distilleries), 1);
  }
  return points;
}

// Without the Largest Flock marker.
float prospect(const Game& game, const State& state, int seat) {
  const ProspectWeights& w = kProspectWeights;
  const Components& set = game.components();
  const Player& player = state.players[seat];
  const Survey survey(game, state, seat);
  const Goal safe = find_goal(survey, w.bad_luck);
  const float points = static_cast<float>(player.flock + set.whiskey_track[player.barrel].points +
                                          stone_circle_points(player.display)) +
                       static_cast<float>(set.exploration_points) * exploration_chance(survey);
  if (survey.tiles_left == 0) {
    return points +
           std::max(safe.points, static_cast<float>(largest_rectangle(player.display).area()));
  }
  int perimeter = 0;
  for (const Patch& side : survey.taken.shifts()) perimeter += (side & ~survey.taken).count();
  const float time = saturated(static_cast<float>(survey.tiles_left), w.fading);
  const Goal bold = find_goal(survey, w.good_luck);
  return points + kWhileTilesAreLeft + kPerTileLeft * survey.tiles_left + w.area * safe.points +
         w.lucky_area * bold.points +
         time * (w.perimeter * perimeter + w.tower * survey.towers + w.whiskey * player.barrel +
                 w.early_tower * survey.towers * survey.tiles_left +
                 chances(survey, bold.spaces, player.barrel < set.last_whiskey_space()));
}

}  // namespace

PerSeat Game::evaluate(const State& state) const {
  PerSeat points{};
  PerSeat marker{};
  const auto rounds_left = static_cast<float>(components_.rounds - state.round + 1);
  for (int seat = 0; seat < players_; ++seat) marker[seat] = state.players[seat].flock;
  softmax(std::span(marker).first(players_), 0.7F * square_root(rounds_left));
  for (int seat = 0; seat < players_; ++seat) {
    if (state.phase == Phase::kTower) marker[seat] = state.marker == seat;
    points[seat] = prospect(*this, state, seat) +
                   static_cast<float>(components_.largest_flock_points) * marker[seat];
  }
  softmax(std::span(points).first(players_), 6 + 0.3F * rounds_left);
  return points;
}

}  // namespace lowlands::tipperary
