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

__attribute__((format(printf, 3, 4))) _Noreturn void standin_fail(const char *file, int line,
                                                                  const char *format, ...);

#define Test(suite, name)                                                       \
    static void suite##_##name##_run(void);                                     \
    __attribute__((constructor)) static void suite##_##name##_register(void) {  \
        static standin_test test = {#suite "/" #name, suite##_##name##_run, 0}; \
        standin_register(&test);                                                \
    }                                                                           \
    static void suite##_##name##_run(void)

#define cr_assert(condition, ...) \
    ((condition) ? (void)0 : standin_fail(__FILE__, __LINE__, __VA_ARGS__))

#endif
