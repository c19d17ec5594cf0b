// The value tree that carries components, options, positions and views in and out of the core.
#pragma once

#include <concepts>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lowlands/base/bits.hpp"
#include "lowlands/base/text.hpp"

namespace lowlands {

class Value {
 public:
  // The numbers are the tags of the packed form.
  enum class Kind : u8 { kNull, kBoolean, kInteger, kReal, kText, kList, kTable };
  struct Entry;

  // Limits on a tree that comes from outside.
  static constexpr int kMaxDepth = 32;
  static constexpr int kMaxValues = 200'000;

  Value();
  Value(bool boolean);
  Value(std::integral auto integer) : Value(Kind::kInteger, static_cast<i64>(integer)) {}
  Value(double real);
  Value(std::string text);
  Value(std::string_view text);
  Value(const char* text);

  // Out of line, which keeps the many small writers quick to compile.
  Value(const Value&);
  Value(Value&&) noexcept;
  Value& operator=(const Value&);
  Value& operator=(Value&&) noexcept;
  ~Value();

  static Value list(std::initializer_list<Value> items = {});
  static Value table(std::initializer_list<Entry> entries = {});
  static Value list_of(const auto& range, auto&& convert) {
    Value items = list();
    for (const auto& item : range) items.push(convert(item));
    return items;
  }
  static Value list_of(const auto& range) {
    return list_of(range, [](const auto& item) { return Value(item); });
  }

  // Appends to a list.
  Value& push(Value item);
  // Appends to a table, which keeps its order. The key must be new.
  Value& set(std::string_view key, Value value);

  Kind kind() const { return kind_; }
  bool is_null() const { return kind_ == Kind::kNull; }
  // Each of these gives zero or nothing for a value of another kind.
  bool boolean() const { return kind_ == Kind::kBoolean && integer_ != 0; }
  i64 integer() const { return kind_ == Kind::kInteger ? integer_ : 0; }
  double real() const { return kind_ == Kind::kReal ? std::bit_cast<double>(integer_) : 0; }
  const std::string& text() const { return text_; }
  // A list's items, or a table's values in the order of its keys.
  const std::vector<Value>& items() const { return items_; }
  const std::vector<std::string>& keys() const { return keys_; }
  // The value under exactly this key, or null.
  const Value* find(std::string_view key) const;

 private:
  Value(Kind kind, i64 integer);

  Kind kind_;
  i64 integer_;
  std::string text_;
  std::vector<Value> items_;
  std::vector<std::string> keys_;
};

struct Value::Entry {
  std::string_view key;
  Value value;
};

// The names of the set bits.
inline Value name_list(u64 bits, const Names& names) {
  return Value::list_of(Bits(bits), [names](int index) { return names[index]; });
}
// The names of the indices that are not kNone.
inline Value name_list(std::span<const u8> indices, const Names& names) {
  Value list = Value::list();
  for (const u8 index : indices) {
    if (index != kNone) list.push(names[index]);
  }
  return list;
}
inline Value name_or_null(const Names& names, int index) {
  return index == kNone ? Value() : Value(names[index]);
}

std::string to_json(const Value& value);

// The packed form, the only one that the core reads: "LWLD", version byte 1, the tree, and
// `hash_bytes` of all that as 8 little-endian bytes. A value is its Kind as a byte, then
//   boolean, integer, real   a LEB128 number: 0 or 1, zigzag, or the IEEE 754 bits
//   text                     its length in LEB128, then UTF-8
//   list                     its length, then the values
//   table                    its length, then for each entry an untagged text and a value
std::string pack(const Value& value);
// Throws Error for anything that `pack` did not write.
Value unpack(std::string_view bytes);
// The tree alone, with no header or checksum, as the build embeds it.
Value unpack_tree(std::string_view bytes);

}  // namespace lowlands
