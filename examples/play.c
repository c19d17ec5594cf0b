/* The greedy bot plays every seat. Link it with lowlands::c, or with -llowlands. */
#include <lowlands.h>
#include <stdio.h>
#include <stdlib.h>

static lowlands_error error;

static void check(lowlands_status status) {
  if (status == LOWLANDS_OK) return;
  fprintf(stderr, "%s\n", error.message);
  exit(2);
}

int main(int argc, char** argv) {
  lowlands_game* game;
  lowlands_state* state;
  lowlands_bot* bot;
  check(lowlands_game_new(argc > 1 ? argv[1] : "lowlands", 2, NULL, NULL, &game, &error));
  check(lowlands_state_new(game, 7, 0, LOWLANDS_SAMPLED, &state, &error));
  check(lowlands_bot_new("greedy", 0, &bot, &error));

  for (;;) {
    int32_t seat, move;
    char label[512];
    check(lowlands_state_current_player(state, &seat, &error));
    if (seat == LOWLANDS_TERMINAL) break;
    check(lowlands_bot_choose(bot, state, NULL, NULL, &move, &error));
    check(lowlands_state_label(state, move, label, sizeof label, NULL, &error));
    printf("Seat %d: %s\n", seat, label);
    check(lowlands_state_apply(state, move, &error));
  }
  double scores[2];
  check(lowlands_state_scores(state, scores, 2, NULL, &error));
  printf("Scores: %g %g\n", scores[0], scores[1]);

  lowlands_bot_free(bot);
  lowlands_state_free(state);
  lowlands_game_free(game);
}
