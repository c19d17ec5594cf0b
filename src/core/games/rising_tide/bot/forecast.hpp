// The bots' forecast of the water: what the next few turns bring if nobody lifts a finger.
//
// It plays 64 futures at once. Each is one bit of every word, so a cube or a dike is the set of
// futures in which it stands. The futures' cards are dealt once, and every board that the players
// could leave meets the same ones. It is an estimate: stations and failing dikes follow rules of
// thumb, and floods set off no chain reaction.
#pragma once

#include <vector>

#include "lowlands/games/rising_tide/rules/rules.hpp"

namespace lowlands::rising_tide {

using Futures = u64;

// The turns that may still begin after this one.
inline int turns_left(const Components& c, const State& state) {
  return state.deck.size / c.cards_drawn;
}

class Forecast {
 public:
  static constexpr int kTurns = 5;

  // Each number is a mean over the futures.
  struct Means {
    int turns = 0;
    // The cubes on the board after each turn, the one under way first.
    std::array<float, kTurns> water{};
    // The share of the futures in which the supply has run out by then.
    std::array<float, kTurns> overflow{};
    // Those where an objective wants no water, and where one wants people, over all the turns.
    float unwanted_water = 0;
    float crowding_water = 0;
    float population_lost = 0;
  };

  // Deals the futures from the decks of `state`, and from the point that its turn has reached.
  Forecast(const Components& c, const State& state, Rng& rng);
  // The same with no luck of its own: each draw is spread evenly over the futures, as in a Latin
  // hypercube, so a card comes up about as often as its odds say.
  Forecast(const Components& c, const State& state);

  Means run(const State& state) const;

 private:
  class Board;
  struct Dealt;
  struct Degrading {
    Futures futures;
    int region;
  };
  struct Turn {
    // `sea[n]` is the futures in which the seas hold more than n cubes.
    std::array<Futures, kMaxSeaLevel> sea{};
    std::vector<Degrading> degradings;
  };

  // `below(future, draw, n)` picks one of n cards for a draw, which is numbered up to kDraws.
  Forecast(const Components& c, const State& state, auto below);
  void deal(const State& state, auto below);
  void rank_dikes(const State& state);

  const Components& c_;
  int turns_;
  bool pumps_are_due_;
  Basins wanted_dry_ = 0;
  Basins wanted_peopled_ = 0;
  std::array<Turn, kTurns> weather_;
  // The first turn without its Dikes Fail step.
  std::vector<Degrading> first_breaches_;
  // The dike locations, those whose dike is missed least first.
  std::vector<u8> expendable_;
};

}  // namespace lowlands::rising_tide
