// The games and component sets that are built in. The build generates both lists.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "lowlands/engine/engine.hpp"

namespace lowlands {

struct CatalogEntry {
  Traits traits;
  std::unique_ptr<Engine> (*make)(int players, const Reader& options, const Reader& components);
};
std::vector<CatalogEntry> catalog();

struct ShippedSet {
  std::string_view game;
  std::string_view name;
  int revision;
  // For `unpack_tree`.
  std::string_view tree;
};
// The revisions of a set are in ascending order.
std::vector<ShippedSet> shipped_sets();

}  // namespace lowlands
