#include <stdio.h>

#include "fourfold.h"

int main(void) {
    int column, score;
    FourfoldSolver *solver = fourfold_new(NULL);
    if (!solver || fourfold_best_move(solver, "4453", &column) || fourfold_score(solver, "4453", &score)) {
        fprintf(stderr, "%s\n", fourfold_last_error());
        return 1;
    }
    printf("best %d, score %d\n", column, score);

    char *answer = fourfold_ask(solver, "connect4/move?moves=112233&engine=level:5");
    puts(answer);
    fourfold_free_string(answer);
    fourfold_free(solver);
}
