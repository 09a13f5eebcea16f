/* Tries the functions of your program on every board, and logs their answers for ttt-stats:
 *
 *   cc -I. -DPROGRAM='"ttt.c"' course.c && ./a.out
 *   ttt-stats check --moves moves.txt
 *
 * On Windows, the first line is:  gcc -I. "-DPROGRAM=<ttt.c>" course.c  and then  .\a.exe
 *
 * PROGRAM is the file with your main(), which is never called. Name any other .c files behind
 * course.c, and write c++ in place of cc for C++. Your program stays as it is. It must have the
 * first two of these, and the others are tried if it has them:
 *
 *   char check_win(char game_table[9]);
 *   void bot_move(char game_table[9], char sign, int hard, long int *start_value);
 *   int policy(char game_table[9], char sign);
 *   int random_v(long int *start_value);
 *
 * Your hard bot also plays 100 games from each field. `./a.out 1000 7` makes that 1,000, from the
 * seed 7 in place of the time. The usual marks are found by trial, and `./a.out marks=AB-` names
 * others: those of the first player, of the second, and of an empty field.
 *
 * Each job runs in a process of its own, so that a crash or a hang ends only that job. Your program
 * is included at the end, so that its macros cannot change this code. All names here begin with
 * course_, and most headers are avoided, so that no name clashes with yours. */
#ifndef PROGRAM
#error Name your program, as in: cc -I. -DPROGRAM='"ttt.c"' course.c
#endif
#if !defined __GNUC__ && !defined __clang__
#error course.c needs gcc or clang. On Windows, gcc comes with Code::Blocks, CLion and MSYS2.
#endif

#include <stdio.h>
/* This header has an old function by a name that your program may use. */
#define index course_hidden_index
#include <string.h>
#undef index

#define COURSE_QUOTE(text) #text
#define COURSE_TEXT_OF(macro) COURSE_QUOTE(macro)
/* Gives a function of ours the name of another one for the linker, but not for the compiler. */
#define COURSE_LINKED_AS(name) __asm__(COURSE_TEXT_OF(__USER_LABEL_PREFIX__) name)

__attribute__((__noreturn__)) void course_exit(int status) COURSE_LINKED_AS("_exit");
void course_seed_rand(unsigned seed) COURSE_LINKED_AS("srand");
long course_parse(const char *text, char **end, int base) COURSE_LINKED_AS("strtol");

#define COURSE_LOG "moves.txt"
#define COURSE_LOG_START "# course.c log"
/* This file holds the job, and behind it the keys that your functions get if they wait for some. */
#define COURSE_JOB_FILE "course.tmp"
#define COURSE_JOB_FLAG "--job"
#define COURSE_CANNOT_START "This program cannot start itself. Run it from its own folder."

enum {
    /* The room before and behind the board, in which a stray mark does no harm and is noticed. */
    COURSE_MARGIN = 16,
    COURSE_KEYS = 4096,
    COURSE_MOVES_PER_BOARD = 8,
    COURSE_NUMBERS_PER_LINE = 50,
    COURSE_LINES_OF_NUMBERS = 600,
    /* A function hangs if it works this long on one board. A trial of marks gives up sooner. */
    COURSE_MILLISECONDS_PER_BOARD = 1000,
    COURSE_MILLISECONDS_PER_TRIAL = 100
};

enum course_task {
    COURSE_PLAY_GAMES,
    COURSE_ASK_CHECK_WIN,
    COURSE_ASK_POLICY,
    COURSE_ASK_RANDOM_V,
    COURSE_ASK_HARD_BOT,
    COURSE_ASK_EASY_BOT,
    COURSE_TRY_MARKS
};

/* How a job ends. It is the exit status of its process, so the numbers are unusual ones. */
enum course_ending {
    COURSE_DONE = 101,
    COURSE_WRONG,
    COURSE_ABSENT,
    COURSE_TOO_SLOW,
    COURSE_CANNOT_WRITE,
    COURSE_HANGS,
    COURSE_CRASHES
};

/* The marks of your program. A board here and in the log is a text of x, o and dots. */
struct course_marks {
    char x;
    char o;
    /* Some programs keep the number of each field in it while it is empty. */
    char empty[9];
};

static struct {
    enum course_task task;
    /* The index into course_trials, for COURSE_TRY_MARKS. */
    int trial;
    struct course_marks marks;
    long games_per_field;
    long seed;
    /* The start of the log's line on the call in progress. */
    char call[40];
} course_job;

static FILE *course_job_file;
static FILE *course_log;
static long course_calls;

static char course_check_win(char *table);
static void course_bot_move(char *table, char sign, int hard, long *seed);
static int course_policy(char *table, char sign);
static int course_random_v(long *seed);

