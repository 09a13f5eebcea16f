/* A complete engine. Put your own bot into choose(), and let it play:
 *
 *   cc -O2 -o my-bot engine.c
 *   ttt-stats run --x engine:./my-bot --o hard
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FREE, MINE, THEIRS };

static int board[10][10], size, win = 5, exactly = 1; /* board[row][column] */

/* Whether a mark of `who` on this free field would win. */
static int wins(int row, int column, int who) {
    static const int steps[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    for (int line = 0; line < 4; line++) {
        int run = 1;
        for (int sign = -1; sign <= 1; sign += 2) {
            int down = sign * steps[line][0], across = sign * steps[line][1];
            for (int r = row + down, c = column + across;
                 r >= 0 && r < size && c >= 0 && c < size && board[r][c] == who; r += down, c += across)
                run++;
        }
        if (run == win || (run > win && !exactly)) return 1;
    }
    return 0;
}

/* Returns row * size + column of a free field. This one wins, else blocks, else plays at random. */
static int choose(void) {
    for (int who = MINE; who <= THEIRS; who++)
        for (int field = 0; field < size * size; field++)
            if (board[field / size][field % size] == FREE && wins(field / size, field % size, who)) return field;
    for (;;) {
        int field = rand() % (size * size);
        if (board[field / size][field % size] == FREE) return field;
    }
}

int main(void) {
    char line[256];
    int column, row, value;
    struct timespec now; /* Several copies start in the same second, so seconds would be a poor seed. */
    timespec_get(&now, TIME_UTC);
    srand((unsigned)(now.tv_sec ^ now.tv_nsec));
    while (fgets(line, sizeof line, stdin) && strncmp(line, "END", 3)) {
        int is_turn = sscanf(line, "TURN %d,%d", &column, &row) == 2;
        if (is_turn) board[row][column] = THEIRS;
        if (sscanf(line, "%d,%d,%d", &column, &row, &value) == 3) board[row][column] = value;
        if (sscanf(line, "INFO rule %d", &value) == 1) exactly = value & 1;
        sscanf(line, "INFO win %d", &win);
        if (sscanf(line, "START %d", &size) == 1 || !strncmp(line, "RESTART", 7)) {
            memset(board, FREE, sizeof board);
            puts(size <= 10 ? "OK" : "ERROR boards go up to 10x10");
        }
        if (is_turn || !strncmp(line, "BEGIN", 5) || !strncmp(line, "DONE", 4)) {
            int field = choose();
            board[field / size][field % size] = MINE;
            printf("%d,%d\n", field % size, field / size);
        }
        fflush(stdout); /* or the answer would never leave */
    }
}
