// The observation: the whole position as bytes, with seats counted from the observer.
#include <algorithm>

#include "lowlands/base/writer.hpp"
#include "lowlands/games/rising_tide/game.hpp"

namespace lowlands::rising_tide {
namespace {

void observe_cards(Cards held, ByteWriter& out) {
  out.flags<kMaxLowRegions>(held.regions(), Cards{held.bits >> 1}.regions());
}

void observe_cards(Cards held, u16 events, ByteWriter& out) {
  observe_cards(held, out);
  out.flags<kMaxEvents>(events);
}

void observe_board(const Rules& rules, const State& state, ByteWriter& out) {
  const auto& water = state.water.over;
  const auto& population = state.population.over;
  out.flags<kMaxBasins>(water[0], water[1], water[2], water[3]);
  out.flags<kMaxLowRegions>(population[0], population[1], population[2]);
  out.numbers(state.dikes);
  out.flags<kMaxSpaces>(state.buildings[kPort]);
  out.flags<kMaxSpaces>(state.buildings[kStation]);
  out.flags<kMaxStructures>(state.built);
  out.flags<kMaxObjectives>(state.objectives);
  out.flags<kMaxObjectives>(met_objectives(rules, state));
  out.number(state.sea_marker);
  out.number(sea_level(rules, state));
  out.number(state.water_supply);
  out.number(state.dike_supply);
  out.number(state.population_lost);
}

void observe_decks(const State& state, ByteWriter& out) {
  const PlayerDeck& deck = state.deck;
  observe_cards(state.discards, state.discarded_events, out);
  observe_cards(deck.regions, deck.unseen_events, out);
  out.number(deck.events);
  out.numbers(deck.piles);
  out.flags<kMaxStorms>(deck.storms);
  for (const u8 card : deck.revealed) out.number(card == kNone ? 0 : card + 1);
  for (int layer = state.layer_count - 1; layer >= state.layer_count - kMaxLayers; --layer) {
    observe_cards(layer >= 0 ? state.layers[layer] : Cards{}, out);
  }
  observe_cards(state.failure_discards, out);
}

}  // namespace

ObservationLayout Game::observation_layout() const {
  const int seats = rules_.players;
  return {{"water", kMaxBasins, kMaxSeaLevel},
          {"population", kMaxLowRegions, kRegionCapacity},
          {"dikes", kMaxLocations, rules_.dikes},
          {"ports", kMaxSpaces, 1},
          {"pumping_stations", kMaxSpaces, 1},
          {"structures", kMaxStructures, 1},
          {"objectives", kMaxObjectives, 1},
          {"objectives_met", kMaxObjectives, 1},
          {"sea_level_space", 1, static_cast<int>(rules_.sea_levels.size())},
          {"sea_level", 1, kMaxSeaLevel},
          {"water_supply", 1, rules_.water_cubes},
          {"dike_supply", 1, rules_.dikes},
          {"population_lost", 1, rules_.population_cubes},
          {"pawns", seats * kMaxSpaces, 1},
          {"roles", seats * kMaxRoles, 1},
          {"hands", seats * kStorm, 2},
          {"player_discards", kStorm, 2},
          {"unseen_cards", kStorm, 2},
          {"events_in_deck", 1, kMaxEvents},
          {"pile_sizes", kMaxStorms, rules_.region_cards.size() + kMaxEvents + 1},
          {"pile_storms", kMaxStorms, 1},
          {"revealed", kMaxRevealed, kStorm + 1},
          {"dike_failure_layers", kMaxLayers * kMaxLowRegions, 2},
          {"dike_failure_discards", kMaxLowRegions, 2},
          {"seat", seats, 1},
          {"active_seat", seats, 1},
          {"actor", seats, 1},
          {"step", kSteps, 1},
          {"prompt", kPrompts, 1},
          {"ending", kEndings, 1},
          {"actions_left", 1, most_actions(rules_)},
          {"draws_left", 1, rules_.cards_drawn},
          {"storms_pending", 1, rules_.cards_drawn},
          {"dike_failures_left", 1, kMaxSeaLevel},
          {"sandbags", 1, 1},
          {"shielded", kMaxBasins, 1},
          {"operated", kMaxBasins, 1},
          {"task", kTasks, 1},
          {"task_left", 1, kMaxCount},
          {"task_region", kMaxSpaces, 1},
          {"task_location", kMaxLocations, 1},
          {"task_targets", kMaxLocations, 1},
          {"task_seats", 2 * seats, 1},
          {"task_card", kStorm, 1}};
}

void Game::observe(const View& view, u8* bytes) const {
  const State& state = view.known;
  const int seats = rules_.players;
  const int observer = std::max(view.seat, 0);
  ByteWriter out(bytes);
  const auto write_seat = [&](int seat) {
    out.one_hot(seats, seat == kNone ? kNone : wrap(rules_, seat + seats - observer));
  };
  const auto each_seat = [&](auto&& write) {
    for (int i = 0; i < seats; ++i) write(wrap(rules_, observer + i));
  };

  observe_board(rules_, state, out);
  each_seat([&](int seat) { out.one_hot(kMaxSpaces, state.pawns[seat]); });
  each_seat([&](int seat) { out.one_hot(kMaxRoles, state.roles[seat]); });
  each_seat([&](int seat) { observe_cards(state.hands[seat], state.events[seat], out); });
  observe_decks(state, out);

  // Moves name seats by their own numbers, so the observer needs to know its own.
  out.one_hot(seats, observer);
  write_seat(state.turn);
  write_seat(state.actor);
  out.one_hot(kSteps, static_cast<int>(state.step));
  out.one_hot(kPrompts, static_cast<int>(state.prompt));
  out.one_hot(kEndings, static_cast<int>(state.ending));
  out.numbers(std::array{state.actions, state.draws, state.storms, state.failures, state.sandbags});
  out.flags<kMaxBasins>(state.shielded);
  out.flags<kMaxBasins>(state.operated);

  const Pending& pending = state.pending;
  out.one_hot(kTasks, pending.task);
  out.number(pending.left);
  out.one_hot(kMaxSpaces, pending.region);
  out.one_hot(kMaxLocations, pending.location);
  out.flags<64>(pending.targets.low);
  out.flags<kMaxLocations - 64>(pending.targets.high);
  write_seat(pending.seat);
  write_seat(pending.other_seat);
  out.one_hot(kStorm, pending.card);
}

}  // namespace lowlands::rising_tide
