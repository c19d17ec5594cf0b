// The two decks as the players know them.
#include <algorithm>

#include "lowlands/games/rising_tide/rules/rules.hpp"

namespace lowlands::rising_tide {
namespace {

// Drops the first of eight bytes, and puts `filler` last.
void shift_up(std::array<u8, 8>& bytes, u8 filler) {
  bytes = std::bit_cast<std::array<u8, 8>>((std::bit_cast<u64>(bytes) >> 8) | (u64{filler} << 56));
}

}  // namespace

int failure_layer(const State& state) {
  return state.phase == Phase::kStorms ? 0 : state.layer_count - 1;
}

void take_failure_card(State& state, int region) {
  const int layer = failure_layer(state);
  state.layers[layer].remove(region);
  state.failure_discards.add(region);
  if (!state.layers[layer].empty()) return;
  --state.layer_count;
  for (int i = layer; i < state.layer_count; ++i) state.layers[i] = state.layers[i + 1];
  state.layers[state.layer_count] = {};
}

void restack(State& state) {
  state.layers[state.layer_count++] = state.failure_discards;
  state.failure_discards = {};
}

void build_piles(PlayerDeck& deck, int storms) {
  const int cards = deck.regions.size() + deck.events;
  for (int pile = 0; pile < storms; ++pile) {
    deck.piles[pile] = pile_size(cards, storms, pile) + 1;
  }
  deck.storms = low_bits(storms);
  deck.size = cards + storms;
}

void take_unseen(PlayerDeck& deck, int card) {
  if (card < kFirstEvent) {
    deck.regions.remove(card);
  } else if (card == kStorm) {
    deck.storms &= ~1U;
  } else {
    deck.unseen_events &= ~bit(card - kFirstEvent);
    --deck.events;
  }
  if (deck.piles[0] > 0) shorten_top_pile(deck);
}

void shorten_top_pile(PlayerDeck& deck) {
  --deck.size;
  if (--deck.piles[0] > 0) return;
  shift_up(deck.piles, 0);
  deck.storms >>= 1;
}

int take_revealed(PlayerDeck& deck) {
  const int card = deck.revealed[0];
  shift_up(deck.revealed, kNone);
  --deck.revealed_count;
  --deck.size;
  return card;
}

int storms_left(const PlayerDeck& deck) {
  return popcount(deck.storms) + static_cast<int>(std::ranges::count(deck.revealed, kStorm));
}

}  // namespace lowlands::rising_tide
