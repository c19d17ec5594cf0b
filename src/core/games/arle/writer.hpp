// Writes numbers and flags one after another, a byte each.
#pragma once

#include <algorithm>
#include <cstring>

#include "lowlands/base/bits.hpp"

namespace lowlands::arle {

class Writer {
 public:
  explicit Writer(u8* bytes) : next_(bytes) {}

  void number(int value) { *next_++ = static_cast<u8>(value); }
  void numbers(const u8* values, int count) {
    std::memcpy(next_, values, count);
    next_ += count;
  }
  void flags(u64 bits, int count) {
    for (int first = 0; first < count; first += 8) {
      const u64 spread = spread_bits(static_cast<u8>(bits >> first));
      std::memcpy(next_ + first, &spread, std::min(8, count - first));
    }
    next_ += count;
  }

 private:
  u8* next_;
};

}  // namespace lowlands::arle