/* Ends the run, and leaves no half of a log. */
__attribute__((__noreturn__)) static void course_give_up(const char *message) {
    fprintf(stderr, "%s\n", message);
    fflush(stderr);
    remove(COURSE_JOB_FILE);
    remove(COURSE_LOG);
    course_exit(1);
}

/* ---- Processes, time, and pauses that take no time ---- */

#ifdef _WIN32
#include <process.h>
#define COURSE_NULL_DEVICE "NUL"
#ifdef _WIN64
#define COURSE_OF_WINDOWS(name, argument_bytes) name
#else
#define COURSE_OF_WINDOWS(name, argument_bytes) name "@" #argument_bytes
#endif

unsigned __stdcall course_wait(intptr_t handle, unsigned milliseconds)
    COURSE_LINKED_AS(COURSE_OF_WINDOWS("WaitForSingleObject", 8));
unsigned __stdcall course_set_error_mode(unsigned mode)
    COURSE_LINKED_AS(COURSE_OF_WINDOWS("SetErrorMode", 4));

long long course_time(void *unused) COURSE_LINKED_AS("_time64");

static long course_seconds(void) { return (long)course_time(NULL); }

/* A function of a library is called by its name, or through a pointer that is named after it. */
#define COURSE_REPLACE_IMPORT(name, function)                                                      \
    __typeof__(&function) function##_pointer __asm__(                                              \
        "__imp_" COURSE_TEXT_OF(__USER_LABEL_PREFIX__) name) = function

void __stdcall course_sleep(unsigned milliseconds) COURSE_LINKED_AS(COURSE_OF_WINDOWS("Sleep", 4));
void __stdcall course_sleep(unsigned milliseconds) { (void)milliseconds; }
COURSE_REPLACE_IMPORT(COURSE_OF_WINDOWS("Sleep", 4), course_sleep);

int course_getch(void) COURSE_LINKED_AS("getch");
int course_getch(void) { return '\r'; }
int course_low_getch(void) COURSE_LINKED_AS("_getch");
int course_low_getch(void) { return '\r'; }
COURSE_REPLACE_IMPORT("_getch", course_low_getch);

static volatile long course_milliseconds_left = 1000000;

static void course_watch(void *unused) {
    const intptr_t this_process = -1;
    (void)unused;
    while (course_milliseconds_left > 0) {
        course_wait(this_process, 20);
        course_milliseconds_left = course_milliseconds_left - 20;
    }
    course_exit(COURSE_HANGS);
}

static void course_prepare_timer(void) {
    const unsigned no_dialogue_after_a_crash = 3;
    course_set_error_mode(no_dialogue_after_a_crash);
    _beginthread(course_watch, 0, NULL);
}

/* This timer also runs while other programs have the processor, so it allows more. */
static void course_set_timer(long milliseconds) { course_milliseconds_left = 3 * milliseconds; }

static int course_run_process(char *program, char **environment) {
    const int status_of_abort = 3;
    int status = (int)_spawnlp(_P_WAIT, program, "course", COURSE_JOB_FLAG, (char *)NULL);
    (void)environment;
    if (status == -1) course_give_up(COURSE_CANNOT_START);
    return status < 0 || status == status_of_abort ? (int)COURSE_CRASHES : status;
}
#else
#define COURSE_NULL_DEVICE "/dev/null"

struct course_time {
    long seconds;
    long microseconds;
};

int course_get_time(struct course_time *now, void *unused) COURSE_LINKED_AS("gettimeofday");
/* The two times are those between its signals and before the first. */
int course_start_timer(int which, const struct course_time times[2], void *unused)
    COURSE_LINKED_AS("setitimer");
int course_spawn(int *process, const char *program, const void *actions, const void *attributes,
                 char **arguments, char **environment) COURSE_LINKED_AS("posix_spawnp");
int course_wait(int process, int *status, int options) COURSE_LINKED_AS("waitpid");

int course_usleep(void) COURSE_LINKED_AS("usleep");
int course_usleep(void) { return 0; }
int course_nanosleep(void) COURSE_LINKED_AS("nanosleep");
int course_nanosleep(void) { return 0; }

static long course_seconds(void) {
    struct course_time now = {0, 0};
    course_get_time(&now, NULL);
    return now.seconds;
}

static void course_prepare_timer(void) {}

/* Either timer ends the process. The numbers here and below are the same on Linux and macOS. */
static void course_set_timer(long milliseconds) {
    const int timer_of_work = 2;
    const int timer_of_work_and_waiting = 0;
    struct course_time times[2] = {{0, 0}, {milliseconds / 1000, milliseconds % 1000 * 1000}};
    course_start_timer(timer_of_work, times, NULL);
    times[1].seconds += 4;
    course_start_timer(timer_of_work_and_waiting, times, NULL);
}

