// The storm surge and the final scoring.
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {

SurgeGains surge_gains(const Components& c, const State& state, int seat) {
  SurgeGains gains;
  for (const int tile : Bits(tiles_of(state, seat) & c.surge_tiles)) {
    for (const Effect& effect : c.tiles[tile].effects) {
      if (!effect.scores() || !works(state, tile, effect)) continue;
      const int amount = counted_amount(c, state, tile, effect);
      switch (effect.kind) {
        case EffectKind::kGainVp: gains.vp += amount; break;
        case EffectKind::kGainCoins: gains.coins += amount; break;
        case EffectKind::kDikeSteps: gains.steps += amount; break;
        case EffectKind::kGainSheep: gains.sheep += amount; break;
        default: gains.breaches_forgiven += amount;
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
    farm.surge_vp = static_cast<i16>(std::clamp(gains.vp, -kMaxCoins, kMaxCoins));
    gain_coins(farm, gains.coins);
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
  return {.surge = state.surge_vp(seat),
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
  int best = 0;
  for (int seat = 1; seat < c.players; ++seat) {
    if (rank(best) < rank(seat)) best = seat;
  }
  return best;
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
