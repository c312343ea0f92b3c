/* <pgint/compat.h> outside the server, with the default PGINT_RAISE. */
#include <pgint/compat.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

Test(compat, returns_values) {
    pgint_error_context context = {0};
    cr_assert(pg_strtoint16("-32768") == INT16_MIN && pg_strtoint16_safe(" 0x7f ", &context) == 127,
              "int2");
    cr_assert(pg_strtoint32("1_000") == 1000 && pg_strtoint32_safe("-7", NULL) == -7, "int4");
    cr_assert(pg_strtoint64("9223372036854775807") == INT64_MAX &&
                  pg_strtoint64_safe("0b11", &context) == 3,
              "int8");
    cr_assert(context.status == PGINT_OK && !context.input, "success touched the context");
}

Test(compat, a_soft_failure_fills_the_context) {
    const char *big = "40000", *junk = "4x";
    pgint_error_context context = {0};
    cr_assert(pg_strtoint16_safe(big, &context) == 0, "not zero");
    cr_assert(context.status == PGINT_ERR_RANGE && context.type == PGINT_I16 &&
                  context.input == big,
              "int2");
    cr_assert(pg_strtoint64_safe(junk, &context) == 0, "not zero");
    cr_assert(context.status == PGINT_ERR_SYNTAX && context.type == PGINT_I64 &&
                  context.input == junk,
              "int8");
}

static void check_aborts(const char *input, bool hard_form) {
    int ends[2], status;
    cr_assert(pipe(ends) == 0, "no pipe");
    const pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        dup2(ends[1], STDERR_FILENO);
        _exit(hard_form ? pg_strtoint32(input) : pg_strtoint32_safe(input, NULL));
    }
    close(ends[1]);
    char found[1024] = {0}, wanted[1024];
    cr_assert(waitpid(child, &status, 0) == child && read(ends[0], found, sizeof found - 1) > 0,
              "no output");
    close(ends[0]);
    cr_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT, "status %d", status);
    (void)snprintf(wanted, sizeof wanted, "ERROR:  invalid input syntax for type integer: \"%s\"\n",
                   input);
    cr_assert(strstr(found, wanted), "printed %s", found);
}

Test(compat, a_hard_failure_prints_the_whole_message_and_aborts) {
    char long_input[400] = {0};
    memset(long_input, 'x', sizeof long_input - 1);
    check_aborts("12.5", true);
    check_aborts(long_input, false);
}
