// When an event can be played, and the one event that needs chance. tasks.cpp has the others.
#include "lowlands/games/rising_tide/rules/rules.hpp"

namespace lowlands::rising_tide {
namespace {

bool can_be_carried_out(const Components& c, const State& state, int holder, const Task& task) {
  switch (task.effect) {
    case Effect::kSwapCards:
      // The event itself is discarded first.
      return has_several(seats_where(
          c, [&](int seat) { return state.hand_size(seat) > static_cast<int>(seat == holder); }));
    case Effect::kGiveCards:
      return seats_where(c, [&](int seat) { return !state.hands[seat].empty(); }) != 0;
    default: return pawn_destinations(c, state, task) != 0;
  }
}

}  // namespace

int most_actions(const Components& c, u64 played) {
  int actions = c.actions;
  for (const int event : Bits(played & c.all_events)) {
    const Task& task = c.tasks[kFirstEventTask + event];
    if (task.effect == Effect::kExtraActions) actions += task.count;
  }
  return actions;
}

u64 playable_events(const Components& c, const State& state, int seat) {
  u64 events = state.events[seat];
  if (state.phase != Phase::kActions) events &= c.any_time_events;
  for (const int event : Bits(events & c.conditional_events)) {
    const Task& task = c.tasks[kFirstEventTask + event];
    if (!can_be_carried_out(c, state, seat, task)) events &= ~bit(event);
  }
  return events;
}

void play_event(const Components& c, State& state, int event) {
  state.discard(state.actor, kFirstEvent + event);
  begin_task(c, state, kFirstEventTask + event);
}

void reveal_card(const Components& c, State& state, int card) {
  state.deck.revealed[state.deck.revealed_count++] = card;
  ++state.deck.size;
  continue_revealing(c, state);
}

void continue_revealing(const Components& c, State& state) {
  PlayerDeck& deck = state.deck;
  int shown = task_of(c, state).count;
  if (deck.revealed_count < shown) {
    if (deck.piles[0] > 0) return await_chance(state, Prompt::kPlayerCard);
    shown = deck.revealed_count;
  }
  int kept = 0;
  for (int i = 0; i < shown; ++i) {
    if (deck.revealed[i] != kStorm) deck.revealed[kept++] = deck.revealed[i];
  }
  for (; kept < shown; ++kept) deck.revealed[kept] = kStorm;
  conclude(c, state);
}

}  // namespace lowlands::rising_tide
