#include "lowlands/games/tipperary/bot/landscape.hpp"

namespace lowlands::tipperary {
namespace {

// The spaces at which a ruin would complete a new line of three, along one axis.
Patch line_ends(const Patch& ruins, auto ahead, auto back) {
  const Patch after_one = ahead(ruins);
  const Patch before_one = back(ruins);
  const Patch after_two = ahead(ruins & after_one);
  const Patch before_two = back(ruins & before_one);
  const Patch extending = ahead(ruins & after_two) | back(ruins & before_two);
  return (after_two | before_two | (after_one & before_one)) & ~extending;
}

// The towers that such a seat has left are worthless.
bool has_placed_towers(const Components& c, const State& state, int seat) {
  const Seats order = turn_order(c, state);
  return state.prompt == Prompt::kTower && order.place_of(seat) < order.place_of(state.turn);
}

}  // namespace

Means::Means(const Components& c, const State& state, int seat)
    : tiles(c.rounds - tiles_placed(c, state, seat)),
      tile_size(c.mean_tile_size),
      towers(has_placed_towers(c, state, seat) ? 0 : state.players[seat].towers),
      bonus_tiles(seat == state.turn ? state.bonus_tiles_owed : 0) {}

Landscape::Landscape(const Display& display, const HometownSide& hometown)
    : taken(display.occupied()),
      open(taken.outside()),
      holes(~(taken | open)),
      meadows(display.free_meadows()),
      pastures(display.pastures()),
      doubles(display.showing(kDoublePasture)),
      grain(display.showing(kGrainField)),
      distilleries(display.showing(kDistillery)),
      ruins(display.showing(kRuin)),
      bogs(display.showing(kBog)),
      unexplored(Patch(hometown.surroundings) & ~taken) {}

Patch Landscape::tower_sites() const {
  return line_ends(
             ruins, [](const Patch& set) { return set.east(); },
             [](const Patch& set) { return set.west(); }) |
         line_ends(
             ruins, [](const Patch& set) { return set.south(); },
             [](const Patch& set) { return set.north(); });
}

}  // namespace lowlands::tipperary
