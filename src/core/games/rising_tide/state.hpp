// A position of Rising Tide. Hands are open and the decks are kept as what the players know of
// them, so nothing in it is hidden.
#pragma once

#include <array>

#include "lowlands/games/rising_tide/cards.hpp"

namespace lowlands::rising_tide {

// The rulebook's steps of a turn. While a window is open, the phase is the one that goes on when it
// closes.
enum class Phase : u8 { kSetup, kActions, kPumps, kDraw, kStorms, kDikesFail, kWaterFlows, kOver };
inline constexpr int kPhases = 8;

// What the game is waiting for.
enum class Prompt : u8 {
  kNothing,
  // Chance.
  kObjective,
  kRole,
  kPlayerCard,
  kFailureCard,
  // The decisions of a turn.
  kAction,
  kEvent,
  kHandLimit,
  kFailingDike,
  // The details of a task.
  kPayment,
  kDike,
  kSpareDike,
  kSpareBuilding,
  kCube,
  kRegion,
  kSeat,
  kOtherSeat,
  kCard,
  kOtherCard,
};
inline constexpr int kPrompts = 19;

enum class Ending : u8 { kNotYet, kWon, kNoWaterCubes, kNoPlayerCards, kPopulationLoss };
inline constexpr int kEndings = 5;

enum Building : u8 { kPort, kStation };

// A task is whatever may take several decisions. It is a row of Components::tasks.
enum TaskId : u8 {
  kNoTask,
  kBuildDikeTask,
  kBuildPortTask,
  kBuildStationTask,
  kPopulateTask,
  kOperateTask,
  kDirectTask,
  kExtraDikeTask,
  kExtraCubeTask,
  kSendTask,
  kFirstStructureTask,
  kFirstEventTask = kFirstStructureTask + kMaxStructures,
  kTasks = kFirstEventTask + kMaxEvents,
};

// The task, or the Dike Failure card, under way: what has been chosen so far.
struct Pending {
  // Where dikes may still go, for a task that uses locations up.
  Locations targets;
  u8 task = kNoTask;
  // Pieces, cards or degradings to go.
  u8 left = 0;
  u8 region = kNone;
  u8 location = kNone;
  u8 seat = kNone;
  u8 other_seat = kNone;
  u8 card = kNone;
  u8 unused = 0;

  constexpr bool operator==(const Pending&) const = default;
};

struct PlayerDeck {
  // The Region cards that have not been seen, in whichever pile.
  Cards regions;
  // Face-up cards that lie on the piles, from the top down; then kNone.
  std::array<u8, kMaxRevealed> revealed{kNone, kNone, kNone, kNone, kNone, kNone, kNone, kNone};
  // The cards in each pile, its Storm included, from the top down; then 0.
  std::array<u8, kMaxStorms> piles{};
  // `events` of the unseen events are in the piles. The others are in the box.
  u16 unseen_events = 0;
  u8 events = 0;
  // Bit i: pile i still has its Storm.
  u8 storms = 0;
  u8 revealed_count = 0;
  // Revealed cards and piles together.
  u8 size = 0;
  u16 unused = 0;
};

struct State {
  // The board.
  Water water;
  Population population;
  // The low regions, which a closed sea joins.
  Basins low = 0;
  // For each basin, the neighbours that no dike parts from it.
  std::array<Basins, 32> open{};
  Locations diked;
  std::array<Spaces, 2> buildings{};

  // The cards.
  std::array<Cards, kMaxPlayers> hands{};
  Cards discards;
  PlayerDeck deck;
  // The Dike Failure deck from the bottom up. The order within a layer is unknown.
  std::array<Cards, kMaxLayers> layers{};
  Cards failure_discards;

  Pending pending;
  // Regions that gain nothing in this turn's Water Flows step.
  Basins shielded = 0;
  // The pumping stations that have run in this step.
  Basins operated = 0;

  std::array<u16, kMaxPlayers> events{};
  u16 discarded_events = 0;
  u16 objectives = 0;

  std::array<u8, kMaxLocations> dikes{};
  std::array<u8, kMaxPlayers> pawns{};
  std::array<u8, kMaxPlayers> roles{kNone, kNone, kNone, kNone, kNone};
  u8 water_supply = 0;
  u8 dike_supply = 0;
  u8 population_lost = 0;
  // The marker's space on the track, from 0.
  u8 sea_marker = 0;
  // A bit for each structure.
  u8 built = 0;
  u8 layer_count = 0;

  Phase phase = Phase::kSetup;
  Prompt prompt = Prompt::kNothing;
  Ending ending = Ending::kNotYet;
  // Whose turn it is, and who decides. They differ only for events and discards.
  u8 turn = 0;
  u8 actor = 0;
  // What is left of this turn.
  u8 actions = 0;
  u8 draws = 0;
  u8 storms = 0;
  u8 failures = 0;
  u8 sandbags = 0;
  std::array<u8, 6> unused{};

  // The regions, never seas, that hold water.
  constexpr Basins wet() const { return water.over[0] & low; }
  constexpr int hand_size(int seat) const { return hands[seat].size() + popcount(events[seat]); }
  // A bit for each card in a hand.
  u64 hand_cards(int seat) const {
    return hands[seat].regions() | (u64{events[seat]} << kFirstEvent);
  }

  constexpr void receive(int seat, int card) {
    if (card < kFirstEvent) {
      hands[seat].add(card);
    } else {
      events[seat] |= bit(card - kFirstEvent);
    }
  }
  constexpr void give_up(int seat, int card) {
    if (card < kFirstEvent) {
      hands[seat].remove(card);
    } else {
      events[seat] &= ~bit(card - kFirstEvent);
    }
  }
  constexpr void hand_over(int giver, int taker, int card) {
    give_up(giver, card);
    receive(taker, card);
  }
  constexpr void discard(int seat, int card) {
    give_up(seat, card);
    if (card < kFirstEvent) {
      discards.add(card);
    } else {
      discarded_events |= bit(card - kFirstEvent);
    }
  }
};

}  // namespace lowlands::rising_tide
