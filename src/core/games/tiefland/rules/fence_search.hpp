// The look-ahead of the fence action: which pastures can still be closed in time?
//
// A plan is a set of spaces with room for the flock. To be carried out, its rim may hold only so
// many empty gaps, since each takes an action point, and only so many gaps that were not just
// fenced, since each takes a fence that the player has or can pay for. These are its two budgets.
//
// The search is a depth-first branch and bound over the columns, from the west. A pattern is the
// part of a plan in one column, with a bit for each row. There are sixteen, so a vector has a lane
// for each: lane p holds the figure for pattern p, and one comparison tests them all.
//
// A rim's cost is a sum over the columns: the gaps within a column depend on its pattern, and those
// between two columns on both patterns. So for each budget a backward shortest-path pass first
// finds the least that the columns east of each pattern must add. A branch is cut if that passes a
// budget, or if all the room further east could not house the flock. Each bound ignores the other
// limits, so none cuts a plan that works.
#pragma once

#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {

class FenceSearch {
 public:
  struct Result {
    // Every plan's empty rim gaps or, if a plan has a point and a fence to spare, all gaps.
    Gaps gaps = 0;
    // The fewest points with which a plan places a fence.
    int fewest_points = kMaxPoints + 1;
    // For kMostRoom: the empty rim gaps of the roomiest plan.
    Gaps roomiest = 0;
  };
  enum class Goal : u8 { kLegalGaps, kFewestPoints, kMostRoom };

  FenceSearch(const Housing& housing, const Farm& farm, Gaps placed, int points, int fences,
              Goal goal)
      : empty_(kAllGaps & ~farm.fences & ~border(farm.buildings)),
        points_(empty_, points),
        fences_(~placed & ~border(farm.buildings), fences),
        need_(goal == Goal::kMostRoom ? housing.room(farm.enclosed) + 1 : housing.need()),
        goal_(goal) {
    int room_after = 0;
    for (int column = kColumns - 1; column >= 0; --column) {
      const int shift = kRows * column;
      room_[column] = Lanes{};
      for (const Housing::Layer& layer : housing) {
        room_[column] += crossed(layer.spaces >> shift & 15, 0) * every_lane(layer.sheep);
      }
      room_after_[column] = room_after;
      room_after += room_[column][kLanes - 1];
      allowed_[column] = lane_signs(crossed(farm.buildings >> shift & 15, 0) == 0);
    }
  }

  Result run() {
    extend<0>(0, 0, 0, 0, 0);
    return result_;
  }

 private:
  // Row i has, for each pattern, the number of bits in `gaps(i, pattern)`.
  template <unsigned Rows>
  static constexpr auto tabulate(auto gaps) {
    std::array<LaneRow, Rows> table{};
    for (unsigned i = 0; i < Rows * kLanes; ++i)
      table[i / kLanes][i % kLanes] = popcount(gaps(i / kLanes, i % kLanes));
    return table;
  }

  // For each pattern: how many of these gaps west of the column lie between it and `previous`.
  static Lanes crossed(u32 gaps, u32 previous) {
    static constexpr auto kTable = tabulate<kLanes * kLanes>(
        [](u32 i, u32 pattern) { return (pattern ^ i % kLanes) & i / kLanes; });
    return load_lanes(kTable[kLanes * gaps + previous]);
  }

  // For each pattern: how many of these five gaps, from north to south, are on its border.
  static Lanes bordered(u32 gaps) {
    static constexpr auto kTable =
        tabulate<32>([](u32 i, u32 pattern) { return (pattern ^ pattern << 1) & i; });
    return load_lanes(kTable[gaps]);
  }

