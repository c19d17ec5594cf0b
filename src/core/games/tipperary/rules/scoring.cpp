// The five categories of the scoring pad.
#include "lowlands/games/tipperary/rules/bitboard.hpp"
#include "lowlands/games/tipperary/rules/rules.hpp"

namespace lowlands::tipperary {
namespace {

bool is_enclosed(const Display& display, const HometownSide& hometown) {
  const Frame frame(display);
  const Bitboard taken(frame, display.occupied());
  int filled = 0;
  for (const Cell cell : hometown.surroundings) filled += taken.has(frame.spot(cell));
  return filled == kSurroundings;
}

}  // namespace

Rectangle largest_rectangle(const Display& display) {
  const Frame frame(display);
  const Bitboard taken(frame, display.occupied());
  Rectangle best{display.low, 0, 0};
  for (int first = 1; first < frame.lines(); ++first) {
    u64 common = taken[first];
    for (int lines = 1; common != 0; common &= taken[first + lines++]) {
      if (popcount(common) * lines <= best.area()) continue;
      u64 starts = common;
      int length = 1;
      for (; (starts & starts >> 1) != 0; ++length) starts &= starts >> 1;
      if (length * lines <= best.area()) continue;
      const Spot size = frame.oriented(length, lines);
      best = {frame.cell(first, lowest_bit(starts)), size.index, size.line};
    }
  }
  return best;
}

int stone_circle_points(const Display& display) {
  int points = 0;
  for (int space = kStoneCircle; space < kNumSpaces; ++space) {
    points += stone_points(Space(space)) * display.count(Space(space));
  }
  return points;
}

Scorepad scorepad(const Components& c, const State& state, int seat) {
  const Player& player = state.players[seat];
  if (player.side == kNone) return {};
  const bool enclosed = is_enclosed(player.display, hometown(c, state, seat));
  return {.area = largest_rectangle(player.display).area(),
          .sheep = player.flock + (state.marker == seat ? c.largest_flock_points : 0),
          .exploration = enclosed ? c.exploration_points : 0,
          .whiskey = c.whiskey_track[player.barrel].points,
          .stone_circles = stone_circle_points(player.display)};
}

PerSeat scores(const Components& c, const State& state) {
  PerSeat points{};
  for (int seat = 0; seat < c.players; ++seat) {
    points[seat] = static_cast<float>(scorepad(c, state, seat).total());
  }
  return points;
}

}  // namespace lowlands::tipperary
