/* PostgreSQL's recorded answers from test/data, which write_recorded.py turns into C. */
#ifndef TEST_RECORDED_H
#define TEST_RECORDED_H

#include <pgint.h>

typedef struct {
    pgint_status status;
    int64_t value;
} recorded_answer;

typedef struct {
    const char *text;
    size_t len;
    recorded_answer answers[3]; /* For int2, int4 and int8: index by type / 4. */
} recorded_integer;

typedef struct {
    const char *name;
    pgint_options options;
    const char *input;
    size_t len;
    const char *expected; /* The brief transcript. */
} recorded_copy;

extern const recorded_integer recorded_integers[];
extern const size_t recorded_integer_count;
extern const recorded_copy recorded_copies[];
extern const size_t recorded_copy_count;

#endif
