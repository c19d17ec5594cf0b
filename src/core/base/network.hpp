// The learned evaluation: one small network, which looks at a position from each seat in turn.
//
// Its inputs are bytes that a game lists. They feed one hidden layer of rectified units, and each
// stage of the game has its own outputs. docs/training.md describes the file.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lowlands/base/sections.hpp"

namespace lowlands {

inline constexpr int kMaxInputs = 2048;
inline constexpr int kMaxStages = 256;
// The number of hidden units is a multiple of kUnitsAtOnce.
inline constexpr int kUnitsAtOnce = 32;
inline constexpr int kMaxUnits = 256;
// What a score output of 1 is worth.
inline constexpr float kPointsPerOutput = 8;

// What a game's inputs are. Weights fit only the layout that they were trained on.
struct InputLayout {
  std::string game;
  std::vector<Section> sections;
  int stages = 0;

  int size() const;
  u32 digest() const;
};

// What brings a section's inputs to a range that learns well: flags stay, and none goes past 4.
inline float input_scale(const Section& section) {
  return section.high > 4 ? 4.0F / static_cast<float>(section.high) : 1;
}

// What a game can say of a seat by itself. The network learns the rest.
struct Baseline {
  // For a seat whose points are final.
  static constexpr int kSettled = -1;

  int stage = 0;
  float points = 0;
  // Of a win, in a game without rivals.
  float log_odds = 0;
  // Where a score is the win: what each point that the network adds to the score adds to those.
  float log_odds_per_point = 0;
};

// A position from one seat.
struct Inputs {
  // They are compared this many at a time, and the bytes past the last are zero.
  static constexpr int kAtOnce = 64;

  Baseline baseline;
  alignas(kAtOnce) std::array<u8, kMaxInputs + kAtOnce> values;
};

// Where each weight lies in the one array of them.
struct NetworkShape {
  int inputs = 0;
  int units = 0;
  int stages = 0;

  enum Output : u8 { kScore, kLogOdds, kOutputs };

  // A weight for each unit. The row after the last input's holds the units' biases.
  int input_row(int input) const { return input * units; }
  // A weight for each unit, and then a bias.
  int output_row(int stage, Output output) const {
    return input_row(inputs + 1) + (stage * kOutputs + output) * (units + 1);
  }
  // The log-odds of a win that a lead of kPointsPerOutput gives over a rival.
  int sharpness(int stage) const { return output_row(stages, kScore) + stage; }
  int size() const { return sharpness(stages); }
};

// Floats that start on a cache line, so that no vector of a row straddles two.
class Floats {
 public:
  explicit Floats(int size = 0) : lines_((size + kPerLine - 1) / kPerLine) {}
  float* data() { return reinterpret_cast<float*>(lines_.data()); }
  const float* data() const { return reinterpret_cast<const float*>(lines_.data()); }

 private:
  static constexpr int kPerLine = 16;
  struct alignas(64) Line : std::array<float, kPerLine> {};
  std::vector<Line> lines_;
};

class Network {
 public:
  // It adds nothing to the game's baseline. With a seed, its units are ready to learn.
  Network(const InputLayout& layout, int units, u64 seed);
  // With the weights of `like` replaced.
  Network(const Network& like, std::span<const float> weights);
  // From the bytes of a weights file, or from the file.
  explicit Network(std::string_view bytes);
  static Network load(const std::string& path);
  std::string to_bytes() const;

  const std::string& game() const { return game_; }
  const NetworkShape& shape() const { return shape_; }
  std::span<const float> weights() const {
    return {weights_.data(), weights_.data() + shape_.size()};
  }
  void require_fit(const InputLayout& layout) const;

 private:
  void assign(std::span<const float> weights);

  std::string game_;
  u32 digest_ = 0;
  NetworkShape shape_;
  Floats weights_;
};

// The bytes of the game's file in python/lowlands/data, or none. The build generates this.
std::string_view shipped_weights(std::string_view game);
// A game that ships no weights is judged by its baseline alone.
Network shipped_network(const InputLayout& layout);

struct InputChange {
  i16 input;
  i16 amount;
};

// One seat's hidden layer. It is kept from one position to the next, so that a similar position
// costs only the inputs that differ. A Network's input weights are multiples of a power of two,
// which makes the sums exact: they do not depend on the positions that came before.
class Accumulator {
 public:
  Accumulator(const NetworkShape& shape, const float* weights);

  // Gives the inputs that changed, which last until the next call.
  std::span<const InputChange> update(const Inputs& inputs);
  // Before they are rectified.
  const float* units() const { return units_.data(); }
  float output(int stage, NetworkShape::Output output) const;

 private:
  NetworkShape shape_;
  const float* weights_;
  alignas(64) std::array<float, kMaxUnits> units_;
  alignas(64) std::array<u8, kMaxInputs> values_;
  std::array<InputChange, kMaxInputs> changes_;
};

}  // namespace lowlands
