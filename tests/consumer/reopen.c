/* reopen GAME PLAYERS OPTIONS FILE: loads a saved state, and prints the rules version of the game,
 * the newest one and the state's own, and then the state. */
#include "check.h"

enum { ROOM = 1 << 16 };
static uint8_t bytes[ROOM];
static char text[ROOM];

static void print_property(const lowlands_game* game, int32_t property) {
  int32_t value;
  OK(lowlands_game_property(game, property, &value, &error));
  printf("%d\n", value);
}

int main(int count, char** arguments) {
  lowlands_game* game;
  lowlands_state* state;
  CHECK(count == 5);
  FILE* file = fopen(arguments[4], "rb");
  CHECK(file != NULL);
  const size_t size = fread(bytes, 1, ROOM, file);
  fclose(file);

  OK(lowlands_game_new(arguments[1], atoi(arguments[2]), arguments[3], NULL, &game, &error));
  print_property(game, LOWLANDS_RULES_VERSION);
  print_property(game, LOWLANDS_NEWEST_RULES_VERSION);
  OK(lowlands_state_load(game, bytes, size, &state, &error));
  lowlands_game_free(game);
  OK(lowlands_state_game(state, &game, &error));
  print_property(game, LOWLANDS_RULES_VERSION);
  OK(lowlands_state_json(state, LOWLANDS_ALL_SEEING, text, ROOM, NULL, &error));
  puts(text);
  lowlands_game_free(game);
  lowlands_state_free(state);
}
