#include "lowlands/engine/game.hpp"

#include <algorithm>

#include "lowlands/engine/catalog.hpp"
#include "lowlands/engine/component_sets.hpp"

namespace lowlands {
namespace {

void read_set_table(const Reader& components, std::string_view game) {
  const Reader set = components.optional("set");
  const Reader owner = set.optional("game");
  if (owner.present() && loose(owner.text()) != loose(game)) {
    owner.fail(cat("these components are for ", quote(owner.text()), ", not ", quote(game)));
    owner.stop_if_failed();
  }
  owner.respell(game);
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
  const auto names = texts_of(entries, [](const CatalogEntry& entry) { return entry.traits.name; });
  return entries[require_among(names, name, "there is no game ")];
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
  const ShippedSets shipped(traits.name);
  const Value& component_tree =
      components.is_null() || components.kind() == Value::Kind::kText
          ? shipped.tree(components.is_null() ? "standard" : components.text(), rules_version)
          : components;
  Document component_document(component_tree, Document::Subject::kComponents,
                              [&](std::string_view text) { return shipped.spelt(text); });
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

  loaded->given_components = component_tree;
  loaded->components = component_document.canonical();
  loaded->component_digest = shipped.digest(loaded->components);
  loaded->component_set = shipped.name_of(loaded->component_digest);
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

MoveInfo Game::move_info(i64 move) const {
  move_name(move);  // It refuses an id that is none.
  return engine_->move_info(static_cast<Move>(move));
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
