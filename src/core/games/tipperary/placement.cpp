#include "lowlands/games/tipperary/placement.hpp"

#include "lowlands/games/tipperary/game.hpp"

namespace lowlands::tipperary {

void Places::add_beside(const Display& display, const Shape& shape) {
  const int lines = frame_.lines();
  const Bitboard taken(frame_, display.occupied());
  Bitboard rim(frame_);
  for (int line = kTileSize - 1; line < lines; ++line) rim[line] = taken.beside(line);

  std::array<Spot, kTileSize> parts;
  for (int i = 0; i < kTileSize; ++i) {
    parts[i] = frame_.oriented(shape.parts[i].right, shape.parts[i].down);
  }
  for (int line = 0; line < lines; ++line) {
    u64 overlaps = 0;
    u64 touches = 0;
    for (const Spot part : parts) {
      overlaps |= taken[line + part.line] >> part.index;
      touches |= rim[line + part.line] >> part.index;
    }
    places_[line] |= touches & ~overlaps;
  }
}

void Places::offer_rows(MoveSet<kMovesEnd>& moves) const {
  if (frame_.transposed()) [[unlikely]] {
    for_each([&](Cell cell) { moves.add(kRow + cell.row); });
    return;
  }
  for (int first = 0; first < frame_.lines(); first += 64) {
    u64 rows = 0;
    for (int line = std::min(first + 64, frame_.lines()) - 1; line >= first; --line) {
      rows = 2 * rows + (places_[line] != 0);
    }
    moves.add_bits(kRow + frame_.first().line + first, rows);
  }
}

void Places::offer_columns(int row, MoveSet<kMovesEnd>& moves) const {
  if (frame_.transposed()) [[unlikely]] {
    for_each([&](Cell cell) { moves.add_if(cell.row == row, kColumn + cell.column); });
    return;
  }
  moves.add_bits(kColumn + frame_.first().index, places_[row - frame_.first().line]);
}

Shape Game::piece(const State& state, int choice) const {
  switch (state.phase) {
    case Phase::kTile:
      return components_.tiles[chosen_tile(state, choice)].shapes[choice % kOrientations];
    case Phase::kWoodenSheep: return Shape::single(kWoodenSheep);
    case Phase::kBonusTile: {
      const Space space = components_.bonus_kinds[state.bonus_tile].space;
      return Shape::single(space == kMeadow ? kBonusMeadow : space);
    }
    default: return Shape::single(kTower);
  }
}

void Game::find_places(const State& state, const Shape& shape, Places& places) {
  const Display& display = state.player().display;
  if (state.phase == Phase::kWoodenSheep) return places.add(display.free_meadows());
  if (state.phase == Phase::kBonusTile) places.add(display.showing(kMeadow));
  places.add_beside(display, shape);
}

u64 Game::tile_choices(const State& state) const {
  const Area& area = state.areas[area_of(state, state.seat)];
  return components_.tiles[area[0]].distinct | components_.tiles[area[1]].distinct << kOrientations;
}

Game::Moves Game::legal_moves(const State& state) const {
  Moves moves;
  if (state.phase == Phase::kTile && state.choice == kNone) {
    moves.add_bits(kChooseTile, tile_choices(state));
    return moves;
  }
  Places places(state.player().display);
  find_places(state, piece(state, state.choice), places);
  if (state.row != kNone) {
    places.offer_columns(state.row, moves);
    return moves;
  }
  places.offer_rows(moves);
  moves.add_if(state.phase == Phase::kWoodenSheep && state.bonus_tiles_owed > 0, kTakeBonusTile);
  moves.add_if(state.phase == Phase::kTower, kStop);
  return moves;
}

std::vector<ListedPlacement> Game::list_placements(const State& state) const {
  std::vector<ListedPlacement> all;
  all.reserve(1024);
  for_each_placement(state, [&](Placement placement, const Shape& shape) {
    const auto [choice, corner] = placement;
    ListedPlacement& one = all.emplace_back();
    one.moves[0] = choice == state.choice ? kNoMove : kChooseTile + choice;
    one.moves[1] = corner.row == state.row ? kNoMove : kRow + corner.row;
    one.moves[2] = kColumn + corner.column;
    one.tile = choice == kNone ? -1 : chosen_tile(state, choice);
    one.x = corner.x();
    one.y = corner.y();
    one.size = shape.size;
    for (int i = 0; i < kTileSize; ++i) {
      one.cells[i][0] = corner.x() + shape.parts[i].right;
      one.cells[i][1] = corner.y() + shape.parts[i].down;
      one.spaces[i] = i < shape.size ? shape.parts[i].space + 1 : 0;
    }
  });
  return all;
}

}  // namespace lowlands::tipperary
