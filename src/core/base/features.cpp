#include "lowlands/base/features.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "lowlands/base/lanes.hpp"

namespace lowlands {
namespace {

constexpr int kBytesAtOnce = 64;

u64 nonzero_bytes(const u8* bytes) {
  u64 found = 0;
  for (int first = 0; first < kBytesAtOnce; first += kLanes) {
    found |= u64{nonzero(bytes + first)} << first;
  }
  return found;
}

int scaled_bound(const Section& part) { return (largest_byte(part) + part.scale - 1) / part.scale; }

// The categories that have a feature.
Labels feature_labels(const Section& part) {
  Labels labels = part.categories;
  if (part.first_degree > 0) {
    labels.resize(part.first_degree);
    labels.push_back(part.degrees_label);
  }
  if (part.is_zero_blank) labels.erase(labels.begin());
  return labels;
}

}  // namespace

FeatureEncoder::FeatureEncoder(const ObservationLayout& observation) {
  for (const Section& part : observation) {
    Section features{.name = part.name,
                     .size = part.size,
                     .high = 1,
                     .kind = part.kind,
                     .axes = part.axes,
                     .scale = part.scale};
    if (part.kind == Section::Kind::kCategory || part.kind == Section::Kind::kRecord) {
      add_categories(part, features);
    } else {
      add_counts(part, features);
    }
    size_ += features.size;
    layout_.push_back(std::move(features));
  }
}

void FeatureEncoder::add_counts(const Section& part, Section& features) {
  features.high = scaled_bound(part);
  const int table = count_table(part);
  for (int i = 0; i < part.size; ++i) add_source(part, i, table);
}

void FeatureEncoder::add_categories(const Section& part, Section& features) {
  std::vector<Labels>& axes = features.axes;
  Labels labels = feature_labels(part);
  const auto width = static_cast<int>(labels.size());
  if (part.first_degree > 0) {
    features.high = static_cast<int>(part.categories.size()) - part.first_degree;
  }

  if (part.kind == Section::Kind::kRecord) {
    const auto counts = static_cast<int>(axes.back().size()) - 1;
    const int records = part.size / (1 + counts);
    const int categories = category_table(part, 1);
    const int numbers = count_table(part);
    for (int record = 0; record < records; ++record) {
      const int first = record * (width + counts);
      add_source(part, first, categories);
      for (int i = 0; i < counts; ++i) add_source(part, first + width + i, numbers);
    }
    labels.insert(labels.end(), axes.back().begin() + 1, axes.back().end());
    axes.back() = labels;
    features.size = records * (width + counts);
    features.high = std::max(features.high, scaled_bound(part));
    return;
  }

  // Plain one-hot features are planes of a single cell.
  const auto place = axes.end() - (part.is_grid ? 2 : 0);
  const int cells = part.is_grid ? static_cast<int>(place[0].size() * place[1].size()) : 1;
  const int table = category_table(part, cells);
  for (int i = 0; i < part.size; ++i)
    add_source(part, i / cells * cells * width + i % cells, table);
  axes.insert(place, labels);
  features.size = part.size * width;
  features.kind = part.is_grid ? Section::Kind::kPlanes : Section::Kind::kOneHot;
}

int FeatureEncoder::count_table(const Section& part) {
  const auto start = static_cast<int>(targets_.size());
  for (int count = 0; count <= largest_byte(part); ++count) {
    targets_.push_back({0, static_cast<float>(count) / static_cast<float>(part.scale)});
  }
  return start;
}

int FeatureEncoder::category_table(const Section& part, int stride) {
  const auto start = static_cast<int>(targets_.size());
  const int first = part.is_zero_blank ? 1 : 0;
  for (int value = 0; value <= largest_byte(part); ++value) {
    const int shared = part.first_degree > 0 ? std::min(value, part.first_degree) : value;
    const bool has_feature = value >= first && value < std::ssize(part.categories);
    const Target target{(shared - first) * stride, static_cast<float>(1 + value - shared)};
    targets_.push_back(has_feature ? target : Target{0, 0});
  }
  return start;
}

void FeatureEncoder::add_source(const Section& part, int first, int table) {
  const auto place = static_cast<int>(sources_.size() % kBytesAtOnce);
  if (place == 0) never_blank_.push_back(0);
  if (targets_[table].value != 0) never_blank_.back() |= bit(place);
  sources_.push_back({size_ + first, table, largest_byte(part)});
}

// Most bytes are 0, so it clears the features and then visits only the others.
void FeatureEncoder::encode(const u8* observation, float* features) const {
  std::memset(features, 0, sizeof(float) * size_);
  const auto size = static_cast<int>(sources_.size());
  std::array<u8, kBytesAtOnce> last{};
  for (int first = 0; first < size; first += kBytesAtOnce) {
    const u8* bytes = observation + first;
    if (size - first < kBytesAtOnce) {
      std::memcpy(last.data(), bytes, size - first);
      bytes = last.data();
    }
    for (const int i : Bits(nonzero_bytes(bytes) | never_blank_[first / kBytesAtOnce])) {
      const Source& source = sources_[first + i];
      const Target& target = targets_[source.table + std::min<int>(bytes[i], source.high)];
      features[source.first + target.offset] = target.value;
    }
  }
}

}  // namespace lowlands
