#include "lowlands/base/reader.hpp"

#include <algorithm>
#include <cmath>

namespace lowlands {
namespace {

constexpr NameList<7> kKindNames{"nothing", "true or false", "a whole number", "a number",
                                 "text",    "a list",        "a table"};
constexpr NameList<2> kRemarks{"source", "note"};
constexpr NameList<3> kSources{"rulebook", "published", "estimated"};
constexpr int kMostUnknownKeys = 50;

std::string found(const Value& value) {
  if (value.kind() == Value::Kind::kText) return quote(value.text());
  if (value.kind() < Value::Kind::kText) return to_json(value);
  return std::string(kKindNames[static_cast<int>(value.kind())]);
}

// As 3.0. Past 2^53 a double no longer holds every whole number.
bool is_whole(const Value& value) {
  return value.kind() == Value::Kind::kReal && std::abs(value.real()) < 0x1p53 &&
         value.real() == std::trunc(value.real());
}

std::string unquoted(std::string_view text) {
  const std::string shown = quote(text);
  return shown.substr(1, shown.size() - 2);
}

std::string key_path(const std::string& path, std::string_view key) {
  return path.empty() ? std::string(key) : cat(path, '.', key);
}

// An entry with a name is easier to find by it than by its index.
std::string item_path(const std::string& path, const Value& item, std::size_t index) {
  const Value* name = item.find("name");
  if (name != nullptr && !name->text().empty()) return key_path(path, unquoted(name->text()));
  return cat(path, '[', index, ']');
}

std::string_view own_spelling(const Names& names, std::string_view name) {
  const int index = names.find(name);
  return index < 0 ? name : names[index];
}

// A source is a word, or a table with a word for each of these keys.
Value canonical_source(const Value& source, const Names& keys) {
  if (source.kind() == Value::Kind::kText) return own_spelling(kSources, source.text());
  if (source.kind() != Value::Kind::kTable || std::ssize(source.keys()) > kMostUnknownKeys) {
    return source;
  }
  Value table = Value::table();
  for (std::size_t i = 0; i < source.keys().size(); ++i) {
    table.set(own_spelling(keys, source.keys()[i]), canonical_source(source.items()[i], keys));
  }
  return table;
}

}  // namespace

Reader Document::root() { return {*this, &tree_, ""}; }

void Document::stop_if_failed() const {
  if (problems_.empty()) return;
  switch (subject_) {
    case Subject::kComponents: throw ComponentError(problems_.message());
    case Subject::kState: throw InvalidStateError(problems_.message());
    case Subject::kOptions: throw Error(cat("option ", problems_.message()));
  }
}

void Document::finish() {
  if (tree_.kind() == Value::Kind::kTable) opened_.insert(&tree_);
  note_unread(tree_, "");
  stop_if_failed();
}

const std::vector<std::string>& Document::folded_keys(const Value& table) {
  std::vector<std::string>& keys = folded_[&table];
  while (keys.size() < table.keys().size()) keys.push_back(loose(table.keys()[keys.size()]));
  return keys;
}

int Document::find_key(const Value& table, std::string_view key) {
  const auto index_in = [](const std::vector<std::string>& keys, std::string_view wanted) {
    const auto at = std::ranges::find(keys, wanted);
    return at == keys.end() ? -1 : static_cast<int>(at - keys.begin());
  };
  const int exact = index_in(table.keys(), key);
  return exact >= 0 ? exact : index_in(folded_keys(table), loose(key));
}

std::string Document::why_unread(const Value& table, std::size_t index) {
  if (problems_.is_full()) return {};
  const std::vector<std::string>& keys = folded_keys(table);
  const std::string& key = keys[index];
  for (std::size_t i = 0; i < index; ++i) {
    if (keys[i] == key && reached_.contains(&table.items()[i])) return "given twice";
  }
  const auto lacking = lacking_.find(&table);
  if (lacking == lacking_.end() || subject_ == Subject::kOptions) return "unknown";
  return cat("unknown, ", Names(lacking->second).advice(key));
}

void Document::note_unread(const Value& value, const std::string& path) {
  if (!opened_.contains(&value)) return;
  u64 remarks = 0;
  for (std::size_t i = 0; i < value.items().size(); ++i) {
    const Value& item = value.items()[i];
    if (value.kind() == Value::Kind::kList) {
      if (!item.items().empty()) note_unread(item, item_path(path, item, i));
      continue;
    }
    const std::string& key = value.keys()[i];
    if (reached_.contains(&item)) {
      if (!item.items().empty()) note_unread(item, key_path(path, unquoted(key)));
    } else if (const int remark = Names(kRemarks).find(key);
               subject_ == Subject::kComponents && remark >= 0 && !has_bit(remarks, remark)) {
      remarks |= bit(remark);
      reached_.insert(&item);
      note_key(item, kRemarks[remark]);
    } else {
      problems_.add(cat(key_path(path, unquoted(key)), ": ", why_unread(value, i)));
    }
  }
}

void Document::note_key(const Value& item, std::string_view key) {
  if (subject_ == Subject::kComponents) own_keys_[&item] = key;
}

Value Document::canonical(const Value& value) const {
  if (const auto own = own_values_.find(&value); own != own_values_.end()) return own->second;
  if (value.kind() == Value::Kind::kList) {
    return Value::list_of(value.items(), [this](const Value& item) { return canonical(item); });
  }
  if (value.kind() != Value::Kind::kTable) return value;
  std::vector<std::string> keys = value.keys();
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto own = own_keys_.find(&value.items()[i]);
    if (own != own_keys_.end()) keys[i] = own->second;
  }
  Value table = Value::table();
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Value& item = value.items()[i];
    if (item.is_null()) continue;
    const bool is_source = keys[i] == "source" && opened_.contains(&value);
    table.set(keys[i], is_source ? canonical_source(item, keys) : canonical(item));
  }
  return table;
}

