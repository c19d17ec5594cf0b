// The starting position.
#include "lowlands/games/arle/game.hpp"
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {

void derive(const Components& c, State& state) {
  for (Farm& farm : std::span(state.farms).first(c.players)) {
    farm.empty_land = static_cast<u8>(count_empty_land(c, farm));
  }
  for (int i = 0; i < kSupplies; ++i) state.supply[i] = static_cast<u8>(count_supply(c, state, i));
  state.prompt = prompt_of(c, state);
}

State Game::initial() const {
  State state{};
  for (int seat = 0; seat < c_.players; ++seat) state.farms[seat] = c_.start;
  state.available = chosen_ | buildings_of(kMajorCraft) | buildings_of(kLargeBuilding);
  if (setup_ != Setup::kRandom || next_deck(c_, state) < 0) state.phase = Phase::kPlacement;
  derive(c_, state);
  return state;
}

}  // namespace lowlands::arle
