// A parallel loop that can be interrupted.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <thread>

#include "lowlands/base/bits.hpp"

namespace lowlands {

inline constexpr int kMaxThreads = 256;

// Lets the caller of a long job stop it. `ask` runs only on the thread that made the Stop, at most
// every 50 ms, and returns true to stop.
class Stop {
 public:
  explicit Stop(std::function<bool()> ask = {});

  // Throws Interrupted once a stop is wanted. It reads the clock: call it every 10 µs or less
  // often.
  void check();
  void request() { requested_.store(true, std::memory_order_relaxed); }

  // A search that is cancelled throws nothing, and soon gives its best so far. Any thread may call.
  void cancel() { cancelled_.store(true, std::memory_order_relaxed); }
  bool is_cancelled() const { return cancelled_.load(std::memory_order_relaxed); }

 private:
  std::function<bool()> ask_;
  std::thread::id owner_;
  std::chrono::steady_clock::time_point next_question_;
  std::atomic<bool> requested_{false};
  std::atomic<bool> cancelled_{false};
};

// The processors that this thread may run on.
int cores();

// How many threads a loop runs on. More than the cores would gain nothing, and would keep the one
// thread that can ask whether to stop waiting for its turn.
int threads_for(i64 count, i64 grain, int threads);

// Calls work(begin, end) over [0, count) in pieces of `grain`, on up to `threads` threads. The
// pieces do not depend on the number of threads. The first exception stops the rest and is
// rethrown.
void parallel_for(i64 count, i64 grain, int threads, Stop& stop,
                  const std::function<void(i64, i64)>& work);

}  // namespace lowlands
