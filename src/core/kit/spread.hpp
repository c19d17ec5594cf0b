// Bits that lie a fixed stride apart in a word, as when it holds a row of equal fields.
#pragma once

#include "lowlands/base/bits.hpp"

namespace lowlands {

// The lowest bit of each of `Count` fields. A product with it repeats a value in every field.
template <int Stride, int Count>
inline constexpr u64 kEveryField = low_bits(Stride * (Count - 1)) / low_bits(Stride) << Stride | 1;

// Bit i of `Count` bits moves to bit `Stride * i`. The product lays copies of them one bit less
// than a stride apart, and the mask picks a different bit from each.
template <int Stride, int Count>
  requires(Count < Stride)
constexpr u64 spread(u64 bits) {
  return (bits * kEveryField<Stride - 1, Count>)&kEveryField<Stride, Count>;
}

// The inverse: bit `First + Stride * i` moves to bit i, and all other bits are dropped.
template <int Stride, int Count, int First = 0>
  requires(Count <= Stride)
constexpr u64 gather(u64 word) {
  const u64 picked = word & kEveryField<Stride, Count> << First;
  return (picked * kEveryField<Stride - 1, Count>) >> (First + (Stride - 1) * (Count - 1)) &
         low_bits(Count);
}

static_assert(spread<4, 3>(0b101) == 0x101 && gather<4, 3, 1>(0x2D2) == 0b101);

}  // namespace lowlands
