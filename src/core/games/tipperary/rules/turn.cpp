// One seat's turn: placing a piece and settling what it triggers.
#include "lowlands/games/tipperary/game.hpp"
#include "lowlands/games/tipperary/rules/effects.hpp"

namespace lowlands::tipperary {
namespace {

void owe_sheep(State& state, int sheep) {
  state.sheep_owed = std::min<int>(state.sheep_owed + sheep, state.sheep_supply);
}

}  // namespace

void Game::apply(State& state, Move move) const {
  if (move < kTakeBonusTile) {
    state.choice = move - kChooseTile;
  } else if (move >= kColumn) {
    place(state, {state.choice, {static_cast<u8>(move - kColumn), state.row}});
  } else if (move >= kRow) {
    state.row = move - kRow;
  } else if (move == kTakeBonusTile) {
    state.phase = Phase::kBonusDraw;
  } else {
    offer_towers(state, turn_order(state, state.seat) + 1);
  }
}

void Game::place(State& state, Placement placement) const {
  const Shape& shape = piece(state, placement.choice);
  const Cell corner = placement.corner;
  Display& display = state.player().display;
  state.choice = state.row = state.bonus_tile = kNone;

  switch (state.phase) {
    case Phase::kTile: {
      Area& area = state.areas[area_of(state, state.seat)];
      const int slot = placement.choice / kOrientations;
      owe_sheep(state, components_.tiles[area[slot]].symbols);
      area = {area[1 - slot], kNone};
      for (const Shape::Part part : shape.spaces()) {
        display.add(corner.moved(part.right, part.down), part.space);
      }
      break;
    }
    case Phase::kWoodenSheep:
      --state.sheep_owed;
      --state.sheep_supply;
      display.replace(corner, display.shows(corner, kMeadow) ? kMeadow : kBonusMeadow,
                      kWoodenSheep);
      break;
    case Phase::kBonusTile:
      if (display.shows(corner, kMeadow)) {
        display.replace(corner, kMeadow, shape.parts[0].space);
      } else {
        display.add(corner, shape.parts[0].space);
      }
      break;
    default:
      display.add(corner, kTower);
      --state.player().towers;
      return offer_towers(state, turn_order(state, state.seat));
  }
  trigger(state, shape, corner);
  settle(state);
}

void Game::trigger(State& state, const Shape& shape, Cell corner) const {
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
    const auto& track = components_.whiskey_track;
    const int reached = std::min(player.barrel + whiskey_produced(display, fresh),
                                 components_.last_whiskey_space());
    owe_sheep(state, track[reached].sheep_so_far - track[player.barrel].sheep_so_far);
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

void Game::settle(State& state) const {
  if (state.sheep_owed > 0 && !state.player().display.free_meadows().empty()) {
    state.phase = Phase::kWoodenSheep;
  } else if (state.bonus_tiles_owed > 0) {
    state.phase = Phase::kBonusDraw;
  } else {
    state.sheep_owed = 0;
    end_turn(state);
  }
}

}  // namespace lowlands::tipperary
