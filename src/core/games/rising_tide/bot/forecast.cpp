// Dealing the futures of a forecast, and playing them on a board.
#include "lowlands/games/rising_tide/bot/forecast.hpp"

#include <algorithm>

namespace lowlands::rising_tide {
namespace {

constexpr int kFutures = 64;
constexpr Futures kEveryFuture = ~Futures{0};
// Further dikes in one location, and further degradings of one region in a turn, are ignored.
constexpr int kDeepest = 3;
constexpr int kLongestPath = 2;

// A turn's draws: its Player cards, its Major Breaches and its other Dike Failure cards.
constexpr int kDrawsOfTurn = 2 * kMaxCount + kMaxSeaLevel;
constexpr int kDraws = Forecast::kTurns * kDrawsOfTurn;

int pick_evenly(int future, int draw, int cards) {
  static const auto kPlaces = [] {
    std::array<std::array<u8, kFutures>, kDraws> places{};
    Rng rng(0);
    for (auto& order : places) {
      for (int i = 0; i < kFutures; ++i) {
        order[i] = 4 * i + rng.below(4);
        std::swap(order[i], order[rng.below(i + 1)]);
      }
    }
    return places;
  }();
  return (2 * kPlaces[draw % kDraws][future] + 1) * cards / (8 * kFutures);
}

int turns_to_forecast(const Components& c, const State& state) {
  if (state.phase == Phase::kSetup) return Forecast::kTurns;
  return std::clamp(turns_left(c, state), 1, Forecast::kTurns);
}

// A number for each future. Word n holds bit n of them all.
class Tally {
 public:
  // Adds a count that is kept as "more than 0", "more than 1" and so on.
  void add(const std::array<Futures, kMaxSeaLevel>& over) {
    const std::array<Futures, kBits> addend{over[0] ^ over[1] ^ over[2] ^ over[3],
                                            over[1] ^ over[3], over[3]};
    Futures carry = 0;
#pragma GCC unroll 7
    for (int n = 0; n < kBits; ++n) {
      const Futures odd = bits_[n] ^ addend[n];
      const Futures both = bits_[n] & addend[n];
      bits_[n] = odd ^ carry;
      carry = both | (odd & carry);
    }
  }
  int sum() const {
    int total = 0;
    for (int n = 0; n < kBits; ++n) total += popcount(bits_[n]) << n;
    return total;
  }
  Futures above(int limit) const {
    limit = std::clamp(limit, 0, (1 << kBits) - 1);
    Futures more = 0;
    for (int n = 0; n < kBits; ++n) more = has_bit(limit, n) ? more & bits_[n] : more | bits_[n];
    return more;
  }

 private:
  static constexpr int kBits = 7;
  static_assert(kMaxBasins * kMaxSeaLevel < 1 << kBits);
  std::array<Futures, kBits> bits_{};
};

constexpr Futures all_if(bool holds) { return holds ? kEveryFuture : 0; }

// Adds one to a count that is kept as "more than 0", "more than 1" and so on.
template <std::size_t Size>
void count_up(std::array<Futures, Size>& over, Futures futures) {
  for (int n = kDeepest - 1; n > 0; --n) over[n] |= over[n - 1] & futures;
  over[0] |= futures;
}

// Only Storms matter here, so the other cards stay in the pool.
bool draws_storm(PlayerDeck& deck, auto below) {
  if (deck.revealed_count > 0) return take_revealed(deck) == kStorm;
  if (deck.piles[0] == 0) return false;
  const bool is_storm = has_bit(deck.storms, 0) && below(deck.piles[0]) == 0;
  if (is_storm) deck.storms &= ~1U;
  shorten_top_pile(deck);
  return is_storm;
}

int draw_failure(State& state, Phase phase, auto below) {
  state.phase = phase;
  if (state.layer_count == 0) restack(state);
  const Cards layer = state.layers[failure_layer(state)];
  const int region = layer.nth(below(layer.size()));
  take_failure_card(state, region);
  return region;
}

}  // namespace

// How often each region is degraded in one turn.
struct Forecast::Dealt {
  std::array<std::array<Futures, kDeepest>, kMaxLowRegions> times{};

