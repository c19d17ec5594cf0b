/* Answers each request of test_goldens.py with a line of JSON. goldens.js does the same. */
#include <inttypes.h>
#include <string.h>

#include "../consumer/check.h"

enum { GAMES = 4096, SEATS = 8, ROOM = 1 << 20 };

static lowlands_game* game;
static lowlands_state* state;
static int32_t players;
static char line[ROOM], text[ROOM];

static void print_bytes(const void* bytes, size_t size) {
  putchar('"');
  for (size_t i = 0; i < size; ++i) printf("%02x", ((const unsigned char*)bytes)[i]);
  putchar('"');
}

static void load_game(const char* json) {
  static float scores[GAMES * SEATS], returns[GAMES * SEATS];
  static int32_t moves[GAMES];
  lowlands_game_free(game);
  OK(lowlands_game_load_json(json, &game, &error));
  OK(lowlands_game_property(game, LOWLANDS_PLAYERS, &players, &error));
  OK(lowlands_game_playouts(game, GAMES, 0, 0, 2, NULL, NULL, scores, returns, moves, &error));
  putchar('[');
  print_bytes(moves, sizeof moves);
  putchar(',');
  print_bytes(scores, sizeof(float) * GAMES * players);
  putchar(',');
  print_bytes(returns, sizeof(float) * GAMES * players);
  putchar(']');
}

static void deal(uint64_t seed, int32_t chance) {
  lowlands_state_free(state);
  OK(lowlands_state_new(game, seed, 0, chance, &state, &error));
}

static void perft(int depth) {
  uint64_t paths;
  deal(0, LOWLANDS_SAMPLED);
  OK(lowlands_state_perft(state, depth, 1, NULL, NULL, &paths, &error));
  printf("%" PRIu64, paths);
}

/* The keys, observations and narration of the position, before the move is played. */
static void step(int32_t move) {
  uint64_t key;
  size_t size;
  OK(lowlands_state_key(state, &key, &error));
  printf("[[\"%" PRIu64 "\"", key);
  for (int seat = 0; seat < players; ++seat) {
    lowlands_view* view;
    OK(lowlands_view_new(state, seat, &view, &error));
    OK(lowlands_view_key(view, &key, &error));
    lowlands_view_free(view);
    printf(",\"%" PRIu64 "\"", key);
  }
  printf("],[");
  for (int seat = 0; seat < players; ++seat) {
    OK(lowlands_state_observation(state, seat, (uint8_t*)text, ROOM, &size, &error));
    printf(seat == 0 ? "" : ",");
    print_bytes(text, size);
  }
  printf("],[");
  for (int seat = LOWLANDS_ALL_SEEING; seat < players && move >= 0; ++seat) {
    OK(lowlands_state_narrate(state, move, seat, text, ROOM, &size, &error));
    printf(seat == LOWLANDS_ALL_SEEING ? "" : ",");
    print_bytes(text, size);
  }
  printf("]]");
  if (move >= 0) OK(lowlands_state_apply(state, move, &error));
}

static void choose(char* spec) {
  char* json = strchr(spec, ' ');
  lowlands_bot* bot;
  int32_t move;
  *json++ = '\0';
  lowlands_state_free(state);
  OK(lowlands_state_load_json(game, json, &state, &error));
  OK(lowlands_bot_new(spec, 0, &bot, &error));
  OK(lowlands_bot_choose(bot, state, NULL, NULL, &move, &error));
  lowlands_bot_free(bot);
  printf("%d", (int)move);
}

int main(void) {
  while (fgets(line, ROOM, stdin) != NULL) {
    char* rest = strchr(line, ' ') + 1;
    if (strncmp(line, "game", 4) == 0) load_game(rest);
    if (strncmp(line, "perft", 5) == 0) perft(atoi(rest));
    if (strncmp(line, "step", 4) == 0) step(atoi(rest));
    if (strncmp(line, "choose", 6) == 0) choose(rest);
    if (strncmp(line, "deal", 4) == 0) {
      deal(strtoull(rest, NULL, 10), LOWLANDS_EXPLICIT);
      printf("null");
    }
    putchar('\n');
  }
}