  // Lets each pattern turn into the one that differs in `Row`, at the cost of that row's gap. After
  // all four rows, lane p has the cheapest way from p into any pattern, in 4 steps and not 16.
  template <int Row>
  static Lanes relax(Lanes costs, u32 gaps) {
    constexpr int kFlip = 1 << Row;
    const Lanes flipped =
        __builtin_shufflevector(costs, costs, 0 ^ kFlip, 1 ^ kFlip, 2 ^ kFlip, 3 ^ kFlip, 4 ^ kFlip,
                                5 ^ kFlip, 6 ^ kFlip, 7 ^ kFlip, 8 ^ kFlip, 9 ^ kFlip, 10 ^ kFlip,
                                11 ^ kFlip, 12 ^ kFlip, 13 ^ kFlip, 14 ^ kFlip, 15 ^ kFlip);
    return lane_min(costs, flipped + every_lane(gaps >> Row & 1));
  }

  // A limit on how many of some gaps a rim may hold.
  struct Budget {
    Budget(Gaps counted, int most) : gaps(counted), limit(most) {
      // East of the last column lies the empty pattern.
      Lanes rest = crossed(west_of(kColumns), 0);
      for (int column = kColumns - 1; column >= 0; --column) {
        within[column] = bordered((gaps >> (kNorthGaps + kRows * column) & 15) |
                                  (gaps >> (kSouthGaps + column) & 1) << kRows);
        cheapest_rest[column] = rest;
        const u32 west = west_of(column);
        rest =
            relax<3>(relax<2>(relax<1>(relax<0>(rest + within[column], west), west), west), west);
      }
    }

    u32 west_of(int column) const { return gaps >> (kRows * column) & 15; }
    Lanes spent(int column, u32 previous, int before) const {
      return every_lane(before) + crossed(west_of(column), previous) + within[column];
    }

    Gaps gaps;
    int limit;
    std::array<Lanes, kColumns> within;         // What the gaps north and south of its spaces cost.
    std::array<Lanes, kColumns> cheapest_rest;  // The bound on all that lies further east.
  };

  // Records a finished plan. True ends the search.
  bool note(Spaces plan, int points, int fences, int room) {
    if (goal_ == Goal::kMostRoom) {
      if (room >= need_) result_.roomiest = border(plan) & empty_;
      need_ = std::max(need_, room + 1);
      return false;
    }
    const bool spare = points < points_.limit && fences < fences_.limit;
    result_.gaps |= spare ? kAllGaps : border(plan) & empty_;
    if (points > 0 || spare) {
      result_.fewest_points = std::min(result_.fewest_points, std::max(points, 1));
    }
    return spare && goal_ == Goal::kLegalGaps;
  }

  template <int Column>
  bool extend(Spaces plan, u32 previous, int points_before, int fences_before, int room_before) {
    const Lanes points = points_.spent(Column, previous, points_before);
    const Lanes fences = fences_.spent(Column, previous, fences_before);
    const Lanes room = room_[Column] + every_lane(room_before);
    const Lanes all_points = points + points_.cheapest_rest[Column];
    const Lanes all_fences = fences + fences_.cheapest_rest[Column];
    // A lane is negative if any of the three limits is broken.
    const Lanes fails = (every_lane(points_.limit) - all_points) |
                        (every_lane(fences_.limit) - all_fences) |
                        (room + every_lane(room_after_[Column] - need_));
    for (const int pattern : Bits(allowed_[Column] & ~lane_signs(fails))) {
      const Spaces grown = plan | static_cast<Spaces>(pattern) << (kRows * Column);
      if constexpr (Column + 1 < kColumns) {
        // A plan that is closed and has room gains nothing from another pasture.
        if (pattern != 0 || room_before < need_) {
          if (extend<Column + 1>(grown, pattern, points[pattern], fences[pattern], room[pattern])) {
            return true;
          }
          continue;
        }
      }
      if (note(grown, all_points[pattern], all_fences[pattern], room[pattern])) return true;
    }
    return false;
  }

  Gaps empty_;
  Budget points_;
  Budget fences_;
  std::array<Lanes, kColumns> room_;
  std::array<int, kColumns> room_after_;
  std::array<u32, kColumns> allowed_;  // A bit for each pattern that holds no building.
  int need_;
  Goal goal_;
  Result result_;
};

}  // namespace lowlands::tiefland
