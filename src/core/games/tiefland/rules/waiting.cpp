// The gains that wait: setting them off, and the occasions on which the seats take them.
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {
namespace {

void visit(const Components& c, State& state, int seat) {
  state.turn = state.actor = seat;
  set_off(c, state, event_of(state));
  continue_occasion(c, state);
}

}  // namespace

void set_waiting(const Components& c, State& state, Gains gains) {
  for (int part = 0; part < kMaxPlayers; ++part) {
    state.farms[part].surge_vp = static_cast<i16>(gains >> (16 * part));
  }
  if (state.occasion <= Occasion::kTurn) {
    state.occasion = gains != 0 ? Occasion::kTurn : Occasion::kNone;
  }
  state.effects = (state.effects & ~kBuiltGains) | ((gains & c.built_gains) != 0 ? kBuiltGains : 0);
}

void set_off(const Components& c, State& state, int event, Gains others) {
  Gains gains = state.waiting() | others;
  for (const int gain : Bits(c.gains_at[event])) {
    gains |= Gains{owns(state, state.turn, c.gains[gain].tile)} << gain;
  }
  set_waiting(c, state, gains);
}

void start_occasion(const Components& c, State& state, Occasion occasion) {
  state.occasion = occasion;
  visit(c, state, state.first);
}

void continue_occasion(const Components& c, State& state) {
  state.actor = state.turn;
  if (state.waiting() != 0) return await(state, Prompt::kNextGain);
  const int seat = next_seat(c, state.turn);
  if (seat != state.first) return visit(c, state, seat);
  const Occasion ended = state.occasion;
  state.turn = state.actor = seat;
  state.occasion = Occasion::kNone;
  if (ended == Occasion::kUpkeep) return offer_supply_trades(c, state, seat, Prompt::kSellSheep);
  if (ended == Occasion::kSurge) return await(state, Prompt::kSurgeEffects);
  if (state.round + 1 == kRounds) return start_occasion(c, state, Occasion::kSurge);
  end_stage(c, state);
}

void take_next_gain(const Components& c, State& state) {
  const int tile = c.gains[next_gain(c, state)].tile;
  const Effect& effect = next_effect(c, state);
  if (effect.kind == EffectKind::kTakeAction && works(state, tile, effect)) {
    state.tile = tile;
    return offer(state, Prompt::kReward, follow_up_options(c, state));
  }
  drop_next_gain(c, state);
  take_gain(c, state, tile, effect);
}

}  // namespace lowlands::tiefland
