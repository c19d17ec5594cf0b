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

}  // namespace lowlands
