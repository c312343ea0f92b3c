/*
 * The pgint command. From the bottom up: `source` gives UTF-8, `layout` says how to read it,
 * `piece` cuts it, `rows` reads a piece, and `pass` runs those on threads for `check` or `clean`.
 */
#include "commands.h"
#include "line.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* Otherwise a file that is opened later would get a closed stream's number, and its messages. */
static void occupy_closed_streams(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            (void)open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv) {
    occupy_closed_streams();
#ifdef __GLIBC__
    /* Left to itself, the threshold grows, and each thread's arena keeps a long row's buffers. */
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
    /* These become errors of write, which are reported and cleaned up after. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);

    settings s = settings_parse(argv + (argc > 0));
    if (s.format_given)
        check_dialect(&s.dialect);
    const int status = s.cleans ? clean(&s) : check(&s);
    settings_free(&s);
    return status;
}
