// The setup: markers, farmyards, progress tokens, tiles, the card display and the hands.
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {
namespace {

int tokens_dealt(const Components& c, const State& state) {
  int dealt = 0;
  while (dealt < c.progress_tokens && state.progress_tokens[dealt] != kNone) ++dealt;
  return dealt;
}

}  // namespace

State initial_state(const Components& c) {
  State state;
  for (int seat = 0; seat < c.players; ++seat) {
    Farm& farm = state.farms[seat];
    farm.fences = c.starting_fences;
    farm.coins = c.starting_coins + (seat == 0 ? 0 : c.later_seat_coins);
    farm.sheep = c.starting_sheep;
    farm.free_farmers = low_bits(kFarmers);
    farm.laborers = (c.first_laborer + 1) << 4;
    farm.farmyard = kNone;
    derive(c, state, seat);
  }
  state.heights[0] = c.players - 1;
  state.progress_tokens.fill(kNone);
  state.deck = c.cards;
  state.market = c.market_sheep;
  state.flood_deck = c.flood_deck;
  state.value = c.starting_value;
  continue_setup(c, state);
  return state;
}

u64 undealt(const Components& c, const State& state) {
  u64 pieces = 0;
  switch (state.prompt) {
    case Prompt::kMarker:
      for (int seat = 0; seat < c.players; ++seat) pieces |= u64{state.heights[seat] == 0} << seat;
      return pieces;
    case Prompt::kFarmyard:
      for (int seat = 0; seat < state.actor; ++seat) pieces |= bit(state.farms[seat].farmyard);
      return low_bits(c.farmyards) & ~pieces;
    default:
      for (const int token : state.progress_tokens) pieces |= bit(token & 7);
      return low_bits(c.progress_tokens) & ~pieces;
  }
}

void deal_piece(const Components& c, State& state, int piece) {
  switch (state.prompt) {
    // The stack is dealt from the top down.
    case Prompt::kMarker: state.heights[piece] = popcount(undealt(c, state)) - 1; break;
    case Prompt::kFarmyard:
      state.farm().farmyard = piece;
      if (c.farmyard_fences[piece] == c.starting_fences) break;
      state.farm().fences = c.farmyard_fences[piece];
      derive(c, state, state.actor);
      break;
    default: state.progress_tokens[tokens_dealt(c, state)] = piece; break;
  }
  continue_setup(c, state);
}

void continue_setup(const Components& c, State& state) {
  switch (state.prompt) {
    case Prompt::kMarker:
      if (popcount(undealt(c, state)) == 1) await(state, Prompt::kFarmyard);
      return;
    case Prompt::kFarmyard:
      state.turn = state.actor = next_seat(c, state.actor);
      if (state.actor != 0) return;
      [[fallthrough]];
    case Prompt::kProgressToken:
      if (tokens_dealt(c, state) < c.progress_tokens) return await(state, Prompt::kProgressToken);
      [[fallthrough]];
    case Prompt::kStartingTile:
      for (const Tiles face_up = tiles_at(state, kFaceUp); state.stack() < kStacks;
           ++state.stack()) {
        const Tiles stack = c.stack_tiles[state.stack()];
        const bool has_more = (tiles_at(state, kInStack) & stack) != 0;
        if (has_more && popcount(face_up & stack) < c.face_up[state.stack()]) {
          return await(state, Prompt::kStartingTile);
        }
      }
      state.stack() = 0;
      return fill_display(c, state, Prompt::kStartingDisplay);
    case Prompt::kStartingDisplay:
      return deal_cards(c, state, Prompt::kStartingCard, c.starting_cards);
    default:
      state.turn = state.actor = next_seat(c, state.actor);
      if (state.actor != 0) return deal_cards(c, state, Prompt::kStartingCard, c.starting_cards);
      if (c.shows_top_flood_card) return await(state, Prompt::kFloodBack);
      return check_hand_limits(c, state, state.first);
  }
}

}  // namespace lowlands::tiefland
