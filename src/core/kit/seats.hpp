// Seats counted clockwise from one of them, which has place 0.
#pragma once

#include "lowlands/base/bits.hpp"

namespace lowlands {

struct Seats {
  int first;
  int players;

  // `place` is at most the number of players.
  constexpr int at(int place) const {
    return first + place - (first + place >= players ? players : 0);
  }
  // kNone stays kNone.
  constexpr int place_of(int seat) const {
    return seat == kNone ? kNone : seat - first + (seat < first ? players : 0);
  }
};

}  // namespace lowlands
