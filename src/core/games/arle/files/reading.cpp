#include "lowlands/games/arle/files/reading.hpp"

namespace lowlands::arle {

BundleId find_bundle(const Components& c, const Counts& counts) {
  const auto found = std::ranges::find(c.bundles, counts, &Bundle::counts);
  return static_cast<BundleId>(found == c.bundles.end() ? 0 : found - c.bundles.begin());
}

BundleId read_bundle(Components& c, const Reader& table, NameSpan names) {
  Bundle bundle;
  for (const auto& [item, count] : table.entries(names)) {
    bundle.counts[item] = count.byte(0, kMaxAmount);
    if (bundle.counts[item] != 0) bundle.kinds |= bit(item);
  }
  if (const BundleId known = find_bundle(c, bundle.counts); known != 0 || bundle.kinds == 0) {
    return known;
  }
  if (!table.require(c.bundles.size() < 256, "a set has at most 255 different bundles")) return 0;
  bundle.pooled = pooled(bundle.counts.data());
  c.bundles.push_back(bundle);
  return static_cast<BundleId>(c.bundles.size() - 1);
}

bool are_distinguishable(const Components& c, std::span<const BundleId> ways) {
  for (const BundleId& one : ways) {
    for (const BundleId& other : ways) {
      if (&one != &other && (c.bundles[one].kinds & ~c.bundles[other].kinds) == 0) return false;
    }
  }
  return true;
}

Cost read_cost(Components& c, const Reader& list) {
  Cost cost{.size = 0};
  for (const Reader& way : list.list(1, kMaxWays)) cost.ways[cost.size++] = read_bundle(c, way);
  list.require(are_distinguishable(c, {cost.ways.data(), cost.size}),
               "each way to pay needs a kind of good that each other way lacks");
  return cost;
}

std::vector<int> read_rising(const Reader& list, int least, int most, int high, int rise) {
  std::vector<int> numbers;
  for (const Reader& entry : list.list(least, most)) {
    const int number = entry.integer(0, high);
    entry.require(numbers.empty() || number >= numbers.back() + rise, "must be ",
                  rise == 0 ? "at least" : "more than", " the entry before it");
    numbers.push_back(number);
  }
  return numbers;
}

std::vector<Reader> read_named(const Reader& list, NameSpan names) {
  const int size = static_cast<int>(names.size());
  const std::vector<Reader> tables = list.list(size, size);
  std::vector<Reader> ordered = tables;
  u64 seen = 0;
  for (const Reader& table : tables) {
    const Reader name = table["name"];
    const int index = name.choice_or(kNone, names);
    if (index == kNone) continue;
    name.require(!has_bit(seen, index), "another entry has this name");
    seen |= bit(index);
    ordered[index] = table;
  }
  if (seen != low_bits(size)) list.stop_if_failed();
  return ordered;
}

u32 read_setup(const Components& c, const Reader& list) {
  const auto chosen = static_cast<u32>(list.name_set(kBuildingNames));
  const std::array<int, 3> found{
      popcount(chosen & (buildings_of(kStarterHouse) | buildings_of(kSmallHouse))),
      popcount(chosen & buildings_of(kMinorCraft)), popcount(chosen & buildings_of(kInn))};
  list.require(found == c.draws, "expected ", c.draws[0], " green houses, ", c.draws[1],
               " Minor Craft Buildings and ", c.draws[2], " Inns, found ", found[0], ", ", found[1],
               " and ", found[2]);
  for (const int fixed : Bits(chosen & ~(kDrawable | buildings_of(kStarterHouse)))) {
    list.fail(cat("the ", kBuildingNames[fixed], " is in every game, so it is not listed"));
  }
  return chosen;
}

}  // namespace lowlands::arle
