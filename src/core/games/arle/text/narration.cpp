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

// What a farm has gained and lost, by the names that a position has for them.
Value changed_counts(const Components& c, const Farm& before, const Farm& after) {
  Value table = Value::table();
  const auto note = [&table](std::string_view name, int change) {
    if (change != 0) table.set(name, change);
  };
  for (int item = 0; item < kItems; ++item)
    note(kItemNames[item], after.stock[item] - before.stock[item]);
  for (int tool = 0; tool < kTools; ++tool)
    note(kToolNames[tool], c.tool_count(after, tool) - c.tool_count(before, tool));
  note("dikes", after.dikes - before.dikes);
  note("bottlenecks", after.bottlenecks - before.bottlenecks);
  return table;
}

}  // namespace

void Game::narrate(const State& start, Move move, int /*seat*/, Story& story) const {
  if (move >= kNumMoves) {
    story.step().text = cat("the ", kBuildingNames[drawn_building(move)], " is drawn");
    return;
  }
  State state = start;
  for (; move != kNoMove; move = forced_move(c_, state)) {
    const int seat = state.turn;
    const Farm farm = state.farm();
    const Verb verb = verb_of(move);
    const bool is_closing = verb >= Verb::kDone && verb <= Verb::kFinish;
    std::string told = cat("seat ", seat, ' ', third_person(tell(c_, state, move)));
    MoveInfo info = move_info(move).with("changes", changed_counts(c_, farm, state.farms[seat]));
    if (story.step().text.empty()) {
      story.step() = {std::move(info), seat, std::move(told)};
    } else if (!is_closing || told.back() == ')') {
      // Closing a window that nobody was asked about is no event, unless it changes the farm.
      story.add(info.kind, seat, info.arguments, told);
    }
    for (State before = state; proceed(c_, state); before = state) {
      const Farm& after = state.farms[before.turn];
      if (const std::string effect = changes(c_, before.farm(), after); !effect.empty()) {
        story.add("inventory", before.turn,
                  Value::table({{"changes", changed_counts(c_, before.farm(), after)}}),
                  cat("seat ", before.turn, " takes stock (", effect, ")"));
      }
      if (state.half_year != before.half_year) {
        story.add("half_year", state.starter, Value::table({{"half_year", state.half_year + 1}}),
                  cat("seat ", state.starter, " starts half year ", state.half_year + 1));
      }
    }
  }
}

}  // namespace lowlands::arle
