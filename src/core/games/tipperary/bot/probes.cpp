// The pieces of the rules that `lowlands bench` times by themselves.
#include "lowlands/games/tipperary/game.hpp"
#include "lowlands/games/tipperary/rules/placement.hpp"

namespace lowlands::tipperary {

std::vector<Probe<Game>> Game::probes() {
  return {
      {"placements", "list every whole placement of what the seat is placing",
       [](const Game& game, const State& state) {
         u64 sum = 0;
         for_each_placement(game.c_, state,
                            [&](Placement one, const Shape&) { sum += one.corner.row; });
         return sum;
       }},
      {"flocks", "find the largest flock of one display",
       [](const Game&, const State& state) -> u64 {
         return largest_flock(state.players[0].display);
       }},
      {"rectangle", "find the largest rectangle of one display",
       [](const Game&, const State& state) -> u64 {
         return largest_rectangle(state.players[0].display).area();
       }},
  };
}

}  // namespace lowlands::tipperary
