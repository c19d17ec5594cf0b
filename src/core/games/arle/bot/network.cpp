#include "lowlands/games/arle/bot/network.hpp"

namespace lowlands::arle {

const Network& built_in_network() {
  static constexpr Network kNetwork = [] {
    Network network{{
#include "lowlands/games/arle/bot/weights.inc"
    }};
    for (Units& row : network) {
      for (float& weight : row) weight /= kWeightScale;
    }
    return network;
  }();
  return kNetwork;
}

void Estimator::rebase(const Outlook& base) {
  units_ = units(base);
  base_ = base;
}

Units Estimator::units(const Outlook& outlook) const {
  Units sums = units_;
  for_each_change(base_, outlook, [&](int input, int change) {
    for (int unit = 0; unit < kUnits; ++unit) {
      sums[unit] += static_cast<float>(change) * network_[input][unit];
    }
  });
  return sums;
}

float Estimator::operator()(const Outlook& outlook) const {
  if (outlook.output < 0) return outlook.secured;
  const Units sums = units(outlook);
  const Units& weights = network_[kInputs + outlook.output];
  // Eight running totals fix the order of the additions, and still let them be vectorised.
  std::array<float, 8> totals{};
  for (int first = 0; first < kUnits; first += 8) {
    for (int i = 0; i < 8; ++i) totals[i] += std::max(sums[first + i], 0.0F) * weights[first + i];
  }
  for (int i = 0; i < 4; ++i) totals[i] += totals[i + 4];
  return outlook.secured + kOutputScale * ((totals[0] + totals[2]) + (totals[1] + totals[3]));
}

}  // namespace lowlands::arle
