/*
 * The pgint command. survey.c, check.c and clean.c are its three jobs. Each folder beneath them
 * uses only those before it in this list:
 *
 *     base     strings, types and settings
 *     io       bytes in and out
 *     values   numbers as people write them, and what a column's values add up to
 *     rows     bytes to rows and fields
 *     detect   a sample to a plan
 *     run      the pool of threads, and the steps that a piece of the file goes through
 *     report   all that the user is told
 */
#include "commands.h"
#include "rows/line.h"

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
    /* Otherwise glibc raises the threshold, and then keeps the memory that a long row needed. */
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    /* Each arena reserves 64 MB of addresses, which count against ulimit -v. */
    mallopt(M_ARENA_MAX, 1);
#endif
    /* These become errors of write, which are reported and cleaned up after. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);

    const settings s = parse_options(argc, argv);
    if (s.format_given)
        pgint_reader_free(open_reader(s.copy, 1, 0)); /* Exits if COPY refuses the options. */
    return s.cleans ? clean(&s) : check(&s);
}
