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
 * Long jobs call `stop`, unless it is NULL, on your thread about every 50 ms, and give
 *           LOWLANDS_INTERRUPTED once it is not 0. `threads` is from 1 to 256.
 */
#ifndef LOWLANDS_H
#define LOWLANDS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming) */
typedef struct lowlands_game lowlands_game;     /* Rules, options and components. Never changes. */
typedef struct lowlands_state lowlands_state;   /* A position, and the generator of its draws. */
typedef struct lowlands_bot lowlands_bot;       /* A built-in player. Never changes. */
typedef struct lowlands_view lowlands_view;     /* What one viewer knows. Never changes. */
typedef struct lowlands_search lowlands_search; /* What a bot found. Never changes. */
typedef struct lowlands_batch lowlands_batch;   /* Many states of one game. */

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
/* In place of a seat, where a function allows it: someone who sees every card, or no hand. */
enum { LOWLANDS_ALL_SEEING = -1, LOWLANDS_SPECTATOR = -3 };
/* In place of a move: none, for a finished row of a batch, and a draw that a viewer does not see.
 */
enum { LOWLANDS_NO_MOVE = -1, LOWLANDS_UNSEEN = -4 };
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
  LOWLANDS_NEWEST_RULES_VERSION = 11,
  LOWLANDS_FEATURE_SIZE = 12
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
/* The bot's move for the seat to move, from that seat's view alone. */
lowlands_status lowlands_bot_choose(const lowlands_bot* bot, const lowlands_state* state,
                                    int32_t (*stop)(void* context), void* context, int32_t* move,
                                    lowlands_error* error);
/* What lies behind the choice of "expert" or "ismcts". The view's seat is to move. `cancel` is
 * called as `stop` is, but the search then succeeds, with its best so far. */
lowlands_status lowlands_bot_search(const lowlands_bot* bot, const lowlands_view* view,
                                    int32_t (*cancel)(void* context), void* context,
                                    lowlands_search** search, lowlands_error* error);
void lowlands_search_free(lowlands_search* search);
/* Every legal move, the best first, with the mover's mean return. `capacity` is that of each. */
lowlands_status lowlands_search_moves(const lowlands_search* search, int32_t* moves,
                                      int64_t* visits, double* values, size_t capacity,
                                      size_t* size, lowlands_error* error);
/* Those `moves`, each seat's `values`, the `iterations`, and the expert's ranked `turns`. */
lowlands_status lowlands_search_json(const lowlands_search* search, char* json, size_t capacity,
                                     size_t* size, lowlands_error* error);

/* The `kind` and `arguments` of a move or an outcome. */
lowlands_status lowlands_game_move_info_json(const lowlands_game* game, int32_t move, char* json,
                                             size_t capacity, size_t* size, lowlands_error* error);
/* What lowlands_state_narrate says, as a list of events: `kind`, `arguments`, `seat` and `text`. */
lowlands_status lowlands_state_events_json(const lowlands_state* state, int32_t move, int32_t seat,
                                           char* json, size_t capacity, size_t* size,
                                           lowlands_error* error);

/* What a seat or LOWLANDS_SPECTATOR knows. */
lowlands_status lowlands_view_new(const lowlands_state* state, int32_t seat, lowlands_view** view,
                                  lowlands_error* error);
void lowlands_view_free(lowlands_view* view);
lowlands_status lowlands_view_game(const lowlands_view* view, lowlands_game** game,
                                   lowlands_error* error);
lowlands_status lowlands_view_json(const lowlands_view* view, char* json, size_t capacity,
                                   size_t* size, lowlands_error* error);
/* Its `seat`, and what is due: `current_player`, `at_turn_start`, `prompt` and `question`. */
lowlands_status lowlands_view_status_json(const lowlands_view* view, char* json, size_t capacity,
                                          size_t* size, lowlands_error* error);
lowlands_status lowlands_view_key(const lowlands_view* view, uint64_t* key, lowlands_error* error);
/* Ascending: the moves that some hand of the mover's allows, the outcomes that may be drawn, or
 * LOWLANDS_UNSEEN alone. */
lowlands_status lowlands_view_possible_moves(const lowlands_view* view, int32_t* moves,
                                             size_t capacity, size_t* size, lowlands_error* error);
/* The view after one of those, and the events on the way. With these you follow a real table. */
lowlands_status lowlands_view_child(const lowlands_view* view, int32_t move, lowlands_view** child,
                                    lowlands_error* error);
lowlands_status lowlands_view_events_json(const lowlands_view* view, int32_t move, char* json,
                                          size_t capacity, size_t* size, lowlands_error* error);
lowlands_status lowlands_view_sample(const lowlands_view* view, uint64_t seed, int32_t chance,
                                     lowlands_state** sample, lowlands_error* error);

/* JSON that is read may have LOWLANDS_MAX_BYTES. This takes the game that the JSON of a game, a
 * state or a view names. For a set of your own, its `components` must have the set as `values`. */
lowlands_status lowlands_game_load_json(const char* json, lowlands_game** game,
                                        lowlands_error* error);
/* The whole set, which serves as those `values`. */
lowlands_status lowlands_game_components_json(const lowlands_game* game, char* json,
                                              size_t capacity, size_t* size, lowlands_error* error);
