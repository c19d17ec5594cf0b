#include "lowlands/engine/component_sets.hpp"

#include <algorithm>
#include <functional>

#include "lowlands/engine/catalog.hpp"

namespace lowlands {
namespace {

// Each subset of this many values is tried when a set is carried to another revision.
constexpr std::size_t kMostOpenValues = 6;

bool is_left_out(std::string_view key, bool is_root) {
  return key == "source" || key == "note" || (is_root && key == "set");
}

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
      if (is_left_out(key, is_root)) continue;
      hash += combine(hash_text(key), hash_values(value.items()[i], reword, false));
    }
    return mix(hash);
  }
  const Value& leaf = reword(value);
  return combine(static_cast<u64>(leaf.kind()),
                 hash_text(leaf.kind() == Value::Kind::kText ? leaf.text() : to_json(leaf)));
}

// A value that a set has from one revision, and what another revision has in its place.
struct Revised {
  const Value* own;
  const Value* other;
};

void find_revised(const ShippedSets& sets, const Value& own, const Value& from, const Value& to,
                  std::vector<Revised>& found) {
  if (sets.digest(from) == sets.digest(to)) return;
  const std::size_t size = from.items().size();
  const bool has_same_shape = size > 0 && to.items().size() == size && from.keys() == to.keys();
  if (!has_same_shape || own.kind() != from.kind()) {
    if (sets.digest(own) == sets.digest(from)) found.push_back({&own, &to});
    return;
  }
  const bool is_table = own.kind() == Value::Kind::kTable;
  if (!is_table && own.items().size() != size) return;
  for (std::size_t i = 0; i < size; ++i) {
    if (is_table && is_left_out(from.keys()[i], true)) continue;
    const int at = is_table ? Names(own.keys()).find(from.keys()[i]) : static_cast<int>(i);
    if (at >= 0) find_revised(sets, own.items()[at], from.items()[i], to.items()[i], found);
  }
}

Value revised(const Value& own, std::span<const Revised> values) {
  const auto found = std::ranges::find(values, &own, &Revised::own);
  if (found != values.end()) return *found->other;
  if (own.kind() == Value::Kind::kList) {
    return Value::list_of(own.items(), [&](const Value& item) { return revised(item, values); });
  }
  if (own.kind() != Value::Kind::kTable) return own;
  Value table = Value::table();
  for (std::size_t i = 0; i < own.keys().size(); ++i) {
    table.set(own.keys()[i], revised(own.items()[i], values));
  }
  return table;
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
  for (Set& set : sets_) set.digest = digest(set.tree);
}

void ShippedSets::learn_spellings(const Value& tree) {
  const auto learn = [this](const std::string& text) {
    if (text.find('\n') != std::string::npos || !words_.insert(text).second) return;
    spellings_[loose(text, Reach::kFold)].insert(text);
  };
  if (tree.kind() == Value::Kind::kText) learn(tree.text());
  for (const std::string& key : tree.keys()) learn(key);
  for (const Value& item : tree.items()) learn_spellings(item);
}

std::string_view ShippedSets::spelt(std::string_view text) const {
  const auto begins_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  if (words_.contains(text) || std::ranges::count_if(text, begins_character) <= 2) return text;
  const auto alike = spellings_.find(loose(text, Reach::kFold));
  if (alike == spellings_.end() || text.find('\n') != std::string_view::npos) return text;
  const std::set<std::string_view>& known = alike->second;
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

std::optional<Value> ShippedSets::on_other_revision(const Value& tree, u64 saved_digest) const {
  for (const Set& from : sets_) {
    for (const Set& to : sets_) {
      if (&from == &to || from.name != to.name) continue;
      std::vector<Revised> all;
      find_revised(*this, tree, from.tree, to.tree, all);
      // The owner may have typed some of these values, which then stay. Only the digest can tell.
      const std::size_t open = std::min(all.size(), kMostOpenValues);
      for (u64 typed = 0; !all.empty() && typed < u64{1} << open; ++typed) {
        std::vector<Revised> taken;
        for (std::size_t i = 0; i < all.size(); ++i) {
          if (i >= open || !has_bit(typed, static_cast<int>(i))) taken.push_back(all[i]);
        }
        Value other = revised(tree, taken);
        if (!was_saved_as(other, saved_digest)) continue;
        return digest(other) == to.digest ? to.tree : other;
      }
    }
  }
  return std::nullopt;
}

std::string ShippedSets::name_of(u64 digest) const {
  const auto set = std::ranges::find(sets_, digest, &Set::digest);
  return set == sets_.end() ? "custom" : set->full_name;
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
  const std::vector<std::string> known = texts_of(sets_, &Set::full_name);
  throw ComponentError(
      cat(game_, " has no component set ", quote(name), ": ", Names(known).advice(name)));
}

}  // namespace lowlands
