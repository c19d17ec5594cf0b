// What the landscape features do. `fresh` are the cells just placed, which the display now holds.
#pragma once

#include "lowlands/games/tipperary/rules/bitboard.hpp"

namespace lowlands::tipperary {

// The sheep in the largest flock that includes one of `cells`.
int largest_flock_at(const Display& display, std::span<const Cell> cells);
inline int largest_flock(const Display& display) {
  return largest_flock_at(display, display.pastures());
}

// Shows each flock that includes one of `cells` to `visit(line, bits)`, a line at a time, and then
// its sheep to `finish`.
void for_each_flock(const Display& display, std::span<const Cell> cells, auto&& visit,
                    auto&& finish) {
  const Frame frame(display);
  Bitboard pastures(frame, display.pastures());
  const Bitboard doubles(frame, display.showing(kDoublePasture));
  for (const Cell cell : cells) {
    const Spot spot = frame.spot(cell);
    if (!pastures.has(spot)) continue;
    int sheep = 0;
    pastures.take_group(spot.line, bit(spot.index), [&](int line, u64 bits) {
      sheep += popcount(bits) + popcount(bits & doubles[line]);
      visit(line, bits);
    });
    finish(sheep);
  }
}

int whiskey_produced(const Display& display, std::span<const Cell> fresh);
int towers_earned(const Display& display, std::span<const Cell> fresh);
int sites_founded(const Display& display, std::span<const Cell> fresh);

}  // namespace lowlands::tipperary
