// A position of any game as flat bytes: what a State, a View and a row of a batch hold.
#pragma once

#include <cstring>
#include <vector>

#include "lowlands/game.hpp"

namespace lowlands {

// The head of a row. The legal mask follows it, and then the game's own State. The mover and the
// mask are kept up to date by every step, so checking a move and listing the moves cost no second
// move generation.
struct Row {
  // Zero in a view.
  Generator generator;
  i16 player = 0;
  // Whose view this is; kAllSeeing for a state.
  i16 seat = kAllSeeing;
  // Not zero if the game waits at chance nodes.
  u16 explicit_chance = 0;
  // Bit i of the mask is move `first_move + i`. It is 0 unless the game's moves are a MoveWindow.
  u16 first_move = 0;

  const u64* mask() const { return reinterpret_cast<const u64*>(this + 1); }
};
static_assert(sizeof(Row) == 40 && std::has_unique_object_representations_v<Row>);

// Adjacent rows in memory that someone else owns.
struct Rows {
  u8* data;
  i64 count;
  i64 stride;

  Row& operator[](i64 index) const { return *reinterpret_cast<Row*>(data + index * stride); }
};

class RowBuffer {
 public:
  explicit RowBuffer(i64 row_size, i64 count = 1)
      : bytes_(static_cast<std::size_t>(row_size * count)), stride_(row_size) {}

  Row& operator[](i64 index) { return rows()[index]; }
  const Row& operator[](i64 index) const {
    return *reinterpret_cast<const Row*>(bytes_.data() + index * stride_);
  }
  i64 size() const { return std::ssize(bytes_) / stride_; }
  Rows rows() { return {bytes_.data(), size(), stride_}; }

  Row& assign(i64 index, const Row& row) {
    std::memcpy(bytes_.data() + index * stride_, &row, static_cast<std::size_t>(stride_));
    return (*this)[index];
  }
  void resize(i64 count) { bytes_.resize(static_cast<std::size_t>(count * stride_)); }
  Row& append(const Row& row) {
    resize(size() + 1);
    return assign(size() - 1, row);
  }

 private:
  std::vector<u8> bytes_;
  i64 stride_;
};

}  // namespace lowlands
