// What a move or an outcome did. Every seat sees the same.
#include "lowlands/games/tipperary/text/words.hpp"

namespace lowlands::tipperary {
namespace {

// A placement has the cells that it covers, and the points that it brings.
void tell_placement(const Components& c, const State& before, const State& after, int column,
                    Story& story) {
  const int seat = before.turn;
  const auto cell = [&](const Shape::Part& part) {
    return Value::list({column - kOrigin + part.right, before.row - kOrigin + part.down});
  };
  story.step().text = cat("seat ", seat, " places ", placement_words(c, before, after, column));
  story.step()
      .with("y", before.row - kOrigin)
      .with("piece", kPromptNames[static_cast<int>(before.prompt)])
      .with("cells", Value::list_of(piece(c, before, before.choice).spaces(), cell))
      .with("points", scorepad(c, after, seat).total() - scorepad(c, before, seat).total());
  if (after.marker == before.marker) return;
  story.add("marker", after.marker, Value::table(),
            after.marker == kNone ? "the Largest Flock marker returns to the supply"
                                  : cat("seat ", after.marker, " takes the Largest Flock marker"));
}

std::string step_text(const Components& c, const State& state, Move move) {
  const std::string who = cat("seat ", state.turn);
  const auto [verb, subject] = kMeanings<Verb>[move];
  switch (verb) {
    case Verb::kStop:
      return cat(who, " leaves ", counted(state.player().towers, "tower"), " unplaced");
    case Verb::kDealHometown: return cat(who, " is dealt hometown ", c.hometown_names[subject]);
    case Verb::kSide:
      return cat(who, " lays hometown ", c.hometown_names[hometown_of(c, state, state.turn)],
                 " with its ", kSideNames[subject], " up");
    case Verb::kWheel: return cat("round ", state.round, ": the wheel stops at ", subject);
    case Verb::kDrawBonusTile: return cat(who, " draws the bonus tile ", c.bonus_names[subject]);
    case Verb::kDrawTile:
      return cat("tile ", c.tile_names[subject], " goes to area ", state.area_to_refill());
    default: return "";
  }
}

}  // namespace

void Game::narrate(const State& state, Move move, int /*seat*/, Story& story) const {
  const auto [verb, subject] = kMeanings<Verb>[move];
  if (verb == Verb::kColumn) {
    State after = state;
    apply(after, move);
    return tell_placement(c_, state, after, subject, story);
  }
  story.step().text = step_text(c_, state, move);
  if (verb == Verb::kDrawTile) {
    story.step().with("area", state.area_to_refill());
  } else if (verb != Verb::kWheel) {
    story.step().seat = state.turn;
  }
}

}  // namespace lowlands::tipperary