static int course_run_process(char *program, char **environment) {
    /* These are SIGALRM and SIGPROF. */
    const int timer_signals[2] = {14, 27};
    char flag[] = COURSE_JOB_FLAG;
    char *arguments[3] = {program, flag, NULL};
    int process;
    int status;
    if (course_spawn(&process, program, NULL, NULL, arguments, environment) != 0 ||
        course_wait(process, &status, 0) < 0)
        course_give_up(COURSE_CANNOT_START);
    int killed_by = status & 0x7f;
    if (killed_by == 0) return status >> 8 & 0xff;
    return killed_by == timer_signals[0] || killed_by == timer_signals[1] ? COURSE_HANGS
                                                                          : COURSE_CRASHES;
}
#endif

int course_system(void) COURSE_LINKED_AS("system");
int course_system(void) { return 0; }

/* This clock leaps at least a second at every look, which ends a loop that waits for it. */
unsigned long course_clock(void) COURSE_LINKED_AS("clock");
unsigned long course_clock(void) {
    static unsigned long ticks;
    ticks += 1000000;
    return ticks;
}

/* ---- One call of your functions ---- */

/* A board in your marks, with a margin on either side. */
struct course_table {
    char before[COURSE_MARGIN];
    char fields[9];
    char behind[COURSE_MARGIN];
};

/* What a function has answered, as a word of the log. */
struct course_answer {
    char word[24];
    /* Whether the function has treated the board as it should, so that `value` counts. */
    int is_proper;
    int value;
};

static char course_mark(char symbol, int field) {
    if (symbol == 'x') return course_job.marks.x;
    if (symbol == 'o') return course_job.marks.o;
    return course_job.marks.empty[field];
}

static char course_symbol(char mark, int field) {
    if (mark == course_job.marks.x) return 'x';
    if (mark == course_job.marks.o) return 'o';
    return mark == course_job.marks.empty[field] ? '.' : '?';
}

static int course_count(const char *board, char symbol) {
    int count = 0;
    for (int field = 0; field < 9; field++) count += board[field] == symbol;
    return count;
}

static char course_to_move(const char *board) {
    return course_count(board, 'x') == course_count(board, 'o') ? 'x' : 'o';
}

static struct course_table course_table_of(const char *board) {
    struct course_table table;
    memset(&table, 0, sizeof table);
    for (int field = 0; field < 9; field++) table.fields[field] = course_mark(board[field], field);
    return table;
}

/* The answer `value`, unless the function has left another board than the `proper` one. */
static struct course_answer course_answer_of(int value, const struct course_table *table,
                                             const char *proper) {
    static const char untouched[COURSE_MARGIN] = {0};
    struct course_answer answer = {"", 0, value};
    course_calls++;
    char left[10] = "";
    for (int field = 0; field < 9; field++)
        left[field] = course_symbol(table->fields[field], field);

    if (memcmp(table->before, untouched, COURSE_MARGIN) != 0 ||
        memcmp(table->behind, untouched, COURSE_MARGIN) != 0) {
        strcpy(answer.word, "outside");
    } else if (strcmp(left, proper) != 0) {
        snprintf(answer.word, sizeof answer.word, "left=%s", left);
    } else {
        snprintf(answer.word, sizeof answer.word, "%d", value);
        answer.is_proper = 1;
    }
    return answer;
}

/* Its value is the code of a character, which is 'x', 'o' or ' ' whatever your marks are. */
static struct course_answer course_call_check_win(const char *board) {
    struct course_table table = course_table_of(board);
    char winner = course_check_win(table.fields);
    const struct course_marks *marks = &course_job.marks;
    int has_one_empty_mark = marks->empty[0] == marks->empty[1];
    if (winner == marks->x) {
        winner = 'x';
    } else if (winner == marks->o) {
        winner = 'o';
    } else if (winner == 'x' || winner == 'o') {
        /* This is none of your marks, and must not pass for one. */
        winner = winner == 'x' ? 'X' : 'O';
    } else if (has_one_empty_mark && winner == marks->empty[0]) {
        winner = ' ';
    }
    return course_answer_of((unsigned char)winner, &table, board);
}

static struct course_answer course_call_policy(const char *board, char symbol) {
    struct course_table table = course_table_of(board);
    int field = course_policy(table.fields, course_mark(symbol, 0));
    return course_answer_of(field, &table, board);
}

/* Its value is the field that has got the bot's mark, which may have been the opponent's. */
static struct course_answer course_call_bot(const char *board, int hard) {
    struct course_table table = course_table_of(board);
    char symbol = course_to_move(board);
    char sign = course_mark(symbol, 0);
    course_bot_move(table.fields, sign, hard, &course_job.seed);

