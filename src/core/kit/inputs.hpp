// Writes the inputs of the learned evaluation, a byte for each.
//
// A game lists them once, in `list_inputs(state, out)`. For each seat in turn, or once for the team
// of a cooperative game, it calls `out.begin(baseline)`, names its inputs, and calls `out.end()`.
// Run on an InputWriter that list gives the bytes, and on an InputLister their layout. The layout
// may depend on nothing, not even the options, so that one network serves every form of the game.
#pragma once

#include <algorithm>

#include "lowlands/base/network.hpp"
#include "lowlands/kit/observer.hpp"

namespace lowlands {

// `Self` has `section(name, size, high)`, which gives the next bytes. Flags are stored a vector at
// a time, so they may spill zeros over the bytes that follow.
template <class Self>
class InputSink {
 public:
  void flag(const char* name, bool is_set) { *next(name, 1, 1) = static_cast<u8>(is_set); }
  // An input for each of the lowest `size` bits.
  void flags(const char* name, u64 bits, int size) {
    u8* const out = next(name, size, 1);
    bits &= ~u64{0} >> (64 - size);
    for (int first = 0; first < size; first += kLanes) {
      store_lanes(out + first, -lane_bits(bits >> first));
    }
  }
  // No input is set for an index outside the range.
  void one_hot(const char* name, int index, int size) {
    flags(name, index >= 0 && index < size ? bit(index) : 0, size);
  }
  // Input i is set if the count is more than i, so that each step can have its own worth.
  void steps(const char* name, int count, int most) {
    flags(name, low_bits(std::clamp(count, 0, most)), most);
  }
  // From 0 to `most`, which is at most 255.
  void count(const char* name, int count, int most) {
    *next(name, 1, most) = static_cast<u8>(std::clamp(count, 0, most));
  }
  // From `low` to `high`, in 255 steps.
  void real(const char* name, float value, float low, float high) {
    const float place = (value - low) * (255 / (high - low)) + 0.5F;
    *next(name, 1, 255) = static_cast<u8>(std::min(std::max(0.0F, place), 255.0F));
  }

 private:
  u8* next(const char* name, int size, int high) {
    return static_cast<Self*>(this)->section(name, size, high);
  }
};

// Calls visit(inputs) at the end of each seat.
template <class Visit>
class InputWriter : public InputSink<InputWriter<Visit>> {
 public:
  InputWriter(Inputs& inputs, Visit visit) : inputs_(inputs), visit_(visit) {}

  void begin(const Baseline& baseline) {
    inputs_.baseline = baseline;
    next_ = inputs_.values.data();
  }
  u8* section(const char* /*name*/, int size, int /*high*/) { return (next_ += size) - size; }
  void end() {
    std::memset(next_, 0, Inputs::kAtOnce);
    visit_(inputs_);
  }

 private:
  Inputs& inputs_;
  Visit visit_;
  u8* next_ = nullptr;
};

class InputLister : public InputSink<InputLister> {
 public:
  void begin(const Baseline& /*baseline*/) { sections.clear(); }
  u8* section(const char* name, int size, int high) {
    sections.push_back({name, size, high});
    return scratch_.data();
  }
  static void end() {}

  std::vector<Section> sections;

 private:
  std::array<u8, 64> scratch_{};
};

}  // namespace lowlands
