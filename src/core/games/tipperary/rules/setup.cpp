// The table before anything is drawn, and the hometowns.
#include "lowlands/games/tipperary/rules/rules.hpp"

namespace lowlands::tipperary {

State opening(const Components& c) {
  State state{};
  state.bag = c.full_bag;
  for (int kind = 0; kind < std::ssize(c.bonus_kinds); ++kind) {
    state.bonus_pile[kind] = c.bonus_kinds[kind].count;
  }
  state.areas.fill({kNone, kNone});
  state.prompt = Prompt::kRefill;
  state.round = 1;
  state.wheel = state.marker = state.choice = state.bonus_tile = state.row = kNone;
  state.sheep_supply = c.wooden_sheep;
  state.tower_supply = c.towers;
  for (Player& player : state.players) player.side = kNone;
  return state;
}

void lay_hometown(const Components& c, State& state, int side) {
  Player& player = state.player();
  player.side = side;
  player.display = hometown(c, state, state.turn).display;
  player.flock = largest_flock(player.display);
  if (++state.turn < c.players) return;
  state.turn = 0;
  state.prompt = Prompt::kSpin;
}

}  // namespace lowlands::tipperary
