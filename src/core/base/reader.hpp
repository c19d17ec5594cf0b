// Checked reading of a value tree that came from outside.
//
// A read never throws. It notes the problem under the field's path and returns a harmless value
// (the lower bound, the first choice, the shortest list), so that one pass finds every problem.
// Keys and choices are matched by `Names::find`. A key that nothing read is a problem too.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "lowlands/base/errors.hpp"
#include "lowlands/base/value.hpp"

namespace lowlands {

class Reader;

class Document {
 public:
  // What is being read decides which error is thrown. Components may have `source` and `note`
  // in any table.
  enum class Subject : u8 { kOptions, kComponents, kState };

  // Gives the usual spelling of a name, or else the name itself.
  using Spelling = std::function<std::string_view(std::string_view)>;

  Document(const Value& tree, Subject subject, Spelling spelling = {})
      : tree_(tree), subject_(subject), spelling_(std::move(spelling)) {}

  Reader root();
  Problems& problems() { return problems_; }
  void stop_if_failed() const;
  // Notes the keys that nothing read, and throws if there was any problem.
  void finish();
  // A component set in canonical spelling: each key, name and number as the read that matched it
  // has it, and no null.
  Value canonical() const { return canonical(tree_); }

 private:
  friend class Reader;
  // As Names::find, but a table's keys are folded once however many look-ups miss.
  int find_key(const Value& table, std::string_view key);
  const std::vector<std::string>& folded_keys(const Value& table);
  void note_unread(const Value& value, const std::string& path);
  std::string why_unread(const Value& table, std::size_t index);
  void note_key(const Value& item, std::string_view key);
  Value canonical(const Value& value) const;

  const Value& tree_;
  Subject subject_;
  Spelling spelling_;
  Problems problems_;
  std::unordered_set<const Value*> reached_;
  std::unordered_set<const Value*> opened_;
  // The keys that were looked for in a table and not found: what an unknown key may have meant.
  std::unordered_map<const Value*, std::vector<std::string>> lacking_;
  std::unordered_map<const Value*, std::vector<std::string>> folded_;
  // What the reads of a component set matched: the key of a table's item, and a value itself.
  std::unordered_map<const Value*, std::string> own_keys_;
  std::unordered_map<const Value*, Value> own_values_;
};

class Reader {
 public:
  // A key that must be there.
  Reader operator[](std::string_view key) const;
  // A key that may be missing or null. Reads of an absent value give their harmless value and
  // note nothing, so `optional("coins").integer(0, 99)` defaults to 0.
  Reader optional(std::string_view key) const;
  bool present() const { return value_ != nullptr; }
  // The value as it was given, or null if it is absent. Looking at it does not count as a read.
  const Value* given() const { return value_; }
  // kNull for an absent value.
  Value::Kind kind() const { return present() ? value_->kind() : Value::Kind::kNull; }

  bool boolean() const;
  // 3.0 is 3.
  int integer(int low, int high) const;
  int integer_or(int fallback, int low, int high) const {
    return present() ? integer(low, high) : fallback;
  }
  u8 byte(int low = 0, int high = 255) const { return static_cast<u8>(integer(low, high)); }
  // A multiple of one half from `low` to `high`, doubled.
  int halves(int low, int high) const;
  std::string text() const;
  // Trimmed text for people to read: 1 to 60 bytes on one line, with no control character.
  std::string name() const;
  // A row of a diagram, with capital letters and plain blanks. Each of `joiners` counts as a blank
  // where it stands between two marks.
  std::string diagram_row(std::string_view joiners = {}) const;
  // The index of the name given.
  int choice(const Names& names) const { return choice_or(0, names); }
  // The same, with `fallback` for an absent value or an unknown name.
  int choice_or(int fallback, const Names& names) const;

  // Always from `least` to `most` readers.
  std::vector<Reader> list(int least, int most) const;
  // The same, of tables that each have a `name` of their own. They fill `names`, which is empty.
  std::vector<Reader> named_list(int least, int most, std::vector<std::string>& names) const;
  // A table's entries, with each key's index in `names`.
  std::vector<std::pair<int, Reader>> entries(const Names& names) const;
  // A list of different names, as a bit for each. There are at most 64 names.
  u64 name_set(const Names& names) const;
  // A list of as many different names as `chosen` holds, which stays as it is for an absent value.
  void distinct_choices(const Names& names, std::span<u8> chosen) const;

  // Says how the canonical set spells this value. The reads above do so themselves.
  void respell(Value own) const;

  const std::string& path() const { return path_; }
  // Notes "path: cause", unless the value is absent.
  void fail(std::string_view cause) const;
  bool require(bool holds, const auto&... cause) const {
    if (!holds) fail(cat(cause...));
    return holds;
  }
  // Throws if the document has a problem. Call it before relying on what was read as a whole.
  void stop_if_failed() const { document_->stop_if_failed(); }

 private:
  friend class Document;
  Reader(Document& document, const Value* value, std::string path)
      : document_(&document), value_(value), path_(std::move(path)) {}

  bool expect(Value::Kind kind) const;
  const Value* look_up(std::string_view key) const;

  Document* document_;
  const Value* value_;
  std::string path_;
};

// Each reader with its index, as `entries` gives them.
std::vector<std::pair<int, Reader>> numbered(std::vector<Reader> readers, int first = 0);

}  // namespace lowlands
