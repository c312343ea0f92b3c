#include "output.h"

#include "console.h"
#include "guard.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pgint/value.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Stands in for the first bytes of a redirected file until the last is written. COPY refuses it. */
static const char seal[] = "\\.!";
enum { SEAL_LEN = sizeof seal - 1, MAX_LINKS = 40 };

static const int usual_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

typedef struct {
    const char *name; /* Null if it is not in use. */
    int fd;
    bool is_terminal;
    bool exists;
    struct stat status;
    text target;    /* The file to replace. Empty for a stream. */
    text temporary; /* Beside the target. */
    atomic_bool unfinished;

    /* Of a stream that is a regular file. */
    off_t start; /* Otherwise -1. */
    bool is_sealed;
    char head[SEAL_LEN]; /* What the seal stands in for. */
    size_t head_len;
} output;

/* Static, for the signal handler. */
static output outputs[OUTPUT_COUNT];
static pthread_mutex_t writing = PTHREAD_MUTEX_INITIALIZER;

/* ---- Failing ---- */

static bool unseal(const output *o) {
    return !o->is_sealed || pwrite(o->fd, o->head, o->head_len, o->start) == (ssize_t)o->head_len;
}

static void remove_temporaries(void) {
    for (size_t i = 0; i < OUTPUT_COUNT; i++)
        if (outputs[i].unfinished && outputs[i].temporary.len)
            unlink(outputs[i].temporary.bytes);
}

static void abandon(void) {
    if (!outputs[OUTPUT_ROWS].unfinished)
        return;
    pthread_mutex_lock(&writing); /* For good: no row may follow the guard's line. */
    remove_temporaries();
    if (guard_stop(false))
        unseal(&outputs[OUTPUT_ROWS]);
}

/* The guard would remove them too, but only after whoever waits for this process has gone on. */
static void tidy_and_die(int number) {
    remove_temporaries();
    (void)raise(number);
}

static void watch_for_failure(void) {
    const struct sigaction action = {.sa_handler = tidy_and_die, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(usual_signals); i++) {
        struct sigaction before;
        if (sigaction(usual_signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(usual_signals[i], &action, NULL);
    }
    if (atexit(abandon) != 0)
        out_of_memory();
}

static void start_guard(void) {
    const output *rows = &outputs[OUTPUT_ROWS], *rejects = &outputs[OUTPUT_REJECTS];
    const bool is_stream = !rows->temporary.len && !S_ISCHR(rows->status.st_mode);
    const guard_cleanup cleanup = {{rows->temporary.len ? rows->temporary.bytes : NULL,
                                    rejects->temporary.len ? rejects->temporary.bytes : NULL},
                                   is_stream ? rows->fd : -1,
                                   rows->start};
    if ((is_stream || cleanup.temporaries[0] || cleanup.temporaries[1]) && !guard_start(cleanup))
        fail_io("start a process to guard", rows->name);
}

static sigset_t hold_signals(void) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}

/* ---- Opening ---- */

static bool same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static span folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (span){path, (size_t)(slash + 1 - path)} : span_of("./");
}

/* The descriptor that a name such as /dev/fd/3 stands for, or -1. */
static int descriptor_named(const char *folder, const char *base) {
    char *own = realpath("/dev/fd", NULL);
    int32_t fd = -1;
    if (own && strcmp(own, folder) == 0 && pgint_parse_i32(base, strlen(base), &fd) != PGINT_OK)
        fd = -1;
    free(own);
    return fd;
}

/* Follows links to a descriptor, or else to a file, whether or not that exists yet. */
static void resolve(output *o, const char *path) {
    for (int links = 0; links < MAX_LINKS; links++) {
        const char *slash = strrchr(path, '/'), *base = slash ? slash + 1 : path;
        char *folder = realpath(keep_string(folder_of(path)), NULL), next[PATH_MAX];
        if (!folder)
            fail_io("write", o->name);
        o->fd = descriptor_named(folder, base);
        const ssize_t len = o->fd < 0 ? readlink(path, next, sizeof next) : -1;
        o->target.len = 0;
        if (len > 0)
            text_format(&o->target, "%s/%.*s", next[0] == '/' ? "" : folder, (int)len, next);
        else if (o->fd < 0)
            text_format(&o->target, "%s/%s", folder, base);
        free(folder);
        if (len <= 0)
            return;
        path = keep_string(text_span(&o->target));
    }
    errno = ELOOP;
    fail_io("write", o->name);
}

static void locate(output *o, const char *path) {
    const bool is_stdout = strcmp(path, "-") == 0;
    o->name = is_stdout ? "standard output" : path;
    o->exists = (is_stdout ? fstat(STDOUT_FILENO, &o->status) : stat(path, &o->status)) == 0;
    o->fd = is_stdout ? STDOUT_FILENO : -1;
    /* A name such as /dev/stderr must not replace the file that the stream is redirected to. */
    struct stat stream;
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO && o->fd < 0 && o->exists; fd++)
        if (fstat(fd, &stream) == 0 && same_file(&stream, &o->status))
            o->fd = fd;
    if (o->fd < 0 && (!o->exists || S_ISREG(o->status.st_mode)))
        resolve(o, path);
}

