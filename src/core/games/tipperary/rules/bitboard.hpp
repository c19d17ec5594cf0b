// Bitboards of a display, one 64-bit word to a line.
//
// A display can be 101 spaces long, but never in both directions. A line is a row, unless the
// display is too wide for a word: then it is a column. No rule cares which.
#pragma once

#include "lowlands/games/tipperary/display.hpp"

namespace lowlands::tipperary {

struct Spot {
  int line;
  int index;
};

// Where a display lies in its bitboards, with an empty space all around it.
class Frame {
 public:
  static constexpr int kMaxLines = kMaxWidthPlusHeight;
  static_assert(kMaxWidthPlusHeight / 2 + 2 <= 64);

  explicit Frame(const Display& display)
      : transposed_(display.width() + 2 > 64),
        lines_((transposed_ ? display.width() : display.height()) + 2),
        first_(oriented(display.low.column - 1, display.low.row - 1)) {}

  int lines() const { return lines_; }

  Spot oriented(int right, int down) const {
    return transposed_ ? Spot{right, down} : Spot{down, right};
  }
  Spot spot(Cell cell) const {
    const Spot spot = oriented(cell.column, cell.row);
    return {spot.line - first_.line, spot.index - first_.index};
  }
  Cell cell(int line, int index) const {
    const auto along = static_cast<u8>(index + first_.index);
    const auto across = static_cast<u8>(line + first_.line);
    return transposed_ ? Cell{across, along} : Cell{along, across};
  }

 private:
  bool transposed_;
  int lines_;
  Spot first_;
};

class Bitboard {
 public:
  // How many lines past the frame's last may be read. They are empty.
  static constexpr int kSlack = 2;

  Bitboard(const Frame frame, std::span<const Cell> cells) {
    // A fixed size is a few stores, and this one is enough for nearly every display.
    constexpr int kUsual = 32;
    std::memset(lines_.data(), 0, kUsual * sizeof(u64));
    if (frame.lines() + kSlack > kUsual) {
      std::fill(&lines_[kUsual], lines_.data() + frame.lines() + kSlack, 0);
    }
    for (const Cell cell : cells) {
      const Spot spot = frame.spot(cell);
      lines_[spot.line] |= bit(spot.index);
    }
  }
  Bitboard(const Bitboard&) = delete;
  Bitboard& operator=(const Bitboard&) = delete;

  u64& operator[](int line) { return lines_[line]; }
  u64 operator[](int line) const { return lines_[line]; }
  bool has(Spot spot) const { return has_bit(lines_[spot.line], spot.index); }
  // The spaces of a line, not the first, that are adjacent to a set one.
  u64 beside(int line) const {
    return lines_[line - 1] | lines_[line] << 1 | lines_[line] >> 1 | lines_[line + 1];
  }

  // Clears all that is connected to `seeds`, which are set, and shows it to `visit(line, bits)`.
  void take_group(int line, u64 seeds, auto&& visit) {
    u64 run = 0;
    while (run != seeds) {
      run = seeds;
      seeds = (run | run << 1 | run >> 1) & lines_[line];
    }
    lines_[line] &= ~run;
    visit(line, run);
    if (const u64 above = run & lines_[line - 1]) take_group(line - 1, above, visit);
    if (const u64 below = run & lines_[line + 1]) take_group(line + 1, below, visit);
  }

 private:
  alignas(32) std::array<u64, Frame::kMaxLines + kSlack> lines_;
};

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

}  // namespace lowlands::tipperary
