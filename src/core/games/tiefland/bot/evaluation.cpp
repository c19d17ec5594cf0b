#include "lowlands/games/tiefland/bot/evaluation.hpp"

#include "lowlands/base/math.hpp"
#include "lowlands/games/tiefland/bot/weights.hpp"
#include "lowlands/games/tiefland/game.hpp"

namespace lowlands::tiefland {
namespace {

// The resources that a turn adds to the dike, on average.
constexpr float kDikePace = 1.1F;
// In squared flood pieces: a card at sea, a card in the deck, and one turn of every seat.
constexpr float kSeaCardVariance = 0.7F;
constexpr float kDeckCardVariance = 2;
constexpr float kTurnVariance = 1;
constexpr float kTideSharpness = 1.5F;
// The lead that gives odds of e to 1 in the last round. It grows by a point for each round before.
constexpr float kLastScale = 4;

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
int hold_chances(const Components& c, const State& state, std::array<float, kStages>& chances) {
  const float low = mean_flood(c, unseen_flood_cards(state, 0));
  const float high = mean_flood(c, unseen_flood_cards(state, 1));
  const int highs = popcount(state.sea_backs);
  const int deck_highs = flood_cards_in_deck(state, 1);
  const int deck_lows = flood_cards_in_deck(state, 0);
  const float unknown = (low * deck_lows + high * deck_highs) / std::max(deck_lows + deck_highs, 1);
  float flood = state.flood + high * highs + low * (state.sea - highs);
  float variance = kSeaCardVariance * state.sea;
  int turns = state.round % 2 == 0 ? kFarmers * c.players : 0;
  for (const Farm& farm : state.farms) turns += popcount(farm.free_farmers);
  const int paid = state.segments * c.yard_size + state.yard;
  const int tides = kStages - state.round / 2;
  for (int tide = 0; tide < tides; ++tide) {
    const float width =
        std::max<float>(expected_width(c, paid + kDikePace * turns), c.dike_width[state.segments]);
    const float spread = square_root(variance + kTurnVariance * turns / c.players);
    chances[tide] = logistic(kTideSharpness * (width + 0.5F - flood) / spread);
    flood += kSeaSpaces * unknown;
    variance += kSeaSpaces * kDeckCardVariance;
    turns += 2 * kFarmers * c.players;
  }
  return tides;
}

void flock_terms(const Farm& farm, const Outlook& outlook, int upkeeps, Terms& t) {
  int flock = farm.sheep;
  int roomy = farm.sheep;
  for (int upkeep = 0; upkeep < upkeeps; ++upkeep) {
    flock = bred(flock, farm.capacity);
    roomy = bred(roomy, farm.capacity + 2 * upkeep + popcount(farm.free_farmers));
  }
  const int next = bred(farm.sheep, farm.capacity);
  t[kFlock] = farm.sheep;
  t[kNextFlock] = next * outlook.sheep_value;
  t[kFinalFlock] = flock * outlook.sheep_value;
  t[kRoomyFlock] = roomy * outlook.sheep_value;
  t[kLostLambs] = bred(farm.sheep, kMaxCount) - next;
  t[kNoPair] = static_cast<float>(farm.sheep < 2);
  t[kCapacity] = farm.capacity;
  t[kSpareRoom] = std::min(farm.capacity - next, 3);
}

void dike_terms(const Components& c, const State& state, const Outlook& outlook, int seat,
                const SurgeGains& gains, Terms& t) {
  const int steps = state.steps[seat];
  // In the last round a half point is worth less than half.
  const float points = state.round + 1 == kRounds ? 0.25F * (steps + (steps & ~1)) : 0.5F * steps;
  const float breaches =
      state.breaches[seat] + outlook.breaks * (0.5F * outlook.most_steps - points);
  t[kDikePoints] = (points + 0.5F * gains.steps) * outlook.dike_value;
  t[kStepsTaken] = points;
  t[kTideCoins] = outlook.holds * (points - 0.5F * outlook.fewest_steps);
  const float forgiven = gains.breaches_forgiven;
  t[kBreaches] = outlook.breach_cost * breaches *
                 (forgiven == 0 ? 1 : std::clamp(0.5F + 0.25F * (breaches - forgiven), 0.0F, 1.0F));
  t[kLeads] = static_cast<float>(steps == outlook.most_steps);
  int ahead = 0;
  for (const int token : c.token_steps) ahead += static_cast<int>(token > steps);
  t[kTokensAhead] = ahead;
  t[kNearToken] = std::max(6 - (c.next_token[steps] - steps), 0);
}

void hand_terms(const Components& c, const State& state, const Farm& farm, Terms& t) {
  const int cards = farm.hand.total();
  const int free = popcount(farm.free_farmers);
  const Cards plain = plainly_payable(farm);
  int longest = 0;
  int for_yard = 0;
  for (int resource = 0; resource < kResources; ++resource) {
    longest = std::max(longest, plain[resource]);
    if (has_bit(yard_resources(state), resource)) for_yard = std::max(for_yard, plain[resource]);
  }
  t[kCardsHeld] = cards;
  t[kFirstCards] = std::min(cards, 4);
  t[kExcessCards] =
      std::max(cards - c.hand_limit + 2 - 3 * free - (state.round % 2 == 0 ? 4 : 0), 0);
  t[kLongestSuit] = std::min(longest, 4);
  t[kYardCards] = std::min(for_yard, 4);
  t[kCardsForFarmers] = std::min(cards, 3 * free);
  t[kCardKinds] = popcount(farm.hand.kinds());
}

void worker_terms(const Components& c, const Farm& farm, int upkeeps, Terms& t) {
  const int free = popcount(farm.free_farmers);
  const float rounds = upkeeps - 1 + free / float{kFarmers};
  t[kFarmerPoints] = 0;
  for (const int farmer : Bits(farm.free_farmers)) t[kFarmerPoints] += c.farmers[farmer];
  t[kFreeFarmers] = free;
  t[kFarmerTokens] = rounds > 0 ? farm.farmer_tokens : 0;
  for (int action = 0; action < kActions; ++action) {
    t[kCrowding + action] = farm.farmers_on(action) == 0 ? 0 : free;
    t[kExtraPoint + action] = rounds * farm.perks[Perks::kExtraPoints + action];
    t[kLaborersOn + action] = rounds * farm.laborers_on(action);
  }
  t[kWorkshops] = rounds * popcount(farm.perks[Perks::kWorkshops]);
  t[kFeeDiscount] = rounds * farm.perks[Perks::kFeeDiscount];
  t[kFenceDiscount] = rounds * farm.perks[Perks::kFenceDiscount];
  t[kExtraContribution] = rounds * farm.perks[Perks::kDikeAfterBuilding];
  t[kSaleBonus] = rounds * farm.perks[Perks::kSaleBonus];
  t[kPasturesHouse] = rounds * farm.perks[Perks::kPasturesHouse];
  const auto [corners, nooks] = Paths(farm.fences | border(farm.buildings)).corners();
  const Spaces open = ~farm.enclosed & ~farm.tiled;
  const float soon = std::min(rounds, 1.0F);
  t[kCorners] = soon * std::min(popcount(corners & open), 3);
  t[kNooks] = soon * std::min(popcount(nooks & open), 2);
  t[kIdleFences] = soon * popcount(idle_fences(farm));
  t[kAllBuilt] = soon * static_cast<float>(popcount(farm.buildings) == kMaxBuildings);
  t[kStormBuilding] = soon * static_cast<float>(farm.perks.has(Perks::kStormBuilding));
}

}  // namespace

Outlook outlook(const Components& c, const State& state) {
  std::array<float, kStages> chances{};
  const int tides = hold_chances(c, state, chances);
  Outlook outlook;
  for (int tide = 0; tide < tides; ++tide) outlook.holds += chances[tide];
  outlook.breaks = tides - outlook.holds;
  for (unsigned held = 0; held < bit(tides); ++held) {
    float chance = 1;
    int value = state.value;
    for (int tide = 0; tide < tides; ++tide) {
      chance *= has_bit(held, tide) ? chances[tide] : 1 - chances[tide];
      value = std::clamp(value + (has_bit(held, tide) ? 1 : -1), 0, c.values - 1);
    }
    outlook.dike_value += chance * c.dike_value[value];
    outlook.sheep_value += chance * c.sheep_value[value];
    if (!has_bit(held, tides - 1)) outlook.breach_cost += chance * c.sheep_value[value];
  }
  const auto [fewest, most] = std::ranges::minmax(std::span(state.steps).first(c.players));
  outlook.fewest_steps = fewest;
  outlook.most_steps = most;
  return outlook;
}

Terms terms(const Components& c, const State& state, const Outlook& outlook, int seat) {
  const Farm& farm = state.farms[seat];
  const int upkeeps = kRounds - state.round;
  const SurgeGains gains = surge_gains(c, state, seat);
  const int fences = fences_built(c, farm);
  const Perks icons = income(c, farm, fences);
  const auto owns = [&](u8 tile) { return tile != kNone && owner_of(state.tiles[tile]) == seat; };
  Terms t;
  t[kTileVp] = scorepad(c, state, seat).tiles;
  t[kSurgeVp] = gains.vp + gains.sheep * outlook.sheep_value;
  t[kCoins] = farm.coins;
  t[kSpendingMoney] = std::min<int>(farm.coins, 4);
  t[kCardIncome] = upkeeps * icons[Perks::kIncome + int{kCardIcon}];
  t[kCoinIncome] = upkeeps * (icons[Perks::kIncome + int{kCoinIcon}] +
                              icons[Perks::kIncome + int{kCardOrCoinIcon}]);
  t[kFencesBuilt] = fences;
  t[kSellsSheep] = owns(c.selling_tile) ? upkeeps : 0;
  t[kBuysSheep] = owns(c.buying_tile) ? upkeeps : 0;
  flock_terms(farm, outlook, upkeeps, t);
  dike_terms(c, state, outlook, seat, gains, t);
  hand_terms(c, state, farm, t);
  worker_terms(c, farm, upkeeps, t);
  return t;
}

PerSeat forecast(const Components& c, const State& state) {
  PerSeat points{};
  if (state.step == Step::kOver) {
    for (int seat = 0; seat < c.players; ++seat) points[seat] = scorepad(c, state, seat).total();
    return points;
  }
  const Outlook tides = outlook(c, state);
  const Terms& weights = kWeights[state.round];
  for (int seat = 0; seat < c.players; ++seat) {
    const Terms values = terms(c, state, tides, seat);
    // Four sums in a fixed order vectorise, and are the same on every machine.
    std::array<float, 4> sums{};
    static_assert(kTerms % sums.size() == 0);
    for (int term = 0; term < kTerms; term += 4) {
      for (int i = 0; i < 4; ++i) sums[i] += weights[term + i] * values[term + i];
    }
    points[seat] = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  }
  return points;
}

PerSeat Game::evaluate(const State& state) const {
  PerSeat shares = forecast(c_, state);
  softmax(std::span(shares.data(), c_.players), kLastScale + (kRounds - 1 - state.round));
  return shares;
}

}  // namespace lowlands::tiefland
