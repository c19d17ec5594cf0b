#include "lowlands/games/tipperary/rules/scoring.hpp"

#include "lowlands/games/tipperary/game.hpp"
#include "lowlands/games/tipperary/rules/bitboard.hpp"

namespace lowlands::tipperary {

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

int unexplored(const Display& display, const HometownSide& hometown) {
  const Frame frame(display);
  const Bitboard taken(frame, display.occupied());
  int empty = 0;
  for (const Cell cell : hometown.surroundings) empty += !taken.has(frame.spot(cell));
  return empty;
}

int stone_circle_points(const Display& display) {
  int points = 0;
  for (int space = kStoneCircle; space < kNumSpaces; ++space) {
    points += stone_points(Space(space)) * display.count(Space(space));
  }
  return points;
}

Scorepad Game::scorepad(const State& state, int seat) const {
  const Player& player = state.players[seat];
  if (player.side == kNone) return {};
  const bool enclosed = unexplored(player.display, hometown(state, seat)) == 0;
  return {.area = largest_rectangle(player.display).area(),
          .sheep = player.flock + (state.marker == seat ? components_.largest_flock_points : 0),
          .exploration = enclosed ? components_.exploration_points : 0,
          .whiskey = components_.whiskey_track[player.barrel].points,
          .stone_circles = stone_circle_points(player.display)};
}

PerSeat Game::scores(const State& state) const {
  PerSeat points{};
  for (int seat = 0; seat < players_; ++seat) {
    points[seat] = static_cast<float>(scorepad(state, seat).total());
  }
  return points;
}

PerSeat Game::returns(const State& state) const {
  PerSeat shares = scores(state);
  const std::span seats(shares.data(), players_);
  const float best = *std::ranges::max_element(seats);
  const auto winners = static_cast<float>(std::ranges::count(seats, best));
  for (float& share : seats) share = share == best ? 1 / winners : 0;
  return shares;
}

}  // namespace lowlands::tipperary
