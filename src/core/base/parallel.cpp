#include "lowlands/base/parallel.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <utility>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

#include "lowlands/base/errors.hpp"

namespace lowlands {
namespace {

constexpr std::chrono::milliseconds kQuestionInterval{50};

}  // namespace

Stop::Stop(std::function<bool()> ask)
    : ask_(std::move(ask)),
      owner_(std::this_thread::get_id()),
      next_question_(std::chrono::steady_clock::now() + kQuestionInterval) {}

void Stop::check() {
  if (requested_.load(std::memory_order_relaxed)) throw Interrupted();
  if (!ask_ || std::this_thread::get_id() != owner_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_question_) return;
  next_question_ = now + kQuestionInterval;
  if (ask_()) {
    request();
    throw Interrupted();
  }
}

int cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  const unsigned present = std::thread::hardware_concurrency();
  return present > 0 ? static_cast<int>(present) : kMaxThreads;
}

int threads_for(i64 count, i64 grain, int threads) {
  if (threads < 1 || threads > kMaxThreads) {
    throw Error(cat("threads must be from 1 to ", kMaxThreads, ", not ", threads));
  }
  if (threads == 1 || count <= grain) return 1;
  return static_cast<int>(std::min<i64>(std::min(threads, cores()), (count + grain - 1) / grain));
}

void parallel_for(i64 count, i64 grain, int threads, Stop& stop,
                  const std::function<void(i64, i64)>& work) {
  const int wanted = threads_for(count, grain, threads) - 1;
  // The other threads may take every piece, and in a series of loops this one would never ask.
  if (wanted > 0) stop.check();
  std::atomic<i64> next{0};
  std::mutex mutex;
  std::condition_variable finished;
  std::exception_ptr failure;
  std::size_t done = 0;

  const auto guarded = [&](const auto& task) {
    try {
      task();
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
      stop.request();
    }
  };
  const auto take_pieces = [&] {
    while (next.load(std::memory_order_relaxed) < count) {
      stop.check();
      const i64 begin = next.fetch_add(grain);
      if (begin < count) work(begin, std::min(begin + grain, count));
    }
  };

  std::vector<std::thread> workers;
  workers.reserve(static_cast<std::size_t>(wanted));
  while (std::ssize(workers) < wanted) {
    try {
      workers.emplace_back([&] {
        guarded(take_pieces);
        const std::scoped_lock lock(mutex);
        ++done;
        finished.notify_one();
      });
    } catch (const std::system_error&) {
      break;  // The system has no more threads; fewer give the same result.
    }
  }
  guarded(take_pieces);

  // Only this thread can ask whether to stop, so it keeps asking while the others finish.
  std::unique_lock lock(mutex);
  while (!finished.wait_for(lock, kQuestionInterval, [&] { return done == workers.size(); })) {
    lock.unlock();
    guarded([&] { stop.check(); });
    lock.lock();
  }
  lock.unlock();
  for (std::thread& worker : workers) worker.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace lowlands
