// What the engine throws, and a list of problems for input that may have several.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "lowlands/base/bits.hpp"
#include "lowlands/base/text.hpp"

namespace lowlands {

// Bad input. The call that throws it has changed nothing.
struct Error : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};
struct IllegalMoveError : Error {
  using Error::Error;
};
struct InvalidStateError : Error {
  using Error::Error;
};
struct ComponentError : Error {
  using Error::Error;
};

// The caller asked a long job to stop.
struct Interrupted : std::runtime_error {
  Interrupted() : std::runtime_error("interrupted") {}
};

inline void require_within(std::string_view what, i64 number, i64 low, i64 high) {
  if (number >= low && number <= high) return;
  throw Error(cat(what, " must be from ", low, " to ", high, ", not ", number));
}

// The index of a name. The error for an unknown one is `lead`, the name and advice.
inline int require_among(const Names& names, std::string_view name, std::string_view lead) {
  if (const int index = names.find(name); index >= 0) return index;
  throw Error(cat(lead, quote(name), ": ", names.advice(name)));
}

class Problems {
 public:
  // A problem reads "field: cause".
  void add(std::string problem) {
    if (++count_ <= kMostListed) listed_.push_back(std::move(problem));
  }

  // The text is built only on failure, so a checker is cheap enough to run after every move.
  bool require(bool holds, const auto&... problem) {
    if (!holds) [[unlikely]] {
      add(cat(problem...));
    }
    return holds;
  }
  // A `require` whose problems all begin with this path.
  auto under(auto... path) {
    return [=, this](bool holds, const auto&... rest) {
      return this->require(holds, path..., rest...);
    };
  }

  bool empty() const { return count_ == 0; }
  // Further problems are only counted.
  bool is_full() const { return count_ >= kMostListed; }
  // All of them on one line.
  std::string message() const {
    const std::string text = join(listed_, "; ");
    return count_ > listed_.size() ? cat(text, "; and ", count_ - listed_.size(), " more") : text;
  }

 private:
  static constexpr std::size_t kMostListed = 50;
  std::vector<std::string> listed_;
  std::size_t count_ = 0;
};

}  // namespace lowlands