static void create_temporary(output *o) {
    if (o->exists && access(o->target.bytes, W_OK) != 0)
        fail_io("write", o->name);
    const mode_t mask = umask(0);
    umask(mask);
    const char *base = strrchr(o->target.bytes, '/');
    text_format(&o->temporary, "%.*s/.pgint-XXXXXX", (int)(base - o->target.bytes),
                o->target.bytes);

    const sigset_t before = hold_signals();
    o->fd = mkstemp(o->temporary.bytes);
    o->unfinished = o->fd >= 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (o->fd < 0)
        return;
    /* Only root can give a file away, and some file systems have neither owners nor modes. */
    if (o->exists && fchown(o->fd, o->status.st_uid, o->status.st_gid) != 0)
        (void)!fchown(o->fd, (uid_t)-1, o->status.st_gid);
    (void)fchmod(o->fd, o->exists ? o->status.st_mode & 0777 : 0666 & ~mask);
}

static void open_output(output *o) {
    if (o->target.len)
        create_temporary(o);
    else if (o->fd < 0)
        o->fd = open(o->name, O_WRONLY | O_NOCTTY);
    if (o->fd < 0)
        fail_io("write", o->name);
    o->is_terminal = isatty(o->fd);
    o->unfinished = true;

    const bool is_file = !o->target.len && S_ISREG(o->status.st_mode);
    const bool appends = fcntl(o->fd, F_GETFL) & O_APPEND;
    o->start = is_file ? lseek(o->fd, 0, appends ? SEEK_END : SEEK_CUR) : -1;
    o->is_sealed = o == &outputs[OUTPUT_ROWS] && o->start >= 0 && !appends;
}

static bool are_one(output *a, output *b) {
    if (a->exists && b->exists)
        return same_file(&a->status, &b->status) && !S_ISCHR(a->status.st_mode);
    return strcmp(text_string(&a->target), text_string(&b->target)) == 0;
}

static void keep_off_input(const output *o, const char *path) {
    struct stat input;
    if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &input) : stat(path, &input)) == 0 &&
        o->exists && same_file(&o->status, &input) && !S_ISCHR(input.st_mode) &&
        !S_ISSOCK(input.st_mode))
        fail(EXIT_USAGE, "%s is the input, and will not be overwritten", o->name);
}

void outputs_open(const char *input, const char *rows, const char *rejects) {
    const char *paths[OUTPUT_COUNT] = {rows ? rows : "-", rejects};
    for (size_t i = 0; i < OUTPUT_COUNT && paths[i]; i++) {
        locate(&outputs[i], paths[i]);
        keep_off_input(&outputs[i], input);
    }
    if (rejects && are_one(&outputs[OUTPUT_ROWS], &outputs[OUTPUT_REJECTS]))
        fail(EXIT_USAGE, "the rows and the rejects cannot both go to %s",
             outputs[OUTPUT_REJECTS].name);
    watch_for_failure();
    for (size_t i = 0; i < OUTPUT_COUNT && paths[i]; i++)
        open_output(&outputs[i]);
    start_guard();
}

/* ---- Writing ---- */

/* COPY reads the escapes as the bytes that they hide. */
static void add_for_terminal(text *t, span bytes) {
    size_t from = 0;
    for (size_t at = 0; at < bytes.len; at++)
        if (bytes.bytes[at] == '\t' || bytes.bytes[at] == '\n') {
            text_add_visible(t, (span){bytes.bytes + from, at - from});
            text_add(t, bytes.bytes + at, 1);
            from = at + 1;
        }
    text_add_visible(t, span_after(bytes, from));
}

void output_write(output_id id, span bytes) {
    output *o = &outputs[id];
    text shown = {0};
    if (o->is_terminal) {
        hide_progress();
        add_for_terminal(&shown, bytes);
    }
    pthread_mutex_lock(&writing);
    const size_t hidden = o->is_sealed ? min_size(SEAL_LEN - o->head_len, bytes.len) : 0;
    const span in_their_place = {seal + o->head_len, hidden};
    memcpy(o->head + o->head_len, bytes.bytes, hidden);
    o->head_len += hidden;
    const bool is_written =
        write_all(o->fd, in_their_place) &&
        write_all(o->fd, o->is_terminal ? text_span(&shown) : span_after(bytes, hidden));
    pthread_mutex_unlock(&writing);
    if (!is_written)
        fail_io("write", o->name);
    text_free(&shown);
}

/* So that the new name outlasts a power cut. The file is in place, so a failure changes nothing. */
static void sync_folder(const output *o) {
    const int folder = open(keep_string(folder_of(o->target.bytes)), O_RDONLY | O_DIRECTORY);
    if (folder >= 0) {
        (void)fsync(folder);
        close(folder);
    }
}

void outputs_finish(void) {
    /* Some file systems report a full disk only now. EINVAL is from one that cannot sync. */
    for (const output *o = outputs; o < outputs + OUTPUT_COUNT; o++)
        if (o->temporary.len && ((fsync(o->fd) != 0 && errno != EINVAL) || close(o->fd) != 0))
            fail_io("write", o->name);

    /* The rejects come first, so that the rows never stand without them. */
    const sigset_t before = hold_signals();
    for (size_t i = OUTPUT_COUNT; i--;) {
        output *o = &outputs[i];
        if (o->temporary.len ? rename(o->temporary.bytes, o->target.bytes) != 0 : !unseal(o))
            fail_io("write", o->name);
        if (o->temporary.len)
            sync_folder(o);
        o->unfinished = false;
    }
    guard_stop(true);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
