// What the bots share. A set of options has a bit for each move from `first_option` up.
#pragma once

#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {

constexpr u64 first_of(u64 wanted, u64 otherwise) { return wanted != 0 ? wanted : otherwise; }

// The options with the highest score.
u64 top(u64 options, auto&& score) {
  u64 best = 0;
  int best_score = INT32_MIN;
  for (const int index : Bits(options)) {
    const int value = score(index);
    best = (best & all_if(value <= best_score)) | (bit(index) & all_if(value >= best_score));
    best_score = std::max(best_score, value);
  }
  return best;
}

// The options that have this verb.
inline u64 among(const State& state, Verb verb) {
  return state.options & options_from(state.prompt, verb, low_bits(subjects_of(verb)));
}

inline u64 done(const State& state) { return among(state, Verb::kDone); }

// The flock after one breeding.
constexpr int bred(int sheep, int capacity) { return std::min(sheep + sheep / 2, capacity); }

// The free spaces outside the pastures that two more fences would close, and that one would.
struct Openings {
  Openings(Gaps fences, Spaces buildings, Spaces taken) {
    const auto [two_sides, three_sides] = Paths(fences | border(buildings)).corners();
    corners = std::min(popcount(two_sides & ~taken), 3);
    nooks = std::min(popcount(three_sides & ~taken), 2);
  }
  int rating() const { return 2 * corners + 3 * nooks; }

  int corners;
  int nooks;
};

}  // namespace lowlands::tiefland
