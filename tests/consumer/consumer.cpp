// Prints a line of JSON for each game, which a test compares with what Python gives.
#include <iostream>
#include <lowlands/lowlands.hpp>

using lowlands::Value;

namespace {

Value report(const lowlands::Game& game) {
  lowlands::Stop stop;
  lowlands::State state(game, 7);
  const lowlands::View opening = state.view(state.current_player());
  Value result = Value::table({
      {"identity", game.identity()},
      {"features", Value::list_of(opening.features(), [](float x) { return int(x * 1024); })},
      {"perft", lowlands::perft(state, 2, 2, stop)},
      {"search", lowlands::Bot("ismcts:iterations=30", 3).choose(opening, stop)},
  });
  const lowlands::Turns turns = lowlands::expand_turn(state, {.limit = 40, .threads = 2}, stop);
  const auto last = turns.size() - 1;
  result.set("turns",
             Value::list({turns.size(), turns.is_complete(), Value::list_of(turns.line(last)),
                          turns.state(last).to_value()}));
  const lowlands::Bot bot("random", 3);
  while (!state.is_terminal()) state.apply(bot.choose(state.view(state.current_player()), stop));
  result.set("end", lowlands::State::from_bytes(game, state.to_bytes()).to_value());
  try {
    state.apply(0);
  } catch (const lowlands::IllegalMoveError& error) {
    result.set("refusal", error.what());
  }
  return result;
}

}  // namespace

int main() {
  for (const lowlands::CatalogEntry& entry : lowlands::catalog()) {
    std::cout << to_json(report(lowlands::Game(entry.traits.name))) << '\n';
  }
}
