// Move ids. Each kind of move is a run of ids, one for each thing that it can name.
#pragma once

#include "lowlands/base/moves.hpp"
#include "lowlands/games/rising_tide/sets.hpp"

namespace lowlands::rising_tide {

enum class Kind : u8 {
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
};
inline constexpr int kKinds = 27;

// `build` names a Building, plus this if a role builds it without a card.
inline constexpr int kFree = 2;

inline constexpr std::array<int, kKinds> kKindSizes{
    1,                // pass
    1,                // done
    kMaxSpaces,       // drive
    kMaxLowRegions,   // sail
    kMaxSpaces,       // charter
    kMaxSpaces,       // return
    kMaxSpaces,       // embark
    kMaxBasins,       // pump
    kMaxLocations,    // dike
    kMaxLocations,    // remove
    2 * kFree,        // build
    kMaxStructures,   // construct
    kRegionCapacity,  // populate
    kMaxPlayers,      // give
    kMaxPlayers,      // take
    kMaxPlayers,      // direct
    kMaxPlayers,      // send
    1,                // reclaim
    kMaxEvents,       // play
    kStorm,           // discard
    kStorm,           // card
    kMaxSpaces,       // region
    kMaxPlayers,      // seat
    kStorm + 1,       // draw
    kMaxLowRegions,   // fail
    kMaxRoles,        // role
    kMaxObjectives,   // objective
};

inline constexpr auto kFirstIds = [] {
  std::array<Move, kKinds + 1> first{};
  for (int kind = 0; kind < kKinds; ++kind) first[kind + 1] = first[kind] + kKindSizes[kind];
  return first;
}();

constexpr Move id(Kind kind, int index = 0) { return kFirstIds[static_cast<int>(kind)] + index; }

inline constexpr int kMoveCount = id(Kind::kDraw);
inline constexpr int kIdCount = kFirstIds[kKinds];

struct Decoded {
  Kind kind;
  u8 index;
};
inline constexpr auto kDecoded = [] {
  std::array<Decoded, kIdCount> table{};
  for (int kind = 0; kind < kKinds; ++kind) {
    for (int index = 0; index < kKindSizes[kind]; ++index) {
      table[kFirstIds[kind] + index] = {static_cast<Kind>(kind), static_cast<u8>(index)};
    }
  }
  return table;
}();

using Moves = MoveSet<kMoveCount>;

constexpr void add_locations(Moves& moves, Kind kind, Locations locations) {
  moves.add_bits(id(kind), locations.low);
  moves.add_bits(id(kind, 64), locations.high);
}

}  // namespace lowlands::rising_tide
