// The rules, by the file that holds them.
//
// A function named `..._options` gives the legal moves of a prompt as bits from `first_option`. One
// that takes a State& and returns nothing plays on to the next decision, chance node or pause,
// unless it is listed as a plain change.
#pragma once

#include <algorithm>

#include "lowlands/games/tiefland/game.hpp"

namespace lowlands::tiefland {

// Small questions.

// The options of a verb, from a bit for each of its subjects.
constexpr u64 options_from(Prompt prompt, Verb verb, u64 subjects) {
  return subjects << (move_of(verb) - first_option(prompt));
}
constexpr u64 option(Prompt prompt, Verb verb, int subject = 0) {
  return options_from(prompt, verb, bit(subject));
}
inline constexpr u64 kEitherOption = 0b11;
// All ones or all zeros, to choose without a branch.
constexpr u64 all_if(bool condition) { return -static_cast<u64>(condition); }

// `&&` without its branches, which random play would mispredict.
constexpr bool every(auto... conditions) { return (static_cast<int>(conditions) & ...) != 0; }

inline int next_seat(const Components& c, int seat) { return seat + 1 == c.players ? 0 : seat + 1; }
inline int dike_points(const State& state, int seat) { return state.steps[seat] / 2; }
// Greater for the marker that is further along the dike track, or on top.
inline int standing(const State& state, int seat) {
  return kMaxPlayers * state.steps[seat] + state.heights[seat];
}
inline bool owns(const State& state, int seat, int tile) {
  return tile != kNone && owner_of(state.tiles[tile]) == seat;
}
inline bool dike_holds(const Components& c, const State& state) {
  return c.dike_width[state.segments] >= state.flood;
}
inline bool dike_is_finished(const Components& c, const State& state) {
  return state.segments == c.segments;
}
// A bit for each resource that the construction yard takes next.
inline u32 yard_resources(const State& state) {
  const u32 last = 1U << (state.yard_resource & 3);
  return state.yard != 0 ? last : 7 & ~last;
}
// Outside a fence action: the fences that have left the income board.
inline int fences_built(const Components& c, const Farm& farm) {
  return popcount(farm.fences) - (c.fences - c.stock);
}
// The fences that enclose nothing.
inline Gaps idle_fences(const Farm& farm) {
  return farm.fences & ~rim(farm.enclosed, farm.buildings);
}
// What the fence action adds if no more is lifted, and how many of those must be paid for.
inline int new_fences(const State& state) { return popcount(state.placed) - state.lifted_fences(); }
inline int fences_due(const State& state) {
  return new_fences(state) - state.farm().perks[Perks::kFenceDiscount];
}
// At any prompt. The fences of an unfinished action do not count.
inline int fences_built(const Components& c, const State& state, int seat) {
  const bool acting = seat == state.actor && state.placed != 0;
  return fences_built(c, state.farms[seat]) - (acting ? new_fences(state) : 0);
}
inline int stacking_fee(const Farm& farm, int action) {
  return std::max(farm.farmers_on(action) - farm.perks[Perks::kFeeDiscount], 0);
}
// What tiles and laborers add to a farmer's value. Both come as a nibble for each action.
inline int extra_points(const Farm& farm, int action) {
  constexpr u32 kLaborersAdd = Perks::of(kDike, 15) | Perks::of(kFences, 15) | Perks::of(kDraw, 15);
  return (farm.perks.nibbles + (farm.laborer_counts() & kLaborersAdd)) >> (4 * action) & 15;
}
inline int action_points(const Components& c, const Farm& farm, Move placement) {
  const auto [action, farmer, token] = Placement::of(placement);
  return c.farmers[farmer] + (token ? kTokenPoints : 0) + extra_points(farm, action);
}
inline int buying_price(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  const int discount = farm.laborers_on(kMarket) + farm.perks[Perks::kBuyDiscount];
  return std::max(c.sheep_value[state.value] - discount, 0);
}
inline int selling_price(const Components& c, const State& state) {
  const Farm& farm = state.farm();
  return c.sheep_value[state.value] + farm.laborers_on(kMarket) + farm.perks[Perks::kSaleBonus];
}
// The income icons with so many fences built, in the fields from Perks::kIncome.
inline Perks income(const Components& c, const Farm& farm, int fences) {
  return {farm.perks.nibbles + c.fence_income[fences] +
          c.building_income[popcount(farm.buildings)]};
}
// Where a marker stands after so many steps.
inline int track_space(const Components& c, int steps) {
  if (steps <= c.last_step) return steps;
  return c.lap_step + (steps - c.last_step - 1) % (c.last_step - c.lap_step + 1);
}
inline const Effects& reached_token(const Components& c, const State& state) {
  return c.token_effects[state.progress_tokens[c.token_space[state.token_steps]]];
}
// The spaces of a farmyard that show a terrain for the tile.
inline Spaces sites_for(const Components& c, const Farm& farm, const Tile& tile) {
  return c.terrain[farm.farmyard][tile.terrains[0]] | c.terrain[farm.farmyard][tile.terrains[1]];
}
inline Tiles tiles_within(const Components& c, int coins) {
  return ~c.tiles_dearer_than[std::clamp(coins, 0, kMaxAmount)];
}
inline int asked_seat(const Components& c, const State& state, Move move) {
  const int seat = state.turn + 1 + subject_in(Verb::kAsk, move);
  return seat >= c.players ? seat - c.players : seat;
}

// Plain changes.

inline void offer(State& state, Prompt prompt, u64 options) {
  state.prompt = prompt;
  state.options = options;
}
inline void await(State& state, Prompt chance) { offer(state, chance, 0); }
inline void gain_coins(Farm& farm, int coins) {
  farm.coins = static_cast<i16>(std::min(farm.coins + coins, kMaxCoins));
}
inline void gain_sheep(Farm& farm, int sheep) {
  farm.sheep = static_cast<u8>(std::min<int>(farm.sheep + sheep, farm.capacity));
}
// From the actor's hand to the discard pile.
inline void spend(State& state, Cards cards) {
  Farm& farm = state.farm();
  farm.hand -= cards;
  farm.known = farm.known.without(cards);
  state.discard += cards;
}

// turn.cpp

// The legal moves of any decision, worked out afresh.
u64 list_options(const Components& c, const State& state);
void play_move(const Components& c, State& state, Move move);
void start_turn(const Components& c, State& state, int seat);
// Takes up whatever the turn still holds, and then the next turn.
void proceed(const Components& c, State& state);
int follow_up_points(const Components& c, const State& state);
u64 follow_up_options(const Components& c, const State& state);

// chance.cpp

void play_outcome(const Components& c, State& state, Move outcome);

// effects.cpp

// Takes up the next laborer icon, progress token or tile effect.
void resolve_next_effect(const Components& c, State& state);
// Takes a gain of one of the actor's tiles, if it works where that lies.
void take_gain(const Components& c, State& state, int tile, const Effect& effect);
void receive_named_cards(const Components& c, State& state);
void choose_reward(const Components& c, State& state, int index);
u64 laborer_options(const Farm& farm);
void assign_laborer(const Components& c, State& state, Move move);

// waiting.cpp

// The event that sets off the gains of an occasion other than a turn.
inline Event event_of(const State& state) {
  if (state.occasion == Occasion::kUpkeep) return kUpkeepBegins;
  if (state.occasion == Occasion::kSurge) return kSurgeBegins;
  return has_bit(state.held, state.round / 2) ? kDikeHolds : kDikeBreaks;
}
inline int next_gain(const Components& c, const State& state) {
  const Gains of_building = state.waiting() & c.built_gains;
  return lowest_bit(of_building != 0 ? of_building : state.waiting());
}
inline const Effect& next_effect(const Components& c, const State& state) {
  const auto [tile, index] = c.gains[next_gain(c, state)];
  return c.tiles[tile].effects.items[index];
}
// Plain changes. `set_off` adds the gains that the event brings to `turn`, and the others.
void set_waiting(const Components& c, State& state, Gains gains);
void set_off(const Components& c, State& state, int event, Gains others = 0);
inline void drop_next_gain(const Components& c, State& state) {
  set_waiting(c, state, state.waiting() ^ bit(next_gain(c, state)));
}
void start_occasion(const Components& c, State& state, Occasion occasion);
// Goes on to the next gain that waits, or the next seat, or what follows the occasion.
void continue_occasion(const Components& c, State& state);
void take_next_gain(const Components& c, State& state);

// counts.cpp

// An effect's amount times its count, on a tile that is built.
int counted_amount(const Components& c, const State& state, int tile, const Effect& effect);
// The amounts of a seat's effects of one kind that work.
int sum_of(const Components& c, const State& state, int seat, EffectKind kind);
inline int hand_limit(const Components& c, const State& state, int seat) {
  if (c.tiles_with(EffectKind::kHandLimit) == 0) return c.hand_limit;
  return c.hand_limit + sum_of(c, state, seat, EffectKind::kHandLimit);
}

// payment.cpp

// The cards that pay a cost without pairs.
Cards plain_payment(const Farm& farm, Cards cost);
// How much of each resource the hand can pay with its own cards, and with pairs too. These two
// have no total.
inline Cards plainly_payable(const Farm& farm) {
  const u32 workshops = spread_three(farm.perks[Perks::kWorkshops]) * 255;
  return {(farm.hand.bytes & Cards::kKinds) + (farm.hand.bytes & workshops)};
}
inline Cards payable(const Farm& farm) {
  const u32 pairs = farm.hand.bytes >> 1 & 63 * Cards::kOneEach;
  const u32 all_pairs = Cards::with_total(pairs).total();
  // A resource is paid for by all pairs but its own.
  return {plainly_payable(farm).bytes + all_pairs * Cards::kOneEach - pairs};
}
u64 pay_options(const State& state);
// Asks how State::pending is paid, less the waivers.
void start_payment(const Components& c, State& state);
void pay(const Components& c, State& state, Move move);

// pasture.cpp

// What any set of a farm's spaces would house if it were enclosed.
class Housing {
 public:
  struct Layer {
    Spaces spaces;
    int sheep;  // On each of them.
  };

