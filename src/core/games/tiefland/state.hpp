// A position of Lowlands, in five cache lines.
#pragma once

#include <array>

#include "lowlands/games/tiefland/moves.hpp"

namespace lowlands::tiefland {

// The decision or draw that is due.
enum class Prompt : u8 {
  // Decisions of the work phase.
  kFarmer,
  kTile,
  kFeature,
  kPay,
  kSite,
  kContribute,
  kContributeExtra,  // It follows building, with a tile's effect.
  kHelp,
  kAsk,
  kFence,
  kLift,
  kFreeFence,
  kTrade,
  kDraw,
  kLaborer,
  kReward,
  // Decisions of the upkeep and the turn of the tide.
  kSellSheep,
  kBuySheep,
  kIncome,
  kDiscard,
  // Chance.
  kDrawCard,
  kGainCard,
  kIncomeCard,
  kStartingCard,
  kMarketCard,
  kDisplayCard,
  kStartingDisplay,
  kNewTile,
  kStartingTile,
  kFloodBack,
  kFloodValue,
  kMarker,
  kFarmyard,
  kProgressToken,
  kOver,
  // The rules pause at these, so that narration can look at the table in between. No State rests
  // at one, since Game plays straight on.
  kNextGain,
  kNamedCards,
  kBreeding,
  kSurgeEffects,
  kSurgeLosses,
};
inline constexpr int kPrompts = static_cast<int>(Prompt::kOver) + 1;

constexpr bool is_decision(Prompt prompt) { return prompt < Prompt::kDrawCard; }
constexpr bool is_pause(Prompt prompt) { return prompt > Prompt::kOver; }

// By decision: the first move of the lowest verb that it can offer.
inline constexpr auto kFirstOptions = [] {
  using enum Verb;
  const auto first = [](auto... verbs) { return std::array{static_cast<i16>(move_of(verbs))...}; };
  return first(kFarmer, kBuild, kBuild, kPay, kSite, kSubstitute, kSubstitute, kSubstitute, kAsk,
               kDone, kLift, kDone, kBuy, kDone, kLaborer, kReward, kSellToSupply, kSellToSupply,
               kIncomeCard, kDiscard);
}();
// The id of bit 0 of State::options.
constexpr Move first_option(Prompt prompt) { return kFirstOptions[static_cast<int>(prompt)]; }

// Gains stop at these, which only a typed position or an extreme set comes near.
inline constexpr int kMaxCoins = 30'000;
inline constexpr int kMaxCount = 255;

struct Farm {
  Gaps fences = 0;
  Perks perks;           // Derived, by `derive`.
  Spaces enclosed = 0;   // Derived, by `derive`.
  Spaces tiled = 0;      // Derived from State::tiles.
  Spaces buildings = 0;  // Derived from State::tiles.
  Cards hand;
  Cards known;  // The part of the hand that everyone has seen.
  i16 coins = 0;
  i16 surge_vp = 0;        // Until the scoring, these bits are lent to State::waiting.
  u16 placed_farmers = 0;  // Bit 3 * action + farmer.
  u8 free_farmers = 0;     // A farmer in neither set was passed.
  // Two nibbles, the greater one high: action + 1, or 0 for a laborer on the income board.
  u8 laborers = 0;
  u8 sheep = 0;
  u8 capacity = 0;  // Derived, by `derive`.
  u8 farmer_tokens = 0;
  u8 farmyard = 0;  // kNone until it is dealt.

