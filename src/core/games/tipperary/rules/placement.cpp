#include "lowlands/games/tipperary/rules/placement.hpp"

namespace lowlands::tipperary {
namespace {

constexpr Shape kWoodenSheepShape = Shape::single(kWoodenSheep);
constexpr Shape kTowerShape = Shape::single(kTower);

// Both are connected, so in each row in which a piece can touch a display at all, it can be slid
// in from the side until it does.
void offer_rows(const Display& display, const Shape& shape, Moves& moves) {
  const int end = display.high.row + 2;
  for (int row = display.low.row - shape.height; row < end; row += 63) {
    moves.add_bits(move_of(Verb::kRow, row), low_bits(std::min(end - row, 63)));
  }
}

void offer_columns(const Display& display, const Shape& shape, int row, Moves& moves) {
  RowStrip::for_each(display, row, [&](const RowStrip& strip) {
    strip.fit(shape, row, row, [&](int, u64 places) {
      moves.add_bits(move_of(Verb::kColumn, strip.left()), places);
    });
  });
}

}  // namespace

const Shape& piece(const Components& c, const State& state, int choice) {
  switch (state.prompt) {
    case Prompt::kTile:
      return c.tiles[chosen_tile(c, state, choice)].shapes[choice % kOrientations];
    case Prompt::kWoodenSheep: return kWoodenSheepShape;
    case Prompt::kBonusTile: return c.bonus_kinds[state.bonus_tile].shape;
    default: return kTowerShape;
  }
}

std::span<const Cell> meadows_on_offer(const State& state) {
  const Display& display = state.player().display;
  if (state.prompt == Prompt::kWoodenSheep) return display.free_meadows();
  return state.prompt == Prompt::kBonusTile ? display.showing(kMeadow) : std::span<const Cell>{};
}

u64 tile_choices(const Components& c, const State& state) {
  const Area& area = state.areas[area_of(c, state, state.turn)];
  return c.tiles[area[0]].distinct | c.tiles[area[1]].distinct << kOrientations;
}

Moves legal_moves(const Components& c, const State& state) {
  Moves moves;
  if (state.is_choosing_tile()) {
    moves.add_bits(move_of(Verb::kTile), tile_choices(c, state));
    return moves;
  }
  const Display& display = state.player().display;
  const bool is_sheep = state.prompt == Prompt::kWoodenSheep;
  if (state.row != kNone) {
    if (!is_sheep) offer_columns(display, piece(c, state, state.choice), state.row, moves);
    for (const Cell cell : meadows_on_offer(state)) {
      moves.add_if(cell.row == state.row, move_of(Verb::kColumn, cell.column));
    }
  } else if (is_sheep) {
    for (const Cell cell : display.free_meadows()) moves.add(move_of(Verb::kRow, cell.row));
    moves.add_if(state.may_take_bonus_tile(), move_of(Verb::kTakeBonusTile));
  } else {
    offer_rows(display, piece(c, state, state.choice), moves);
    moves.add_if(state.prompt == Prompt::kTower, move_of(Verb::kStop));
  }
  return moves;
}

std::vector<ListedPlacement> list_placements(const Components& c, const State& state) {
  std::vector<ListedPlacement> all;
  all.reserve(1024);
  for_each_placement(c, state, [&](Placement placement, const Shape& shape) {
    const auto [choice, corner] = placement;
    ListedPlacement& one = all.emplace_back();
    std::ranges::copy(moves_to(state, placement), one.moves.begin());
    one.tile = choice == kNone ? -1 : chosen_tile(c, state, choice);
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
