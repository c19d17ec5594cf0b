// The component sets that come with a game, and the digests by which saved files name a set.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "lowlands/base/value.hpp"

namespace lowlands {

class ShippedSets {
 public:
  struct Set {
    std::string_view name;
    // As "standard@1".
    std::string full_name;
    int rules_version;
    Value tree;
    u64 digest = 0;
  };

  explicit ShippedSets(std::string_view game);
  ShippedSets(const ShippedSets&) = delete;
  ShippedSets& operator=(const ShippedSets&) = delete;

  // A name without a revision means the newest that came with those rules or earlier ones.
  // Null if there is no such set.
  const Set* find(std::string_view name, int rules_version) const;
  // The tree of that set, or else a ComponentError.
  const Value& tree(std::string_view name, int rules_version) const;
  // The full name of the set with this digest, or "custom".
  std::string name_of(u64 digest) const;

  // A key or text as the first sets of the game spell it, if one of theirs folds alike.
  std::string_view spelt(std::string_view text) const;
  // A hash of the values alone, each text as `spelt` gives it. Saved files carry it, so it can
  // never change.
  u64 digest(const Value& tree) const;
  // Whether a file with this digest may have been saved with the set as it was given. Release
  // 1.0.0 took the digest before the set was put into canonical spelling.
  bool was_saved_as(const Value& given, u64 saved_digest) const;
  // The set with that digest, if it is this one with its changes made to another revision.
  std::optional<Value> on_other_revision(const Value& tree, u64 saved_digest) const;

 private:
  void learn_spellings(const Value& tree);

  std::string_view game_;
  std::vector<Set> sets_;
  // The keys and texts of the first sets, and the same by their folded form. They point into
  // `sets_`.
  std::unordered_set<std::string_view> words_;
  std::unordered_map<std::string, std::set<std::string_view>> spellings_;
};

}  // namespace lowlands
