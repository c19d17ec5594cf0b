// The hand-written worth of a position: its water, its assets, and the way left to each objective.
#pragma once

#include <algorithm>

#include "lowlands/base/math.hpp"
#include "lowlands/games/rising_tide/bot/forecast.hpp"
#include "lowlands/games/rising_tide/bot/rules_of_thumb.hpp"

namespace lowlands::rising_tide {

// An objective that can no longer be met.
inline constexpr float kHopeless = 200;

constexpr float real(int number) { return static_cast<float>(number); }
constexpr float nearness(int actions) { return 1 / real(1 + actions); }

// The mean water of the next turns, and what it does to the people and the objectives.
inline float water_cost(const Components& c, const Forecast::Means& means) {
  float cost = 0;
  for (int turn = 0; turn < means.turns; ++turn) {
    // The players will have done something about a later turn's water.
    const float reserve = worth::kReserve - real(2 * turn);
    const float excess = std::max(means.water[turn] + reserve - real(c.water_cubes), 0.0F);
    cost += means.water[turn] + excess * excess / worth::kReserve;
  }
  cost += worth::kTrifle * (means.unwanted_water + means.crowding_water);
  return cost / real(means.turns) + worth::kPopulation * means.population_lost;
}

// All of a position's value but its water.
class Prospects {
 public:
  Prospects(const Components& c, const State& state)
      : c_(c),
        state_(state),
        ahead_(real(std::max<int>(state.deck.size, state.deck.regions.size())) /
               real(c.region_cards.size())) {
    for (int seat = 0; seat < c.players; ++seat) {
      if (state.roles[seat] != kNone) abilities_ |= bit(static_cast<int>(ability(c, state, seat)));
    }
  }

  float value() const {
    float cost = 0;
    for (const int index : Bits(state_.objectives)) cost += cost_of(c_.objectives[index]);
    return value(cost);
  }
  // With the sum of the objectives' costs, which weigh half as much again by the end.
  float value(float cost) const {
    return assets() + hands() - cost * (3 - ahead_) / 2 -
           worth::kPopulation * real(state_.population_lost);
  }

  float ahead() const { return ahead_; }
  u64 abilities() const { return abilities_; }
  bool team_has(Ability wanted) const { return has_bit(abilities_, static_cast<int>(wanted)); }
  int held(int seat, Cards cards) const { return (state_.hands[seat] & cards).size(); }

  // The actions that it takes a pawn to get to a region without a card.
  int journey(int seat, int region) const {
    const Spaces hubs = state_.buildings[kPort] | (team_has(Ability::kDirector) ? state_.wet() : 0);
    const Spaces starts = bit(state_.pawns[seat]);
    int actions = 0;
    Spaces nearer = 0;
    for (const Spaces within : c_.within[region]) {
      actions += static_cast<int>(((within & starts) | (nearer & hubs)) == 0);
      nearer = within;
    }
    return actions;
  }

  int journey_to_any(int seat, Spaces regions) const {
    int least = kFar;
    for (const int region : Bits(regions)) least = std::min(least, journey(seat, region));
    return least;
  }

  float assets() const {
    const int ports = popcount(state_.buildings[kPort]);
    const bool needs_port = team_has(Ability::kWarehouseManager) || team_has(Ability::kPortMaster);
    const float harbours =
        square_root(real(ports)) + real(static_cast<int>(needs_port && ports > 0));
    int dikes = c_.dikes - state_.dike_supply;
    for (const int sea : Bits(c_.seas)) dikes += 2 * (state_.diked & c_.locations_of[sea]).count();
    const float lasting =
        worth::kStation * real(popcount(state_.buildings[kStation] & state_.low)) +
        worth::kPort * harbours + worth::kDike * real(dikes);
    int deep = 0;
    for (int seat = 0; seat < c_.players; ++seat) {
      const Spaces near = c_.within[state_.pawns[seat]][1] & state_.low;
      deep += static_cast<int>((near & state_.water.over[1]) != 0) +
              static_cast<int>((near & state_.water.over[2]) != 0);
    }
    return lasting * ahead_ + worth::kTrifle * real(deep);
  }

  // What an event must gain to be played.
  static float worth_keeping(Effect effect) {
    switch (effect) {
      case Effect::kExtraActions:
      case Effect::kDelayStorms: return -worth::kAction;
      case Effect::kGatherPawns:
      case Effect::kMovePawnsBeside:
      case Effect::kShieldRegion: return worth::kEvent;
      case Effect::kSwapCards:
      case Effect::kGiveCards: return worth::kLastStep;
      default: return worth::kEvent + worth::kAction;
    }
  }

  float hands() const {
    float value = 0;
    for (int seat = 0; seat < c_.players; ++seat) {
      value += worth::kTrifle * real(state_.hands[seat].size());
      for (const int event : Bits(state_.events[seat])) {
        value += worth_keeping(c_.tasks[kFirstEventTask + event].effect);
      }
    }
    return value;
  }

  // The risk that `need` cards never come, if `expected` are likely to.
  static float shortage(int need, float expected) {
    if (need <= 0) return 0;
    const float gap = (real(need) - expected) / 4;
    return worth::kGoal * (gap < 0 ? exponential(gap) : 1 + gap);
  }

  // Since hands are small, each card of a set is worth more than the one before.
  static float set_cost(int need, int size, float expected) {
    const int shares = need * (2 * size - need + 1) / 2;
    return worth::kLastStep * real(shares) / real(size) + shortage(need, expected);
  }

  // From 0 to a half: how close a seat is to taking one of these cards from another.
  float chance_to_trade(int seat, Cards wanted) const {
    float best = 0;
    for (int other = 0; other < c_.players; ++other) {
      if (other == seat) continue;
      for (const int region : Bits((state_.hands[other] & wanted).regions())) {
        const float taker = nearness(journey(seat, region));
        const float giver = nearness(journey(other, region));
        best = std::max(best, (taker + giver + 2 * taker * giver) / 8);
      }
    }
    return best;
  }

