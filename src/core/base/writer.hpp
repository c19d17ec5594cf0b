// Writes an observation: numbers and flags one after another, a byte each.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "lowlands/base/lanes.hpp"

namespace lowlands {

class ByteWriter {
 public:
  explicit ByteWriter(u8* bytes) : next_(bytes) {}

  void number(int value) { *next_++ = static_cast<u8>(value); }
  void numbers(const u8* values, int count) {
    std::memcpy(next_, values, count);
    next_ += count;
  }
  template <std::size_t Size>
  void numbers(const std::array<u8, Size>& values) {
    numbers(values.data(), Size);
  }
  // Byte i counts the sets that have bit i.
  template <int Size>
  void flags(auto... sets) {
    constexpr int kStep = Size < kLanes ? 8 : kLanes;
    u8* const out = next_;
#pragma GCC unroll 4
    for (int step = 0; step < Size; step += kStep) {
      if constexpr (Size < kLanes) {
        const u64 bytes = (spread_bits(static_cast<u8>(static_cast<u64>(sets) >> step)) + ...);
        std::memcpy(out + step, &bytes, std::min(8, Size - step));
      } else {
        // The last vector overlaps the one before it.
        const int first = std::min(step, Size - kLanes);
        store_lanes(out + first, -(lane_bits(static_cast<u64>(sets) >> first) + ...));
      }
    }
    next_ = out + Size;
  }
  // All zeros for an index past the end.
  void one_hot(int size, int index) {
    std::memset(next_, 0, size);
    if (index < size) next_[index] = 1;
    next_ += size;
  }

 private:
  u8* next_;
};

}  // namespace lowlands
