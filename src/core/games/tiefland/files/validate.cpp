// The invariants of the table: cards, tiles, farms, the dike and the flood.
//
// `read` or `check_bytes` has seen to every range, so the checks here are those between values.
#include "lowlands/games/tiefland/text/words.hpp"

namespace lowlands::tiefland {
namespace {

bool covers(Cards pile, Cards part) { return part.without(pile).empty(); }

void check_cards(const Components& c, const View& view, Problems& problems) {
  const State& state = view.known;
  std::array<int, kResources> placed{};
  int total = 0;
  const auto add = [&](Cards seen, int size) {
    for (int resource = 0; resource < kResources; ++resource) placed[resource] += seen[resource];
    total += size;
  };
  for (const Cards pile : {state.deck, state.discard, state.display}) add(pile, pile.total());
  if (state.prompt == Prompt::kMarketCard) add(state.pending, state.pending.total());
  for (int seat = 0; seat < c.players; ++seat) {
    const Farm& farm = state.farms[seat];
    const bool visible = sees_hand(view, seat);
    add(visible ? farm.hand : farm.known, farm.hand.total());
    problems.require(
        visible ? covers(farm.hand, farm.known) : farm.hand.total() >= farm.known.total(), "farms[",
        seat, "].known_cards: the hand does not hold them");
  }
  bool fits = true;
  for (int resource = 0; resource < kResources; ++resource) {
    fits &= problems.require(placed[resource] <= c.cards[resource], "cards: hands, display and ",
                             "discard hold ", placed[resource], ' ', kResourceNames[resource],
                             ", and the game has ", c.cards[resource]);
  }
  problems.require(!fits || total == c.cards.total(), "cards: there are ", total,
                   ", and the game has ", c.cards.total());
}

void check_tile_display(const Components& c, const State& state, Problems& problems) {
  const Tiles face_up = tiles_at(state, kFaceUp);
  const Tiles built = ~face_up & ~tiles_at(state, kInStack);
  for (int stack = 0; stack < kStacks; ++stack) {
    const Tiles tiles = c.stack_tiles[stack];
    const int gone = popcount(tiles & built);
    const int full = stack == kStormStack ? std::min(c.face_up[stack], popcount(tiles)) - gone
                                          : std::min(c.face_up[stack], popcount(tiles) - gone);
    const int expected =
        full - static_cast<int>(state.prompt == Prompt::kNewTile && state.stack() == stack);
    problems.require(popcount(tiles & face_up) == expected, "face_up_tiles: expected ", expected,
                     " of the ", kStackNames[stack], " stack, found ", popcount(tiles & face_up));
  }
}

void check_farm(const Components& c, const State& state, int seat, Problems& problems) {
  const Farm& farm = state.farms[seat];
  const auto require = problems.under("farms[", seat, "].");
  const bool over = state.prompt == Prompt::kOver;
  const int built = fences_built(c, state, seat);
  require(built >= 0 && built <= c.stock, "fences: expected ", c.fences - c.stock, " to ", c.fences,
          ", found ", c.fences - c.stock + built);
  const int room = over ? c.max_sheep : farm.capacity;
  require(farm.sheep <= room, "sheep: the farm has room for ", room, ", not ", farm.sheep);
  require(farm.coins >= 0 || over, "coins: only the storm surge leaves a debt");
  require(state.surge_vp(seat) == 0 || over, "surge_vp: the storm surge has not come yet");
  require(state.breaches[seat] == 0 || !over, "breaches: none is left after the storm surge");
  require(farm.laborers_on(kMarket) <= 1, "laborers: the market holds only one");
  require(popcount(farm.buildings) <= kMaxBuildings, "tiles: a farm has at most four buildings");
  const Tiles tiles = tiles_of(state, seat);
  require(popcount(tiles & c.stack_tiles[kStormStack]) <= 1,
          "tiles: a farm has at most one storm surge building");
  if (!require(farm.farmyard != kNone, "farmyard: missing")) return;
  for (int other = 0; other < seat; ++other) {
    require(state.farms[other].farmyard != farm.farmyard, "farmyard: seat ", other, " has it too");
  }
  for (const int tile : Bits(tiles)) {
    require(has_bit(sites_for(c, farm, c.tiles[tile]), space_of(state.tiles[tile])),
            "tiles: ", c.tile_names[tile], " must lie on a space that shows ",
            terrain_text(c.tiles[tile]));
  }
}

void check_dike(const Components& c, const State& state, Problems& problems) {
  problems.require((state.yard_resource == kNone) == (state.segments + state.yard == 0),
                   "dike.yard_resource: it is given once the dike is begun, and only then");
  problems.require(state.yard == 0 || !dike_is_finished(c, state),
                   "dike.yard: the dike is finished");
  u64 tokens = 0;
  for (const int token : state.progress_tokens) tokens |= token == kNone ? 0 : bit(token);
  problems.require(tokens == low_bits(c.progress_tokens), "dike.progress_tokens: expected each of ",
                   "the ", c.progress_tokens, " tokens once");
  const int tides = state.round / 2 + static_cast<int>(phase_of(state) >= Phase::kHighTide);
  problems.require(state.held >> tides == 0, "dike.held: that high tide has not come yet");
  for (int seat = 0; seat < c.players; ++seat) {
    u32 heights = 0;
    int stacked = 0;
    for (int other = 0; other < c.players; ++other) {
      if (state.steps[other] != state.steps[seat]) continue;
      heights |= bit(std::min<int>(state.heights[other], kMaxPlayers));
      ++stacked;
    }
    if (!problems.require(heights == low_bits(stacked), "dike.order: two markers are in one place"))
      break;
  }
}

void check_flood(const Components& c, const State& state, Problems& problems) {
  const Phase phase = phase_of(state);
  int revealed = kSeaSpaces * (state.round / 2);
  if (phase == Phase::kTurnOfTheTide) {
    problems.require(state.round % 2 == 0, "round: the tide turns before rounds 1, 3 and 5");
    const bool has_top = c.shows_top_flood_card && popcount(state.flood_deck) > kSeaSpaces;
    const int most = state.prompt == Prompt::kDiscard ? 0 : kSeaSpaces - (has_top ? 0 : 1);
    problems.require(state.sea <= most || state.prompt == Prompt::kFloodValue,
                     "flood.sea: too many cards for the step ", prompt_name(state.prompt));
  } else {
    problems.require(phase < Phase::kSurge || state.round + 1 == kRounds,
                     "round: the game ends in round ", kRounds);
    problems.require(phase != Phase::kHighTide || state.round % 2 == 1,
                     "round: high tide follows rounds 2, 4 and 6");
    const int face_down = phase >= Phase::kHighTide ? 0 : 2 - state.round % 2;
    problems.require(state.sea == face_down, "flood.sea: expected ", counted(face_down, "card"),
                     " in round ", state.round + 1, ", found ", state.sea);
    revealed += kSeaSpaces - face_down;
  }
  problems.require(state.prompt != Prompt::kFloodBack || state.flood_top() == kUnseenBack,
                   "flood.top: the step flood_back is about to draw it");
  const int found = popcount(c.flood_deck & ~state.flood_deck);
  problems.require(found == revealed, "flood.revealed: expected ", counted(revealed, "card"),
                   " in round ", state.round + 1, ", found ", found);
  for (const int back : {0, 1}) {
    problems.require(flood_cards_in_deck(state, back) >= 0,
                     state.flood_top() == back ? "flood.top" : "flood.sea", ": not so many ",
                     kBackNames[back], " cards are left");
  }
}

// Whether all that has been dealt in `part` of a setup lies the same way in `whole`.
bool leads_to(const State& part, const State& whole) {
  bool agrees = covers(whole.display, part.display) &&
                (tiles_at(part, kFaceUp) & ~tiles_at(whole, kFaceUp)) == 0;
  for (int seat = 0; seat < kMaxPlayers; ++seat) {
    const Farm& farm = part.farms[seat];
    agrees &= (part.heights[seat] == 0 || part.heights[seat] == whole.heights[seat]) &&
              (farm.farmyard == kNone || farm.farmyard == whole.farms[seat].farmyard) &&
              covers(whole.farms[seat].hand, farm.hand);
  }
  for (int space = 0; space < kMaxProgressTokens; ++space) {
    const u8 token = part.progress_tokens[space];
    agrees &= token == kNone || token == whole.progress_tokens[space];
  }
  return agrees;
}

// The setup has no decisions, so a position in it is checked by dealing it again.
bool can_be_dealt(const Game& game, const State& wanted) {
  for (State state = game.initial(); phase_of(state) == Phase::kSetup;) {
    if (same_bytes(state, wanted)) return true;
    Odds odds;
    game.odds(state, odds);
    const State before = state;
    const bool goes_on = std::ranges::any_of(odds.entries(), [&](const Odds::Entry& entry) {
      state = before;
      game.resolve(state, entry.outcome);
      return leads_to(state, wanted);
    });
    if (!goes_on) break;
  }
  return false;
}

}  // namespace

void check_position(const Game& game, const View& view, Problems& problems) {
  const Components& c = game.components();
  const State& state = view.known;
  check_cards(c, view, problems);
  if (phase_of(state) == Phase::kSetup) {
    Rng rng(0);
    problems.require(!problems.empty() || can_be_dealt(game, game.sample(view, rng)),
                     "turn.step: the setup cannot have dealt this position at the step ",
                     prompt_name(state.prompt));
    return;
  }
  check_tile_display(c, state, problems);
  for (int seat = 0; seat < c.players; ++seat) check_farm(c, state, seat, problems);
  check_dike(c, state, problems);
  check_flood(c, state, problems);
  check_turn(c, state, problems);
}

void Game::validate(const View& view, Problems& problems) const {
  check_bytes(c_, view, problems);
  if (!problems.empty()) return;
  State state = view.known;
  for (int seat = 0; seat < c_.players; ++seat) derive(c_, state, seat);
  if (!problems.require(same_bytes(state, view.known), "farms: the derived values are out of date"))
    return;
  check_position(*this, view, problems);
  if (!problems.empty()) return;
  const bool sees_actor = sees_hand(view, state.actor);
  problems.require(state.options == (sees_actor ? list_options(c_, state) : 0),
                   "turn: the legal moves are out of date");
  if (!is_decision(state.prompt)) return;
  problems.require(
      sees_actor ? state.options != 0
                 : find_playable_hand(c_, state, hidden_cards(c_, state, view.seat), 0),
      "turn: seat ", state.actor, " has no legal move at the step ", prompt_name(state.prompt));
}

}  // namespace lowlands::tiefland
