// Threads that are kept between jobs, since starting one costs as much as stepping a thousand rows.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>

namespace lowlands {

// A worker is never destroyed and its thread is detached, so the process may exit at any time. The
// thread ends when it has long been idle, and the child of a fork starts with no workers.
class Worker {
 public:
  // It is the caller's alone until `release`.
  static Worker& hire();
  void release();

  // The worker may run `task(place)`, which must not throw, or may not get to it before `withdraw`.
  void offer(const std::function<void(int)>& task, int place);
  // True once the task has ended or will never begin. It waits about this long at the most.
  bool withdraw(std::chrono::milliseconds patience);

 private:
  enum class Status : unsigned char { kIdle, kOffered, kRunning };

  void serve();
  // Whether the status came to be `wanted` within a moment.
  bool spin_until(Status wanted) const;

  std::atomic<Status> status_{Status::kIdle};
  const std::function<void(int)>* task_ = nullptr;
  int place_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool has_thread_ = false;
};

}  // namespace lowlands
