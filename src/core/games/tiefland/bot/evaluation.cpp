#include "lowlands/games/tiefland/bot/evaluation.hpp"

#include "lowlands/base/math.hpp"

namespace lowlands::tiefland {
namespace {

// By round, in victory points.
constexpr auto kWeights = [] {
  std::array<Inputs, kRounds> weights{};
#define INPUT(name, ...) \
  for (int round = 0; const int weight : {__VA_ARGS__}) weights[round++][name] = weight / 100.0F;
#include "lowlands/games/tiefland/bot/weights.inc"
#undef INPUT
  return weights;
}();

// The resources that a turn adds to the dike, on average.
constexpr float kDikePace = 1.1F;
// In squared flood pieces: a card at sea, a card in the deck, and one turn of every seat.
constexpr float kSeaCardVariance = 0.7F;
constexpr float kDeckCardVariance = 2;
constexpr float kTurnVariance = 1;
constexpr float kTideSharpness = 1.5F;
// The lead that gives odds of e to 1 in the last round. It grows by a point for each round before.
constexpr float kLastScale = 4;

// What the high tides to come are expected to bring.
struct Tides {
  float holds = 0;  // How many of them.
  float breaks = 0;
  float dike_value = 0;  // At the end.
  float sheep_value = 0;
  float breach_cost = 0;  // One token costs a sheep, if the dike breaks in the storm surge.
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
int hold_chances(const Components& c, const State& state, std::array<float, kStages>& chances) {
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
  const int paid = state.segments * c.yard_size + state.yard;
  const int left = kStages - state.round / 2;
  for (int tide = 0; tide < left; ++tide) {
    const float width =
        std::max<float>(expected_width(c, paid + kDikePace * turns), c.dike_width[state.segments]);
    const float spread = square_root(variance + kTurnVariance * turns / c.players);
    chances[tide] = logistic(kTideSharpness * (width + 0.5F - flood) / spread);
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

void flock_inputs(const Farm& farm, const Tides& tides, int upkeeps, Inputs& in) {
  int flock = farm.sheep;
  int roomy = farm.sheep;
  for (int upkeep = 0; upkeep < upkeeps; ++upkeep) {
    flock = bred(flock, farm.capacity);
    roomy = bred(roomy, farm.capacity + 2 * upkeep + popcount(farm.free_farmers));
  }
  const int next = bred(farm.sheep, farm.capacity);
  in[kFlock] = farm.sheep;
  in[kNextFlock] = next * tides.sheep_value;
  in[kFinalFlock] = flock * tides.sheep_value;
  in[kRoomyFlock] = roomy * tides.sheep_value;
  in[kLostLambs] = bred(farm.sheep, kMaxCount) - next;
  in[kNoPair] = static_cast<float>(farm.sheep < 2);
  in[kCapacity] = farm.capacity;
  in[kSpareRoom] = std::min(farm.capacity - next, 3);
}

void dike_inputs(const Components& c, const State& state, const Tides& tides, int seat,
                 const SurgeGains& gains, Inputs& in) {
  const int steps = state.steps[seat];
  // In the last round a half point is worth less than half.
  const float points = state.round + 1 == kRounds ? 0.25F * (steps + (steps & ~1)) : 0.5F * steps;
  const float breaches = state.breaches[seat] + tides.breaks * (0.5F * tides.most_steps - points);
  in[kDikePoints] = (points + 0.5F * gains.steps) * tides.dike_value;
  in[kStepsTaken] = points;
  in[kTideCoins] = tides.holds * (points - 0.5F * tides.fewest_steps);
  const float forgiven = gains.breaches_forgiven;
  in[kBreaches] =
      tides.breach_cost * breaches *
      (forgiven == 0 ? 1 : std::clamp(0.5F + 0.25F * (breaches - forgiven), 0.0F, 1.0F));
  in[kLeads] = static_cast<float>(steps == tides.most_steps);
  int ahead = 0;
  for (const int token : c.token_steps) ahead += static_cast<int>(token > steps);
  in[kTokensAhead] = ahead;
  in[kNearToken] = std::max(6 - (c.next_token[steps] - steps), 0);
}

void hand_inputs(const Components& c, const State& state, const Farm& farm, Inputs& in) {
  const int cards = farm.hand.total();
  const int free = popcount(farm.free_farmers);
  const Cards plain = plainly_payable(farm);
  int longest = 0;
  int for_yard = 0;
  for (int resource = 0; resource < kResources; ++resource) {
    longest = std::max(longest, plain[resource]);
    if (has_bit(yard_resources(state), resource)) for_yard = std::max(for_yard, plain[resource]);
  }
  in[kCardsHeld] = cards;
  in[kFirstCards] = std::min(cards, 4);
  in[kExcessCards] =
      std::max(cards - c.hand_limit + 2 - 3 * free - (state.round % 2 == 0 ? 4 : 0), 0);
  in[kLongestSuit] = std::min(longest, 4);
  in[kYardCards] = std::min(for_yard, 4);
  in[kCardsForFarmers] = std::min(cards, 3 * free);
  in[kCardKinds] = popcount(farm.hand.kinds());
}

void worker_inputs(const Components& c, const Farm& farm, int upkeeps, Inputs& in) {
  const int free = popcount(farm.free_farmers);
  const float rounds = upkeeps - 1 + free / float{kFarmers};
  in[kFarmerPoints] = 0;
  for (const int farmer : Bits(farm.free_farmers)) in[kFarmerPoints] += c.farmers[farmer];
  in[kFreeFarmers] = free;
  in[kFarmerTokens] = rounds > 0 ? farm.farmer_tokens : 0;
  for (int action = 0; action < kActions; ++action) {
    in[kCrowdingOnBuild + action] = farm.farmers_on(action) == 0 ? 0 : free;
    in[kExtraPointOnBuild + action] = rounds * farm.perks[Perks::kExtraPoints + action];
    in[kLaborersOnBuild + action] = rounds * farm.laborers_on(action);
  }
  in[kWorkshops] = rounds * popcount(farm.perks[Perks::kWorkshops]);
  in[kFeeDiscount] = rounds * farm.perks[Perks::kFeeDiscount];
  in[kFenceDiscount] = rounds * farm.perks[Perks::kFenceDiscount];
  in[kExtraContribution] = rounds * farm.perks[Perks::kDikeAfterBuilding];
  in[kSaleBonus] = rounds * farm.perks[Perks::kSaleBonus];
  in[kPasturesHouse] = rounds * farm.perks[Perks::kPasturesHouse];
  const auto [corners, nooks] = Paths(farm.fences | border(farm.buildings)).corners();
  const Spaces open = ~farm.enclosed & ~farm.tiled;
  const float soon = std::min(rounds, 1.0F);
  in[kCorners] = soon * std::min(popcount(corners & open), 3);
  in[kNooks] = soon * std::min(popcount(nooks & open), 2);
  in[kIdleFences] = soon * popcount(idle_fences(farm));
  in[kAllBuilt] = soon * static_cast<float>(popcount(farm.buildings) == kMaxBuildings);
  in[kStormBuilding] = soon * static_cast<float>(farm.perks.has(Perks::kStormBuilding));
}

Tides expected_tides(const Components& c, const State& state) {
  std::array<float, kStages> chances{};
  const int left = hold_chances(c, state, chances);
  Tides tides;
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

Inputs inputs_of(const Components& c, const State& state, const Tides& tides, int seat) {
  const Farm& farm = state.farms[seat];
  const int upkeeps = kRounds - state.round;
  const SurgeGains gains = surge_gains(c, state, seat);
  const int fences = fences_built(c, farm);
  const Perks icons = income(c, farm, fences);
  Inputs in;
  in[kTileVp] = scorepad(c, state, seat).tiles;
  in[kSurgeVp] = gains.vp + gains.coins + gains.sheep * tides.sheep_value;
  in[kCoins] = farm.coins;
  in[kSpendingMoney] = std::min<int>(farm.coins, 4);
  in[kCardIncome] = upkeeps * icons.icons(kCardIcon);
  in[kCoinIncome] = upkeeps * (icons.icons(kCoinIcon) + icons.icons(kCardOrCoinIcon));
  in[kFencesBuilt] = fences;
  in[kSellsSheep] = owns(state, seat, c.selling_tile) ? upkeeps : 0;
  in[kBuysSheep] = owns(state, seat, c.buying_tile) ? upkeeps : 0;
  flock_inputs(farm, tides, upkeeps, in);
  dike_inputs(c, state, tides, seat, gains, in);
  hand_inputs(c, state, farm, in);
  worker_inputs(c, farm, upkeeps, in);
  return in;
}

}  // namespace

PerSeat expected_scores(const Components& c, const State& state) {
  PerSeat points{};
  const Tides tides = expected_tides(c, state);
  const Inputs& weights = kWeights[state.round];
  for (int seat = 0; seat < c.players; ++seat) {
    const Inputs values = inputs_of(c, state, tides, seat);
    // Four sums in a fixed order vectorise, and are the same on every machine.
    std::array<float, 4> sums{};
    static_assert(kInputs % sums.size() == 0);
    for (int input = 0; input < kInputs; input += 4) {
      for (int i = 0; i < 4; ++i) sums[i] += weights[input + i] * values[input + i];
    }
    points[seat] = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  }
  return points;
}

PerSeat Game::evaluate(const State& state) const {
  PerSeat shares = state.prompt == Prompt::kOver ? scores(state) : expected_scores(c_, state);
  softmax(std::span(shares.data(), c_.players), kLastScale + (kRounds - 1 - state.round));
  return shares;
}

}  // namespace lowlands::tiefland
