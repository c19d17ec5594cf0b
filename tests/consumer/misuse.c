/* Calls the C interface wrongly in every game. Each call must be refused, with its cause. */
#include <string.h>

#include "check.h"

#define REFUSED(status, words, call) \
  CHECK((error.message[0] = 0, call) == LOWLANDS_##status && strstr(error.message, words) != NULL)
#define NULL_REFUSED(call) REFUSED(BAD_ARGUMENT, "NULL", call)

enum { ROOM = 1 << 16 };
static char text[ROOM];
static uint8_t bytes[ROOM];
static int32_t ids[ROOM], number;
static double reals[ROOM];
static size_t size;
static uint64_t key;
/* For calls that must make no handle. */
static lowlands_game* no_game;
static lowlands_state* no_state;
static lowlands_bot* no_bot;

static void bad_games(const char* name) {
  REFUSED(BAD_ARGUMENT, "no game", lowlands_game_new("chess", 0, NULL, NULL, &no_game, &error));
  REFUSED(BAD_ARGUMENT, "UTF-8", lowlands_game_new("\xC3", 0, NULL, NULL, &no_game, &error));
  REFUSED(BAD_ARGUMENT, "players", lowlands_game_new(name, 65538, NULL, NULL, &no_game, &error));
  REFUSED(BAD_ARGUMENT, "players", lowlands_game_new(name, -1, NULL, NULL, &no_game, &error));
  REFUSED(BAD_ARGUMENT, "name=value", lowlands_game_new(name, 0, "=", NULL, &no_game, &error));
  REFUSED(BAD_ARGUMENT, "colour", lowlands_game_new(name, 0, "colour=;", NULL, &no_game, &error));
  REFUSED(BAD_COMPONENTS, "deluxe", lowlands_game_new(name, 0, NULL, "deluxe", &no_game, &error));
  REFUSED(BAD_COMPONENTS, "packed",
          lowlands_game_new_custom(name, 0, NULL, NULL, 0, &no_game, &error));
  REFUSED(BAD_ARGUMENT, "limit",
          lowlands_game_new_custom(name, 0, NULL, bytes, SIZE_MAX, &no_game, &error));
  memset(text, 'a', LOWLANDS_MAX_TEXT + 1);
  text[LOWLANDS_MAX_TEXT + 1] = 0;
  REFUSED(BAD_ARGUMENT, "limit", lowlands_game_new(name, 0, text, NULL, &no_game, &error));
  CHECK(lowlands_game_new("", 0, NULL, NULL, &no_game, NULL) == LOWLANDS_BAD_ARGUMENT);
}

static void null_handles(void) {
  NULL_REFUSED(lowlands_game_new(NULL, 0, NULL, NULL, &no_game, &error));
  NULL_REFUSED(lowlands_game_property(NULL, 0, &number, &error));
  NULL_REFUSED(lowlands_game_json(NULL, text, ROOM, &size, &error));
  NULL_REFUSED(lowlands_game_move_name(NULL, 0, text, ROOM, &size, &error));
  NULL_REFUSED(lowlands_game_parse_move(NULL, "pass", &number, &error));
  NULL_REFUSED(lowlands_state_new(NULL, 0, 0, 0, &no_state, &error));
  NULL_REFUSED(lowlands_state_copy(NULL, &no_state, &error));
  NULL_REFUSED(lowlands_state_sample(NULL, 0, 0, 0, &no_state, &error));
  NULL_REFUSED(lowlands_state_save(NULL, bytes, ROOM, &size, &error));
  NULL_REFUSED(lowlands_state_load(NULL, bytes, 1, &no_state, &error));
  NULL_REFUSED(lowlands_state_game(NULL, &no_game, &error));
  NULL_REFUSED(lowlands_state_current_player(NULL, &number, &error));
  NULL_REFUSED(lowlands_state_legal_moves(NULL, ids, ROOM, &size, &error));
  NULL_REFUSED(lowlands_state_chance_outcomes(NULL, ids, reals, ROOM, &size, &error));
  NULL_REFUSED(lowlands_state_apply(NULL, 0, &error));
  NULL_REFUSED(lowlands_state_label(NULL, 0, text, ROOM, &size, &error));
  NULL_REFUSED(lowlands_state_narrate(NULL, 0, 0, text, ROOM, &size, &error));
  NULL_REFUSED(lowlands_state_key(NULL, &key, &error));
  NULL_REFUSED(lowlands_state_scores(NULL, reals, ROOM, &size, &error));
  NULL_REFUSED(lowlands_state_returns(NULL, reals, ROOM, &size, &error));
  NULL_REFUSED(lowlands_state_score_sheet_json(NULL, text, ROOM, &size, &error));
  NULL_REFUSED(lowlands_state_json(NULL, 0, text, ROOM, &size, &error));
  NULL_REFUSED(lowlands_state_observation(NULL, 0, bytes, ROOM, &size, &error));
  NULL_REFUSED(lowlands_bot_new(NULL, 0, &no_bot, &error));
  NULL_REFUSED(lowlands_bot_choose(NULL, NULL, NULL, NULL, &number, &error));
  lowlands_game_free(NULL);
  lowlands_state_free(NULL);
  lowlands_bot_free(NULL);
}

static void null_arguments(const lowlands_game* game, const lowlands_state* state) {
  NULL_REFUSED(lowlands_game_property(game, 0, NULL, &error));
  NULL_REFUSED(lowlands_game_parse_move(game, NULL, &number, &error));
  NULL_REFUSED(lowlands_state_new(game, 0, 0, 0, NULL, &error));
  NULL_REFUSED(lowlands_state_load(game, NULL, 9, &no_state, &error));
  NULL_REFUSED(lowlands_state_current_player(state, NULL, &error));
  NULL_REFUSED(lowlands_state_key(state, NULL, &error));
  NULL_REFUSED(lowlands_state_legal_moves(state, NULL, ROOM, &size, &error));
  NULL_REFUSED(lowlands_state_chance_outcomes(state, ids, NULL, ROOM, &size, &error));
  NULL_REFUSED(lowlands_bot_choose(NULL, state, NULL, NULL, &number, &error));
}

static void numbers_out_of_range(const lowlands_game* game, lowlands_state* state) {
  const int32_t wrong[] = {INT32_MIN, -2, 65536, INT32_MAX};
  for (int i = 0; i < 4; ++i) {
    const int32_t n = wrong[i];
    REFUSED(ILLEGAL_MOVE, "no move", lowlands_state_apply(state, n, &error));
    REFUSED(ILLEGAL_MOVE, "no move", lowlands_game_move_name(game, n, text, ROOM, NULL, &error));
    REFUSED(ILLEGAL_MOVE, "no move", lowlands_state_label(state, n, text, ROOM, NULL, &error));
    REFUSED(ILLEGAL_MOVE, "no move", lowlands_state_narrate(state, n, 0, text, ROOM, NULL, &error));
    REFUSED(BAD_ARGUMENT, "no seat", lowlands_state_json(state, n, text, ROOM, NULL, &error));
    REFUSED(BAD_ARGUMENT, "no seat", lowlands_state_sample(state, n, 0, 0, &no_state, &error));
    REFUSED(BAD_ARGUMENT, "no seat", lowlands_state_observation(state, n, bytes, ROOM, 0, &error));
    REFUSED(BAD_ARGUMENT, "chance", lowlands_state_new(game, 0, 0, n, &no_state, &error));
    REFUSED(BAD_ARGUMENT, "property", lowlands_game_property(game, n, &number, &error));
  }
  REFUSED(ILLEGAL_MOVE, "no move", lowlands_game_parse_move(game, "castle", &number, &error));
}

static void small_buffers(const lowlands_state* state) {
  size_t needed = 0;
  OK(lowlands_state_json(state, 0, NULL, 0, &needed, &error));
  memset(text, '!', ROOM);
  REFUSED(NO_ROOM, "room", lowlands_state_json(state, 0, text, needed, &size, &error));
  CHECK(size == needed && text[0] == '!');
  OK(lowlands_state_json(state, 0, text, needed + 1, &size, &error));
  CHECK(strlen(text) == needed && text[needed + 1] == '!');

  OK(lowlands_state_legal_moves(state, NULL, 0, &needed, &error));
  ids[0] = ids[needed] = -7;
  REFUSED(NO_ROOM, "room", lowlands_state_legal_moves(state, ids, needed - 1, &size, &error));
  CHECK(size == needed && ids[0] == -7);
  OK(lowlands_state_legal_moves(state, ids, needed, NULL, &error));
  CHECK(ids[0] >= 0 && ids[needed] == -7);
}

static void damaged_saves(const lowlands_game* game, const lowlands_state* state) {
  OK(lowlands_state_save(state, bytes, ROOM, &size, &error));
  for (size_t at = 0; at < size; at += 1 + at / 16) {
    REFUSED(INVALID_STATE, "pack", lowlands_state_load(game, bytes, at, &no_state, &error));
    bytes[at] ^= 1;
    REFUSED(INVALID_STATE, "pack", lowlands_state_load(game, bytes, size, &no_state, &error));
    bytes[at] ^= 1;
  }
}

static int32_t stop_at_second_call(void* calls) { return ++*(int*)calls >= 2; }

/* It leaves the game over. */
static void bots(lowlands_state* state) {
  lowlands_bot* bot;
  int calls = 0;
  REFUSED(BAD_ARGUMENT, "no bot", lowlands_bot_new("os:system", 0, &no_bot, &error));
  REFUSED(BAD_ARGUMENT, "seconds", lowlands_bot_new("ismcts:seconds=nan", 0, &no_bot, &error));
  OK(lowlands_bot_new("ismcts:seconds=600,threads=2", 0, &bot, &error));
  for (;;) {
    OK(lowlands_state_legal_moves(state, ids, ROOM, &size, &error));
    if (size == 0) break;
    if (size > 1 && calls == 0) {
      REFUSED(INTERRUPTED, "interrupted",
              lowlands_bot_choose(bot, state, stop_at_second_call, &calls, &number, &error));
    }
    OK(lowlands_state_apply(state, ids[size / 2], &error));
  }
  CHECK(calls == 2);
  REFUSED(BAD_ARGUMENT, "over", lowlands_bot_choose(bot, state, NULL, NULL, &number, &error));
  REFUSED(ILLEGAL_MOVE, "over", lowlands_state_apply(state, 0, &error));
  lowlands_bot_free(bot);
}

int main(void) {
  const char* names[64];
  size_t count;
  OK(lowlands_games(names, 64, &count, &error));
  null_handles();
  for (size_t i = 0; i < count; ++i) {
    lowlands_game* game;
    lowlands_state* state;
    uint64_t before;
    OK(lowlands_game_new(names[i], 0, NULL, NULL, &game, &error));
    OK(lowlands_state_new(game, 1, 0, LOWLANDS_SAMPLED, &state, &error));
    OK(lowlands_state_key(state, &before, &error));
    no_game = game;
    no_state = state;
    bad_games(names[i]);
    null_arguments(game, state);
    numbers_out_of_range(game, state);
    small_buffers(state);
    damaged_saves(game, state);
    OK(lowlands_state_key(state, &key, &error));
    CHECK(key == before && no_game == NULL && no_state == NULL);
    lowlands_game_free(game);
    bots(state);
    lowlands_state_free(state);
    puts(names[i]);
  }
}
