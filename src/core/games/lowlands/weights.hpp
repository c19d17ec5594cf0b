// What each term of the forecast is worth.
//
// The weights are a least-squares fit to the TD(0.9) returns of games between greedy bots, with two
// to four players and the standard set. The terms speak of effects and never of a tile by name, so
// they carry over to other sets.
#pragma once

#include "lowlands/games/lowlands/forecast.hpp"

namespace lowlands::tiefland {

// In hundredths of a victory point, by round.
// clang-format off
inline constexpr std::array<std::array<i16, kRounds>, kTerms> kTermWeights{{
    {  15,   26,   41,   54,   70,   85},  // kTileVp
    {  38,   36,   40,   47,   60,   79},  // kSurgeVp
    {  47,   43,   50,   61,   77,   89},  // kCoins
    {   3,    5,    6,    0,   -6,    1},  // kSpendingMoney
    {  65,   66,   56,   58,   45,   80},  // kFlock
    {  20,   22,   31,   36,   36,   27},  // kNextFlock
    {   3,    7,   12,   16,   10,    4},  // kFinalFlock
    {   7,    7,    9,   13,   26,   53},  // kRoomyFlock
    {  22,   26,   32,   33,   60,   13},  // kLostLambs
    {  44,   48,   50,   48,   46,   24},  // kNoPair
    {  37,   36,   25,    6,   -3,  -51},  // kCapacity
    {  -6,    0,    8,    7,    4,   84},  // kSpareRoom
    {   1,    2,   10,   19,   40,   72},  // kDikePoints
    { 110,  114,  117,  124,  102,   47},  // kStepsTaken
    {   1,   10,    7,   23,   11,   61},  // kTideCoins
    { -12,  -18,  -28,  -34,  -55,  -79},  // kBreaches
    {   3,    1,   -2,    0,   -2,   15},  // kLeads
    {-103, -103, -105, -110, -105, -100},  // kTokensAhead
    {  28,   39,   43,   42,   39,   30},  // kNearToken
    {  58,   43,   39,   36,   44,   49},  // kCardsHeld
    { -11,   -5,   -1,    0,    1,    9},  // kFirstCards
    { -55,  -56,  -51,  -47,  -33,   -3},  // kExcessCards
    {   8,    5,    4,    5,    1,    6},  // kLongestSuit
    {  -5,    3,    6,   11,    9,    8},  // kYardCards
    {  24,   29,   27,   26,   20,   24},  // kCardKinds
    {   1,   14,   19,   19,   16,   11},  // kCardsForFarmers
    {  77,   71,   71,   73,   68,   67},  // kFarmerPoints
    {  32,   25,   30,   40,   46,   54},  // kFreeFarmers
    { 104,  109,  116,  118,  116,  121},  // kFarmerTokens
    { -27,  -31,  -35,  -45,  -46,  -38},  // kCrowding: build
    {  15,    0,   -9,  -27,  -39,  -38},  // kCrowding: dike
    { -13,  -10,  -13,  -25,  -37,  -25},  // kCrowding: fences
    {   1,   -4,   -8,  -18,  -38,  -60},  // kCrowding: market
    {  -1,   -1,   -9,  -14,  -17,  -15},  // kCrowding: draw
    {  22,   16,   15,   26,   41,   65},  // kCardIncome
    {  32,   27,   29,   41,   57,   79},  // kCoinIncome
    {  48,   39,   36,   27,   18,    6},  // kFencesBuilt
    {  -8,   -7,   -9,  -11,   -9,   -6},  // kIdleFences
    {  18,   27,   25,   15,   10,   17},  // kCorners
    {  18,   24,   21,   21,   19,   19},  // kNooks
    {-131, -132, -137, -143, -130, -123},  // kAllBuilt
    {  81,   83,   91,  107,  113,   84},  // kStormBuilding
    {  28,   21,   21,   22,   18,   22},  // kWorkshops
    {  17,    9,   11,   10,   12,   37},  // kFeeDiscount
    {   6,    2,   -2,   -4,   -1,   -3},  // kFenceDiscount
    {  50,   56,   60,   60,   64,   74},  // kExtraContribution
    {  14,   18,   35,   74,  132,  197},  // kSaleBonus
    {   9,   12,   20,   41,   70,  123},  // kSellsSheep
    {  29,   29,   28,   26,   27,   31},  // kBuysSheep
    {  73,   75,   74,   71,   49,  -14},  // kPasturesHouse
    {  61,   51,   46,   34,   27,   15},  // kExtraPoint: build
    {  20,   21,   23,   26,   22,   35},  // kExtraPoint: dike
    {   9,    8,    7,    3,    6,   19},  // kExtraPoint: fences
    {   0,    0,    0,    0,    0,    0},  // kExtraPoint: market
    {   3,   -2,   -7,  -12,  -10,  -20},  // kExtraPoint: draw
    {  27,   29,   31,   30,   17,   -1},  // kLaborersOn: build
    {   3,    2,    9,   18,   20,   30},  // kLaborersOn: dike
    {  -4,   -5,   -2,   -1,   -7,  -23},  // kLaborersOn: fences
    { -14,  -11,    9,   40,   82,  133},  // kLaborersOn: market
    { -10,   -5,  -11,   -9,  -16,  -19},  // kLaborersOn: draw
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
