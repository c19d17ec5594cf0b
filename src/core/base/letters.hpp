// What each character counts as in a typed name. The build generates the table from
// python/lowlands/_names.py, so that both languages match alike.
#pragma once

#include <span>
#include <string_view>

#include "lowlands/base/bits.hpp"

namespace lowlands {

struct Letter {
  char32_t code;
  // Where its form lies in `forms`: plain letters, a space for a separator, or nothing.
  u32 start;
  u8 size;
  // Python's `fold` gives it the same form.
  bool is_in_fold;
};

struct LetterTable {
  // In ascending order. A character that is not listed counts as itself.
  std::span<const Letter> letters;
  std::string_view forms;
};
LetterTable letter_table();

}  // namespace lowlands
