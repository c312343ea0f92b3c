/*
 * Runs each test in its own process, with fork but no exec, since an exec would leave the emulator.
 * Where there is no fork either, pass prefixes of test names, and those tests run in this process.
 */
#include "criterion/criterion.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <sys/wait.h>
#include <unistd.h>

static standin_test *tests;

void standin_register(standin_test *test) {
    test->next = tests;
    tests = test;
}

void standin_fail(const char *file, int line, const char *format, ...) {
    (void)fprintf(stderr, "%s:%d: ", file, line);
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    va_end(arguments);
    (void)fputc('\n', stderr);
    exit(EXIT_FAILURE);
}

static bool passes(const standin_test *test) {
    const pid_t child = fork();
    if (child == 0) {
        test->run();
        exit(EXIT_SUCCESS);
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static bool is_named(const standin_test *test, char **prefixes) {
    while (*prefixes && strncmp(test->name, *prefixes, strlen(*prefixes)) != 0)
        prefixes++;
    return *prefixes != NULL;
}

int main(int argc, char **argv) {
    int count = 0, failed = 0;
    for (const standin_test *test = tests; test; test = test->next) {
        if (argc > 1 && !is_named(test, argv + 1))
            continue;
        count++;
        if (argc > 1) {
            test->run();
        } else if (!passes(test)) {
            (void)fprintf(stderr, "FAILED: %s\n", test->name);
            failed++;
        }
    }
    printf("%d of %d tests passed\n", count - failed, count);
    return count > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
