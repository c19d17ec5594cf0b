// Sampled chance, and games of uniform random moves.
#pragma once

#include "lowlands/game.hpp"

namespace lowlands {

// Draws until a seat is to move or the game is over.
template <HasRules G>
void deal(const G& game, typename G::State& state, Generator& generator) {
  if constexpr (HasFastDeal<G>) {
    game.deal(state, generator);
  } else {
    while (game.current_player(state) == kChance) {
      Odds odds;
      game.odds(state, odds);
      game.resolve(state, odds.draw(generator));
    }
  }
}

template <HasRules G>
void play(const G& game, typename G::State& state, Move move, Generator& generator) {
  game.apply(state, move);
  deal(game, state, generator);
}

// Plays to the end, and returns the number of seats' moves.
template <HasRules G>
int play_out(const G& game, typename G::State& state, Generator& generator, Rng rng) {
  int moves = 0;
  deal(game, state, generator);
  for (; game.current_player(state) != kTerminal; ++moves) {
    play(game, state, random_move(game.legal_moves(state), rng), generator);
  }
  return moves;
}

}  // namespace lowlands
