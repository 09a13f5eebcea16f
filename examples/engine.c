/* A complete engine. Put your own bot into choose(), and let it play:
 *
 *   cc -O2 -o my-bot engine.c
 *   ttt-stats run --x engine:./my-bot --o hard
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef _WIN32
#include <process.h>
#define getpid _getpid
#else
#include <unistd.h>
#endif

enum { FREE, MINE, THEIRS };

static int board[15][15], rows, columns; /* board[row][column] */
static int win = 5, exactly = 1; /* INFO win comes only if the line is not five long. */

/* Whether a mark of `who` on this free field would win. */
static int wins(int row, int column, int who) {
    static const int steps[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    for (int line = 0; line < 4; line++) {
        int run = 1;
        for (int sign = -1; sign <= 1; sign += 2) {
            int down = sign * steps[line][0], across = sign * steps[line][1];
            for (int r = row + down, c = column + across;
                 r >= 0 && r < rows && c >= 0 && c < columns && board[r][c] == who; r += down, c += across)
                run++;
        }
        if (run == win || (run > win && !exactly)) return 1;
    }
    return 0;
}

/* Returns row * columns + column of a free field. It wins, else blocks, else plays at random. */
static int choose(void) {
    for (int who = MINE; who <= THEIRS; who++)
        for (int field = 0; field < rows * columns; field++)
            if (board[field / columns][field % columns] == FREE && wins(field / columns, field % columns, who)) return field;
    for (;;) {
        int field = rand() % (rows * columns);
        if (board[field / columns][field % columns] == FREE) return field;
    }
}

static void move(void) {
    int field = choose();
    board[field / columns][field % columns] = MINE;
    printf("%d,%d\n", field % columns, field / columns);
}

int main(void) {
    char line[256], command[16];
    int column, row, value;
    /* Several copies start in the same second, so the time alone would be a poor seed. */
    srand((unsigned)time(NULL) ^ (unsigned)getpid() * 2654435761u);
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "%15s", command) != 1) continue; /* an empty line */
        if (!strcmp(command, "END")) break;
        if (strstr(command, "START")) { /* START, RECTSTART, or RESTART for the same board */
            if (sscanf(line, "START %d", &value) == 1) rows = columns = value;
            sscanf(line, "RECTSTART %d,%d", &columns, &rows);
            memset(board, FREE, sizeof board);
            puts(rows >= 1 && rows <= 15 && columns >= 1 && columns <= 15 ? "OK" : "ERROR boards go up to 15x15");
        } else if (!strcmp(command, "INFO")) { /* It gets no answer, even if the key is unknown. */
            if (sscanf(line, "INFO rule %d", &value) == 1) exactly = value & 1;
            if (sscanf(line, "INFO win %d", &value) == 1) win = value;
        } else if (sscanf(line, "TURN %d,%d", &column, &row) == 2) {
            board[row][column] = THEIRS;
            move();
        } else if (!strcmp(command, "BOARD")) { /* A line per mark follows, and then DONE. */
            memset(board, FREE, sizeof board);
        } else if (sscanf(line, "%d,%d,%d", &column, &row, &value) == 3) {
            board[row][column] = value;
        } else if (!strcmp(command, "BEGIN") || !strcmp(command, "DONE")) {
            move();
        } else if (!strcmp(command, "ABOUT")) {
            puts("name=\"my-bot\", version=\"1.0\"");
        } else {
            printf("UNKNOWN %s\n", command);
        }
        fflush(stdout); /* or the answer would never leave */
    }
    return 0;
}
