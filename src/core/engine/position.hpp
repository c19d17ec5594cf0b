// The checked API for one position of any game. A call that throws has changed nothing.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lowlands/engine/game.hpp"

namespace lowlands {

enum class Chance : u8 { kSampled, kExplicit };

// What a State and a View have in common.
class Position {
 public:
  const Game& game() const { return game_; }
  const Row& row() const { return row_[0]; }

  // A seat, kChance or kTerminal.
  int current_player() const { return row().player; }
  bool is_terminal() const { return row().player == kTerminal; }
  // A seat is to move, and has yet to do anything in this turn.
  bool at_turn_start() const { return engine().at_turn_start(row()); }
  // The name of the decision or draw that is due.
  std::string_view prompt() const { return engine().prompt(row()); }
  // What the seat to move must do, as in "seat 0 must ...".
  std::optional<std::string> question() const;
  // Ascending. Empty at a chance node, at the end, and in the view of a seat that is not to move.
  std::vector<Move> legal_moves() const;
  bool is_legal(i64 move) const { return engine().is_legal(row(), move); }
  // Empty if the move can be played.
  std::string why_illegal(i64 move) const;
  // What a legal move does and costs, in plain words.
  std::string label(i64 move) const;
  // A hash of the position, not of the generator.
  u64 key() const { return engine().key(row()); }

  // The saved form, and the part of it that the game writes.
  Value to_value() const;
  Value position() const { return engine().write(row()); }
  // Throws InvalidStateError if an invariant of the game is broken.
  void validate() const;

 protected:
  Position(Game game, const Row& row);
  // A blank state.
  explicit Position(Game game);
  const Engine& engine() const { return game_.engine(); }
  void load(const Value& saved, bool is_view);

  Game game_;
  RowBuffer row_;
};

class View;

class State : public Position {
 public:
  // Game number `index` of the seed.
  explicit State(Game game, u64 seed = 0, u64 index = 0, Chance chance = Chance::kSampled);
  // A copy of a settled row of this game.
  State(Game game, const Row& row) : Position(std::move(game), row) {}
  // The result's game is `game.for_saved(saved)`, which may have other rules than `game`.
  static State from_value(const Game& game, const Value& saved);
  static State from_bytes(const Game& game, std::string_view bytes);
  std::string to_bytes() const { return pack(to_value()); }

  // A legal move, or an outcome at a chance node.
  void apply(i64 move) {
    require_playable(move);
    engine().advance(row_[0], static_cast<Move>(move));
  }
  void apply(std::string_view name) { apply(game_.parse_move(name)); }

  Chance chance() const {
    return row().explicit_chance != 0 ? Chance::kExplicit : Chance::kSampled;
  }
  void set_chance(Chance chance);
  // Replaces every future draw.
  void reseed(u64 seed, u64 index = 0);
  // Empty unless chance decides next.
  std::vector<std::pair<Move, double>> chance_outcomes() const;
  // At a chance node, the outcome that sampled chance would draw.
  Move drawn_outcome() const;

  std::vector<double> scores() const { return per_seat(engine().scores(row())); }
  std::vector<double> returns() const;
  Value score_sheet() const { return engine().score_sheet(row()); }
  // Of a finished game.
  Value measures() const;

  // Of a seat or kSpectator.
  View view(i64 seat) const;
  // What such a viewer, or kAllSeeing, would see happen if the move or outcome were played.
  Story story(i64 move, i64 seat) const;
  std::string narrate(i64 move, i64 seat) const { return story(move, seat).text(); }

 private:
  struct Blank {};
  State(Game game, Blank /*unused*/) : Position(std::move(game)) {}
  void require_playable(i64 move) const {
    if (!engine().can_advance(row(), move)) [[unlikely]] {
      throw IllegalMoveError(engine().refusal(row(), move));
    }
  }
  std::vector<double> per_seat(const PerSeat& values) const {
    return {values.begin(), values.begin() + game_.facts().players};
  }
};

// What one seat, or a spectator, knows. It holds neither the hidden cards nor the generator.
class View : public Position {
 public:
  View(const State& state, i64 seat);
  static View from_value(const Game& game, const Value& saved);

  int seat() const { return row().seat; }
  std::vector<u8> observation() const;
  // The observation as a network takes it, laid out as `game().facts().features.layout()`.
  std::vector<float> features() const;
  // A state that agrees with all that the view holds, with new luck.
  State sample(u64 seed, Chance chance = Chance::kSampled) const;

  // Ascending: the moves that some hand of the mover's allows, the outcomes that may be drawn, or
  // kUnseen alone.
  std::vector<Move> possible_moves() const;
  // The view after one of those. An outcome that the viewer does not see may also be named.
  View child(i64 move) const;
  Story story(i64 move) const;

 private:
  explicit View(Game game) : Position(std::move(game)) {}
  // A state that gives this view and allows the step, and the step with kUnseen made definite.
  std::pair<State, Move> deal_for(i64 move) const;
};

// Prepares the head of a row for game `index` of a seed, and starts it.
void start_game(const Engine& engine, Row& row, u64 seed, u64 index, Chance chance);

}  // namespace lowlands
