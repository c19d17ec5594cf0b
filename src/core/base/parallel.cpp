#include "lowlands/base/parallel.hpp"

#include <algorithm>
#include <exception>
#include <mutex>
#include <utility>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

#include "lowlands/base/errors.hpp"
#include "lowlands/base/workers.hpp"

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
  const int team = threads_for(count, grain, threads);
  if (team == 1) {
    for (i64 begin = 0; begin < count; begin += grain) {
      stop.check();
      work(begin, std::min(begin + grain, count));
    }
    return;
  }
  // The other threads may take every piece, and in a series of loops this one would never ask.
  stop.check();

  // Thread k owns the k-th run of pieces, so that its rows stay in its cache from one call to the
  // next, whatever their grains. When those are done, it helps with the others'.
  const i64 pieces = (count + grain - 1) / grain;
  const auto first_of = [&](int owner) {
    return pieces / team * owner + pieces % team * owner / team;
  };
  struct alignas(64) Share {
    std::atomic<i64> taken{0};
  };
  std::vector<Share> shares(team);
  std::mutex mutex;
  std::exception_ptr failure;
  const auto guarded = [&](const auto& task) {
    try {
      task();
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
      stop.request();
    }
  };
  const std::function<void(int)> take_pieces = [&](int place) {
    guarded([&] {
      for (int i = 0; i < team; ++i) {
        const int owner = (place + i) % team;
        const i64 first = first_of(owner);
        const i64 last = first_of(owner + 1);
        for (i64 piece = 0; (piece = first + shares[owner].taken++) < last;) {
          stop.check();
          work(piece * grain, std::min((piece + 1) * grain, count));
        }
      }
    });
  };

  std::vector<Worker*> workers;
  workers.reserve(team - 1);
  guarded([&] {
    for (int place = 1; place < team; ++place) {
      workers.emplace_back(&Worker::hire())->offer(take_pieces, place);
    }
  });
  take_pieces(0);
  for (Worker* worker : workers) {
    // Only this thread can ask whether to stop, so it keeps asking while the others finish.
    while (!worker->withdraw(kQuestionInterval)) guarded([&] { stop.check(); });
  }
  // The last to be released is the first to be hired, so each worker keeps its place.
  for (; !workers.empty(); workers.pop_back()) workers.back()->release();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace lowlands
