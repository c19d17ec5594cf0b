#include "lowlands/games/tipperary/rules/placement.hpp"

#include "lowlands/games/tipperary/game.hpp"

namespace lowlands::tipperary {

namespace {

constexpr Shape kWoodenSheepShape = Shape::single(kWoodenSheep);
constexpr Shape kTowerShape = Shape::single(kTower);

// Both are connected, so in each row in which a piece can touch a display at all, it can be slid
// in from the side until it does.
void offer_rows(const Display& display, const Shape& shape, Game::Moves& moves) {
  const int end = display.high.row + 2;
  for (int row = display.low.row - shape.height; row < end; row += 63) {
    moves.add_bits(kRow + row, low_bits(std::min(end - row, 63)));
  }
}

void offer_columns(const Display& display, const Shape& shape, int row, Game::Moves& moves) {
  RowStrip::for_each(display, row, [&](const RowStrip& strip) {
    strip.fit(shape, row, row,
              [&](int, u64 places) { moves.add_bits(kColumn + strip.left(), places); });
  });
}

}  // namespace

const Shape& Game::piece(const State& state, int choice) const {
  switch (state.phase) {
    case Phase::kTile:
      return components_.tiles[chosen_tile(state, choice)].shapes[choice % kOrientations];
    case Phase::kWoodenSheep: return kWoodenSheepShape;
    case Phase::kBonusTile: return components_.bonus_kinds[state.bonus_tile].shape;
    default: return kTowerShape;
  }
}

std::span<const Cell> Game::meadows_on_offer(const State& state) {
  const Display& display = state.player().display;
  if (state.phase == Phase::kWoodenSheep) return display.free_meadows();
  return state.phase == Phase::kBonusTile ? display.showing(kMeadow) : std::span<const Cell>{};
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
  const Display& display = state.player().display;
  const bool is_sheep = state.phase == Phase::kWoodenSheep;
  if (state.row != kNone) {
    if (!is_sheep) offer_columns(display, piece(state, state.choice), state.row, moves);
    for (const Cell cell : meadows_on_offer(state)) {
      moves.add_if(cell.row == state.row, kColumn + cell.column);
    }
  } else if (is_sheep) {
    for (const Cell cell : display.free_meadows()) moves.add(kRow + cell.row);
    moves.add_if(state.bonus_tiles_owed > 0, kTakeBonusTile);
  } else {
    offer_rows(display, piece(state, state.choice), moves);
    moves.add_if(state.phase == Phase::kTower, kStop);
  }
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
  if (!std::ranges::is_sorted(all, {}, &ListedPlacement::moves)) {
    std::ranges::sort(all, {}, &ListedPlacement::moves);
  }
  return all;
}

}  // namespace lowlands::tipperary
