/* Runs the checks without a fuzzer or a test framework, so that they run on any target. */
#include <stdio.h>
#include <stdlib.h>

#include "check/named.h"
#include "sweeps.h"

static const char usage[] =
    "usage: proof edges | int16 | short-strings | calendar | floats\n"
    "       proof int32 SHARE SHARES                  for all of them: 1 1\n"
    "       proof generate CHECK COUNT [FIRST_SEED]   check generated inputs\n"
    "       proof print CHECK SEED                    print one of them\n"
    "       proof replay CHECK FILE...                check files\n"
    "CHECK is value, column, list, typed or reader. If set, PGINT_EXPECT_KERNEL must name the\n"
    "kernel chosen, and PGINT_EXPECT_TAGS demands memory tagging.\n";

static const struct {
    const char *name;
    uint64_t (*run)(void);
} sweeps[] = {{"edges", sweep_edges},
              {"int16", sweep_int16},
              {"short-strings", sweep_short_strings},
              {"calendar", sweep_calendar},
              {"floats", sweep_floats}};

static char room[CASE_ROOM];

static _Noreturn void quit(const char *message) {
    (void)fputs(message, stderr);
    exit(EXIT_FAILURE);
}

static uint64_t number_from(const char *argument) {
    const parsed number = reference_parse(PGINT_I64, argument, strlen(argument));
    if (number.value <= 0)
        quit(usage);
    return (uint64_t)number.value;
}

static span generated(const check *c, uint64_t seed) {
    draft input = {room, 0, sizeof room};
    checking.seed = seed;
    c->generate(&seed, &input);
    return span_of(input);
}

static span read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    const size_t len = file ? fread(room, 1, sizeof room, file) : 0;
    if (!file || !feof(file) || fclose(file) != 0) {
        (void)fputs(path, stderr);
        quit(": unreadable, or too long\n");
    }
    return (span){room, len};
}

static int report(uint64_t count) {
    CHECK(count > 0);
    printf("%llu inputs agree on", (unsigned long long)count);
    FOR_EACH_KERNEL (kernel)
        printf(" %s", pgint_kernel());
    puts("");
    return EXIT_SUCCESS;
}

static int run_check(const char *mode, const check *c, int argc, char **argv) {
    if (strcmp(mode, "generate") == 0 && argc <= 2) {
        const uint64_t count = number_from(argv[0]), first = argc == 2 ? number_from(argv[1]) : 1;
        for (uint64_t i = 0; i < count; i++)
            c->run(generated(c, first + i));
        return report(count);
    }
    if (strcmp(mode, "print") == 0 && argc == 1) {
        const span input = generated(c, number_from(argv[0]));
        return fwrite(input.bytes, 1, input.len, stdout) == input.len ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (strcmp(mode, "replay") != 0)
        quit(usage);
    for (int i = 0; i < argc; i++)
        c->run(read_file(argv[i]));
    return report((uint64_t)argc);
}

/* Arm's memory tagging puts a tag, never 0 from malloc, in a pointer's top byte. */
static void check_memory_is_tagged(void) {
    void *memory = allocate_exactly(1);
    CHECK((uint64_t)(uintptr_t)memory >> 56 != 0);
    free(memory);
}

int main(int argc, char **argv) {
    const char *expected_kernel = getenv("PGINT_EXPECT_KERNEL");
    if (expected_kernel)
        CHECK_TEXT(pgint_kernel(), expected_kernel);

    if (getenv("PGINT_EXPECT_TAGS"))
        check_memory_is_tagged();

    for (size_t i = 0; argc == 2 && i < COUNT_OF(sweeps); i++)
        if (strcmp(argv[1], sweeps[i].name) == 0)
            return report(sweeps[i].run());
    if (argc == 4 && strcmp(argv[1], "int32") == 0)
        return report(sweep_int32(number_from(argv[2]), number_from(argv[3])));
    const check *chosen = argc >= 4 ? check_named(argv[2]) : NULL;
    if (!chosen)
        quit(usage);
    return run_check(argv[1], chosen, argc - 3, argv + 3);
}
