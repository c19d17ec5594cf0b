// What the readers of the component file share.
#pragma once

#include "lowlands/games/arle/text/words.hpp"

namespace lowlands::arle {

// The most of one good in a bundle. Sums of a few of these still fit a byte.
inline constexpr int kMaxAmount = 60;

// The id of the bundle with these counts, or 0.
BundleId find_bundle(const Components& c, const Counts& counts);
// Reads a table of items and counts, of which the first are goods, and adds it to `c.bundles`.
BundleId read_bundle(Components& c, const Reader& table, NameSpan names = kGoodNames);
Cost read_cost(Components& c, const Reader& list);
// Whether no bundle has all the kinds of goods that another has.
bool are_distinguishable(const Components& c, std::span<const BundleId> ways);

// Whole numbers, each at least `rise` more than the one before.
std::vector<int> read_rising(const Reader& list, int least, int most, int high, int rise);
// The tables of a list in the order of `names`, which it must have once each.
std::vector<Reader> read_named(const Reader& list, NameSpan names);

void read_spaces(Components& c, const Reader& list);
void read_buildings(Components& c, const Reader& list);
// The nine buildings of a setup.
u32 read_setup(const Components& c, const Reader& list);

// validate_bytes.cpp: whether every member is one that reading a position could give. It is safe on
// any bytes, and the other checks are safe once it holds.
bool check_ranges(const Components& c, const State& state, Problems& problems);

// The sum that every any-time action but loading must lower, so that none can loop.
int weight(const Bundle& bundle);
inline constexpr int kMoorPeatWeight = 4;
// Completes a set that has been read. False if its games could be too long to count.
bool fill_tables(Components& c);

}  // namespace lowlands::arle
