// Times the score of each position in a file, which has one at the start of each line: timing FILE

#include <stdio.h>
#include <time.h>

#include "fourfold.h"

enum { MOST_POSITIONS = 10000, ROUNDS = 100 };

static char positions[MOST_POSITIONS][128];

static double microseconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

int main(int count, char **words) {
    FILE *file = count == 2 ? fopen(words[1], "r") : NULL;
    int read = 0, score;
    while (file && read < MOST_POSITIONS && fscanf(file, "%127s%*[^\n]", positions[read]) == 1) read++;
    if (!read) return fputs("give a file of positions\n", stderr), 2;

    double start = microseconds();
    FourfoldSolver *solver = fourfold_new(NULL);
    printf("fourfold_new: %.0f us\n", microseconds() - start);

    // A block of the book is checked when it is first read, so the first round is slower.
    for (int round = 0; round <= ROUNDS; round++) {
        if (round <= 1) start = microseconds();
        for (int index = 0; index < read; index++) {
            if (fourfold_score(solver, positions[index], &score)) return fprintf(stderr, "%s\n", fourfold_last_error()), 1;
        }
        if (round == 0) printf("fourfold_score, first round: %.2f us\n", (microseconds() - start) / read);
    }
    printf("fourfold_score, later rounds: %.2f us\n", (microseconds() - start) / read / ROUNDS);

    start = microseconds();
    for (int index = 0; index < read; index++) {
        char request[192];
        snprintf(request, sizeof request, "connect4/analyze?moves=%.127s", positions[index]);
        fourfold_free_string(fourfold_ask(solver, request));
    }
    printf("fourfold_ask, an analysis: %.2f us\n", (microseconds() - start) / read);
    fourfold_free(solver);
    fclose(file);
}