  std::vector<Degrading> listed() const {
    std::vector<Degrading> list;
    list.reserve(std::size_t{kDeepest} * kMaxLowRegions);
    for (int n = 0; n < kDeepest; ++n) {
      for (int region = 0; region < kMaxLowRegions; ++region) {
        if (times[region][n] != 0) list.push_back({times[region][n], region});
      }
    }
    return list;
  }
};

Forecast::Forecast(const Components& c, const State& state, auto below)
    : c_(c), turns_(turns_to_forecast(c, state)), pumps_are_due_(state.phase <= Phase::kPumps) {
  for (const int index : Bits(state.objectives)) {
    const Objective& objective = c.objectives[index];
    if (objective.goal == Goal::kDry) wanted_dry_ |= objective.regions;
    if (objective.goal == Goal::kPopulation) wanted_peopled_ |= objective.regions;
  }
  deal(state, below);
  rank_dikes(state);
}

Forecast::Forecast(const Components& c, const State& state, Rng& rng)
    : Forecast(c, state, [&rng](int, int, int cards) { return rng.below(cards); }) {}

Forecast::Forecast(const Components& c, const State& state)
    : Forecast(c, state,
               [](int future, int draw, int cards) { return pick_evenly(future, draw, cards); }) {}

void Forecast::deal(const State& state, auto below) {
  std::array<Dealt, kTurns> dealt;
  Dealt breaches;
  for (int index = 0; index < kFutures; ++index) {
    State future = state;
    for (int turn = 0; turn < turns_; ++turn) {
      const auto draw = [&](int number) {
        return [&, number](int cards) { return below(index, turn * kDrawsOfTurn + number, cards); };
      };
      const Phase from = turn == 0 ? state.phase : Phase::kActions;
      int storms = turn == 0 ? state.storms : 0;
      for (int cards = from < Phase::kDraw ? c_.cards_drawn : state.draws; cards > 0; --cards) {
        storms += static_cast<int>(draws_storm(future.deck, draw(cards - 1)));
      }
      for (; storms > 0 && future.layer_count < kMaxLayers; --storms) {
        raise_sea_marker(c_, future);
        const int region = draw_failure(future, Phase::kStorms, draw(kMaxCount + storms - 1));
        restack(future);
        for (int i = 0; i < c_.breach_degrades; ++i) {
          count_up(dealt[turn].times[region], bit(index));
          if (turn == 0) count_up(breaches.times[region], bit(index));
        }
      }
      const int level = sea_level(c_, future);
      for (int n = 0; n < level; ++n) weather_[turn].sea[n] |= bit(index);
      for (int cards = from < Phase::kDikesFail ? level : state.failures; cards > 0; --cards) {
        const int region = draw_failure(future, Phase::kDikesFail, draw(kDrawsOfTurn - cards));
        count_up(dealt[turn].times[region], bit(index));
      }
    }
  }
  for (int turn = 0; turn < turns_; ++turn) weather_[turn].degradings = dealt[turn].listed();
  first_breaches_ = breaches.listed();
}

void Forecast::rank_dikes(const State& state) {
  const Water water = flowed(state, state.water);
  const auto held_back = [&](int location) {
    const auto [one, other] = c_.sides[location];
    const bool faces_sea = ((bit(one) | bit(other)) & ~state.low) != 0;
    return faces_sea ? kMaxSeaLevel : std::abs(water.at(one) - water.at(other));
  };
  for (int cubes = 0; cubes <= kMaxSeaLevel; ++cubes) {
    c_.locations.for_each([&](int location) {
      if (held_back(location) == cubes) expendable_.push_back(location);
    });
  }
}

// The map in every future.
class Forecast::Board {
 public:
  Board(const Components& c, const State& state, const std::vector<u8>& expendable)
      : c_(c), state_(state), locations_(c.locations.count()) {
    for (int basin = 0; basin < kMaxBasins; ++basin) {
      for (int n = 0; n < kMaxSeaLevel; ++n) {
        water_[basin][n] = all_if(has_bit(state.water.over[n], basin));
      }
    }
    for (int n = 0; n < kRegionCapacity; ++n) {
      for (const int region : Bits(state.population.over[n])) people_[region][n] = kEveryFuture;
    }
    for (int location = 0; location < locations_; ++location) {
      dikes_[location] = all_if(state.dikes[location] > 0);
      for (int n = 1; n < std::min<int>(state.dikes[location], kDeepest); ++n) {
        enlist(location, n * kMaxLocations + location);
      }
    }
    for (const int location : expendable) {
      if (state.dikes[location] > 0) enlist(location, location);
    }
  }

  void raise_seas(const std::array<Futures, kMaxSeaLevel>& level) {
    for (const int sea : Bits(c_.seas & ~state_.low)) {
      for (int n = 0; n < kMaxSeaLevel; ++n) water_[sea][n] |= level[n];
    }
  }

  void degrade(int region, Futures futures) {
    const Defences& own = defences_[region];
    for (int i = 0; i < own.count; ++i) {
      const Futures failing = futures & dikes_[own.dikes[i]];
      dikes_[own.dikes[i]] ^= failing;
      futures ^= failing;
    }
    const Futures flooding = futures & water_[region][kRegionCapacity - 1];
    count_up(water_[region], futures);
    if (flooding == 0) return;
    for (const auto [location, other] : c_.crossings[region]) {
      if (has_bit(state_.low, other)) count_up(water_[other], flooding & ~dikes_[location]);
    }
  }

