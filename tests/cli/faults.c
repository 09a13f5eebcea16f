/* Preloaded into the program, to make the system fail as the variable FAULT says. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static int fault(const char *name) {
    return getenv("FAULT") && !strcmp(getenv("FAULT"), name);
}

int rename(const char *from, const char *to) {
    static int renames;
    renames++;
    if ((renames == 2 && fault("kill-at-rename-2")) || (renames == 3 && fault("kill-at-rename-3"))) raise(SIGKILL);
    return REAL(rename)(from, to);
}

/* The disk changes the first row's result, or the summary's first byte. */
ssize_t write(int file, const void *bytes, size_t count) {
    int place = fault("bad-rows") && count > 99 && !memcmp(bytes, "0 ", 2) ? 2
              : fault("bad-summary") && count > 99 && !memcmp(bytes, "{", 1) ? 0 : -1;
    if (file <= 2 || place < 0) return REAL(write)(file, bytes, count);
    char changed[3];
    memcpy(changed, bytes, 3);
    changed[place] ^= 1;
    return REAL(write)(file, changed, 3);
}
