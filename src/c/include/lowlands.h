/* The C interface of lowlands: every built-in game, for any language that can call C.
 *
 * Later releases add functions, properties and statuses, and change nothing that is here.
 *
 * Errors    A call returns LOWLANDS_OK, or says why not in `error`, which may be NULL, and leaves
 *           its game, state and bot as they were. Nothing is thrown and nothing aborts. Any other
 *           NULL is refused, unless its use is described.
 * Handles   Free each once, in any order: a state keeps its game alive. Freeing NULL does nothing.
 *           A call that fails to make a handle sets it to NULL.
 * Threads   There is no global state. Threads may share any handle that they pass as const.
 * Text      is UTF-8 and ends in a zero byte.
 * Buffers   are yours. A call sets `*size` to the number of items in its result, and writes them
 *           only if `capacity` holds them all; otherwise it returns LOWLANDS_NO_ROOM. Text needs
 *           room for its zero byte, which `*size` does not count. A NULL buffer of capacity 0 asks
 *           for the size alone. `size` may be NULL.
 */
#ifndef LOWLANDS_H
#define LOWLANDS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming) */
typedef struct lowlands_game lowlands_game;   /* Rules, options and components. Never changes. */
typedef struct lowlands_state lowlands_state; /* A position, and the generator of its draws. */
typedef struct lowlands_bot lowlands_bot;     /* A built-in player. Never changes. */

typedef struct lowlands_error {
  char message[1024];
} lowlands_error;
/* NOLINTEND(readability-identifier-naming) */

typedef int32_t lowlands_status;
enum {
  LOWLANDS_OK = 0,
  LOWLANDS_BAD_ARGUMENT = 1,
  LOWLANDS_ILLEGAL_MOVE = 2,
  LOWLANDS_INVALID_STATE = 3,
  LOWLANDS_BAD_COMPONENTS = 4,
  LOWLANDS_NO_ROOM = 5,
  LOWLANDS_INTERRUPTED = 6,
  LOWLANDS_OUT_OF_MEMORY = 7,
  LOWLANDS_INTERNAL_ERROR = 8
};

/* The longest text and the most bytes that a call takes. */
enum { LOWLANDS_MAX_TEXT = 4096, LOWLANDS_MAX_BYTES = 8388608 };
/* The current player when no seat is to move. */
enum { LOWLANDS_CHANCE = -1, LOWLANDS_TERMINAL = -2 };
/* In place of a seat, where a function allows it: someone who sees every card. */
enum { LOWLANDS_ALL_SEEING = -1 };
/* Chance is drawn inside lowlands_state_apply, or the game waits for you to apply an outcome. */
enum { LOWLANDS_SAMPLED = 0, LOWLANDS_EXPLICIT = 1 };
/* Properties of a game. Move ids are below NUM_MOVES, and those of chance outcomes follow. */
enum {
  LOWLANDS_PLAYERS = 0,
  LOWLANDS_MIN_PLAYERS = 1,
  LOWLANDS_MAX_PLAYERS = 2,
  LOWLANDS_NUM_MOVES = 3,
  LOWLANDS_NUM_OUTCOMES = 4,
  LOWLANDS_MAX_LENGTH = 5,
  LOWLANDS_OBSERVATION_SIZE = 6,
  LOWLANDS_RULES_VERSION = 7,
  LOWLANDS_IS_COOPERATIVE = 8,
  LOWLANDS_HAS_HIDDEN_HANDS = 9,
  LOWLANDS_HAS_CHANCE = 10,
  LOWLANDS_NEWEST_RULES_VERSION = 11
};

/* The release, as "1.0.0". This text and the games' names are constants: do not free them. */
const char* lowlands_version(void);
lowlands_status lowlands_games(const char** names, size_t capacity, size_t* size,
                               lowlands_error* error);

/* `players` is 0 for the game's default. `options` is NULL, or as in "name=7,other=true"; a value
 * with a semicolon is a list: "names=a;b". "rules_version=1" among them gives the game of release
 * 1.0.0, and the default is the newest. `component_set` names a shipped set, or is NULL. */
lowlands_status lowlands_game_new(const char* name, int32_t players, const char* options,
                                  const char* component_set, lowlands_game** game,
                                  lowlands_error* error);
/* The same with a set of your own, as `lowlands components --pack` writes it. */
lowlands_status lowlands_game_new_custom(const char* name, int32_t players, const char* options,
                                         const uint8_t* components, size_t size,
                                         lowlands_game** game, lowlands_error* error);
void lowlands_game_free(lowlands_game* game);
lowlands_status lowlands_game_property(const lowlands_game* game, int32_t property, int32_t* value,
                                       lowlands_error* error);
/* Its name, title, rules version, players, options, component set and observation layout. */
lowlands_status lowlands_game_json(const lowlands_game* game, char* json, size_t capacity,
                                   size_t* size, lowlands_error* error);
lowlands_status lowlands_game_move_name(const lowlands_game* game, int32_t move, char* name,
                                        size_t capacity, size_t* size, lowlands_error* error);
