// What the C header's handles hold.
#pragma once

#include "boundary.hpp"
#include "lowlands/lowlands.hpp"

// NOLINTBEGIN(readability-identifier-naming)
struct lowlands_game {
  lowlands::Game core;
};
struct lowlands_state {
  lowlands::State core;
};
struct lowlands_view {
  lowlands::View core;
};
// NOLINTEND(readability-identifier-naming)

namespace lowlands::boundary {

static_assert(LOWLANDS_CHANCE == kChance && LOWLANDS_TERMINAL == kTerminal &&
              LOWLANDS_ALL_SEEING == kAllSeeing && LOWLANDS_SPECTATOR == kSpectator &&
              LOWLANDS_NO_MOVE == kNoMove && LOWLANDS_UNSEEN == kUnseen);

inline const Game& own(const lowlands_game* game) { return given(game, "game").core; }
inline const State& own(const lowlands_state* state) { return given(state, "state").core; }
inline const View& own(const lowlands_view* view) { return given(view, "view").core; }

inline Chance chance_mode(int32_t chance) {
  if (chance == LOWLANDS_SAMPLED) return Chance::kSampled;
  if (chance == LOWLANDS_EXPLICIT) return Chance::kExplicit;
  throw Error(cat("chance must be LOWLANDS_SAMPLED or LOWLANDS_EXPLICIT, not ", chance));
}

// Whether the caller's callback, which may be NULL, wants a long job to end.
inline std::function<bool()> asking(int32_t (*stop)(void*), void* context) {
  return [=] { return stop != nullptr && stop(context) != 0; };
}

}  // namespace lowlands::boundary
