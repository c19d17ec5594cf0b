// Bit tricks on 64-bit words.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#ifdef __BMI2__
#include <immintrin.h>
#endif

namespace lowlands {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
__extension__ using u128 = unsigned __int128;

// In a byte, in place of a seat, a card or any other index.
inline constexpr u8 kNone = 255;

static_assert(std::endian::native == std::endian::little, "masks and keys assume little-endian");

constexpr u64 bit(int index) { return u64{1} << index; }
// `count` is below 64.
constexpr u64 low_bits(int count) { return bit(count) - 1; }
constexpr bool has_bit(u64 word, int index) { return ((word >> index) & 1) != 0; }
constexpr int popcount(u64 word) { return std::popcount(word); }

// These two need a word that is not zero.
constexpr int lowest_bit(u64 word) { return __builtin_ctzll(word); }
constexpr int highest_bit(u64 word) { return 63 - __builtin_clzll(word); }

// `for (int cell : Bits(word))` visits the set bits from the lowest up.
class Bits {
 public:
  constexpr explicit Bits(u64 word) : word_(word) {}
  constexpr Bits begin() const { return *this; }
  static constexpr Bits end() { return Bits(0); }
  constexpr int operator*() const { return lowest_bit(word_); }
  constexpr void operator++() { word_ &= word_ - 1; }
  constexpr bool operator==(const Bits&) const = default;

 private:
  u64 word_;
};

inline constexpr u64 kByteOnes = 0x0101010101010101;

// Bit i of `byte` becomes byte i of the result, as 0 or 1.
constexpr u64 spread_bits(u8 byte) {
  const u64 picked = (byte * kByteOnes) & 0x8040201008040201;
  return ((picked + 0x7F * kByteOnes) >> 7) & kByteOnes;
}

inline constexpr auto kNthBitOfByte = [] {
  std::array<std::array<u8, 8>, 256> table{};
  for (unsigned byte = 0; byte < 256; ++byte) {
    unsigned rank = 0;
    for (const int index : Bits(byte)) table[byte][rank++] = static_cast<u8>(index);
  }
  return table;
}();

// The index of set bit number `rank`, counted from 0. Branch-free, because random play would
// mispredict a loop once a move.
inline int nth_bit(u64 word, int rank) {
#ifdef __BMI2__
  return lowest_bit(_pdep_u64(bit(rank), word));
#else
  u64 counts = word - ((word >> 1) & 0x5555555555555555);
  counts = (counts & 0x3333333333333333) + ((counts >> 2) & 0x3333333333333333);
  const u64 running = ((counts + (counts >> 4)) & 0x0F0F0F0F0F0F0F0F) * kByteOnes;
  const u64 wanted = static_cast<u64>(rank);
  const u64 passed = (((wanted * kByteOnes) | (0x80 * kByteOnes)) - running) & (0x80 * kByteOnes);
  const int shift = 8 * popcount(passed);
  return shift + kNthBitOfByte[(word >> shift) & 0xFF][wanted - (((running << 8) >> shift) & 0xFF)];
#endif
}

}  // namespace lowlands
