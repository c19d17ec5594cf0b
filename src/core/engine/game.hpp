// A game with its options and components. It is immutable, cheap to copy and safe to share
// between threads.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lowlands/engine/engine.hpp"

namespace lowlands {

class Game {
 public:
  // `options` is a table or null, and may give a `rules_version`. `components` is null for the
  // standard set, the name of a shipped one ("printed", "standard@1"), or a whole set as a table.
  explicit Game(std::string_view name, std::optional<i64> players = {}, const Value& options = {},
                const Value& components = {});

  std::string_view name() const { return facts().traits.name; }
  int players() const { return facts().players; }
  int rules_version() const { return facts().rules_version; }
  // Moves have the ids below `num_moves`, and chance outcomes follow.
  int num_moves() const { return facts().num_moves; }
  int num_outcomes() const { return facts().num_outcomes; }
  int observation_size() const { return facts().observation_size; }
  int feature_size() const { return facts().features.size(); }

  const Facts& facts() const { return engine_->facts(); }
  const Engine& engine() const { return *engine_; }

  // The whole set, with every key and name in the spelling that the game reads.
  const Value& components() const { return loaded_->components; }
  // "standard@1" for a shipped set, wherever it was read from, and otherwise "custom".
  const std::string& component_set() const { return loaded_->component_set; }
  // A hash of the component values alone: not of their order in a table, sources or notes.
  u64 component_digest() const { return loaded_->component_digest; }
  // What saved files say of their game: its name, rules version, players, options and components.
  const Value& identity() const { return loaded_->identity; }
  bool operator==(const Game& other) const;

  // The game that a saved state, view or record opens under: this one, or the same with the rules
  // version and the revision of the set that the file names. Loading checks the rest of the file.
  Game for_saved(const Value& saved) const;
  // Whether a file with this digest was saved with these components.
  bool has_components(u64 saved_digest) const;

  const std::string& move_name(i64 move) const;
  MoveInfo move_info(i64 move) const;
  // Letter case, accents and spacing do not matter.
  Move parse_move(std::string_view text) const;
  // Returns it if it is one.
  int checked_seat(i64 seat) const;
  int checked_viewer(i64 seat) const {
    return seat == kSpectator ? kSpectator : checked_seat(seat);
  }

 private:
  struct Loaded {
    std::unique_ptr<Engine> engine;
    Value given_components;
    Value components;
    std::string component_set;
    u64 component_digest = 0;
    Value identity;
    // The names in order, with their ids.
    std::vector<std::pair<std::string, Move>> ids;
    // What `for_saved` last made, and for what, since files come in runs of one kind.
    mutable std::mutex mutex;
    mutable std::string last_request;
    mutable std::shared_ptr<const Loaded> last_relative;
  };

  explicit Game(std::shared_ptr<const Loaded> loaded)
      : loaded_(std::move(loaded)), engine_(loaded_->engine.get()) {}
  // Nothing if no set that this game leads to has what the file names.
  std::optional<Value> components_for(const Reader& saved, int version) const;

  std::shared_ptr<const Loaded> loaded_;
  const Engine* engine_;
};

}  // namespace lowlands
