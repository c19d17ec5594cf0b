#include "lowlands/games/arle/bot/evaluation.hpp"

#include "lowlands/base/math.hpp"
#include "lowlands/games/arle/bot/lookahead.hpp"

namespace lowlands::arle {
namespace {

// The lead that gives odds of e to 1, in the last half year and more for each one before it.
constexpr float kLastMargin = 2.5F;
constexpr float kMarginPerHalfYear = 0.5F;

}  // namespace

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

void Evaluator::rebase(const Inputs& base) {
  units_ = units(base);
  base_ = base;
}

Units Evaluator::units(const Inputs& inputs) const {
  Units sums = units_;
  for_each_change(base_, inputs, [&](int input, int change) {
    for (int unit = 0; unit < kUnits; ++unit) {
      sums[unit] += static_cast<float>(change) * network_[input][unit];
    }
  });
  return sums;
}

float Evaluator::operator()(const Inputs& inputs) const {
  if (inputs.output < 0) return inputs.secured;
  const Units sums = units(inputs);
  const Units& weights = network_[kNumInputs + inputs.output];
  // Eight running totals fix the order of the additions, and still let them be vectorised.
  std::array<float, 8> totals{};
  for (int first = 0; first < kUnits; first += 8) {
    for (int i = 0; i < 8; ++i) totals[i] += std::max(sums[first + i], 0.0F) * weights[first + i];
  }
  for (int i = 0; i < 4; ++i) totals[i] += totals[i + 4];
  return inputs.secured + kOutputScale * ((totals[0] + totals[2]) + (totals[1] + totals[3]));
}

Lead::Lead(const Components& c, const State& base) : c_(c), seat_(base.turn) {
  own_.rebase(inputs_of(c, base, seat_));
  if (c.players > 1) rival_.rebase(inputs_of(c, base, 1 - seat_));
}

float Lead::operator()(const State& state) const {
  const float rival = c_.players > 1 ? rival_(inputs_of(c_, state, 1 - seat_)) : 0;
  return own_(inputs_of(c_, state, seat_)) - rival;
}

bool Game::is_quiet(const State& state) const { return is_at_rest(state); }

PerSeat Game::evaluate(const State& state) const {
  const Evaluator estimate(built_in_network());
  const float rival = c_.players == 1 ? 0.5F * static_cast<float>(c_.solo_target)
                                      : estimate(inputs_of(c_, state, 1));
  const auto ahead = static_cast<float>(c_.half_years - 1 - state.half_year);
  const float first = logistic((estimate(inputs_of(c_, state, 0)) - rival) /
                               (kLastMargin + kMarginPerHalfYear * ahead));
  return {first, c_.players == 1 ? 0 : 1 - first};
}

}  // namespace lowlands::arle
