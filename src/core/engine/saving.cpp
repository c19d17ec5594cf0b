// The saved form of states and views. docs/formats.md describes it.
#include <array>
#include <charconv>

#include "lowlands/engine/position.hpp"

namespace lowlands {
namespace {

constexpr int kFormatVersion = 1;
constexpr std::array<std::string_view, 2> kFormats{"lowlands-state", "lowlands-view"};
constexpr std::array<std::string_view, 2> kChanceModes{"sampled", "explicit"};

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
      const std::vector<Reader> items = saved.list(size, size);
      for (int i = 0; i < size; ++i) {
        if (!same(items[i], own.items()[i])) return false;
      }
      return true;
    }
    default: return own.is_null();
  }
}

void require_same(const Reader& saved, const Value& own) {
  saved.require(same(saved, own), "this game has ", to_json(own), ", and the position does not");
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
  require_same(saved.optional("players"), facts.players);
  const Reader options = saved.optional("options");
  for (std::size_t i = 0; i < facts.options.keys().size(); ++i) {
    require_same(options.optional(facts.options.keys()[i]), facts.options.items()[i]);
  }
  if (facts.options.keys().empty()) options.entries(facts.options.keys());
  const Reader components = saved.optional("components");
  const std::string set = components.optional("set").text();
  const Reader digest = components.optional("digest");
  const std::string own = loose(game.component_set());
  const bool agrees = digest.present()
                          ? read_hex(digest) == game.component_digest()
                          : set.empty() || loose(set) == own || own.starts_with(loose(set) + '@');
  components.require(agrees, "saved with the set ", quote(set),
                     ", and this game has other values (", game.component_set(), ')');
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
  std::size_t stream = 0;
  for (const Reader& count : saved.optional("draws").list(0, Generator::kStreams)) {
    row.generator.draws[stream++] = static_cast<u16>(count.integer(0, UINT16_MAX));
  }
}

}  // namespace

Value Position::to_value() const {
  const bool is_view = row().seat != kAllSeeing;
  Value saved =
      Value::table({{"format", kFormats[static_cast<int>(is_view)]}, {"version", kFormatVersion}});
  const Value& identity = game_.identity();
  for (std::size_t i = 0; i < identity.keys().size(); ++i) {
    saved.set(identity.keys()[i], identity.items()[i]);
  }
  if (is_view) saved.set("seat", row().seat);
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
    own.seat = static_cast<i16>(root["seat"].integer(0, game_.facts().players - 1));
    own.explicit_chance = 1;
  } else {
    read_generator(root.optional("generator"), own);
  }
  engine().read(root["position"], own);
  document.finish();
  validate();
  engine().settle(own);
}

State State::from_value(Game game, const Value& saved) {
  State state(std::move(game), Blank{});
  state.load(saved, false);
  return state;
}

State State::from_bytes(Game game, std::string_view bytes) {
  Value saved;
  try {
    saved = unpack(bytes);
  } catch (const Error& error) {
    throw InvalidStateError(error.what());
  }
  return from_value(std::move(game), saved);
}

View View::from_value(Game game, const Value& saved) {
  View view(std::move(game));
  view.load(saved, true);
  return view;
}

}  // namespace lowlands
