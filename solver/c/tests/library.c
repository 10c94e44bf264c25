// The packed library, from C. scripts/c-tests runs it outside the checkout, also under valgrind.

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "fourfold.h"

#define CHECK(claim) ((claim) ? (void)0 : fail(__LINE__, #claim))

// 17 discs, so past the books. It is a draw, which only columns 2 and 5 hold.
#define LATE "55466554422442623"
enum { THREADS = 4, SMALL_STACK = 256 << 10 };

static void fail(int line, const char *claim) {
    fprintf(stderr, "line %d: not so: %s\nThe last error was: %s\n", line, claim, fourfold_last_error());
    exit(1);
}

static bool error_has(const char *part) {
    return strstr(fourfold_last_error(), part) != NULL;
}

// It frees the answer.
static bool has(char *answer, const char *part) {
    bool is_there = strstr(answer, part) != NULL;
    fourfold_free_string(answer);
    return is_there;
}

static void answers(FourfoldSolver *solver) {
    int score, column, scores[8];
    CHECK(fourfold_score(solver, "4453", &score) == FOURFOLD_OK && score == -2);
    CHECK(fourfold_score(solver, "", &score) == FOURFOLD_OK && score == 1);
    CHECK(fourfold_score(solver, "...Y...\n..YRR..\n", &score) == FOURFOLD_OK && score == -2);
    CHECK(fourfold_score(solver, "1212121", &score) == FOURFOLD_OK && score == -18);
    CHECK(fourfold_best_move(solver, "4453", &column) == FOURFOLD_OK && column == 3);
    CHECK(fourfold_move(solver, "112233", "level:5", 1, &column) == FOURFOLD_OK && column == 4);

    int late[] = {-4, 0, -4, -4, 0, -7, -12, 99};
    scores[7] = 99;
    CHECK(fourfold_column_scores(solver, LATE, scores, 8) == FOURFOLD_OK && !memcmp(scores, late, sizeof late));
    CHECK(fourfold_column_scores(solver, "444444", scores, 7) == FOURFOLD_OK && scores[3] == FOURFOLD_ILLEGAL);
}

static void requests(FourfoldSolver *solver) {
    char *won = fourfold_ask(solver, "connect4/move?moves=112233");
    CHECK(!strcmp(won, "{\"column\":4,\"status\":\"won\",\"winning_cells\":[[1,1],[2,1],[3,1],[4,1]]}"));
    fourfold_free_string(won);
    CHECK(has(fourfold_ask(solver, "/api/connect4/analyze?moves=4453"), "\"best\":[3,6,7]"));
    CHECK(has(fourfold_ask(solver, "connect4/analyze?moves=3&size=5x4&connect=3"), "\"outcome\":\"loss\""));
    CHECK(has(fourfold_ask(solver, "connect4/explain?moves=445&move=5"), "double_threat"));
    CHECK(has(fourfold_ask(solver, "connect4/plan?moves=" LATE "354"), "\"goal\":\"win\""));
    CHECK(has(fourfold_ask(solver, "crab/analyze?moves=1D 4R&depth=3"), "\"depth\":3"));
    CHECK(has(fourfold_post(solver, "connect4/review-by-position", "4455673\n44\n"), "\"games\":2"));
    CHECK(has(fourfold_post(solver, "connect4/learn", ""), "\"lesson\":"));
}

static void bad_arguments(FourfoldSolver *solver) {
    int out = 99, scores[7];
    CHECK(fourfold_score(NULL, "44", &out) == FOURFOLD_BAD_ARGUMENT && error_has("bad solver: it is null"));
    CHECK(fourfold_score(solver, NULL, &out) == FOURFOLD_BAD_ARGUMENT && error_has("bad position: it is null"));
    CHECK(fourfold_score(solver, "44", NULL) == FOURFOLD_BAD_ARGUMENT && error_has("bad score: it is null"));
    CHECK(fourfold_score(solver, "4444444", &out) == FOURFOLD_BAD_ARGUMENT && error_has("column 4 is full"));
    CHECK(fourfold_score(solver, "44\xff", &out) == FOURFOLD_BAD_ARGUMENT && error_has("not UTF-8"));
    CHECK(fourfold_column_scores(solver, "44", NULL, 7) == FOURFOLD_BAD_ARGUMENT);
    CHECK(fourfold_column_scores(solver, "44", scores, 6) == FOURFOLD_BAD_ARGUMENT && error_has("7 columns"));
    CHECK(fourfold_best_move(solver, "44", NULL) == FOURFOLD_BAD_ARGUMENT);
    CHECK(fourfold_best_move(solver, "1212121", &out) == FOURFOLD_GAME_OVER);
    CHECK(fourfold_move(solver, "1212121", "random", 0, &out) == FOURFOLD_GAME_OVER);
    CHECK(fourfold_move(solver, "44", NULL, 0, &out) == FOURFOLD_BAD_ARGUMENT);
    CHECK(fourfold_move(solver, "44", "", 0, &out) == FOURFOLD_BAD_ARGUMENT && error_has("bad engine"));
    CHECK(fourfold_move(solver, "44&size=8x7", "random", 0, &out) == FOURFOLD_BAD_ARGUMENT);
    CHECK(out == 99);

    CHECK(has(fourfold_ask(NULL, "connect4/analyze"), "{\"error\":\"bad solver"));
    CHECK(has(fourfold_ask(solver, NULL), "{\"error\":\"bad request"));
    CHECK(has(fourfold_post(solver, "connect4/learn", NULL), "{\"error\":\"bad body"));
    CHECK(has(fourfold_ask(solver, "connect4/learn"), "{\"error\":"));
    CHECK(has(fourfold_ask(solver, ""), "{\"error\":") && error_has("nothing at this address"));
    CHECK(has(fourfold_ask(solver, "connect4/analyze?move=44"), "is not a parameter"));
    CHECK(has(fourfold_ask(solver, "connect4/analyze?moves=44&size=7x6#5"), "{\"error\":\"bad size"));
    CHECK(has(fourfold_ask(solver, "connect4/analyze?moves=44%00"), "{\"error\":\"bad position"));

    size_t length = 100000;
    char *huge = calloc(length + 1, 1);
    memset(huge, '4', length);
    CHECK(fourfold_score(solver, huge, &out) == FOURFOLD_BAD_ARGUMENT);
    CHECK(has(fourfold_ask(solver, huge), "{\"error\":"));
    free(huge);

    fourfold_cancel(NULL);
    fourfold_free_string(NULL);
    fourfold_free(NULL);
}

