// Move ids, sets of them, and the odds at a chance node.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <span>

#include "lowlands/base/random.hpp"

namespace lowlands {

// A seat's move is below the game's number of moves. Chance outcomes follow.
using Move = int;
inline constexpr Move kNoMove = -1;
// For someone who follows a game: a draw whose outcome they do not see.
inline constexpr Move kUnseen = -4;

constexpr int mask_words(int num_moves) { return (num_moves + 63) / 64; }

// A set of moves as a row holds it: bit i stands for move `first + i`.
template <int Words>
struct MoveBits {
  Move first;
  std::array<u64, Words> words;
};

// Any set of the ids below `Size`: bit `move % 64` of word `move / 64`.
template <int Size>
class MoveSet {
 public:
  static constexpr int kWords = mask_words(Size);

  constexpr void add(Move move) { words_[move >> 6] |= bit(move & 63); }
  constexpr void add_if(bool wanted, Move move) { words_[move >> 6] |= u64{wanted} << (move & 63); }
  // Adds `first + i` for every bit i.
  constexpr void add_bits(Move first, u64 bits) {
    const int word = first >> 6;
    words_[word] |= bits << (first & 63);
    if (word + 1 < kWords) words_[word + 1] |= (bits >> 1) >> (63 - (first & 63));
  }

  constexpr bool contains(Move move) const { return has_bit(words_[move >> 6], move & 63); }
  constexpr int count() const {
    int total = 0;
    for (const u64 word : words_) total += popcount(word);
    return total;
  }
  Move nth(int rank) const {
    int word = 0;
    int before = 0;
    int running = 0;
    for (int i = 0; i + 1 < kWords; ++i) {
      running += popcount(words_[i]);
      word += static_cast<int>(running <= rank);
      before = running <= rank ? running : before;
    }
    return 64 * word + nth_bit(words_[word], rank - before);
  }
  constexpr void for_each(auto&& visit) const {
    for (int word = 0; word < kWords; ++word) {
      for (const int index : Bits(words_[word])) visit(64 * word + index);
    }
  }
  constexpr MoveBits<kWords> stored() const { return {0, words_}; }

 private:
  std::array<u64, kWords> words_{};
};

// The faster set, for a game in which the moves of any one decision lie within 64 adjacent ids.
// It travels in two registers.
template <int Size>
struct MoveWindow {
  static_assert(Size >= 64);
  static constexpr int kWords = 1;

  Move first = 0;
  u64 bits = 0;

  constexpr bool contains(Move move) const {
    return static_cast<unsigned>(move - first) < 64 && has_bit(bits, move - first);
  }
  constexpr int count() const { return popcount(bits); }
  Move nth(int rank) const { return first + nth_bit(bits, rank); }
  constexpr void for_each(auto&& visit) const {
    for (const int index : Bits(bits)) visit(first + index);
  }
  // Slid down where need be, so that all 64 bits stand for ids.
  constexpr MoveBits<kWords> stored() const {
    const Move start = std::min(first, Size - 64);
    return {start, {bits << (first - start)}};
  }
};

Move random_move(const auto& moves, Rng& rng) { return moves.nth(rng.below(moves.count())); }

// The outcomes of a chance node, in ascending order, with integer weights.
class Odds {
 public:
  static constexpr int kCapacity = 256;
  struct Entry {
    Move outcome;
    u32 weight;
  };

  // The generator's stream that this node draws from.
  int stream = 0;

  void add(Move outcome, int weight) {
    assert(size_ < kCapacity && weight >= 0);
    entries_[size_] = {outcome, static_cast<u32>(weight)};
    size_ += static_cast<int>(weight != 0);
    total_ += static_cast<u32>(weight);
  }

  u32 total() const { return total_; }
  std::span<const Entry> entries() const { return {entries_.data(), entries_.data() + size_}; }
  double probability(const Entry& entry) const {
    return static_cast<double>(entry.weight) / total_;
  }

  bool contains(i64 outcome) const {
    for (const Entry& entry : entries()) {
      if (entry.outcome == outcome) return true;
    }
    return false;
  }

  // Tickets go to the outcomes in order, as many to each as its weight.
  Move draw(Generator& generator) const {
    assert(total_ > 0 && "odds must add an outcome with a weight above 0");
    u32 ticket = generator.draw(stream, total_);
    const Entry* entry = entries_.data();
    for (; ticket >= entry->weight; ++entry) ticket -= entry->weight;
    return entry->outcome;
  }

 private:
  int size_ = 0;
  u32 total_ = 0;
  // Uninitialised past `size_`: clearing it would cost more than the draw.
  std::array<Entry, kCapacity> entries_;
};

}  // namespace lowlands
