// The odds of every draw, and what follows it.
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

void resolve_player_card(const Components& c, State& state, int card) {
  take_unseen(state.deck, card);
  if (state.phase == Phase::kDraw) return draw_card(c, state, card);
  if (state.phase == Phase::kSetup) return deal_card(c, state, card);
  reveal_card(c, state, card);
}

}  // namespace

void Game::odds(const State& state, Odds& odds) const {
  const auto add_cards = [&odds](Verb verb, Cards cards, u32 weight) {
    for (const int region : Bits(cards.regions())) {
      odds.add(move_of(verb, region), cards.count(region) * weight);
    }
  };
  const auto add_each = [&odds](Move first, u64 choices, u32 weight) {
    for (const int index : Bits(choices)) odds.add(first + index, weight);
  };
  switch (state.prompt) {
    case Prompt::kPlayerCard: {
      const DrawWeights weights(state.deck);
      odds.stream = kPlayerStream;
      add_cards(Verb::kDraw, state.deck.regions, weights.region);
      add_each(move_of(Verb::kDraw, kFirstEvent), state.deck.unseen_events, weights.event);
      return odds.add(move_of(Verb::kDraw, kStorm), weights.storm);
    }
    case Prompt::kFailureCard:
      odds.stream = kFailureStream;
      return add_cards(Verb::kFail, state.layers[failure_layer(state)], 1);
    case Prompt::kRole:
      odds.stream = kRoleStream;
      return add_each(move_of(Verb::kRole), drawable_roles(c_, state), 1);
    default:
      odds.stream = kObjectiveStream;
      return add_each(move_of(Verb::kObjective), drawable_objectives(c_, state), 1);
  }
}

void Game::resolve(State& state, Move outcome) const {
  const auto [verb, subject] = kMeanings<Verb>[outcome];
  if (verb == Verb::kDraw) return resolve_player_card(c_, state, subject);
  if (verb == Verb::kFail) return draw_failure_card(c_, state, subject);
  if (verb == Verb::kRole) return deal_role(c_, state, subject);
  state.objectives |= bit(subject);
  continue_setup(c_, state);
}

void Game::deal(State& state, Generator& generator) const {
  while (current_player(state) == kChance) {
    if (state.prompt == Prompt::kFailureCard) {
      const u64 cards = state.layers[failure_layer(state)].bits;
      draw_failure_card(c_, state, sample_bit(cards, kFailureStream, generator) / 2);
    } else if (state.prompt == Prompt::kPlayerCard) {
      resolve_player_card(c_, state, sample_player_card(state.deck, generator));
    } else if (state.prompt == Prompt::kRole) {
      deal_role(c_, state, sample_bit(drawable_roles(c_, state), kRoleStream, generator));
    } else {
      const u64 cards = drawable_objectives(c_, state);
      resolve(state, move_of(Verb::kObjective, sample_bit(cards, kObjectiveStream, generator)));
    }
  }
}

}  // namespace lowlands::rising_tide
