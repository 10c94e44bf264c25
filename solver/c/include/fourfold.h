// Fourfold: perfect play for Connect Four. README.md has an example and the options.
//
// A position is the columns played, from 1 at the left, such as "4453". All strings are UTF-8 and end in a zero.
// A pointer that is null is an error, unless its function says otherwise. Any other must be valid.

#ifndef FOURFOLD_H
#define FOURFOLD_H

// cbindgen writes this file from the library's source.

#include <stddef.h>
#include <stdint.h>

// The score of a column that cannot be played.
#define FOURFOLD_ILLEGAL -128

// What a function that returns an `int` says. Later versions may add codes.
typedef enum {
  // The answer is written.
  FOURFOLD_OK = 0,
  // A pointer is null, or a position, an engine or a count is bad.
  FOURFOLD_BAD_ARGUMENT = 1,
  // There is no move to play.
  FOURFOLD_GAME_OVER = 2,
  // The solver's time limit came before the proof.
  FOURFOLD_TIMED_OUT = 3,
  // `fourfold_cancel` stopped the call.
  FOURFOLD_CANCELLED = 4,
  // A book is damaged, or the library has a fault.
  FOURFOLD_FAILED = 5,
} FourfoldCode;

// A solver with its books and its memory. Any number of threads may use one at the same time.
typedef struct FourfoldSolver FourfoldSolver;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes a solver. `options_json` is a JSON object, or NULL for the defaults.
// It returns NULL on failure, and `fourfold_last_error` then says why.
FourfoldSolver *fourfold_new(const char *options_json);

// Writes the exact score of a position. It is above 0 if the side to move wins, and the sooner, the higher.
// It returns `FOURFOLD_OK`, or else an error code and writes nothing.
int fourfold_score(FourfoldSolver *solver, const char *position, int *score);

// Writes the score that each column gives the side to move, or `FOURFOLD_ILLEGAL` where it cannot play.
// `count` is the length of `scores`, and at least the number of columns. It returns as `fourfold_score` does.
int fourfold_column_scores(FourfoldSolver *solver, const char *position, int *scores, size_t count);

// Writes a column, from 1, that is proven to be best. It returns as `fourfold_score` does.
int fourfold_best_move(FourfoldSolver *solver, const char *position, int *column);

// Writes the column, from 1, that an engine plays, such as "level:5". The same `seed` repeats its choices.
// An engine that runs out of time guesses. It returns as `fourfold_score` does.
int fourfold_move(FourfoldSolver *solver, const char *position, const char *engine, uint64_t seed, int *column);

// Answers a request of the JSON API, such as "connect4/move?moves=44&engine=level:5".
// It never returns NULL: a failure is {"error":"..."}. Give the answer to `fourfold_free_string`.
char *fourfold_ask(FourfoldSolver *solver, const char *request);

// As `fourfold_ask`, for the routes that take the text of a file as their `body`.
char *fourfold_post(FourfoldSolver *solver, const char *request, const char *body);

// Makes the calls of this solver that are under way, on any thread, fail soon. Later calls work as usual.
// It does nothing for NULL.
void fourfold_cancel(FourfoldSolver *solver);

// Says why this thread's last failed call failed, or is empty if none has.
// The text belongs to the library, and lasts until another call fails on this thread.
const char *fourfold_last_error(void);

// The version of the library, such as "1.2.3". The text belongs to the library.
const char *fourfold_version(void);

// Frees an answer of `fourfold_ask` or `fourfold_post`, which must be unchanged. It does nothing for NULL.
void fourfold_free_string(char *answer);

// Frees a solver, once none of its calls is under way. It does nothing for NULL.
void fourfold_free(FourfoldSolver *solver);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* FOURFOLD_H */
