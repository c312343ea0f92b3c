/*
 * The pgint command. Each folder uses only those before it: base, io (bytes in and out), detect (a
 * sample to a plan), run (pieces to rows, findings, signs and totals), and report.
 */
#include "commands.h"
#include "detect/line.h"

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

    const settings s = parse_options(argc, argv);
    if (s.format_given)
        check_copy_options(&s.copy);
    return s.cleans ? clean(&s) : check(&s);
}
