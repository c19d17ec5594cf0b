// Games and states. Like the rest of the C interface, it is a thin layer over the checked C++ API.
#include "handles.hpp"
#include "options.hpp"

using namespace lowlands;
using namespace lowlands::boundary;

namespace {

Game load_game(const char* name, int32_t players, const char* options, const Value& components) {
  return Game(text_in(name, "name"), players == 0 ? std::nullopt : std::optional<i64>(players),
              parse_options(options == nullptr ? "" : text_in(options, "options")), components);
}

Value unpack_components(std::string_view bytes) {
  Value components;
  try {
    components = unpack(bytes);
  } catch (const Error& cause) {
    throw ComponentError(cause.what());
  }
  // Game would take anything else for the choice of a shipped set.
  if (components.kind() != Value::Kind::kTable) throw ComponentError("expected a packed table");
  return components;
}

int property_of(const Facts& facts, int32_t property) {
  switch (property) {
    case LOWLANDS_PLAYERS: return facts.players;
    case LOWLANDS_MIN_PLAYERS: return facts.traits.min_players;
    case LOWLANDS_MAX_PLAYERS: return facts.traits.max_players;
    case LOWLANDS_NUM_MOVES: return facts.num_moves;
    case LOWLANDS_NUM_OUTCOMES: return facts.num_outcomes;
    case LOWLANDS_MAX_LENGTH: return facts.max_length;
    case LOWLANDS_OBSERVATION_SIZE: return facts.observation_size;
    case LOWLANDS_FEATURE_SIZE: return facts.features.size();
    case LOWLANDS_RULES_VERSION: return facts.rules_version;
    case LOWLANDS_NEWEST_RULES_VERSION: return facts.traits.rules_version;
    case LOWLANDS_IS_COOPERATIVE: return facts.traits.is_cooperative;
    case LOWLANDS_HAS_HIDDEN_HANDS: return facts.traits.has_hidden_hands;
    case LOWLANDS_HAS_CHANCE: return facts.traits.has_chance;
    default: throw Error(cat("there is no property ", property));
  }
}

Value describe(const Game& game) {
  Value description = game.identity();
  description.set("title", game.facts().traits.title);
  return description.set("observation_layout", describe_layout(game.facts().observation_layout));
}

}  // namespace

const char* lowlands_version() { return LOWLANDS_VERSION; }

lowlands_status lowlands_games(const char** names, size_t capacity, size_t* size,
                               lowlands_error* error) {
  return guarded(error, [&] {
    std::vector<const char*> found;
    // A game's name is a string literal, so it ends in a zero byte and lasts for good.
    for (const CatalogEntry& entry : catalog()) found.push_back(entry.traits.name.data());
    Buffer{names, capacity, size}.write(found);
  });
}

lowlands_status lowlands_game_new(const char* name, int32_t players, const char* options,
                                  const char* component_set, lowlands_game** game,
                                  lowlands_error* error) {
  return make_handle(game, error, [&] {
    const Value set = component_set == nullptr ? Value() : text_in(component_set, "component_set");
    return load_game(name, players, options, set);
  });
}

lowlands_status lowlands_game_new_custom(const char* name, int32_t players, const char* options,
                                         const uint8_t* components, size_t size,
                                         lowlands_game** game, lowlands_error* error) {
  return make_handle(game, error, [&] {
    const Value set = unpack_components(bytes_in(components, size, "components"));
    return load_game(name, players, options, set);
  });
}

void lowlands_game_free(lowlands_game* game) { delete game; }

lowlands_status lowlands_game_property(const lowlands_game* game, int32_t property, int32_t* value,
                                       lowlands_error* error) {
  return guarded(error, [&] { given(value, "value") = property_of(own(game).facts(), property); });
}

lowlands_status lowlands_game_json(const lowlands_game* game, char* json, size_t capacity,
                                   size_t* size, lowlands_error* error) {
  return guarded(error,
                 [&] { Buffer{json, capacity, size}.write_text(to_json(describe(own(game)))); });
}

lowlands_status lowlands_game_move_name(const lowlands_game* game, int32_t move, char* name,
                                        size_t capacity, size_t* size, lowlands_error* error) {
  return guarded(error,
                 [&] { Buffer{name, capacity, size}.write_text(own(game).move_name(move)); });
}

lowlands_status lowlands_game_parse_move(const lowlands_game* game, const char* name, int32_t* move,
                                         lowlands_error* error) {
  return guarded(error, [&] { given(move, "move") = own(game).parse_move(text_in(name, "name")); });
}

lowlands_status lowlands_state_new(const lowlands_game* game, uint64_t seed, uint64_t index,
                                   int32_t chance, lowlands_state** state, lowlands_error* error) {
  return make_handle(state, error,
                     [&] { return State(own(game), seed, index, chance_mode(chance)); });
}

lowlands_status lowlands_state_copy(const lowlands_state* state, lowlands_state** copy,
                                    lowlands_error* error) {
  return make_handle(copy, error, [&] { return own(state); });
}

