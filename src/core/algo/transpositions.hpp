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

// Open addressing with linear probing, at most half full. Zero marks an empty slot.
class TranspositionTable {
 public:
  explicit TranspositionTable(MemoryBudget& memory) : memory_(memory) { resize(kFirstSize); }
  TranspositionTable(const TranspositionTable&) = delete;
  TranspositionTable& operator=(const TranspositionTable&) = delete;
  ~TranspositionTable() { memory_.give_back(bytes(slots_.size())); }

  void prefetch(u128 print) const { __builtin_prefetch(&slots_[home(print)]); }

  // False if it was there already.
  bool insert(u128 print) {
    u128& slot = slot_for(print);
    if (slot != 0) return false;
    slot = print;
    if (2 * ++count_ > slots_.size()) resize(slots_.size() * (count_ < kLarge ? 4 : 2));
    return true;
  }

 private:
  static constexpr std::size_t kFirstSize = 256;
  // A small table grows in fewer, longer strides.
  static constexpr std::size_t kLarge = 1 << 16;

  static i64 bytes(std::size_t slots) { return static_cast<i64>(slots * sizeof(u128)); }
  // The top bits keep the slots in order, so a table is rehashed from one end to the other.
  std::size_t home(u128 print) const {
    return ((static_cast<u64>(print) ^ static_cast<u64>(print >> 64)) * kGoldenRatio) >> shift_;
  }
  u128& slot_for(u128 print) {
    std::size_t at = home(print);
    while (slots_[at] != 0 && slots_[at] != print) at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }
  [[gnu::noinline]] void resize(std::size_t size) {
    memory_.take(bytes(size));
    const std::vector<u128> old = std::exchange(slots_, std::vector<u128>(size));
    shift_ = 64 - lowest_bit(size);
    for (const u128 print : old) {
      if (print != 0) slot_for(print) = print;
    }
    memory_.give_back(bytes(old.size()));
  }

  MemoryBudget& memory_;
  std::vector<u128> slots_;
  std::size_t count_ = 0;
  int shift_ = 0;
};

}  // namespace lowlands
