// Games, states and views from JSON.
#include "handles.hpp"
#include "json.hpp"

using namespace lowlands;
using namespace lowlands::boundary;

namespace {

Value json_in(const char* json) { return parse_json(text_in(json, "json", LOWLANDS_MAX_BYTES)); }

Value saved_in(const char* json) {
  given(json, "json");
  try {
    return json_in(json);
  } catch (const Error& cause) {
    throw InvalidStateError(cause.what());
  }
}

// Other keys are left to whoever reads the rest of the file.
Game described_game(const Value& saved) {
  Document document(saved, Document::Subject::kOptions);
  const Reader root = document.root();
  const std::string name = root["game"].text();
  std::optional<i64> players;
  if (root.optional("players").present()) players = root["players"].integer(1, INT32_MAX);
  const Value* const listed = root.optional("options").given();
  Value options = listed != nullptr ? *listed : Value::table();
  root.optional("options").require(options.kind() == Value::Kind::kTable, "expected a table");
  const Reader components = root.optional("components");
  const Value* set = components.optional("values").given();
  if (set == nullptr) {
    components.require(loose(components.optional("set").text()) != "custom",
                       "a custom set needs its values");
    set = components.optional("set").given();
  }
  document.stop_if_failed();
  if (const Value* version = root.optional("rules_version").given())
    options.set("rules_version", *version);
  Game game(name, players, options, set != nullptr ? *set : Value());
  const Reader digest = components.optional("digest");
  digest.require(loose(digest.text()) == to_hex(game.component_digest()),
                 "it was written with other component values");
  document.stop_if_failed();
  return game;
}

}  // namespace

lowlands_status lowlands_game_load_json(const char* json, lowlands_game** game,
                                        lowlands_error* error) {
  return make_handle(game, error, [&] { return described_game(json_in(json)); });
}

lowlands_status lowlands_game_components_json(const lowlands_game* game, char* json,
                                              size_t capacity, size_t* size,
                                              lowlands_error* error) {
  return guarded(error,
                 [&] { Buffer{json, capacity, size}.write_text(to_json(own(game).components())); });
}

lowlands_status lowlands_state_load_json(const lowlands_game* game, const char* json,
                                         lowlands_state** state, lowlands_error* error) {
  return make_handle(state, error, [&] { return State::from_value(own(game), saved_in(json)); });
}

lowlands_status lowlands_view_load_json(const lowlands_game* game, const char* json,
                                        lowlands_view** view, lowlands_error* error) {
  return make_handle(view, error, [&] { return View::from_value(own(game), saved_in(json)); });
}
