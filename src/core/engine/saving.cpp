// The saved form of states and views. docs/formats.md describes it.
#include <algorithm>
#include <charconv>

#include "lowlands/engine/component_sets.hpp"
#include "lowlands/engine/position.hpp"

namespace lowlands {
namespace {

constexpr int kFormatVersion = 1;
constexpr std::string_view kSpectatorName = "spectator";
constexpr NameList<2> kFormats{"lowlands-state", "lowlands-view"};
constexpr NameList<2> kChanceModes{"sampled", "explicit"};

u64 read_hex(const Reader& reader) {
  const std::string text = loose(reader.text());
  u64 word = 0;
  const char* end = text.data() + text.size();
  reader.require(text.size() == 16 && std::from_chars(text.data(), end, word, 16).ptr == end,
                 "expected 16 hexadecimal digits");
  return word;
}

bool same(const Reader& saved, const Value& own) {
  const bool is_number = saved.kind() == Value::Kind::kReal && own.kind() == Value::Kind::kInteger;
  if (saved.kind() != own.kind() && !is_number) return false;
  switch (own.kind()) {
    case Value::Kind::kBoolean: return saved.boolean() == own.boolean();
    case Value::Kind::kInteger: return saved.integer(INT32_MIN, INT32_MAX) == own.integer();
    case Value::Kind::kText: return loose(saved.text()) == loose(own.text());
    case Value::Kind::kList: {
      const auto size = static_cast<int>(own.items().size());
      return std::ranges::equal(saved.list(size, size), own.items(), same);
    }
    default: return own.is_null();
  }
}

void require_same(const Reader& saved, const Value& own) {
  saved.require(same(saved, own), "this game has ", to_json(own), ", and the position does not");
}

// A digest decides. A file typed without one may name the set, with or without its revision.
bool is_set_of(const Reader& components, const Game& game) {
  const std::string set = loose(components.optional("set").text());
  const Reader digest = components.optional("digest");
  if (digest.present()) return game.has_components(read_hex(digest));
  const std::string own = loose(game.component_set());
  return set.empty() || set == own || own.starts_with(set + '@');
}

// Each version has options of its own. One that both have must agree, so it comes from `game`.
Game under_rules(const Game& game, int version, const Value& components, const Reader& saved) {
  Value options = Value::table({{"rules_version", version}});
  const Game plain(game.name(), game.players(), options, components);
  for (const std::string& key : plain.facts().options.keys()) {
    const Value* value = game.facts().options.find(key);
    if (value == nullptr) value = saved.optional(key).given();
    if (value != nullptr) options.set(key, *value);
  }
  return Game(game.name(), game.players(), options, components);
}

// Each field may be left out of a position typed by hand. One that is given must agree.
void check_identity(const Reader& saved, const Game& game, bool is_view) {
  const Reader format = saved.optional("format");
  const std::string_view expected = kFormats[static_cast<int>(is_view)];
  format.require(loose(format.text()) == loose(expected), "expected ", quote(expected));
  const Reader version = saved.optional("version");
  version.require(version.integer(1, INT32_MAX) <= kFormatVersion,
                  "written by a newer release, and this one reads version ", kFormatVersion);
  const Facts& facts = game.facts();
  require_same(saved.optional("game"), facts.traits.name);
  saved.stop_if_failed();

  const Reader rules = saved.optional("rules_version");
  rules.require(rules.integer(1, INT32_MAX) <= facts.traits.rules_version,
                "written by a newer release, and this one has ", facts.traits.rules_version);
  const Reader components = saved.optional("components");
  components.require(is_set_of(components, game), "saved with the set ",
                     quote(components.optional("set").text()), ", and this game has other values (",
                     game.component_set(), ')');
  require_same(saved.optional("players"), facts.players);
  const Reader options = saved.optional("options");
  for (std::size_t i = 0; i < facts.options.keys().size(); ++i) {
    require_same(options.optional(facts.options.keys()[i]), facts.options.items()[i]);
  }
  if (facts.options.keys().empty()) options.entries(facts.options.keys());
  saved.stop_if_failed();
}

Value write_generator(const Row& row) {
  return Value::table({{"chance", kChanceModes[row.explicit_chance]},
                       {"key", to_hex(row.generator.key)},
                       {"draws", Value::list_of(row.generator.draws)}});
}

void read_generator(const Reader& saved, Row& row) {
  row.explicit_chance = static_cast<u16>(saved.optional("chance").choice(kChanceModes));
  row.generator.key = read_hex(saved.optional("key"));
  for (const auto& [stream, count] :
       numbered(saved.optional("draws").list(0, Generator::kStreams))) {
    row.generator.draws[stream] = static_cast<u16>(count.integer(0, UINT16_MAX));
  }
}

}  // namespace

bool Game::has_components(u64 saved_digest) const {
  if (saved_digest == component_digest()) return true;
  const ShippedSets shipped(name());
  return shipped.was_saved_as(loaded_->given_components, saved_digest) ||
         shipped.was_saved_as(components(), saved_digest);
}

std::optional<Value> Game::components_for(const Reader& saved, int version) const {
  const Value& given = loaded_->given_components;
  const ShippedSets shipped(name());
  if (const Reader digest = saved.optional("digest"); digest.present()) {
    const u64 wanted = read_hex(digest);
    if (has_components(wanted)) return given;
    const std::optional<Value> other = shipped.on_other_revision(given, wanted);
    return other ? other : shipped.on_other_revision(components(), wanted);
  }
  const ShippedSets::Set* own = shipped.find(component_set(), rules_version());
  if (own == nullptr) return is_set_of(saved, *this) ? std::optional(given) : std::nullopt;
  const Reader set = saved.optional("set");
  // A revision that the game was asked for stays, and one that came with its rules follows them.
  if (!set.present() && shipped.find(own->name, rules_version()) != own) return given;
  const ShippedSets::Set* meant = shipped.find(set.present() ? set.text() : own->name, version);
  if (meant == nullptr || meant->name != own->name) return std::nullopt;
  return meant->tree;
}

Game Game::for_saved(const Value& saved) const {
  Document document(saved, Document::Subject::kState);
  const Reader root = document.root();
  require_same(root.optional("game"), name());
  const int version =
      root.optional("rules_version").integer_or(rules_version(), 1, facts().traits.rules_version);
  const Reader set = root.optional("components");
  const Reader options = root.optional("options");
  const bool is_own = version == rules_version() && is_set_of(set, *this);
  if (is_own || !document.problems().empty()) return *this;

  const auto json = [](const Reader& part) { return part.present() ? to_json(*part.given()) : ""; };
  std::string request = cat(version, ' ', json(set), ' ', json(options));
  {
    const std::scoped_lock lock(loaded_->mutex);
    if (request == loaded_->last_request) return Game(loaded_->last_relative);
  }
  const std::optional<Value> tree = components_for(set, version);
  if (!tree) return *this;
  try {
    Game relative = under_rules(*this, version, *tree, options);
    const std::scoped_lock lock(loaded_->mutex);
    loaded_->last_request = std::move(request);
    loaded_->last_relative = relative.loaded_;
    return relative;
  } catch (const Error& error) {
    throw InvalidStateError(cat("under rules_version ", version, ": ", error.what()));
  }
}

Value Position::to_value() const {
  const bool is_view = row().seat != kAllSeeing;
  Value saved =
      Value::table({{"format", kFormats[static_cast<int>(is_view)]}, {"version", kFormatVersion}});
  const Value& identity = game_.identity();
  for (std::size_t i = 0; i < identity.keys().size(); ++i) {
    saved.set(identity.keys()[i], identity.items()[i]);
  }
  if (is_view) saved.set("seat", row().seat == kSpectator ? Value(kSpectatorName) : row().seat);
  saved.set("position", position());
  if (!is_view) saved.set("generator", write_generator(row()));
  return saved;
}

void Position::load(const Value& saved, bool is_view) {
  Document document(saved, Document::Subject::kState);
  const Reader root = document.root();
  check_identity(root, game_, is_view);
  Row& own = row_[0];
  if (is_view) {
    const Reader seat = root["seat"];
    const bool is_spectator =
        seat.kind() == Value::Kind::kText && loose(seat.text()) == kSpectatorName;
    own.seat = static_cast<i16>(is_spectator ? kSpectator : seat.integer(0, game_.players() - 1));
    own.explicit_chance = 1;
  } else {
    read_generator(root.optional("generator"), own);
  }
  engine().read(root["position"], own);
  document.finish();
  validate();
  engine().settle(own);
}

State State::from_value(const Game& game, const Value& saved) {
  State state(game.for_saved(saved), Blank{});
  state.load(saved, false);
  return state;
}

State State::from_bytes(const Game& game, std::string_view bytes) {
  Value saved;
  try {
    saved = unpack(bytes);
  } catch (const Error& error) {
    throw InvalidStateError(error.what());
  }
  return from_value(game, saved);
}

View View::from_value(const Game& game, const Value& saved) {
  View view(game.for_saved(saved));
  view.load(saved, true);
  return view;
}

}  // namespace lowlands