  float structure_cost(const Structure& structure) const {
    const Cards colour = c_.colour_cards[structure.colour];
    int in_hands = 0;
    int builder = 0;
    for (int seat = 0; seat < c_.players; ++seat) {
      in_hands += held(seat, colour);
      if (held(seat, colour) > held(builder, colour)) builder = seat;
    }
    const int own = held(builder, colour);
    const int need = std::max(structure.cards - own, 0);
    const int to_come = cards_to_come(colour);
    const int lost = team_has(Ability::kSanitationEngineer) ? (state_.discards & colour).size() : 0;
    if (in_hands + to_come + lost < structure.cards) return kHopeless;

    const float drawn = real(to_come) / real(c_.players);
    // A third of the other cards may be handed over.
    const float traded = (real(to_come + in_hands - own) - drawn + real(lost) / 2) / 3;
    const float cards = set_cost(need, structure.cards, drawn + traded);
    float cost = worth::kGoal + cards - worth::kTrifle * real(std::min(in_hands - own, need));
    if (need <= 1) {
      const float weight = need == 0 ? worth::kAction : worth::kTrifle;
      cost += weight * real(journey_to_any(builder, structure.sites) - kFar / 2);
    }
    if (need == 0 || own < 2) return cost;
    const float gain = cards - set_cost(need - 1, structure.cards, drawn + traded);
    return cost - gain * chance_to_trade(builder, colour);
  }

  int cards_to_come(Cards wanted) const {
    int cards = (state_.deck.regions & wanted).size();
    for (int i = 0; i < state_.deck.revealed_count; ++i) {
      const int card = state_.deck.revealed[i];
      cards += static_cast<int>(card < kFirstEvent && wanted.contains(card));
    }
    return cards;
  }

  float population_cost(const Objective& objective) const {
    const int missing = objective.count - state_.population.total(objective.regions);
    if (missing <= 0) return 0;
    Basins roomy = 0;
    for (const int region : Bits(objective.regions)) {
      const int cubes = state_.water.at(region) + state_.population.at(region);
      roomy |= Basins{cubes < kRegionCapacity} << region;
    }
    int room = 0;
    int ready = 0;
    int expected = 0;
    float errands = 0;
    for (int colour = 0; colour < kColours; ++colour) {
      const Basins regions = objective.regions & c_.colour_regions[colour];
      if (regions == 0) continue;
      const int places = kRegionCapacity * popcount(regions) - state_.population.total(regions);
      room += places - state_.water.total(regions);
      int cards = 0;
      for (int seat = 0; seat < c_.players; ++seat) {
        const int own = std::min(held(seat, c_.colour_cards[colour]), places);
        cards += own;
        if (own > 0) errands += real(own) * nearness(journey_to_any(seat, regions & roomy));
      }
      ready += std::min(cards, places);
      expected += std::min(cards + cards_to_come(c_.colour_cards[colour]), 2 * places);
    }
    return worth::kLastStep * real(missing) + shortage(missing, real(expected)) +
           worth::kAction * real(std::max(missing - room, 0)) -
           worth::kAction * real(std::min(ready, missing)) - worth::kTrifle * errands;
  }

  // Water comes back, so dryness matters most once all else is done.
  float dryness_cost(const Objective& objective) const {
    const Locations gaps = objective.locations - state_.diked;
    const int missing = state_.water.total(objective.regions) + gaps.count();
    if (missing == 0) return 0;
    const int unmet = popcount(state_.objectives & ~met_objectives(c_, state_));
    float cost = real(missing) * (worth::kTrifle + 2 * worth::kAction / real(unmet));
    Spaces work = objective.regions & state_.wet();
    gaps.for_each([&](int at) { work |= bit(c_.sides[at][0]) | bit(c_.sides[at][1]); });
    for (int seat = 0; seat < c_.players; ++seat) {
      const auto& within = c_.within[state_.pawns[seat]];
      const auto drives =
          std::ranges::count_if(within, [&](Spaces near) { return (near & work) == 0; });
      cost += worth::kTrifle * real(static_cast<int>(drives)) / real(unmet);
    }
    return cost;
  }

  float building_cost(const Objective& objective) const {
    const Spaces standing = state_.buildings[objective.goal == Goal::kPorts ? kPort : kStation];
    const int missing = objective.count - popcount(standing & objective.regions);
    if (missing <= 0) return 0;
    Basins ready = 0;
    float errands = 0;
    for (int seat = 0; seat < c_.players; ++seat) {
      const Basins cards = state_.hands[seat].regions() & objective.regions & ~standing;
      ready |= cards;
      if (cards != 0) errands += nearness(journey_to_any(seat, cards));
    }
    const int expected =
        popcount((ready | state_.deck.regions.regions()) & objective.regions & ~standing);
    return worth::kGoal * real(missing) + shortage(missing, real(expected)) -
           worth::kPort * real(std::min(popcount(ready), missing)) - 2 * worth::kTrifle * errands;
  }

  float cost_of(const Objective& objective) const {
    switch (objective.goal) {
      case Goal::kStructure:
        return is_met(state_, objective) ? 0 : structure_cost(c_.structures[objective.count]);
      case Goal::kPopulation: return population_cost(objective);
      case Goal::kDry: return dryness_cost(objective);
      default: return building_cost(objective);
    }
  }

 private:
  const Components& c_;
  const State& state_;
  // About the share of the game that is still to come.
  float ahead_;
  u64 abilities_ = 0;
};

}  // namespace lowlands::rising_tide
