// The memory that a job may still allocate, shared by its threads.
#pragma once

#include <atomic>
#include <string>
#include <utility>

#include "lowlands/base/bits.hpp"
#include "lowlands/base/errors.hpp"

namespace lowlands {

class MemoryBudget {
 public:
  MemoryBudget(i64 bytes, std::string refusal) : left_(bytes), refusal_(std::move(refusal)) {}

  // It is called before allocating: Linux would grant the memory, and then kill the process.
  void take(i64 bytes) {
    if (left_.fetch_sub(bytes, std::memory_order_relaxed) < bytes) throw Error(refusal_);
  }
  void give_back(i64 bytes) { left_.fetch_add(bytes, std::memory_order_relaxed); }
  i64 left() const { return left_.load(std::memory_order_relaxed); }

 private:
  std::atomic<i64> left_;
  std::string refusal_;
};

}  // namespace lowlands
