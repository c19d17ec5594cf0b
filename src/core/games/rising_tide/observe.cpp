// The observation: the whole position as bytes, with seats counted from the observer.
#include <algorithm>
#include <cstring>

#include "lowlands/games/rising_tide/game.hpp"

namespace lowlands::rising_tide {
namespace {

class ByteWriter {
 public:
  explicit ByteWriter(u8* bytes) : at_(bytes) {}

  void number(int value) { *at_++ = static_cast<u8>(value); }
  template <std::size_t Size>
  void numbers(const std::array<u8, Size>& values) {
    std::memcpy(at_, values.data(), Size);
    at_ += Size;
  }
  // Byte i counts the sets that have bit i.
  template <int Size>
  void sum(auto... sets) {
    for (int first = 0; first < Size; first += 8) {
      const u64 bytes = (spread_bits(static_cast<u8>(u64{sets} >> first)) + ...);
      std::memcpy(at_ + first, &bytes, std::min(8, Size - first));
    }
    at_ += Size;
  }
  // All zeros for kNone.
  void one_hot(int size, int index) {
    std::memset(at_, 0, size);
    if (index < size) at_[index] = 1;
    at_ += size;
  }
  void cards(Cards held) { sum<kMaxLowRegions>(held.regions(), Cards{held.bits >> 1}.regions()); }
  void cards(Cards held, u16 events) {
    cards(held);
    sum<kMaxEvents>(events);
  }
  void locations(Locations set) {
    sum<64>(set.low);
    sum<kMaxLocations - 64>(set.high);
  }

 private:
  u8* at_;
};

void observe_board(const Rules& rules, const State& state, ByteWriter& out) {
  const auto& water = state.water.over;
  const auto& population = state.population.over;
  out.sum<kMaxBasins>(water[0], water[1], water[2], water[3]);
  out.sum<kMaxLowRegions>(population[0], population[1], population[2]);
  out.numbers(state.dikes);
  out.sum<kMaxSpaces>(state.buildings[kPort]);
  out.sum<kMaxSpaces>(state.buildings[kStation]);
  out.sum<kMaxStructures>(state.built);
  out.sum<kMaxObjectives>(state.objectives);
  out.sum<kMaxObjectives>(met_objectives(rules, state));
  out.number(state.sea_marker);
  out.number(sea_level(rules, state));
  out.number(state.water_supply);
  out.number(state.dike_supply);
  out.number(state.population_lost);
}

void observe_decks(const State& state, ByteWriter& out) {
  const PlayerDeck& deck = state.deck;
  out.cards(state.discards, state.discarded_events);
  out.cards(deck.regions, deck.unseen_events);
  out.number(deck.events);
  out.numbers(deck.piles);
  out.sum<kMaxStorms>(deck.storms);
  for (const u8 card : deck.revealed) out.number(card == kNone ? 0 : card + 1);
  for (int layer = state.layer_count - 1; layer >= state.layer_count - kMaxLayers; --layer) {
    out.cards(layer >= 0 ? state.layers[layer] : Cards{});
  }
  out.cards(state.failure_discards);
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
          {"turn", seats, 1},
          {"deciding", seats, 1},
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
  each_seat([&](int seat) { out.cards(state.hands[seat], state.events[seat]); });
  observe_decks(state, out);

  // Moves name seats by their own numbers, so the observer needs to know its own.
  out.one_hot(seats, observer);
  write_seat(state.turn);
  write_seat(state.actor);
  out.one_hot(kSteps, static_cast<int>(state.step));
  out.one_hot(kPrompts, static_cast<int>(state.prompt));
  out.one_hot(kEndings, static_cast<int>(state.ending));
  out.numbers(std::array{state.actions, state.draws, state.storms, state.failures, state.sandbags});
  out.sum<kMaxBasins>(state.shielded);
  out.sum<kMaxBasins>(state.operated);

  const Pending& pending = state.pending;
  out.one_hot(kTasks, pending.task);
  out.number(pending.left);
  out.one_hot(kMaxSpaces, pending.region);
  out.one_hot(kMaxLocations, pending.location);
  out.locations(pending.targets);
  write_seat(pending.seat);
  write_seat(pending.other_seat);
  out.one_hot(kStorm, pending.card);
}

}  // namespace lowlands::rising_tide
