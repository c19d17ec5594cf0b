// Rates a placement space by space, without playing it. These rules of thumb only choose what the
// network looks at first.
#pragma once

#include "lowlands/games/tipperary/bot/landscape.hpp"

namespace lowlands::tipperary {

class Ratings {
 public:
  // A rating counts in these parts of a point.
  static constexpr int kPoint = 4;

  Ratings(const Components& c, const State& state);

  int of(Cell corner, const Shape& shape) const {
    int total = 0;
    for (const Shape::Part part : shape.spaces()) {
      const int index = Patch::index(corner.moved(part.right, part.down));
      total += ground_[index] + features_[kLayers[part.space]][index] +
               kPoint * (sheep_on(part.space) + stone_points(part.space) + part.symbol);
    }
    return total;
  }

 private:
  // The last entry stands for all that is outside the window.
  using Map = std::array<i16, Patch::kSpaces + 1>;
  enum Layer : u8 { kPlain, kSheep, kGrain, kStill, kRuins, kBogs, kNumLayers };
  static constexpr std::array<Layer, kNumSpaces> kLayers{kPlain, kPlain, kSheep, kSheep, kSheep,
                                                         kGrain, kStill, kRuins, kBogs};

  static void add(Map& map, const Patch& where, int amount) {
    where.for_each([&](int index) { map[index] = static_cast<i16>(map[index] + amount); });
  }
  void rate_ground(const Landscape& land, const Means& means);
  void rate_flocks(const Landscape& land, int largest);

  Map ground_{};
  std::array<Map, kNumLayers> features_{};
};

}  // namespace lowlands::tipperary
