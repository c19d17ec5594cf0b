#include "lowlands/base/workers.hpp"

#include <system_error>
#include <thread>
#include <vector>

#if defined(__unix__) || defined(__APPLE__)
#include <pthread.h>
#endif

namespace lowlands {
namespace {

// Waking a thread takes tens of microseconds, so one stays awake between the calls of a loop.
constexpr std::chrono::microseconds kSpinning{400};
constexpr std::chrono::seconds kIdleLife{1};

struct Pool {
  std::mutex mutex;
  std::vector<Worker*> idle;
};

// It is never freed. The child of a fork has none of the threads, and one of them may have held a
// lock, so it forgets the pool.
std::atomic<Pool*> shared_pool{nullptr};

Pool& pool() {
  Pool* current = shared_pool.load();
  if (current != nullptr) return *current;
#if defined(__unix__) || defined(__APPLE__)
  pthread_atfork(nullptr, nullptr, [] { shared_pool.store(nullptr); });
#endif
  auto* fresh = new Pool;
  if (shared_pool.compare_exchange_strong(current, fresh)) return *fresh;
  delete fresh;
  return *current;
}

}  // namespace

Worker& Worker::hire() {
  Pool& workers = pool();
  const std::scoped_lock lock(workers.mutex);
  if (workers.idle.empty()) return *new Worker;
  Worker* worker = workers.idle.back();
  workers.idle.pop_back();
  return *worker;
}

void Worker::release() {
  Pool& workers = pool();
  const std::scoped_lock lock(workers.mutex);
  workers.idle.push_back(this);
}

void Worker::offer(const std::function<void(int)>& task, int place) {
  task_ = &task;
  place_ = place;
  {
    const std::scoped_lock lock(mutex_);
    status_.store(Status::kOffered);
    if (!has_thread_) {
      try {
        std::thread(&Worker::serve, this).detach();
        has_thread_ = true;
      } catch (const std::system_error&) {
        return;  // The system has no more threads, and the caller will do the work.
      }
    }
  }
  changed_.notify_all();
}

bool Worker::withdraw(std::chrono::milliseconds patience) {
  Status offered = Status::kOffered;
  if (status_.compare_exchange_strong(offered, Status::kIdle) || spin_until(Status::kIdle)) {
    return true;
  }
  std::unique_lock lock(mutex_);
  return changed_.wait_for(lock, patience, [this] { return status_ == Status::kIdle; });
}

bool Worker::spin_until(Status wanted) const {
  const auto end = std::chrono::steady_clock::now() + kSpinning;
  while (status_ != wanted) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::yield();
  }
  return true;
}

void Worker::serve() {
  for (;;) {
    if (!spin_until(Status::kOffered)) {
      std::unique_lock lock(mutex_);
      // An offer that is withdrawn before this thread wakes still sets it spinning for the next.
      if (status_ != Status::kOffered &&
          changed_.wait_for(lock, kIdleLife) == std::cv_status::timeout &&
          status_ != Status::kOffered) {
        has_thread_ = false;
        return;
      }
    }
    Status offered = Status::kOffered;
    if (!status_.compare_exchange_strong(offered, Status::kRunning)) continue;
    (*task_)(place_);
    {
      const std::scoped_lock lock(mutex_);
      status_.store(Status::kIdle);
    }
    changed_.notify_all();
  }
}

}  // namespace lowlands
