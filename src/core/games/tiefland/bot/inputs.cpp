// What the learned evaluation sees of a position. Any change here needs new weights.
#include "lowlands/games/tiefland/bot/options.hpp"
#include "lowlands/kit/evaluator.hpp"

namespace lowlands::tiefland {
namespace {

// The resources that a turn adds to the dike, on average.
constexpr float kDikePace = 1.1F;
// In squared flood pieces: a card at sea, a card in the deck, and one turn of every seat.
constexpr float kSeaCardVariance = 0.7F;
constexpr float kDeckCardVariance = 2;
constexpr float kTurnVariance = 1;
constexpr float kTideSharpness = 1.5F;

// What the high tides to come are expected to bring.
struct Tides {
  std::array<float, kStages> chances{};  // That the dike holds, from the next on.
  float holds = 0;                       // How many of them.
  float breaks = 0;
  float dike_value = 0;  // At the end.
  float sheep_value = 0;
  float breach_cost = 0;  // One token costs a sheep, if the dike breaks in the storm surge.
  // Of the next one: the flood to expect, and the turns that the seats have until then.
  float flood = 0;
  int turns = 0;
  int fewest_steps = 0;
  int most_steps = 0;
};

// The mean of the flood cards that are not yet face up, among these.
float mean_flood(const Components& c, u32 cards) {
  int sum = 0;
  for (const int card : Bits(cards)) sum += c.flood_values[card];
  return static_cast<float>(sum) / static_cast<float>(std::max(popcount(cards), 1));
}

// The width that so many resources build, less the half segment that is unfinished on average.
float expected_width(const Components& c, float resources) {
  const float segments = std::clamp(resources / c.yard_size - 0.5F, 0.0F, c.segments - 0.001F);
  const int whole = static_cast<int>(segments);
  return c.dike_width[whole] + (segments - whole) * (c.dike_width[whole + 1] - c.dike_width[whole]);
}

// For each high tide to come, the chance that the dike holds.
int hold_chances(const Components& c, const State& state, Tides& tides) {
  const float low = mean_flood(c, unseen_flood_cards(state, 0));
  const float high = mean_flood(c, unseen_flood_cards(state, 1));
  const int highs = popcount(state.sea_backs());
  const int deck_highs = flood_cards_in_deck(state, 1);
  const int deck_lows = flood_cards_in_deck(state, 0);
  const float unknown = (low * deck_lows + high * deck_highs) / std::max(deck_lows + deck_highs, 1);
  float flood = state.flood + high * highs + low * (state.sea - highs);
  float variance = kSeaCardVariance * state.sea;
  int turns = state.round % 2 == 0 ? kFarmers * c.players : 0;
  for (const Farm& farm : state.farms) turns += popcount(farm.free_farmers);
  tides.flood = flood;
  tides.turns = turns;
  const int paid = state.segments * c.yard_size + state.yard;
  const int left = kStages - state.round / 2;
  for (int tide = 0; tide < left; ++tide) {
    const float width =
        std::max<float>(expected_width(c, paid + kDikePace * turns), c.dike_width[state.segments]);
    const float spread = square_root(variance + kTurnVariance * turns / c.players);
    tides.chances[tide] = logistic(kTideSharpness * (width + 0.5F - flood) / spread);
    flood += kSeaSpaces * unknown;
    variance += kSeaSpaces * kDeckCardVariance;
    if (tide == 0 && state.flood_top() != kUnseenBack) {
      flood += (state.flood_top() == 1 ? high : low) - unknown;
      variance += kSeaCardVariance - kDeckCardVariance;
    }
    turns += 2 * kFarmers * c.players;
  }
  return left;
}

Tides expected_tides(const Components& c, const State& state) {
  Tides tides;
  const int left = hold_chances(c, state, tides);
  const auto& chances = tides.chances;
  for (int tide = 0; tide < left; ++tide) tides.holds += chances[tide];
  tides.breaks = left - tides.holds;
  for (unsigned held = 0; held < bit(left); ++held) {
    float chance = 1;
    int value = state.value;
    for (int tide = 0; tide < left; ++tide) {
      chance *= has_bit(held, tide) ? chances[tide] : 1 - chances[tide];
      value = std::clamp(value + (has_bit(held, tide) ? 1 : -1), 0, c.values - 1);
    }
    tides.dike_value += chance * c.dike_value[value];
    tides.sheep_value += chance * c.sheep_value[value];
    if (!has_bit(held, left - 1)) tides.breach_cost += chance * c.sheep_value[value];
  }
  const auto [fewest, most] = std::ranges::minmax(std::span(state.steps).first(c.players));
  tides.fewest_steps = fewest;
  tides.most_steps = most;
  return tides;
}

// A seat's estimates, which are both inputs and parts of its baseline.
struct Prospects {
  Prospects(const Components& c, const State& state, const Tides& tides, int seat)
      : upkeeps(kRounds - state.round), surge(surge_gains(c, state, seat)) {
    const Farm& farm = state.farms[seat];
    flock = roomy_flock = farm.sheep;
    for (int upkeep = 0; upkeep < upkeeps; ++upkeep) {
      flock = bred(flock, farm.capacity);
      roomy_flock = bred(roomy_flock, farm.capacity + 2 * upkeep + popcount(farm.free_farmers));
    }
    icons = income(c, farm, fences_built(c, farm));
    const int steps = state.steps[seat];
    // Once the seat has no farmer left, a half point is worth nothing.
    const bool is_done = upkeeps == 1 && farm.free_farmers == 0;
    const float points = 0.5F * (is_done ? steps & ~1 : steps);
    const float tokens = state.breaches[seat] + tides.breaks * (0.5F * tides.most_steps - points);
    const float kept = std::clamp(0.5F + 0.25F * (tokens - surge.breaches_forgiven), 0.0F, 1.0F);
    dike = (points + 0.5F * surge.steps) * tides.dike_value;
    tide_coins = tides.holds * (points - 0.5F * tides.fewest_steps);
    breaches = tides.breach_cost * tokens * (surge.breaches_forgiven == 0 ? 1 : kept);
    const Scorepad pad = scorepad(c, state, seat);
    const int coin_icons = icons.icons(kCoinIcon) + icons.icons(kCardOrCoinIcon);
    total = dike + tide_coins - breaches + (flock + surge.sheep) * tides.sheep_value +
            (pad.tiles + pad.surge + surge.vp + surge.coins + farm.coins + upkeeps * coin_icons) +
            0.5F * (farm.hand.total() + upkeeps * icons.icons(kCardIcon));
  }

