// The games that the network learns from. One is kept as its moves alone, which replay quickly.
#pragma once

#include "lowlands/algo/turn_player.hpp"

namespace lowlands {

// Plays to the end. kNoMove stands before a line that was chosen to explore and not to win.
template <IsGame G>
std::vector<Move> self_play(const G& game, typename G::State& state, Generator& generator,
                            const Network& network, Rng rng, Stop& stop) {
  TurnPlayer<G> player(game, &network, stop);
  std::vector<Move> moves;
  for (deal(game, state, generator); game.current_player(state) != kTerminal;) {
    const std::span<const Candidate> lines = player.rank(state, rng);
    int place = 0;
    // Most tries are of good lines, which play may come to. The rest show how bad the others are.
    if (rng.unit() < G::kExpert.exploration) {
      const std::size_t among = rng.below(4) == 0 ? lines.size() : TurnPlayer<G>::kRanked;
      place = rng.below(static_cast<int>(std::min(among, lines.size())));
    }
    if (place != 0) moves.push_back(kNoMove);
    for (const Move move : lines[place].line) {
      moves.push_back(move);
      play(game, state, move, generator);
    }
  }
  return moves;
}

// Replays such a game, and shows the observer each position that the network judges.
template <HasInputs G>
void replay_inputs(const G& game, typename G::State& state, Generator& generator,
                   std::span<const Move> moves, InputObserver& observer) {
  Inputs inputs;
  InputWriter out(inputs, [&observer](const Inputs& seat) { observer.see(seat); });
  const auto arrive = [&] {
    for (int player = kChance; player == kChance;) {
      player = game.current_player(state);
      if (player != kTerminal && game.is_judged(state)) game.list_inputs(state, out);
      if (player == kChance) deal(game, state, generator);
    }
  };
  arrive();
  for (const Move move : moves) {
    if (move == kNoMove) {
      observer.explore();
      continue;
    }
    const bool is_move = move >= 0 && move < G::kNumMoves && game.current_player(state) >= 0;
    if (!is_move || !game.legal_moves(state).contains(move)) {
      throw Error("a game to learn from has an illegal move");
    }
    game.apply(state, move);
    arrive();
  }
  if (game.current_player(state) != kTerminal) throw Error("a game to learn from is unfinished");
}

}  // namespace lowlands
