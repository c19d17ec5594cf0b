#include "lowlands/games/tipperary/bot/goal.hpp"

#include "lowlands/base/flatten.hpp"
#include "lowlands/base/math.hpp"

namespace lowlands::tipperary {
namespace {

constexpr int kEffortOfGap = 2;
constexpr int kEffortOfHole = kEffortOfGap + 4;
// More than any seat can do, and small enough that a rectangle of such spaces fits 16 bits.
constexpr int kEffortOfLostHole = 250;
constexpr i16 kOutOfReach = 32000;

constexpr auto kBitsOfByte = [] {
  std::array<std::array<i16, 8>, 256> bits{};
  for (int byte = 0; byte < 256; ++byte) {
    for (int lane = 0; lane < 8; ++lane) bits[byte][lane] = static_cast<i16>(byte >> lane & 1);
  }
  return bits;
}();

template <class Vector>
Vector vector_at(const i16* first) {
  Vector vector;
  std::memcpy(&vector, first, sizeof vector);
  return vector;
}
auto lesser(auto one, auto other) { return one < other ? one : other; }
auto at_least_zero(auto vector) { return vector > 0 ? vector : decltype(vector){}; }

// No lane is negative. As a loop over unsigned lanes, this is one instruction on x86-64.
i16 least_lane(auto vector) {
  u16 least = kOutOfReach;
  for (const u16 lane : std::bit_cast<std::array<u16, 8>>(vector)) least = std::min(least, lane);
  return static_cast<i16>(least);
}

}  // namespace

// A space counts once for each layer that holds it, and `outside` if it is beyond the window.
[[gnu::noinline]] void Goals::sum_up(std::span<const Patch> layers, int outside, Sums& sums) {
  const Row beyond = Row{} + static_cast<i16>(outside);
  std::array<std::array<Row, 3>, kRows> above;
  above[0] = {};
  for (int y = 0; y + 1 < kRows; ++y) {
    Row left = y < Patch::kSide ? Row{} : beyond;
    Row right = left;
    for (const Patch& layer : layers.first(y < Patch::kSide ? layers.size() : 0)) {
      left += vector_at<Row>(kBitsOfByte[layer.row(y) & 0xFF].data());
      right += vector_at<Row>(kBitsOfByte[layer.row(y) >> kStarts].data());
    }
    above[y + 1] = {above[y][0] + left, above[y][1] + right, above[y][2] + beyond};
  }
  for (int y = 0; y < kRows; ++y) {
    Row sum{};
#pragma GCC unroll 16
    for (int width = 1; width <= kLongest; ++width) {
      sum += vector_at<Row>(reinterpret_cast<const i16*>(above[y].data()) + width - 1);
      if (width >= kShortest) sums[width - kShortest][y] = sum;
    }
  }
}

inline std::array<Goals::Row, Goals::kMeasures> Goals::efforts(int width, int top,
                                                               int height) const {
  const auto inside = [&](const Sums& sums) {
    return sums[width - kShortest][top + height] - sums[width - kShortest][top];
  };
  const Row gaps = kEffortOfGap * inside(gaps_);
  const Row effort = gaps + inside(sides_);
  const Row lost = at_least_zero(inside(holes_) - static_cast<i16>(means_.singles()));
  return {gaps, effort + kEffortOfHole * lost, effort + kEffortOfLostHole * lost};
}

[[LOWLANDS_FLATTEN, gnu::noinline]] Goals::Goals(const Landscape& land, const Means& means)
    : means_(means) {
  const Patch empty = ~land.taken;
  std::array<Patch, 4> sides = land.taken.shifts();
  for (Patch& side : sides) side = side & empty;
  sum_up({&empty, 1}, 1, gaps_);
  sum_up(sides, 0, sides_);
  sum_up({&land.holes, 1}, 0, holes_);

  // Rows that begin further above the display would do as well below it.
  while (first_top_ + 1 < kStarts && land.taken.row(first_top_ + 2) == 0) ++first_top_;
  const int most = land.taken.count() + kTileSize * means.tiles + means.singles();
  for (int width = kShortest; width <= kLongest; ++width) {
    for (int height = kShortest; height <= kLongest; ++height) {
      std::array<Row, kMeasures> least;
      least.fill(Row{} + kOutOfReach);
      for (int top = width * height <= most ? first_top_ : kStarts; top < kStarts; ++top) {
        const auto [gaps, hopeful, strict] = efforts(width, top, height);
        least = {lesser(least[0], gaps), lesser(least[1], hopeful), lesser(least[2], strict)};
      }
#pragma GCC unroll 3
      for (int measure = 0; measure < kMeasures; ++measure) {
        least_[measure][width - kShortest][height - kShortest] = least_lane(least[measure]);
      }
    }
  }
}

// A tile has about one space that lands outside. Where sides count, it makes up for that in sides.
float Goals::capacity(Measure measure, float tiles) const {
  const auto singles = static_cast<float>(means_.singles());
  if (measure == kGaps) return kEffortOfGap * (tiles * (means_.tile_size - 1) + singles);
  return kEffortOfGap * tiles * means_.tile_size + kEffortOfHole * singles;
}

// Each step up in area counts by the chance that its cheapest rectangle is within the capacity.
std::array<float, Goals::kLucks> Goals::areas(Measure measure) const {
  struct Size {
    int area;
    int shorter;
    int longer;
  };
  static constexpr auto kLargestFirst = [] {
    // The last stands for no rectangle at all.
    std::array<Size, (kLengths + 1) * kLengths / 2 + 1> sizes{};
    for (int longer = 0, count = 0; longer < kLengths; ++longer) {
      for (int shorter = 0; shorter <= longer; ++shorter) {
        sizes[count++] = {(kShortest + shorter) * (kShortest + longer), shorter, longer};
      }
    }
    std::ranges::sort(sizes, std::greater{}, &Size::area);
    return sizes;
  }();
  // Luck adds up as the root of the number of tiles. One step of it is a gap and a side for a tile.
  const auto tiles = static_cast<float>(means_.tiles);
  const auto step = static_cast<i16>(std::max((kEffortOfGap + 1) * square_root(tiles), 1.0F));
  const Row lucks = Row{0, 1, 2, 3, 4, 5, 6, 7} - kEvenLuck;
  const auto least = static_cast<i16>(capacity(measure, tiles));
  const Row capacities = least + (lucks + 1) * step;
  const Row certain = Row{} + static_cast<i16>(2 * step);
  Row sums{};
  i16 effort = kOutOfReach;
  for (std::size_t i = 0; i + 1 < kLargestFirst.size(); ++i) {
    const auto [area, shorter, longer] = kLargestFirst[i];
    effort = std::min({effort, least_[measure][shorter][longer], least_[measure][longer][shorter]});
    const auto gain = static_cast<i16>(area - kLargestFirst[i + 1].area);
    sums += gain * lesser(at_least_zero(capacities - effort), certain);
  }
  std::array<float, kLucks> found;
  for (int luck = 0; luck < kLucks; ++luck) found[luck] = sums[luck] / (2.0F * step);
  return found;
}

// A space is worth more than the most that a gap on a straight edge takes, but not past the
// capacity.
[[gnu::noinline]] Patch Goals::best(float tiles) const {
  constexpr int kWorthOfSpace = 2 * kEffortOfGap;
  const auto limit = static_cast<int>(capacity(kHopeful, tiles));
  int width = kShortest;
  int height = kShortest;
  int most = std::numeric_limits<int>::min();
  for (int across = kShortest; across <= kLongest; ++across) {
    for (int down = kShortest; down <= kLongest; ++down) {
      const int effort = least_[kHopeful][across - kShortest][down - kShortest];
      const int worth = kWorthOfSpace * (across * down - std::max(effort - limit, 0)) - effort;
      if (worth > most) std::tie(most, width, height) = std::tuple(worth, across, down);
    }
  }
  for (int top = first_top_; top < kStarts; ++top) {
    const Row effort = efforts(width, top, height)[kHopeful];
    if (least_lane(effort) != least_[kHopeful][width - kShortest][height - kShortest]) continue;
    int left = 0;
    while (effort[left] != least_lane(effort)) ++left;
    return Patch::rectangle(left, top, std::min(left + width, Patch::kSide),
                            std::min(top + height, Patch::kSide));
  }
  // Not even the smallest is within reach.
  return {};
}

}  // namespace lowlands::tipperary
