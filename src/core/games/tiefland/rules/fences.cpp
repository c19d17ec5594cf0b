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
    survey_fences(c, state);
  }
}

void uncover_icons(const Components& c, State& state, int fences) {
  const int built = fences_built(c, state.farm());
  state.laborer_icons += c.fence_laborers[built] - c.fence_laborers[built - fences];
}

void end_lifting(const Components& c, State& state) {
  uncover_icons(c, state, new_fences(state));
  state.placed = 0;
  state.count = 0;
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
      gaps = FenceSearch(housing, farm, state.placed, state.points, popcount(old) - owed,
                         Goal::kLegalGaps)
                 .run()
                 .gaps;
    }
  }
  return options_from(Step::kFence, id::kFence, gaps & ~farm.fences) |
         options_from(Step::kFence, id::kDone, u64{may_stop});
}

Gaps roomiest_plan(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  const Housing housing(c, state, state.actor);
  const bool is_free = state.step == Step::kFreeFence;
  const int fences = popcount(farm.fences) - 2 * popcount(state.placed) + new_fence_limit(c, state);
  return FenceSearch(housing, farm, state.placed, is_free ? state.count : state.points,
                     is_free ? kGaps : fences, Goal::kMostRoom)
      .run()
      .roomiest;
}

u64 lift_options(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  const int owed = new_fences(state) - new_fence_limit(c, state);
  Gaps lifts = 0;
  for_each_keep(c, state, [&](Gaps freed) { lifts |= freed & all_if(popcount(freed) >= owed); });

  const int due = fences_due(state);
  const u64 pairs = Substitution::among(farm.hand.kinds(2), payable(farm).kinds(due));
  const u64 payments =
      due <= 0 ? option(Step::kLift, id::kPay)
               : options_from(Step::kLift, id::kPayIn, plainly_payable(farm).kinds(due)) |
                     options_from(Step::kLift, id::kSubstitute, pairs);
  return lifts | (payments & all_if(owed <= 0));
}

void place_fence(const Components& c, State& state, Move move) {
  if (move != id::kDone) {
    add_fence(c, state, move - id::kFence);
    state.placed |= bit(move - id::kFence);
    if (--state.points != 0) return prompt(state, Step::kFence, fence_options(c, state));
  }
  prompt(state, Step::kLift, lift_options(c, state));
}

void lift_fence(const Components& c, State& state, Move move) {
  Farm& farm = state.farm();
  if (move < id::kPayIn) {
    farm.fences ^= bit(move - id::kLift);
    if (has_bit(border(farm.enclosed), move - id::kLift)) survey_fences(c, state);
    ++state.count;
    if (new_fences(state) != 0) return prompt(state, Step::kLift, lift_options(c, state));
    end_lifting(c, state);
    return proceed(c, state);
  }
  const int due = fences_due(state);
  end_lifting(c, state);
  if (move >= id::kSubstitute) {
    state.pending = Cards::of(Substitution::of(move).owed, due);
    return pay(c, state, move);
  }
  if (move != id::kPay) spend(state, plain_payment(farm, Cards::of(move - id::kPayIn, due)));
  proceed(c, state);
}

u64 free_fence_options(const State& state) {
  return options_from(Step::kFreeFence, id::kFence, kAllGaps & ~state.farm().fences) |
         option(Step::kFreeFence, id::kDone);
}

void offer_free_fences(const Components& c, State& state, int fences) {
  state.count = std::min(fences, c.fences - popcount(state.farm().fences));
  if (state.count == 0) return proceed(c, state);
  prompt(state, Step::kFreeFence, free_fence_options(state));
}

void place_free_fence(const Components& c, State& state, Move move) {
  if (move == id::kDone) return offer_free_fences(c, state, 0);
  add_fence(c, state, move - id::kFence);
  uncover_icons(c, state, 1);
  offer_free_fences(c, state, state.count - 1);
}

}  // namespace lowlands::tiefland
