// The invariant checker, which takes any bytes. Each stage relies on the ones before it. It runs on
// every row of a saved batch, so its loops over a display have their calls inlined.
#include "lowlands/base/flatten.hpp"
#include "lowlands/games/tipperary/rules/bitboard.hpp"
#include "lowlands/games/tipperary/text/words.hpp"

namespace lowlands::tipperary {
namespace {

// A bonus tile makes at most one whiskey, and so earns at most one sheep, on each.
constexpr int kSidesOfSpace = 4;

bool is_placement_phase(Prompt prompt) {
  return prompt >= Prompt::kBonusDraw && prompt < Prompt::kTower;
}

bool has_laid_hometown(const Components& c, const State& state, int seat) {
  const bool setting_up = state.round == 1 && state.prompt <= Prompt::kHometown;
  return seat < (setting_up ? state.turn : c.players);
}

void check_clock(const Components& c, const State& state, Problems& problems) {
  const int rounds = c.rounds;
  if (!problems.require(state.prompt <= Prompt::kOver, "phase: unknown")) return;
  const std::string_view phase = kPromptNames[static_cast<int>(state.prompt)];
  if (!problems.require(state.round >= 1 && state.round <= rounds, "round: expected 1 to ", rounds))
    return;
  problems.require(state.prompt < Prompt::kTower || state.round == rounds, "phase: ", phase,
                   " comes after round ", rounds);
  problems.require(state.prompt != Prompt::kHometown || state.round == 1,
                   "phase: hometowns are laid before round 1");
  if (state.prompt == Prompt::kOver) {
    problems.require(state.turn == kNone, "seat: there is none once the game is over");
  } else if (state.prompt == Prompt::kRefill || state.prompt == Prompt::kSpin) {
    problems.require(state.turn == bag_holder(c, state), "seat: expected ", bag_holder(c, state),
                     ", who holds the bag");
  } else {
    problems.require(state.turn < c.players, "seat: phase ", phase, " needs one");
  }
  if (is_placement_phase(state.prompt)) {
    problems.require(state.wheel < kAreas, "wheel: phase ", phase, " needs a stop");
  } else {
    problems.require(state.wheel == kNone, "wheel: it has no stop in phase ", phase);
  }
  problems.require(state.marker == kNone || state.marker < c.players,
                   "marker_holder: no such seat");
}

void check_hometowns(const Components& c, const State& state, Problems& problems) {
  u64 taken = 0;
  for (int seat = 0; seat < kMaxPlayers; ++seat) {
    const auto require = problems.under("seats[", seat, "].hometown: ");
    const bool by_chance = seat < c.players && c.fixed_hometowns[seat] == kNone;
    const bool is_laid = has_laid_hometown(c, state, seat);
    const bool is_laying = state.prompt == Prompt::kHometown && state.turn == seat;
    const int dealt = state.dealt_hometowns[seat];
    if (dealt == 0) {
      require(!by_chance || !is_laid, "the seat has been dealt one by now");
    } else if (require(by_chance && (is_laid || is_laying), "none is dealt to the seat yet") &&
               require(dealt <= kHometowns, "unknown")) {
      require(!has_bit(taken, dealt), "an earlier seat has ", c.hometown_names[dealt - 1]);
      taken |= bit(dealt);
    }
  }
}

void check_tiles(const Components& c, const State& state, Problems& problems) {
  const auto total = static_cast<int>(c.tiles.size());
  int placed = 0;
  u64 taken_from = 0;
  for (int seat = 0; seat < c.players; ++seat) {
    placed += tiles_placed(c, state, seat);
    if (state.wheel != kNone && tiles_placed(c, state, seat) == state.round) {
      taken_from |= bit(area_of(c, state, seat));
    }
  }
  const bool setting_up = state.prompt == Prompt::kRefill && state.round == 1;
  const bool after_a_round = state.prompt == Prompt::kRefill || state.prompt >= Prompt::kTower;
  std::array<bool, kMaxTiles> seen{};
  int missing = 0;
  for (int index = 0; index < kAreas; ++index) {
    const Area& area = state.areas[index];
    const int count = (area[0] != kNone) + (area[1] != kNone);
    problems.require(area[0] <= area[1], "areas[", index, "]: out of order");
    if (setting_up) {
      problems.require(missing == 0 || count == 0, "areas[", index, "]: areas are filled in order");
    } else if (after_a_round) {
      problems.require(count > 0, "areas[", index, "]: expected a tile");
    } else {
      const int expected = 2 - has_bit(taken_from, index);
      problems.require(count == expected, "areas[", index, "]: expected ", expected,
                       " of its 2 tiles, found ", count);
    }
    missing += 2 - count;
    for (const u8 tile : area) {
      if (tile == kNone || !problems.require(tile < total, "areas: unknown tile")) continue;
      problems.require(!seen[tile] && !state.in_bag(tile), "areas[", index,
                       "]: ", c.tile_names[tile], " is in two places");
      seen[tile] = true;
    }
  }
  if (state.prompt == Prompt::kRefill) {
    problems.require(missing > 0 && (setting_up || missing <= c.players), "areas: ", missing,
                     " tiles cannot be missing in phase refill");
  } else if (after_a_round) {
    problems.require(missing == c.players, "areas: each seat took one tile in the last round");
  }
  problems.require(((state.bag[0] & ~c.full_bag[0]) | (state.bag[1] & ~c.full_bag[1])) == 0,
                   "bag: unknown tile");
  const int expected = total - placed - (2 * kAreas - missing);
  problems.require(state.bag_size() == expected, "bag: expected ", expected,
                   " tiles at this point, found ", state.bag_size());
  for (int kind = 0; kind < kMaxBonusKinds; ++kind) {
    const int count = kind < std::ssize(c.bonus_kinds) ? c.bonus_kinds[kind].count : 0;
    problems.require(state.bonus_pile[kind] + (state.bonus_tile == kind) <= count,
                     "bonus_pile: with the tile in hand, it has more of a kind than the set");
  }
}

// Whether the bytes are what adding its spaces one by one would give.
[[LOWLANDS_FLATTEN]] bool is_well_formed(const Display& display) {
  const int size = display.size();
  if (display.starts[0] != 0 || !std::ranges::is_sorted(display.starts) || size > kMaxSpaces) {
    return false;
  }
  Cell low = display.cells[0];
  Cell high = low;
  for (int space = 0; space < kNumSpaces; ++space) {
    int previous = -1;
    for (const Cell cell : display.showing(Space(space))) {
      if (std::exchange(previous, cell.order()) >= cell.order()) return false;
      widen(low, high, cell);
    }
  }
  static constexpr std::array<Cell, kMaxSpaces> kZeros{};
  return low == display.low && high == display.high && display.has_possible_box() &&
         std::memcmp(display.cells.data() + size, &kZeros, (kMaxSpaces - size) * sizeof(Cell)) == 0;
}

// Two spaces on one cell fail this too, as the cell is reached only once.
[[LOWLANDS_FLATTEN]] bool is_connected(const Display& display) {
  const Frame frame(display);
  const Spot first = frame.spot(display.cells[0]);
  int reached = 0;
  Bitboard(frame, display.occupied()).take_group(first.line, bit(first.index), [&](int, u64 bits) {
    reached += popcount(bits);
  });
  return reached == display.size();
}

[[LOWLANDS_FLATTEN]] bool holds_hometown(const Display& display, const Display& hometown) {
  bool holds = display.count(kInnerTown) == hometown.count(kInnerTown);
  hometown.for_each([&](Cell cell, Space space) {
    // A meadow may have got a wooden sheep or a bonus tile since.
    holds &= space == kMeadow
                 ? std::ranges::count(display.occupied(), cell) > 0 && !display.shows(cell, kTower)
                 : display.shows(cell, space);
  });
  return holds;
}

// Returns how many of its spaces must be bonus tiles.
int check_player(const Components& c, const State& state, int seat, Problems& problems) {
  const Player& player = state.players[seat];
  const Display& display = player.display;
  const auto require = problems.under("seats[", seat, "].");
  if (!has_laid_hometown(c, state, seat)) {
    const Player empty{.display = {}, .side = kNone, .barrel = 0, .towers = 0, .flock = 0};
    require(std::memcmp(&player, &empty, sizeof(Player)) == 0, "side: no hometown is laid yet");
    return 0;
  }
  if (!require(player.side < 2, "side: expected front or back") ||
      !require(is_well_formed(display), "display: malformed") ||
      !require(holds_hometown(display, hometown(c, state, seat).display),
               "display: it does not hold the ", kSideNames[player.side], " of hometown ",
               c.hometown_names[hometown_of(c, state, seat)]) ||
      !require(is_connected(display), "display: the spaces are not connected")) {
    return 0;
  }
  require(player.flock == largest_flock(display), "display: its largest flock is miscounted");
  require(player.barrel <= c.last_whiskey_space(), "barrel: off the track");
  const Seats order = turn_order(c, state);
  const bool towers_due =
      state.prompt == Prompt::kOver ||
      (state.prompt == Prompt::kTower && order.place_of(seat) <= order.place_of(state.turn));
  require(towers_due || display.count(kTower) == 0, "display: towers are placed at the end");
  const int landscape = kHometownSize + kTileSize * tiles_placed(c, state, seat);
  return std::max(display.size() - display.count(kTower) - landscape, 0);
}

// This is what keeps a display within kMaxSpaces for the rest of the game.
void check_supply(const Components& c, const State& state, Problems& problems) {
  int bonus_tiles = c.bonus_tiles - state.bonus_pile_size() - (state.bonus_tile != kNone);
  int sheep = state.sheep_supply;
  int towers = state.tower_supply;
  for (int seat = 0; seat < kMaxPlayers; ++seat) {
    const Player& player = state.players[seat];
    const int needed = check_player(c, state, seat, problems);
    bonus_tiles -= needed;
    problems.require(needed == 0 || bonus_tiles >= 0, "seats[", seat,
                     "].display: more spaces than the tiles placed so far have");
    sheep += player.display.count(kWoodenSheep);
    towers += player.towers + player.display.count(kTower);
  }
  problems.require(sheep == c.wooden_sheep, "seats: ", sheep, " wooden sheep, and the set has ",
                   c.wooden_sheep);
  problems.require(towers == c.towers, "seats: ", towers, " towers, and the set has ", c.towers);
}

void check_turn(const Components& c, const State& state, Problems& problems) {
  const Prompt prompt = state.prompt;
  const bool settling = is_placement_phase(prompt) && prompt != Prompt::kTile;
  problems.require(state.sheep_owed <= (settling ? state.sheep_supply : 0),
                   "turn.sheep_owed: more than this phase and the supply allow");
  problems.require(state.bonus_tiles_owed <= (settling ? state.bonus_pile_size() : 0),
                   "turn.bonus_tiles_owed: more than this phase and the pile allow");
  problems.require(
      prompt == Prompt::kBonusTile ? state.bonus_tile < kMaxBonusKinds : state.bonus_tile == kNone,
      "turn.bonus_tile: there is one in phase bonus_tile, and only then");
  problems.require(prompt != Prompt::kBonusDraw || state.bonus_tiles_owed > 0,
                   "turn.bonus_tiles_owed: phase bonus_draw needs one");
  if (prompt == Prompt::kWoodenSheep) {
    problems.require(state.sheep_owed > 0 && !state.player().display.free_meadows().empty(),
                     "turn.sheep_owed: phase wooden_sheep needs a sheep and a free meadow");
  }
  if (state.sheep_at_once > 0) {
    problems.require(
        c.bonus_sheep_cannot_wait && prompt == Prompt::kWoodenSheep &&
            state.sheep_at_once <=
                std::min<int>({state.sheep_owed, kSidesOfSpace,
                               static_cast<int>(state.player().display.free_meadows().size())}),
        "turn.sheep_at_once: more than the rules, the phase, the sheep owed and the free meadows "
        "allow");
  }
  problems.require(prompt != Prompt::kTower || state.player().towers > 0,
                   "seat: it has no tower to place");
  if (state.choice != kNone &&
      problems.require(prompt == Prompt::kTile, "turn.tile: it is chosen in phase tile")) {
    problems.require(
        state.choice < 2 * kOrientations && has_bit(tile_choices(c, state), state.choice),
        "turn.turned: the tile looks the same in an earlier orientation; give that one");
  }
  if (state.round == 1 && prompt < Prompt::kTower) {
    problems.require(state.marker == kNone, "marker_holder: there has been no sheep phase");
  } else if (!is_placement_phase(prompt)) {
    problems.require(state.marker == marker_after_sheep_phase(c, state),
                     "marker_holder: the last sheep phase cannot have left it so");
  }
  if (state.row == kNone || !problems.empty()) return;
  State before = state;
  before.row = kNone;
  problems.require(Game::current_player(state) >= 0 && state.row < kCoordinates &&
                       legal_moves(c, before).contains(move_of(Verb::kRow, state.row)),
                   "turn.row: nothing can be placed there");
}

}  // namespace

void Game::validate(const View& view, Problems& problems) const {
  const State& state = view.known;
  problems.require(state.unused == decltype(state.unused){}, "unused: expected zeros");
  check_clock(c_, state, problems);
  if (problems.empty()) check_hometowns(c_, state, problems);
  if (!problems.empty()) return;
  check_tiles(c_, state, problems);
  check_supply(c_, state, problems);
  if (problems.empty()) check_turn(c_, state, problems);
}

}  // namespace lowlands::tipperary
