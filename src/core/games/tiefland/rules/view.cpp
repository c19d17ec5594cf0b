// Who sees what. Only the resource cards are hidden: the deck, and each hand from the other seats
// but for the cards that they saw go into it.
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {
namespace {

Cards take_at_random(Cards& pool, int count, Rng& rng) {
  const Cards before = pool;
  for (int i = 0; i < count; ++i) pool -= Cards::of(pool.nth(rng.below(pool.total())));
  return before - pool;
}

int unseen_count(const Farm& farm) { return farm.hand.total() - farm.known.total(); }

// An opponent in mid-action holds cards that can finish it.
void deal_playable_hand(const Components& c, State& state, Cards& pool, Rng& rng) {
  constexpr int kTries = 64;
  Farm& farm = state.farm();
  for (int tries = 0; tries < kTries && state.options == 0; ++tries) {
    Cards rest = pool;
    farm.hand = farm.known + take_at_random(rest, unseen_count(farm), rng);
    state.options = list_options(c, state);
  }
  if (state.options == 0) find_playable_hand(c, state, pool, rng.below(1 << 16));
  pool -= farm.hand - farm.known;
}

// Each way to take so many cards from a pool, by their number of wood and then of clay.
std::vector<Cards> parts_of(Cards pool, int count) {
  std::vector<Cards> parts;
  for (int wood = 0; wood <= std::min(pool[0], count); ++wood) {
    for (int clay = 0; clay <= std::min(pool[1], count - wood); ++clay) {
      const int stone = count - wood - clay;
      if (stone <= pool[2])
        parts.push_back(Cards::of(0, wood) + Cards::of(1, clay) + Cards::of(2, stone));
    }
  }
  return parts;
}

// Fills the hands that are still face down with the most plentiful cards, and leaves the deck as
// mixed as can be. A gain that names a card then finds it there if it can be there at all.
void deal_evenly(const Components& c, State& state, Cards pool, u32 dealt_seats) {
  for (const int seat : Bits(low_bits(c.players) & ~dealt_seats)) {
    Farm& farm = state.farms[seat];
    int unseen = unseen_count(farm);
    for (farm.hand = farm.known; unseen > 0; --unseen) {
      const Cards card =
          Cards::of(std::max({0, 1, 2}, [pool](int a, int b) { return pool[a] < pool[b]; }));
      pool -= card;
      farm.hand += card;
    }
  }
  state.deck = pool;
}

}  // namespace

Cards hidden_cards(const Components& c, const State& known, int seat) {
  Cards pool = c.cards - known.discard - known.display;
  if (known.prompt == Prompt::kMarketCard) pool -= known.pending;
  for (int other = 0; other < c.players; ++other) {
    pool -= other == seat ? known.farms[other].hand : known.farms[other].known;
  }
  return pool;
}

bool find_playable_hand(const Components& c, State& state, Cards pool, int start) {
  Farm& farm = state.farm();
  const int unseen = unseen_count(farm);
  const int splits = (pool[0] + 1) * (pool[1] + 1);
  for (int i = 0; i < splits; ++i) {
    const int split = (start + i) % splits;
    const int wood = split % (pool[0] + 1);
    const int clay = split / (pool[0] + 1);
    const int stone = unseen - wood - clay;
    if (stone < 0 || stone > pool[2]) continue;
    farm.hand = farm.known + Cards::of(0, wood) + Cards::of(1, clay) + Cards::of(2, stone);
    state.options = list_options(c, state);
    if (state.options != 0) return true;
  }
  return false;
}

View Game::view(const State& state, int seat) const {
  View view{state, seat};
  if (seat == kAllSeeing) return view;
  for (Farm& farm : view.known.farms) farm.hand = Cards::face_down(farm.hand.total());
  if (seat != kSpectator) view.known.farms[seat].hand = state.farms[seat].hand;
  view.known.deck = Cards::face_down(state.deck.total());
  view.known.options &= all_if(seat == state.actor);
  return view;
}

State Game::sample(const View& view, Rng& rng) const {
  State state = view.known;
  if (view.seat == kAllSeeing) return state;
  Cards pool = hidden_cards(c_, state, view.seat);
  const int decider = is_decision(state.prompt) ? state.actor : view.seat;
  if (decider != view.seat) deal_playable_hand(c_, state, pool, rng);
  for (int seat = 0; seat < c_.players; ++seat) {
    if (seat == view.seat || seat == decider) continue;
    Farm& farm = state.farms[seat];
    farm.hand = farm.known + take_at_random(pool, unseen_count(farm), rng);
  }
  state.deck = pool;
  return state;
}

void Game::for_each_deal(const View& view, const DealVisitor<State>& visit) const {
  const State& known = view.known;
  const Cards pool = hidden_cards(c_, known, view.seat);
  const u32 own = view.seat >= 0 ? bit(view.seat) : 0;
  if (is_decision(known.prompt) && known.actor != view.seat) {
    std::vector<Cards> hands = parts_of(pool, unseen_count(known.farm()));
    std::ranges::stable_sort(hands, {}, [pool](Cards hand) {
      const Cards rest = pool - hand;
      return -std::min({rest[0], rest[1], rest[2]});
    });
    for (const Cards hand : hands) {
      State state = known;
      state.farm().hand = state.farm().known + hand;
      state.options = list_options(c_, state);
      deal_evenly(c_, state, pool - hand, own | bit(state.actor));
      if (state.options != 0 && !visit(state)) return;
    }
    return;
  }
  // A deck of a card or two may hold any resource that is not accounted for.
  const bool draws_card = known.prompt >= Prompt::kDrawCard && known.prompt < Prompt::kNewTile;
  for (const int resource : Bits(draws_card ? pool.kinds() : 1)) {
    const Cards top = Cards::of(resource, static_cast<int>(draws_card));
    State state = known;
    deal_evenly(c_, state, pool - top, own);
    state.deck += top;
    if (!visit(state)) return;
  }
}

}  // namespace lowlands::tiefland
