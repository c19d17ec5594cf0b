// Seats counted clockwise from one of them, which has place 0, and lists with an entry for each.
#pragma once

#include "lowlands/base/value.hpp"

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

// A list with `write(c, position, seat)` for each seat that the components are loaded for.
Value write_seats(const auto& c, const auto& position, const auto& write) {
  Value seats = Value::list();
  for (int seat = 0; seat < c.players; ++seat) seats.push(write(c, position, seat));
  return seats;
}

}  // namespace lowlands
