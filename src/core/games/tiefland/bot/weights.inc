// The inputs of the evaluation, each with its weight in rounds 1 to 6, in hundredths of a point.
//
// The weights are a least-squares fit to the TD(0.9) returns of games between greedy bots, with two
// to four players and the set standard@1. The inputs speak of effects and never of a tile by name,
// so they carry over to other sets. Inputs by action stand together, in the order of Action.
// clang-format off
INPUT(kTileVp,               15,   24,   41,   55,   71,   85)
INPUT(kSurgeVp,              30,   31,   38,   47,   61,   77)
INPUT(kCoins,                41,   39,   48,   63,   78,   90)
INPUT(kSpendingMoney,         4,    2,    1,    0,    7,   13)  // The first few coins.
// The flock. Sheep to come count at their expected value.
INPUT(kFlock,                52,   49,   46,   50,   59,  109)
INPUT(kNextFlock,            28,   30,   34,   38,   39,   35)
INPUT(kFinalFlock,           -3,    3,    7,   10,    7,    5)
INPUT(kRoomyFlock,            7,    7,   11,   16,   31,   47)  // It is final, if the farm grows.
INPUT(kLostLambs,            27,   28,   38,   36,   53,    4)
INPUT(kNoPair,               29,   31,   35,   34,   33,   21)
INPUT(kCapacity,             34,   31,   29,   10,  -22,  -83)
INPUT(kSpareRoom,            -3,    0,    8,   12,   23,  102)
// The dike track.
INPUT(kDikePoints,            4,    8,   13,   21,   42,   72)  // At their expected value.
INPUT(kStepsTaken,          109,  115,  118,  123,  102,   55)
INPUT(kTideCoins,             1,   12,   13,   30,   22,   62)
INPUT(kBreaches,              0,   -9,  -22,  -34,  -57,  -80)
INPUT(kLeads,                 4,    3,   -2,    1,   -2,   16)
INPUT(kTokensAhead,         -68,  -69,  -70,  -73,  -67,  -43)
INPUT(kNearToken,            24,   34,   37,   37,   34,   20)
// The hand.
INPUT(kCardsHeld,            46,   38,   37,   39,   46,   48)
INPUT(kFirstCards,          -16,   -6,   -2,    2,    1,    8)
INPUT(kExcessCards,         -53,  -53,  -48,  -43,  -34,   -2)  // Those over the likely hand limit.
INPUT(kLongestSuit,          18,    5,    5,    2,    3,    7)
INPUT(kYardCards,            -3,    4,    9,   11,   10,   10)
INPUT(kCardKinds,            23,   26,   28,   24,   18,   23)
INPUT(kCardsForFarmers,      -2,   13,   15,   17,   14,    5)
// This round's farmers. Crowding is the free farmers that would pay a fee on an action.
INPUT(kFarmerPoints,         68,   65,   67,   71,   67,   65)
INPUT(kFreeFarmers,          27,   27,   38,   47,   52,   64)
INPUT(kFarmerTokens,         97,  101,  109,  114,  112,  113)
INPUT(kCrowdingOnBuild,     -24,  -28,  -32,  -42,  -42,  -37)
INPUT(kCrowdingOnDike,        6,   -2,   -8,  -24,  -34,  -31)
INPUT(kCrowdingOnFences,     -9,   -6,   -7,  -20,  -25,  -17)
INPUT(kCrowdingOnMarket,     -4,   -7,   -9,  -19,  -36,  -61)
INPUT(kCrowdingOnDraw,       -1,   -4,   -9,  -12,  -11,   -9)
// What lasts, most of it times the rounds that are left.
INPUT(kCardIncome,           17,   13,   11,   24,   38,   62)
INPUT(kCoinIncome,           24,   23,   26,   40,   63,   86)
INPUT(kFencesBuilt,          50,   43,   37,   27,   11,    2)
INPUT(kIdleFences,           -9,  -11,   -9,  -10,   -7,   -3)
INPUT(kCorners,              14,   25,   22,   16,   10,    8)  // Open spaces closed on two sides.
INPUT(kNooks,                12,   16,   18,   20,   21,   28)  // Those closed on three.
INPUT(kAllBuilt,           -119, -120, -124, -130, -123, -111)
INPUT(kStormBuilding,        85,   84,   88,   99,  107,   91)
INPUT(kWorkshops,            28,   20,   19,   18,   16,   16)
INPUT(kFeeDiscount,          15,    9,   12,   10,    6,   17)
INPUT(kFenceDiscount,         4,    2,   -4,   -9,   -8,  -12)
INPUT(kExtraContribution,    49,   56,   64,   65,   74,   82)
INPUT(kSaleBonus,            15,   23,   45,   83,  143,  197)
INPUT(kSellsSheep,           21,   22,   30,   46,   75,  132)
INPUT(kBuysSheep,            26,   27,   23,   24,   31,   29)
INPUT(kPasturesHouse,        53,   53,   54,   54,   53,   42)
INPUT(kExtraPointOnBuild,    53,   53,   51,   42,   33,   25)
INPUT(kExtraPointOnDike,     22,   23,   25,   29,   30,   32)
INPUT(kExtraPointOnFences,   17,    9,    5,    2,   -6,   -1)
INPUT(kExtraPointOnMarket,    0,    0,    0,    0,    0,    0)
INPUT(kExtraPointOnDraw,     -5,   -6,   -7,   -7,   -9,  -15)
INPUT(kLaborersOnBuild,      21,   25,   28,   28,   12,    3)
INPUT(kLaborersOnDike,       -1,   -1,    6,   11,   16,   13)
INPUT(kLaborersOnFences,    -10,  -12,  -12,  -13,  -15,  -29)
INPUT(kLaborersOnMarket,    -13,  -11,    5,   38,   80,  144)
INPUT(kLaborersOnDraw,       -8,   -4,  -12,   -9,  -13,  -15)