lowlands_status lowlands_game_parse_move(const lowlands_game* game, const char* name, int32_t* move,
                                         lowlands_error* error);

/* Game number `index` of the seed. `chance` is LOWLANDS_SAMPLED or LOWLANDS_EXPLICIT. */
lowlands_status lowlands_state_new(const lowlands_game* game, uint64_t seed, uint64_t index,
                                   int32_t chance, lowlands_state** state, lowlands_error* error);
/* Exact, future draws too. */
lowlands_status lowlands_state_copy(const lowlands_state* state, lowlands_state** copy,
                                    lowlands_error* error);
/* A state with new luck that agrees with all that `seat` knows: where a fair search starts. */
lowlands_status lowlands_state_sample(const lowlands_state* state, int32_t seat, uint64_t seed,
                                      int32_t chance, lowlands_state** sample,
                                      lowlands_error* error);
/* The bytes are those of Python's State.to_bytes. Loading checks them in full. A state keeps the
 * rules version and the revision of the set that it was saved with, whichever `game` has. */
lowlands_status lowlands_state_save(const lowlands_state* state, uint8_t* bytes, size_t capacity,
                                    size_t* size, lowlands_error* error);
lowlands_status lowlands_state_load(const lowlands_game* game, const uint8_t* bytes, size_t size,
                                    lowlands_state** state, lowlands_error* error);
/* A new handle of the state's own game, whose LOWLANDS_RULES_VERSION the state is played by. */
lowlands_status lowlands_state_game(const lowlands_state* state, lowlands_game** game,
                                    lowlands_error* error);
void lowlands_state_free(lowlands_state* state);

/* A seat, LOWLANDS_CHANCE or LOWLANDS_TERMINAL. */
lowlands_status lowlands_state_current_player(const lowlands_state* state, int32_t* player,
                                              lowlands_error* error);
/* Ascending, at most NUM_MOVES, and none unless a seat is to move. */
lowlands_status lowlands_state_legal_moves(const lowlands_state* state, int32_t* moves,
                                           size_t capacity, size_t* size, lowlands_error* error);
/* At most NUM_OUTCOMES, and none unless chance decides next. `capacity` is that of each buffer. */
lowlands_status lowlands_state_chance_outcomes(const lowlands_state* state, int32_t* outcomes,
                                               double* probabilities, size_t capacity, size_t* size,
                                               lowlands_error* error);
/* A legal move, or an outcome when chance decides next. */
lowlands_status lowlands_state_apply(lowlands_state* state, int32_t move, lowlands_error* error);
/* What a legal move does and costs, in plain words. For any other the error gives the reason. */
lowlands_status lowlands_state_label(const lowlands_state* state, int32_t move, char* label,
                                     size_t capacity, size_t* size, lowlands_error* error);
/* What a seat, or LOWLANDS_ALL_SEEING, would see happen if the move or outcome were played. */
lowlands_status lowlands_state_narrate(const lowlands_state* state, int32_t move, int32_t seat,
                                       char* text, size_t capacity, size_t* size,
                                       lowlands_error* error);
/* A hash of the position, not of the generator. */
lowlands_status lowlands_state_key(const lowlands_state* state, uint64_t* key,
                                   lowlands_error* error);

/* For each seat: its points as things stand, and its share of the win, which is 0 until the end. */
lowlands_status lowlands_state_scores(const lowlands_state* state, double* scores, size_t capacity,
                                      size_t* size, lowlands_error* error);
lowlands_status lowlands_state_returns(const lowlands_state* state, double* returns,
                                       size_t capacity, size_t* size, lowlands_error* error);
/* A list with each seat's points by scorepad category. */
lowlands_status lowlands_state_score_sheet_json(const lowlands_state* state, char* json,
                                                size_t capacity, size_t* size,
                                                lowlands_error* error);
/* What a seat knows, without hidden cards or the generator; with LOWLANDS_ALL_SEEING, all of it. */
lowlands_status lowlands_state_json(const lowlands_state* state, int32_t seat, char* json,
                                    size_t capacity, size_t* size, lowlands_error* error);
/* What a seat knows, as OBSERVATION_SIZE small numbers. */
lowlands_status lowlands_state_observation(const lowlands_state* state, int32_t seat,
                                           uint8_t* values, size_t capacity, size_t* size,
                                           lowlands_error* error);

/* "random", "greedy", "ismcts", "expert" or "beam", then any settings: "expert:seconds=0.5". */
lowlands_status lowlands_bot_new(const char* spec, uint64_t seed, lowlands_bot** bot,
                                 lowlands_error* error);
void lowlands_bot_free(lowlands_bot* bot);
/* The bot's move for the seat to move, from that seat's view alone. Unless `stop` is NULL, a search
 * calls it on this thread about every 50 ms, and gives LOWLANDS_INTERRUPTED once it is not 0. */
lowlands_status lowlands_bot_choose(const lowlands_bot* bot, const lowlands_state* state,
                                    int32_t (*stop)(void* context), void* context, int32_t* move,
                                    lowlands_error* error);

#ifdef __cplusplus
}
#endif

#endif
