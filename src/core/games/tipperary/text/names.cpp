// Moves in words: their names, what they do, why not, and what happened.
#include "lowlands/games/tipperary/files/diagram.hpp"
#include "lowlands/games/tipperary/game.hpp"
#include "lowlands/games/tipperary/text/words.hpp"

namespace lowlands::tipperary {
namespace {

// Names fold hyphens away, so a direction stands for the sign.
std::string coordinate_name(std::string_view axis, int stored, std::string_view below,
                            std::string_view above) {
  const int offset = stored - kOrigin;
  if (offset == 0) return cat(axis, " 0");
  return cat(axis, ' ', offset < 0 ? below : above, ' ', std::abs(offset));
}

std::string row_name(int row) { return coordinate_name("row", row, "north", "south"); }
std::string column_name(int column) { return coordinate_name("column", column, "west", "east"); }

std::string orientation_words(int choice) {
  return cat(is_flipped(choice) ? " flipped" : "",
             degrees(choice) == 0 ? "" : cat(" turned ", degrees(choice)));
}

std::string piece_words(const Game& game, const State& state, int choice) {
  const Components& set = game.components();
  switch (state.phase) {
    case Phase::kTile:
      return cat("tile ", set.tile_names[game.chosen_tile(state, choice)],
                 orientation_words(choice));
    case Phase::kWoodenSheep: return "a wooden sheep";
    case Phase::kBonusTile: return cat("the bonus tile ", set.bonus_names[state.bonus_tile]);
    default: return "a tower";
  }
}

// The rows of the turned tile, as in "M+ P1 / . R".
std::string tile_in_a_line(const Game& game, const State& state, int choice) {
  const Value rows = write_diagram(diagram_of(game.piece(state, choice)));
  std::string line;
  for (const Value& row : rows.items()) {
    for (const char letter : cat(line.empty() ? "" : " / ", row.text())) {
      if (letter != ' ' || !line.ends_with(' ')) line += letter;
    }
  }
  return line.substr(0, line.find_last_not_of(' ') + 1);
}

// What the placement that `column` completes brings, as " (a, b)" or "".
std::string gains(const Game& game, const State& state, Move column) {
  State after = state;
  game.apply(after, column);
  const Player& was = state.player();
  const Player& now = after.players[state.seat];
  std::vector<std::string> parts;
  const auto note = [&](std::string_view what, int before, int then) {
    if (then > before) parts.push_back(cat(what, ' ', before, " to ", then));
  };
  const Scorepad old_pad = game.scorepad(state, state.seat);
  const Scorepad new_pad = game.scorepad(after, state.seat);
  note("area", old_pad.area, new_pad.area);
  note("flock", was.flock, now.flock);
  note("exploration", old_pad.exploration, new_pad.exploration);
  note("whiskey", old_pad.whiskey, new_pad.whiskey);
  note("stone circles", old_pad.stone_circles, new_pad.stone_circles);
  const auto earn = [&](int count, std::string_view noun, std::string_view plural) {
    if (count > 0) parts.push_back(cat("earns ", counted(count, noun, plural)));
  };
  earn(now.towers - was.towers, "tower", "");
  earn(after.sheep_owed - state.sheep_owed, "wooden sheep", "wooden sheep");
  earn(after.bonus_tiles_owed - state.bonus_tiles_owed, "bonus tile", "");
  return parts.empty() ? "" : cat(" (", join(parts, ", "), ')');
}

std::string placement_words(const Game& game, const State& state, Move column) {
  return cat(piece_words(game, state, state.choice), " at ", row_name(state.row), ", ",
             column_name(column - kColumn), gains(game, state, column));
}

std::string marker_news(const Game& game, const State& state, Move move) {
  State after = state;
  game.apply(after, move);
  if (after.marker == state.marker) return "";
  if (after.marker == kNone) return "; the Largest Flock marker returns to the supply";
  return cat("; seat ", after.marker, " takes the Largest Flock marker");
}

std::string_view placement_rule(Phase phase) {
  switch (phase) {
    case Phase::kWoodenSheep: return "a wooden sheep goes on a meadow that has none";
    case Phase::kBonusTile:
      return "a bonus tile goes beside the display, or on a meadow with no sheep or bonus tile";
    case Phase::kTower: return "a tower goes on an empty space beside the display";
    default: return "a tile must be adjacent to the display and overlap nothing";
  }
}

}  // namespace

std::string Game::move_name(Move move) const {
  if (move < kTakeBonusTile) {
    return cat(move < kOrientations ? "tile first" : "tile second", orientation_words(move));
  }
  if (move == kTakeBonusTile) return "take bonus tile";
  if (move == kStop) return "stop";
  if (move < kColumn) return row_name(move - kRow);
  if (move < kSideUp) return column_name(move - kColumn);
  if (move < kWheelStop) return cat("side ", kSideNames[move - kSideUp]);
  if (move < kBonusDrawn) return cat("wheel ", move - kWheelStop);
  const bool bonus = move < kTileDrawn;
  const auto& names = bonus ? components_.bonus_names : components_.tile_names;
  const int index = move - (bonus ? kBonusDrawn : kTileDrawn);
  if (index >= std::ssize(names)) return cat("unused ", bonus ? "bonus " : "draw ", index);
  return cat(bonus ? "bonus " : "draw ", names[index]);
}

std::string Game::why_illegal(const View& view, Move move) const {
  const State& state = view.known;
  if (state.phase == Phase::kTile && state.choice == kNone) {
    if (move >= kTakeBonusTile) return "one of the area's two landscape tiles must be chosen first";
    return cat(piece_words(*this, state, move), " looks the same as in an earlier orientation");
  }
  const std::string piece = piece_words(*this, state, state.choice);
  if (state.row != kNone && move < kColumn) {
    return cat(piece, " goes in ", row_name(state.row), " and needs a column");
  }
  if (move < kTakeBonusTile) return cat(piece, " is being placed and needs a row");
  if (move == kStop) return "only towers may be left unplaced";
  if (move == kTakeBonusTile) {
    return state.bonus_tiles_owed == 0 ? "no bonus tile is owed"
                                       : "the bonus tile in hand must be placed first";
  }
  if (state.row == kNone && move >= kColumn) return "the row comes before the column";
  return cat(placement_rule(state.phase), ", which is not possible ",
             move < kColumn ? "in that row" : cat("in that column of ", row_name(state.row)));
}

std::string Game::label(const View& view, Move move) const {
  const State& state = view.known;
  if (move < kTakeBonusTile) {
    return cat("Choose ", piece_words(*this, state, move), ": ",
               tile_in_a_line(*this, state, move));
  }
  if (move == kTakeBonusTile) return "Draw a bonus tile before placing the wooden sheep";
  if (move == kStop) return cat("Leave ", counted(state.player().towers, "tower"), " unplaced");
  if (move >= kColumn) return cat("Place ", placement_words(*this, state, move));
  return cat("Put ", state.phase == Phase::kTile ? "the top of " : "",
             piece_words(*this, state, state.choice), " in ", row_name(move - kRow));
}

std::string Game::narrate(const State& state, Move move, int /*seat*/) const {
  const std::string who = cat("seat ", state.seat);
  if (move == kStop)
    return cat(who, " leaves ", counted(state.player().towers, "tower"), " unplaced");
  if (move < kColumn) return "";
  if (move < kSideUp) {
    return cat(who, " places ", placement_words(*this, state, move),
               marker_news(*this, state, move));
  }
  if (move < kWheelStop) {
    return cat(who, " lays hometown ", components_.hometown_names[state.seat], " with its ",
               kSideNames[move - kSideUp], " up");
  }
  if (move < kBonusDrawn) {
    return cat("round ", state.round, ": the wheel stops at ", move - kWheelStop);
  }
  if (move < kTileDrawn) {
    return cat(who, " draws the bonus tile ", components_.bonus_names[move - kBonusDrawn]);
  }
  return cat("tile ", components_.tile_names[move - kTileDrawn], " goes to area ",
             area_to_refill(state));
}

}  // namespace lowlands::tipperary
