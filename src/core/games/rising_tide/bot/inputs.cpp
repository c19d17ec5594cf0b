// The inputs that concern the cards to come, and where the network judges.
#include "lowlands/games/rising_tide/bot/inputs.hpp"

#include "lowlands/games/rising_tide/game.hpp"

namespace lowlands::rising_tide {
namespace {

// For each n, the chance that `drawn` cards of a deck hold fewer than n of its `wanted`.
template <std::size_t Size>
void fill_hypergeometric(std::array<float, Size>& fewer, int deck, int wanted, int drawn) {
  std::array<float, Size> exactly{1};
  for (int card = 0; card < std::min(wanted, deck); ++card) {
    const float share = 1 / real(deck - card);
    for (int hits = Size - 2; hits >= 0; --hits) {
      const float hit = exactly[hits] * std::clamp(real(drawn - hits) * share, 0.0F, 1.0F);
      exactly[hits] -= hit;
      exactly[hits + 1] += hit;
    }
  }
  for (std::size_t n = 1; n < Size; ++n) fewer[n] = std::min(fewer[n - 1] + exactly[n - 1], 1.0F);
}

}  // namespace

Describer::Describer(const Components& c, const State& origin) : c_(c) {
  const int has_drawn = static_cast<int>(origin.phase > Phase::kDraw);
  turns_ = turns_left(c, origin) + has_drawn;
  for (int turn = 1; turn <= std::min(turns_, c.players); ++turn) {
    seats_to_play_ |= bit((origin.turn + turn) % c.players);
  }
  const Prospects prospects(c, origin);
  // Each Storm that was left in the box is a unit of log-odds, while there is time for it to tell.
  par_ = 1.5F * real(c.water_cubes) +
         prospects.ahead() * worth::kLogOdds * real(1 + kMaxStorms - c.storms);

  // A card is of use if its holder has another turn.
  std::array<int, kMaxPlayers> draws{};
  for (int turn = has_drawn; turn + c.players <= turns_; ++turn) {
    draws[(origin.turn + turn) % c.players] += c.cards_drawn;
  }
  for (int colour = 0; colour < kColours; ++colour) {
    const int to_come = prospects.cards_to_come(c.colour_cards[colour]);
    for (int seat = 0; seat < c.players; ++seat) {
      fill_hypergeometric(fewer_[colour][seat], origin.deck.size, to_come, draws[seat]);
    }
  }
}

// That the cards of all the wanted structures come together, with one of each set from a teammate.
// The seats' draws are taken to be independent, and the hands to have no limit.
float Describer::chance_of_sets(const State& state) const {
  float chance = 1;
  for (const int index : Bits(state.objectives & c_.structure_objectives)) {
    if (is_met(state, c_.objectives[index])) continue;
    const Structure& structure = c_.structures[c_.objectives[index].count];
    const Cards colour = c_.colour_cards[structure.colour];
    int in_hands = 0;
    for (const Cards hand : state.hands) in_hands += (hand & colour).size();
    float never = 1;
    for (const int seat : Bits(seats_to_play_)) {
      const int need =
          structure.cards - std::min((state.hands[seat] & colour).size() + 1, in_hands);
      never *= fewer_[structure.colour][seat][std::clamp(need, 0, kNeeds)];
    }
    chance *= 1 - never;
  }
  return chance;
}

// The network learns where the actions begin and where they have ended, before a card is drawn.
// Between the two it has only the number of actions to go by, which is enough for a tree's leaves.
bool Game::is_judged(const State& state) const {
  if (state.prompt == Prompt::kAction) return state.actions == c_.actions;
  return state.phase == Phase::kDraw && state.draws == c_.cards_drawn;
}

bool Game::is_quiet(const State& state) const { return state.prompt == Prompt::kAction; }

void Game::list_inputs(const State& state, auto& out) const {
  Describer(c_, state).list(state, Forecast(c_, state).run(state), state.actions, out);
}

}  // namespace lowlands::rising_tide
