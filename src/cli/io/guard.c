#include "guard.h"

#include "console.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/*
 * A misplaced end marker is fatal to COPY even under ON_ERROR ignore. The words before it use up a
 * backslash that an interrupted write may have left.
 */
static const char refusal[] = "pgint failed\\.this output is incomplete\n";

static pid_t guard;
static guard_cleanup pending;
static int guard_pipe = -1; /* The system closes it, however this process ends. */

static bool add_refusal(guard_cleanup cleanup) {
    const span line = {refusal, sizeof refusal - 1};
    const off_t end = cleanup.stream_start < 0 ? -1 : lseek(cleanup.stream, 0, SEEK_END);
    if (write_all(cleanup.stream, line))
        return true;
    if (end < 0)
        return false;

    /* The file can grow no more, so its last bytes make room. Failing that, all the rows go. */
    const off_t shorter = end - (off_t)line.len;
    if (shorter < cleanup.stream_start || ftruncate(cleanup.stream, shorter) != 0 ||
        lseek(cleanup.stream, shorter, SEEK_SET) < 0 || !write_all(cleanup.stream, line))
        (void)!ftruncate(cleanup.stream, cleanup.stream_start);
    return false;
}

static bool clean_up(guard_cleanup cleanup) {
    for (size_t i = 0; i < COUNT_OF(cleanup.temporaries); i++)
        if (cleanup.temporaries[i])
            unlink(cleanup.temporaries[i]);
    return cleanup.stream < 0 || add_refusal(cleanup);
}

__attribute__((noreturn)) static void run_guard(guard_cleanup cleanup, int watched) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fd != cleanup.stream)
            close(fd);
    char word;
    _exit(read(watched, &word, 1) == 1 || clean_up(cleanup) ? EXIT_FINE : EXIT_IO);
}

bool guard_start(guard_cleanup cleanup) {
    (void)signal(SIGCHLD, SIG_DFL); /* If it is ignored, waitpid tells nothing. */
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    /* It keeps every signal blocked, and leaves the group that `timeout` and Ctrl-C aim at. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    pending = cleanup;
    guard = fork();
    if (guard == 0) {
        close(ends[1]);
        run_guard(cleanup, ends[0]);
    }
    const int error = errno;
    if (guard > 0)
        setpgid(guard, guard);
    sigprocmask(SIG_SETMASK, &before, NULL);
    close(ends[0]);
    guard_pipe = ends[1];
    errno = error;
    return guard > 0;
}

bool guard_stop(bool has_succeeded) {
    if (guard <= 0)
        return has_succeeded;
    if (has_succeeded)
        write_all(guard_pipe, span_of("."));
    close(guard_pipe);
    int status = -1;
    while (waitpid(guard, &status, 0) < 0 && errno == EINTR)
        ;
    guard = 0;
    if (WIFEXITED(status))
        return status == 0;
    return has_succeeded || clean_up(pending); /* Someone has killed it. */
}
