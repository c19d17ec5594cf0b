/* transcript GAME PLAYERS OPTIONS SET [PACKED]: plays a game with explicit chance, and prints all
 * that the C interface says of it as lines of JSON, which a test compares with what Python says. */
#include <inttypes.h>

#include "check.h"

enum { ROOM = 1 << 18, STEPS_BETWEEN_REPORTS = 40 };
static char text[ROOM];
static uint8_t bytes[ROOM];
static int32_t ids[ROOM];
static double numbers[ROOM];
static size_t size;

#define PRINT_LIST(name, format, values)                                          \
  printf(",\"%s\":[", name);                                                      \
  for (size_t i = 0; i < size; ++i) printf("%s" format, i ? "," : "", values[i]); \
  printf("]")

static void print_text(const char* name) {
  printf(",\"%s\":\"", name);
  for (size_t i = 0; i < size; ++i) {
    printf(text[i] == '"' || text[i] == '\\' || text[i] == '\n' ? "\\u%04x" : "%c", text[i]);
  }
  printf("\"");
}

static lowlands_game* load_game(int argc, char** argv) {
  lowlands_game* game;
  if (argc == 5) {
    OK(lowlands_game_new(argv[1], atoi(argv[2]), argv[3], argv[4], &game, &error));
    return game;
  }
  FILE* file = fopen(argv[5], "rb");
  CHECK(file != NULL);
  size = fread(bytes, 1, ROOM, file);
  fclose(file);
  OK(lowlands_game_new_custom(argv[1], atoi(argv[2]), argv[3], bytes, size, &game, &error));
  return game;
}

static void print_game(const lowlands_game* game) {
  OK(lowlands_game_json(game, text, ROOM, NULL, &error));
  printf("{\"version\":\"%s\",\"game\":%s", lowlands_version(), text);
  for (size = 0; size <= LOWLANDS_HAS_CHANCE; ++size) {
    OK(lowlands_game_property(game, (int32_t)size, &ids[size], &error));
  }
  PRINT_LIST("properties", "%d", ids);
  printf("}\n");
}

static void print_position(const lowlands_state* state, int32_t seat) {
  OK(lowlands_state_json(state, LOWLANDS_ALL_SEEING, text, ROOM, NULL, &error));
  printf(",\"state\":%s", text);
  OK(lowlands_state_json(state, seat, text, ROOM, NULL, &error));
  printf(",\"view\":%s", text);
  OK(lowlands_state_score_sheet_json(state, text, ROOM, NULL, &error));
  printf(",\"score_sheet\":%s", text);
  OK(lowlands_state_observation(state, seat, bytes, ROOM, &size, &error));
  PRINT_LIST("observation", "%d", bytes);
  OK(lowlands_state_scores(state, numbers, ROOM, &size, &error));
  PRINT_LIST("scores", "%.17g", numbers);
  OK(lowlands_state_returns(state, numbers, ROOM, &size, &error));
  PRINT_LIST("returns", "%.17g", numbers);
  OK(lowlands_state_save(state, bytes, ROOM, &size, &error));
  PRINT_LIST("saved", "%d", bytes);

  lowlands_state* sample;
  uint64_t key;
  OK(lowlands_state_sample(state, seat, 5, LOWLANDS_EXPLICIT, &sample, &error));
  OK(lowlands_state_key(sample, &key, &error));
  printf(",\"sample\":%" PRIu64, key);
  lowlands_state_free(sample);
}

/* The game goes on in a state that was saved, loaded and copied. */
static lowlands_state* replace(const lowlands_game* game, lowlands_state* state) {
  lowlands_state* loaded;
  OK(lowlands_state_save(state, bytes, ROOM, &size, &error));
  lowlands_state_free(state);
  OK(lowlands_state_load(game, bytes, size, &loaded, &error));
  OK(lowlands_state_copy(loaded, &state, &error));
  lowlands_state_free(loaded);
  return state;
}

static void play(const lowlands_game* game, const lowlands_bot* bot, lowlands_state* state,
                 int32_t player, int step) {
  int32_t move, parsed;
  OK(lowlands_state_legal_moves(state, ids, ROOM, &size, &error));
  PRINT_LIST("legal_moves", "%d", ids);
  OK(lowlands_state_chance_outcomes(state, ids, numbers, ROOM, &size, &error));
  PRINT_LIST("outcomes", "%d", ids);
  PRINT_LIST("odds", "%.17g", numbers);
  if (player == LOWLANDS_CHANCE) {
    move = ids[step % size];
  } else {
    OK(lowlands_bot_choose(bot, state, NULL, NULL, &move, &error));
  }
  OK(lowlands_state_label(state, move, text, ROOM, &size, &error));
  print_text("label");
  OK(lowlands_state_narrate(state, move, 0, text, ROOM, &size, &error));
  print_text("narration");
  OK(lowlands_game_move_name(game, move, text, ROOM, &size, &error));
  print_text("name");
  OK(lowlands_game_parse_move(game, text, &parsed, &error));
  OK(lowlands_state_apply(state, parsed, &error));
}

int main(int argc, char** argv) {
  CHECK(argc == 5 || argc == 6);
  lowlands_game* game = load_game(argc, argv);
  lowlands_state* state;
  lowlands_bot* bot;
  int32_t players, player = 0;
  print_game(game);
  OK(lowlands_game_property(game, LOWLANDS_PLAYERS, &players, &error));
  OK(lowlands_state_new(game, UINT64_MAX, 2, LOWLANDS_EXPLICIT, &state, &error));
  OK(lowlands_bot_new("random", 3, &bot, &error));
  for (int step = 0; player != LOWLANDS_TERMINAL; ++step) {
    OK(lowlands_state_current_player(state, &player, &error));
    printf("{\"player\":%d", player);
    if (step % STEPS_BETWEEN_REPORTS == 0 || player == LOWLANDS_TERMINAL) {
      print_position(state, step / STEPS_BETWEEN_REPORTS % players);
      state = replace(game, state);
    }
    if (player != LOWLANDS_TERMINAL) play(game, bot, state, player, step);
    printf("}\n");
  }
  lowlands_game_free(game);
  lowlands_state_free(state);
  lowlands_bot_free(bot);
}
