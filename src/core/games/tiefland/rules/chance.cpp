// Chance nodes: their odds, their outcomes, and dealing them without listing the odds.
#include "lowlands/games/tiefland/game.hpp"
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {
namespace {

enum Stream : u8 { kCardStream, kFloodBackStream, kFloodStream, kSetupStream, kFirstTileStream };

// The outcome of piece 0 in a step of the setup.
Move first_piece(Step step) {
  if (step == Step::kMarker) return id::kMarker - 1;
  return step == Step::kFarmyard ? id::kFarmyard : id::kToken;
}

Tiles stack_to_draw(const Components& c, const State& state) {
  return tiles_at(state, kInStack) & c.stack_tiles[state.count];
}

u32 flood_cards_to_draw(const State& state) {
  return unseen_flood_cards(state, state.sea_backs & 1);
}

void show_tile(const Components& c, State& state, int tile) {
  state.tiles[tile] = kFaceUp;
  if (state.step == Step::kStartingTile) return continue_setup(c, state);
  state.count = 0;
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
  switch (state.step) {
    case Step::kDrawCard:
    case Step::kGainCard:
    case Step::kIncomeCard:
    case Step::kStartingCard:
      return receive_cards(c, state, draw_cards(generator, state.deck, state.count));
    case Step::kMarketCard:
      return show_market_card(c, state, draw_cards(generator, state.deck, 1).nth(0));
    case Step::kDisplayCard:
    case Step::kStartingDisplay:
      return show_cards(c, state,
                        draw_cards(generator, state.deck, c.display_size - state.display.total()));
    case Step::kNewTile:
    case Step::kStartingTile:
      return show_tile(
          c, state, draw_bit(generator, kFirstTileStream + state.count, stack_to_draw(c, state)));
    case Step::kFloodBack: {
      const u32 low = flood_cards_in_deck(state, 0);
      const u32 ticket = generator.draw(kFloodBackStream, low + flood_cards_in_deck(state, 1));
      return lay_flood_card(state, static_cast<int>(ticket >= low));
    }
    case Step::kFloodValue:
      return reveal_flood_card(
          c, state, c.flood_values[draw_bit(generator, kFloodStream, flood_cards_to_draw(state))]);
    default: return deal_piece(c, state, draw_bit(generator, kSetupStream, undealt(c, state)));
  }
}

}  // namespace

void Game::odds(const State& state, Odds& odds) const {
  const Step step = state.step;
  if (step < Step::kNewTile) {
    odds.stream = kCardStream;
    for (int resource = 0; resource < kResources; ++resource) {
      odds.add(id::kCard + resource, state.deck[resource]);
    }
  } else if (step < Step::kFloodBack) {
    odds.stream = kFirstTileStream + state.count;
    for (const int tile : Bits(stack_to_draw(c_, state))) odds.add(id::kTile + tile, 1);
  } else if (step == Step::kFloodBack) {
    odds.stream = kFloodBackStream;
    for (const int back : {0, 1}) odds.add(id::kFloodBack + back, flood_cards_in_deck(state, back));
  } else if (step == Step::kFloodValue) {
    odds.stream = kFloodStream;
    for (int value = 1; value <= kMaxFloodValue; ++value) {
      odds.add(id::kFlood + value - 1,
               popcount(flood_cards_to_draw(state) & c_.flood_cards_of_value[value]));
    }
  } else {
    odds.stream = kSetupStream;
    for (const int piece : Bits(undealt(c_, state))) odds.add(first_piece(step) + piece, 1);
  }
}

void Game::resolve(State& state, Move outcome) const {
  const Step step = state.step;
  if (step < Step::kMarketCard) return receive_cards(c_, state, Cards::of(outcome - id::kCard));
  if (step == Step::kMarketCard) return show_market_card(c_, state, outcome - id::kCard);
  if (step < Step::kNewTile) return show_cards(c_, state, Cards::of(outcome - id::kCard));
  if (step < Step::kFloodBack) return show_tile(c_, state, outcome - id::kTile);
  if (step == Step::kFloodBack) return lay_flood_card(state, outcome - id::kFloodBack);
  if (step == Step::kFloodValue) return reveal_flood_card(c_, state, outcome - id::kFlood + 1);
  deal_piece(c_, state, outcome - first_piece(step));
}

void Game::deal(State& state, Generator& generator) const {
  while (is_chance(state.step)) deal_node(c_, state, generator);
}

}  // namespace lowlands::tiefland