  int farmers_on(int action) const { return popcount(placed_farmers >> (kFarmers * action) & 7); }
  // A nibble for each action.
  u32 laborer_counts() const {
    return ((1U << (4 * (laborers & 15))) + (1U << (4 * (laborers >> 4)))) >> 4;
  }
  int laborers_on(int action) const { return laborer_counts() >> (4 * action) & 15; }
  Pastures pastures() const { return {fences, buildings, enclosed}; }
};

// Values of State::tiles. A built tile has 32 * (seat + 1) + space.
inline constexpr u8 kInStack = 0;
inline constexpr u8 kFaceUp = 1;
constexpr u8 tile_place(int seat, int space) { return static_cast<u8>(32 * (seat + 1) + space); }
// -1 for a tile that is not built.
constexpr int owner_of(u8 place) { return (place >> 5) - 1; }
constexpr int space_of(u8 place) { return place & 31; }

// Why gains are being taken, which says what comes after them. A turn is an occasion only while one
// waits.
enum class Occasion : u8 { kNone, kTurn, kUpkeep, kHighTide, kSurge };

// A flood card's back is 0 for low and 1 for high.
inline constexpr int kUnseenBack = -1;

struct State {
  std::array<Farm, kMaxPlayers> farms{};
  std::array<u8, kMaxTiles> tiles{};

  // Derived: the legal moves, from `first_option` up. Reaching a decision takes most of the work
  // of listing them, so it is done once, there.
  u64 options = 0;
  // The fences that the current fence action has placed.
  Gaps placed = 0;

  Cards deck;
  Cards discard;
  Cards display;
  // The cost that is being paid, or the cards that the market has turned over or a gain has found.
  Cards pending;
  std::array<u8, kMarketRows> market{};

  // By seat. Steps include laps, and a height is the number of markers below with the same steps.
  std::array<u8, kMaxPlayers> steps{};
  std::array<u8, kMaxPlayers> heights{};
  std::array<u8, kMaxPlayers> breaches{};

  // The flood cards that are not yet face up, those at sea included. Of equal cards the lowest
  // bits stay.
  u16 flood_deck = 0;
  u8 sea = 0;  // The number of cards face down at sea.
  // Bits 0-2 are the backs at sea from the left, set for a high card. Bits 4-5 are 0 while the top
  // of the flood deck is unseen, and otherwise 1 + its back.
  u8 flood_backs = 0;
  u8 flood = 0;
  u8 segments = 0;
  u8 yard = 0;               // Resources towards the next segment.
  u8 yard_resource = kNone;  // Their kind or, with an empty yard, that of the last segment.
  u8 value = 0;
  u8 held = 0;  // Bit i: the dike held at the high tide of stage i.
  std::array<u8, kMaxProgressTokens> progress_tokens{};  // By token space; kNone until dealt.

  u8 round = 0;
  u8 first = 0;
  u8 turn = 0;   // Whose turn it is.
  u8 actor = 0;  // Who decides or gains: another seat only while it helps.
  Prompt prompt = Prompt::kMarker;
  u8 count = 0;      // The rules use it, and `points`, through the accessors below.
  u8 tile = kNone;   // The tile that is being built, or that offers a follow-up action.
  u8 half_paid = 0;  // A bit for each resource of which a workshop card pays for one more.

  // What the turn still holds, in the order in which `proceed` takes it.
  u8 laborer_icons = 0;
  u8 token_steps = 0;  // The steps of the next progress token that the actor has reached, or 0.
  u8 effects = 0;
  u8 feature = kNone;  // The tiles that `effects` speaks of.
  u8 building = kNone;
  u8 points = 0;
  u8 contributed = 0;  // Resources for which to ask help, or for which `helper` is to move.
  u8 helper = kNone;
  Occasion occasion = Occasion::kNone;

  Farm& farm() { return farms[actor]; }
  const Farm& farm() const { return farms[actor]; }

  // The gains of `turn` that have been set off and not begun.
  Gains waiting() const {
    Gains gains = 0;
    for (int part = 0; part < kMaxPlayers && occasion != Occasion::kNone; ++part) {
      gains |= Gains{static_cast<u16>(farms[part].surge_vp)} << (16 * part);
    }
    return gains;
  }
  int surge_vp(int seat) const { return occasion == Occasion::kNone ? farms[seat].surge_vp : 0; }
  bool offers_follow_up() const { return prompt == Prompt::kReward && tile != kNone; }

