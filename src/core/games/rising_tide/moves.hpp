// Move ids. Each verb has a run of ids, one for each thing that it can name.
#pragma once

#include "lowlands/games/rising_tide/cards.hpp"
#include "lowlands/kit/move_runs.hpp"

namespace lowlands::rising_tide {

enum class Verb : u8 {
  kPass,
  kDone,
  kDrive,
  kSail,
  kCharter,
  kReturn,
  kEmbark,
  kPump,
  kDike,
  kRemove,
  kBuild,
  kConstruct,
  kPopulate,
  kGive,
  kTake,
  kDirect,
  kSend,
  kReclaim,
  kPlay,
  kDiscard,
  kCard,
  kRegion,
  kSeat,
  // Chance outcomes.
  kDraw,
  kFail,
  kRole,
  kObjective,
  kEnd,
};

// `build` names a Building, plus this if a role builds it without a card.
inline constexpr int kFree = 2;

constexpr int subjects_of(Verb verb) {
  switch (verb) {
    case Verb::kDrive:
    case Verb::kCharter:
    case Verb::kReturn:
    case Verb::kEmbark:
    case Verb::kRegion: return kMaxSpaces;
    case Verb::kSail:
    case Verb::kFail: return kMaxLowRegions;
    case Verb::kPump: return kMaxBasins;
    case Verb::kDike:
    case Verb::kRemove: return kMaxLocations;
    case Verb::kBuild: return 2 * kFree;
    case Verb::kConstruct: return kMaxStructures;
    case Verb::kPopulate: return kRegionCapacity;
    case Verb::kGive:
    case Verb::kTake:
    case Verb::kDirect:
    case Verb::kSend:
    case Verb::kSeat: return kMaxPlayers;
    case Verb::kPlay: return kMaxEvents;
    case Verb::kDiscard:
    case Verb::kCard: return kStorm;
    case Verb::kDraw: return kStorm + 1;
    case Verb::kRole: return kMaxRoles;
    case Verb::kObjective: return kMaxObjectives;
    default: return 1;
  }
}

constexpr Verb verb_of(Move move) { return kMeanings<Verb>[move].verb; }

using Moves = MoveSet<move_of(Verb::kDraw)>;

constexpr void add_locations(Moves& moves, Verb verb, Locations locations) {
  moves.add_bits(move_of(verb), locations.low);
  moves.add_bits(move_of(verb, 64), locations.high);
}

}  // namespace lowlands::rising_tide
