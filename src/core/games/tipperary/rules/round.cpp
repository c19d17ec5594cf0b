// Setup, the bag and the wheel, the sheep phase, and the order of turns.
#include "lowlands/games/tipperary/game.hpp"
#include "lowlands/games/tipperary/rules/effects.hpp"

namespace lowlands::tipperary {

State Game::initial() const {
  State state{};
  for (int tile = 0; tile < std::ssize(components_.tiles); ++tile) {
    state.bag[tile / 64] |= bit(tile % 64);
  }
  for (int kind = 0; kind < std::ssize(components_.bonus_kinds); ++kind) {
    state.bonus_pile[kind] = components_.bonus_kinds[kind].count;
  }
  state.areas.fill({kNone, kNone});
  state.phase = Phase::kRefill;
  state.round = 1;
  state.wheel = state.marker = state.choice = state.bonus_tile = state.row = kNone;
  state.sheep_supply = components_.wooden_sheep;
  state.tower_supply = components_.towers;
  for (Player& player : state.players) player.side = kNone;
  return state;
}

int Game::max_length() const {
  // A bonus tile may take a move to ask for it, and each seat may stop placing towers.
  return players_ * (3 * components_.rounds + 1) + 2 * components_.wooden_sheep +
         3 * components_.bonus_tiles + 2 * components_.towers;
}

int Game::area_to_refill(const State& state) {
  int area = 0;
  while (area < kAreas && state.areas[area][1] != kNone) ++area;
  return area;
}

int Game::tiles_placed(const State& state, int seat) const {
  if (state.phase >= Phase::kTower) return state.round;
  if (state.phase < Phase::kBonusDraw) return state.round - 1;
  const int done = turn_order(state, state.seat) + (state.phase != Phase::kTile);
  return state.round - (turn_order(state, seat) >= done);
}

void Game::odds(const State& state, Odds& odds) const {
  switch (state.phase) {
    case Phase::kRefill:
      odds.stream = kBagStream;
      for (int word = 0; word < std::ssize(state.bag); ++word) {
        for (const int index : Bits(state.bag[word])) odds.add(kTileDrawn + 64 * word + index, 1);
      }
      break;
    case Phase::kHometown:
      odds.stream = kSideStream;
      for (int side = 0; side < 2; ++side) odds.add(kSideUp + side, 1);
      break;
    case Phase::kSpin:
      odds.stream = kWheelStream;
      for (int stop = 0; stop < kAreas; ++stop) odds.add(kWheelStop + stop, 1);
      break;
    default:
      odds.stream = kBonusStream;
      for (int kind = 0; kind < kMaxBonusKinds; ++kind) {
        odds.add(kBonusDrawn + kind, state.bonus_pile[kind]);
      }
  }
}

void Game::resolve(State& state, Move outcome) const {
  switch (state.phase) {
    case Phase::kRefill: {
      const auto tile = static_cast<u8>(outcome - kTileDrawn);
      state.take_from_bag(tile);
      Area& area = state.areas[area_to_refill(state)];
      area = {std::min(area[0], tile), std::max(area[0], tile)};
      if (area_to_refill(state) < kAreas) break;
      state.phase = state.round == 1 ? Phase::kHometown : Phase::kSpin;
      break;
    }
    case Phase::kHometown: {
      Player& player = state.player();
      player.side = outcome - kSideUp;
      player.display = hometown(state, state.seat).display;
      player.flock = largest_flock(player.display);
      if (++state.seat < players_) break;
      state.seat = 0;
      state.phase = Phase::kSpin;
      break;
    }
    case Phase::kSpin:
      state.wheel = outcome - kWheelStop;
      state.phase = Phase::kTile;
      break;
    default:
      state.bonus_tile = outcome - kBonusDrawn;
      --state.bonus_pile[state.bonus_tile];
      --state.bonus_tiles_owed;
      state.phase = Phase::kBonusTile;
  }
}

void Game::deal(State& state, Generator& generator) const {
  while (state.phase == Phase::kRefill) {
    const auto rank = static_cast<int>(generator.draw(kBagStream, state.bag_size()));
    const int in_first = popcount(state.bag[0]);
    const int tile =
        rank < in_first ? nth_bit(state.bag[0], rank) : 64 + nth_bit(state.bag[1], rank - in_first);
    resolve(state, kTileDrawn + tile);
  }
  while (current_player(state) == kChance) {
    Odds chances;
    odds(state, chances);
    resolve(state, chances.draw(generator));
  }
}

u8 Game::marker_after_sheep_phase(const State& state) const {
  int largest = 0;
  for (int seat = 0; seat < players_; ++seat) {
    largest = std::max<int>(largest, state.players[seat].flock);
  }
  u64 leaders = 0;
  for (int seat = 0; seat < players_; ++seat) {
    leaders |= u64{state.players[seat].flock == largest} << seat;
  }
  if (popcount(leaders) == 1) return lowest_bit(leaders);
  return state.marker != kNone && has_bit(leaders, state.marker) ? state.marker : kNone;
}

void Game::end_turn(State& state) const {
  state.seat = state.seat + 1 == players_ ? 0 : state.seat + 1;
  state.phase = Phase::kTile;
  if (state.seat != bag_holder(state)) return;

  state.marker = marker_after_sheep_phase(state);
  state.wheel = kNone;
  if (state.round == components_.rounds) return offer_towers(state, 0);
  ++state.round;
  state.seat = bag_holder(state);
  state.phase = Phase::kRefill;
}

void Game::offer_towers(State& state, int first_in_order) const {
  state.phase = Phase::kTower;
  for (int order = first_in_order; order < players_; ++order) {
    state.seat = (bag_holder(state) + order) % players_;
    if (state.player().towers > 0) return;
  }
  state.phase = Phase::kOver;
  state.seat = kNone;
}

}  // namespace lowlands::tipperary
