#include "lowlands/engine/game.hpp"

#include <algorithm>

#include "lowlands/engine/catalog.hpp"

namespace lowlands {
namespace {

std::string full_name(const ShippedSet& set) { return cat(set.name, '@', set.revision); }

Value shipped_tree(std::string_view game, std::string_view name, int rules_version) {
  std::vector<std::string> known;
  std::string_view tree;
  for (const ShippedSet& set : shipped_sets()) {
    if (set.game != game) continue;
    known.push_back(full_name(set));
    const bool is_meant = fold(name) == fold(set.name) && set.rules_version <= rules_version;
    if (is_meant || fold(name) == fold(known.back())) tree = set.tree;
  }
  if (tree.empty()) {
    throw ComponentError(
        cat(game, " has no component set ", quote(name), ": ", Names(known).advice(name)));
  }
  return unpack_tree(tree);
}

u64 hash_text(std::string_view text) { return hash_bytes(text.data(), text.size()); }

// Saved files carry this, so it can never change.
u64 digest(const Value& value, bool is_root) {
  auto hash = static_cast<u64>(value.kind());
  switch (value.kind()) {
    case Value::Kind::kList:
      for (const Value& item : value.items()) hash = combine(hash, digest(item, false));
      return hash;
    case Value::Kind::kTable:
      for (std::size_t i = 0; i < value.keys().size(); ++i) {
        const std::string key = fold(value.keys()[i]);
        if (key == "source" || key == "note" || (is_root && key == "set")) continue;
        hash += combine(hash_text(key), digest(value.items()[i], false));
      }
      return mix(hash);
    case Value::Kind::kText: return combine(hash, hash_text(value.text()));
    default: return combine(hash, hash_text(to_json(value)));
  }
}

std::string name_of_set(std::string_view game, u64 wanted) {
  for (const ShippedSet& set : shipped_sets()) {
    if (set.game == game && digest(unpack_tree(set.tree), true) == wanted) return full_name(set);
  }
  return "custom";
}

void read_set_table(const Reader& components, std::string_view game) {
  const Reader set = components.optional("set");
  const Reader owner = set.optional("game");
  if (owner.present() && fold(owner.text()) != fold(game)) {
    owner.fail(cat("these components are for ", quote(owner.text()), ", not ", quote(game)));
    owner.stop_if_failed();
  }
  const Reader version = set.optional("version");
  if (!version.require(version.integer(1, INT32_MAX) == 1,
                       "written for a newer release, and this one reads version 1")) {
    version.stop_if_failed();
  }
  set.optional("name").name();
  set.optional("revision").integer(1, 1'000'000);
  set.optional("rules_version").integer(1, 1'000'000);
}

}  // namespace

CatalogEntry find_game(std::string_view name) {
  const std::vector<CatalogEntry> entries = catalog();
  std::vector<std::string_view> names;
  names.reserve(entries.size());
  for (const CatalogEntry& entry : entries) names.push_back(entry.traits.name);
  const int index = Names(names).find(name);
  if (index < 0)
    throw Error(cat("there is no game ", quote(name), ": ", Names(names).advice(name)));
  return entries[index];
}

Game::Game(std::string_view name, std::optional<i64> players, const Value& options,
           const Value& components) {
  const CatalogEntry entry = find_game(name);
  const Traits& traits = entry.traits;
  const i64 seats = players.value_or(traits.default_players);
  if (seats < traits.min_players || seats > traits.max_players) {
    throw Error(cat(traits.name, " takes ", traits.min_players, " to ", traits.max_players,
                    " players, not ", seats));
  }
  const Value option_tree = options.is_null() ? Value::table() : options;
  Document option_document(option_tree, Document::Subject::kOptions);
  const Reader given = option_document.root();
  given.require(option_tree.kind() == Value::Kind::kTable, "values must be a table");
  const int rules_version =
      given.optional("rules_version").integer_or(traits.rules_version, 1, traits.rules_version);
  given.stop_if_failed();
  const Value component_tree =
      components.is_null() || components.kind() == Value::Kind::kText
          ? shipped_tree(traits.name, components.is_null() ? "standard" : components.text(),
                         rules_version)
          : components;
  Document component_document(component_tree, Document::Subject::kComponents);
  read_set_table(component_document.root(), traits.name);

  auto loaded = std::make_shared<Loaded>();
  loaded->engine =
      entry.make({static_cast<int>(seats), rules_version, given, component_document.root()});
  const Facts& facts = loaded->engine->facts();
  try {
    option_document.finish();
  } catch (const Error& error) {
    throw Error(cat(error.what(), " (", Names(facts.options.keys()).advice(""), ')'));
  }
  for (Move move = 0; move < std::ssize(facts.move_names); ++move) {
    loaded->ids.emplace_back(facts.move_names[move], move);
  }
  std::ranges::sort(loaded->ids);
  for (std::size_t i = 1; i < loaded->ids.size(); ++i) {
    component_document.problems().require(loaded->ids[i - 1].first != loaded->ids[i].first,
                                          "two moves would be named ", quote(loaded->ids[i].first));
  }
  component_document.finish();

  loaded->component_digest = digest(component_tree, true);
  loaded->component_set = name_of_set(traits.name, loaded->component_digest);
  loaded->identity = Value::table({
      {"game", traits.name},
      {"rules_version", rules_version},
      {"players", seats},
      {"options", facts.options},
      {"components", Value::table({{"set", loaded->component_set},
                                   {"digest", to_hex(loaded->component_digest)}})},
  });
  engine_ = loaded->engine.get();
  loaded_ = std::move(loaded);
}

bool Game::operator==(const Game& other) const {
  return loaded_ == other.loaded_ || to_json(identity()) == to_json(other.identity());
}

const std::string& Game::move_name(i64 move) const {
  if (move < 0 || move >= std::ssize(facts().move_names)) {
    throw IllegalMoveError(engine_->refusal(Row{}, move));
  }
  return facts().move_names[move];
}

Move Game::parse_move(std::string_view text) const {
  const std::pair<std::string, Move> wanted{fold(text), 0};
  const auto found = std::ranges::lower_bound(loaded_->ids, wanted);
  if (found != loaded_->ids.end() && found->first == wanted.first) return found->second;
  if (const Move move = engine_->find_move(text); move != kNoMove) return move;
  if (const int move = Names(facts().move_names).find(text); move >= 0) return move;
  throw IllegalMoveError(
      cat("there is no move ", quote(text), ": ", Names(facts().move_names).advice(text)));
}

int Game::checked_seat(i64 seat) const {
  if (seat < 0 || seat >= facts().players) {
    throw Error(cat("there is no seat ", seat, ": seats run from 0 to ", facts().players - 1));
  }
  return static_cast<int>(seat);
}

}  // namespace lowlands
