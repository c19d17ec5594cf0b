#include "lowlands/base/value.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace lowlands {

Value::Value(Kind kind, i64 integer) : kind_(kind), integer_(integer) {}
Value::Value() : Value(Kind::kNull, 0) {}
Value::Value(bool boolean) : Value(Kind::kBoolean, static_cast<i64>(boolean)) {}
Value::Value(double real) : Value(Kind::kReal, std::bit_cast<i64>(real)) {}
Value::Value(std::string text) : kind_(Kind::kText), integer_(0), text_(std::move(text)) {}
Value::Value(std::string_view text) : Value(std::string(text)) {}
Value::Value(const char* text) : Value(std::string(text)) {}

Value::Value(const Value&) = default;
Value::Value(Value&&) noexcept = default;
Value& Value::operator=(const Value&) = default;
Value& Value::operator=(Value&&) noexcept = default;
Value::~Value() = default;

Value Value::list(std::initializer_list<Value> items) {
  Value value(Kind::kList, 0);
  value.items_ = items;
  return value;
}

Value Value::table(std::initializer_list<Entry> entries) {
  Value value(Kind::kTable, 0);
  value.items_.reserve(entries.size());
  value.keys_.reserve(entries.size());
  for (const Entry& entry : entries) value.set(entry.key, entry.value);
  return value;
}

Value& Value::push(Value item) {
  items_.push_back(std::move(item));
  return *this;
}

Value& Value::set(std::string_view key, Value value) {
  keys_.emplace_back(key);
  return push(std::move(value));
}

const Value* Value::find(std::string_view key) const {
  const auto found = std::ranges::find(keys_, key);
  return found == keys_.end() ? nullptr : &items_[found - keys_.begin()];
}

namespace {

void write_json_text(std::string_view text, std::string& json) {
  json += '"';
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (letter == '"' || letter == '\\') json += '\\';
    if (byte < ' ') {
      json += cat("\\u", to_hex(byte).substr(12));
    } else {
      json += letter;
    }
  }
  json += '"';
}

void write_json(const Value& value, std::string& json) {
  switch (value.kind()) {
    case Value::Kind::kNull: json += "null"; break;
    case Value::Kind::kBoolean: json += value.boolean() ? "true" : "false"; break;
    case Value::Kind::kInteger: json += std::to_string(value.integer()); break;
    case Value::Kind::kReal: {
      std::array<char, 32> digits{};
      json.append(digits.data(), std::to_chars(digits.data(), &digits.back(), value.real()).ptr);
      break;
    }
    case Value::Kind::kText: write_json_text(value.text(), json); break;
    case Value::Kind::kList:
    case Value::Kind::kTable: {
      const bool is_table = value.kind() == Value::Kind::kTable;
      json += is_table ? '{' : '[';
      for (std::size_t i = 0; i < value.items().size(); ++i) {
        if (i > 0) json += ',';
        if (is_table) {
          write_json_text(value.keys()[i], json);
          json += ':';
        }
        write_json(value.items()[i], json);
      }
      json += is_table ? '}' : ']';
    }
  }
}

}  // namespace

std::string to_json(const Value& value) {
  std::string json;
  write_json(value, json);
  return json;
}

}  // namespace lowlands
