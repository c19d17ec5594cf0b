// The evaluation, an estimate of a farm's final score: its scorepad so far, plus what a small
// network expects it to add. tools/train_arle.cpp fits the weights by self-play.
#pragma once

#include "lowlands/games/arle/components.hpp"

namespace lowlands::arle {

inline constexpr int kFlags = 192;
inline constexpr int kCounts = 96;
inline constexpr int kNumInputs = kFlags + kCounts;
inline constexpr int kUnits = 48;
// Each half year has an output for its workers and one for the rest, and scoring has one.
inline constexpr int kHalfYearsAhead = 9;
inline constexpr int kOutputs = 2 * kHalfYearsAhead + 1;

// One farm's prospects, as the network sees them.
struct Inputs {
  std::array<u64, kFlags / 64> flags{};
  std::array<u8, kCounts> counts{};
  int output = -1;    // It is negative once the farm's game is over.
  float secured = 0;  // The points on the scorepad and on the vehicles.
};
Inputs inputs_of(const Components& c, const State& state, int seat);

// Calls visit(input, change) for each input that differs.
[[gnu::always_inline]] inline void for_each_change(const Inputs& from, const Inputs& to,
                                                   auto&& visit) {
  for (int word = 0; word < kFlags / 64; ++word) {
    for (const int i : Bits(from.flags[word] ^ to.flags[word])) {
      visit(64 * word + i, has_bit(to.flags[word], i) ? 1 : -1);
    }
  }
  for (int first = 0; first < kCounts; first += 48) {
    u64 changed = 0;
    for (int i = 0; i < 48; i += 16) {
      changed |= u64{differing(&from.counts[first + i], &to.counts[first + i])} << i;
    }
    for (const int i : Bits(changed)) {
      visit(kFlags + first + i, to.counts[first + i] - from.counts[first + i]);
    }
  }
}

using Units = std::array<float, kUnits>;

// A row of weights for each input, then a row for each output.
using Network = std::array<Units, kNumInputs + kOutputs>;
// The built-in weights are multiples of 1 / kWeightScale, so their sums are exact in any order.
inline constexpr float kWeightScale = 512;
// Points for an output of 1.
inline constexpr float kOutputScale = 8;
const Network& built_in_network();

// Keeps the hidden layer of one farm, so that a similar one costs only the inputs that differ.
class Evaluator {
 public:
  explicit Evaluator(const Network& network) : network_(network) {}

  void rebase(const Inputs& base);
  float operator()(const Inputs& inputs) const;
  // The hidden units, before they are clipped at 0.
  Units units(const Inputs& inputs) const;

 private:
  const Network& network_;
  Inputs base_;
  Units units_{};
};

// How far the mover of one position is expected to finish ahead, in positions like it.
class Lead {
 public:
  Lead(const Components& c, const State& base);
  float operator()(const State& state) const;

 private:
  const Components& c_;
  int seat_;
  Evaluator own_{built_in_network()};
  Evaluator rival_{built_in_network()};
};

}  // namespace lowlands::arle
