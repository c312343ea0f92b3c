#include "output.h"

#include "console.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/*
 * A misplaced end marker is fatal to COPY even under ON_ERROR ignore. The words before it use up a
 * backslash that an interrupted write may have left.
 */
static const char refusal[] = "pgint failed\\.this output is incomplete\n";

static const int fatal_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGALRM,
                                    SIGUSR1, SIGUSR2, SIGXCPU, SIGABRT};

typedef struct {
    const char *name; /* Null if it is not in use. */
    int fd;
    bool is_terminal;
    bool exists;
    struct stat status;
    text target;    /* The file to replace. Empty for a stream. */
    text temporary; /* Beside the target. */
    atomic_bool unfinished;
} output;

/* Static, for the signal handler. */
static output outputs[OUTPUT_COUNT];

/* ---- Failing ---- */

static void abandon(void) {
    for (size_t i = 0; i < OUTPUT_COUNT; i++)
        if (outputs[i].unfinished && outputs[i].temporary.len)
            unlink(outputs[i].temporary.bytes);
    const output *rows = &outputs[OUTPUT_ROWS];
    if (rows->unfinished && !rows->temporary.len && !rows->is_terminal)
        write_all(rows->fd, (span){refusal, sizeof refusal - 1});
}

static void abandon_and_die(int number) {
    abandon();
    (void)raise(number);
}

static void watch_for_failure(void) {
    /* A second signal ends the run at once, even if the refusal is waiting on a full pipe. */
    const struct sigaction action = {.sa_handler = abandon_and_die,
                                     .sa_flags = (int)(SA_RESETHAND | SA_NODEFER)};
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        struct sigaction before;
        if (sigaction(fatal_signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(fatal_signals[i], &action, NULL);
    }
    if (atexit(abandon) != 0)
        out_of_memory();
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

/* The file that `path` leads to through any links, whether or not it exists yet. */
static void resolve(output *o, const char *path) {
    char *real = realpath(path, NULL);
    const char *slash = strrchr(path, '/'), *base = slash ? slash + 1 : path;
    if (real) {
        text_format(&o->target, "%s", real);
    } else if (errno == ENOENT) {
        const char *folder =
            keep_string(slash ? (span){path, (size_t)(base - path)} : span_of("."));
        real = realpath(folder, NULL);
        if (real)
            text_format(&o->target, "%s/%s", real, base);
    }
    if (!real)
        fail_io("write", path);
    free(real);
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
    if (o->fd >= 0) /* Some file systems have no modes. */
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
    const output *o = &outputs[id];
    text shown = {0};
    if (o->is_terminal) {
        hide_progress();
        add_for_terminal(&shown, bytes);
    }
    if (!write_all(o->fd, o->is_terminal ? text_span(&shown) : bytes))
        fail_io("write", o->name);
    text_free(&shown);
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
        if (o->temporary.len && rename(o->temporary.bytes, o->target.bytes) != 0)
            fail_io("write", o->name);
        o->unfinished = false;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
