// Writes an observation, a byte for each number or flag.
//
// A game lists its sections once, as `out.section("water", 4).numbers(state.water)`. Run on a
// ByteObserver that list gives the bytes, and on a LayoutObserver their names, sizes and bounds, so
// the two cannot disagree. A section's size may depend on the game, but not on the state.
// The game's `annotate` may then add labels and scales, as base/sections.hpp explains.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "lowlands/base/lanes.hpp"
#include "lowlands/base/sections.hpp"

namespace lowlands {

// `Self` has `section`, and `bytes(size)`, which gives the next bytes for the caller to fill.
template <class Self>
class Observer {
 public:
  u8* zeros(int size) { return static_cast<u8*>(std::memset(next(size), 0, size)); }
  void number(int value) { *next(1) = static_cast<u8>(value); }
  void numbers(const u8* values, int count) { std::memcpy(next(count), values, count); }
  template <std::size_t Size>
  void numbers(const std::array<u8, Size>& values) {
    numbers(values.data(), Size);
  }
  // Byte i counts the sets that have bit i.
  template <int Size>
  void flags(auto... sets) {
    constexpr int kStep = Size < kLanes ? 8 : kLanes;
    u8* const out = next(Size);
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
  }
  // All zeros for an index past the end, such as kNone.
  void one_hot(int size, int index) {
    u8* const out = zeros(size);
    if (index < size) out[index] = 1;
  }

 private:
  u8* next(int size) { return static_cast<Self*>(this)->bytes(size); }
};

class ByteObserver : public Observer<ByteObserver> {
 public:
  explicit ByteObserver(u8* bytes) : next_(bytes) {}

  // What is written from here to the next section is from 0 to `high`. The name follows a prefix.
  ByteObserver& section(const char* /*name*/, int /*high*/, const char* /*prefix*/ = "") {
    return *this;
  }
  u8* bytes(int size) { return (next_ += size) - size; }

 private:
  u8* __restrict next_;
};

class LayoutObserver : public Observer<LayoutObserver> {
 public:
  // A bound is at least 1, so that dividing by it is safe.
  LayoutObserver& section(const char* name, int high, const char* prefix = "") {
    layout.push_back({cat(prefix, name), 0, std::max(high, 1)});
    return *this;
  }
  // They are scratch, with room for a vector that is stored past their end.
  u8* bytes(int size) {
    Section& part = layout.back();
    part.size += size;
    part.kind = Section::Kind::kCount;
    part.axes.clear();
    return scratch_.emplace_back(size + kLanes).data();
  }
  // A section that holds nothing but these, all of one size, has a row for each.
  void one_hot(int size, int /*index*/) {
    Section& part = layout.back();
    const bool is_alike = part.size == 0 || (part.kind == Section::Kind::kOneHot &&
                                             std::ssize(part.axes.back()) == size);
    bytes(size);
    if (!is_alike) return;
    part.kind = Section::Kind::kOneHot;
    if (part.size > size) part.axes.push_back(number_labels(part.size / size));
    part.axes.push_back(number_labels(size));
  }

  ObservationLayout layout;

 private:
  std::vector<std::vector<u8>> scratch_;
};

}  // namespace lowlands
