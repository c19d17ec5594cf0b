#include "lowlands/base/hash.hpp"

#include <array>
#include <cstring>

namespace lowlands {

// Not inline: the linker could then keep the copy from a unit that is compiled for size.
u64 hash_bytes(const void* data, std::size_t size) {
  const auto* bytes = static_cast<const unsigned char*>(data);
  // Four lanes keep the multiplier busy.
  std::array<u64, 4> lanes{size, 1, 2, 3};
  const auto absorb = [&lanes](const unsigned char* from, std::size_t count) {
    std::array<u64, 4> block{};
    std::memcpy(block.data(), from, count);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) lanes[i] = mix(lanes[i] + kGoldenRatio + block[i]);
  };
  for (; size >= 32; size -= 32, bytes += 32) absorb(bytes, 32);
  if (size > 0) absorb(bytes, size);
  return combine(combine(lanes[0], lanes[1]), combine(lanes[2], lanes[3]));
}

u64 hash_state(const void* data, std::size_t size) {
  constexpr std::size_t kBlock = 64;
  if (size < kBlock) return hash_bytes(data, size);
  const auto* bytes = static_cast<const unsigned char*>(data);
  // A size has 32 bits on some platforms, and keys are the same on all.
  const u64 wide = size;
  std::array<u64, 4> lanes{mix(wide), mix(~wide), mix(wide + 1), mix(~wide - 1)};
  // Each lane multiplies two words to 128 bits, and folds the halves together.
  const auto absorb = [&lanes](const unsigned char* from) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) {
      u64 first = 0;
      u64 second = 0;
      std::memcpy(&first, from + 16 * i, 8);
      std::memcpy(&second, from + 16 * i + 8, 8);
      const u128 product = u128{first ^ kGoldenRatio} * (second ^ lanes[i]);
      lanes[i] = static_cast<u64>(product) ^ static_cast<u64>(product >> 64);
    }
  };
  for (std::size_t at = 0; at + kBlock < size; at += kBlock) absorb(bytes + at);
  absorb(bytes + size - kBlock);
  return combine(combine(lanes[0], lanes[1]), combine(lanes[2], lanes[3]));
}

}  // namespace lowlands
