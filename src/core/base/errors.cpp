#include "lowlands/base/errors.hpp"

#include <utility>

namespace lowlands {

void Problems::add(std::string problem) {
  if (++count_ <= kMostListed) listed_.push_back(std::move(problem));
}

std::string Problems::message() const {
  const std::string text = join(listed_, "; ");
  return count_ > listed_.size() ? cat(text, "; and ", count_ - listed_.size(), " more") : text;
}

}  // namespace lowlands
