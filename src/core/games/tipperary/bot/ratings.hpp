// Rates a placement space by space, without playing it.
#pragma once

#include "lowlands/games/tipperary/bot/evaluation.hpp"

namespace lowlands::tipperary {

class Ratings {
 public:
  Ratings(const Components& c, const State& state);

  float of(Cell corner, const Shape& shape) const {
    float total = 0;
    for (const Shape::Part part : shape.spaces()) {
      const int index = Patch::index(corner.moved(part.right, part.down));
      total += ground_[index] + features_[kLayers[part.space]][index] + worth_[part.space] +
               (part.symbol ? kSpaceWeights.symbol : 0);
    }
    return total;
  }

 private:
  // The last entry stands for all that is outside the window.
  using Map = std::array<float, Patch::kSpaces + 1>;
  enum Layer : u8 { kPlain, kOneSheep, kTwoSheep, kGrain, kStill, kRuins, kBogs, kNumLayers };
  static constexpr std::array<Layer, kNumSpaces> kLayers{
      kPlain, kPlain, kOneSheep, kOneSheep, kTwoSheep, kGrain, kStill, kRuins, kBogs};

  static void add(Map& map, const Patch& where, float amount) {
    where.for_each([&](int index) { map[index] += amount; });
  }
  void rate_ground(const Inputs& inputs, bool is_tile);
  void rate_flocks(const Inputs& inputs, int largest);

  Map ground_{};
  std::array<Map, kNumLayers> features_{};
  std::array<float, kNumSpaces> worth_{};
};

}  // namespace lowlands::tipperary
