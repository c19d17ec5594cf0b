// Whole actions, as the bots and the planner see them.
#pragma once

#include "lowlands/games/arle/bot/evaluation.hpp"
#include "lowlands/games/arle/game.hpp"

namespace lowlands::arle {

// Whether a player is between two actions, or the game is over.
bool is_at_rest(const State& state);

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

// Visits the positions at rest that the mover's sensible moves lead to, or those at which the
// other player takes over.
void look_ahead(const Components& c, const Network& network, const State& state,
                const SuccessorVisitor<State>& visit);

}  // namespace lowlands::arle
