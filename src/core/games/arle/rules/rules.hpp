// The rules, topic by topic. A function that changes the state acts for the player to move, and
// relies on the matching test having passed.
#pragma once

#include <algorithm>

#include "lowlands/games/arle/components.hpp"

namespace lowlands::arle {

inline void receive(const Components& c, Farm& farm, int good, int count) {
  farm.stock[good] = static_cast<u8>(std::min<int>(c.limit[good], farm.stock[good] + count));
}

inline void receive_bundle(const Components& c, Farm& farm, BundleId id, int times) {
  const Bundle& bundle = c.bundles[id];
  for (const int good : Bits(bundle.kinds)) receive(c, farm, good, times * bundle.counts[good]);
}

// How many answers a caller wants. One that only asks whether there is any is served by the first.
enum class Want : u8 { kAll, kAny };

// The bits of `among` whose indices pass the test.
inline u32 those_of(u32 among, auto&& passes, Want want = Want::kAll) {
  u32 kept = 0;
  for (const int index : Bits(among)) {
    kept |= static_cast<u32>(passes(index)) << index;
    if (want == Want::kAny && kept != 0) break;
  }
  return kept;
}

// The same for all the indices below a constant, in a loop that unrolls.
template <int Count>
u32 those_below(auto&& passes, Want want = Want::kAll) {
  u32 kept = 0;
  for (int index = 0; index < Count && (want == Want::kAll || kept == 0); ++index) {
    kept |= static_cast<u32>(passes(index)) << index;
  }
  return kept;
}

// A bit for each of `count` items from `first` on that the farm has. At most 16.
inline u32 held(const Farm& farm, int first, int count) {
  return nonzero(farm.bytes() + first) & low_bits(count);
}

// Whether the farm has no equipment and no Small House, so that its only any-time action is to
// release an animal.
inline bool is_bare(const Farm& farm) {
  return (held(farm, kPeatBoat, kEquipmentKinds) | farm.small_houses()) == 0;
}

// Whether the prompt comes with any-time actions.
inline bool has_window(const Components& c, const State& state) {
  if (state.prompt == Prompt::kCrowded) return !c.animals_need_homes_at_once;
  return state.prompt > Prompt::kCrowded && state.must_act == 0;
}

// setup.cpp: refreshes the derived fields.
void derive(const Components& c, State& state);

// chance.cpp: the index in kDrawn of the deck to draw from, or -1.
int next_deck(const Components& c, const State& state);

// turn.cpp
// The legal moves that answer the prompt, without the any-time actions of its window.
void offer_answers(const Components& c, const State& state, Moves& moves);
Moves legal_moves(const Components& c, const State& state);
void apply(const Components& c, State& state, Move move);
// A move alone, with nothing that follows from it.
void play(const Components& c, State& state, Move move);
Prompt prompt_of(const Components& c, const State& state);
// Sets the prompt, and takes one automatic step if there is one.
bool proceed(const Components& c, State& state);
// The only answer to the prompt, or kNoMove. A worker's placement and its choices up to its
// acting are always asked, so that a turn is spelled the same however few options the farm has.
Move forced_move(const Components& c, const State& state);
// The spaces of the season, and the others while the Special Action is still to be had.
u32 spaces_in_reach(const Components& c, const State& state);
bool at_turn_start(const Components& c, const State& state);
int next_starter(const Components& c, const State& state);
// In this half year, placed or passed.
int workers_used(const Components& c, const State& state, int seat);

// actions.cpp
bool can_pay_fee(const Components& c, const Farm& farm, int space);
u32 affordable_spaces(const Components& c, const Farm& farm);
void pay_fee(const Components& c, Farm& farm, int space);
void begin_action(const Components& c, State& state, int action);
// The effect's number N.
int times(const Components& c, const Farm& farm, const Effect& effect);
// The parts that the next choice may belong to.
u32 open_parts(const Components& c, const State& state);
void offer_choices(const Components& c, const State& state, Moves& moves);
void choose(const Components& c, State& state, Move move);
void leave_choice(const Components& c, State& state);
bool run_automatic_part(const Components& c, State& state);

// acting.cpp
// Those of `subjects_offered` that would count as the worker's acting.
u32 acting_subjects(const Components& c, const State& state, const Effect& effect,
                    Want want = Want::kAll);
bool would_act(const Components& c, const State& state, const Effect& effect);
bool can_act(const Components& c, const State& state, const Action& action, u32 parts);
// Of spaces whose fee the player can pay, those at which a worker could then act.
u32 workable_spaces(const Components& c, const State& state, u32 among, Want want = Want::kAll);
// All the legal moves of a worker that has yet to act.
Moves acting_choices(const Components& c, const State& state);

// effects.cpp
// A bit for each subject of the effect's verb that the player could choose.
u32 subjects_offered(const Components& c, const State& state, const Effect& effect,
                     Want want = Want::kAll);
void use_effect(const Components& c, State& state, const Effect& effect, int subject);
bool can_convert(const Components& c, const Farm& farm, const Effect& effect, Trade trade);
void convert(const Components& c, State& state, const Effect& effect, Trade trade);
bool can_build_stable(const Components& c, const State& state, const Effect& effect);
u32 affordable_buildings(const Components& c, const Farm& farm, u32 among, Want want = Want::kAll);

// payment.cpp
bool can_afford(const Components& c, const Counts& means, const Cost& cost);
// These pay at once what involves no choice, and leave the rest as the state's Debt.
void charge(const Components& c, State& state, const Cost& cost);
void charge_goods(State& state, const Counts& counts, u32 kinds);
void charge_materials(State& state, int count);
u32 payable_goods(const Components& c, const State& state);
void pay(const Components& c, State& state, int good);

// land.cpp
void lay_tile(State& state, int tile);
void remove_tile(State& state, int tile);
void move_dikes(const Components& c, Farm& farm, int count);
u32 moors_of(const Farm& farm);
void cut_peat(const Components& c, Farm& farm, int moor);
void remove_moor(const Components& c, Farm& farm, int moor);
u32 flippable(const Farm& farm, Want want);
void flip(const Components& c, State& state, int supply);
// What the Dikes, moors, tiles and buildings leave. Negative for an impossible farm.
int count_empty_land(const Components& c, const Farm& farm);
int count_supply(const Components& c, const State& state, int supply);

// barn.cpp
// A bit, from the Peat Boat on, for each kind of which one more would fit.
u32 equipment_with_room(const Components& c, const Farm& farm);
void add_equipment(State& state, int equipment);
// Likewise for each kind of which the farm has an unloaded piece.
u32 idle_equipment(const Farm& farm);
void return_equipment(State& state, int equipment);
// A bit for each size of tile that some vehicle has room for.
u32 loadable_sizes(const Components& c, const Farm& farm);
// The vehicles that `stowing` or `flipping` may mean, one of each set of equals.
u32 vehicle_choices(const Components& c, const State& state);
void choose_vehicle(const Components& c, State& state, int index);
// Sets those two, of which one is 0, and chooses the vehicle if only one suits.
void seek_vehicle(const Components& c, State& state, int stowing, int flipping = 0);

// travel.cpp
bool has_sale(const Components& c, const Farm& farm, int destination);
void travel(const Components& c, State& state, int destination);
void offer_sales(const Components& c, const State& state, Moves& moves);
void sell(const Components& c, State& state, Move move);

// anytime.cpp
void offer_any_time(const Components& c, const State& state, Moves& moves);
void load(const Components& c, State& state, int which);
void use_house(const Components& c, State& state, int house);

// animals.cpp
bool can_arrange_animals(const Components& c, const Farm& farm);
inline bool animals_fit(const Components& c, const Farm& farm) {
  return farm.animals() <= c.housing.dikes + farm.empty_land || can_arrange_animals(c, farm);
}
bool animals_fit_late(const Components& c, const State& state);
// For the player to move, whose animals may no longer be free to move.
inline bool animals_fit(const Components& c, const State& state) {
  return state.late.stables == 0 ? animals_fit(c, state.farm()) : animals_fit_late(c, state);
}
// No arrangement houses more than this.
int animal_capacity(const Components& c, const Farm& farm);
// Bit i: some arrangement gives `newborn` and one more of animal i, at least. Bit kAnimals: some
// arrangement gives exactly `newborn`.
u32 breeding_choices(const Components& c, const State& state);

// inventory.cpp
void begin_inventorying(State& state);
void empty_vehicles(const Components& c, Farm& farm);
// In November the milking and the harvest. In May the breeding begins.
void take_stock(const Components& c, State& state);
void breed_and_shear(const Components& c, State& state);
void sustain(const Components& c, State& state);

// scoring.cpp: the scorepad, in half points.
struct Scorepad {
  int goods;
  int equipment;
  int travel;
  int tools;
  int goods_track;
  int home_board;
  int animals;
  int bottlenecks;

  int total() const {
    return goods + equipment + travel + tools + goods_track + home_board + animals + bottlenecks;
  }
};
Scorepad score(const Components& c, const Farm& farm);

}  // namespace lowlands::arle
