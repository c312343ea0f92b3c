/* Builds a column by cycling through a list of strings. */
#ifndef TEST_REPEATED_H
#define TEST_REPEATED_H

#include "check.h"

enum { MAX_REPEATED = 640 };

/* `list` has "|" between its values. The result lasts until the next call. */
static inline pgint_strings repeated(const char *list, size_t count) {
    static int32_t begin[MAX_REPEATED], end[MAX_REPEATED];
    for (size_t row = 0, at = 0; row < count; row++) {
        begin[row] = (int32_t)at;
        at += strcspn(list + at, "|");
        end[row] = (int32_t)at;
        at = list[at] ? at + 1 : 0;
    }
    return (pgint_strings){
        .count = count, .data = list, .data_len = strlen(list), .begin = begin, .end = end};
}

static inline pgint_sql_type type_named(const char *name) {
    pgint_sql_type type;
    cr_assert(pgint_type_from_name(name, strlen(name), &type) == PGINT_OK, "no type %s", name);
    return type;
}

/* The result lasts until the next call. */
static inline const char *name_of(pgint_sql_type type) {
    static char name[64];
    pgint_type_info info;
    cr_assert(pgint_describe_type(&type, &info) == PGINT_OK, "no type %u", type.oid);
    (void)snprintf(name, sizeof name, "%s%s", info.name, info.modifier);
    return name;
}

#endif
