// The bots' judgement of a position: a forecast of each seat's final score, as a weighted sum.
#pragma once

#include "lowlands/game.hpp"
#include "lowlands/games/tiefland/rules/rules.hpp"

namespace lowlands::tiefland {

// What the high tides to come are expected to bring.
struct Outlook {
  float holds = 0;  // How many of them.
  float breaks = 0;
  float dike_value = 0;  // At the end.
  float sheep_value = 0;
  float breach_cost = 0;  // Of one token: a sheep, if the dike breaks in the storm surge.
  int fewest_steps = 0;
  int most_steps = 0;
};
Outlook outlook(const Components& c, const State& state);

enum Term : u8 {
  kTileVp,
  kSurgeVp,
  kCoins,
  kSpendingMoney,  // The first few coins.
  // The flock. Those to come are at the expected value of a sheep.
  kFlock,
  kNextFlock,
  kFinalFlock,
  kRoomyFlock,  // The final one, if the farm goes on growing.
  kLostLambs,
  kNoPair,
  kCapacity,
  kSpareRoom,
  // The dike track.
  kDikePoints,  // At their expected value.
  kStepsTaken,
  kTideCoins,
  kBreaches,
  kLeads,
  kTokensAhead,
  kNearToken,
  // The hand.
  kCardsHeld,
  kFirstCards,
  kExcessCards,  // Those that the hand limit is likely to take.
  kLongestSuit,
  kYardCards,
  kCardKinds,
  kCardsForFarmers,
  // This round's farmers.
  kFarmerPoints,
  kFreeFarmers,
  kFarmerTokens,
  kCrowding,  // By action: the free farmers that would pay a fee there.
  // What lasts, most of it times the rounds that are left.
  kCardIncome = kCrowding + int{kActions},
  kCoinIncome,
  kFencesBuilt,
  kIdleFences,
  kCorners,  // Open spaces that are closed on two sides, and on three.
  kNooks,
  kAllBuilt,
  kStormBuilding,
  kWorkshops,
  kFeeDiscount,
  kFenceDiscount,
  kExtraContribution,
  kSaleBonus,
  kSellsSheep,
  kBuysSheep,
  kPasturesHouse,
  kExtraPoint,                                // By action.
  kLaborersOn = kExtraPoint + int{kActions},  // By action.
  kTerms = kLaborersOn + int{kActions},
};
using Terms = std::array<float, kTerms>;

Terms terms(const Components& c, const State& state, const Outlook& outlook, int seat);
// Between two turns, or at the end.
PerSeat forecast(const Components& c, const State& state);

// The flock after one breeding.
constexpr int bred(int sheep, int capacity) { return std::min(sheep + sheep / 2, capacity); }

}  // namespace lowlands::tiefland
