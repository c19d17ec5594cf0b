// Whole actions, as the bots and the planner see them.
#pragma once

#include "lowlands/games/arle/game.hpp"

namespace lowlands::arle {

// Whether a player is between two actions, or the game is over.
bool is_at_rest(const State& state);

// Whether all that is left of the mover's Inventorying is a window or two and paying its dues. The
// evaluation judges what follows these, so that a choice in them is compared like with like.
bool is_settling_up(const State& state);
// Closes such a window, or pays with what is least missed.
Move settling_move(const Components& c, const State& state);
State settled_up(const Components& c, State state);

// The legal moves that are worth trying after `last`: at least one.
Moves sensible_moves(const Components& c, const State& state, Move last = kNoMove);

// A worker that must act cannot make room in the barn once it is placed. This visits each move that
// returns a piece beforehand, with the position after it and the placements that it makes room for.
using ClearanceVisitor = std::function<void(Move, const State&, const Moves&)>;
void for_each_clearance(const Components& c, const State& state, const ClearanceVisitor& visit);

// A depth-first walk over some of the legal moves, up to an end or to the other player's decision.
class Walk {
 public:
  // The moves to try after the given one, or none at an end.
  using Onward = Moves (*)(const Components&, const State&, Move);
  using Visitor = std::function<void(const State&, std::span<const Move>)>;

  Walk(const Components& c, Onward onward, Visitor visit)
      : c_(c), onward_(onward), visit_(std::move(visit)) {}

  // Follows each of these legal moves, and visits every end with the line to it.
  void branch(const State& state, const Moves& moves, int nesting = 0);

  // The moves so far. A caller may begin it with those that led to the state that it walks from.
  std::vector<Move> line;

 private:
  void follow(State state, Move move, int nesting);

  const Components& c_;
  Onward onward_;
  Visitor visit_;
  int branchings_ = 0;
};

}  // namespace lowlands::arle
