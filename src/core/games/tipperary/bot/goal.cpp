// Finds the rectangle that a display should grow into.
#include "lowlands/games/tipperary/bot/evaluation.hpp"

namespace lowlands::tipperary {
namespace {

constexpr int kHalf = Patch::kSide / 2;
// One lane for each edge that a goal may have on its right, or on its left.
using Lanes = float __attribute__((vector_size(kHalf * sizeof(float))));

// For each byte and lane: how many bits are set from the lane up, and below the lane.
constexpr auto kBitCounts = [] {
  std::array<std::array<std::array<float, kHalf>, 256>, 2> counts{};
  for (unsigned byte = 0; byte < 256; ++byte) {
    for (int lane = 0; lane < kHalf; ++lane) {
      counts[0][byte][lane] = static_cast<float>(popcount(byte >> lane));
      counts[1][byte][lane] = static_cast<float>(popcount(byte & low_bits(lane)));
    }
  }
  return counts;
}();

// Sums of weights over rectangles. Entry y covers the rows above y, from the middle of the window
// to each left edge or to each right edge.
class Sums {
 public:
  struct Layer {
    Patch spaces;
    float weight;
  };
  struct Halves {
    Lanes left;
    Lanes right;
  };

  template <std::size_t Size>
  explicit Sums(const Layer (&layers)[Size]) {
    Halves sum{};
    for (int y = 0; y < Patch::kSide; ++y) {
      above_[y] = sum;
      Halves row{};
      for (const Layer& layer : layers) {
        const u16 bits = layer.spaces.row(y);
        Halves counts;
        std::memcpy(&counts.left, &kBitCounts[0][bits & 0xFF], sizeof(Lanes));
        std::memcpy(&counts.right, &kBitCounts[1][bits >> kHalf], sizeof(Lanes));
        row.left += layer.weight * counts.left;
        row.right += layer.weight * counts.right;
      }
      sum.left += row.left;
      sum.right += row.right;
    }
  }
  Halves between(int top, int bottom) const {
    return {above_[bottom].left - above_[top].left, above_[bottom].right - above_[top].right};
  }

 private:
  std::array<Halves, Patch::kSide> above_;
};

Sums efforts(const Inputs& inputs) {
  const GoalWeights& w = kGoalWeights;
  if (inputs.tiles_left == 0) return Sums({{~inputs.taken, 1}});
  const Patch corners = inputs.taken.cornered() & inputs.open;
  const Patch channels = inputs.taken.flanked() & inputs.open;
  return Sums({{inputs.open, 1},
               {corners, w.corner},
               {channels, w.channel},
               {channels & corners, w.pocket},
               {inputs.holes, w.hole}});
}

// The box around the middle of the window and the spaces that have neighbours on all four sides,
// with those neighbours. Its bottom is past the end.
struct Core {
  explicit Core(const Patch& taken) {
    const Patch inner = taken & taken.east() & taken.west() & taken.south() & taken.north();
    const Patch solid = inner.beside();
    u64 columns = bit(kHalf - 1);
    u64 rows = bit(kHalf - 1);
    for (int y = 0; y < Patch::kSide; ++y) {
      columns |= solid.row(y);
      rows |= u64{solid.row(y) != 0} << y;
    }
    left = std::min(lowest_bit(columns), kHalf - 2);
    top = std::min(lowest_bit(rows), kHalf - 2);
    bottom = highest_bit(rows) + 1;
  }

  int left;
  int top;
  int bottom;
};

}  // namespace

// Tries every rectangle over the space at (1, 1), which is in or beside any hometown.
Goal find_goal(const Inputs& inputs, float luck) {
  const GoalWeights& w = kGoalWeights;
  const Sums effort = efforts(inputs);
  const Sums holes({{inputs.holes, 1}});
  // With no tile left, only the towers fill anything.
  const bool last = inputs.tiles_left == 0;
  const float late = last ? 0 : 1 / (luck * static_cast<float>(inputs.tiles_left));
  const auto towers = static_cast<float>(inputs.towers);
  const float saved = last ? towers : w.tower * towers;
  const float linear = last ? Patch::kSpaces : w.linear + w.linear_late * late;
  const float square = (w.square + w.square_late * late) * late;
  const float per_hole = w.unfilled_hole / luck + w.unfilled_hole_late * late;

  // The edges worth trying lie near those of the display's solid core.
  const Core core(inputs.taken);
  const int outward =
      1 + static_cast<int>(luck * static_cast<float>(inputs.tiles_left) / 5) + (inputs.towers >= 4);
  constexpr int kInward = 2;
  const int first_left = std::max(core.left - outward, 0);
  const int last_left = std::min(core.left + kInward, kHalf - 1);
  const int last_top = std::min(core.top + kInward, kHalf - 1);
  const int last_bottom = std::min(core.bottom + outward, Patch::kSide - 1);

  std::array<float, kHalf> best;
  std::array<int, kHalf> edges{};
  best.fill(-1e9F);
  for (int top = std::max(core.top - outward, 0); top <= last_top; ++top) {
    for (int bottom = std::max(core.bottom - kInward, kHalf); bottom <= last_bottom; ++bottom) {
      const auto height = static_cast<float>(bottom - top);
      const Sums::Halves band = effort.between(top, bottom);
      const Sums::Halves band_holes = holes.between(top, bottom);
      for (int left = first_left; left <= last_left; ++left) {
        const float spare = saved - band.left[left];
        const float spare_towers = towers - band_holes.left[left];
        const int these = (top * Patch::kSide + bottom) * Patch::kSide + left;
        // If it is left as a loop, this becomes vector code at any width.
#pragma GCC unroll 1
        for (int lane = 0; lane < kHalf; ++lane) {
          const float need = std::max(float{band.right[lane]}, spare) - spare;
          const float gaps = std::max(float{band_holes.right[lane]}, spare_towers) - spare_towers;
          const float points = height * static_cast<float>(kHalf + lane - left) -
                               need * (linear + square * need) - per_hole * gaps;
          edges[lane] ^= (edges[lane] ^ these) & -static_cast<int>(points > best[lane]);
          best[lane] = std::max(best[lane], points);
        }
      }
    }
  }
  const auto lane = static_cast<int>(std::ranges::max_element(best) - best.begin());
  const int left = edges[lane] % Patch::kSide;
  const int right = kHalf + lane;
  const int top = edges[lane] / Patch::kSpaces;
  const int bottom = edges[lane] / Patch::kSide % Patch::kSide;
  return {best[lane], Patch::rectangle(left, top, right, bottom),
          std::max(right - left, bottom - top)};
}

}  // namespace lowlands::tipperary
