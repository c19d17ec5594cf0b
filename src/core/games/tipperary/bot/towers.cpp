#include "lowlands/games/tipperary/bot/towers.hpp"

#include <bitset>

namespace lowlands::tipperary {
namespace {

// A display with some towers placed, and the moves that place them.
class TowerPlan {
 public:
  TowerPlan(const Display& display, int towers)
      : low_(display.low), high_(display.high), towers_(towers) {
    for (const Cell cell : display.occupied()) taken_[cell.row][cell.column] = true;
  }

  // Puts a tower on each of the cells that is empty, or returns false if there are too few.
  bool fill(std::vector<Cell> cells) {
    std::erase_if(cells, [this](Cell cell) { return is_taken(cell); });
    if (std::ssize(cells) > towers_) return false;
    while (!cells.empty()) {
      const auto next = std::ranges::find_if(cells, [this](Cell cell) { return adjoins(cell); });
      place(*next);
      cells.erase(next);
    }
    return true;
  }

  // The largest rectangle that the towers can complete, and of equals the one that takes fewest.
  // Between each top and bottom, its right edge moves right, and its left edge follows as far as it
  // must.
  Rectangle largest_rectangle() const {
    const Cell first = low_.moved(-towers_, -towers_);
    const Cell last = high_.moved(towers_, towers_);
    Rectangle best{};
    int fewest = 0;
    for (int top = first.row; top <= high_.row; ++top) {
      std::array<u8, kCoordinates> gaps_in{};
      for (int bottom = top; bottom <= last.row; ++bottom) {
        for (int right = first.column, left = right, gaps = 0; right <= last.column; ++right) {
          gaps += gaps_in[right] += !taken_[bottom][right];
          while (gaps > towers_) gaps -= gaps_in[left++];
          const Rectangle found{Cell::at(left - kOrigin, top - kOrigin), right + 1 - left,
                                bottom + 1 - top};
          // One of towers alone might not touch the display.
          if (gaps < found.area() &&
              std::pair(found.area(), -gaps) > std::pair(best.area(), -fewest)) {
            best = found;
            fewest = gaps;
          }
        }
      }
    }
    return best;
  }

  bool enclose(const HometownSide& hometown) {
    return fill({hometown.surroundings.begin(), hometown.surroundings.end()});
  }

  void finish(const LineVisitor& visit) {
    const Rectangle best = largest_rectangle();
    std::vector<Cell> cells;
    cells.reserve(best.area());
    for (int i = 0; i < best.area(); ++i) {
      cells.push_back(best.corner.moved(i % best.width, i / best.width));
    }
    fill(cells);
    if (towers_ > 0) line_.push_back(move_of(Verb::kStop));
    visit(line_);
  }
  bool is_begun() const { return !line_.empty(); }

 private:
  bool is_taken(Cell cell) const {
    return std::max(cell.row, cell.column) < kCoordinates && taken_[cell.row][cell.column];
  }
  bool adjoins(Cell cell) const {
    return is_taken(cell.moved(-1, 0)) || is_taken(cell.moved(1, 0)) ||
           is_taken(cell.moved(0, -1)) || is_taken(cell.moved(0, 1));
  }
  void place(Cell cell) {
    taken_[cell.row][cell.column] = true;
    widen(low_, high_, cell);
    --towers_;
    line_.push_back(move_of(Verb::kRow, cell.row));
    line_.push_back(move_of(Verb::kColumn, cell.column));
  }

  std::array<std::bitset<kCoordinates>, kCoordinates> taken_{};
  Cell low_;
  Cell high_;
  int towers_;
  std::vector<Move> line_;
};

}  // namespace

[[gnu::noinline]] void for_each_tower_plan(const Components& c, const State& state,
                                           const LineVisitor& visit) {
  const Player& player = state.player();
  TowerPlan(player.display, player.towers).finish(visit);
  TowerPlan enclosing(player.display, player.towers);
  if (enclosing.enclose(hometown(c, state, state.turn)) && enclosing.is_begun()) {
    enclosing.finish(visit);
  }
}

[[gnu::noinline]] int points_with_towers(const Components& c, const Display& display,
                                         const HometownSide& hometown, int towers) {
  TowerPlan plan(display, towers);
  const int area = (towers == 0 ? largest_rectangle(display) : plan.largest_rectangle()).area();
  if (!plan.enclose(hometown)) return area;
  const int enclosed = plan.is_begun() ? plan.largest_rectangle().area() : area;
  return std::max(area, enclosed + c.exploration_points);
}

}  // namespace lowlands::tipperary
