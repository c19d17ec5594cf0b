// A pile of resource cards, or a cost.
#pragma once

#include "lowlands/kit/spread.hpp"

namespace lowlands::tiefland {

// Wood, clay and stone are resources 0, 1 and 2.
inline constexpr int kResources = 3;

// Three bits as three bytes.
constexpr u32 spread_three(u32 bits) { return spread<8, 3>(bits); }

// A byte for each resource and then one for their total, each below 128, so that one addition
// moves any number of cards. A pile that a view hides keeps only its total.
struct Cards {
  // A 1 in the byte of each resource, and those bytes' top bits, which a count leaves free.
  static constexpr u32 kOneEach = kEveryField<8, kResources>;
  static constexpr u32 kTopBits = 128 * kOneEach;
  static constexpr u32 kKinds = 255 * kOneEach;

  u32 bytes = 0;

  static constexpr Cards of(int resource, int count = 1) {
    return {((1U << (8 * resource)) | 1U << 24) * static_cast<u32>(count)};
  }
  // The product adds up the three counts in the top byte.
  static constexpr Cards with_total(u32 counts) {
    return {counts | ((counts * (kOneEach << 8)) & ~kKinds)};
  }
  static constexpr Cards face_down(int count) { return {static_cast<u32>(count) << 24}; }

  constexpr int operator[](int resource) const { return bytes >> (8 * resource) & 255; }
  constexpr int total() const { return static_cast<int>(bytes >> 24); }
  constexpr bool empty() const { return bytes == 0; }

  // A bit for each resource of which there are at least `count`: the sum sets its top bit.
  constexpr u32 kinds(int count = 1) const {
    return gather<8, kResources, 7>(bytes + static_cast<u32>(128 - count) * kOneEach);
  }
  // The resource of the card at this place, with the pile sorted.
  constexpr int nth(int place) const {
    return static_cast<int>(place >= (*this)[0]) +
           static_cast<int>(place >= (*this)[0] + (*this)[1]);
  }
  // Subtracts as far as each resource goes. One that runs short borrows its top bit.
  constexpr Cards without(Cards other) const {
    const u32 difference = (bytes | kTopBits) - other.bytes;
    return with_total(difference & (difference >> 7 & kOneEach) * 127);
  }

  constexpr Cards operator+(Cards other) const { return {bytes + other.bytes}; }
  constexpr Cards operator-(Cards other) const { return {bytes - other.bytes}; }
  constexpr void operator+=(Cards other) { bytes += other.bytes; }
  constexpr void operator-=(Cards other) { bytes -= other.bytes; }
  constexpr bool operator==(const Cards&) const = default;
};

}  // namespace lowlands::tiefland
