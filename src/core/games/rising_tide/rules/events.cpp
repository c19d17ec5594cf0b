// When an event can be played, and the one event that needs chance. tasks.cpp has the others.
#include "lowlands/games/rising_tide/rules/rules.hpp"

namespace lowlands::rising_tide {
namespace {

bool can_be_carried_out(const Rules& rules, const State& state, int holder, const Task& task) {
  switch (task.effect) {
    case Effect::kSwapCards:
      // The event itself is discarded first.
      return has_several(seats_where(rules, [&](int seat) {
        return state.hand_size(seat) > static_cast<int>(seat == holder);
      }));
    case Effect::kGiveCards:
      return seats_where(rules, [&](int seat) { return !state.hands[seat].empty(); }) != 0;
    default: return pawn_destinations(rules, state, task) != 0;
  }
}

}  // namespace

int most_actions(const Rules& rules, u64 played) {
  int actions = rules.actions;
  for (const int event : Bits(played & rules.all_events)) {
    const Task& task = rules.tasks[kFirstEventTask + event];
    if (task.effect == Effect::kExtraActions) actions += task.count;
  }
  return actions;
}

u64 playable_events(const Rules& rules, const State& state, int seat) {
  u64 events = state.events[seat];
  if (state.step != Step::kActions) events &= rules.any_time_events;
  for (const int event : Bits(events & rules.conditional_events)) {
    const Task& task = rules.tasks[kFirstEventTask + event];
    if (!can_be_carried_out(rules, state, seat, task)) events &= ~bit(event);
  }
  return events;
}

void play_event(const Rules& rules, State& state, int event) {
  state.discard(state.actor, kFirstEvent + event);
  begin_task(rules, state, kFirstEventTask + event);
}

void reveal_card(const Rules& rules, State& state, int card) {
  state.deck.revealed[state.deck.revealed_count++] = card;
  ++state.deck.size;
  continue_revealing(rules, state);
}

void continue_revealing(const Rules& rules, State& state) {
  PlayerDeck& deck = state.deck;
  int shown = task_of(rules, state).count;
  if (deck.revealed_count < shown) {
    if (deck.piles[0] > 0) return await_chance(state, Prompt::kPlayerCard);
    shown = deck.revealed_count;
  }
  int kept = 0;
  for (int i = 0; i < shown; ++i) {
    if (deck.revealed[i] != kStorm) deck.revealed[kept++] = deck.revealed[i];
  }
  for (; kept < shown; ++kept) deck.revealed[kept] = kStorm;
  conclude(rules, state);
}

}  // namespace lowlands::rising_tide
