// The invariants of a position: its bytes, its pieces and its cards.
#include <numeric>
#include <utility>

#include "lowlands/games/rising_tide/text/words.hpp"

namespace lowlands::rising_tide {
namespace {

// The first three checks are of what a table cannot get wrong, and raw bytes can: that each field
// is in range and in its one form. The others rely on them.

bool is_index(int index, const Catalogue::List& names) { return index < std::ssize(names); }
bool is_set_of(u64 set, const Catalogue::List& names) { return set >> names.size() == 0; }
bool all_are(std::span<const u8> bytes, u8 value) {
  return std::ranges::count(bytes, value) == std::ssize(bytes);
}

template <int Most>
bool are_stacked(const Cubes<Most>& cubes, Basins basins) {
  for (const Basins level : cubes.over) {
    if ((level & ~std::exchange(basins, level)) != 0) return false;
  }
  return true;
}

// A second card of a region is never there without the first.
bool are_among(Cards cards, Cards box) {
  return (cards & box) == cards && (cards.pairs() & ~cards.regions()) == 0;
}

bool board_is_well_formed(const Components& c, const State& state) {
  const Catalogue& names = c.names;
  return are_stacked(state.water, c.low | c.seas) &&
         are_stacked(state.population, c.low | c.seas) &&
         all_are(std::span(state.dikes).subspan(names.locations.size()), 0) &&
         is_set_of(state.built, names.structures) &&
         is_set_of(state.objectives, names.objectives) && state.sea_marker < c.sea_levels.size();
}

bool cards_are_well_formed(const Components& c, const State& state) {
  const PlayerDeck& deck = state.deck;
  if (deck.revealed_count > kMaxRevealed || state.layer_count > kMaxLayers) return false;
  bool holds = are_among(state.discards, c.region_cards) &&
               is_set_of(state.discarded_events, c.names.events) &&
               are_among(state.failure_discards, c.failure_cards) && deck.unused == 0;
  for (int seat = 0; seat < kMaxPlayers; ++seat) {
    holds &= seat < c.players ? are_among(state.hands[seat], c.region_cards) &&
                                    is_set_of(state.events[seat], c.names.events)
                              : state.hand_size(seat) == 0;
  }
  for (int i = 0; i < kMaxLayers; ++i) {
    holds &= are_among(state.layers[i], i < state.layer_count ? c.failure_cards : Cards{});
  }
  for (int i = 0; i < kMaxRevealed; ++i) {
    holds &= i < deck.revealed_count ? deck.revealed[i] <= kStorm : deck.revealed[i] == kNone;
  }
  const auto piles = std::ranges::find(deck.piles, 0) - deck.piles.begin();
  const int size = std::accumulate(deck.piles.begin(), deck.piles.end(), int{deck.revealed_count});
  return holds && all_are(std::span(deck.piles).subspan(piles), 0) && deck.storms >> piles == 0 &&
         deck.size == static_cast<u8>(size);
}

bool turn_is_well_formed(const Components& c, const State& state) {
  const Catalogue& names = c.names;
  const auto is_none_or_below = [](u8 index, int end) { return index == kNone || index < end; };
  for (int seat = 0; seat < kMaxPlayers; ++seat) {
    const u8 pawn = state.pawns[seat];
    const u8 role = state.roles[seat];
    const bool holds = seat < c.players ? is_index(pawn, names.spaces) &&
                                              (role == kNone || is_index(role, names.roles))
                                        : pawn == 0 && role == kNone;
    if (!holds) return false;
  }
  const Pending& pending = state.pending;
  return static_cast<int>(state.phase) < kPhases && static_cast<int>(state.prompt) < kPrompts &&
         static_cast<int>(state.ending) < kEndings && state.turn < c.players &&
         state.actor < c.players && state.failures <= kMaxSeaLevel && state.sandbags <= 1 &&
         (state.operated & c.high) == 0 && all_are(state.unused, 0) && pending.task < kTasks &&
         pending.left <= kMaxCount && !(pending.targets - c.locations).any() &&
         is_none_or_below(pending.region, static_cast<int>(names.spaces.size())) &&
         is_none_or_below(pending.location, c.locations.count()) &&
         is_none_or_below(pending.seat, c.players) &&
         is_none_or_below(pending.other_seat, c.players) &&
         is_none_or_below(pending.card, kStorm + 1) && pending.unused == 0;
}

void check_board(const Components& c, const State& state, Problems& problems) {
  const Catalogue::List& spaces = c.names.spaces;
  // Only a region with population or with a sea's depth of water can hold too much.
  const Basins doubtful = state.population.over[0] | state.water.over[kRegionCapacity];
  for (const int space : Bits(doubtful & state.low)) {
    problems.require(state.water.at(space) + state.population.at(space) <= kRegionCapacity,
                     "water.", spaces[space], ": a region holds at most ", kRegionCapacity,
                     " cubes, population included");
  }
  problems.require(state.water.total() <= c.water_cubes, "water: there are only ", c.water_cubes,
                   " cubes");
  problems.require((state.population.over[0] & ~c.low) == 0,
                   "population: it lives only in regions with a colour");
  problems.require(state.population.total() + state.population_lost <= c.population_cubes,
                   "population: there are only ", c.population_cubes, " cubes");
  problems.require(
      (state.population_lost >= c.loss_limit) == (state.ending == Ending::kPopulationLoss),
      "population_lost: the game ends with population_loss exactly when it reaches ", c.loss_limit);
  const int dikes = std::accumulate(state.dikes.begin(), state.dikes.end(), 0);
  problems.require(dikes <= c.dikes, "dikes: there are only ", c.dikes);
  for (const Building building : {kPort, kStation}) {
    const std::string_view key = building == kPort ? "ports" : "pumping_stations";
    problems.require((state.buildings[building] & ~regions(c, state)) == 0, key,
                     ": they stand only in regions");
    problems.require(popcount(state.buildings[building]) <= c.buildings[building], key,
                     ": there are only ", c.buildings[building]);
  }
  problems.require(state.objectives != 0 || state.prompt == Prompt::kObjective,
                   "objectives: none is in play");

  State derived = state;
  derive(c, derived);
  problems.require(derived.low == state.low && derived.open == state.open &&
                       derived.diked == state.diked && derived.dike_supply == state.dike_supply &&
                       derived.water_supply == state.water_supply,
                   "derived: it disagrees with the pieces on the board");
}

void check_seats(const Components& c, const State& state, Problems& problems) {
  u64 taken = 0;
  for (int seat = 0; seat < c.players; ++seat) {
    const auto require = problems.under("seats[", seat, "].");
    require(has_bit(regions(c, state), state.pawns[seat]), "pawn: a pawn stands in a region");
    const int role = state.roles[seat];
    if (role == kNone) {
      require(state.phase == Phase::kSetup || state.phase == Phase::kOver, "role: missing");
    } else {
      require(!has_bit(taken, role), "role: another seat has it");
      taken |= bit(role);
    }
    require(state.phase != Phase::kSetup || state.hand_size(seat) <= c.hand_dealt,
            "hand: the setup deals only ", c.hand_dealt, " cards");
    const bool is_settled = state.prompt == Prompt::kAction || state.prompt == Prompt::kEvent;
    require(!is_settled || state.hand_size(seat) <= c.hand_limit, "hand: it is over the limit of ",
            c.hand_limit);
  }
}

void check_player_deck(const Components& c, const State& state, Problems& problems) {
  const PlayerDeck& deck = state.deck;
  State expected = state;
  find_unseen_cards(c, expected);
  int seen = state.discards.size();
  int events_seen = popcount(state.discarded_events);
  for (int seat = 0; seat < c.players; ++seat) {
    seen += state.hands[seat].size();
    events_seen += popcount(state.events[seat]);
  }
  for (const int card : deck.revealed) {
    seen += static_cast<int>(card < kFirstEvent);
    events_seen += static_cast<int>(card >= kFirstEvent && card < kStorm);
  }
  problems.require(expected.deck.regions == deck.regions &&
                       expected.deck.unseen_events == deck.unseen_events &&
                       seen + deck.regions.size() == c.region_cards.size() &&
                       events_seen + popcount(deck.unseen_events) == popcount(c.all_events),
                   "player_deck: a card is missing or in two places");
  problems.require(events_seen + deck.events <= c.events_dealt,
                   "player_deck.events: ", events_seen + deck.events,
                   " events are in the game, and ", c.players, " players have ", c.events_dealt);

  const int piled = std::accumulate(deck.piles.begin(), deck.piles.end(), 0);
  const int unseen = deck.regions.size() + deck.events + popcount(deck.storms);
  if (state.phase == Phase::kSetup) {
    problems.require(deck.size == 0 && piled == 0, "player_deck: it is stacked after the deal");
    problems.require(state.discards.empty() && state.discarded_events == 0,
                     "player_discards: nothing is discarded in the setup");
    problems.require(events_seen + deck.events == c.events_dealt,
                     "player_deck.events: the setup uses ", c.events_dealt, " events");
  } else if (state.phase != Phase::kOver || piled > 0) {
    problems.require(piled == unseen && deck.size == piled + deck.revealed_count,
                     "player_deck.piles: they hold ", piled,
                     " cards, but the unseen Region cards,"
                     " events and Storms are ",
                     unseen);
  }
}

void check_failure_deck(const Components& c, const State& state, Problems& problems) {
  Cards all = state.failure_discards;
  int cards = all.size();
  for (int layer = 0; layer < state.layer_count; ++layer) {
    problems.require(!state.layers[layer].empty(), "dike_failure_deck: a layer is empty");
    cards += state.layers[layer].size();
    for (const int place : Bits(state.layers[layer].bits)) all.add(place / 2);
  }
  problems.require(all == c.failure_cards && cards == all.size(),
                   "dike_failure_deck: with its discards it must hold all ", c.failure_cards.size(),
                   " cards");

  const bool in_storm = state.phase == Phase::kStorms && (state.prompt == Prompt::kFailureCard ||
                                                          state.prompt == Prompt::kFailingDike);
  const int coming = state.phase == Phase::kSetup
                         ? c.storms
                         : storms_left(state.deck) + state.storms + static_cast<int>(in_storm);
  problems.require(coming <= c.storms, "player_deck: the game has only ",
                   counted(c.storms, "Storm"));
  problems.require(state.layer_count + coming <= kMaxLayers,
                   "dike_failure_deck: it has more layers than the Storms so far could make");
}

}  // namespace

void Game::validate(const View& view, Problems& problems) const {
  const State& state = view.known;
  const auto is_in_form = [&problems](bool holds, std::string_view part) {
    return problems.require(holds, part, ": its bytes are not those of any position");
  };
  if (!is_in_form(board_is_well_formed(c_, state), "the board") ||
      !is_in_form(cards_are_well_formed(c_, state), "a hand or deck") ||
      !is_in_form(turn_is_well_formed(c_, state), "the turn")) {
    return;
  }
  check_board(c_, state, problems);
  check_seats(c_, state, problems);
  check_player_deck(c_, state, problems);
  check_failure_deck(c_, state, problems);
  check_turn(c_, state, problems);
  if (problems.empty() && current_player(state) >= 0) {
    problems.require(legal_moves(state).count() > 0, "prompt: it has no legal answer");
  }
}

}  // namespace lowlands::rising_tide
