// What a move and its forced sequel did, read off the farm after each step of the rules.
#include "lowlands/games/arle/game.hpp"
#include "lowlands/games/arle/rules/rules.hpp"
#include "lowlands/games/arle/text/words.hpp"

namespace lowlands::arle {
namespace {

std::string third_person(std::string text) {
  const std::size_t end = std::min(text.find(' '), text.size());
  return text.insert(end, text[end - 1] == 's' || text[end - 1] == 'h' ? "es" : "s");
}

}  // namespace

std::string Game::narrate(const State& start, Move move, int /*seat*/) const {
  if (move >= kNumMoves) return cat("the ", kBuildingNames[drawn_building(move)], " is drawn");
  std::vector<std::string> events;
  State state = start;
  for (; move != kNoMove; move = forced_move(c_, state)) {
    const int seat = state.turn;
    const Verb verb = verb_of(move);
    const bool is_closing = verb >= Verb::kDone && verb <= Verb::kFinish;
    const std::string told = tell(c_, state, move);
    // Closing a window that nobody was asked about is no event, unless it changes the farm.
    if (events.empty() || !is_closing || told.back() == ')') {
      events.push_back(cat("seat ", seat, ' ', third_person(told)));
    }
    for (State before = state; proceed(c_, state); before = state) {
      const std::string effect = changes(c_, before.farm(), state.farms[before.turn]);
      if (!effect.empty())
        events.push_back(cat("seat ", before.turn, " takes stock (", effect, ")"));
      if (state.half_year != before.half_year) {
        events.push_back(cat("seat ", state.starter, " starts half year ", state.half_year + 1));
      }
    }
  }
  return join(events, "; ");
}

}  // namespace lowlands::arle