lowlands_status lowlands_state_sample(const lowlands_state* state, int32_t seat, uint64_t seed,
                                      int32_t chance, lowlands_state** sample,
                                      lowlands_error* error) {
  return make_handle(sample, error,
                     [&] { return own(state).view(seat).sample(seed, chance_mode(chance)); });
}

lowlands_status lowlands_state_save(const lowlands_state* state, uint8_t* bytes, size_t capacity,
                                    size_t* size, lowlands_error* error) {
  return guarded(error, [&] { Buffer{bytes, capacity, size}.write(own(state).to_bytes()); });
}

lowlands_status lowlands_state_load(const lowlands_game* game, const uint8_t* bytes, size_t size,
                                    lowlands_state** state, lowlands_error* error) {
  return make_handle(state, error,
                     [&] { return State::from_bytes(own(game), bytes_in(bytes, size, "bytes")); });
}

lowlands_status lowlands_state_game(const lowlands_state* state, lowlands_game** game,
                                    lowlands_error* error) {
  return make_handle(game, error, [&] { return own(state).game(); });
}

void lowlands_state_free(lowlands_state* state) { delete state; }

lowlands_status lowlands_state_current_player(const lowlands_state* state, int32_t* player,
                                              lowlands_error* error) {
  return guarded(error, [&] { given(player, "player") = own(state).current_player(); });
}

lowlands_status lowlands_state_legal_moves(const lowlands_state* state, int32_t* moves,
                                           size_t capacity, size_t* size, lowlands_error* error) {
  return guarded(error, [&] {
    const Engine& engine = own(state).game().engine();
    const Row& row = state->core.row();
    if (!Buffer{moves, capacity, size}.prepare(engine.count_moves(row))) return;
    engine.for_each_move(row, [&moves](Move move) { *moves++ = move; });
  });
}

lowlands_status lowlands_state_chance_outcomes(const lowlands_state* state, int32_t* outcomes,
                                               double* probabilities, size_t capacity, size_t* size,
                                               lowlands_error* error) {
  return guarded(error, [&] {
    const auto chances = own(state).chance_outcomes();
    if (!Buffer{outcomes, capacity, size}.prepare(chances.size())) return;
    given(probabilities, "probabilities");
    for (const auto& [outcome, probability] : chances) {
      *outcomes++ = outcome;
      *probabilities++ = probability;
    }
  });
}

lowlands_status lowlands_state_apply(lowlands_state* state, int32_t move, lowlands_error* error) {
  return guarded(error, [&] { given(state, "state").core.apply(move); });
}

lowlands_status lowlands_state_label(const lowlands_state* state, int32_t move, char* label,
                                     size_t capacity, size_t* size, lowlands_error* error) {
  return guarded(error, [&] { Buffer{label, capacity, size}.write_text(own(state).label(move)); });
}

lowlands_status lowlands_state_narrate(const lowlands_state* state, int32_t move, int32_t seat,
                                       char* text, size_t capacity, size_t* size,
                                       lowlands_error* error) {
  return guarded(error,
                 [&] { Buffer{text, capacity, size}.write_text(own(state).narrate(move, seat)); });
}

lowlands_status lowlands_state_key(const lowlands_state* state, uint64_t* key,
                                   lowlands_error* error) {
  return guarded(error, [&] { given(key, "key") = own(state).key(); });
}

lowlands_status lowlands_state_scores(const lowlands_state* state, double* scores, size_t capacity,
                                      size_t* size, lowlands_error* error) {
  return guarded(error, [&] { Buffer{scores, capacity, size}.write(own(state).scores()); });
}

lowlands_status lowlands_state_returns(const lowlands_state* state, double* returns,
                                       size_t capacity, size_t* size, lowlands_error* error) {
  return guarded(error, [&] { Buffer{returns, capacity, size}.write(own(state).returns()); });
}

lowlands_status lowlands_state_score_sheet_json(const lowlands_state* state, char* json,
                                                size_t capacity, size_t* size,
                                                lowlands_error* error) {
  return guarded(
      error, [&] { Buffer{json, capacity, size}.write_text(to_json(own(state).score_sheet())); });
}

lowlands_status lowlands_state_json(const lowlands_state* state, int32_t seat, char* json,
                                    size_t capacity, size_t* size, lowlands_error* error) {
  return guarded(error, [&] {
    const State& whole = own(state);
    const Value known = seat == kAllSeeing ? whole.to_value() : whole.view(seat).to_value();
    Buffer{json, capacity, size}.write_text(to_json(known));
  });
}

lowlands_status lowlands_state_observation(const lowlands_state* state, int32_t seat,
                                           uint8_t* values, size_t capacity, size_t* size,
                                           lowlands_error* error) {
  return guarded(error, [&] {
    const Game& game = own(state).game();
    const int observer = game.checked_seat(seat);
    if (!Buffer{values, capacity, size}.prepare(game.facts().observation_size)) return;
    game.engine().observe(state->core.row(), observer, values);
  });
}