static void options(void) {
    const char *refused[][2] = {
        {"", "not a JSON object"},
        {"[]", "not a JSON object"},
        {"{\"memroy\": 1}", "\"memroy\" is none of"},
        {"{\"memory\": 1}", "bad memory: 1 B is too little"},
        {"{\"memory\": \"1000TiB\"}", "cannot get"},
        {"{\"threads\": 0}", "cannot use 0 threads"},
        {"{\"threads\": \"two\"}", "bad threads"},
        {"{\"time_limit\": 250}", "bad time_limit: write a time such as 250ms"},
        {"{\"size\": \"3x3\"}", "bad size"},
        {"{\"size\": \"five-in-a-row\", \"connect\": 4}", "bad connect"},
        {"{\"books\": [\"no\\u0000such.book\"]}", "such.book"},
        {"{\"crab_table\": \"library.c\"}", "library.c"},
    };
    for (size_t row = 0; row < sizeof refused / sizeof *refused; row++) {
        CHECK(fourfold_new(refused[row][0]) == NULL && error_has(refused[row][1]));
    }

    int score, scores[4], three[] = {-2, 3, 5, -4};
    FourfoldSolver *solver = fourfold_new("{\"size\": \"4x4\", \"connect\": 3, \"memory\": 1048576, \"threads\": 1}");
    CHECK(fourfold_column_scores(solver, "132", scores, 4) == FOURFOLD_OK && !memcmp(scores, three, sizeof three));
    CHECK(has(fourfold_ask(solver, "connect4/analyze?moves=132"), "[-2,3,5,-4]"));
    fourfold_free(solver);

    // With no time, only a book can answer.
    solver = fourfold_new("{\"no_book\": true, \"time_limit\": \"0s\"}");
    CHECK(fourfold_score(solver, "4453", &score) == FOURFOLD_TIMED_OUT && error_has("the score is from"));
    fourfold_free(solver);
    solver = fourfold_new("{\"no_book\": true, \"time_limit\": \"0s\", \"books\": [\"my.book\"], \"mmap\": true}");
    CHECK(fourfold_score(solver, "4453", &score) == FOURFOLD_OK && score == -2);
    fourfold_free(solver);
}

static void *ask_everything(void *solver) {
    CHECK(!strcmp(fourfold_last_error(), ""));
    answers(solver);
    requests(solver);
    return NULL;
}

static void threads(FourfoldSolver *solver) {
    pthread_t askers[THREADS];
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, SMALL_STACK);
    for (int index = 0; index < THREADS; index++) CHECK(!pthread_create(&askers[index], &small, ask_everything, solver));
    for (int index = 0; index < THREADS; index++) pthread_join(askers[index], NULL);
    pthread_attr_destroy(&small);
}

static atomic_int cancelled;

static void *score_for_ever(void *solver) {
    int score;
    CHECK(fourfold_score(solver, "", &score) == FOURFOLD_CANCELLED);
    cancelled++;
    return NULL;
}

static void *ask_for_ever(void *solver) {
    CHECK(has(fourfold_ask(solver, "connect4/move?move_time=1h"), "{\"error\":\"the call was cancelled\"}"));
    cancelled++;
    return NULL;
}

static void cancelling(void) {
    FourfoldSolver *solver = fourfold_new("{\"size\": \"9x7\", \"time_limit\": \"1h\", \"memory\": \"8MiB\", \"threads\": 2}");
    pthread_t scoring, asking;
    CHECK(!pthread_create(&scoring, NULL, score_for_ever, solver) && !pthread_create(&asking, NULL, ask_for_ever, solver));
    // Again and again, since a call may not have begun yet.
    while (cancelled < 2) {
        usleep(200000);
        fourfold_cancel(solver);
    }
    pthread_join(scoring, NULL);
    pthread_join(asking, NULL);
    int column;
    CHECK(fourfold_best_move(solver, "112233", &column) == FOURFOLD_OK && column == 4);
    fourfold_free(solver);
}

int main(void) {
    FourfoldSolver *solver = fourfold_new(NULL);
    CHECK(solver != NULL);
    bad_arguments(solver);
    threads(solver);
    fourfold_free(solver);
    options();
    cancelling();
    printf("Fourfold %s passes from C.\n", fourfold_version());
}
