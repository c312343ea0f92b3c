/* As much of Criterion as the unit tests use, for targets that lack it. */
#ifndef STANDIN_CRITERION_H
#define STANDIN_CRITERION_H

#include <stdbool.h>

typedef struct standin_test {
    const char *name;
    void (*run)(void);
    struct standin_test *next;
} standin_test;

void standin_register(standin_test *test);

_Noreturn void standin_fail(const char *file, int line, const char *format, ...);

#define Test(suite, name)                                                       \
    static void suite##_##name##_run(void);                                     \
    __attribute__((constructor)) static void suite##_##name##_register(void) {  \
        static standin_test test = {#suite "/" #name, suite##_##name##_run, 0}; \
        standin_register(&test);                                                \
    }                                                                           \
    static void suite##_##name##_run(void)

/* The message is optional. */
#define STANDIN_ASSERT(condition, ...) \
    ((condition) ? (void)0 : standin_fail(__FILE__, __LINE__, __VA_ARGS__))
#define STANDIN_ASSERT_EQ(a, b, ...) STANDIN_ASSERT((a) == (b), __VA_ARGS__)
#define cr_assert(...)               STANDIN_ASSERT(__VA_ARGS__, "failed")
#define cr_assert_eq(...)            STANDIN_ASSERT_EQ(__VA_ARGS__, "unequal")

#endif
