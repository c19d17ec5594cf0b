// The observation: the whole position as bytes, with seats counted from the observer.
#include <algorithm>

#include "lowlands/games/rising_tide/game.hpp"

namespace lowlands::rising_tide {
namespace {

void describe_cards(Cards cards, auto& out) {
  out.template flags<kMaxLowRegions>(cards.regions(), cards.pairs());
}

void describe_cards(Cards cards, u16 events, auto& out) {
  describe_cards(cards, out);
  out.template flags<kMaxEvents>(events);
}

void describe_board(const Components& c, const State& state, auto& out) {
  const auto& water = state.water.over;
  const auto& people = state.population.over;
  out.section("water", kMaxSeaLevel)
      .template flags<kMaxBasins>(water[0], water[1], water[2], water[3]);
  out.section("population", kRegionCapacity)
      .template flags<kMaxLowRegions>(people[0], people[1], people[2]);
  out.section("dikes", c.dikes).numbers(state.dikes);
  out.section("ports", 1).template flags<kMaxSpaces>(state.buildings[kPort]);
  out.section("pumping_stations", 1).template flags<kMaxSpaces>(state.buildings[kStation]);
  out.section("structures", 1).template flags<kMaxStructures>(state.built);
  out.section("objectives", 1).template flags<kMaxObjectives>(state.objectives);
  out.section("objectives_met", 1).template flags<kMaxObjectives>(met_objectives(c, state));
  out.section("sea_level_space", static_cast<int>(c.sea_levels.size())).number(state.sea_marker);
  out.section("sea_level", kMaxSeaLevel).number(sea_level(c, state));
  out.section("water_supply", c.water_cubes).number(state.water_supply);
  out.section("dike_supply", c.dikes).number(state.dike_supply);
  out.section("population_lost", c.population_cubes).number(state.population_lost);
}

void describe_seats(const State& state, Seats seats, auto& out) {
  const auto each_seat = [seats](auto&& write) {
    for (int place = 0; place < seats.players; ++place) write(seats.at(place));
  };
  out.section("pawns", 1);
  each_seat([&](int seat) { out.one_hot(kMaxSpaces, state.pawns[seat]); });
  out.section("roles", 1);
  each_seat([&](int seat) { out.one_hot(kMaxRoles, state.roles[seat]); });
  out.section("hands", 2);
  each_seat([&](int seat) { describe_cards(state.hands[seat], state.events[seat], out); });
}

void describe_decks(const Components& c, const State& state, auto& out) {
  const PlayerDeck& deck = state.deck;
  describe_cards(state.discards, state.discarded_events, out.section("player_discards", 2));
  describe_cards(deck.regions, deck.unseen_events, out.section("unseen_cards", 2));
  out.section("events_in_deck", kMaxEvents).number(deck.events);
  out.section("pile_sizes", c.region_cards.size() + kMaxEvents + 1).numbers(deck.piles);
  out.section("pile_storms", 1).template flags<kMaxStorms>(deck.storms);
  out.section("revealed", kStorm + 1);
  for (const u8 card : deck.revealed) out.number(card == kNone ? 0 : card + 1);
  out.section("dike_failure_layers", 2);
  for (int layer = state.layer_count - 1; layer >= state.layer_count - kMaxLayers; --layer) {
    describe_cards(layer >= 0 ? state.layers[layer] : Cards{}, out);
  }
  describe_cards(state.failure_discards, out.section("dike_failure_discards", 2));
}

void describe_turn(const Components& c, const State& state, Seats seats, auto& out) {
  // Moves name seats by their own numbers, so the observer needs to know its own.
  out.section("seat", 1).one_hot(c.players, seats.first);
  out.section("active_seat", 1).one_hot(c.players, seats.place_of(state.turn));
  out.section("actor", 1).one_hot(c.players, seats.place_of(state.actor));
  out.section("step", 1).one_hot(kPhases, static_cast<int>(state.phase));
  out.section("prompt", 1).one_hot(kPrompts, static_cast<int>(state.prompt));
  out.section("ending", 1).one_hot(kEndings, static_cast<int>(state.ending));
  out.section("actions_left", c.most_actions).number(state.actions);
  out.section("draws_left", c.cards_drawn).number(state.draws);
  out.section("storms_pending", c.cards_drawn).number(state.storms);
  out.section("dike_failures_left", kMaxSeaLevel).number(state.failures);
  out.section("sandbags", 1).number(state.sandbags);
  out.section("shielded", 1).template flags<kMaxBasins>(state.shielded);
  out.section("operated", 1).template flags<kMaxBasins>(state.operated);
}

void describe_task(const Pending& pending, Seats seats, auto& out) {
  out.section("task", 1).one_hot(kTasks, pending.task);
  out.section("task_left", kMaxCount).number(pending.left);
  out.section("task_region", 1).one_hot(kMaxSpaces, pending.region);
  out.section("task_location", 1).one_hot(kMaxLocations, pending.location);
  out.section("task_targets", 1).template flags<64>(pending.targets.low);
  out.template flags<kMaxLocations - 64>(pending.targets.high);
  out.section("task_seats", 1).one_hot(seats.players, seats.place_of(pending.seat));
  out.one_hot(seats.players, seats.place_of(pending.other_seat));
  out.section("task_card", 1).one_hot(kStorm, pending.card);
}

}  // namespace

void Game::describe(const View& view, auto& out) const {
  const State& state = view.known;
  const Seats seats{std::max(view.seat, 0), c_.players};
  describe_board(c_, state, out);
  describe_seats(state, seats, out);
  describe_decks(c_, state, out);
  describe_turn(c_, state, seats, out);
  describe_task(state.pending, seats, out);
}

}  // namespace lowlands::rising_tide
