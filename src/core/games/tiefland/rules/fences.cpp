// The fence action: fences are placed, then old ones are lifted, then the difference is paid for.
//
// In this order the flock is housed at every step. A fence may be placed only if the action can
// then still end well, so there are no dead ends and no layout is lost.
#include "lowlands/games/tiefland/rules/fence_search.hpp"
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {
namespace {

using Goal = FenceSearch::Goal;

// Calls `visit` with the old fences that can go, for each choice of present pastures that houses
// the flock and could be the best.
void for_each_keep(const Components& c, const State& state, auto&& visit) {
  const Farm& farm = state.farm();
  const Gaps old = farm.fences & ~state.placed;
  // Most farms need none of their pastures, or all of them.
  const bool needs_none = farm.sheep == 0;
  const bool needs_all = (farm.sheep == farm.capacity) & ((farm.enclosed & farm.tiled) == 0);
  if (needs_none | needs_all) return visit(old & (idle_fences(farm) | all_if(needs_none)));
  const Housing housing(c, state, state.actor);
  if (housing.need() <= 0) return visit(old);
  const Pastures pastures = farm.pastures();
  const Gaps walls = border(farm.buildings);
  Spaces keep = 0;
  // A Gray code, which changes one pasture at a time.
  for (u32 code = 1; code < bit(pastures.size()); ++code) {
    keep ^= pastures[lowest_bit(code)];
    if (housing.room(keep) >= housing.need()) visit(old & (walls | ~border(keep)));
  }
}

int most_freed(const Components& c, const State& state) {
  int most = 0;
  for_each_keep(c, state, [&](Gaps freed) { most = std::max(most, popcount(freed)); });
  return most;
}

// A new fence can close a pasture only if both its ends meet a fence or a building.
void add_fence(const Components& c, State& state, int gap) {
  Farm& farm = state.farm();
  const Gaps walls = farm.fences | border(farm.buildings);
  farm.fences |= bit(gap);
  if (every((walls & kMeetingGaps[gap][0]) != 0, (walls & kMeetingGaps[gap][1]) != 0)) {
    derive_pastures(c, state);
  }
}

void uncover_icons(const Components& c, State& state, int fences) {
  const int built = fences_built(c, state.farm());
  state.laborer_icons += c.fence_laborers[built] - c.fence_laborers[built - fences];
}

void end_lifting(const Components& c, State& state) {
  uncover_icons(c, state, new_fences(state));
  state.placed = 0;
  state.lifted_fences() = 0;
}

}  // namespace

int new_fence_limit(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  const int stock = c.fences - popcount(farm.fences) + new_fences(state);
  const Cards most = payable(farm);
  const int paid = std::max({most[0], most[1], most[2]});
  return std::min(stock, paid + farm.perks[Perks::kFenceDiscount]);
}

int fewest_fence_points(const Components& c, const State& state, int most) {
  const Farm& farm = state.farm();
  if (idle_fences(farm) != 0 || new_fence_limit(c, state) > 0) return 1;
  if (most_freed(c, state) > 0) return 1;
  const Housing housing(c, state, state.actor);
  return FenceSearch(housing, farm, 0, most, popcount(farm.fences), Goal::kFewestPoints)
      .run()
      .fewest_points;
}

u64 fence_options(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  const Gaps old = farm.fences & ~state.placed;
  const int owed = popcount(state.placed) - new_fence_limit(c, state);
  Gaps gaps = kAllGaps;
  bool may_stop = state.placed != 0;
  if (popcount(old & idle_fences(farm)) <= owed) {
    const int freed = most_freed(c, state);
    may_stop &= freed >= owed;
    if (freed <= owed) {
      const Housing housing(c, state, state.actor);
      gaps = FenceSearch(housing, farm, state.placed, state.points_left(), popcount(old) - owed,
                         Goal::kLegalGaps)
                 .run()
                 .gaps;
    }
  }
  return options_from(Prompt::kFence, Verb::kFence, gaps & ~farm.fences) |
         options_from(Prompt::kFence, Verb::kDone, u64{may_stop});
}

Gaps roomiest_plan(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  const Housing housing(c, state, state.actor);
  const bool is_free = state.prompt == Prompt::kFreeFence;
  const int fences = popcount(farm.fences) - 2 * popcount(state.placed) + new_fence_limit(c, state);
  return FenceSearch(housing, farm, state.placed,
                     is_free ? state.free_fences() : state.points_left(), is_free ? kGaps : fences,
                     Goal::kMostRoom)
      .run()
      .roomiest;
}

u64 lift_options(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  const int owed = new_fences(state) - new_fence_limit(c, state);
  Gaps lifts = 0;
  for_each_keep(c, state, [&](Gaps freed) { lifts |= freed & all_if(popcount(freed) >= owed); });

  const int due = fences_due(state);
  const u64 pairs = kSubstitutionsAmong[farm.hand.kinds(2)][payable(farm).kinds(due)];
  const u64 payments =
      due <= 0 ? option(Prompt::kLift, Verb::kPay)
               : options_from(Prompt::kLift, Verb::kPayIn, plainly_payable(farm).kinds(due)) |
                     options_from(Prompt::kLift, Verb::kSubstitute, pairs);
  return lifts | (payments & all_if(owed <= 0));
}

void place_fence(const Components& c, State& state, Move move) {
  if (!is(move, Verb::kDone)) {
    add_fence(c, state, subject_in(Verb::kFence, move));
    state.placed |= bit(subject_in(Verb::kFence, move));
    if (--state.points_left() != 0) return offer(state, Prompt::kFence, fence_options(c, state));
  }
  offer(state, Prompt::kLift, lift_options(c, state));
}

void lift_fence(const Components& c, State& state, Move move) {
  Farm& farm = state.farm();
  if (is(move, Verb::kLift)) {
    farm.fences ^= bit(subject_in(Verb::kLift, move));
    if (has_bit(border(farm.enclosed) | c.watched_gaps, subject_in(Verb::kLift, move)))
      derive_pastures(c, state);
    ++state.lifted_fences();
    if (new_fences(state) != 0) return offer(state, Prompt::kLift, lift_options(c, state));
    end_lifting(c, state);
    return proceed(c, state);
  }
  const int due = fences_due(state);
  end_lifting(c, state);
  if (is(move, Verb::kSubstitute)) {
    state.pending = Cards::of(Substitution::of(move).owed, due);
    return pay(c, state, move);
  }
  if (!is(move, Verb::kPay))
    spend(state, plain_payment(farm, Cards::of(subject_in(Verb::kPayIn, move), due)));
  proceed(c, state);
}

u64 free_fence_options(const State& state) {
  return options_from(Prompt::kFreeFence, Verb::kFence, kAllGaps & ~state.farm().fences) |
         option(Prompt::kFreeFence, Verb::kDone);
}

void offer_free_fences(const Components& c, State& state, int fences) {
  state.free_fences() = std::min(fences, c.fences - popcount(state.farm().fences));
  if (state.free_fences() == 0) return proceed(c, state);
  offer(state, Prompt::kFreeFence, free_fence_options(state));
}

void place_free_fence(const Components& c, State& state, Move move) {
  if (is(move, Verb::kDone)) return offer_free_fences(c, state, 0);
  add_fence(c, state, subject_in(Verb::kFence, move));
  uncover_icons(c, state, 1);
  offer_free_fences(c, state, state.free_fences() - 1);
}

}  // namespace lowlands::tiefland
