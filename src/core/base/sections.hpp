// The named parts of an observation, and what a game says of their meaning.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "lowlands/base/value.hpp"

namespace lowlands {

// The names of an axis's entries, or of categories.
using Labels = std::vector<std::string>;

// The first `size` names, with "unused 7" and so on for those that a component set lacks.
Labels labels_of(const Names& names, int size);
inline Labels labels_of(const Names& names) { return labels_of(names, names.size()); }
Labels number_labels(int size, int first = 0);
// "own", "+1", "+2": seats counted from the observer.
Labels seat_labels(int size);

// A run of `size` values, each from 0 to `high`. Sections lie end to end.
struct Section {
  enum class Kind : u8 {
    kCount,
    kFlags,
    kOneHot,    // At most one value along the last axis is set.
    kCategory,  // Only in an observation. A value is an index of `categories`.
    kRecord,    // The last axis begins with a category, and goes on with counts.
    kPlanes,    // Only in features. One-hot along the third axis from the end.
  };

  std::string name;
  int size;
  int high;
  Kind kind = Kind::kCount;
  // A list for each axis, so their lengths are the shape. A single value has no axis.
  std::vector<Labels> axes{};
  Labels categories{};
  // What a count is divided by in the features. It is 0 until it is chosen.
  int scale = 0;

  // How categories become features. Annotator explains these.
  bool is_zero_blank = false;
  bool is_grid = false;
  int first_degree = 0;
  std::string degrees_label{};
};
using ObservationLayout = std::vector<Section>;

// A bound that follows from the components may be more than a byte can hold.
inline int largest_byte(const Section& part) { return std::min(part.high, 255); }

// Lets a game say what its sections mean, as `out.section("coins").over(seats).scale(10)`. Each
// call applies to the sections that were last named.
class Annotator {
 public:
  explicit Annotator(ObservationLayout& layout) : layout_(layout) {}

  // These two throw Error for a name that the layout lacks.
  Annotator& section(std::string_view name) { return sections({name}); }
  Annotator& sections(std::initializer_list<std::string_view> names);

  // The labels of each axis, the outermost first.
  Annotator& over(const auto&... axes) { return set(&Section::axes, std::vector<Labels>{axes...}); }
  // A typical value of a count, which becomes 1 in the features.
  Annotator& scale(int typical) { return set(&Section::scale, typical); }
  // Flags of which at most one along the last axis is set.
  Annotator& one_hot() { return set(&Section::kind, Section::Kind::kOneHot); }
  // A value is an index of the labels. Each gets a feature.
  Annotator& categories(const Labels& labels) {
    return set(&Section::kind, Section::Kind::kCategory).set(&Section::categories, labels);
  }
  // The same, but 0 stands for `blank` and gets no feature, and the labels begin at 1.
  Annotator& categories(std::string_view blank, Labels labels);

  // The next three follow `categories`.
  // Only the first entry of the last axis is a category, and the others are counts.
  Annotator& records() { return set(&Section::kind, Section::Kind::kRecord); }
  // The last two axes are rows and columns, and the features have a plane for each category.
  Annotator& grid() { return set(&Section::is_grid, true); }
  // The values from `first` on are degrees 1, 2, 3 of one thing, and share a feature that holds it.
  Annotator& degrees(int first, std::string_view label) {
    return set(&Section::first_degree, first).set(&Section::degrees_label, label);
  }

 private:
  Annotator& set(auto member, const auto& value) {
    for (Section* part : chosen_) part->*member = value;
    return *this;
  }

  ObservationLayout& layout_;
  std::vector<Section*> chosen_;
};

// Fills in all that the game has not said. Throws Error if what it has said does not fit the bytes.
ObservationLayout completed(ObservationLayout layout);

// A list with a table for each section, as Python, the protocol and C show it.
Value describe_layout(const std::vector<Section>& layout);

}  // namespace lowlands
