// The observation, section by section.
#include "lowlands/games/tipperary/game.hpp"

namespace lowlands::tipperary {
namespace {

constexpr int kGridBytes = kGridSide * kGridSide;
// Each entry is a space, a row and a column. The hometown is always on the grid.
constexpr int kBeyondBytes = 3 * kReach;
// A piece is observed as its parts: for each its space, row, column and symbol.
constexpr int kPieceBytes = 4 * kTileSize;

void observe_display(const Display& display, u8* grid, u8* beyond) {
  display.for_each([&](Cell cell, Space space) {
    const auto x = static_cast<unsigned>(cell.x() - kGridFirst);
    const auto y = static_cast<unsigned>(cell.y() - kGridFirst);
    if (x < kGridSide && y < kGridSide) {
      grid[y * kGridSide + x] = space + 1;
    } else {
      *beyond++ = space + 1;
      *beyond++ = cell.row;
      *beyond++ = cell.column;
    }
  });
}

void observe_shape(const Shape& shape, u8* bytes) {
  // A part's four bytes are in the order of the layout, and the first is its space.
  auto parts = std::bit_cast<std::array<u32, kTileSize>>(shape.parts);
  for (int i = 0; i < kTileSize; ++i) parts[i] = (parts[i] + 1) * u32{i < shape.size};
  std::memcpy(bytes, parts.data(), kPieceBytes);
}

}  // namespace

void Game::describe(const View& view, auto& out) const {
  const State& state = view.known;
  const Seats seats{std::max(view.seat, 0), c_.players};
  const auto per_seat = [&](const char* name, int high, auto&& value) {
    out.section(name, high);
    for (int place = 0; place < seats.players; ++place) out.number(value(seats.at(place)));
  };

  u8* const grids = out.section("displays", kNumSpaces).zeros(seats.players * kGridBytes);
  u8* const beyond = out.section("beyond", kCoordinates - 1).zeros(seats.players * kBeyondBytes);
  for (int place = 0; place < seats.players; ++place) {
    observe_display(state.players[seats.at(place)].display, grids + place * kGridBytes,
                    beyond + place * kBeyondBytes);
  }
  per_seat("hometowns", (c_.any_seat_has_any_hometown ? kHometowns : seats.players) - 1,
           [&](int seat) {
             const int town = hometown_of(c_, state, seat);
             return town == kNone ? 0 : town;
           });
  per_seat("sides", 1, [&](int seat) { return state.players[seat].side == 1; });
  per_seat("barrels", c_.last_whiskey_space(),
           [&](int seat) { return state.players[seat].barrel; });
  per_seat("towers", c_.towers, [&](int seat) { return state.players[seat].towers; });
  per_seat("largest_flocks", 2 * kMaxSpaces, [&](int seat) { return state.players[seat].flock; });
  out.section("marker_holder", 1).one_hot(seats.players, seats.place_of(state.marker));
  out.section("bag_holder", 1).one_hot(seats.players, seats.place_of(bag_holder(c_, state)));
  out.section("seat", 1).one_hot(seats.players, seats.place_of(state.turn));
  out.section("phase", 1).one_hot(kPrompts, static_cast<int>(state.prompt));
  out.section("round", c_.rounds).number(state.round);
  out.section("wheel", 1).one_hot(kAreas, state.wheel);

  const int first_area = state.wheel == kNone ? 0 : area_of(c_, state, seats.first);
  u8* const shapes = out.section("areas", kNumSpaces).zeros(2 * kAreas * kPieceBytes);
  for (int slot = 0; slot < 2 * kAreas; ++slot) {
    const u8 tile = state.areas[(first_area + slot / 2) % kAreas][slot % 2];
    if (tile != kNone) observe_shape(c_.tiles[tile].shapes[0], shapes + slot * kPieceBytes);
  }
  u8* const in_hand = out.section("piece", kNumSpaces).zeros(kPieceBytes);
  if (current_player(state) >= 0 && !state.is_choosing_tile()) {
    observe_shape(piece(c_, state, state.choice), in_hand);
    // A wooden sheep shows no symbol, so that byte is free to count those that cannot wait.
    in_hand[offsetof(Shape::Part, symbol)] += state.sheep_at_once;
  }
  out.section("choice", 1).one_hot(subjects_of(Verb::kTile), state.choice);
  out.section("row", kCoordinates).number(state.row == kNone ? 0 : state.row + 1);
  out.section("sheep_owed", c_.wooden_sheep).number(state.sheep_owed);
  out.section("bonus_tiles_owed", c_.bonus_tiles).number(state.bonus_tiles_owed);
  out.section("sheep_supply", c_.wooden_sheep).number(state.sheep_supply);
  out.section("tower_supply", c_.towers).number(state.tower_supply);
  out.section("bonus_pile", c_.bonus_tiles).numbers(state.bonus_pile.data(), c_.bonus_kinds.size());
  std::array<u8, kMaxTiles> in_bag;
  ByteObserver bag(in_bag.data());
  for (const u64 word : state.bag) bag.flags<64>(word);
  out.section("bag", 1).numbers(in_bag.data(), c_.tiles.size());
}

}  // namespace lowlands::tipperary
