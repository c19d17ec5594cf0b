// The list that the expert and self-play compare: of the sensible turns, only the best of each
// kind.
//
// No any-time action follows a worker's action here, since it can as well wait for the next window.
#include "lowlands/games/arle/bot/lookahead.hpp"
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {
namespace {

// So many of the best turns are kept whatever their kind.
constexpr int kLeaders = 4;

Moves moves_within_turn(const Components& c, const State& state, Move last) {
  if (state.prompt == Prompt::kNone || at_turn_start(c, state)) return {};
  return sensible_moves(c, state, last);
}

// Each of these has a best turn of its own, or self-play would never try one that it underrates.
bool is_investment(Move move) {
  const Verb verb = verb_of(move);
  return verb == Verb::kBuild || verb == Verb::kEquip || verb == Verb::kAdvance;
}

}  // namespace

// The mover's own score picks them, which takes half the time of the whole evaluation.
void Game::for_each_candidate(const State& state, Evaluator<Game>& evaluator,
                              const LineVisitor& visit) const {
  struct Turn {
    float score;
    std::size_t begin;
    std::size_t length;
  };
  std::vector<Turn> turns;
  std::vector<Move> lines;
  turns.reserve(128);
  lines.reserve(512);
  Walk walk(c_, moves_within_turn, [&](const State& end, std::span<const Move> line) {
    turns.push_back({evaluator.score(settled_up(c_, end), state.turn), lines.size(), line.size()});
    lines.insert(lines.end(), line.begin(), line.end());
  });
  Moves moves = sensible_moves(c_, state);
  for_each_clearance(c_, state, [&moves](Move move, auto&&...) { moves.add(move); });
  walk.branch(state, moves);

  std::ranges::sort(turns, {}, [](const Turn& turn) { return std::pair(-turn.score, turn.begin); });
  Moves covered;
  for (int place = 0; const Turn& turn : turns) {
    const std::span<const Move> line = std::span(lines).subspan(turn.begin, turn.length);
    bool is_kept = place++ < kLeaders;
    for (const Move move : line) {
      if (move != line[0] && !is_investment(move)) continue;
      is_kept |= !covered.contains(move);
      covered.add(move);
    }
    if (is_kept) visit(line);
  }
}

}  // namespace lowlands::arle
