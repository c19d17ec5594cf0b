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
  return options_from(Prompt::kDraw, Verb::kDone, u64{state.must_draw() == 0}) |
         options_from(Prompt::kDraw, Verb::kTake, state.display.kinds()) |
         options_from(Prompt::kDraw, Verb::kDraw, low_bits(state.points_left()));
}

void draw(const Components& c, State& state, Move move) {
  state.must_draw() = 0;
  if (is(move, Verb::kDraw)) {
    state.points_left() = 0;
    return deal_cards(c, state, Prompt::kDrawCard, subject_in(Verb::kDraw, move) + 1);
  }
  if (!is(move, Verb::kDone)) {
    const Cards card = Cards::of(subject_in(Verb::kTake, move));
    state.display -= card;
    state.farm().hand += card;
    state.farm().known += card;
    if (--state.points_left() != 0) return offer(state, Prompt::kDraw, draw_options(state));
  }
  state.points_left() = 0;
  fill_display(c, state, Prompt::kDisplayCard);
}

void deal_cards(const Components& c, State& state, Prompt prompt, int cards) {
  if (cards != 0 && restock(state)) {
    state.cards_to_come() = cards;
    return await(state, prompt);
  }
  state.cards_to_come() = 0;
  switch (prompt) {
    case Prompt::kDrawCard: return fill_display(c, state, Prompt::kDisplayCard);
    case Prompt::kIncomeCard: return end_income(c, state);
    case Prompt::kStartingCard: state.prompt = prompt; return continue_setup(c, state);
    default:
      state.discard += state.pending;
      state.pending = {};
      return proceed(c, state);
  }
}

void fill_display(const Components& c, State& state, Prompt prompt) {
  if (state.display.total() < c.display_size && restock(state)) return await(state, prompt);
  if (prompt == Prompt::kDisplayCard) return proceed(c, state);
  state.prompt = prompt;
  continue_setup(c, state);
}

void receive_cards(const Components& c, State& state, Cards cards) {
  state.deck -= cards;
  state.farm().hand += cards;
  deal_cards(c, state, state.prompt, state.cards_to_come() - cards.total());
}

void show_cards(const Components& c, State& state, Cards cards) {
  state.deck -= cards;
  state.display += cards;
  fill_display(c, state, state.prompt);
}

void show_market_card(const Components& c, State& state, int resource) {
  state.deck -= Cards::of(resource);
  state.pending += Cards::of(resource);
  if (!dike_is_finished(c, state) && has_bit(yard_resources(state), resource)) {
    fill_yard(c, state, resource, 1);
  }
  deal_cards(c, state, Prompt::kMarketCard, state.cards_to_come() - 1);
}

}  // namespace lowlands::tiefland
