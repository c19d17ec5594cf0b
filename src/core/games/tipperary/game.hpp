// Tipperary, by Günter Burkhardt.
#pragma once

#include "lowlands/games/tipperary/rules/placement.hpp"
#include "lowlands/games/tipperary/rules/scoring.hpp"
#include "lowlands/games/tipperary/state.hpp"
#include "lowlands/kit/defaults.hpp"

namespace lowlands::tipperary {

class Game : public Defaults<Game, State> {
 public:
  using View = SeatView<State>;
  using Moves = MoveSet<kMovesEnd>;

  static constexpr Traits kTraits{.name = "tipperary",
                                  .title = "Tipperary",
                                  .rules_version = 1,
                                  .min_players = kMinPlayers,
                                  .max_players = kMaxPlayers,
                                  .default_players = 2,
                                  .is_cooperative = false,
                                  .has_hidden_hands = false,
                                  .has_chance = true};
  static constexpr int kNumMoves = kMovesEnd;
  static constexpr int kNumOutcomes = kOutcomesEnd - kMovesEnd;
  static constexpr SearchTuning kSearch{.exploration = 0.3F, .horizon = 0};

  explicit Game(const Settings& settings);
  int players() const { return players_; }
  const Components& components() const { return components_; }
  Value options() const;
  int max_length() const;

  // round.cpp
  State initial() const;
  int current_player(const State& state) const {
    if (state.phase < Phase::kTile) return kChance;
    return state.phase == Phase::kOver ? kTerminal : state.seat;
  }
  void odds(const State& state, Odds& odds) const;
  void resolve(State& state, Move outcome) const;
  void deal(State& state, Generator& generator) const;
  int bag_holder(const State& state) const { return (state.round - 1) % players_; }
  // 0 for the holder of the bag.
  int turn_order(const State& state, int seat) const {
    return (seat + players_ - bag_holder(state)) % players_;
  }
  // The wheel has been spun.
  int area_of(const State& state, int seat) const {
    return (state.wheel + components_.hometowns[seat].wheel_offset) % kAreas;
  }
  // The seat has laid it.
  const HometownSide& hometown(const State& state, int seat) const {
    return components_.hometowns[seat].sides[state.players[seat].side];
  }
  // kAreas if all are full.
  static int area_to_refill(const State& state);
  int tiles_placed(const State& state, int seat) const;
  u8 marker_after_sheep_phase(const State& state) const;

  // placement.cpp. A seat is to move.
  Moves legal_moves(const State& state) const;
  // A bit for each move that chooses a landscape tile.
  u64 tile_choices(const State& state) const;
  int chosen_tile(const State& state, int choice) const {
    return state.areas[area_of(state, state.seat)][choice / kOrientations];
  }
  // What the seat is placing. `choice` matters only for a landscape tile.
  const Shape& piece(const State& state, int choice) const;
  // Calls `visit(placement, shape)` for every way to finish what the seat is placing.
  void for_each_placement(const State& state, auto&& visit) const;
  std::vector<ListedPlacement> list_placements(const State& state) const;

  // turn.cpp
  void apply(State& state, Move move) const;
  // The same as the moves that remain of a legal placement.
  void place(State& state, Placement placement) const;

  // scoring.cpp
  Scorepad scorepad(const State& state, int seat) const;
  PerSeat scores(const State& state) const;
  PerSeat returns(const State& state) const;

  // observe.cpp. Nothing is hidden.
  View view(const State& state, int seat) const { return {state, seat}; }
  State sample(const View& view, Rng& /*rng*/) const { return view.known; }
  void observe(const View& view, u8* bytes) const;

  // heuristic.cpp and evaluate.cpp
  Move greedy(const State& state, const Moves& moves, Rng& rng) const;
  Move rollout_move(const State& state, const Moves& moves, Rng& rng) const {
    return greedy(state, moves, rng);
  }
  void priors(const State& state, std::span<const Move> moves, std::span<float> weights) const;
  bool is_quiet(const State& state) const {
    return state.row == kNone && state.choice == kNone &&
           (state.phase == Phase::kTile || state.phase == Phase::kTower);
  }
  PerSeat evaluate(const State& state) const;

  // formats/
  std::string move_name(Move move) const;
  std::string why_illegal(const View& view, Move move) const;
  std::string label(const View& view, Move move) const;
  std::string narrate(const State& state, Move move, int seat) const;
  Value write(const View& view) const;
  State read(const Reader& reader, int seat) const;
  void validate(const View& view, Problems& problems) const;
  Value score_sheet(const State& state) const;
  Value measures(const State& state) const;
  ObservationLayout observation_layout() const;
  Value state_layout() const;
  std::vector<Probe<Game>> probes() const;

 private:
  // Those that the piece in question may go on.
  static std::span<const Cell> meadows_on_offer(const State& state);
  // The shape has just been placed there.
  void trigger(State& state, const Shape& shape, Cell corner) const;
  // Goes on to what the seat is still owed, or else ends its turn.
  void settle(State& state) const;
  void end_turn(State& state) const;
  // Goes to the next seat that has a tower, from this place in the turn order on.
  void offer_towers(State& state, int first_in_order) const;

  int players_;
  Components components_;
};

void Game::for_each_placement(const State& state, auto&& visit) const {
  const bool any_row = state.row == kNone;
  for (const Cell cell : meadows_on_offer(state)) {
    if (any_row || cell.row == state.row) visit(Placement{kNone, cell}, piece(state, kNone));
  }
  if (state.phase == Phase::kWoodenSheep) return;
  const Display& display = state.player().display;
  WholeStrip::for_each(display, display.low.row - kTileSize, [&](const WholeStrip& strip) {
    const auto visit_choice = [&](u8 choice) {
      const Shape& shape = piece(state, choice);
      const int top = any_row ? display.low.row - shape.height : state.row;
      strip.fit(shape, top, any_row ? display.high.row + 1 : top, [&](u8 row, u64 places) {
        for (const int index : Bits(places)) {
          visit(Placement{choice, {static_cast<u8>(strip.left() + index), row}}, shape);
        }
      });
    };
    if (state.phase != Phase::kTile || state.choice != kNone) return visit_choice(state.choice);
    for (const int choice : Bits(tile_choices(state))) visit_choice(choice);
  });
}

static_assert(IsGame<Game> && HasFastDeal<Game> && HasPriors<Game>);

}  // namespace lowlands::tipperary
