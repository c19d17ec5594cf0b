// Chance nodes: their odds, their outcomes, and dealing them without listing the odds.
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {
namespace {

enum Stream : u8 { kCardStream, kFloodBackStream, kFloodStream, kSetupStream, kFirstTileStream };

// The outcome of piece 0 in a draw of the setup. Seat 0's marker is never drawn.
Move first_piece(Prompt prompt) {
  if (prompt == Prompt::kMarker) return move_of(Verb::kMarker, -1);
  return move_of(prompt == Prompt::kFarmyard ? Verb::kFarmyard : Verb::kToken);
}

Tiles stack_to_draw(const Components& c, const State& state) {
  return tiles_at(state, kInStack) & c.stack_tiles[state.stack()];
}

u32 flood_cards_to_draw(const State& state) {
  return unseen_flood_cards(state, state.sea_backs() & 1);
}

void show_tile(const Components& c, State& state, int tile) {
  state.tiles[tile] = kFaceUp;
  if (state.prompt == Prompt::kStartingTile) return continue_setup(c, state);
  state.stack() = 0;
  proceed(c, state);
}

int draw_bit(Generator& generator, int stream, u64 bits) {
  return nth_bit(bits, static_cast<int>(generator.draw(stream, popcount(bits))));
}

// Up to `count` cards, and at least one.
Cards draw_cards(Generator& generator, Cards deck, int count) {
  const int last = std::max(deck.total() - count, 0);
  Cards left = deck;
  int total = deck.total();
  do {
    left -= Cards::of(left.nth(static_cast<int>(generator.draw(kCardStream, total))));
  } while (--total != last);
  return deck - left;
}

void deal_node(const Components& c, State& state, Generator& generator) {
  switch (state.prompt) {
    case Prompt::kDrawCard:
    case Prompt::kGainCard:
    case Prompt::kIncomeCard:
    case Prompt::kStartingCard:
      return receive_cards(c, state, draw_cards(generator, state.deck, state.cards_to_come()));
    case Prompt::kMarketCard:
      return show_market_card(c, state, draw_cards(generator, state.deck, 1).nth(0));
    case Prompt::kDisplayCard:
    case Prompt::kStartingDisplay:
      return show_cards(c, state,
                        draw_cards(generator, state.deck, c.display_size - state.display.total()));
    case Prompt::kNewTile:
    case Prompt::kStartingTile:
      return show_tile(
          c, state, draw_bit(generator, kFirstTileStream + state.stack(), stack_to_draw(c, state)));
    case Prompt::kFloodBack: {
      const u32 low = flood_cards_in_deck(state, 0);
      const u32 ticket = generator.draw(kFloodBackStream, low + flood_cards_in_deck(state, 1));
      return show_flood_back(c, state, static_cast<int>(ticket >= low));
    }
    case Prompt::kFloodValue:
      return reveal_flood_card(
          c, state, c.flood_values[draw_bit(generator, kFloodStream, flood_cards_to_draw(state))]);
    case Prompt::kMarker:
    case Prompt::kFarmyard:
    case Prompt::kProgressToken:
      return deal_piece(c, state, draw_bit(generator, kSetupStream, undealt(c, state)));
    default: return resume(c, state);
  }
}

}  // namespace

void Game::odds(const State& state, Odds& odds) const {
  const Prompt prompt = state.prompt;
  if (prompt < Prompt::kNewTile) {
    odds.stream = kCardStream;
    for (int resource = 0; resource < kResources; ++resource) {
      odds.add(move_of(Verb::kCard, resource), state.deck[resource]);
    }
  } else if (prompt < Prompt::kFloodBack) {
    odds.stream = kFirstTileStream + state.stack();
    for (const int tile : Bits(stack_to_draw(c_, state))) odds.add(move_of(Verb::kTile, tile), 1);
  } else if (prompt == Prompt::kFloodBack) {
    odds.stream = kFloodBackStream;
    for (const int back : {0, 1})
      odds.add(move_of(Verb::kFloodBack, back), flood_cards_in_deck(state, back));
  } else if (prompt == Prompt::kFloodValue) {
    odds.stream = kFloodStream;
    for (int value = 1; value <= kMaxFloodValue; ++value) {
      odds.add(move_of(Verb::kFlood, value - 1),
               popcount(flood_cards_to_draw(state) & c_.flood_cards_of_value[value]));
    }
  } else {
    odds.stream = kSetupStream;
    for (const int piece : Bits(undealt(c_, state))) odds.add(first_piece(prompt) + piece, 1);
  }
}

void play_outcome(const Components& c, State& state, Move outcome) {
  const auto [verb, subject] = kMeanings<Verb>[outcome];
  switch (verb) {
    case Verb::kCard:
      if (state.prompt < Prompt::kMarketCard) return receive_cards(c, state, Cards::of(subject));
      if (state.prompt == Prompt::kMarketCard) return show_market_card(c, state, subject);
      return show_cards(c, state, Cards::of(subject));
    case Verb::kTile: return show_tile(c, state, subject);
    case Verb::kFloodBack: return show_flood_back(c, state, subject);
    case Verb::kFlood: return reveal_flood_card(c, state, subject + 1);
    default: return deal_piece(c, state, outcome - first_piece(state.prompt));
  }
}

void Game::resolve(State& state, Move outcome) const {
  play_outcome(c_, state, outcome);
  while (is_pause(state.prompt)) resume(c_, state);
}

void Game::deal(State& state, Generator& generator) const {
  while (current_player(state) == kChance) deal_node(c_, state, generator);
}

}  // namespace lowlands::tiefland
