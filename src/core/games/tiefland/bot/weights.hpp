// What each term of the forecast is worth.
//
// The weights are a least-squares fit to the TD(0.9) returns of games between greedy bots, with two
// to four players and the standard set. The terms speak of effects and never of a tile by name, so
// they carry over to other sets.
#pragma once

#include "lowlands/games/tiefland/bot/evaluation.hpp"

namespace lowlands::tiefland {

// In hundredths of a victory point, by round.
// clang-format off
inline constexpr std::array<std::array<i16, kRounds>, kTerms> kTermWeights{{
    {  15,   24,   41,   55,   71,   85},  // kTileVp
    {  30,   31,   38,   47,   61,   77},  // kSurgeVp
    {  41,   39,   48,   63,   78,   90},  // kCoins
    {   4,    2,    1,    0,    7,   13},  // kSpendingMoney
    {  52,   49,   46,   50,   59,  109},  // kFlock
    {  28,   30,   34,   38,   39,   35},  // kNextFlock
    {  -3,    3,    7,   10,    7,    5},  // kFinalFlock
    {   7,    7,   11,   16,   31,   47},  // kRoomyFlock
    {  27,   28,   38,   36,   53,    4},  // kLostLambs
    {  29,   31,   35,   34,   33,   21},  // kNoPair
    {  34,   31,   29,   10,  -22,  -83},  // kCapacity
    {  -3,    0,    8,   12,   23,  102},  // kSpareRoom
    {   4,    8,   13,   21,   42,   72},  // kDikePoints
    { 109,  115,  118,  123,  102,   55},  // kStepsTaken
    {   1,   12,   13,   30,   22,   62},  // kTideCoins
    {   0,   -9,  -22,  -34,  -57,  -80},  // kBreaches
    {   4,    3,   -2,    1,   -2,   16},  // kLeads
    { -68,  -69,  -70,  -73,  -67,  -43},  // kTokensAhead
    {  24,   34,   37,   37,   34,   20},  // kNearToken
    {  46,   38,   37,   39,   46,   48},  // kCardsHeld
    { -16,   -6,   -2,    2,    1,    8},  // kFirstCards
    { -53,  -53,  -48,  -43,  -34,   -2},  // kExcessCards
    {  18,    5,    5,    2,    3,    7},  // kLongestSuit
    {  -3,    4,    9,   11,   10,   10},  // kYardCards
    {  23,   26,   28,   24,   18,   23},  // kCardKinds
    {  -2,   13,   15,   17,   14,    5},  // kCardsForFarmers
    {  68,   65,   67,   71,   67,   65},  // kFarmerPoints
    {  27,   27,   38,   47,   52,   64},  // kFreeFarmers
    {  97,  101,  109,  114,  112,  113},  // kFarmerTokens
    { -24,  -28,  -32,  -42,  -42,  -37},  // kCrowding: build
    {   6,   -2,   -8,  -24,  -34,  -31},  // kCrowding: dike
    {  -9,   -6,   -7,  -20,  -25,  -17},  // kCrowding: fences
    {  -4,   -7,   -9,  -19,  -36,  -61},  // kCrowding: market
    {  -1,   -4,   -9,  -12,  -11,   -9},  // kCrowding: draw
    {  17,   13,   11,   24,   38,   62},  // kCardIncome
    {  24,   23,   26,   40,   63,   86},  // kCoinIncome
    {  50,   43,   37,   27,   11,    2},  // kFencesBuilt
    {  -9,  -11,   -9,  -10,   -7,   -3},  // kIdleFences
    {  14,   25,   22,   16,   10,    8},  // kCorners
    {  12,   16,   18,   20,   21,   28},  // kNooks
    {-119, -120, -124, -130, -123, -111},  // kAllBuilt
    {  85,   84,   88,   99,  107,   91},  // kStormBuilding
    {  28,   20,   19,   18,   16,   16},  // kWorkshops
    {  15,    9,   12,   10,    6,   17},  // kFeeDiscount
    {   4,    2,   -4,   -9,   -8,  -12},  // kFenceDiscount
    {  49,   56,   64,   65,   74,   82},  // kExtraContribution
    {  15,   23,   45,   83,  143,  197},  // kSaleBonus
    {  21,   22,   30,   46,   75,  132},  // kSellsSheep
    {  26,   27,   23,   24,   31,   29},  // kBuysSheep
    {  53,   53,   54,   54,   53,   42},  // kPasturesHouse
    {  53,   53,   51,   42,   33,   25},  // kExtraPoint: build
    {  22,   23,   25,   29,   30,   32},  // kExtraPoint: dike
    {  17,    9,    5,    2,   -6,   -1},  // kExtraPoint: fences
    {   0,    0,    0,    0,    0,    0},  // kExtraPoint: market
    {  -5,   -6,   -7,   -7,   -9,  -15},  // kExtraPoint: draw
    {  21,   25,   28,   28,   12,    3},  // kLaborersOn: build
    {  -1,   -1,    6,   11,   16,   13},  // kLaborersOn: dike
    { -10,  -12,  -12,  -13,  -15,  -29},  // kLaborersOn: fences
    { -13,  -11,    5,   38,   80,  144},  // kLaborersOn: market
    {  -8,   -4,  -12,   -9,  -13,  -15},  // kLaborersOn: draw
}};
// clang-format on

inline constexpr auto kWeights = [] {
  std::array<Terms, kRounds> weights{};
  for (int round = 0; round < kRounds; ++round) {
    for (int term = 0; term < kTerms; ++term)
      weights[round][term] = kTermWeights[term][round] / 100.0F;
  }
  return weights;
}();

}  // namespace lowlands::tiefland
