/* Each check with its generator, for programs that are told which to run. */
#ifndef CHECK_NAMED_H
#define CHECK_NAMED_H

#include "generate.h"

typedef struct {
    const char *name;
    void (*generate)(uint64_t *random, draft *t);
    void (*run)(span input);
} check;

/* Null if there is none. */
static inline const check *check_named(const char *name) {
    static const check checks[] = {{"value", generate_value, check_value},
                                   {"column", generate_column, check_column},
                                   {"list", generate_list, check_list},
                                   {"typed", generate_typed, check_typed},
                                   {"reader", generate_reader_case, check_reader}};
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        if (strcmp(name, checks[i].name) == 0)
            return &checks[i];
    return NULL;
}

#endif
