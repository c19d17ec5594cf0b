// The two decks as the players know them, and the odds of every draw.
#include <algorithm>

#include "lowlands/games/rising_tide/game.hpp"

namespace lowlands::rising_tide {
namespace {

enum Stream : u8 { kPlayerStream, kFailureStream, kRoleStream, kObjectiveStream };

// The next Player card is the top pile's Storm, or else any unseen card of the deck, and an event
// among those is any unseen event. These are the weights over a common denominator.
struct DrawWeights {
  explicit DrawWeights(const PlayerDeck& deck) {
    const u32 kinds = std::max(popcount(deck.unseen_events), 1);
    const u32 cards = std::max(deck.regions.size() + deck.events, 1);
    const bool has_storm = (deck.storms & 1) != 0;
    const u32 others = has_storm ? deck.piles[0] - 1 : 1;
    region = others * kinds;
    event = others * deck.events;
    storm = has_storm ? cards * kinds : 0;
    total = cards * region + storm;
  }
  u32 region, event, storm, total;
};

int sample_player_card(const PlayerDeck& deck, Generator& generator) {
  const DrawWeights weights(deck);
  const u32 ticket = generator.draw(kPlayerStream, weights.total);
  const u32 region_tickets = deck.regions.size() * weights.region;
  if (ticket < region_tickets) return deck.regions.nth(ticket / weights.region);
  if (ticket >= weights.total - weights.storm) return kStorm;
  return kFirstEvent + nth_bit(deck.unseen_events, (ticket - region_tickets) / weights.event);
}

int sample_bit(u64 choices, Stream stream, Generator& generator) {
  return nth_bit(choices, generator.draw(stream, popcount(choices)));
}

void resolve_player_card(const Rules& rules, State& state, int card) {
  take_unseen(state.deck, card);
  if (state.step == Step::kDraw) return draw_card(rules, state, card);
  if (state.step == Step::kSetup) return deal_card(rules, state, card);
  reveal_card(rules, state, card);
}

// Drops the first of eight bytes, and puts `filler` last.
void shift_up(std::array<u8, 8>& bytes, u8 filler) {
  bytes = std::bit_cast<std::array<u8, 8>>((std::bit_cast<u64>(bytes) >> 8) | (u64{filler} << 56));
}

}  // namespace

int failure_layer(const State& state) {
  return state.step == Step::kStorms ? 0 : state.layer_count - 1;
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

void Game::odds(const State& state, Odds& odds) const {
  const auto add_cards = [&odds](Kind kind, Cards cards, u32 weight) {
    for (const int region : Bits(cards.regions())) {
      odds.add(id(kind, region), cards.count(region) * weight);
    }
  };
  const auto add_each = [&odds](Move first, u64 choices, u32 weight) {
    for (const int index : Bits(choices)) odds.add(first + index, weight);
  };
  switch (state.prompt) {
    case Prompt::kPlayerCard: {
      const DrawWeights weights(state.deck);
      odds.stream = kPlayerStream;
      add_cards(Kind::kDraw, state.deck.regions, weights.region);
      add_each(id(Kind::kDraw, kFirstEvent), state.deck.unseen_events, weights.event);
      return odds.add(id(Kind::kDraw, kStorm), weights.storm);
    }
    case Prompt::kFailureCard:
      odds.stream = kFailureStream;
      return add_cards(Kind::kFail, state.layers[failure_layer(state)], 1);
    case Prompt::kRole:
      odds.stream = kRoleStream;
      return add_each(id(Kind::kRole), drawable_roles(rules_, state), 1);
    default:
      odds.stream = kObjectiveStream;
      return add_each(id(Kind::kObjective), drawable_objectives(rules_, state), 1);
  }
}

void Game::resolve(State& state, Move outcome) const {
  const auto [kind, index] = kDecoded[outcome];
  if (kind == Kind::kDraw) return resolve_player_card(rules_, state, index);
  if (kind == Kind::kFail) return draw_failure_card(rules_, state, index);
  if (kind == Kind::kRole) return deal_role(rules_, state, index);
  state.objectives |= bit(index);
  continue_setup(rules_, state);
}

void Game::deal(State& state, Generator& generator) const {
  while (current_player(state) == kChance) {
    if (state.prompt == Prompt::kFailureCard) {
      const u64 cards = state.layers[failure_layer(state)].bits;
      draw_failure_card(rules_, state, sample_bit(cards, kFailureStream, generator) / 2);
    } else if (state.prompt == Prompt::kPlayerCard) {
      resolve_player_card(rules_, state, sample_player_card(state.deck, generator));
    } else if (state.prompt == Prompt::kRole) {
      deal_role(rules_, state, sample_bit(drawable_roles(rules_, state), kRoleStream, generator));
    } else {
      const u64 cards = drawable_objectives(rules_, state);
      resolve(state, id(Kind::kObjective, sample_bit(cards, kObjectiveStream, generator)));
    }
  }
}

}  // namespace lowlands::rising_tide
