/* Lets the two functions of your program play, and logs their games for ttt-stats to judge:
 *
 *   cc -I. -DPROGRAM='"ttt.c"' course.c && ./a.out
 *   ttt-stats check --moves moves.txt
 *
 * Your program, here ttt.c, stays as it is, and its main() is never called. It must have
 *
 *   char check_win(char game_table[9]);
 *   void bot_move(char game_table[9], char sign, int hard, long int *start_value);
 *
 * with the marks 'x', 'o' and ' '. `./a.out 1000 7` plays 1,000 games per field in place of 100,
 * from the seed 7 in place of the time.
 *
 * Your program is included at the end, so that its macros cannot change this code. All names here
 * begin with course_, so that they cannot clash with yours. */
#ifndef PROGRAM
#error Name your program, as in: cc -I. -DPROGRAM='"ttt.c"' course.c
#endif

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifdef _WIN32
#define COURSE_NULL_DEVICE "NUL"
#else
#define COURSE_NULL_DEVICE "/dev/null"
/* <unistd.h> would also take names that your program may use, such as pause. */
unsigned alarm(unsigned seconds);
#endif

enum {
    COURSE_SECONDS_PER_GAME = 3,
    /* The room before and behind the board, in which a stray mark does no harm and is noticed. */
    COURSE_MARGIN = 16
};

static char course_check_win(char *table);
static void course_bot_move(char *table, char sign, long *seed);

static FILE *course_log;

/* The game in progress. It is global so that it can be shown after a crash. */
static struct {
    char board[9];
    int moves[9];
    int move_count;
    /* The name of your function while it runs, and otherwise NULL. */
    const char *volatile running;
} course_game;

static char course_sign_to_move(void) {
    return course_game.move_count % 2 == 0 ? 'x' : 'o';
}

/* Writes the game as a line of the log. `result` is empty or ends in a blank. */
static void course_log_game(const char *result) {
    fputs(result, course_log);
    for (int i = 0; i < course_game.move_count; i++)
        fprintf(course_log, i == 0 ? "%d" : " %d", course_game.moves[i]);
    fputc('\n', course_log);
}

static void course_show(const char *board) {
    fputc('\n', stderr);
    for (int field = 0; field < 9; field++) {
        int is_visible = board[field] > ' ' && board[field] <= '~';
        char shown = board[field] == ' ' ? '.' : is_visible ? board[field] : '?';
        fprintf(stderr, field % 3 == 0 ? "    %c" : " %c", shown);
        if (field % 3 == 2) fputc('\n', stderr);
    }
    fputc('\n', stderr);
}

/* Shows the board on which the running function went wrong, and ends the program. `left` is the
 * board as the function left it, or NULL. */
static void course_fail(const char *what, const char *left) {
    fprintf(stderr, "%s %s. It was given this board, with '%c' to move:\n", course_game.running,
            what, course_sign_to_move());
    course_show(course_game.board);
    if (left) {
        fputs("It left this one:\n", stderr);
        course_show(left);
    }
    fputs("The last line of moves.txt has the moves that led there.\n", stderr);
    course_log_game("");
    fclose(course_log);
    _Exit(EXIT_FAILURE);
}

/* Printing is not safe in a signal handler, but the program is lost anyway and ends here. */
static void course_on_signal(int number) {
    if (!course_game.running) _Exit(EXIT_FAILURE);
    if (number == SIGINT) course_fail("was interrupted", NULL);
#ifndef _WIN32
    if (number == SIGALRM) course_fail("hangs or sleeps", NULL);
#endif
    course_fail("crashed", NULL);
}

static void course_on_exit(void) {
    if (course_game.running) course_fail("ended the program", NULL);
}

static void course_catch(int number) {
#ifdef SA_ONSTACK
    /* After an endless recursion there is no stack left, so the handler gets one of its own. */
    static char memory[1 << 17];
    stack_t stack = {.ss_sp = memory, .ss_size = sizeof memory};
    struct sigaction action = {.sa_handler = course_on_signal, .sa_flags = SA_ONSTACK};
    sigemptyset(&action.sa_mask);
    sigaltstack(&stack, NULL);
    sigaction(number, &action, NULL);
#else
    signal(number, course_on_signal);
#endif
}

static void course_catch_failures(void) {
    atexit(course_on_exit);
    course_catch(SIGABRT);
    course_catch(SIGFPE);
    course_catch(SIGILL);
    course_catch(SIGSEGV);
    /* Windows has no alarm, so there Ctrl-C shows the board of a bot that hangs. */
    course_catch(SIGINT);
#ifndef _WIN32
    course_catch(SIGALRM);
    course_catch(SIGBUS);
    course_catch(SIGTRAP);
#endif
}

