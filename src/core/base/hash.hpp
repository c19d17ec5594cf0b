// Hashes for position keys, checksums and the derivation of random streams.
#pragma once

#include <cstddef>
#include <cstring>

#include "lowlands/base/bits.hpp"

namespace lowlands {

inline constexpr u64 kGoldenRatio = 0x9E3779B97F4A7C15;

// The SplitMix64 finaliser: a bijection in which every bit depends on every other.
constexpr u64 mix(u64 word) {
  word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9;
  word = (word ^ (word >> 27)) * 0x94D049BB133111EB;
  return word ^ (word >> 31);
}

// A bijection in either argument, so a change to one word always changes the result.
constexpr u64 combine(u64 hash, u64 word) { return mix(mix(hash + kGoldenRatio) ^ word); }

// Saved states carry this as their checksum, so it can never change.
inline u64 hash_bytes(const void* data, std::size_t size) {
  const auto* bytes = static_cast<const unsigned char*>(data);
  // Four lanes keep the multiplier busy.
  std::array<u64, 4> lanes{size, 1, 2, 3};
  const auto absorb = [&lanes](const unsigned char* from, std::size_t count) {
    std::array<u64, 4> block{};
    std::memcpy(block.data(), from, count);
    for (std::size_t i = 0; i < 4; ++i) lanes[i] = mix(lanes[i] + kGoldenRatio + block[i]);
  };
  for (; size >= 32; size -= 32, bytes += 32) absorb(bytes, 32);
  if (size > 0) absorb(bytes, size);
  return combine(combine(lanes[0], lanes[1]), combine(lanes[2], lanes[3]));
}

}  // namespace lowlands
