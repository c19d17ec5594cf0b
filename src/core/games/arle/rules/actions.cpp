// The action of a space or a building, part by part.
#include "lowlands/games/arle/rules/rules.hpp"

namespace lowlands::arle {
namespace {

void forget_finished_parts(State& state) {
  if (state.left != 0) return;
  state.part = 0;
  state.tools_moved = 0;
  if (state.parts == 0) state.action = 0;
}

// These happen N times in one go. The other kinds are N decisions.
bool is_all_at_once(Kind kind) { return kind <= Kind::kDikes; }

int quantity(const Components& c, const Farm& farm, int per) {
  if (per < kPerTool) return farm.stock[per];
  if (per < kPerDairyAnimal) return c.tool_count(farm, per - kPerTool);
  if (per == kPerDairyAnimal) return farm.stock[kSheep] + farm.stock[kCattle];
  return per == kPerField ? farm.fields() : farm.stalls();
}

}  // namespace

bool can_pay_fee(const Components& c, const Farm& farm, int space) {
  const auto [fee, fallback] = c.spaces[space];
  return farm.stock[kFood] + (fallback == kFood ? 0 : farm.stock[fallback]) >= fee;
}

u32 affordable_spaces(const Components& c, const Farm& farm) {
  return c.paid_in_food[farm.stock[kFood]] |
         those_of(c.with_fee_fallback, [&](int space) { return can_pay_fee(c, farm, space); });
}

void pay_fee(const Components& c, Farm& farm, int space) {
  const auto [fee, fallback] = c.spaces[space];
  const u8 food = std::min(fee, farm.stock[kFood]);
  farm.stock[kFood] -= food;
  farm.stock[fallback] -= fee - food;
}

void begin_action(const Components& c, State& state, int action) {
  state.action = static_cast<u8>(action);
  state.parts = c.actions[action].all_parts;
  state.left = 0;
  forget_finished_parts(state);
}

int times(const Components& c, const Farm& farm, const Effect& effect) {
  if (effect.per == kOnce) return effect.count;
  const int counted = quantity(c, farm, effect.per);
  if (effect.steps == 0) return std::min(255, effect.count * counted);
  int amount = 0;
  for (int step = 0; step < effect.steps; ++step) {
    if (counted >= effect.thresholds[step]) amount = effect.amounts[step];
  }
  return amount;
}

u32 open_parts(const Components& c, const State& state) {
  if (state.left != 0) return bit(state.part);
  return c.actions[state.action].order == Order::kListed ? state.parts & -state.parts : state.parts;
}

void offer_choices(const Components& c, const State& state, Moves& moves) {
  if (state.must_act != 0) {
    moves = acting_choices(c, state);
    return;
  }
  const Action& action = c.actions[state.action];
  moves.add(move_of(Verb::kDone));
  for (const int part : Bits(open_parts(c, state))) {
    const Effect& effect = action.effects[part];
    if (state.left == 0 && times(c, state.farm(), effect) == 0) continue;
    moves.add_bits(move_of(effect.verb), subjects_offered(c, state, effect));
  }
}

void choose(const Components& c, State& state, Move move) {
  const Action& action = c.actions[state.action];
  if (state.left == 0) {
    u32 parts = state.parts;
    while (!action.effects[lowest_bit(parts)].moves.contains(move)) parts &= parts - 1;
    state.part = static_cast<u8>(lowest_bit(parts));
    state.parts = action.order == Order::kOne ? 0 : state.parts ^ bit(state.part);
    const Effect& effect = action.effects[state.part];
    if (effect.kind != Kind::kImitate) state.must_act = 0;
    state.left = is_all_at_once(effect.kind) ? 1 : times(c, state.farm(), effect);
  }
  --state.left;
  use_effect(c, state, action.effects[state.part], subject_of(move));
  forget_finished_parts(state);
}

void leave_choice(const Components& c, State& state) {
  if (state.left == 0) state.parts ^= open_parts(c, state);
  state.left = 0;
  forget_finished_parts(state);
}

bool run_automatic_part(const Components& c, State& state) {
  const Effect& effect = c.actions[state.action].effects[lowest_bit(state.parts)];
  if (!effect.is_automatic) return false;
  if (state.must_act != 0 && would_act(c, state, effect)) state.must_act = 0;
  state.parts &= state.parts - 1;
  use_effect(c, state, effect, 0);
  forget_finished_parts(state);
  return true;
}

}  // namespace lowlands::arle
