// Arithmetic for evaluations. libm differs between machines, so search calls none of it; these
// use only operations that IEEE 754 fixes to the bit.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "lowlands/base/bits.hpp"

namespace lowlands {

// Correctly rounded by the standard, and one instruction.
inline float square_root(float x) { return std::sqrt(x); }

// x to a power that is a multiple of an eighth and less than 2.
inline float raised(float x, float power) {
  float result = 1;
  for (int eighths = static_cast<int>(8 * power), bit = 8; bit > 0; bit /= 2, x = square_root(x)) {
    if ((eighths & bit) != 0) result *= x;
  }
  return result;
}

// e^x to about one part in 5,000, for x clamped to [-60, 60].
inline float exponential(float x) {
  const float power = std::clamp(x, -60.0F, 60.0F) * 1.442695F + 127.0F;
  const int whole = static_cast<int>(power);
  const float part = power - static_cast<float>(whole);
  const float fraction = 1.0F + part * (0.6951786F + part * (0.2261273F + part * 0.0786941F));
  return fraction * std::bit_cast<float>(static_cast<u32>(whole) << 23);
}

inline float logistic(float x) { return 1.0F / (1.0F + exponential(-x)); }

// Turns scores into shares that sum to 1, in place. A lead of `scale` is odds of e to 1.
inline void softmax(std::span<float> scores, float scale) {
  const float best = *std::ranges::max_element(scores);
  float total = 0;
  for (float& score : scores) total += score = exponential((score - best) / scale);
  for (float& score : scores) score /= total;
}

}  // namespace lowlands
