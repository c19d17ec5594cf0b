// The evaluation: the forecast's water, lasting assets, and the way left to each objective.
#include "lowlands/games/rising_tide/bot/evaluation.hpp"

#include <algorithm>

#include "lowlands/base/math.hpp"
#include "lowlands/games/rising_tide/bot/weights.hpp"

namespace lowlands::rising_tide {
namespace {

constexpr float kDecided = 1e6F;
// An objective that can no longer be met.
constexpr float kHopeless = 200;

constexpr float real(int number) { return static_cast<float>(number); }
constexpr float nearness(int actions) { return 1 / real(1 + actions); }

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
    return assets() + hands() - cost * (1 + kWeights.urgency * (1 - ahead_));
  }

 private:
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
    float lasting = kWeights.station * real(popcount(state_.buildings[kStation] & state_.low)) +
                    kWeights.port * square_root(real(ports)) +
                    kWeights.role_port * real(static_cast<int>(needs_port && ports > 0)) +
                    kWeights.dike * real(c_.dikes - state_.dike_supply);
    for (const int sea : Bits(c_.seas)) {
      lasting += kWeights.sea_dike * real((state_.diked & c_.locations_of[sea]).count());
      if (has_bit(state_.low, sea)) lasting += kWeights.closed_sea;
    }
    int deep = 0;
    for (int seat = 0; seat < c_.players; ++seat) {
      const Spaces near = c_.within[state_.pawns[seat]][1] & state_.low;
      deep += static_cast<int>((near & state_.water.over[1]) != 0) +
              static_cast<int>((near & state_.water.over[2]) != 0);
    }
    return lasting * ahead_ + kWeights.near_water * real(deep);
  }

  // What an event must gain to be played.
  static float worth_keeping(Effect effect) {
    switch (effect) {
      case Effect::kExtraActions:
      case Effect::kDelayStorms: return -1;
      case Effect::kGatherPawns:
      case Effect::kMovePawnsBeside:
      case Effect::kShieldRegion: return kWeights.pawn_event;
      case Effect::kSwapCards:
      case Effect::kGiveCards: return kWeights.card_event;
      default: return kWeights.board_event;
    }
  }

  float hands() const {
    float value = 0;
    for (int seat = 0; seat < c_.players; ++seat) {
      value += kWeights.card * real(state_.hands[seat].size());
      for (const int event : Bits(state_.events[seat])) {
        value += kWeights.event * worth_keeping(c_.tasks[kFirstEventTask + event].effect);
      }
    }
    return value;
  }

  // The risk that `need` cards never come, if `expected` are likely to.
  static float shortage(int need, float expected) {
    if (need <= 0) return 0;
    const float gap = kWeights.shortage_slope * (real(need) - expected);
    return kWeights.shortage * (gap < 0 ? exponential(gap) : 1 + gap);
  }

  // Since hands are small, a set's last cards are worth more than its first.
  static float set_cost(int need, int size, float expected) {
    const float done = real(size - need) / real(size);
    const float steeper = (kWeights.last_cards - kWeights.first_cards) * (1 + done) / 2;
    return real(need) * (kWeights.first_cards + steeper) + shortage(need, expected);
  }

  // From 0 to about 1: how close a seat is to taking one of these cards from another.
  float chance_to_trade(int seat, Cards wanted) const {
    float best = 0;
    for (int other = 0; other < c_.players; ++other) {
      if (other == seat) continue;
      for (const int region : Bits((state_.hands[other] & wanted).regions())) {
        const float taker = nearness(journey(seat, region));
        const float giver = nearness(journey(other, region));
        best = std::max(
            best, kWeights.trader_near * (taker + giver) + kWeights.traders_meet * taker * giver);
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
    const float traded = std::min(kWeights.traded_share, 1.0F) *
                         (real(to_come + in_hands - own) - drawn + real(lost) / 2);
    const float cards = set_cost(need, structure.cards, drawn + traded);
    float cost =
        kWeights.unbuilt + cards - kWeights.spare_card * real(std::min(in_hands - own, need));
    if (need <= 1) {
      const float weight = need == 0 ? kWeights.journey : kWeights.early_journey;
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
    return kWeights.missing_population * real(missing) + shortage(missing, real(expected)) +
           kWeights.missing_room * real(std::max(missing - room, 0)) -
           kWeights.population_card * real(std::min(ready, missing)) - kWeights.errand * errands;
  }

  // Water comes back, so dryness matters most once all else is done.
  float dryness_cost(const Objective& objective) const {
    const Locations gaps = objective.locations - state_.diked;
    const int missing = state_.water.total(objective.regions) + gaps.count();
    if (missing == 0) return 0;
    const int unmet = popcount(state_.objectives & ~met_objectives(c_, state_));
    float cost = real(missing) * (kWeights.missing_dryness + kWeights.last_dryness / real(unmet));
    Spaces work = objective.regions & state_.wet();
    gaps.for_each([&](int at) { work |= bit(c_.sides[at][0]) | bit(c_.sides[at][1]); });
    for (int seat = 0; seat < c_.players; ++seat) {
      const auto& within = c_.within[state_.pawns[seat]];
      const auto drives =
          std::ranges::count_if(within, [&](Spaces near) { return (near & work) == 0; });
      cost += kWeights.errand * real(static_cast<int>(drives)) / real(unmet);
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
    return kWeights.missing_building * real(missing) + shortage(missing, real(expected)) -
           kWeights.building_card * real(std::min(popcount(ready), missing)) -
           2 * kWeights.errand * errands;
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

  const Components& c_;
  const State& state_;
  // About the share of the game that is still to come.
  float ahead_;
  u64 abilities_ = 0;
};

// A hash of all that a forecast reads and a move can change.
u64 board_key(const State& state) {
  struct Board {
    Water water;
    Population population;
    Basins low, stations, shielded, operated;
    std::array<u8, kMaxLocations> dikes;
    u16 sandbags;
  };
  const Board board{
      state.water,    state.population, state.low,   static_cast<Basins>(state.buildings[kStation]),
      state.shielded, state.operated,   state.dikes, state.sandbags};
  u64 key = 0;
  for (const u64 word : std::bit_cast<std::array<u64, sizeof(Board) / 8>>(board)) {
    key = std::rotl(key ^ word, 27) * kGoldenRatio;
  }
  return mix(key);
}

}  // namespace

float Evaluator::forecast_cost(const State& state) const {
  const Forecast::Means means = forecast_.run(state);
  float cost = 0;
  float weights = 0;
  float weight = 1;
  for (int turn = 0; turn < means.turns; ++turn) {
    // The players will have done something about a later turn's water.
    const float margin = kWeights.margin - kWeights.margin_decay * real(turn);
    const float excess = std::max(means.water[turn] + margin - real(c_.water_cubes), 0.0F);
    cost += weight * (means.water[turn] + kWeights.alarm * excess * excess);
    weights += weight;
    weight *= kWeights.discount;
  }
  return cost / weights + kWeights.unwanted_water * means.unwanted_water +
         kWeights.crowding_water * means.crowding_water +
         kWeights.population_at_risk * means.population_lost;
}

float Evaluator::water_cost(const State& state) {
  const u64 key = board_key(state);
  const auto check = static_cast<u32>(key >> 32) | 1;
  Remembered& slot = remembered_[key % remembered_.size()];
  if (slot.check != check) {
    slot = {check, forecast_cost(state)};
    ++forecasts_;
  }
  return slot.cost;
}

float Evaluator::value(const State& state) {
  if (state.phase == Phase::kOver) return state.ending == Ending::kWon ? kDecided : -kDecided;
  return Prospects(c_, state).value() - water_cost(state) -
         kWeights.population_lost * real(state.population_lost);
}

// An action that is left counts as a cube.
float Evaluator::win_chance(const State& state) {
  return logistic(kWeights.win_slope * (value(state) + real(state.actions)) +
                  kWeights.win_intercept);
}

}  // namespace lowlands::rising_tide
