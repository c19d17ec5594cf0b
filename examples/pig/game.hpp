// Pig, the dice game, as an example of a whole game on the kit. docs/adding-a-game.md explains it.
//
// On your turn, roll a die as often as you dare. A 1 ends the turn and loses what you have rolled
// in it, and holding banks it. The first to bank the target wins.
#pragma once

#include "lowlands/kit/defaults.hpp"
#include "lowlands/kit/move_runs.hpp"
#include "lowlands/kit/seats.hpp"

namespace lowlands::pig {

inline constexpr int kMaxPlayers = 4;
inline constexpr int kFaces = 6;
inline constexpr int kMaxTarget = 200;
// Every game must end, so after this many rounds the highest score wins.
inline constexpr int kRounds = 100;

// A seat rolls or holds, and chance says which face is up.
enum class Verb : u8 { kRoll, kHold, kFace, kEnd };
constexpr int subjects_of(Verb verb) { return verb == Verb::kFace ? kFaces : 1; }

enum class Prompt : u8 { kRollOrHold, kDie };
inline constexpr std::array<std::string_view, 2> kPrompts{"roll or hold", "die"};

struct State {
  std::array<u8, kMaxPlayers> banked{};
  u8 at_stake = 0;  // What has been rolled in this turn.
  u8 round = 0;
  u8 turn = 0;
  Prompt prompt = Prompt::kRollOrHold;
};

class Game : public Defaults<Game, State> {
 public:
  static constexpr Traits kTraits{.name = "pig",
                                  .title = "Pig",
                                  .rules_version = 1,
                                  .min_players = 2,
                                  .max_players = kMaxPlayers,
                                  .default_players = 2,
                                  .is_cooperative = false,
                                  .has_hidden_hands = false,
                                  .has_chance = true};
  static constexpr int kNumMoves = move_of(Verb::kFace);
  static constexpr int kNumOutcomes = kFaces;
  using Moves = MoveSet<kNumMoves>;

  explicit Game(const Settings& settings)
      : Defaults(settings),
        target_(settings.options.optional("target").integer_or(50, 1, kMaxTarget)) {}
  Value options() const { return Value::table({{"target", target_}}); }
  // A roll that does not end the turn adds at least 2.
  int max_length() const { return kRounds * players() * (target_ / 2 + 2); }

  int current_player(const State& state) const {
    if (state.round == kRounds || std::ranges::max(state.banked) >= target_) return kTerminal;
    return state.prompt == Prompt::kDie ? kChance : state.turn;
  }
  static bool at_turn_start(const State& state) { return state.at_stake == 0; }

  Moves legal_moves(const State& state) const {
    Moves moves;
    moves.add_if(!can_win(state), move_of(Verb::kRoll));
    moves.add_if(state.at_stake > 0, move_of(Verb::kHold));
    return moves;
  }
  void apply(State& state, Move move) const {
    if (move == move_of(Verb::kRoll)) {
      state.prompt = Prompt::kDie;
    } else {
      state.banked[state.turn] += state.at_stake;
      end_turn(state);
    }
  }

  static void odds(const State& /*state*/, Odds& odds) {
    for (int face = 0; face < kFaces; ++face) odds.add(move_of(Verb::kFace, face), 1);
  }
  void resolve(State& state, Move outcome) const {
    state.prompt = Prompt::kRollOrHold;
    state.at_stake += pips(outcome);
    if (pips(outcome) == 1) end_turn(state);
  }

  static PerSeat scores(const State& state) {
    PerSeat points{};
    std::ranges::copy(state.banked, points.begin());
    return points;
  }

  void describe(const View& view, auto& out) const {
    const State& state = view.known;
    const Seats seats{view.seat, players()};
    out.section("banked", most_points());
    for (int place = 0; place < players(); ++place) out.number(state.banked[seats.at(place)]);
    out.section("at_stake", most_points()).number(state.at_stake);
    out.section("round", kRounds).number(state.round);
    out.section("turn", 1).one_hot(players(), seats.place_of(state.turn));
  }

  static std::string move_name(Move move) {
    if (move >= kNumMoves) return cat("face ", pips(move));
    return move == move_of(Verb::kRoll) ? "roll" : "hold";
  }

  Value write(const View& view) const {
    const State& state = view.known;
    return Value::table({{"banked", Value::list_of(std::span(state.banked).first(players()))},
                         {"at_stake", state.at_stake},
                         {"round", state.round},
                         {"turn", state.turn},
                         {"prompt", kPrompts[static_cast<int>(state.prompt)]}});
  }
  State read(const Reader& position, int /*seat*/) const {
    State state;
    int seat = 0;
    for (const Reader& points : position["banked"].list(players(), players())) {
      state.banked[seat++] = points.byte();
    }
    state.at_stake = position["at_stake"].byte();
    state.round = position["round"].byte();
    state.turn = position["turn"].byte();
    state.prompt = static_cast<Prompt>(position["prompt"].choice(kPrompts));
    return state;
  }
  void validate(const View& view, Problems& problems) const {
    const State& state = view.known;
    if (!problems.require(state.turn < players(), "turn: there is no such seat")) return;
    problems.require(state.round <= kRounds, "round: the last is ", kRounds);
    problems.require(state.prompt <= Prompt::kDie, "prompt: unknown");
    problems.require(state.prompt != Prompt::kDie || !can_win(state), "prompt: the seat must hold");
    for (int seat = 0; seat < kMaxPlayers; ++seat) {
      const int points = state.banked[seat] + (seat == state.turn ? state.at_stake : 0);
      problems.require(points <= (seat < players() ? most_points() : 0), "banked: seat ", seat,
                       " has too many points");
    }
  }

 private:
  static int pips(Move outcome) { return kMeanings<Verb>[outcome].subject + 1; }
  int most_points() const { return target_ - 1 + kFaces; }
  // Rolling on would be pointless, so it is not offered.
  bool can_win(const State& state) const {
    return state.banked[state.turn] + state.at_stake >= target_;
  }
  void end_turn(State& state) const {
    state.at_stake = 0;
    state.turn = (state.turn + 1) % players();
    if (state.turn == 0) ++state.round;
  }

  int target_;
};

static_assert(IsGame<Game>);

}  // namespace lowlands::pig