void Reader::respell(Value own) const {
  if (present() && document_->subject_ == Document::Subject::kComponents) {
    document_->own_values_[value_] = std::move(own);
  }
}

void Reader::fail(std::string_view cause) const {
  if (present()) document_->problems_.add(path_.empty() ? cat(cause) : cat(path_, ": ", cause));
}

bool Reader::expect(Value::Kind kind) const {
  if (!present()) return false;
  if (value_->kind() != kind) {
    // A table is asked for once for each of its keys, and is one problem.
    if (!document_->opened_.insert(value_).second) return false;
    for (const Value& item : value_->items()) document_->reached_.insert(&item);
    fail(cat("expected ", kKindNames[static_cast<int>(kind)], ", found ", found(*value_)));
    return false;
  }
  if (kind >= Value::Kind::kList) document_->opened_.insert(value_);
  return true;
}

const Value* Reader::look_up(std::string_view key) const {
  if (!expect(Value::Kind::kTable)) return nullptr;
  const int index = document_->find_key(*value_, key);
  if (index < 0) {
    std::vector<std::string>& lacking = document_->lacking_[value_];
    if (std::ranges::find(lacking, key) == lacking.end()) lacking.emplace_back(key);
    return nullptr;
  }
  const Value* item = &value_->items()[index];
  document_->reached_.insert(item);
  document_->note_key(*item, key);
  return item;
}

Reader Reader::operator[](std::string_view key) const {
  Reader item(*document_, look_up(key), key_path(path_, key));
  if (!item.present() && kind() == Value::Kind::kTable) {
    document_->problems_.add(cat(item.path_, ": missing"));
  }
  return item;
}

Reader Reader::optional(std::string_view key) const {
  const Value* item = look_up(key);
  return {*document_, item != nullptr && item->is_null() ? nullptr : item, key_path(path_, key)};
}

bool Reader::boolean() const { return expect(Value::Kind::kBoolean) && value_->boolean(); }

int Reader::integer(int low, int high) const {
  const bool has_point = present() && is_whole(*value_);
  if (!has_point && !expect(Value::Kind::kInteger)) return low;
  const i64 number = has_point ? static_cast<i64>(value_->real()) : value_->integer();
  if (has_point) respell(number);
  if (number >= low && number <= high) return static_cast<int>(number);
  fail(low == high ? cat("expected ", low, ", found ", number)
                   : cat("expected ", low, " to ", high, ", found ", number));
  return low;
}

int Reader::halves(int low, int high) const {
  if (kind() != Value::Kind::kReal || is_whole(*value_)) return 2 * integer(low, high);
  const double doubled = 2 * value_->real();
  if (doubled >= 2 * low && doubled <= 2 * high && doubled == static_cast<int>(doubled)) {
    return static_cast<int>(doubled);
  }
  fail(cat("expected a multiple of 0.5 from ", low, " to ", high, ", found ", found(*value_)));
  return 2 * low;
}

std::string Reader::text() const { return expect(Value::Kind::kText) ? value_->text() : ""; }

std::string Reader::name() const {
  if (!expect(Value::Kind::kText)) return "?";
  std::string given = with_plain_blanks(value_->text());
  if (document_->spelling_) given = std::string(document_->spelling_(given));
  given = std::string(trimmed(given));
  respell(given);
  if (!fold(given).empty() && unquoted(given) == given) return given;
  fail(cat("expected a name of 1 to 60 bytes on one line, found ", found(*value_)));
  return "?";
}

