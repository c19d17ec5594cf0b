// Turns an observation of any game into features: categories one-hot, and counts scaled.
//
// It reads nothing but the observation's bytes, so features can hold no more than those do.
#pragma once

#include <vector>

#include "lowlands/base/sections.hpp"

namespace lowlands {

class FeatureEncoder {
 public:
  FeatureEncoder() = default;
  // The layout has been `completed`.
  explicit FeatureEncoder(const ObservationLayout& observation);

  // A section for each of the observation's, under the same name.
  const std::vector<Section>& layout() const { return layout_; }
  int size() const { return size_; }

  // Writes `size()` values. It is safe on any bytes: one above its bound counts as the bound.
  void encode(const u8* observation, float* features) const;

 private:
  // What one value of a byte sets: the feature this far from the byte's first.
  struct Target {
    int offset;
    float value;
  };
  // A byte of the observation. Its targets begin at `table`, with one for each value up to `high`.
  struct Source {
    int first;
    int table;
    int high;
  };

  void add_counts(const Section& part, Section& features);
  void add_categories(const Section& part, Section& features);
  // Each of these two adds a table, and gives its start.
  int count_table(const Section& part);
  int category_table(const Section& part, int stride);
  void add_source(const Section& part, int first, int table);

  std::vector<Section> layout_;
  int size_ = 0;
  std::vector<Source> sources_;
  std::vector<Target> targets_;
  // A bit for each byte that sets a feature even when it is 0.
  std::vector<u64> never_blank_;
};

}  // namespace lowlands
