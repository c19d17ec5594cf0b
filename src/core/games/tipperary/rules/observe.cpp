// Writes the sections of `observation_layout`, in its order.
#include "lowlands/games/tipperary/rules/observe.hpp"

#include "lowlands/base/writer.hpp"
#include "lowlands/games/tipperary/game.hpp"

namespace lowlands::tipperary {
namespace {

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
  std::memcpy(bytes, parts.data(), kTileBytes);
}

}  // namespace

void Game::observe(const View& view, u8* bytes) const {
  const State& state = view.known;
  // A copy, since any byte that is written might be the member.
  const int players = players_;
  const int observer = std::max(view.seat, 0);
  const auto section = [&bytes](int size) {
    std::memset(bytes, 0, size);
    return (bytes += size) - size;
  };
  const auto one_hot = [&](int size, int index) {
    u8* flags = section(size);
    if (index != kNone) flags[index] = 1;
  };
  const auto relative = [&](int seat) {
    return seat == kNone ? kNone : seat - observer + (seat < observer ? players : 0);
  };
  const auto seat_at = [&](int place) {
    return observer + place - (observer + place < players ? 0 : players);
  };
  const auto per_seat = [&](auto&& value) {
    for (int place = 0; place < players; ++place) *bytes++ = value(seat_at(place));
  };

  u8* grids = section(players * kGridBytes);
  u8* beyond = section(players * kBeyondBytes);
  for (int place = 0; place < players; ++place) {
    observe_display(state.players[seat_at(place)].display, grids + place * kGridBytes,
                    beyond + place * kBeyondBytes);
  }
  per_seat([&](int seat) { return seat; });
  per_seat([&](int seat) { return state.players[seat].side == 1; });
  per_seat([&](int seat) { return state.players[seat].barrel; });
  per_seat([&](int seat) { return state.players[seat].towers; });
  per_seat([&](int seat) { return state.players[seat].flock; });
  one_hot(players, relative(state.marker));
  one_hot(players, relative(bag_holder(state)));
  one_hot(players, relative(state.seat));
  one_hot(kPhases, static_cast<int>(state.phase));
  *bytes++ = state.round;
  one_hot(kAreas, state.wheel);

  const int first_area = state.wheel == kNone ? 0 : area_of(state, observer);
  u8* shapes = section(2 * kAreas * kTileBytes);
  for (int slot = 0; slot < 2 * kAreas; ++slot) {
    const u8 index = state.areas[(first_area + slot / 2) % kAreas][slot % 2];
    if (index != kNone)
      observe_shape(components_.tiles[index].shapes[0], shapes + slot * kTileBytes);
  }
  u8* in_hand = section(kTileBytes);
  if (state.choice != kNone || (state.phase > Phase::kTile && state.phase < Phase::kOver)) {
    observe_shape(piece(state, state.choice), in_hand);
  }
  one_hot(2 * kOrientations, state.choice);
  *bytes++ = state.row == kNone ? 0 : state.row + 1;
  *bytes++ = state.sheep_owed;
  *bytes++ = state.bonus_tiles_owed;
  *bytes++ = state.sheep_supply;
  *bytes++ = state.tower_supply;
  bytes = std::copy_n(state.bonus_pile.data(), components_.bonus_kinds.size(), bytes);
  const auto tiles = static_cast<int>(components_.tiles.size());
  std::array<u8, kMaxTiles> bag;
  ByteWriter flags(bag.data());
  for (const u64 word : state.bag) flags.flags<64>(word);
  std::copy_n(bag.data(), tiles, bytes);
}

}  // namespace lowlands::tipperary
