#include "lowlands/engine/component_sets.hpp"

#include <algorithm>
#include <functional>

#include "lowlands/engine/catalog.hpp"

namespace lowlands {
namespace {

u64 hash_text(std::string_view text) { return hash_bytes(text.data(), text.size()); }

// `reword` gives what stands for each key, text and number.
u64 hash_values(const Value& value, const auto& reword, bool is_root = true) {
  auto hash = static_cast<u64>(value.kind());
  if (value.kind() == Value::Kind::kList) {
    for (const Value& item : value.items()) hash = combine(hash, hash_values(item, reword, false));
    return hash;
  }
  if (value.kind() == Value::Kind::kTable) {
    for (std::size_t i = 0; i < value.keys().size(); ++i) {
      const std::string key = fold(reword(Value(value.keys()[i])).text());
      if (key == "source" || key == "note" || (is_root && key == "set")) continue;
      hash += combine(hash_text(key), hash_values(value.items()[i], reword, false));
    }
    return mix(hash);
  }
  const Value leaf = reword(value);
  return combine(static_cast<u64>(leaf.kind()),
                 hash_text(leaf.kind() == Value::Kind::kText ? leaf.text() : to_json(leaf)));
}

}  // namespace

ShippedSets::ShippedSets(std::string_view game) : game_(game) {
  for (const ShippedSet& set : shipped_sets()) {
    if (set.game != game) continue;
    sets_.push_back(
        {set.name, cat(set.name, '@', set.revision), set.rules_version, unpack_tree(set.tree)});
  }
  // A later revision must not change the digest of a set that exists.
  for (const Set& set : sets_) {
    if (set.full_name.ends_with("@1") && set.rules_version == 1) learn_spellings(set.tree);
  }
}

void ShippedSets::learn_spellings(const Value& tree) {
  const auto learn = [this](const std::string& text) {
    if (text.find('\n') == std::string::npos) spellings_[loose(text, Reach::kFold)].insert(text);
  };
  if (tree.kind() == Value::Kind::kText) learn(tree.text());
  for (const std::string& key : tree.keys()) learn(key);
  for (const Value& item : tree.items()) learn_spellings(item);
}

std::string_view ShippedSets::spelt(std::string_view text) const {
  const auto begins_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  if (std::ranges::count_if(text, begins_character) <= 2) return text;
  const auto alike = spellings_.find(loose(text, Reach::kFold));
  if (alike == spellings_.end() || text.find('\n') != std::string_view::npos) return text;
  const std::set<std::string_view>& known = alike->second;
  if (known.contains(text)) return text;
  const std::string plain = with_plain_blanks(text);
  const auto bare = known.find(trimmed(plain));
  return bare != known.end() ? *bare : *known.begin();
}

u64 ShippedSets::digest(const Value& tree) const {
  return hash_values(tree, [this](const Value& leaf) {
    return leaf.kind() == Value::Kind::kText ? Value(spelt(leaf.text())) : leaf;
  });
}

bool ShippedSets::was_saved_as(const Value& given, u64 saved_digest) const {
  return digest(given) == saved_digest || hash_values(given, std::identity()) == saved_digest;
}

Value ShippedSets::rebased(const Value& own, const Value& from, const Value& to,
                           bool splits_lists) const {
  if (digest(from) == digest(to)) return own;
  if (digest(own) == digest(from)) return to;
  if (own.kind() != from.kind() || own.kind() != to.kind()) return own;
  const std::size_t size = own.items().size();
  if (own.kind() == Value::Kind::kTable) {
    Value table = Value::table();
    for (std::size_t i = 0; i < size; ++i) {
      const std::string_view key = own.keys()[i];
      const int before = Names(from.keys()).find(key);
      const int after = Names(to.keys()).find(key);
      table.set(key, before < 0 || after < 0 ? own.items()[i]
                                             : rebased(own.items()[i], from.items()[before],
                                                       to.items()[after], splits_lists));
    }
    return table;
  }
  const bool are_aligned = size > 0 && from.items().size() == size && to.items().size() == size;
  if (!are_aligned || (!splits_lists && own.items()[0].kind() != Value::Kind::kTable)) return own;
  Value list = Value::list();
  for (std::size_t i = 0; i < size; ++i) {
    list.push(rebased(own.items()[i], from.items()[i], to.items()[i], splits_lists));
  }
  return list;
}

std::optional<Value> ShippedSets::on_other_revision(const Value& tree, u64 saved_digest) const {
  for (const Set& from : sets_) {
    for (const Set& to : sets_) {
      if (&from == &to || from.name != to.name) continue;
      for (const bool splits_lists : {false, true}) {
        Value other = rebased(tree, from.tree, to.tree, splits_lists);
        if (was_saved_as(other, saved_digest)) return other;
      }
    }
  }
  return std::nullopt;
}

const ShippedSets::Set* ShippedSets::with_values(const Value& tree) const {
  const auto reword = [this](const Value& leaf) {
    if (leaf.kind() == Value::Kind::kInteger) return Value(static_cast<double>(leaf.integer()));
    return leaf.kind() == Value::Kind::kText ? Value(spelt(leaf.text())) : leaf;
  };
  const u64 wanted = hash_values(tree, reword);
  for (const Set& set : sets_) {
    if (hash_values(set.tree, reword) == wanted) return &set;
  }
  return nullptr;
}

const ShippedSets::Set* ShippedSets::find(std::string_view name, int rules_version) const {
  const std::string wanted = loose(name);
  const Set* found = nullptr;
  for (const Set& set : sets_) {
    const bool is_meant = wanted == loose(set.name) && set.rules_version <= rules_version;
    if (is_meant || wanted == loose(set.full_name)) found = &set;
  }
  return found;
}

const Value& ShippedSets::tree(std::string_view name, int rules_version) const {
  if (const Set* set = find(name, rules_version)) return set->tree;
  static const Value kNoComponents = Value::table();
  if (sets_.empty() && name == "standard") return kNoComponents;
  std::vector<std::string_view> known;
  known.reserve(sets_.size());
  for (const Set& set : sets_) known.push_back(set.full_name);
  throw ComponentError(
      cat(game_, " has no component set ", quote(name), ": ", Names(known).advice(name)));
}

}  // namespace lowlands