  int upkeeps;
  SurgeGains surge;
  Perks icons;
  // At the end, if the farm stays as it is and if it grows.
  int flock;
  int roomy_flock;
  // In points.
  float dike;
  float tide_coins;
  float breaches;
  float total;
};

void list_table(const Components& c, const State& state, const Tides& tides, auto& out) {
  out.one_hot("round", state.round, kRounds);
  out.one_hot("players", c.players - 2, kMaxPlayers - 1);
  for (const float chance : tides.chances) out.real("dike_holds", chance, 0, 1);
  out.real("sheep_value", tides.sheep_value, 0, 8);
  out.real("dike_value", tides.dike_value, 0, 3);
  out.steps("price", c.sheep_value[state.value], 6);
  out.count("yard", state.yard, 6);
  out.steps("segments_left", c.segments - state.segments, 3);
  int sheep = 0;
  int spaces = 0;
  for (int row = 0; row < c.market_rows; ++row) {
    sheep = std::max<int>(sheep, state.market[row]);
    spaces = std::max(spaces, c.market_spaces[row] - state.market[row]);
  }
  out.steps("market_sheep", sheep, 4);
  out.steps("market_spaces", spaces, 4);
}

// What is at stake at the next high tide, and how eagerly this table has built so far.
void list_stakes(const Components& c, const State& state, const Tides& tides, auto& out) {
  const int paid = state.segments * c.yard_size + state.yard;
  int segments = state.segments;
  while (segments < c.segments && c.dike_width[segments] + 0.5F < tides.flood) ++segments;
  const int needed = std::max(segments * c.yard_size - paid, 0);
  const int turns_so_far = (state.round / 2 + 1) * 2 * kFarmers * c.players - tides.turns;
  out.steps("segments_needed", segments - state.segments, 5);
  out.real("needed_per_turn", needed / (tides.turns + 1.0F), 0, 4);
  out.real("width_to_spare", c.dike_width[segments] - tides.flood, 0, 4);
  out.real("dike_pace", paid / (turns_so_far + 1.0F), 0, 2);
  out.flag("high_card_on_top", state.flood_top() == 1);
  out.flag("low_card_on_top", state.flood_top() == 0);
  for (const int step : {-1, 1}) {
    const int value = std::clamp(state.value + step, 0, c.values - 1);
    out.steps("next_price", c.sheep_value[value], 5);
    out.steps("next_dike_value", c.dike_value[value], 3);
  }
}

void list_flock(const Farm& farm, const Tides& tides, const Prospects& own, auto& out) {
  const int next = bred(farm.sheep, farm.capacity);
  out.steps("flock", farm.sheep, 16);
  out.count("sheep", farm.sheep, 40);
  out.flag("odd_flock", farm.sheep % 2 != 0);
  out.steps("capacity", farm.capacity, 24);
  out.steps("free_room", farm.capacity - farm.sheep, 6);
  out.steps("lost_lambs", bred(farm.sheep, kMaxCount) - next, 8);
  out.steps("spare_room", farm.capacity - next, 6);
  out.real("next_flock", next * tides.sheep_value, 0, 100);
  out.real("final_flock", own.flock * tides.sheep_value, 0, 100);
  out.real("roomy_flock", own.roomy_flock * tides.sheep_value, 0, 100);
  out.real("flock_to_gain", (own.roomy_flock - own.flock) * tides.sheep_value, 0, 40);
  const Openings openings(farm.fences, farm.buildings, farm.enclosed | farm.tiled);
  out.steps("corners", openings.corners, 3);
  out.steps("nooks", openings.nooks, 2);
  out.steps("idle_fences", popcount(idle_fences(farm)), 5);
}

void list_dike(const Components& c, const State& state, const Tides& tides, int seat,
               const Prospects& own, auto& out) {
  const int steps = state.steps[seat];
  int most = 0;
  int rivals_sheep = 0;
  int rivals_cards = 0;
  bool leads = true;
  for (int other = next_seat(c, seat); other != seat; other = next_seat(c, other)) {
    most = std::max<int>(most, state.steps[other]);
    rivals_sheep += state.farms[other].capacity + state.farms[other].sheep;
    rivals_cards += state.farms[other].hand.total();
    leads &= standing(state, seat) > standing(state, other);
  }
  out.count("steps", steps, 48);
  out.flag("half_point", steps % 2 != 0);
  out.flag("leads", leads);
  out.count("steps_ahead", steps - most, 16);
  out.count("steps_behind", most - steps, 16);
  out.count("steps_past_last", steps - tides.fewest_steps, 24);
  out.count("breach_tokens", state.breaches[seat], 12);
  out.real("dike_points", own.dike, 0, 50);
  out.real("tide_coins", own.tide_coins, 0, 16);
  out.real("breaches", own.breaches, 0, 40);
  out.count("rivals_flocks", rivals_sheep / (c.players - 1), 40);
  out.count("rivals_cards", rivals_cards / (c.players - 1), 12);
  int ahead = 0;
  for (const int token : c.token_steps) ahead += static_cast<int>(token > steps);
  out.steps("tokens_ahead", ahead, kMaxProgressTokens);
  out.steps("near_token", 6 - (c.next_token[steps] - steps), 5);
}

void list_hand(const Components& c, const State& state, int seat, auto& out) {
  const Farm& farm = state.farms[seat];
  const int cards = farm.hand.total();
  const int free = popcount(farm.free_farmers);
  const Cards plain = plainly_payable(farm);
  int longest = 0;
  int for_yard = 0;
  for (int resource = 0; resource < kResources; ++resource) {
    out.steps("resource", farm.hand[resource], 4);
    longest = std::max(longest, plain[resource]);
    if (has_bit(yard_resources(state), resource)) for_yard = std::max(for_yard, plain[resource]);
  }
  out.steps("cards", cards, 14);
  out.count("excess_cards",
            cards - hand_limit(c, state, seat) + 2 - 3 * free - (state.round % 2 == 0 ? 4 : 0), 6);
  out.steps("longest_suit", longest, 5);
  out.steps("yard_cards", for_yard, 5);
  out.steps("first_coins", farm.coins, 8);
  out.count("coins", farm.coins, 60);
  const Tiles face_up = tiles_at(state, kFaceUp);
  out.flags("face_up", face_up, kMaxTiles);
  out.flags("affordable", face_up & affordable_tiles(c, farm), kMaxTiles);
}

void list_farmers(const Components& c, const State& state, int seat, auto& out) {
  const Farm& farm = state.farms[seat];
  const int free = popcount(farm.free_farmers);
  int points = 0;
  for (const int farmer : Bits(farm.free_farmers)) points += c.farmers[farmer];
  out.one_hot("free_farmers", farm.free_farmers, bit(kFarmers));
  out.count("farmer_points", points, 9);
  out.count("turns_left", kFarmers * (kRounds - 1 - state.round) + free, kFarmers * kRounds);
  out.steps("farmer_tokens", farm.farmer_tokens, 3);
  out.one_hot("turns_to_wait", seat - state.turn + (seat < state.turn ? c.players : 0),
              kMaxPlayers);
  out.flag("starts", seat == state.first);
  for (int action = 0; action < kActions; ++action) {
    out.count("fee", free == 0 ? 0 : stacking_fee(farm, action), 2);
    out.count("extra_points", farm.perks[Perks::kExtraPoints + action], 2);
    out.count("laborers", farm.laborers_on(action), 2);
  }
}

void list_assets(const Components& c, const State& state, int seat, const Prospects& own,
                 auto& out) {
  const Farm& farm = state.farms[seat];
  out.flags("tiles", tiles_of(state, seat), kMaxTiles);
  out.steps("buildings", popcount(farm.buildings), kMaxBuildings);
  out.flag("storm_building", farm.perks.has(Perks::kStormBuilding));
  out.count("features", popcount(farm.tiled & ~farm.buildings), 8);
  out.steps("fences", fences_built(c, farm), kMaxStock);
  for (const Icon icon : {kCardIcon, kCoinIcon, kCardOrCoinIcon}) {
    out.count("income", own.icons.icons(icon), 6);
  }
  out.count("surge_vp", own.surge.vp + own.surge.coins, 24);
  out.flags("workshops", farm.perks[Perks::kWorkshops], kResources);
  for (const int perk : {Perks::kFeeDiscount, Perks::kFenceDiscount, Perks::kDikeAfterBuilding,
                         Perks::kSaleBonus, Perks::kPasturesHouse, Perks::kBuyDiscount}) {
    out.count("perk", farm.perks[perk], 2);
  }
  out.flag("sells_sheep", owns(state, seat, c.selling_tile));
  out.flag("buys_sheep", owns(state, seat, c.buying_tile));
}

}  // namespace

// A stage is a round for one number of players. The last round has one for each farmer.
void Game::list_inputs(const State& state, auto& out) const {
  const Tides tides = expected_tides(c_, state);
  const int farmers_used = kFarmers - std::max(popcount(state.farm().free_farmers), 1);
  const int stage = (kRounds + kFarmers - 1) * (c_.players - 2) + state.round +
                    (state.round + 1 == kRounds ? farmers_used : 0);
  for (int seat = 0; seat < c_.players; ++seat) {
    const Prospects own(c_, state, tides, seat);
    out.begin({stage, own.total});
    list_table(c_, state, tides, out);
    list_stakes(c_, state, tides, out);
    list_flock(state.farms[seat], tides, own, out);
    list_dike(c_, state, tides, seat, own, out);
    list_hand(c_, state, seat, out);
    list_farmers(c_, state, seat, out);
    list_assets(c_, state, seat, own, out);
    out.end();
  }
}

}  // namespace lowlands::tiefland