  void flow(Basins shielded) {
    Futures highest = 0;
    for (const int sea : Bits(c_.seas)) highest |= water_[sea][kRegionCapacity];
    for (int n = highest != 0 ? kRegionCapacity : kRegionCapacity - 1; n > 0; --n) {
      std::array<Futures, kMaxBasins> reached{};
      for (int location = 0; location < locations_; ++location) {
        const auto [one, other] = c_.sides[location];
        reached[one] |= water_[other][n] & ~dikes_[location];
        reached[other] |= water_[one][n] & ~dikes_[location];
      }
      for (const int region : Bits(shielded)) reached[region] = 0;
      for (int basin = 0; basin < kMaxBasins; ++basin) {
        water_[basin][n - 1] |= water_[basin][n] | reached[basin];
      }
    }
  }

  // Each station takes a cube from the deepest region near it that the sea would not refill.
  void pump(Basins stations) {
    if (stations == 0) return;
    std::array<std::array<Futures, kRegionCapacity>, kMaxBasins> refilled{};
    for (const int sea : Bits(c_.seas & ~state_.low)) {
      for (const auto [location, region] : c_.crossings[sea]) {
        for (int n = 0; n < kRegionCapacity; ++n) {
          refilled[region][n] |= water_[sea][n + 1] & ~dikes_[location];
        }
      }
    }
    for (const int station : Bits(stations)) {
      std::array<Futures, kMaxBasins> reach{};
      Futures waiting = reach[station] = water_[station][0];
      const Basins near = trace_paths(station, reach);
      for (int n = kRegionCapacity - 1; n >= 0 && waiting != 0; --n) {
        for (const int region : Bits(near)) {
          const Futures on_top = water_[region][n] & ~water_[region][n + 1];
          const Futures taken = waiting & reach[region] & on_top & ~refilled[region][n];
          water_[region][n] ^= taken;
          waiting ^= taken;
        }
      }
    }
  }

  Tally cubes(Basins basins) const {
    Tally total;
    for (const int basin : Bits(basins)) total.add(water_[basin]);
    return total;
  }

  // Returns the population cubes that leave, summed over all futures.
  int displace() {
    int lost = 0;
    for (const int region : Bits(state_.population.over[0])) {
      for (int n = 0; n < kRegionCapacity; ++n) {
        const Futures crowded = people_[region][n] & water_[region][kRegionCapacity - 1 - n];
        people_[region][n] ^= crowded;
        lost += popcount(crowded);
      }
    }
    return lost;
  }

 private:
  // A region's dikes in the order in which they fail.
  struct Defences {
    static constexpr int kMost = 15;
    u8 count = 0;
    std::array<u8, kMost> dikes{};
  };

  // Extends `reach` from a station, and returns the regions that it comes to in any future.
  Basins trace_paths(int station, std::array<Futures, kMaxBasins>& reach) const {
    Basins seen = bit(station);
    Basins edge = seen;
    for (int step = 0; step < kLongestPath; ++step) {
      Basins found = 0;
      for (const int region : Bits(edge)) {
        for (const auto [location, other] : c_.crossings[region]) {
          const Futures path = reach[region] & ~dikes_[location] & water_[other][0];
          reach[other] |= path;
          found |= Basins{path != 0} << other;
        }
      }
      edge = found & state_.low & ~seen;
      seen |= edge;
    }
    return seen;
  }

  void enlist(int location, int dike) {
    dikes_[dike] = kEveryFuture;
    for (const int side : c_.sides[location]) {
      Defences& own = defences_[side];
      if (own.count < Defences::kMost) own.dikes[own.count++] = dike;
    }
  }

  const Components& c_;
  const State& state_;
  int locations_;
  std::array<std::array<Futures, kMaxSeaLevel>, kMaxBasins> water_{};
  std::array<std::array<Futures, kRegionCapacity>, kMaxLowRegions> people_{};
  // The lowest dike of each location, then the second of each, then the third.
  std::array<Futures, std::size_t{kDeepest} * kMaxLocations> dikes_{};
  std::array<Defences, kMaxBasins> defences_;
};

Forecast::Means Forecast::run(const State& state) const {
  const auto mean = [](int total) { return static_cast<float>(total) / kFutures; };
  Board board(c_, state, expendable_);
  Means means{.turns = turns_};
  Futures overflowed = 0;
  for (int turn = 0; turn < turns_; ++turn) {
    const bool is_first = turn == 0;
    const Basins idle = !is_first ? 0 : pumps_are_due_ ? state.operated : state.low;
    board.pump(state.buildings[kStation] & state.low & ~idle);
    board.raise_seas(weather_[turn].sea);
    const bool is_spared = is_first && state.sandbags != 0;
    for (const Degrading& card : is_spared ? first_breaches_ : weather_[turn].degradings) {
      board.degrade(card.region, card.futures);
    }
    board.flow(is_first ? state.shielded : 0);
    const Tally cubes = board.cubes(c_.low | c_.seas);
    overflowed |= cubes.above(c_.water_cubes);
    means.water[turn] = mean(cubes.sum());
    means.overflow[turn] = mean(popcount(overflowed));
    means.unwanted_water += mean(board.cubes(wanted_dry_).sum());
    means.crowding_water += mean(board.cubes(wanted_peopled_).sum());
    means.population_lost += mean(board.displace());
  }
  return means;
}

}  // namespace lowlands::rising_tide
