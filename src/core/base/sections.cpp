#include "lowlands/base/sections.hpp"

#include <algorithm>
#include <cmath>

#include "lowlands/base/errors.hpp"

namespace lowlands {
namespace {

constexpr NameList<6> kSectionKinds{"count", "flags", "one_hot", "category", "record", "planes"};

// A large bound is seldom near what occurs, so this lies between the bound and 1.
int default_scale(int high) {
  return std::min(high, static_cast<int>(std::lround(2 * std::sqrt(high))));
}

void complete_section(Section& part) {
  using enum Section::Kind;
  const auto require = [&part](bool holds, const std::string& fault) {
    if (!holds) throw Error(cat("the observation's section ", quote(part.name), ' ', fault));
  };
  if (part.axes.empty() && part.size != 1) part.axes = {number_labels(part.size)};
  i64 labelled = 1;
  for (const Labels& axis : part.axes) labelled *= std::ssize(axis);
  require(labelled == part.size, cat("has ", part.size, " bytes, and labels for ", labelled));
  require(part.high >= 1, "needs a bound of at least 1");
  require(part.scale >= 0, "has a negative scale");
  require(part.kind != kRecord || (!part.axes.empty() && !part.axes.back().empty()),
          "needs an axis for the parts of a record");
  require(!part.is_grid || (part.kind == kCategory && part.axes.size() >= 2),
          "needs categories, rows and columns to be a grid");
  require(part.first_degree == 0 ||
              (part.first_degree > 0 && part.first_degree < std::ssize(part.categories)),
          "has no category for its first degree");

  if (part.kind == kCategory && std::ssize(part.categories) <= largest_byte(part)) {
    part.categories = labels_of(part.categories, largest_byte(part) + 1);
  }
  if (part.kind == kCount && part.high == 1 && part.scale == 0) part.kind = kFlags;
  if (part.kind != kCount && part.kind != kRecord) part.scale = 1;
  if (part.scale == 0) part.scale = default_scale(largest_byte(part));
}

}  // namespace

Labels labels_of(const Names& names, int size) {
  Labels labels(size);
  for (int i = 0; i < size; ++i) labels[i] = i < names.size() ? cat(names[i]) : cat("unused ", i);
  return labels;
}

Labels number_labels(int size, int first) {
  Labels labels(size);
  for (int i = 0; i < size; ++i) labels[i] = cat(first + i);
  return labels;
}

Labels seat_labels(int size) {
  Labels labels{"own"};
  for (int place = 1; place < size; ++place) labels.push_back(cat('+', place));
  return labels;
}

Annotator& Annotator::sections(std::initializer_list<std::string_view> names) {
  chosen_.clear();
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(layout_, name, &Section::name);
    if (found == layout_.end()) throw Error(cat("the observation has no section ", quote(name)));
    chosen_.push_back(&*found);
  }
  return *this;
}

Annotator& Annotator::categories(std::string_view blank, Labels labels) {
  labels.emplace(labels.begin(), blank);
  return categories(labels).set(&Section::is_zero_blank, true);
}

ObservationLayout completed(ObservationLayout layout) {
  for (Section& part : layout) complete_section(part);
  return layout;
}

Value describe_layout(const std::vector<Section>& layout) {
  Value sections = Value::list();
  int start = 0;
  for (const Section& part : layout) {
    sections.push(Value::table({
        {"name", part.name},
        {"start", start},
        {"size", part.size},
        {"high", part.high},
        {"shape", Value::list_of(part.axes, [](const Labels& axis) { return axis.size(); })},
        {"kind", kSectionKinds[static_cast<int>(part.kind)]},
        {"labels",
         Value::list_of(part.axes, [](const Labels& all) { return Value::list_of(all); })},
        {"categories", Value::list_of(part.categories)},
        {"scale", part.scale},
    }));
    start += part.size;
  }
  return sections;
}

}  // namespace lowlands