/* These two check it in full, and keep its rules version as lowlands_state_load does. */
lowlands_status lowlands_state_load_json(const lowlands_game* game, const char* json,
                                         lowlands_state** state, lowlands_error* error);
lowlands_status lowlands_view_load_json(const lowlands_game* game, const char* json,
                                        lowlands_view** view, lowlands_error* error);

/* Row i is game number i of the seed. The rows may take 4 GiB, or 1 GiB with 32-bit pointers. */
lowlands_status lowlands_batch_new(const lowlands_game* game, size_t count, uint64_t seed,
                                   int32_t chance, int32_t threads, lowlands_batch** batch,
                                   lowlands_error* error);
/* Copies of one or more states of one game. */
lowlands_status lowlands_batch_from_states(const lowlands_state* const* states, size_t count,
                                           int32_t threads, lowlands_batch** batch,
                                           lowlands_error* error);
void lowlands_batch_free(lowlands_batch* batch);
lowlands_status lowlands_batch_size(const lowlands_batch* batch, size_t* size,
                                    lowlands_error* error);
/* A copy of one row. */
lowlands_status lowlands_batch_state(const lowlands_batch* batch, size_t row,
                                     lowlands_state** state, lowlands_error* error);
/* A move or an outcome for each row, or LOWLANDS_NO_MOVE for a finished one. */
lowlands_status lowlands_batch_apply(lowlands_batch* batch, const int32_t* moves, size_t count,
                                     lowlands_error* error);
/* One item for each row. Random moves follow from the batch's seed, the row and `step`. */
lowlands_status lowlands_batch_current_players(const lowlands_batch* batch, int32_t* players,
                                               size_t capacity, size_t* size,
                                               lowlands_error* error);
lowlands_status lowlands_batch_keys(const lowlands_batch* batch, uint64_t* keys, size_t capacity,
                                    size_t* size, lowlands_error* error);
lowlands_status lowlands_batch_random_moves(const lowlands_batch* batch, uint64_t step,
                                            int32_t* moves, size_t capacity, size_t* size,
                                            lowlands_error* error);
/* For each row NUM_MOVES, OBSERVATION_SIZE or FEATURE_SIZE items, of its mover or else of seat 0.
 */
lowlands_status lowlands_batch_legal_masks(const lowlands_batch* batch, uint8_t* flags,
                                           size_t capacity, size_t* size, lowlands_error* error);
lowlands_status lowlands_batch_observations(const lowlands_batch* batch, uint8_t* values,
                                            size_t capacity, size_t* size, lowlands_error* error);
lowlands_status lowlands_batch_features(const lowlands_batch* batch, float* values, size_t capacity,
                                        size_t* size, lowlands_error* error);
/* For each row an item for each seat. */
lowlands_status lowlands_batch_scores(const lowlands_batch* batch, float* scores, size_t capacity,
                                      size_t* size, lowlands_error* error);
lowlands_status lowlands_batch_returns(const lowlands_batch* batch, float* returns, size_t capacity,
                                       size_t* size, lowlands_error* error);

/* Each distinct result of each row's turn, up to `limit` for a row. `allowed` is NULL, or has a
 * flag for each move id. If `candidates` is not 0, only the game's short list is searched. A line
 * stops at a draw unless `chance` is LOWLANDS_SAMPLED. */
lowlands_status lowlands_batch_expand_turn(const lowlands_batch* batch, const uint8_t* allowed,
                                           int32_t candidates, int32_t chance, int64_t limit,
                                           int32_t (*stop)(void* context), void* context,
                                           lowlands_batch** results, lowlands_error* error);
/* Result i comes from row parents[i], by the moves from offsets[i] up to offsets[i + 1]. */
lowlands_status lowlands_batch_parents(const lowlands_batch* results, int64_t* parents,
                                       size_t capacity, size_t* size, lowlands_error* error);
lowlands_status lowlands_batch_line_offsets(const lowlands_batch* results, int64_t* offsets,
                                            size_t capacity, size_t* size, lowlands_error* error);
lowlands_status lowlands_batch_line_moves(const lowlands_batch* results, int32_t* moves,
                                          size_t capacity, size_t* size, lowlands_error* error);
/* For each row that was expanded, 0 if the limit cut its results short. */
lowlands_status lowlands_batch_complete(const lowlands_batch* results, uint8_t* flags,
                                        size_t capacity, size_t* size, lowlands_error* error);

/* Plays `count` games of the seed, from number `first` on, by uniform random moves. `moves` has
 * room for each game's length, and the other two for each seat of each game. */
lowlands_status lowlands_game_playouts(const lowlands_game* game, size_t count, uint64_t seed,
                                       uint64_t first, int32_t threads,
                                       int32_t (*stop)(void* context), void* context, float* scores,
                                       float* returns, int32_t* moves, lowlands_error* error);
/* The number of paths of `depth` moves and chance outcomes. */
lowlands_status lowlands_state_perft(const lowlands_state* state, int32_t depth, int32_t threads,
                                     int32_t (*stop)(void* context), void* context, uint64_t* paths,
                                     lowlands_error* error);

#ifdef __cplusplus
}
#endif

#endif
