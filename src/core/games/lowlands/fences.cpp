// The fence action: fences are placed, then old ones are lifted, then the difference is paid for.
//
// In this order the flock is housed at every step. A fence may be placed only if the action can
// then still end well, so there are no dead ends and no layout is lost.
#include "lowlands/games/lowlands/fence_search.hpp"
#include "lowlands/games/lowlands/rules.hpp"

namespace lowlands::tiefland {
namespace {

// Calls `visit` with the old fences that can go, for each choice of present pastures that houses
// the flock.
void for_each_keep(const Housing& housing, const Farm& farm, Gaps old, auto&& visit) {
  if (housing.need() <= 0) return visit(old);
  const Gaps walls = border(farm.buildings);
  const Pastures pastures = farm.pastures();
  Spaces keep = 0;
  // A Gray code, which changes one pasture at a time.
  for (u32 code = 1; code < bit(pastures.size()); ++code) {
    keep ^= pastures[lowest_bit(code)];
    if (housing.room(keep) >= housing.need()) visit(old & (walls | ~border(keep)));
  }
}

int most_freed(const Housing& housing, const Farm& farm, Gaps old) {
  int most = 0;
  for_each_keep(housing, farm, old, [&](Gaps freed) { most = std::max(most, popcount(freed)); });
  return most;
}

// The fences that enclose nothing.
Gaps idle_fences(const Farm& farm) { return farm.fences & ~rim(farm.enclosed, farm.buildings); }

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
  const int payable =
      std::max({most_payable(farm, 0), most_payable(farm, 1), most_payable(farm, 2)});
  return std::min(stock, payable + farm.perks[Perks::kFenceDiscount]);
}

int fewest_fence_points(const Components& c, const State& state, int most) {
  const Farm& farm = state.farm();
  if (idle_fences(farm) != 0 || new_fence_limit(c, state) > 0) return 1;
  const Housing housing(c, state, state.actor);
  if (most_freed(housing, farm, farm.fences) > 0) return 1;
  return FenceSearch(housing, farm, 0, most, popcount(farm.fences), false).run().fewest_points;
}

u64 fence_options(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  const Gaps old = farm.fences & ~state.placed;
  const int owed = popcount(state.placed) - new_fence_limit(c, state);
  Gaps gaps = kAllGaps;
  bool may_stop = state.placed != 0;
  if (popcount(old & idle_fences(farm)) <= owed) {
    const Housing housing(c, state, state.actor);
    const int freed = most_freed(housing, farm, old);
    may_stop &= freed >= owed;
    if (freed <= owed) {
      gaps = FenceSearch(housing, farm, state.placed, state.points, popcount(old) - owed, true)
                 .run()
                 .gaps;
    }
  }
  return options_from(Step::kFence, id::kFence, gaps & ~farm.fences) |
         options_from(Step::kFence, id::kDone, u64{may_stop});
}

u64 lift_options(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  const int owed = new_fences(state) - new_fence_limit(c, state);
  Gaps lifts = 0;
  for_each_keep(Housing(c, state, state.actor), farm, farm.fences & ~state.placed,
                [&](Gaps freed) { lifts |= freed & all_if(popcount(freed) >= owed); });

  const int due = fences_due(state);
  u32 plain = 0;
  u32 payable = 0;
  for (int resource = 0; resource < kResources; ++resource) {
    plain |= u32{farm.hand[resource] << farm.perks.workshop(resource) >= due} << resource;
    payable |= u32{most_payable(farm, resource) >= due} << resource;
  }
  const u64 pairs = Substitution::among(farm.hand.kinds(2), payable);
  const u64 payments = due <= 0 ? option(Step::kLift, id::kPay)
                                : options_from(Step::kLift, id::kPayIn, plain) |
                                      options_from(Step::kLift, id::kSubstitute, pairs);
  return lifts | (payments & all_if(owed <= 0));
}

void place_fence(const Components& c, State& state, Move move) {
  if (move != id::kDone) {
    state.farm().fences |= bit(move - id::kFence);
    state.placed |= bit(move - id::kFence);
    survey_fences(c, state);
    if (--state.points != 0) return prompt(state, Step::kFence, fence_options(c, state));
  }
  prompt(state, Step::kLift, lift_options(c, state));
}

void lift_fence(const Components& c, State& state, Move move) {
  Farm& farm = state.farm();
  if (move < id::kPayIn) {
    farm.fences ^= bit(move - id::kLift);
    survey_fences(c, state);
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
  state.farm().fences |= bit(move - id::kFence);
  survey_fences(c, state);
  uncover_icons(c, state, 1);
  offer_free_fences(c, state, state.count - 1);
}

}  // namespace lowlands::tiefland
