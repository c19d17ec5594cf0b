// Views, and all else that a front end asks of a position.
#include "handles.hpp"

using namespace lowlands;
using namespace lowlands::boundary;

lowlands_status lowlands_view_new(const lowlands_state* state, int32_t seat, lowlands_view** view,
                                  lowlands_error* error) {
  return make_handle(view, error, [&] { return own(state).view(seat); });
}

void lowlands_view_free(lowlands_view* view) { delete view; }

lowlands_status lowlands_view_game(const lowlands_view* view, lowlands_game** game,
                                   lowlands_error* error) {
  return make_handle(game, error, [&] { return own(view).game(); });
}

lowlands_status lowlands_view_json(const lowlands_view* view, char* json, size_t capacity,
                                   size_t* size, lowlands_error* error) {
  return guarded(error,
                 [&] { Buffer{json, capacity, size}.write_text(to_json(own(view).to_value())); });
}

lowlands_status lowlands_view_status_json(const lowlands_view* view, char* json, size_t capacity,
                                          size_t* size, lowlands_error* error) {
  return guarded(error, [&] {
    const View& known = own(view);
    const auto question = known.question();
    Buffer{json, capacity, size}.write_text(
        to_json(Value::table({{"seat", known.seat()},
                              {"current_player", known.current_player()},
                              {"at_turn_start", known.at_turn_start()},
                              {"prompt", known.prompt()},
                              {"question", question ? Value(*question) : Value()}})));
  });
}

lowlands_status lowlands_view_key(const lowlands_view* view, uint64_t* key, lowlands_error* error) {
  return guarded(error, [&] { given(key, "key") = own(view).key(); });
}

lowlands_status lowlands_view_possible_moves(const lowlands_view* view, int32_t* moves,
                                             size_t capacity, size_t* size, lowlands_error* error) {
  return guarded(error, [&] { Buffer{moves, capacity, size}.write(own(view).possible_moves()); });
}

lowlands_status lowlands_view_child(const lowlands_view* view, int32_t move, lowlands_view** child,
                                    lowlands_error* error) {
  return make_handle(child, error, [&] { return own(view).child(move); });
}

lowlands_status lowlands_view_events_json(const lowlands_view* view, int32_t move, char* json,
                                          size_t capacity, size_t* size, lowlands_error* error) {
  return guarded(error, [&] {
    Buffer{json, capacity, size}.write_text(to_json(own(view).story(move).to_value()));
  });
}

lowlands_status lowlands_view_sample(const lowlands_view* view, uint64_t seed, int32_t chance,
                                     lowlands_state** sample, lowlands_error* error) {
  return make_handle(sample, error, [&] { return own(view).sample(seed, chance_mode(chance)); });
}

lowlands_status lowlands_game_move_info_json(const lowlands_game* game, int32_t move, char* json,
                                             size_t capacity, size_t* size, lowlands_error* error) {
  return guarded(error, [&] {
    Buffer{json, capacity, size}.write_text(to_json(own(game).move_info(move).to_value()));
  });
}

lowlands_status lowlands_state_events_json(const lowlands_state* state, int32_t move, int32_t seat,
                                           char* json, size_t capacity, size_t* size,
                                           lowlands_error* error) {
  return guarded(error, [&] {
    Buffer{json, capacity, size}.write_text(to_json(own(state).story(move, seat).to_value()));
  });
}
