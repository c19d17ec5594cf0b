#include "lowlands/engine/engine.hpp"

namespace lowlands {

bool Engine::is_outcome(const Row& row, i64 move) const {
  Odds chances;
  odds(row, chances);
  return chances.contains(move);
}

std::string Engine::refusal(const Row& row, i64 move) const {
  if (move < 0 || move >= std::ssize(facts_.move_names)) {
    return cat("there is no move ", move, ": ids run from 0 to ", facts_.num_moves - 1);
  }
  const auto because = [&](std::string_view reason) {
    return cat(quote(facts_.move_names[move]), " is not legal: ", reason);
  };
  const bool by_chance = move >= facts_.num_moves;
  if (row.player == kTerminal) return because("the game is over");
  if (row.player == kChance) {
    return because(by_chance ? "that outcome is impossible here" : "chance decides next");
  }
  if (by_chance)
    return because(cat("it is a chance outcome, and seat ", row.player, " is to move"));
  if (row.seat == row.player) return because(why_illegal(row, static_cast<Move>(move)));
  if (row.seat != kAllSeeing) return because(cat("seat ", row.player, " is to move"));
  RowBuffer view(facts_.row_size);
  hide(view.assign(0, row), row.player);
  return refusal(view[0], move);
}

Move Engine::random_branch(const Row& row, Rng rng) const {
  if (row.player == kTerminal) return kNoMove;
  if (row.player == kChance) {
    Odds chances;
    odds(row, chances);
    Generator generator{rng.next()};
    return chances.draw(generator);
  }
  int rank = rng.below(count_moves(row));
  const u64* word = row.mask();
  for (; rank >= popcount(*word); ++word) rank -= popcount(*word);
  return row.first_move + 64 * static_cast<int>(word - row.mask()) + nth_bit(*word, rank);
}

}  // namespace lowlands
