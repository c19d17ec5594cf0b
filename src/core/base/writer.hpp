// Writes an observation: numbers and flags one after another, a byte each.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "lowlands/base/bits.hpp"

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
    for (int first = 0; first < Size; first += 8) {
      const u64 bytes = (spread_bits(static_cast<u8>(static_cast<u64>(sets) >> first)) + ...);
      std::memcpy(next_ + first, &bytes, std::min(8, Size - first));
    }
    next_ += Size;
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
