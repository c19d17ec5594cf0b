#include "lowlands/games/tipperary/bot/prospects.hpp"

#include <optional>

#include "lowlands/base/flatten.hpp"
#include "lowlands/games/tipperary/bot/towers.hpp"

namespace lowlands::tipperary {
namespace {

class Surveyor {
 public:
  Surveyor(const Display& display, const HometownSide& hometown, const Means& means)
      : land_(display, hometown), means_(means) {}

  void describe(Prospects& found, int exploration_points) {
    describe_area(found);
    describe_flocks(found);
    describe_features(found);
    const bool is_enclosed = found.unexplored.all <= means_.singles();
    found.points = found.area + static_cast<float>(is_enclosed ? exploration_points : 0);
  }

 private:
  Sites sites(const Patch& where) const {
    const Patch open = where & land_.open;
    return {.in_goal = (open & goal_).count(),
            .elsewhere = (open & ~goal_).count(),
            .in_corners = (open & corners_).count(),
            .for_bonus_tile = (where & (land_.holes | land_.meadows)).count()};
  }

  Gaps gaps(const Patch& region) const {
    const Patch empty = region & ~land_.taken;
    int sides = 0;
    for (const Patch& side : land_.taken.shifts()) sides += (side & empty).count();
    return {.all = empty.count(),
            .sides = sides,
            .corners = (empty & corners_).count(),
            .channels = (empty & channels_).count(),
            .dead_ends = (empty & corners_ & channels_ & land_.open).count(),
            .narrow = (empty & narrow_).count(),
            .holes = (empty & land_.holes).count(),
            .groups = empty.euler_number(),
            .lone = (empty & ~empty.beside()).count()};
  }

  void describe_area(Prospects& found) {
    const Goals goals(land_, means_);
    for (u8 measure = 0; measure < Goals::kMeasures; ++measure) {
      found.areas[measure] = goals.areas(Goals::Measure(measure));
    }
    for (const float area : found.areas[Goals::kHopeful]) found.area += area / Goals::kLucks;
    goal_ = goals.best(std::min(static_cast<float>(means_.tiles), Goals::kTilesInSight));

    const Patch& taken = land_.taken;
    corners_ = taken.cornered();
    channels_ = taken.flanked();
    const Patch squares = land_.open.squares();
    const Patch tops = squares | squares.west();
    narrow_ = land_.open & ~(tops | tops.north());
    found.spaces = taken.count();
    found.wasted = (taken & ~goal_).count();
    const int width = (goal_ & ~goal_.south()).count();
    const int height = (goal_ & ~goal_.east()).count();
    std::tie(found.shorter_side, found.longer_side) = std::minmax(width, height);
    found.tips = (taken & ~(corners_ | channels_)).count();
    found.around = gaps(taken.beside());
    found.in_goal = gaps(goal_);
    found.unexplored = gaps(land_.unexplored);
    found.unexplored_outside_goal = (land_.unexplored & ~goal_).count();
  }

  int sheep_in(const Patch& spaces) const {
    return spaces.count() + (spaces & land_.doubles).count();
  }

  FlockProspects prospects(const Flock& flock) const {
    const Patch rim = flock.spaces.beside();
    const Patch others = land_.pastures & ~flock.spaces;
    const Patch past_meadow = (rim & land_.meadows).beside() & ~rim;
    const Patch past_open = (rim & land_.open).beside() & ~rim;
    const Patch second = (past_meadow | past_open) & (land_.open | land_.meadows);
    const Patch by_meadow = past_meadow.spread(others);
    const Patch by_open = past_open.spread(others & ~by_meadow);
    return {.sheep = flock.sheep,
            .rim = sites(rim),
            .meadows = (rim & land_.meadows).count(),
            .next_meadows = (past_meadow & land_.meadows).count(),
            .next_open = (past_meadow & land_.open).count(),
            .by_meadow = sheep_in(by_meadow),
            .by_open_space = sheep_in(by_open),
            .by_two_spaces = sheep_in(second.beside().spread(others & ~by_meadow & ~by_open))};
  }

  void describe_flocks(Prospects& found) const {
    // A flock's promise is its sheep and the open spaces beside it.
    using Ranked = std::pair<Flock, int>;
    Ranked largest{};
    Ranked next{};
    land_.for_each_flock([&](const Flock& flock) {
      Ranked one{flock, flock.sheep + (flock.spaces.beside() & land_.open).count()};
      if (std::pair(flock.sheep, one.second) > std::pair(largest.first.sheep, largest.second)) {
        std::swap(one, largest);
      }
      if (one.second > next.second) next = one;
    });
    found.flocks = {prospects(largest.first), prospects(next.first)};
    found.sheep = sheep_in(land_.pastures);
    found.meadows = land_.meadows.count();
  }

  void describe_features(Prospects& found) const {
    const auto beside_two = [](const Patch& set) { return set.flanked() | set.cornered(); };
    // Where a second ruin would leave room for a third.
    const Patch& ruins = land_.ruins;
    const Patch& open = land_.open;
    const Patch pairs = (ruins.east() & (open.west() | open.east().east())) |
                        (ruins.west() & (open.east() | open.west().west())) |
                        (ruins.south() & (open.north() | open.south().south())) |
                        (ruins.north() & (open.south() | open.north().north()));
    found.sites = {sites(land_.grain.beside()),    sites(land_.distilleries.beside()),
                   sites(beside_two(land_.grain)), sites(beside_two(land_.distilleries)),
                   sites(land_.tower_sites()),     sites(pairs),
                   sites(land_.bog_sites())};
    const Patch edge = open.beside();
    found.exposed = {(land_.grain & edge).count(), (land_.distilleries & edge).count(),
                     (ruins & edge).count(), (land_.lone_bogs() & edge).count()};
  }

  Landscape land_;
  Means means_;
  Patch goal_;
  Patch corners_;
  Patch channels_;
  Patch narrow_;
};

// All that prospects follow from, with the prospects.
struct Memo {
  Display display;
  std::array<Cell, kSurroundings> surroundings;
  std::optional<Means> means;
  int exploration_points;
  Prospects prospects;
};

}  // namespace

// While one seat compares its placements, the other displays stay as they are.
[[LOWLANDS_FLATTEN, gnu::noinline]] const Prospects& prospects_of(const Components& c,
                                                                  const State& state, int seat,
                                                                  const Means& means) {
  thread_local std::array<Memo, kMaxPlayers> memos{};
  Memo& memo = memos[seat];
  const Display& display = state.players[seat].display;
  const HometownSide& town = hometown(c, state, seat);
  if (memo.means == means && memo.exploration_points == c.exploration_points &&
      std::memcmp(&memo.display, &display, sizeof display) == 0 &&
      memo.surroundings == town.surroundings) {
    return memo.prospects;
  }
  Prospects found{};
  if (means.tiles + means.bonus_tiles > 0) {
    Surveyor(display, town, means).describe(found, c.exploration_points);
  } else {
    found.points = static_cast<float>(points_with_towers(c, display, town, means.towers));
  }
  found.points += static_cast<float>(stone_circle_points(display));
  memo = {display, town.surroundings, means, c.exploration_points, found};
  return memo.prospects;
}

}  // namespace lowlands::tipperary
