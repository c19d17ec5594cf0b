// One seat's turn: placing a piece and settling what it triggers.
#include "lowlands/games/tipperary/rules/rules.hpp"

namespace lowlands::tipperary {
namespace {

void owe_sheep(const Components& c, State& state, int earned) {
  int sheep = std::min(earned, state.sheep_supply - state.sheep_owed);
  if (c.bonus_sheep_cannot_wait && state.prompt == Prompt::kBonusTile) {
    sheep = std::min<int>(sheep, state.player().display.free_meadows().size());
    state.sheep_at_once = sheep;
  }
  state.sheep_owed += sheep;
}

// The shape has just been placed at the corner.
void trigger(const Components& c, State& state, const Shape& shape, Cell corner) {
  std::array<Cell, kTileSize> cells;
  u64 features = 0;
  for (int i = 0; i < kTileSize; ++i) {
    cells[i] = corner.moved(shape.parts[i].right, shape.parts[i].down);
    features |= bit(shape.parts[i].space);
  }
  const std::span<const Cell> fresh(cells.data(), shape.size);
  Player& player = state.player();
  const Display& display = player.display;
  // Nothing covers a pasture, so flocks only grow.
  if ((features & (bit(kWoodenSheep) | bit(kPasture) | bit(kDoublePasture))) != 0) {
    player.flock = std::max<int>(player.flock, largest_flock_at(display, fresh));
  }
  if ((features & (bit(kGrainField) | bit(kDistillery))) != 0) {
    const auto& track = c.whiskey_track;
    const int reached =
        std::min(player.barrel + whiskey_produced(display, fresh), c.last_whiskey_space());
    owe_sheep(c, state, track[reached].sheep_so_far - track[player.barrel].sheep_so_far);
    player.barrel = reached;
  }
  if (has_bit(features, kRuin)) {
    const int towers = std::min<int>(towers_earned(display, fresh), state.tower_supply);
    state.tower_supply -= towers;
    player.towers += towers;
  }
  if (has_bit(features, kBog)) {
    state.bonus_tiles_owed =
        std::min(state.bonus_tiles_owed + sites_founded(display, fresh), state.bonus_pile_size());
  }
}

// Goes on to what the seat is still owed, or else ends its turn.
void settle(const Components& c, State& state) {
  if (state.sheep_owed > 0 && !state.player().display.free_meadows().empty()) {
    state.prompt = Prompt::kWoodenSheep;
  } else if (state.bonus_tiles_owed > 0) {
    state.prompt = Prompt::kBonusDraw;
  } else {
    state.sheep_owed = 0;
    end_turn(c, state);
  }
}

}  // namespace

void apply(const Components& c, State& state, Move move) {
  const auto [verb, subject] = kMeanings<Verb>[move];
  switch (verb) {
    case Verb::kTile: state.choice = subject; break;
    case Verb::kRow: state.row = subject; break;
    case Verb::kColumn: place(c, state, {state.choice, {subject, state.row}}); break;
    case Verb::kTakeBonusTile: state.prompt = Prompt::kBonusDraw; break;
    default: offer_towers(c, state, turn_order(c, state).place_of(state.turn) + 1);
  }
}

void place(const Components& c, State& state, Placement placement) {
  const Shape& shape = piece(c, state, placement.choice);
  const Cell corner = placement.corner;
  Display& display = state.player().display;
  state.choice = state.row = state.bonus_tile = kNone;

  switch (state.prompt) {
    case Prompt::kTile: {
      Area& area = state.areas[area_of(c, state, state.turn)];
      const int slot = placement.choice / kOrientations;
      owe_sheep(c, state, c.tiles[area[slot]].symbols);
      area = {area[1 - slot], kNone};
      for (const Shape::Part part : shape.spaces()) {
        display.add(corner.moved(part.right, part.down), part.space);
      }
      break;
    }
    case Prompt::kWoodenSheep:
      --state.sheep_owed;
      state.sheep_at_once -= state.sheep_at_once > 0;
      --state.sheep_supply;
      display.replace(corner, display.shows(corner, kMeadow) ? kMeadow : kBonusMeadow,
                      kWoodenSheep);
      break;
    case Prompt::kBonusTile:
      if (display.shows(corner, kMeadow)) {
        display.replace(corner, kMeadow, shape.parts[0].space);
      } else {
        display.add(corner, shape.parts[0].space);
      }
      break;
    default:
      display.add(corner, kTower);
      --state.player().towers;
      return offer_towers(c, state, turn_order(c, state).place_of(state.turn));
  }
  trigger(c, state, shape, corner);
  settle(c, state);
}

}  // namespace lowlands::tipperary
