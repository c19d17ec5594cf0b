// How good a position is, in units of about one water cube.
#pragma once

#include "lowlands/games/rising_tide/bot/forecast.hpp"

namespace lowlands::rising_tide {

// Compares positions that the players can reach from one position without drawing a card.
class Evaluator {
 public:
  Evaluator(const Components& c, const State& origin, Rng& rng)
      : c_(c), forecast_(c, origin, rng) {}

  float value(const State& state);
  // A rough chance of winning, for a position in the actions step.
  float win_chance(const State& state);
  int forecasts() const { return forecasts_; }

 protected:
  const Components& c_;

 private:
  struct Remembered {
    u32 check = 0;
    float cost = 0;
  };

  float water_cost(const State& state);
  float forecast_cost(const State& state) const;

  Forecast forecast_;
  int forecasts_ = 0;
  // Most moves leave the board as another did, and a forecast is nearly all of the work.
  std::array<Remembered, 1024> remembered_;
};

}  // namespace lowlands::rising_tide
