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
static guard_duty posted;
static int lifeline = -1; /* The system closes it, however this process ends. */

static bool add_refusal(guard_duty duty) {
    const span line = {refusal, sizeof refusal - 1};
    const off_t end = duty.stream_start < 0 ? -1 : lseek(duty.stream, 0, SEEK_END);
    if (write_all(duty.stream, line))
        return true;
    if (end < 0)
        return false;

    /* The file can grow no more, so its last bytes make room. Failing that, all the rows go. */
    const off_t shorter = end - (off_t)line.len;
    if (shorter < duty.stream_start || ftruncate(duty.stream, shorter) != 0 ||
        lseek(duty.stream, shorter, SEEK_SET) < 0 || !write_all(duty.stream, line))
        (void)!ftruncate(duty.stream, duty.stream_start);
    return false;
}

static bool do_duty(guard_duty duty) {
    for (size_t i = 0; i < COUNT_OF(duty.temporaries); i++)
        if (duty.temporaries[i])
            unlink(duty.temporaries[i]);
    return duty.stream < 0 || add_refusal(duty);
}

__attribute__((noreturn)) static void stand_guard(guard_duty duty, int watched) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fd != duty.stream)
            close(fd);
    char word;
    _exit(read(watched, &word, 1) == 1 || do_duty(duty) ? EXIT_FINE : EXIT_IO);
}

bool guard_post(guard_duty duty) {
    (void)signal(SIGCHLD, SIG_DFL); /* If it is ignored, waitpid tells nothing. */
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    /* It keeps every signal blocked, and leaves the group that `timeout` and Ctrl-C aim at. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    posted = duty;
    guard = fork();
    if (guard == 0) {
        close(ends[1]);
        stand_guard(duty, ends[0]);
    }
    const int error = errno;
    if (guard > 0)
        setpgid(guard, guard);
    sigprocmask(SIG_SETMASK, &before, NULL);
    close(ends[0]);
    lifeline = ends[1];
    errno = error;
    return guard > 0;
}

bool guard_dismiss(bool has_succeeded) {
    if (guard <= 0)
        return has_succeeded;
    if (has_succeeded)
        write_all(lifeline, span_of("."));
    close(lifeline);
    int status = -1;
    while (waitpid(guard, &status, 0) < 0 && errno == EINTR)
        ;
    guard = 0;
    if (WIFEXITED(status))
        return status == 0;
    return has_succeeded || do_duty(posted); /* Someone has killed it. */
}
