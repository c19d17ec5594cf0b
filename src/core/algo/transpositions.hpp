// A set of states that keeps 16 bytes of each.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>
#include <vector>

#include "lowlands/base/memory.hpp"
#include "lowlands/base/random.hpp"

namespace lowlands {

// The NH hash of UMAC (Black and others, 1999), on 64-bit words with a sum of 128 bits. Two
// different objects collide for at most one in 2^64 of its keys, and most pairs for far fewer.
template <class T>
u128 fingerprint(const T& object) {
  constexpr std::size_t kPairs = (sizeof(T) + 15) / 16;
  static constexpr auto kKeys = [] {
    std::array<u64, 2 * kPairs> keys{};
    Rng rng(sizeof(T));
    for (u64& key : keys) key = rng.next();
    return keys;
  }();
  u128 sum = 0;
#pragma GCC unroll 32
  for (std::size_t pair = 0; pair < kPairs; ++pair) {
    std::array<u64, 2> words{};
    std::memcpy(words.data(), reinterpret_cast<const u8*>(&object) + 16 * pair,
                std::min<std::size_t>(16, sizeof(T) - 16 * pair));
    sum += u128{words[0] + kKeys[2 * pair]} * (words[1] + kKeys[2 * pair + 1]);
  }
  return sum;
}

// The prints lie in the order of their coming, and an index of four bytes a slot finds them: open
// addressing with linear probing, at most half full. Only the index is read at random, and it is
// small enough for the cache. A depth-first search mostly meets again what it met lately.
class TranspositionTable {
 public:
  explicit TranspositionTable(MemoryBudget& memory) : memory_(memory) { resize(kFirstSize); }
  TranspositionTable(const TranspositionTable&) = delete;
  TranspositionTable& operator=(const TranspositionTable&) = delete;
  ~TranspositionTable() { memory_.give_back(bytes(slots_.size())); }

  void prefetch(u128 print) const { __builtin_prefetch(&slots_[scatter(print) >> shift_]); }

  // False if it was there already.
  bool insert(u128 print) {
    const u64 hash = scatter(print);
    const u32 tag = tag_of(hash);
    std::size_t at = hash >> shift_;
    for (; slots_[at] != 0; at = (at + 1) & mask_) {
      const u32 number = slots_[at] ^ tag;
      if (number <= mask_ && prints_[number - 1] == print) return false;
    }
    prints_.push_back(print);
    slots_[at] = tag | static_cast<u32>(prints_.size());
    if (2 * prints_.size() == slots_.size()) {
      resize(slots_.size() * (slots_.size() < kLarge ? 4 : 2));
    }
    return true;
  }

 private:
  static constexpr std::size_t kFirstSize = 1024;
  // A small table grows in fewer, longer strides.
  static constexpr std::size_t kLarge = 1 << 20;
  static constexpr u64 kMostSlots = u64{1} << 32;

  static i64 bytes(std::size_t slots) {
    return static_cast<i64>(slots * sizeof(u32) + slots / 2 * sizeof(u128));
  }
  static u64 scatter(u128 print) {
    return (static_cast<u64>(print) ^ static_cast<u64>(print >> 64)) * kGoldenRatio;
  }
  u32 tag_of(u64 hash) const { return static_cast<u32>(hash) & ~mask_; }

  [[gnu::noinline]] void resize(std::size_t size) {
    if (std::cmp_greater(size, kMostSlots))
      throw Error("a search can tell at most 2^31 positions apart");
    memory_.take(bytes(size));
    const std::size_t old_size = std::exchange(slots_, std::vector<u32>(size)).size();
    prints_.reserve(size / 2);
    shift_ = 64 - lowest_bit(size);
    mask_ = static_cast<u32>(size - 1);
    u32 number = 0;
    for (const u128 print : prints_) {
      const u64 hash = scatter(print);
      std::size_t at = hash >> shift_;
      while (slots_[at] != 0) at = (at + 1) & mask_;
      slots_[at] = tag_of(hash) | ++number;
    }
    memory_.give_back(bytes(old_size));
  }

  MemoryBudget& memory_;
  std::vector<u128> prints_;
  // Zero if empty. The bits of `mask_` hold a print's number, from 1, and the others bits of its
  // hash, which spare most looks at a wrong print.
  std::vector<u32> slots_;
  u32 mask_ = 0;
  int shift_ = 0;
};

}  // namespace lowlands
