/* Preloaded into the program, to make the system fail as the variable FAULT says. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static int fault(const char *name) {
    return getenv("FAULT") && !strcmp(getenv("FAULT"), name);
}

int rename(const char *from, const char *to) {
    static int renames;
    renames++;
    if ((renames == 2 && fault("kill-at-rename-2")) || (renames == 3 && fault("kill-at-rename-3"))) raise(SIGKILL);
    static int has_failed;
    if (fault("spool-rename-fails-once") && strstr(to, ".moves") && !has_failed++) return errno = EIO, -1;
    return REAL(rename)(from, to);
}

int unlink(const char *path) {
    if (fault("kill-at-removing-progress") && !strcmp(path, "statistics.progress")) raise(SIGKILL);
    return REAL(unlink)(path);
}

int flock(int file, int operation) {
    if (fault("no-locks")) return errno = ENOLCK, -1;
    return fault("locks-for-all") ? 0 : REAL(flock)(file, operation);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*work)(void *), void *argument) {
    return fault("no-threads") ? EAGAIN : REAL(pthread_create)(thread, attributes, work, argument);
}

int fsync(int file) {
    struct stat status;
    fstat(file, &status);
    if (fault("tell-syncs") && S_ISDIR(status.st_mode)) REAL(write)(2, "folder synced\n", 14);
    if (fault("full-at-sync") && status.st_size > 10000) return errno = ENOSPC, -1;
    return REAL(fsync)(file);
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
