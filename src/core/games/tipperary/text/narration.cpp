// What a move or an outcome did. Every seat sees the same.
#include "lowlands/games/tipperary/text/words.hpp"

namespace lowlands::tipperary {
namespace {

std::string marker_news(const State& before, const State& after) {
  if (after.marker == before.marker) return "";
  if (after.marker == kNone) return "; the Largest Flock marker returns to the supply";
  return cat("; seat ", after.marker, " takes the Largest Flock marker");
}

}  // namespace

std::string Game::narrate(const State& state, Move move, int /*seat*/) const {
  const std::string who = cat("seat ", state.turn);
  const auto [verb, subject] = kMeanings<Verb>[move];
  switch (verb) {
    case Verb::kStop:
      return cat(who, " leaves ", counted(state.player().towers, "tower"), " unplaced");
    case Verb::kColumn: {
      State after = state;
      apply(after, move);
      return cat(who, " places ", placement_words(c_, state, after, subject),
                 marker_news(state, after));
    }
    case Verb::kDealHometown: return cat(who, " is dealt hometown ", c_.hometown_names[subject]);
    case Verb::kSide:
      return cat(who, " lays hometown ", c_.hometown_names[hometown_of(c_, state, state.turn)],
                 " with its ", kSideNames[subject], " up");
    case Verb::kWheel: return cat("round ", state.round, ": the wheel stops at ", subject);
    case Verb::kDrawBonusTile: return cat(who, " draws the bonus tile ", c_.bonus_names[subject]);
    case Verb::kDrawTile:
      return cat("tile ", c_.tile_names[subject], " goes to area ", state.area_to_refill());
    default: return "";
  }
}

}  // namespace lowlands::tipperary
