// What follows from a component set: its tiles in every orientation, and the longest game.
#include <tuple>
#include <utility>

#include "lowlands/games/tipperary/files/diagram.hpp"
#include "lowlands/games/tipperary/game.hpp"

namespace lowlands::tipperary {
namespace {

Shape shape_of(const Diagram& diagram) {
  Shape shape{};
  std::vector<Shape::Part> parts;
  for (const Mark& mark : diagram) {
    parts.push_back({mark.space, static_cast<u8>(mark.y), static_cast<u8>(mark.x), mark.symbol});
    shape.height = std::max<int>(shape.height, mark.y + 1);
  }
  std::ranges::sort(parts);
  shape.size = parts.size();
  shape.parts.fill(parts.front());
  std::ranges::copy(parts, shape.parts.begin());
  return shape;
}

// A symbol is spent on placing, so it makes no difference to the display.
bool look_alike(const Shape& one, const Shape& other) {
  const auto shown = [](Shape::Part part) { return std::tuple(part.space, part.down, part.right); };
  return std::ranges::equal(one.parts, other.parts, {}, shown, shown);
}

}  // namespace

Diagram oriented(Diagram diagram, int orientation) {
  for (Mark& mark : diagram) {
    if (orientation >= 4) mark.x = -mark.x;
    for (int turn = 0; turn < orientation % 4; ++turn) mark.x = -std::exchange(mark.y, mark.x);
  }
  const int left = std::ranges::min(diagram, {}, &Mark::x).x;
  const int top = std::ranges::min(diagram, {}, &Mark::y).y;
  for (Mark& mark : diagram) {
    mark.x -= left;
    mark.y -= top;
  }
  return diagram;
}

Tile turned_every_way(const Diagram& diagram) {
  Tile tile{};
  tile.symbols = std::ranges::count_if(diagram, &Mark::symbol);
  for (int orientation = 0; orientation < kOrientations; ++orientation) {
    const Shape& shape = tile.shapes[orientation] = shape_of(oriented(diagram, orientation));
    const auto alike = [&](const Shape& earlier) { return look_alike(earlier, shape); };
    const auto earlier = std::span(tile.shapes).first(orientation);
    tile.distinct |= std::ranges::none_of(earlier, alike) << orientation;
  }
  return tile;
}

int Game::max_length() const {
  // A bonus tile may take a move to ask for it, and each seat may stop placing towers.
  return c_.players * (3 * c_.rounds + 1) + 2 * c_.wooden_sheep + 3 * c_.bonus_tiles +
         2 * c_.towers;
}

}  // namespace lowlands::tipperary
