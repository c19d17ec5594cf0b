// Moves and their consequences as data, for front ends that draw or word them in their own way.
#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "lowlands/base/value.hpp"

namespace lowlands {

// A kind is in snake case. The arguments are a table, whose values are spelt as in a position.
struct MoveInfo {
  std::string kind;
  Value arguments = Value::table();

  MoveInfo& with(std::string_view name, Value argument) {
    arguments.set(name, std::move(argument));
    return *this;
  }
  Value to_value() const { return Value::table({{"kind", kind}, {"arguments", arguments}}); }
};

// "build nothing" as "build_nothing".
inline std::string snake_case(std::string_view words) {
  std::string name(words);
  std::ranges::replace(name, ' ', '_');
  return name;
}

struct Event : MoveInfo {
  // Whom it concerns, or kNone for the table.
  int seat = kNone;
  // It calls the seats "seat 0" and so on. Only the step itself may have no words.
  std::string text;
};

// What one seat sees happen in one step: the move or outcome itself, and then what follows from it.
class Story {
 public:
  explicit Story(Event step) : events_{std::move(step)} {}

  Event& step() { return events_[0]; }
  // Where there is nothing to say, nothing has happened.
  void add(std::string kind, int seat, Value arguments, std::string text) {
    if (text.empty()) return;
    events_.push_back({{std::move(kind), std::move(arguments)}, seat, std::move(text)});
  }

  const std::vector<Event>& events() const { return events_; }
  std::string text() const {
    std::string whole;
    for (const Event& event : events_) whole += cat(whole.empty() ? "" : "; ", event.text);
    return whole;
  }
  Value to_value() const {
    return Value::list_of(events_, [](const Event& event) {
      return event.to_value()
          .set("seat", event.seat == kNone ? Value() : Value(event.seat))
          .set("text", event.text);
    });
  }

 private:
  std::vector<Event> events_;
};

}  // namespace lowlands
