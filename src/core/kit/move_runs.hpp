// Move ids as runs. Each verb has a run of ids, and a move's place in its run is its subject.
//
// A game declares `enum class Verb : u8 { ..., kEnd }`, with the seats' verbs before those of
// chance, and beside it `constexpr int subjects_of(Verb)`, the length of each run.
#pragma once

#include <array>
#include <stdexcept>

#include "lowlands/base/moves.hpp"

namespace lowlands {

template <class Verb>
inline constexpr auto kFirstMoves = [] {
  std::array<Move, static_cast<int>(Verb::kEnd) + 1> first{};
  for (std::size_t verb = 1; verb < first.size(); ++verb) {
    first[verb] = first[verb - 1] + subjects_of(static_cast<Verb>(verb - 1));
  }
  return first;
}();

// `move_of(Verb::kEnd)` is the number of ids.
template <class Verb>
constexpr Move move_of(Verb verb, int subject = 0) {
  return kFirstMoves<Verb>[static_cast<int>(verb)] + subject;
}

template <class Verb>
struct Meaning {
  Verb verb;
  u8 subject;
};

// By move id.
template <class Verb>
inline constexpr auto kMeanings = [] {
  std::array<Meaning<Verb>, move_of(Verb::kEnd)> meanings{};
  for (int index = 0; index < static_cast<int>(Verb::kEnd); ++index) {
    const auto verb = static_cast<Verb>(index);
    if (subjects_of(verb) > 256) throw std::length_error("a subject must fit in a byte");
    for (int subject = 0; subject < subjects_of(verb); ++subject) {
      meanings[move_of(verb, subject)] = {verb, static_cast<u8>(subject)};
    }
  }
  return meanings;
}();

}  // namespace lowlands
