// What a legal move does and brings.
#include "lowlands/games/tipperary/files/diagram.hpp"
#include "lowlands/games/tipperary/text/words.hpp"

namespace lowlands::tipperary {
namespace {

// The rows of a piece, as in "M+ P1 / . R".
std::string in_a_line(const Shape& shape) {
  const auto closed_up = [](const Value& row) { return join(split(row.text(), " "), " "); };
  return join(write_diagram(diagram_of(shape)).items(), " / ", closed_up);
}

}  // namespace

std::string placement_words(const Components& c, const State& before, const State& after,
                            int column) {
  std::vector<std::string> gains;
  const auto note = [&](std::string_view what, int was, int now) {
    if (now > was) gains.push_back(cat(what, ' ', was, " to ", now));
  };
  const auto earn = [&](int count, std::string_view noun, std::string_view plural) {
    if (count > 0) gains.push_back(cat("earns ", counted(count, noun, plural)));
  };
  const int seat = before.turn;
  const Scorepad old_pad = scorepad(c, before, seat);
  const Scorepad new_pad = scorepad(c, after, seat);
  note("area", old_pad.area, new_pad.area);
  note("flock", before.players[seat].flock, after.players[seat].flock);
  note("exploration", old_pad.exploration, new_pad.exploration);
  note("whiskey", old_pad.whiskey, new_pad.whiskey);
  note("stone circles", old_pad.stone_circles, new_pad.stone_circles);
  earn(after.players[seat].towers - before.players[seat].towers, "tower", "");
  earn(after.sheep_owed - before.sheep_owed, "wooden sheep", "wooden sheep");
  earn(after.bonus_tiles_owed - before.bonus_tiles_owed, "bonus tile", "");
  return cat(piece_words(c, before, before.choice), " at ", row_name(before.row), ", ",
             column_name(column), gains.empty() ? "" : cat(" (", join(gains, ", "), ')'));
}

std::string Game::label(const View& view, Move move) const {
  const State& state = view.known;
  const auto [verb, subject] = kMeanings<Verb>[move];
  switch (verb) {
    case Verb::kTile:
      return cat("Choose ", piece_words(c_, state, subject), ": ",
                 in_a_line(piece(c_, state, subject)));
    case Verb::kTakeBonusTile: return "Draw a bonus tile before placing the wooden sheep";
    case Verb::kStop: return cat("Leave ", counted(state.player().towers, "tower"), " unplaced");
    case Verb::kRow:
      return cat("Put ", state.prompt == Prompt::kTile ? "the top of " : "",
                 piece_words(c_, state, state.choice), " in ", row_name(subject));
    default:
      State after = state;
      apply(after, move);
      return cat("Place ", placement_words(c_, state, after, subject));
  }
}

std::string Game::question(const State& state) const {
  if (state.is_choosing_tile()) return "choose one of the area's two tiles, and turn it";
  const std::string piece = piece_words(c_, state, state.choice);
  if (state.row != kNone) return cat("choose the column for ", piece, " in ", row_name(state.row));
  return cat("choose the row for ", piece,
             state.prompt == Prompt::kTower ? ", or stop"
             : state.may_take_bonus_tile()  ? ", or first draw the bonus tile"
                                            : "");
}

}  // namespace lowlands::tipperary
