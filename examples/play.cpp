// A search plays the first seat against greedy bots. Link it with lowlands::core.
#include <iostream>
#include <lowlands/lowlands.hpp>

int main() {
  const lowlands::Game game("lowlands", 3);
  const lowlands::Bot search("ismcts:iterations=20");
  const lowlands::Bot greedy("greedy");
  lowlands::State state(game, /*seed=*/7);
  lowlands::Stop stop;
  while (!state.is_terminal()) {
    const int seat = state.current_player();
    const lowlands::Move move = (seat == 0 ? search : greedy).choose(state.view(seat), stop);
    std::cout << "Seat " << seat << ": " << state.label(move) << '\n';
    state.apply(move);
  }
  std::cout << "Scores:";
  for (const double score : state.scores()) std::cout << ' ' << score;
  std::cout << '\n';
}