    for (int field = 0; field < 9; field++) {
        if (table.fields[field] == sign && board[field] != symbol) {
            char proper[10];
            strcpy(proper, board);
            proper[field] = symbol;
            return course_answer_of(field, &table, proper);
        }
    }
    const char *no_board_is_proper = "";
    return course_answer_of(-1, &table, no_board_is_proper);
}

/* ---- The jobs ---- */

static void course_store_job(void) {
    rewind(course_job_file);
    fwrite(&course_job, sizeof course_job, 1, course_job_file);
    fflush(course_job_file);
}

/* Ends the job if the calls take so long that all of them would take many minutes. */
static void course_check_pace(void) {
    const long grace_seconds = 10;
    const long min_calls_per_second = 400;
    static long start;
    if (start == 0) start = course_seconds();
    long seconds = course_seconds() - start;
    if (seconds > grace_seconds && course_calls / seconds < min_calls_per_second)
        course_exit(COURSE_TOO_SLOW);
}

/* Keeps all that must outlast a crash in the call that follows. */
static void course_announce(const char *function, const char *board) {
    int is_trial = course_job.task == COURSE_TRY_MARKS;
    course_check_pace();
    if (fflush(course_log) != 0) course_exit(COURSE_CANNOT_WRITE);
    snprintf(course_job.call, sizeof course_job.call, "# %s%s%s", function, *board ? " " : "",
             board);
    course_store_job();
    fseek(stdin, sizeof course_job, SEEK_SET);
    course_set_timer(is_trial ? COURSE_MILLISECONDS_PER_TRIAL : COURSE_MILLISECONDS_PER_BOARD);
}

static void course_log_answers(const struct course_answer *answers, int count) {
    fputs(course_job.call, course_log);
    for (int i = 0; i < count; i++) fprintf(course_log, " %s", answers[i].word);
    fputc('\n', course_log);
}

/* Plays and logs one game. Your check_win says when it is won, so that its mistakes show too. */
static void course_play(int opening) {
    char board[10] = ".........";
    int moves[9];
    int move_count = 0;
    const char *result = "draw ";
    while (move_count < 9) {
        int field = opening;
        if (move_count > 0) {
            course_announce("bot_move_hard", board);
            struct course_answer move = course_call_bot(board, 1);
            if (!move.is_proper) {
                /* The game cannot go on. One such move is enough to show the fault. */
                static int is_logged;
                if (!is_logged) course_log_answers(&move, 1);
                is_logged = 1;
                return;
            }
            field = move.value;
        }
        moves[move_count++] = field;
        if (board[field] != '.') {
            result = "";
            break;
        }
        board[field] = course_to_move(board);
        course_announce("check_win", board);
        int winner = course_call_check_win(board).value;
        if (winner == 'x' || winner == 'o') {
            result = winner == 'x' ? "win " : "loss ";
            break;
        }
    }
    fputs(result, course_log);
    for (int i = 0; i < move_count; i++) fprintf(course_log, i == 0 ? "%d" : " %d", moves[i]);
    fputc('\n', course_log);
}

