// The pieces of the rules that `lowlands bench` times by themselves.
#include "lowlands/games/arle/game.hpp"
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {

std::vector<Probe<Game>> Game::probes() const {
  return {
      {"buildings", "the buildings that the mover can pay for",
       [](const Game& game, const State& state) -> u64 {
         return affordable_buildings(game.c_, state.farm(), state.available);
       }},
      {"scoring", "the mover's scorepad",
       [](const Game& game, const State& state) -> u64 {
         return score(game.c_, state.farm()).total();
       }},
  };
}

}  // namespace lowlands::arle
