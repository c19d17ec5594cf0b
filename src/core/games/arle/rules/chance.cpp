// The draw of the buildings, which is the game's only chance.
#include "lowlands/games/arle/game.hpp"
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {

int next_deck(const Components& c, const State& state) {
  for (int deck = 0; deck < std::ssize(kDrawn); ++deck) {
    if (popcount(state.available & buildings_of(kDrawn[deck])) < c.draws[deck]) return deck;
  }
  return -1;
}

void Game::odds(const State& state, Odds& odds) const {
  odds.stream = next_deck(c_, state);
  for (const int building : Bits(buildings_of(kDrawn[odds.stream]) & ~state.available)) {
    odds.add(move_of(Verb::kDraw, popcount(kDrawable & low_bits(building))), 1);
  }
}

void Game::resolve(State& state, Move outcome) const {
  state.available |= bit(drawn_building(outcome));
  if (next_deck(c_, state) >= 0) return;
  state.phase = Phase::kPlacement;
  proceed(c_, state);
}

}  // namespace lowlands::arle
