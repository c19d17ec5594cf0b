// The names of moves, outcomes and pieces.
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

std::string orientation_words(int choice) {
  return cat(is_flipped(choice) ? " flipped" : "",
             degrees(choice) == 0 ? "" : cat(" turned ", degrees(choice)));
}

std::string draw_name(std::string_view verb, const Names& names, int index) {
  return index < names.size() ? cat(verb, names[index]) : cat("unused ", verb, index);
}

}  // namespace

std::string row_name(int row) { return coordinate_name("row", row, "north", "south"); }
std::string column_name(int column) { return coordinate_name("column", column, "west", "east"); }

std::string piece_words(const Components& c, const State& state, int choice) {
  switch (state.prompt) {
    case Prompt::kTile:
      return cat("tile ", c.tile_names[chosen_tile(c, state, choice)], orientation_words(choice));
    case Prompt::kWoodenSheep: return "a wooden sheep";
    case Prompt::kBonusTile: return cat("the bonus tile ", c.bonus_names[state.bonus_tile]);
    default: return "a tower";
  }
}

std::string Game::move_name(Move move) const {
  const auto [verb, subject] = kMeanings<Verb>[move];
  switch (verb) {
    case Verb::kTile:
      return cat("tile ", subject < kOrientations ? "first" : "second", orientation_words(subject));
    case Verb::kTakeBonusTile: return "take bonus tile";
    case Verb::kStop: return "stop";
    case Verb::kRow: return row_name(subject);
    case Verb::kColumn: return column_name(subject);
    case Verb::kSide: return cat("side ", kSideNames[subject]);
    case Verb::kWheel: return cat("wheel ", subject);
    case Verb::kDrawBonusTile: return draw_name("bonus ", c_.bonus_names, subject);
    case Verb::kDealHometown: return draw_name("hometown ", c_.hometown_names, subject);
    default: return draw_name("draw ", c_.tile_names, subject);
  }
}

MoveInfo Game::move_info(Move move) const {
  const auto [verb, subject] = kMeanings<Verb>[move];
  const auto named = [index = subject](const Names& names) {
    return index < names.size() ? Value(names[index]) : Value();
  };
  switch (verb) {
    case Verb::kTile:
      return MoveInfo{"tile"}
          .with("index", subject / kOrientations)
          .with("flipped", is_flipped(subject))
          .with("turned", degrees(subject));
    case Verb::kRow: return MoveInfo{"row"}.with("y", subject - kOrigin);
    case Verb::kColumn: return MoveInfo{"column"}.with("x", subject - kOrigin);
    case Verb::kSide: return MoveInfo{"side"}.with("side", kSideNames[subject]);
    case Verb::kWheel: return MoveInfo{"wheel"}.with("wheel", subject);
    case Verb::kDrawBonusTile: return MoveInfo{"bonus"}.with("tile", named(c_.bonus_names));
    case Verb::kDrawTile: return MoveInfo{"draw"}.with("tile", named(c_.tile_names));
    case Verb::kDealHometown: return MoveInfo{"hometown"}.with("name", named(c_.hometown_names));
    default: return {snake_case(move_name(move))};
  }
}

std::string_view Game::prompt(const State& state) {
  return kPromptNames[static_cast<int>(state.prompt)];
}

}  // namespace lowlands::tipperary
