// The loops over a batch's rows that its kernels share.
#pragma once

#include <algorithm>
#include <atomic>

#include "lowlands/engine/kernels.hpp"

namespace lowlands {

// Handing a piece to another thread takes about a microsecond, which this many rows repay.
inline constexpr i64 kRowsAtOnce = 128;
// For every pass of a step, even one that only reads the heads: a row that changed threads between
// two passes would cost more than either.
inline constexpr i64 kStepsAtOnce = 256;

// A second thread needs a whole piece.
inline int threads_of(const BatchCall& call, i64 grain) {
  return call.rows.count < 2 * grain ? 1 : call.threads;
}

inline bool is_chosen(const u8* chosen, i64 index) {
  return chosen == nullptr || chosen[index] != 0;
}

void for_pieces(const BatchCall& call, i64 grain, const auto& work) {
  Stop stop(call.interrupted);
  parallel_for(call.rows.count, grain, threads_of(call, grain), stop, work);
}

void read_rows(const BatchCall& call, i64 grain, const auto& visit) {
  for_pieces(call, grain, [&](i64 begin, i64 end) {
    const Rows rows = call.rows;
    for (i64 i = begin; i < end; ++i) visit(static_cast<const Row&>(rows[i]), i);
  });
}

// The first row that fails the test, or the number of rows.
i64 first_failure(const BatchCall& call, i64 grain, const auto& passes) {
  std::atomic<i64> first = call.rows.count;
  for_pieces(call, grain, [&](i64 begin, i64 end) {
    const Rows rows = call.rows;
    i64 i = begin;
    if (begin > first) return;
    while (i < end && passes(rows[i], i)) ++i;
    for (i64 seen = first; i < std::min(end, seen);) first.compare_exchange_weak(seen, i);
  });
  return first;
}

void change_rows(const BatchCall& call, const Part& part, const auto& change) {
  Stop never;
  const int threads = threads_of(call, kStepsAtOnce);
  parallel_for(part.end - part.begin, kStepsAtOnce, threads, never, [&](i64 begin, i64 end) {
    const Rows rows = call.rows;
    for (i64 i = part.begin + begin, last = part.begin + end; i < last; ++i) {
      if (is_chosen(part.chosen, i)) change(rows[i], i);
    }
  });
}

}  // namespace lowlands
