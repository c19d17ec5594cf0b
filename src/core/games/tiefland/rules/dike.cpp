// Contributing to the dike, asking for help, and the dike track.
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {
namespace {

void end_contribution(const Components& c, State& state) {
  const int limit = state.allowance();
  const int resources = state.contributed;
  state.allowance() = 0;
  state.half_paid = 0;
  if (state.prompt == Prompt::kHelp) {
    // The asker steps first, and `settle_help` comes back for the helper.
    state.helper = resources != 0 ? state.actor : kNone;
    state.actor = state.turn;
    advance(c, state, static_cast<int>(resources != 0));
  } else {
    if (state.prompt == Prompt::kContribute) {
      state.points_left() = limit;
    } else {
      state.contributed = 0;
    }
    advance(c, state, resources);
  }
  proceed(c, state);
}

}  // namespace

u64 contribute_options(const Components& c, const State& state, Prompt prompt) {
  constexpr Prompt kWindow = Prompt::kContribute;
  const Farm& farm = state.farm();
  const u32 wanted = yard_resources(state);
  const int limit = std::min<int>(state.allowance(), c.yard_size - state.yard);
  const Cards held{plainly_payable(farm).bytes + spread_three(state.half_paid)};
  // Each resource has a field of kMaxPoints bits, for the counts from 1 up.
  u64 plain = 0;
  for (int resource = 0; resource < kResources; ++resource) {
    plain |= low_bits(std::min(held[resource], limit)) << (kMaxPoints * resource);
  }
  plain &= spread<kMaxPoints, kResources>(wanted) * low_bits(kMaxPoints);
  const bool may_stop = (prompt != Prompt::kContribute) | (state.contributed != 0);
  return kSubstitutionsAmong[farm.hand.kinds(2)][wanted] |
         options_from(kWindow, Verb::kContribute, plain) |
         options_from(kWindow, Verb::kDone, u64{may_stop});
}

void start_contribution(const Components& c, State& state, Prompt prompt, int limit) {
  state.allowance() = limit;
  state.contributed = 0;
  offer(state, prompt, contribute_options(c, state, prompt));
}

// Within a segment the pairs come first, so plain cards that leave it unfinished are the last.
void contribute(const Components& c, State& state, Move move) {
  if (is(move, Verb::kDone)) return end_contribution(c, state);
  const bool is_pair = is(move, Verb::kSubstitute);
  Contribution part{};
  if (is_pair) {
    const auto [paid, owed] = Substitution::of(move);
    part = {owed, 1};
    spend(state, Cards::of(paid, 2));
  } else {
    part = Contribution::of(move);
    const int workshop = state.farm().perks.workshop(part.resource);
    const int unpaid = part.count - (state.half_paid >> part.resource & 1);
    state.half_paid ^= (part.count & workshop) << part.resource;
    spend(state, Cards::of(part.resource, (unpaid + workshop) >> workshop));
  }
  fill_yard(c, state, part.resource, part.count);
  state.allowance() -= part.count;
  state.contributed += part.count;
  const bool goes_on =
      every(is_pair | (state.yard == 0), state.allowance() != 0, !dike_is_finished(c, state),
            (state.farm().hand.total() | state.half_paid) != 0);
  if (!goes_on) return end_contribution(c, state);
  state.options = contribute_options(c, state, state.prompt);
}

u64 ask_options(const Components& c, const State& state) {
  const bool market = c.players == 2 && state.farm().coins > 0;
  return low_bits(c.players - 1) | options_from(Prompt::kAsk, Verb::kAskMarket, u64{market});
}

void settle_help(const Components& c, State& state) {
  if (state.helper != kNone) {
    state.actor = state.helper;
    state.helper = kNone;
    advance(c, state, state.contributed);
  } else if (!dike_is_finished(c, state)) {
    const u64 options = ask_options(c, state);
    return options == 1 ? ask(c, state, move_of(Verb::kAsk)) : offer(state, Prompt::kAsk, options);
  }
  state.contributed = 0;
  proceed(c, state);
}

void ask(const Components& c, State& state, Move move) {
  const int limit = state.contributed;
  if (is(move, Verb::kAskMarket)) {
    --state.farm().coins;
    state.contributed = 0;
    return deal_cards(c, state, Prompt::kMarketCard, limit);
  }
  state.actor = asked_seat(c, state, move);
  start_contribution(c, state, Prompt::kHelp, limit);
}

void fill_yard(const Components& c, State& state, int resource, int count) {
  const int filled = state.yard + count;
  const bool complete = filled == c.yard_size;
  state.yard_resource = resource;
  state.yard = filled & ~all_if(complete);
  state.segments += static_cast<int>(complete);
}

void move_marker(State& state, int seat, int steps) {
  const int from = state.steps[seat];
  const int to = std::min(from + steps, kMaxCount);
  if (to == from) return;
  const int height = state.heights[seat];
  int below = 0;
  for (int other = 0; other < kMaxPlayers; ++other) {
    state.heights[other] -= every(state.steps[other] == from, state.heights[other] > height);
    below += static_cast<int>(state.steps[other] == to);
  }
  state.steps[seat] = to;
  state.heights[seat] = below;
}

void advance(const Components& c, State& state, int steps) {
  const int token = c.next_token[state.steps[state.actor]];
  move_marker(state, state.actor, steps);
  state.token_steps = token & all_if(token <= state.steps[state.actor]);
}

}  // namespace lowlands::tiefland
