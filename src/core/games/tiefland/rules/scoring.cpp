// The storm surge and the final scoring.
#include <ranges>

#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {
namespace {

// The flock leaves the neighbours with the least room first, which empties the most of them.
int empty_neighbours(const Components& c, const State& state, int seat, int space) {
  const Farm& farm = state.farms[seat];
  const Housing housing(c, state, seat);
  const auto room = [&](int neighbour) { return housing.room(bit(neighbour) & farm.enclosed); };
  int spare = farm.capacity - farm.sheep;
  int empty = 0;
  for (Spaces left = neighbours(bit(space)) & ~farm.tiled; left != 0; ++empty) {
    int smallest = lowest_bit(left);
    for (const int neighbour : Bits(left)) {
      if (room(neighbour) < room(smallest)) smallest = neighbour;
    }
    spare -= room(smallest);
    if (spare < 0) break;
    left ^= bit(smallest);
  }
  return empty;
}

}  // namespace

SurgeGains surge_gains(const Components& c, const State& state, int seat) {
  const Farm& farm = state.farms[seat];
  SurgeGains gains;
  for (const int tile : Bits(tiles_of(state, seat) & c.surge_tiles)) {
    const int space = space_of(state.tiles[tile]);
    for (const Effect& effect : c.tiles[tile].effects) {
      if (!effect.works(has_bit(farm.enclosed, space))) continue;
      const auto times = [&](int count) { return effect.amount * (count / effect.per); };
      switch (effect.kind) {
        case EffectKind::kVpPerCoins: gains.vp += times(farm.coins); break;
        case EffectKind::kVpPerPasture: gains.vp += times(farm.pastures().size()); break;
        case EffectKind::kVpPerFeature:
          gains.vp += times(popcount(farm.tiled ^ farm.buildings));
          break;
        case EffectKind::kVpPerEmptyNeighbour:
          gains.vp += times(empty_neighbours(c, state, seat, space));
          break;
        case EffectKind::kStepsPerDikePoints: gains.steps += times(dike_points(state, seat)); break;
        case EffectKind::kSheepPerSheep: gains.sheep += times(farm.sheep); break;
        case EffectKind::kDiscardBreaches: gains.breaches_forgiven += effect.amount; break;
        default: break;
      }
    }
  }
  return gains;
}

void take_surge_gains(const Components& c, State& state) {
  int seat = state.first;
  do {
    Farm& farm = state.farms[seat];
    const SurgeGains gains = surge_gains(c, state, seat);
    farm.surge_vp = std::min(gains.vp, kMaxCoins);
    farm.sheep = std::min(farm.sheep + gains.sheep, kMaxCount);
    move_marker(state, seat, gains.steps);
    if (state.breaches[seat] <= gains.breaches_forgiven) state.breaches[seat] = 0;
    seat = next_seat(c, seat);
  } while (seat != state.first);
  await(state, Prompt::kSurgeLosses);
}

void take_surge_losses(const Components& c, State& state) {
  for (int seat = 0; seat < c.players && !dike_holds(c, state); ++seat) {
    Farm& farm = state.farms[seat];
    const int lost = std::min(farm.sheep, state.breaches[seat]);
    farm.sheep -= lost;
    farm.coins -= (state.breaches[seat] - lost) * c.sheep_value[state.value];
  }
  state.breaches = {};
  await(state, Prompt::kOver);
}

Scorepad scorepad(const Components& c, const State& state, int seat) {
  const Farm& farm = state.farms[seat];
  int tiles = 0;
  for (const int tile : Bits(tiles_of(state, seat))) tiles += c.tiles[tile].vp;
  return {.surge = farm.surge_vp,
          .dike = dike_points(state, seat) * c.dike_value[state.value],
          .sheep = farm.sheep * c.sheep_value[state.value],
          .tiles = tiles,
          .coins = farm.coins,
          .cards = farm.hand.total() / 2};
}

int winner(const Components& c, const State& state) {
  const auto rank = [&](int seat) {
    return std::pair{scorepad(c, state, seat).total(), standing(state, seat)};
  };
  return std::ranges::max(std::views::iota(0, c.players), {}, rank);
}

PerSeat Game::scores(const State& state) const {
  PerSeat scores{};
  for (int seat = 0; seat < c_.players; ++seat) {
    scores[seat] = static_cast<float>(scorepad(c_, state, seat).total());
  }
  return scores;
}

PerSeat Game::returns(const State& state) const {
  PerSeat returns{};
  returns[winner(c_, state)] = 1;
  return returns;
}

}  // namespace lowlands::tiefland
