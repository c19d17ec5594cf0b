// The parts of the Game concept that a game need not write. `class Game : public Defaults<Game,
// State>` takes them all, and a member of the same name replaces one.
#pragma once

#include <algorithm>
#include <limits>

#include "lowlands/base/flatten.hpp"
#include "lowlands/game.hpp"
#include "lowlands/kit/observer.hpp"

namespace lowlands {

template <class G, class StateOfGame>
class Defaults {
 public:
  using State = StateOfGame;
  using View = SeatView<State>;

  explicit Defaults(const Settings& settings) : players_(settings.players) {}
  int players() const { return players_; }
  static Value options() { return Value::table(); }
  static State initial() { return {}; }

  // There is no chance.
  static constexpr int kNumOutcomes = 0;
  static int num_outcomes() { return G::kNumOutcomes; }
  static void odds(const State& /*state*/, Odds& /*odds*/) { static_assert(G::kNumOutcomes == 0); }
  static void resolve(State& /*state*/, Move /*outcome*/) { static_assert(G::kNumOutcomes == 0); }

  // A turn is one move, and every move is worth comparing.
  static bool at_turn_start(const State& /*state*/) { return true; }
  void for_each_candidate(const State& state, const LineVisitor& visit) const {
    game().legal_moves(state).for_each([&visit](Move move) { visit({&move, 1}); });
  }

  // The seats with the highest score share the win.
  PerSeat returns(const State& state) const {
    PerSeat shares = game().scores(state);
    const std::span seats(shares.data(), players_);
    const float best = *std::ranges::max_element(seats);
    const auto winners = static_cast<float>(std::ranges::count(seats, best));
    for (float& share : seats) share = share == best ? 1 / winners : 0;
    return shares;
  }

  // Nothing is hidden.
  static View view(const State& state, int seat) {
    static_assert(!G::kTraits.has_hidden_hands, "write view, which erases what a seat cannot see");
    return {state, seat};
  }
  static State sample(const View& view, Rng& /*rng*/) {
    static_assert(!G::kTraits.has_hidden_hands, "write sample, which deals what view erased");
    return view.known;
  }
  static void for_each_deal(const View& view, const DealVisitor<State>& visit) {
    static_assert(!G::kTraits.has_hidden_hands, "write for_each_deal and is_unseen");
    visit(view.known);
  }
  static bool is_unseen(const View& /*view*/) { return false; }

  // Both come from the game's `describe(view, out)`, which kit/observer.hpp explains.
  ObservationLayout observation_layout() const {
    LayoutObserver out;
    game().describe(game().view(game().initial(), 0), out);
    Annotator annotator(out.layout);
    game().annotate(annotator);
    return out.layout;
  }
  // With all calls inlined, the observer's pointer stays in a register.
  [[LOWLANDS_FLATTEN]] void observe(const View& view, u8* __restrict bytes) const {
    ByteObserver out(bytes);
    game().describe(view, out);
  }

  // Entries are labelled by their numbers, and the scale of a count follows from its bound.
  static void annotate(Annotator& /*out*/) {}

  // The words for a move are its name, which has one spelling.
  MoveInfo move_info(Move move) const {
    return {move < G::kNumMoves ? "move" : "outcome",
            Value::table({{"name", game().move_name(move)}})};
  }
  std::string_view prompt(const State& state) const {
    const int player = game().current_player(state);
    return player >= 0 ? "move" : player == kChance ? "chance" : "over";
  }
  static std::string question(const State& /*state*/) { return "choose a move"; }
  static Move find_move(std::string_view /*text*/) { return kNoMove; }
  static std::string why_illegal(const View& /*view*/, Move /*move*/) {
    return "the rules do not offer it now";
  }
  std::string label(const View& /*view*/, Move move) const { return game().move_name(move); }
  void narrate(const State& state, Move move, int /*seat*/, Story& story) const {
    static_assert(!G::kTraits.has_hidden_hands, "write narrate, which must keep the secrets");
    const int player = game().current_player(state);
    story.step().text =
        cat(player == kChance ? "chance" : cat("seat ", player), ": ", game().move_name(move));
  }

  // The scorepad has one line, and there is nothing more to report.
  Value score_sheet(const State& state) const {
    const PerSeat scores = game().scores(state);
    return Value::list_of(std::span(scores).first(players_),
                          [](double points) { return Value::table({{"points", points}}); });
  }
  Value measures(const State& /*state*/) const {
    return Value::table({{"game", Value::table()},
                         {"seats", Value::list_of(std::vector(players_, Value::table()))}});
  }
  static Value state_layout() { return describe_struct(State{}); }
  static std::vector<Probe<G>> probes() { return {}; }

  // The search plays at random to the end of the game.
  static constexpr SearchTuning kSearch{.exploration = 1, .horizon = 0};
  static constexpr ExpertTuning kExpert{};
  static Calibrations calibrations() { return {}; }
  static Move rollout_move(const State& /*state*/, const auto& moves, Rng& rng) {
    return random_move(moves, rng);
  }
  static bool is_quiet(const State& /*state*/) { return false; }
  PerSeat evaluate(const State& state) const { return game().returns(state); }
  // The move after which the mover's score is highest, and of equals any.
  Move greedy(const State& state, const auto& moves, Rng& rng) const {
    Move best = kNoMove;
    std::pair<float, u64> highest{std::numeric_limits<float>::lowest(), 0};
    moves.for_each([&](Move move) {
      State next = state;
      game().apply(next, move);
      const std::pair rank{game().scores(next)[game().current_player(state)], rng.next()};
      if (rank >= highest) std::tie(highest, best) = std::pair{rank, move};
    });
    return best;
  }

 private:
  const G& game() const { return static_cast<const G&>(*this); }

  int players_;
};

}  // namespace lowlands
