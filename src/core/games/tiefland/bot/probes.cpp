// The pieces of the rules that `lowlands bench` times by themselves.
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {

std::vector<Probe<Game>> Game::probes() {
  return {
      {"enclosure", "the pasture spaces of one farm, from its fences and buildings",
       [](const Game&, const State& state) -> u64 {
         return enclosure(state.farm().fences, state.farm().buildings);
       }},
      {"flood and dike", "a copy of the state, a flood card, and the high tide's payments",
       [](const Game& game, const State& state) -> u64 {
         State after = state;
         after.flood += game.c_.flood_values[highest_bit(state.flood_deck | 1)];
         high_tide(game.c_, after);
         u64 paid = std::bit_cast<u32>(after.breaches) + after.value;
         for (const Farm& farm : after.farms) paid += farm.coins;
         return paid;
       }},
      {"move generation",
       "the legal moves of one decision; in play, `apply` lists them and the state keeps them",
       [](const Game& game, const State& state) { return list_options(game.c_, state); }},
  };
}

}  // namespace lowlands::tiefland