  Housing(const Components& c, const State& state, int seat);

  int room(Spaces spaces) const {
    int sheep = 0;
    for (const Layer& layer : *this) sheep += layer.sheep * popcount(spaces & layer.spaces);
    return sheep;
  }
  // The sheep that tiles cannot house without a pasture. It may be negative.
  int need() const { return need_; }
  const Layer* begin() const { return layers_.data(); }
  const Layer* end() const { return layers_.data() + size_; }

 private:
  int need_;
  int size_ = 1;
  std::array<Layer, 1 + 2 * kSpaces> layers_;
};

// Whether the tile on a space is in a pasture. A building is if a feature there would be.
bool lies_inside(const Farm& farm, int space);
// Whether a built tile lies where its effect asks.
inline bool works(const State& state, int tile, const Effect& effect) {
  const u8 place = state.tiles[tile];
  return effect.where == Where::kAnywhere ||
         effect.works(lies_inside(state.farms[owner_of(place)], space_of(place)));
}

// Plain changes that bring a farm's derived members up to date: after its tiles changed, and
// after only its fences did.
void derive(const Components& c, State& state, int seat);
void derive_pastures(const Components& c, State& state);

// building.cpp

// The actor's spaces that can take a tile, terrain aside.
Spaces open_sites(const Components& c, const State& state);
// The face-up tiles that the actor has a space for and may own.
Tiles placeable_tiles(const Components& c, const State& state);
// Of all tiles, those that the actor's hand pays for.
Tiles affordable_tiles(const Components& c, const Farm& farm);
u64 tile_options(const Components& c, const State& state);
u64 feature_options(const Components& c, const State& state);
u64 site_options(const Components& c, const State& state);
void choose_tile(const Components& c, State& state, int tile);
void lay_tile(const Components& c, State& state, int space);

// dike.cpp

u64 contribute_options(const Components& c, const State& state, Prompt prompt);
void start_contribution(const Components& c, State& state, Prompt prompt, int limit);
void contribute(const Components& c, State& state, Move move);
u64 ask_options(const Components& c, const State& state);
// After the action and its spare points: asks for help, or moves the helper's marker.
void settle_help(const Components& c, State& state);
void ask(const Components& c, State& state, Move move);
// Plain changes. `advance` is for the actor, and notes the first progress token reached.
void fill_yard(const Components& c, State& state, int resource, int count);
void move_marker(State& state, int seat, int steps);
void advance(const Components& c, State& state, int steps);

// fences.cpp

// How many new fences the actor can add in the current or next fence action.
int new_fence_limit(const Components& c, const State& state);
// The fewest points with which the actor can change the fences, or more than `most` if that
// many will not do.
int fewest_fence_points(const Components& c, const State& state, int most);
u64 fence_options(const Components& c, const State& state);
// The gaps to fence for the most room that the points left can add, or none.
Gaps roomiest_plan(const Components& c, const State& state);
u64 lift_options(const Components& c, const State& state);
u64 free_fence_options(const State& state);
void place_fence(const Components& c, State& state, Move move);
void lift_fence(const Components& c, State& state, Move move);
void offer_free_fences(const Components& c, State& state, int fences);
void place_free_fence(const Components& c, State& state, Move move);

// market.cpp

u64 trade_options(const Components& c, const State& state);
void trade(const Components& c, State& state, Move move);
// The effect by which the actor can now sell a sheep to the supply, or buy one, or null.
const Effect* supply_trade(const Components& c, const State& state, Prompt prompt);
// The coins that change hands in the trade on offer.
int supply_price(const Components& c, const State& state);
void trade_with_supply(const Components& c, State& state, Move move);

// drawing.cpp

u64 draw_options(const State& state);
void draw(const Components& c, State& state, Move move);
// Deals from the deck as far as cards last. `prompt` says to whom and why.
void deal_cards(const Components& c, State& state, Prompt prompt, int cards);
void fill_display(const Components& c, State& state, Prompt prompt);
// The outcomes of those two.
void receive_cards(const Components& c, State& state, Cards cards);
void show_cards(const Components& c, State& state, Cards cards);
void show_market_card(const Components& c, State& state, int resource);

// setup.cpp

State initial_state(const Components& c);
// Goes on from the prompt of the setup that is being played.
void continue_setup(const Components& c, State& state);
// The bits of what is yet to be dealt: markers by seat, farmyards or progress tokens.
u64 undealt(const Components& c, const State& state);
void deal_piece(const Components& c, State& state, int piece);

// phases.cpp

// Plays on from a pause.
void resume(const Components& c, State& state);
void check_hand_limits(const Components& c, State& state, int seat);
void end_stage(const Components& c, State& state);
void discard(const Components& c, State& state, int resource);
// The flood cards with that back that are not yet face up, and how many the deck holds unseen.
u32 unseen_flood_cards(const State& state, int back);
int flood_cards_in_deck(const State& state, int back);
void show_flood_back(const Components& c, State& state, int back);
void reveal_flood_card(const Components& c, State& state, int value);
// Goes on with the upkeep from this seat's kSellSheep or kBuySheep.
void offer_supply_trades(const Components& c, State& state, int seat, Prompt prompt);
void end_supply_trades(const Components& c, State& state);
void choose_income(const Components& c, State& state, Move move);
void end_income(const Components& c, State& state);
// A plain change: the dike check of a high tide.
void high_tide(const Components& c, State& state);

// scoring.cpp

// What a farm's surge effects would give if the surge were scored now.
struct SurgeGains {
  int vp = 0;
  int coins = 0;
  int steps = 0;
  int sheep = 0;
  int breaches_forgiven = 0;  // The most breach tokens that are discarded.
};
SurgeGains surge_gains(const Components& c, const State& state, int seat);
void take_surge_gains(const Components& c, State& state);
void take_surge_losses(const Components& c, State& state);

struct Scorepad {
  int surge;
  int dike;
  int sheep;
  int tiles;
  int coins;
  int cards;

  int total() const { return surge + dike + sheep + tiles + coins + cards; }
};
Scorepad scorepad(const Components& c, const State& state, int seat);
int winner(const Components& c, const State& state);

// view.cpp

inline bool sees_hand(const View& view, int seat) {
  return view.seat == kAllSeeing || view.seat == seat;
}
// The cards that `seat` cannot place: the deck and the unseen part of the other hands.
Cards hidden_cards(const Components& c, const State& known, int seat);
// Gives the actor a hand from `pool` with which there is a legal move, trying them in an order
// that `start` shifts. False if there is none.
bool find_playable_hand(const Components& c, State& state, Cards pool, int start);

}  // namespace lowlands::tiefland