std::string Reader::diagram_row(std::string_view joiners) const {
  std::string row = with_plain_blanks(text());
  for (char& letter : row) {
    if (trimmed({&letter, 1}).empty()) letter = ' ';
    if (letter >= 'a' && letter <= 'z') letter -= 'a' - 'A';
  }
  for (std::size_t start = 0, end = 0; start < row.size(); start = end + 1) {
    end = std::min(row.find(' ', start), row.size());
    if (std::string_view(row).substr(0, end).find_first_not_of(joiners, start) >= end) continue;
    for (std::size_t at = start; at < end; ++at) {
      if (joiners.find(row[at]) != std::string_view::npos) row[at] = ' ';
    }
  }
  respell(row);
  return row;
}

int Reader::choice_or(int fallback, const Names& names) const {
  if (!expect(Value::Kind::kText)) return fallback;
  const int index = names.find(value_->text());
  if (index < 0) fail(cat(found(*value_), " is unknown, ", names.advice(value_->text())));
  if (index >= 0) respell(names[index]);
  return index < 0 ? fallback : index;
}

std::vector<Reader> Reader::list(int least, int most) const {
  std::vector<Reader> readers;
  if (expect(Value::Kind::kList)) {
    const std::vector<Value>& items = value_->items();
    const auto size = static_cast<int>(items.size());
    if (size < least || size > most) {
      fail(cat("expected ", least == most ? "" : cat(least, " to "),
               counted(most, "entry", "entries"), ", found ", size));
    }
    for (int i = 0; i < std::min(size, most); ++i) {
      readers.push_back({*document_, &items[i], item_path(path_, items[i], i)});
    }
  }
  while (std::ssize(readers) < least) readers.push_back({*document_, nullptr, path_});
  return readers;
}

std::vector<Reader> Reader::named_list(int least, int most, std::vector<std::string>& names) const {
  std::vector<Reader> tables = list(least, most);
  for (const Reader& table : tables) {
    const Reader field = table["name"];
    std::string name = field.name();
    field.require(name == "?" || !Names(names).has(name), "another entry has this name");
    names.push_back(std::move(name));
  }
  return tables;
}

std::vector<std::pair<int, Reader>> Reader::entries(const Names& names) const {
  std::vector<std::pair<int, Reader>> result;
  if (!expect(Value::Kind::kTable)) return result;
  // Finding the nearest name is slow, so a table that is far too long gets no advice.
  if (std::ssize(value_->keys()) > names.size() + kMostUnknownKeys) {
    fail(cat("expected at most ", counted(names.size(), "entry", "entries"), ", found ",
             value_->keys().size()));
    document_->opened_.erase(value_);
    return result;
  }
  for (std::size_t i = 0; i < value_->keys().size(); ++i) {
    const std::string& key = value_->keys()[i];
    const int index = names.find(key);
    if (index < 0 && Names(kRemarks).find(key) >= 0) continue;
    document_->reached_.insert(&value_->items()[i]);
    if (index < 0) {
      fail(cat(quote(key), " is unknown, ", names.advice(key)));
    } else if (std::ranges::count(result, index, &std::pair<int, Reader>::first) > 0) {
      document_->problems_.add(cat(key_path(path_, unquoted(key)), ": given twice"));
    } else {
      document_->note_key(value_->items()[i], names[index]);
      result.emplace_back(index,
                          Reader(*document_, &value_->items()[i], key_path(path_, names[index])));
    }
  }
  return result;
}

u64 Reader::name_set(const Names& names) const {
  u64 set = 0;
  for (const Reader& item : list(0, names.size())) {
    const int index = item.choice_or(-1, names);
    if (index < 0) continue;
    item.require(!has_bit(set, index), quote(names[index]), " is listed twice");
    set |= bit(index);
  }
  return set;
}

void Reader::distinct_choices(const Names& names, std::span<u8> chosen) const {
  if (!present()) return;
  const auto size = static_cast<int>(chosen.size());
  for (const auto& [i, name] : numbered(list(size, size))) chosen[i] = name.choice(names);
  stop_if_failed();
  name_set(names);  // This refuses a name that is given twice.
}

std::vector<std::pair<int, Reader>> numbered(std::vector<Reader> readers, int first) {
  std::vector<std::pair<int, Reader>> result;
  result.reserve(readers.size());
  for (Reader& reader : readers) result.emplace_back(first++, std::move(reader));
  return result;
}

}  // namespace lowlands
