// What the landscape features do.
#include "lowlands/games/tipperary/rules/bitboard.hpp"
#include "lowlands/games/tipperary/rules/rules.hpp"

namespace lowlands::tipperary {
namespace {

// Counts the runs of `now`, along and across the lines, that hold no bit of `before`.
class NewRuns {
 public:
  // A carry from a run's first bit leaves the run only if it meets no hole.
  void along(u64 now, u64 before) {
    count_ += popcount(((now & ~before) + (now & ~(now << 1))) & ~now);
  }
  // This is called for one line after another, and last for an empty one.
  void across(u64 now, u64 before) {
    count_ += popcount(new_so_far_ & ~now);
    new_so_far_ = now & ~before & (new_so_far_ | ~previous_);
    previous_ = now;
  }
  int count() const { return count_; }

 private:
  int count_ = 0;
  u64 previous_ = 0;
  u64 new_so_far_ = 0;
};

}  // namespace

int largest_flock_at(const Display& display, std::span<const Cell> cells) {
  int largest = 0;
  for_each_flock(
      display, cells, [](int, u64) {}, [&](int sheep) { largest = std::max(largest, sheep); });
  return largest;
}

int whiskey_produced(const Display& display, std::span<const Cell> fresh) {
  const auto is_fresh = [&](Cell cell) { return std::ranges::find(fresh, cell) != fresh.end(); };
  int pairs = 0;
  for (const Cell distillery : display.showing(kDistillery)) {
    for (const Cell field : display.showing(kGrainField)) {
      pairs += are_adjacent(distillery, field) && (is_fresh(distillery) || is_fresh(field));
    }
  }
  return pairs;
}

// A line of three or more ruins is a run of the spaces at which three in a line begin.
int towers_earned(const Display& display, std::span<const Cell> fresh) {
  if (display.count(kRuin) < 3) return 0;
  const Frame frame(display);
  const Bitboard ruins(frame, display.showing(kRuin));
  const Bitboard placed(frame, fresh);
  const auto old = [&](int line) { return ruins[line] & ~placed[line]; };
  const auto threes = [](u64 bits) { return bits & bits >> 1 & bits >> 2; };
  NewRuns runs;
  for (int line = 1; line < frame.lines(); ++line) {
    runs.along(threes(ruins[line]), threes(old(line)));
    runs.across(ruins[line] & ruins[line + 1] & ruins[line + 2],
                old(line) & old(line + 1) & old(line + 2));
  }
  return runs.count();
}

int sites_founded(const Display& display, std::span<const Cell> fresh) {
  const Frame frame(display);
  Bitboard bogs(frame, display.showing(kBog));
  Bitboard old(frame, display.showing(kBog));
  for (const Cell cell : fresh) old[frame.spot(cell).line] &= ~bit(frame.spot(cell).index);
  int sites = 0;
  for (const Cell cell : fresh) {
    const Spot spot = frame.spot(cell);
    if (!bogs.has(spot)) continue;
    int size = 0;
    u64 protected_before = 0;
    bogs.take_group(spot.line, bit(spot.index), [&](int line, u64 bits) {
      size += popcount(bits);
      protected_before |= bits & old[line] & old.beside(line);
    });
    sites += size >= 2 && protected_before == 0;
  }
  return sites;
}

}  // namespace lowlands::tipperary