  int sea_backs() const { return flood_backs & 15; }
  int flood_top() const { return (flood_backs >> 4) - 1; }
  void set_flood_backs(int at_sea, int top) {
    flood_backs = static_cast<u8>(at_sea | (top + 1) << 4);
  }

  // `count` is one of these at the prompts named, and otherwise 0.
  u8& max_level() { return count; }  // kFeature.
  u8 max_level() const { return count; }
  u8& waivers() { return count; }  // kPay: what laborers have yet to take off the cost.
  u8 waivers() const { return count; }
  u8& allowance() { return count; }  // A contribution or kHelp: the resources that may follow.
  u8 allowance() const { return count; }
  u8& lifted_fences() { return count; }  // kLift.
  u8 lifted_fences() const { return count; }
  u8& free_fences() { return count; }  // kFreeFence: those that may yet be placed.
  u8 free_fences() const { return count; }
  u8& must_draw() { return count; }  // kDraw: 1 until the action has taken a card.
  u8 must_draw() const { return count; }
  u8& income_choices() { return count; }  // kIncome: those that are left.
  u8 income_choices() const { return count; }
  u8& cards_to_come() { return count; }  // kDrawCard to kMarketCard.
  u8 cards_to_come() const { return count; }
  u8& stack() { return count; }  // kNewTile and kStartingTile.
  u8 stack() const { return count; }
  // `points` is one of these.
  u8& points_left() { return points; }  // The work phase.
  u8 points_left() const { return points; }
  u8& chosen_cards() { return points; }   // kIncome, in version 1.
  u8& later_choices() { return points; }  // kIncomeCard: those of card or coin that follow.
};
static_assert(sizeof(State) == 320);

enum class Phase : u8 { kSetup, kTurnOfTheTide, kWork, kUpkeep, kHighTide, kSurge, kOver };

// A gain can bring the prompts of the work into the later phases.
inline Phase phase_of_prompt(const State& state) {
  switch (state.prompt) {
    case Prompt::kMarker:
    case Prompt::kFarmyard:
    case Prompt::kProgressToken:
    case Prompt::kStartingTile:
    case Prompt::kStartingDisplay:
    case Prompt::kStartingCard: return Phase::kSetup;
    case Prompt::kDiscard:
    case Prompt::kFloodBack: return Phase::kTurnOfTheTide;
    case Prompt::kFloodValue:
      return state.sea == kSeaSpaces ? Phase::kTurnOfTheTide : Phase::kUpkeep;
    case Prompt::kSellSheep:
    case Prompt::kBuySheep:
    case Prompt::kIncome:
    case Prompt::kIncomeCard: return Phase::kUpkeep;
    case Prompt::kOver: return Phase::kOver;
    default: return Phase::kWork;
  }
}

inline Phase phase_of(const State& state) {
  switch (state.occasion) {
    case Occasion::kUpkeep: return Phase::kUpkeep;
    case Occasion::kHighTide: return Phase::kHighTide;
    case Occasion::kSurge: return Phase::kSurge;
    default: return phase_of_prompt(state);
  }
}

// The tiles whose byte of State::tiles passes a test on sixteen at a time.
inline Tiles select_tiles(const State& state, auto&& test) {
  Tiles tiles = 0;
  for (int first = 0; first < kMaxTiles; first += kLanes) {
    tiles |= Tiles{lane_signs(test(load_lanes(&state.tiles[first])))} << first;
  }
  return tiles;
}

inline Tiles tiles_at(const State& state, u8 place) {
  return select_tiles(state, [place](Lanes places) { return places == every_lane(place); });
}

inline Tiles tiles_of(const State& state, int seat) {
  return select_tiles(state, [seat](Lanes places) {
    return (places & every_lane(-32)) == every_lane(tile_place(seat, 0));
  });
}

}  // namespace lowlands::tiefland
