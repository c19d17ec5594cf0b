// All of the engine's randomness. It is integer arithmetic, the same on every machine.
#pragma once

#include <array>

#include "lowlands/base/hash.hpp"

namespace lowlands {

// Streams of one seed and game index are told apart by what they are for.
enum class Purpose : u8 { kDeal, kRandomMoves, kSample, kBot, kPlayout, kSearch, kTraining };

constexpr u64 stream_key(u64 seed, u64 index, Purpose purpose) {
  return combine(combine(seed, index), static_cast<u64>(purpose));
}

// Maps 64 random bits to [0, count). The bias is below count / 2^64.
constexpr u32 scale_down(u64 random, u32 count) {
  return static_cast<u32>((static_cast<u128>(random) * count) >> 64);
}

// SplitMix64. Any draw can be computed without the ones before it.
class Rng {
 public:
  constexpr explicit Rng(u64 key, u64 skipped = 0) : state_(key + skipped * kGoldenRatio) {}

  constexpr u64 next() { return mix(state_ += kGoldenRatio); }
  constexpr int below(int count) {
    return static_cast<int>(scale_down(next(), static_cast<u32>(count)));
  }
  // In [0, 1).
  constexpr float unit() { return static_cast<float>(next() >> 40) * 0x1p-24F; }

 private:
  u64 state_;
};

// The luck of one game. Each deck has a stream that is counted by its own draws, so two runs of a
// deal meet the same cards in one deck whatever they do with another.
struct Generator {
  static constexpr int kStreams = 12;

  u64 key = 0;
  std::array<u16, kStreams> draws{};

  // A ticket in [0, total).
  constexpr u32 draw(int stream, u32 total) {
    const u64 place = (static_cast<u64>(stream) << 32) | draws[stream]++;
    return scale_down(Rng(key, place).next(), total);
  }
};

}  // namespace lowlands
