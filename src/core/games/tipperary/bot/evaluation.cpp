// Rates whole displays for the search: the points so far, and those that they leave room for.
#include "lowlands/games/tipperary/bot/evaluation.hpp"
#include "lowlands/base/math.hpp"

namespace lowlands::tipperary {
namespace {

// The spaces at which a ruin would complete a new line of three, along one axis.
Patch line_ends(const Patch& ruins, Patch (Patch::*ahead)() const, Patch (Patch::*back)() const) {
  const Patch after_one = (ruins.*ahead)();
  const Patch before_one = (ruins.*back)();
  const Patch after_two = ((ruins & after_one).*ahead)();
  const Patch before_two = ((ruins & before_one).*back)();
  const Patch extending = ((ruins & after_two).*ahead)() | ((ruins & before_two).*back)();
  return (after_two | before_two | (after_one & before_one)) & ~extending;
}

// The towers that such a seat has left are worthless.
bool has_finished(const Components& c, const State& state, int seat) {
  const Seats order = turn_order(c, state);
  return state.prompt == Prompt::kTower && order.place_of(seat) < order.place_of(state.turn);
}

// This rises from 0 towards 1: a second way to do something adds less than the first.
float saturated(float count, float half) { return count / (count + half); }

Patch beside_two(const Patch& set) { return set.flanked() | set.cornered(); }

float exploration_chance(const Inputs& inputs) {
  const ProspectWeights& w = kProspectWeights;
  const int missing = inputs.unexplored.count() - inputs.towers;
  if (missing <= 0) return 1;
  if (inputs.tiles_left == 0) return 0;
  const int holes = std::max((inputs.unexplored & inputs.holes).count() - inputs.towers, 0);
  return exponential(-w.exploration_gap * missing / inputs.tiles_left - w.exploration_hole * holes);
}

// The points that the features may yet bring if there is time.
float chances(const Inputs& inputs, const Patch& goal, bool can_distil) {
  const ProspectWeights& w = kProspectWeights;
  const auto room = [&](const Patch& where, float half) {
    const Patch open = where & inputs.open;
    const float ways = (open & goal).count() + w.outside_goal * (open & ~goal).count();
    return saturated(ways, half);
  };
  const Patch largest = inputs.largest_flock();
  const Patch rim = largest.beside();
  const Patch bridges = (rim & (inputs.open | inputs.meadows)).beside() & ~largest;
  const Patch in_reach = bridges.spread(inputs.pastures);
  float points = 4 * (w.flock_room + w.flock_growth * inputs.tiles_left) * room(rim, 3) +
                 w.second_flock * (inputs.sheep_in(in_reach)) +
                 w.meadow_by_flock * (rim & inputs.meadows).any() +
                 2 * w.tower_site * room(inputs.tower_sites, 1) +
                 4 * w.ruin_room * room(inputs.ruins.beside(), 3) +
                 3 * w.bog_site * room(inputs.bog_sites, 2);
  if (can_distil) {
    points += 4 * w.grain_room * room(inputs.grain.beside(), 3) +
              4 * w.distillery_room * room(inputs.distilleries.beside(), 3) +
              w.double_site * room(beside_two(inputs.grain) | beside_two(inputs.distilleries), 1);
  }
  return points;
}

// The final score that a seat may expect, without the Largest Flock marker.
float prospect(const Components& c, const State& state, int seat) {
  const ProspectWeights& w = kProspectWeights;
  const Player& player = state.players[seat];
  const Inputs inputs(c, state, seat);
  const Goal safe = find_goal(inputs, w.bad_luck);
  const float points = static_cast<float>(player.flock + c.whiskey_track[player.barrel].points +
                                          stone_circle_points(player.display)) +
                       static_cast<float>(c.exploration_points) * exploration_chance(inputs);
  if (inputs.tiles_left == 0) {
    return points +
           std::max(safe.points, static_cast<float>(largest_rectangle(player.display).area()));
  }
  int perimeter = 0;
  for (const Patch& side : inputs.taken.shifts()) perimeter += (side & ~inputs.taken).count();
  const float time = saturated(static_cast<float>(inputs.tiles_left), w.fading);
  const Goal bold = find_goal(inputs, w.good_luck);
  return points + kWhileTilesAreLeft + kPerTileLeft * inputs.tiles_left + w.area * safe.points +
         w.lucky_area * bold.points +
         time * (w.perimeter * perimeter + w.tower * inputs.towers + w.whiskey * player.barrel +
                 w.early_tower * inputs.towers * inputs.tiles_left +
                 chances(inputs, bold.spaces, player.barrel < c.last_whiskey_space()));
}

}  // namespace

Inputs::Inputs(const Components& c, const State& state, int seat)
    : tiles_left(c.rounds - tiles_placed(c, state, seat)),
      towers(has_finished(c, state, seat) ? 0 : state.players[seat].towers) {
  const Display& display = state.players[seat].display;
  taken = Patch(display.occupied());
  open = Patch::border().spread(~taken);
  holes = ~(taken | open);
  meadows = Patch(display.free_meadows());
  pastures = Patch(display.pastures());
  doubles = Patch(display.showing(kDoublePasture));
  grain = Patch(display.showing(kGrainField));
  distilleries = Patch(display.showing(kDistillery));
  ruins = Patch(display.showing(kRuin));
  bogs = Patch(display.showing(kBog));
  unexplored = Patch(hometown(c, state, seat).surroundings) & ~taken;
  if (state.tower_supply > 0) {
    tower_sites = line_ends(ruins, &Patch::east, &Patch::west) |
                  line_ends(ruins, &Patch::south, &Patch::north);
  }
  if (state.bonus_pile_size() > 0) bog_sites = bogs.beside() & ~(bogs & bogs.beside()).beside();
}

float prospect_with_sheep(Inputs inputs, const Goal& goal, Cell meadow) {
  const Patch covered({&meadow, 1});
  inputs.pastures = inputs.pastures | covered;
  inputs.meadows = inputs.meadows & ~covered;
  const float time = saturated(static_cast<float>(inputs.tiles_left), kProspectWeights.fading);
  return static_cast<float>(inputs.sheep_in(inputs.largest_flock())) +
         time * chances(inputs, goal.spaces, false);
}

PerSeat Game::evaluate(const State& state) const {
  PerSeat points{};
  PerSeat marker{};
  const auto rounds_left = static_cast<float>(c_.rounds - state.round + 1);
  for (int seat = 0; seat < c_.players; ++seat) marker[seat] = state.players[seat].flock;
  softmax(std::span(marker).first(c_.players), kFlockScale * square_root(rounds_left));
  for (int seat = 0; seat < c_.players; ++seat) {
    if (state.prompt == Prompt::kTower) marker[seat] = state.marker == seat;
    points[seat] =
        prospect(c_, state, seat) + static_cast<float>(c_.largest_flock_points) * marker[seat];
  }
  softmax(std::span(points).first(c_.players), kWinScale + kWinScalePerRound * rounds_left);
  return points;
}

}  // namespace lowlands::tipperary
