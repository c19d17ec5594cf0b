// The games and component sets that are built in. The build generates both lists.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "lowlands/engine/engine.hpp"

namespace lowlands {

struct CatalogEntry {
  Traits traits;
  std::unique_ptr<Engine> (*make)(const Settings& settings);
};
std::vector<CatalogEntry> catalog();
// Throws Error for an unknown name.
CatalogEntry find_game(std::string_view name);

struct ShippedSet {
  std::string_view game;
  std::string_view name;
  int revision;
  // Under older rules than these, the name without a revision means an earlier revision.
  int rules_version;
  // For `unpack_tree`.
  std::string_view tree;
};
// The revisions of a set are in ascending order.
std::vector<ShippedSet> shipped_sets();

}  // namespace lowlands