/* Copies the board between the margins of `room`, and returns the copy. */
static char *course_copy_board(char *room) {
    for (int field = 0; field < 9; field++) room[COURSE_MARGIN + field] = course_game.board[field];
    return room + COURSE_MARGIN;
}

/* The winner according to your check_win: 'x', 'o', or ' ' for any other answer. */
static char course_winner(void) {
    char room[9 + 2 * COURSE_MARGIN] = {0};
    course_game.running = "check_win";
    char winner = course_check_win(course_copy_board(room));
    course_game.running = NULL;
    return winner == 'x' || winner == 'o' ? winner : ' ';
}

/* The field that your bot_move takes. */
static int course_choice(long *seed) {
    char room[9 + 2 * COURSE_MARGIN] = {0};
    char *table = course_copy_board(room);
    course_game.running = "bot_move";
    course_bot_move(table, course_sign_to_move(), seed);

    for (int i = 0; i < COURSE_MARGIN; i++)
        if (room[i] || table[9 + i]) course_fail("wrote outside the board", NULL);
    int choice = -1;
    for (int field = 0; field < 9; field++) {
        if (table[field] == course_game.board[field]) continue;
        if (choice >= 0) course_fail("changed more than one field", table);
        choice = field;
    }
    if (choice < 0) course_fail("set no mark, or set it on one of its own", NULL);
    if (table[choice] != course_sign_to_move()) course_fail("set another mark than its own", table);
    course_game.running = NULL;
    return choice;
}

/* Plays and logs one game. Your check_win says when it is won, so that its mistakes show too. */
static void course_play(int opening, long *seed) {
#ifndef _WIN32
    alarm(COURSE_SECONDS_PER_GAME);
#endif
    for (int field = 0; field < 9; field++) course_game.board[field] = ' ';
    course_game.move_count = 0;

    char winner = ' ';
    while (winner == ' ' && course_game.move_count < 9) {
        int field = course_game.move_count == 0 ? opening : course_choice(seed);
        int was_taken = course_game.board[field] != ' ';
        course_game.board[field] = course_sign_to_move();
        course_game.moves[course_game.move_count++] = field;
        if (was_taken) {
            /* Such a game has no result. */
            course_log_game("");
            return;
        }
        winner = course_winner();
    }
    course_log_game(winner == 'x' ? "win " : winner == 'o' ? "loss " : "draw ");
}

/* The number in an argument, or 0 if it holds anything else. */
static long course_number(const char *argument) {
    char *end;
    long number = strtol(argument, &end, 10);
    return *end == '\0' ? number : 0;
}

int main(int argc, char **argv) {
    long games = argc > 1 ? course_number(argv[1]) : 100;
    long seed = argc > 2 ? course_number(argv[2]) : (long)time(NULL);
    if (argc > 3 || games < 1 || seed < 1) {
        fprintf(stderr, "usage: %s [GAMES_PER_FIELD [SEED]], both from 1 up\n", argv[0]);
        return EXIT_FAILURE;
    }
    /* Your own main() may have done this. */
    srand((unsigned)seed);

    /* Your functions may print boards or wait for a key. */
    if (!freopen(COURSE_NULL_DEVICE, "w", stdout) || !freopen(COURSE_NULL_DEVICE, "r", stdin)) {
        perror(COURSE_NULL_DEVICE);
        return EXIT_FAILURE;
    }
    course_log = fopen("moves.txt", "w");
    if (!course_log) {
        perror("cannot write moves.txt");
        return EXIT_FAILURE;
    }

    course_catch_failures();
    for (int opening = 0; opening < 9; opening++)
        for (long game = 0; game < games; game++) course_play(opening, &seed);

    if (ferror(course_log) || fclose(course_log) != 0) {
        perror("cannot write moves.txt");
        return EXIT_FAILURE;
    }
    fprintf(stderr, "Wrote %ld games. Judge them with: ttt-stats check --moves moves.txt\n",
            9 * games);
    return EXIT_SUCCESS;
}

#define main course_unused_main
#include PROGRAM

static char course_check_win(char *course_table) {
    return check_win(course_table);
}

static void course_bot_move(char *course_table, char course_sign, long *course_seed) {
    bot_move(course_table, course_sign, 1, course_seed);
}
