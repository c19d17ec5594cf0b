// What the network sees of a position.
//
// A game gives it little more than one bit to learn from, and two plans differ by a hundredth of
// that. So few inputs depend on the plan, and most of those are sums by the rules of thumb. The
// network learns what each sum is worth at each point of a game.
#pragma once

#include "lowlands/base/network.hpp"
#include "lowlands/games/rising_tide/bot/prospects.hpp"

namespace lowlands::rising_tide {

// Describes positions that the players can reach from one position without drawing a card.
class Describer {
 public:
  Describer(const Components& c, const State& origin);

  void list(const State& state, const Forecast::Means& means, int actions, auto& out) const {
    const Prospects prospects(c_, state);
    // By Goal.
    std::array<float, 5> costs{};
    float cost = 0;
    for (const int index : Bits(state.objectives)) {
      const float own = prospects.cost_of(c_.objectives[index]);
      costs[static_cast<int>(c_.objectives[index].goal)] += own;
      cost += own;
    }
    const int met = popcount(met_objectives(c_, state));
    const int objectives = popcount(state.objectives);
    const float water = water_cost(c_, means);
    const float lead = prospects.value(cost) - water + worth::kAction * real(actions) + par_;
    out.begin({.stage = static_cast<int>(state.objectives != c_.structure_objectives),
               .points = real(met),
               .log_odds = lead / worth::kLogOdds});
    out.count("actions", actions, 8);
    out.count("objectives", objectives, 6);
    out.count("unmet", objectives - met, 6);
    for (const float own : costs) out.real("cost_of_goal", own, 0, 120);
    out.flag("is_hopeless", cost >= kHopeless);
    out.real("water_cost", water, 10, 74);
    out.real("chance_of_sets", chance_of_sets(state), 0, 1);
    list_time(state, out);
    list_water(means, out);
    list_team(state, prospects, out);
    out.end();
  }

 private:
  // The most cards that a set is told apart by needing.
  static constexpr int kNeeds = 6;

  float chance_of_sets(const State& state) const;

  void list_time(const State& state, auto& out) const {
    out.count("turns", turns_, 32);
    out.count("late_turns", turns_, 12);
    out.steps("last_turns", turns_, 4);
    out.count("storms", c_.storms, kMaxStorms);
    out.count("storms_left", storms_left(state.deck), kMaxStorms);
    out.steps("sea_level", sea_level(c_, state) - 2, 2);
    out.flag("storm_in_pile", has_bit(state.deck.storms, 0));
  }

  void list_water(const Forecast::Means& means, auto& out) const {
    for (const int turn : {0, 1, Forecast::kTurns - 1}) {
      const int last = std::min(turn, means.turns - 1);
      out.real("supply", real(c_.water_cubes) - means.water[last], -12, 28);
      out.real("overflow", means.overflow[last], 0, 1);
    }
    out.real("population_at_risk", means.population_lost, 0, 6);
  }

  void list_team(const State& state, const Prospects& prospects, auto& out) const {
    out.steps("players", c_.players - 2, kMaxPlayers - 2);
    out.flags("roles", prospects.abilities(), kMaxRoles);
    out.real("assets", prospects.assets(), 0, 96);
    out.real("hands", prospects.hands(), 0, 32);
    out.count("stations", popcount(state.buildings[kStation] & state.low), 8);
    out.count("population_to_lose", c_.loss_limit - state.population_lost, 5);
  }

  const Components& c_;
  // The turns that may still begin, and a bit for each seat that has one of them.
  int turns_;
  u64 seats_to_play_ = 0;
  // What the rules of thumb charge a team whose chances are even.
  float par_;
  // By colour, seat and n: that the seat draws fewer than n such cards in time for use.
  std::array<std::array<std::array<float, kNeeds + 1>, kMaxPlayers>, kColours> fewer_{};
};

}  // namespace lowlands::rising_tide
