// How good a position is, in units of about one water cube.
#pragma once

#include <memory>

#include "lowlands/games/rising_tide/bot/inputs.hpp"
#include "lowlands/kit/inputs.hpp"

namespace lowlands::rising_tide {

// Compares positions that the players can reach from one position without drawing a card.
class Appraiser {
 public:
  // By the rules of thumb, over random futures.
  Appraiser(const Components& c, const State& origin, Rng& rng)
      : c_(c), forecast_(c, origin, rng) {}
  // Over even futures, and by the network if there is one. It takes the actions to be over.
  Appraiser(const Components& c, const State& origin, const Network* network);

  float value(const State& state);

 protected:
  const Components& c_;

 private:
  struct Remembered {
    u32 check = 0;
    u32 place = 0;
  };
  struct Learnt {
    Learnt(const Components& c, const State& origin, const Network& network)
        : describer(c, origin), units(network.shape(), network.weights().data()) {}

    Describer describer;
    Accumulator units;
    Inputs inputs;
  };

  const Forecast::Means& means_of(const State& state);

  Forecast forecast_;
  // Most moves leave the board as another did, and a forecast is nearly all of the work.
  std::array<Remembered, 1024> remembered_;
  std::vector<Forecast::Means> means_;
  std::unique_ptr<Learnt> learnt_;
};

}  // namespace lowlands::rising_tide
