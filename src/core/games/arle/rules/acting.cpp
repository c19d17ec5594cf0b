// A placed worker acts: which uses of a part count as that, and so where a worker can go.
//
// Nothing changes on a farm between paying the fee and the first such use, so a worker that could
// act when it was placed still can.
#include "lowlands/base/flatten.hpp"
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {
namespace {

u32 goods_at_limit(const Components& c, const Farm& farm) {
  return ~differing(farm.bytes(), c.limit.data()) & low_bits(kTrackGoods);
}

bool can_work_at(const Components& c, const State& state, int space) {
  const Action& action = c.actions[space];
  if (c.spaces[space].fee == 0 && !has_bit(c.imitators, space)) {
    return can_act(c, state, action, action.all_parts);
  }
  State placed = state;
  placed.action = static_cast<u8>(space);
  pay_fee(c, placed.farm(), space);
  return can_act(c, placed, action, action.all_parts);
}

}  // namespace

u32 acting_subjects(const Components& c, const State& state, const Effect& effect, Want want) {
  const Farm& farm = state.farm();
  if (times(c, farm, effect) == 0) return 0;
  const u32 subjects = subjects_offered(c, state, effect, want);
  switch (effect.kind) {
    case Kind::kGain:
      return (c.bundles[effect.goods].kinds & ~goods_at_limit(c, farm)) != 0 ? subjects : 0;
    case Kind::kChoose: return subjects & ~goods_at_limit(c, farm);
    case Kind::kAdvance: return farm.tools[effect.tool] < c.tools[effect.tool].last ? subjects : 0;
    case Kind::kDikes: return farm.dikes < c.last_dike ? subjects : 0;
    case Kind::kImitate: return workable_spaces(c, state, subjects, want);
    default: return subjects;
  }
}

[[gnu::noinline]] bool would_act(const Components& c, const State& state, const Effect& effect) {
  return acting_subjects(c, state, effect, Want::kAny) != 0;
}

bool can_act(const Components& c, const State& state, const Action& action, u32 parts) {
  for (const int part : Bits(parts)) {
    if (acting_subjects(c, state, action.effects[part], Want::kAny) != 0) return true;
  }
  return false;
}

[[gnu::noinline, LOWLANDS_FLATTEN]] u32 workable_spaces(const Components& c, const State& state,
                                                        u32 among, Want want) {
  const u32 certain = among & c.always_workable;
  if (want == Want::kAny && certain != 0) return certain;
  const auto is_workable = [&](int space) { return can_work_at(c, state, space); };
  return certain | those_of(among & ~certain, is_workable, want);
}

[[gnu::noinline, LOWLANDS_FLATTEN]] Moves acting_choices(const Components& c, const State& state) {
  const Action& action = c.actions[state.action];
  const u32 open = open_parts(c, state);
  Moves moves;
  for (const int part : Bits(open)) {
    const Effect& effect = action.effects[part];
    moves.add_bits(move_of(effect.verb), acting_subjects(c, state, effect));
  }
  moves.add_if(can_act(c, state, action, state.parts ^ open), move_of(Verb::kDone));
  return moves;
}

}  // namespace lowlands::arle
