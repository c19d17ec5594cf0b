// The starting position, and the draw of the buildings: the game's only chance.
#include "lowlands/games/arle/game.hpp"
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {

int next_deck(const Components& c, const State& state) {
  for (int deck = 0; deck < std::ssize(kDrawn); ++deck) {
    if (popcount(state.available & buildings_of(kDrawn[deck])) < c.draws[deck]) return deck;
  }
  return -1;
}

State Game::initial() const {
  State state{};
  for (int seat = 0; seat < c_.players; ++seat) state.farms[seat] = c_.start;
  for (int supply = 0; supply < kSupplies; ++supply) {
    state.supply[supply] = static_cast<u8>(count_supply(c_, state, supply));
  }
  state.available = chosen_ | buildings_of(kMajorCraft) | buildings_of(kLargeBuilding);
  if (setup_ != Setup::kRandom || next_deck(c_, state) < 0) state.phase = Phase::kPlacement;
  proceed(c_, state);
  return state;
}

void Game::odds(const State& state, Odds& odds) const {
  odds.stream = next_deck(c_, state);
  for (const int building : Bits(buildings_of(kDrawn[odds.stream]) & ~state.available)) {
    odds.add(move_of(Verb::kDraw, popcount(kDrawable & low_bits(building))), 1);
  }
}

void Game::resolve(State& state, Move outcome) const {
  state.available |= bit(kMeanings[outcome].subject);
  if (next_deck(c_, state) >= 0) return;
  state.phase = Phase::kPlacement;
  proceed(c_, state);
}

}  // namespace lowlands::arle
