// Frees a large container without making its owner, and so Ctrl-C, wait.
#pragma once

#include <exception>
#include <thread>
#include <utility>

#include "lowlands/base/bits.hpp"

namespace lowlands {

// Empties a container of about `nodes` allocations, whose destructors only free memory. Millions
// take seconds, so a thread of its own frees those.
template <class Container>
void discard(Container& container, i64 nodes) noexcept {
  constexpr i64 kFreedInAMoment = 1 << 18;
  Container unwanted = std::exchange(container, {});
  if (nodes <= kFreedInAMoment) return;
  try {
    std::thread([kept = std::move(unwanted)] {}).detach();
  } catch (const std::exception&) {
    return;  // The system has no thread to spare, and this one has freed them.
  }
}

}  // namespace lowlands
