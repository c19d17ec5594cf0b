// Drawing resource cards: the display, the deck and its reshuffle.
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {
namespace {

// Whether a card can be drawn, after a reshuffle if need be.
bool restock(State& state) {
  if (!state.deck.empty()) [[likely]] {
    return true;
  }
  state.deck = state.discard;
  state.discard = {};
  return !state.deck.empty();
}

}  // namespace

u64 draw_options(const State& state) {
  return options_from(Step::kDraw, id::kDone, u64{state.count == 0}) |
         options_from(Step::kDraw, id::kTake, state.display.kinds()) |
         options_from(Step::kDraw, id::kDraw, low_bits(state.points));
}

void draw(const Components& c, State& state, Move move) {
  state.count = 0;
  if (move >= id::kDraw) {
    state.points = 0;
    return deal_cards(c, state, Step::kDrawCard, move - id::kDraw + 1);
  }
  if (move != id::kDone) {
    const Cards card = Cards::of(move - id::kTake);
    state.display -= card;
    state.farm().hand += card;
    state.farm().known += card;
    if (--state.points != 0) return prompt(state, Step::kDraw, draw_options(state));
  }
  state.points = 0;
  fill_display(c, state, Step::kDisplayCard);
}

void deal_cards(const Components& c, State& state, Step step, int cards) {
  if (cards != 0 && restock(state)) {
    state.count = cards;
    return await(state, step);
  }
  state.count = 0;
  switch (step) {
    case Step::kDrawCard: return fill_display(c, state, Step::kDisplayCard);
    case Step::kIncomeCard: return end_income(c, state);
    case Step::kStartingCard: state.step = step; return continue_setup(c, state);
    default:
      state.discard += state.pending;
      state.pending = {};
      return proceed(c, state);
  }
}

void fill_display(const Components& c, State& state, Step step) {
  if (state.display.total() < c.display_size && restock(state)) return await(state, step);
  if (step == Step::kDisplayCard) return proceed(c, state);
  state.step = step;
  continue_setup(c, state);
}

void receive_cards(const Components& c, State& state, Cards cards) {
  state.deck -= cards;
  state.farm().hand += cards;
  deal_cards(c, state, state.step, state.count - cards.total());
}

void show_cards(const Components& c, State& state, Cards cards) {
  state.deck -= cards;
  state.display += cards;
  fill_display(c, state, state.step);
}

void show_market_card(const Components& c, State& state, int resource) {
  state.deck -= Cards::of(resource);
  state.pending += Cards::of(resource);
  if (!dike_is_finished(c, state) && has_bit(yard_resources(state), resource)) {
    fill_yard(c, state, resource, 1);
  }
  deal_cards(c, state, Step::kMarketCard, state.count - 1);
}

}  // namespace lowlands::tiefland
