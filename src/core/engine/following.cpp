// Following a real table from one seat. A step is played on a state that the view cannot tell from
// the true one, and what the seat sees of the result is the next view.
#include <algorithm>
#include <optional>

#include "lowlands/engine/position.hpp"

namespace lowlands {

std::vector<Move> View::possible_moves() const {
  if (is_terminal()) return {};
  if (engine().is_unseen(row())) return {kUnseen};
  std::vector<bool> is_possible(game_.facts().move_names.size());
  engine().for_each_deal(row(), [&](const Row& dealt) {
    engine().for_each_branch(dealt, [&](Move move) { is_possible[move] = true; });
    return true;
  });
  std::vector<Move> moves;
  for (Move move = 0; move < std::ssize(is_possible); ++move) {
    if (is_possible[move]) moves.push_back(move);
  }
  return moves;
}

std::pair<State, Move> View::deal_for(i64 move) const {
  if (move == kUnseen && !engine().is_unseen(row())) {
    throw IllegalMoveError(
        cat("no unseen draw is due: ", is_terminal() ? "the game is over"
                                       : current_player() == kChance
                                           ? "this one is seen, so name it"
                                           : cat("seat ", current_player(), " is to move")));
  }
  std::optional<State> found;
  std::string refusal;
  int deals = 0;
  engine().for_each_deal(row(), [&](const Row& dealt) {
    if (move == kUnseen) move = engine().random_branch(dealt, Rng(0));
    if (engine().can_advance(dealt, move)) {
      found.emplace(game_, dealt);
    } else if (deals++ == 0) {
      refusal = engine().refusal(dealt, move);
    }
    return !found;
  });
  if (found) return {*std::move(found), static_cast<Move>(move)};
  if (deals == 1 || current_player() < 0 || move < 0 || move >= game_.num_moves()) {
    throw IllegalMoveError(refusal);
  }
  throw IllegalMoveError(
      cat("no hand that seat ", current_player(), " could hold allows it. With one, ", refusal));
}

View View::child(i64 move) const {
  auto [state, step] = deal_for(move);
  state.apply(step);
  return state.view(seat());
}

Story View::story(i64 move) const {
  const auto [state, step] = deal_for(move);
  return state.story(step, seat());
}

}  // namespace lowlands
