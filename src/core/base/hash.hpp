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
u64 hash_bytes(const void* data, std::size_t size);
// For the keys of states, which a rules version fixes: a quarter of the multiplications.
u64 hash_state(const void* data, std::size_t size);

}  // namespace lowlands
