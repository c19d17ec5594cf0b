#include "lowlands/base/network.hpp"

#include <algorithm>
#include <cmath>

#include "lowlands/base/errors.hpp"
#include "lowlands/base/lanes.hpp"
#include "lowlands/base/math.hpp"
#include "lowlands/base/random.hpp"

namespace lowlands {
namespace {

// Input weights are multiples of 1 / kExactScale, so floats add them exactly up to 1,024.
constexpr float kExactScale = 1 << 14;
// No output can overflow with weights up to this.
constexpr float kLargestWeight = 1000;
constexpr float kFirstInputWeight = 0.05F;

// Each unit is summed by itself, so the width of a vector does not change the result.
#ifdef __AVX__
using Vector = float __attribute__((vector_size(32), may_alias));
#else
using Vector = float __attribute__((vector_size(16), may_alias));
#endif

// The sums of `Units` units stay in registers while all the changes are added.
template <int Units>
void add_changes(std::span<const InputChange> changes, const float* rows, int stride,
                 float* units) {
  constexpr int kVectors = Units * sizeof(float) / sizeof(Vector);
  Vector sums[kVectors];  // NOLINT(*-avoid-c-arrays): std::array would drop the attributes.
#pragma GCC unroll 16
  for (int i = 0; i < kVectors; ++i) sums[i] = reinterpret_cast<const Vector*>(units)[i];
  for (const auto [input, amount] : changes) {
    const auto* row = reinterpret_cast<const Vector*>(rows + i64{input} * stride);
#pragma GCC unroll 16
    for (int i = 0; i < kVectors; ++i) sums[i] += static_cast<float>(amount) * row[i];
  }
#pragma GCC unroll 16
  for (int i = 0; i < kVectors; ++i) reinterpret_cast<Vector*>(units)[i] = sums[i];
}

}  // namespace

int InputLayout::size() const {
  int inputs = 0;
  for (const Section& section : sections) inputs += section.size;
  return inputs;
}

u32 InputLayout::digest() const {
  std::string text = cat(game, ' ', stages);
  for (const Section& part : sections) text += cat('\n', part.name, ' ', part.size, ' ', part.high);
  return static_cast<u32>(hash_bytes(text.data(), text.size()));
}

Network::Network(const InputLayout& layout, int units, u64 seed)
    : game_(layout.game), digest_(layout.digest()), shape_{layout.size(), units, layout.stages} {
  if (units < kUnitsAtOnce || units > kMaxUnits || units % kUnitsAtOnce != 0) {
    throw Error(
        cat("units must be a multiple of ", kUnitsAtOnce, " up to ", kMaxUnits, ", not ", units));
  }
  std::vector<float> weights;
  Rng rng(seed);
  for (const Section& section : layout.sections) {
    for (int i = 0; i < section.size * units; ++i) {
      weights.push_back((2 * rng.unit() - 1) * kFirstInputWeight * input_scale(section));
    }
  }
  weights.resize(shape_.sharpness(0));
  weights.resize(shape_.size(), 1);
  assign(weights);
}

Network::Network(const Network& like, std::span<const float> weights)
    : game_(like.game_), digest_(like.digest_), shape_(like.shape_) {
  if (std::ssize(weights) != shape_.size()) {
    throw Error(cat("the network has ", shape_.size(), " weights, not ", weights.size()));
  }
  assign(weights);
}

void Network::assign(std::span<const float> weights) {
  weights_ = Floats(shape_.size());
  const int exact = shape_.output_row(0, NetworkShape::kScore);
  for (int i = 0; i < shape_.size(); ++i) {
    const float weight = weights[i];
    if (!(std::abs(weight) <= kLargestWeight)) {
      throw Error(cat("weight ", i, " is not a number from -1000 to 1000"));
    }
    weights_.data()[i] = i < exact ? std::nearbyint(weight * kExactScale) / kExactScale : weight;
  }
}

void Network::require_fit(const InputLayout& layout) const {
  if (game_ != layout.game) {
    throw Error(cat("the weights are for ", quote(game_), ", and this is ", layout.game));
  }
  if (digest_ != layout.digest() || shape_.inputs != layout.size() ||
      shape_.stages != layout.stages) {
    throw Error(cat("the weights were trained on other inputs than this version of ", layout.game,
                    " lists: train them again"));
  }
}

Network shipped_network(const InputLayout& layout) {
  const std::string_view bytes = shipped_weights(layout.game);
  Network network = bytes.empty() ? Network(layout, kUnitsAtOnce, 0) : Network(bytes);
  network.require_fit(layout);
  return network;
}

Accumulator::Accumulator(const NetworkShape& shape, const float* weights)
    : shape_(shape), weights_(weights) {
  std::copy_n(weights + shape.input_row(shape.inputs), shape.units, units_.begin());
  std::fill_n(values_.begin(), std::min(shape.inputs + Inputs::kAtOnce, kMaxInputs), 0);
}

std::span<const InputChange> Accumulator::update(const Inputs& inputs) {
  InputChange* next = changes_.data();
  for (int first = 0; first < shape_.inputs; first += Inputs::kAtOnce) {
    const u8* now = &inputs.values[first];
    u8* before = &values_[first];
    u64 changed = 0;
#pragma GCC unroll 4
    for (int i = 0; i < Inputs::kAtOnce; i += kLanes) {
      changed |= u64{differing(now + i, before + i)} << i;
    }
    for (const int i : Bits(changed)) {
      *next++ = {static_cast<i16>(first + i), static_cast<i16>(now[i] - before[i])};
    }
    std::memcpy(before, now, Inputs::kAtOnce);
  }
  const std::span<const InputChange> changes(changes_.data(), next);
  int unit = 0;
  for (; unit + 2 * kUnitsAtOnce <= shape_.units; unit += 2 * kUnitsAtOnce) {
    add_changes<2 * kUnitsAtOnce>(changes, weights_ + unit, shape_.units, &units_[unit]);
  }
  if (unit < shape_.units) {
    add_changes<kUnitsAtOnce>(changes, weights_ + unit, shape_.units, &units_[unit]);
  }
  return changes;
}

float Accumulator::output(int stage, NetworkShape::Output output) const {
  using Quad = float __attribute__((vector_size(16)));
  // Each row ends in its bias, so it is not aligned for a vector.
  const float* row = weights_ + shape_.output_row(stage, output);
  const auto product = [&](int unit) {
    const auto sums = std::bit_cast<Quad>(load_lanes(&units_[unit]));
    return (sums > 0 ? sums : Quad{}) * std::bit_cast<Quad>(load_lanes(row + unit));
  };
  // The order of these additions is the same on every processor.
  Quad total{};
  for (int unit = 0; unit < shape_.units; unit += 16) {
    total += (product(unit) + product(unit + 4)) + (product(unit + 8) + product(unit + 12));
  }
  return (total[0] + total[1]) + (total[2] + total[3]) + row[shape_.units];
}

}  // namespace lowlands
