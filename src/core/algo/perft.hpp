// Counts the paths of a given length, branching on moves and on chance outcomes alike.
#pragma once

#include "lowlands/base/parallel.hpp"
#include "lowlands/game.hpp"

namespace lowlands {

// `depth` is at least 1. A game that ends early adds nothing.
template <HasRules G>
u64 perft(const G& game, const typename G::State& state, int depth, Stop& stop) {
  const int player = game.current_player(state);
  if (player == kTerminal) return 0;
  if (depth >= 4) stop.check();
  u64 paths = 0;
  if (player == kChance) {
    Odds odds;
    game.odds(state, odds);
    if (depth == 1) return odds.entries().size();
    for (const Odds::Entry& entry : odds.entries()) {
      typename G::State child = state;
      game.resolve(child, entry.outcome);
      paths += perft(game, child, depth - 1, stop);
    }
    return paths;
  }
  const typename G::Moves moves = game.legal_moves(state);
  if (depth == 1) return static_cast<u64>(moves.count());
  moves.for_each([&](Move move) {
    typename G::State child = state;
    game.apply(child, move);
    paths += perft(game, child, depth - 1, stop);
  });
  return paths;
}

}  // namespace lowlands
