// The rule that forbids a move.
#include "lowlands/games/tipperary/text/words.hpp"

namespace lowlands::tipperary {
namespace {

std::string_view placement_rule(Prompt prompt) {
  switch (prompt) {
    case Prompt::kWoodenSheep: return "a wooden sheep goes on a meadow that has none";
    case Prompt::kBonusTile:
      return "a bonus tile goes beside the display, or on a meadow with no sheep or bonus tile";
    case Prompt::kTower: return "a tower goes on an empty space beside the display";
    default: return "a tile must be adjacent to the display and overlap nothing";
  }
}

}  // namespace

std::string Game::why_illegal(const View& view, Move move) const {
  const State& state = view.known;
  const auto [verb, subject] = kMeanings<Verb>[move];
  if (state.is_choosing_tile()) {
    if (verb != Verb::kTile) return "one of the area's two landscape tiles must be chosen first";
    return cat(piece_words(c_, state, subject), " looks the same as in an earlier orientation");
  }
  const std::string in_hand = piece_words(c_, state, state.choice);
  if (state.row != kNone) {
    const std::string row = row_name(state.row);
    if (verb != Verb::kColumn) return cat(in_hand, " goes in ", row, " and needs a column");
    return cat(placement_rule(state.prompt), ", which is not possible in that column of ", row);
  }
  switch (verb) {
    case Verb::kTile: return cat(in_hand, " is being placed and needs a row");
    case Verb::kStop: return "only towers may be left unplaced";
    case Verb::kTakeBonusTile:
      if (state.bonus_tiles_owed == 0) return "no bonus tile is owed";
      if (state.sheep_at_once > 0)
        return "a wooden sheep that a bonus tile earns is placed at once";
      return "the bonus tile in hand must be placed first";
    case Verb::kColumn: return "the row comes before the column";
    default: return cat(placement_rule(state.prompt), ", which is not possible in that row");
  }
}

}  // namespace lowlands::tipperary