static int course_has_line(const char *board, char symbol) {
    static const int lines[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                    {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
    for (int i = 0; i < 8; i++) {
        const int *line = lines[i];
        if (board[line[0]] == symbol && board[line[1]] == symbol && board[line[2]] == symbol)
            return 1;
    }
    return 0;
}

/* Whether a game can lead to this board. */
static int course_is_legal(const char *board) {
    int lead_of_x = course_count(board, 'x') - course_count(board, 'o');
    return (lead_of_x == 0 || lead_of_x == 1) && !course_has_line(board, course_to_move(board));
}

static int course_is_over(const char *board) {
    return course_has_line(board, 'x') || course_has_line(board, 'o') || !strchr(board, '.');
}

static void course_ask_about(const char *board) {
    struct course_answer answers[COURSE_MOVES_PER_BOARD];
    if (course_job.task == COURSE_ASK_CHECK_WIN) {
        course_announce("check_win", board);
        answers[0] = course_call_check_win(board);
        course_log_answers(answers, 1);
        return;
    }
    if (course_is_over(board)) return;
    if (course_job.task == COURSE_ASK_POLICY) {
        for (const char *symbol = "xo"; *symbol; symbol++) {
            course_announce(*symbol == 'x' ? "policy x" : "policy o", board);
            answers[0] = course_call_policy(board, *symbol);
            course_log_answers(answers, 1);
        }
    } else {
        int hard = course_job.task == COURSE_ASK_HARD_BOT;
        course_announce(hard ? "bot_move_hard" : "bot_move_easy", board);
        for (int i = 0; i < COURSE_MOVES_PER_BOARD; i++) answers[i] = course_call_bot(board, hard);
        course_log_answers(answers, COURSE_MOVES_PER_BOARD);
    }
}

/* The boards with the fewest marks come first, so that a crash is shown on a simple one. */
static void course_ask_about_every_board(void) {
    const int three_to_the_ninth = 19683;
    for (int empty_fields = 9; empty_fields >= 0; empty_fields--) {
        for (int number = 0; number < three_to_the_ninth; number++) {
            char board[10] = "";
            int digits = number;
            for (int field = 0; field < 9; field++) {
                board[field] = ".xo"[digits % 3];
                digits /= 3;
            }
            if (course_count(board, '.') == empty_fields && course_is_legal(board))
                course_ask_about(board);
        }
    }
}

static void course_ask_for_numbers(void) {
    for (int line = 0; line < COURSE_LINES_OF_NUMBERS; line++) {
        struct course_answer answers[COURSE_NUMBERS_PER_LINE];
        course_announce("random_v", "");
        for (int i = 0; i < COURSE_NUMBERS_PER_LINE; i++)
            snprintf(answers[i].word, sizeof answers[i].word, "%d",
                     course_random_v(&course_job.seed));
        course_calls += COURSE_NUMBERS_PER_LINE;
        course_log_answers(answers, COURSE_NUMBERS_PER_LINE);
    }
}

/* Boards on which your functions go wrong unless they get the marks that they are written for. The
 * first shows whether the bot finds a free field at all. */
static const struct course_trial {
    const char *board;
    /* What check_win must say, or 0 for a trial of the hard bot. */
    char winner;
    /* The field that the bot must take, or -1 for any that is free. */
    int field;
} course_trials[] = {
    {"xo..x...o", 0, -1},  {"xx.oo....", 0, 2},   {"xx.oo.x..", 0, 5},   {"x..oo...x", 0, 5},
    {"xx..o....", 0, 2},   {"xxxoo....", 'x', 0}, {"oooxx.x..", 'o', 0}, {"...oo.xxx", 'x', 0},
    {"x........", ' ', 0}, {"x..x..ooo", 'o', 0},
};

enum { COURSE_TRIALS = sizeof course_trials / sizeof course_trials[0] };

static int course_passes(const struct course_trial *trial) {
    course_announce(trial->winner ? "check_win" : "bot_move_hard", trial->board);
    if (trial->winner) return course_call_check_win(trial->board).value == trial->winner;
    for (int i = 0; i < COURSE_MOVES_PER_BOARD; i++) {
        struct course_answer move = course_call_bot(trial->board, 1);
        if (!move.is_proper || trial->board[move.value] != '.') return 0;
        if (trial->field >= 0 && move.value != trial->field) return 0;
    }
    return 1;
}

static enum course_ending course_do_job(void) {
    course_job_file = fopen(COURSE_JOB_FILE, "r+b");
    course_log = fopen(COURSE_LOG, "a");
    /* Your functions may print boards or wait for a key. */
    if (!course_job_file || !course_log ||
        fread(&course_job, sizeof course_job, 1, course_job_file) != 1 ||
        !freopen(COURSE_JOB_FILE, "rb", stdin) || !freopen(COURSE_NULL_DEVICE, "w", stdout) ||
        !freopen(COURSE_NULL_DEVICE, "w", stderr))
        return COURSE_CANNOT_WRITE;
    /* Your own main() may have done this. */
    course_seed_rand((unsigned)course_job.seed);
    course_prepare_timer();

    if (course_job.task == COURSE_TRY_MARKS)
        return course_passes(&course_trials[course_job.trial]) ? COURSE_DONE : COURSE_WRONG;
    if (course_job.task == COURSE_PLAY_GAMES) {
        for (int opening = 0; opening < 9; opening++)
            for (long game = 0; game < course_job.games_per_field; game++) course_play(opening);
    } else if (course_job.task == COURSE_ASK_RANDOM_V) {
        course_ask_for_numbers();
    } else {
        course_ask_about_every_board();
    }
    return fclose(course_log) == 0 ? COURSE_DONE : COURSE_CANNOT_WRITE;
}

/* ---- The process that hands out the jobs ---- */

static char *course_program;
static char **course_environment;

static void course_give_up_writing(void) {
    course_give_up("Cannot write " COURSE_LOG " and " COURSE_JOB_FILE
                   " here. Close the programs that have them open, or use another folder.");
}

static void course_write_log(const char *mode, const char *start, const char *end) {
    FILE *log = fopen(COURSE_LOG, mode);
    if (!log || fprintf(log, "%s %s\n", start, end) < 0 || fclose(log) != 0)
        course_give_up_writing();
}

static int course_exists(const char *name) {
    FILE *file = fopen(name, "r");
    if (file) fclose(file);
    return file != NULL;
}

/* Moves the log of another program out of the way, since its games may not be played again. */
static void course_keep_other_log(void) {
    FILE *log = fopen(COURSE_LOG, "r");
    if (!log) return;
    char start[sizeof COURSE_LOG_START];
    int is_another = fgets(start, sizeof start, log) && strcmp(start, COURSE_LOG_START) != 0;
    fclose(log);
    if (!is_another) return;

    char backup[40] = COURSE_LOG ".bak";
    for (int number = 2; course_exists(backup); number++)
        snprintf(backup, sizeof backup, COURSE_LOG ".%d.bak", number);
    if (rename(COURSE_LOG, backup) != 0) {
        perror("Cannot move the earlier " COURSE_LOG " out of the way");
        fflush(stderr);
        course_exit(1);
    }
    fprintf(stderr, "The earlier " COURSE_LOG " is kept as %s.\n", backup);
}

/* Lets another process do the task. Afterwards course_job has the last call that it has made. */
static int course_run(enum course_task task) {
    course_job.task = task;
    FILE *file = fopen(COURSE_JOB_FILE, "wb");
    if (!file) course_give_up_writing();
    fwrite(&course_job, sizeof course_job, 1, file);
    for (int key = 0; key < COURSE_KEYS; key++) fputc('\n', file);
    if (fclose(file) != 0) course_give_up_writing();

    int ending = course_run_process(course_program, course_environment);
    if (ending == COURSE_CANNOT_WRITE) course_give_up_writing();
    if (ending == COURSE_TOO_SLOW)
        course_give_up(
            "Your functions take too long to be tried on every board. Take out the loop in "
            "which they wait, for this test.");

    long seed = course_job.seed;
    file = fopen(COURSE_JOB_FILE, "rb");
    if (!file || fread(&course_job, sizeof course_job, 1, file) != 1) course_give_up_writing();
    fclose(file);
    course_job.seed = seed;

    int is_required = task != COURSE_ASK_POLICY && task != COURSE_ASK_RANDOM_V;
    if (ending == COURSE_ABSENT && is_required) {
        const char *function = strstr(course_job.call, "check_win") ? "check_win" : "bot_move";
        fprintf(stderr, "Your program has no %s. ", function);
        course_give_up("If that is in another file, name the file behind course.c.");
    }
    return ending;
}

static void course_run_and_log(enum course_task task) {
    int ending = course_run(task);
    if (ending == COURSE_DONE) return;
    const char *word = "exits";
    if (ending == COURSE_ABSENT) word = "absent";
    if (ending == COURSE_CRASHES) word = "crashes";
    if (ending == COURSE_HANGS) word = "hangs";
    course_write_log("a", course_job.call, word);
}

/* `empty` has one mark for all fields, or one for each. */
static struct course_marks course_marks_of(const char *players, const char *empty) {
    struct course_marks marks = {players[0], players[1], {0}};
    for (int field = 0; field < 9; field++)
        marks.empty[field] = empty[strlen(empty) == 9 ? field : 0];
    return marks;
}

/* How well some marks suit your functions. */
struct course_score {
    struct course_marks marks;
    int lets_the_bot_move;
    int trials_passed;
};

static struct course_score course_score_of(struct course_marks marks) {
    struct course_score score = {marks, 0, 0};
    course_job.marks = marks;
    for (int trial = 0; trial < COURSE_TRIALS; trial++) {
        /* A bot that finds no free field would only hang again. */
        if (trial > 0 && !course_trials[trial].winner && !score.lets_the_bot_move) continue;
        course_job.trial = trial;
        int passes = course_run(COURSE_TRY_MARKS) == COURSE_DONE;
        score.trials_passed += passes;
        if (trial == 0) score.lets_the_bot_move = passes;
    }
    return score;
}

static struct course_score course_best_score_with(const char *empty) {
    struct course_score small = course_score_of(course_marks_of("xo", empty));
    if (small.trials_passed == COURSE_TRIALS) return small;
    struct course_score capital = course_score_of(course_marks_of("XO", empty));
    return capital.trials_passed > small.trials_passed ? capital : small;
}

static void course_suggest(struct course_marks marks) {
    int empty_length = marks.empty[0] == marks.empty[1] ? 1 : 9;
    fprintf(stderr, "  %s \"marks=%c%c", course_program, marks.x, marks.o);
    if (marks.empty[0]) fprintf(stderr, "%.*s", empty_length, marks.empty);
    fputs("\"\n", stderr);
}

/* Your functions do better with the `odd` marks, which either are yours or hide a slip. */
static void course_ask_for_marks(struct course_marks usual, struct course_marks odd) {
    fputs("Your functions do not show which marks your game has. Run one of these:\n", stderr);
    course_suggest(usual);
    course_suggest(odd);
    course_give_up(
        "They name the marks of the first player, of the second, and of the empty fields.");
}

/* The marks with which your functions pass the most trials. In a tie the commoner ones count. */
static struct course_score course_find_usual_marks(void) {
    static const char *const empties[] = {" ", "-", ".", "_", "",  "0",         "*",
                                          "#", "+", "?", "e", "E", "123456789", "012345678"};
    const long max_seconds = 15;
    long start = course_seconds();
    struct course_score best = course_best_score_with(empties[0]);
    int marks_taken = best.lets_the_bot_move;
    for (size_t i = 1; i < sizeof empties / sizeof empties[0]; i++) {
        if (best.trials_passed == COURSE_TRIALS || course_seconds() - start > max_seconds) break;
        struct course_score next = course_best_score_with(empties[i]);
        /* A bot that takes one empty mark and not another has shown its own. */
        if (marks_taken == 1 && !next.lets_the_bot_move) break;
        marks_taken += next.lets_the_bot_move;
        if (next.trials_passed <= best.trials_passed) continue;
        /* A check_win that takes three empty fields for a line is right only if they are numbered.
         */
        if (strlen(empties[i]) == 9 && best.lets_the_bot_move)
            course_ask_for_marks(best.marks, next.marks);
        best = next;
    }
    return best;
}

static struct course_marks course_find_marks(void) {
    static const char *const odd_players[] = {"\1\2", "12", "X0", "x0", "Xo", "xO"};
    struct course_score usual = course_find_usual_marks();
    for (size_t i = 0; i < sizeof odd_players / sizeof odd_players[0]; i++) {
        if (usual.trials_passed == COURSE_TRIALS || !usual.lets_the_bot_move) break;
        struct course_marks odd = usual.marks;
        odd.x = odd_players[i][0];
        odd.o = odd_players[i][1];
        if (memchr(odd.empty, odd.o, 9)) continue;
        int passed = course_score_of(odd).trials_passed;
        int may_be_a_typing_error = odd.x == 'X' || odd.x == 'x';
        if (may_be_a_typing_error && passed > usual.trials_passed)
            course_ask_for_marks(usual.marks, odd);
        if (passed == COURSE_TRIALS) return odd;
    }
    return usual.marks;
}

/* The number in an argument, or 0 if it holds anything else. */
static long course_number(const char *argument) {
    char *end;
    long number = course_parse(argument, &end, 10);
    return *end == '\0' ? number : 0;
}

/* Puts the numbers among the arguments into course_job, and returns the marks, or NULL. */
static const char *course_read_arguments(int count, char **arguments) {
    const char *marks = NULL;
    int is_valid = 1;
    if (count > 1 && strncmp(arguments[count - 1], "marks=", strlen("marks=")) == 0) {
        marks = arguments[count - 1] + strlen("marks=");
        count--;
        /* The players' marks are followed by none for zeros, by one, or by one per field. */
        size_t length = strlen(marks);
        int has_valid_length = length == 2 || length == 2 + 1 || length == 2 + 9;
        is_valid = has_valid_length && !strchr(marks + 1, marks[0]) && !strchr(marks + 2, marks[1]);
    }
    course_job.games_per_field = count > 1 ? course_number(arguments[1]) : 100;
    course_job.seed = count > 2 ? course_number(arguments[2]) : course_seconds();
    if (!is_valid || count > 3 || course_job.games_per_field < 1 || course_job.seed < 1) {
        fprintf(stderr, "usage: %s [GAMES_PER_FIELD [SEED]] [marks=XO-], with numbers from 1 up\n",
                arguments[0]);
        fflush(stderr);
        course_exit(1);
    }
    return marks;
}

static void course_tell_mark(char mark, const char *after) {
    fprintf(stderr, mark >= ' ' ? "'%c'%s" : "%d%s", mark, after);
}

static void course_tell_marks(struct course_marks marks) {
    fputs("Tried your functions with the marks ", stderr);
    course_tell_mark(marks.x, " and ");
    course_tell_mark(marks.o, ", and ");
    if (marks.empty[0] == marks.empty[1]) {
        course_tell_mark(marks.empty[0], " for an empty field.\n");
    } else {
        fprintf(stderr, "%.9s for the empty fields.\n", marks.empty);
    }
    fprintf(stderr, "If yours are others, name those three, as in: %s marks=AB-\n", course_program);
}

int main(int argc, char **argv, char **environment) {
    /* This way out keeps the destructors of your program from running outside a timer. */
    if (argc == 2 && strcmp(argv[1], COURSE_JOB_FLAG) == 0) course_exit(course_do_job());

    course_program = argv[0];
    course_environment = environment;
    const char *marks = course_read_arguments(argc, argv);
    course_keep_other_log();
    course_write_log("w", COURSE_LOG_START, "1");
    course_job.marks = marks ? course_marks_of(marks, marks + 2) : course_find_marks();
    for (int task = COURSE_PLAY_GAMES; task <= COURSE_ASK_EASY_BOT; task++)
        course_run_and_log((enum course_task)task);
    course_write_log("a", "#", "end");
    remove(COURSE_JOB_FILE);

    course_tell_marks(course_job.marks);
    fputs("To see what is right and what is wrong: ttt-stats check --moves " COURSE_LOG "\n",
          stderr);
    return 0;
}

/* ---- Your program ---- */

#ifndef __cplusplus
#define COURSE_FILE "    " COURSE_TEXT_OF(PROGRAM)
#define COURSE_IS_CPP (__builtin_strncmp(&COURSE_FILE[sizeof COURSE_FILE - 6], ".cpp", 4) == 0)
__extension__ _Static_assert(__builtin_constant_p(COURSE_IS_CPP) ? !COURSE_IS_CPP : 1,
                             "Your program is in C++, so write c++ in place of cc, or g++ for gcc");
#endif

/* Each of these macros removes itself at its first use. So below, it is still defined only if your
 * file does not have that function. */
#pragma push_macro("check_win")
#pragma push_macro("bot_move")
#pragma push_macro("policy")
#pragma push_macro("random_v")
#pragma push_macro("sleep")
#define check_win(...) _Pragma("pop_macro(\"check_win\")") check_win(__VA_ARGS__)
#define bot_move(...) _Pragma("pop_macro(\"bot_move\")") bot_move(__VA_ARGS__)
#define policy(...) _Pragma("pop_macro(\"policy\")") policy(__VA_ARGS__)
#define random_v(...) _Pragma("pop_macro(\"random_v\")") random_v(__VA_ARGS__)
#ifndef _WIN32
#define sleep _Pragma("pop_macro(\"sleep\")") sleep
#endif

#ifdef __cplusplus
/* Under its new name, a main() without a return statement would get a warning. */
#pragma GCC diagnostic ignored "-Wreturn-type"
#endif
#define main(...) course_unused_main(__VA_ARGS__)
#include PROGRAM

/* These stand in for what your file lacks. The linker prefers a function from another file. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define COURSE_STAND_IN(signature)                                                                 \
    __attribute__((__weak__)) signature { course_exit(COURSE_ABSENT); }
#ifdef check_win
#undef check_win
COURSE_STAND_IN(char check_win(char *course_table))
#endif
#ifdef bot_move
#undef bot_move
COURSE_STAND_IN(void bot_move(char *course_table, char course_sign, int course_hard,
                              long *course_seed))
#endif
#ifdef policy
#undef policy
COURSE_STAND_IN(int policy(char *course_table, char course_sign))
#endif
#ifdef random_v
#undef random_v
COURSE_STAND_IN(int random_v(long *course_seed))
#endif

/* Your file may have a sleep of its own, unless it has included <unistd.h>. */
#if !defined _WIN32 && (defined sleep || defined STDIN_FILENO)
unsigned course_sleep(void) COURSE_LINKED_AS("sleep");
__attribute__((__weak__)) unsigned course_sleep(void) { return 0; }
#endif

/* COURSE_IF_IT_IS gives the function if it has this type, and else a null pointer. */
#ifdef __cplusplus
template <class CourseType> CourseType course_if_it_is(CourseType course_it) { return course_it; }
template <class CourseType> CourseType course_if_it_is(...) { return 0; }
#define COURSE_IF_IT_IS(type, function) course_if_it_is<type>(function)
#else
#define COURSE_IF_IT_IS(type, function)                                                            \
    __extension__ _Generic(function, type : function, default : (type)0)
#endif

typedef int (*course_policy_type)(char *, char);
typedef int (*course_const_policy_type)(const char *, char);
typedef int (*course_random_v_type)(long *);

static int course_policy(char *course_table, char course_sign) {
    course_policy_type course_plain = COURSE_IF_IT_IS(course_policy_type, policy);
    course_const_policy_type course_const = COURSE_IF_IT_IS(course_const_policy_type, policy);
    if (course_plain) return course_plain(course_table, course_sign);
    if (course_const) return course_const(course_table, course_sign);
    course_exit(COURSE_ABSENT);
}

static int course_random_v(long *course_seed) {
    course_random_v_type course_plain = COURSE_IF_IT_IS(course_random_v_type, random_v);
    if (course_plain) return course_plain(course_seed);
    course_exit(COURSE_ABSENT);
}

static char course_check_win(char *course_table) {
    return check_win(course_table); /* The course asks for: char check_win(char game_table[9]) */
}

static void course_bot_move(char *course_table, char course_sign, int course_hard,
                            long *course_seed) {
    bot_move(course_table, course_sign, course_hard, course_seed); /* Is yours as on line 13? */
}
