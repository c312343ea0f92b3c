/* The cases for single values and columns. */
#include <errno.h>
#include <stdlib.h>

#include "designs.h"
#include "suite.h"
#include "value_set.h"

enum { MOST_VALUES = 1 << 20 };

/* ---- Single values ---- */

/* A contender whose value_parser is one expression of `s`, `len`, `room`, `out` and `type`. */
#define DEFINE_CONTENDER(name, layout, succeeded)                                    \
    ALWAYS_INLINE bool name##_one(const char *s, size_t len, size_t room, void *out, \
                                  pgint_type type) {                                 \
        (void)len, (void)room;                                                       \
        return succeeded;                                                            \
    }                                                                                \
    static DEFINE_SET_PARSER(name, layout, name##_one)

#define DEFINE_C_STRING_CONTENDER(name, function) \
    DEFINE_CONTENDER(name, terminated, CALL_TYPED(type, function, s, out) == PGINT_OK)

ALWAYS_INLINE bool scan_one(const char *s, size_t len, size_t room, void *out, pgint_type type) {
    size_t used;
    return CALL_TYPED(type, pgint_scan_i, s, room, out, &used) == PGINT_OK && used == len;
}

ALWAYS_INLINE bool strtoll_one(const char *s, void *out, pgint_type type) {
    char *end;
    errno = 0;
    const long long value = CALL(strtoll, s, &end, 10);
    store_integer(out, 0, (uint64_t)value, type);
    return errno == 0 && end != s && *end == '\0' && value <= (long long)type_max(type) &&
           value >= -(long long)type_max(type) - 1;
}

DEFINE_C_STRING_CONTENDER(run_strtoint, pgint_strtoint)
DEFINE_C_STRING_CONTENDER(run_design_a, design_a)
DEFINE_C_STRING_CONTENDER(run_design_b, design_b)
DEFINE_C_STRING_CONTENDER(run_design_c, design_c)
DEFINE_C_STRING_CONTENDER(run_design_d, design_d)
DEFINE_C_STRING_CONTENDER(run_empty_call, empty_call)
DEFINE_CONTENDER(run_parse, terminated, CALL_TYPED(type, pgint_parse_i, s, len, out) == PGINT_OK)
DEFINE_CONTENDER(run_strtoll, terminated, strtoll_one(s, out, type))
static DEFINE_SET_PARSER(run_scan, delimited, scan_one)

    /* ---- Columns ---- */

    static size_t convert_column(const pgint_strings *in, void *out, pgint_type type) {
    static uint8_t valid[MOST_VALUES / 8];
    return CALL_TYPED(type, pgint_column_i, in, out, valid, NULL);
}

/* A column needs more than a row, so here 64 rows at a time are written just before the call. */
static size_t run_fresh_column(const value_set *set, char *out) {
    enum { CHUNK = 64 * 3 };
    char text[CHUNK * FIELD_MAX];
    int32_t offsets[CHUNK + 1];
    size_t failures = 0;
    for (size_t first = 0; first < set->count; first += CHUNK) {
        const size_t count = min_size(CHUNK, set->count - first);
        for (size_t i = 0; i <= count; i++)
            offsets[i] = set->offsets[first + i] - set->offsets[first];
        write_bytewise(text, set->packed + set->offsets[first], (size_t)offsets[count]);
        const pgint_strings in = {count, text, sizeof text, offsets, offsets + 1, .wide = 0};
        failures += convert_column(&in, out + first * set->source->type, set->source->type);
    }
    return failures;
}

static size_t run_column(const value_set *set, void *out) {
    if (set->source->fresh)
        return run_fresh_column(set, out);
    const pgint_strings in = {set->count,   set->packed,      (size_t)set->offsets[set->count],
                              set->offsets, set->offsets + 1, .valid = set->valid};
    return convert_column(&in, out, set->source->type);
}

static size_t run_plain_read(const value_set *set, void *out) {
    (void)out;
    read_plainly(set->packed, (size_t)set->offsets[set->count]);
    read_plainly(set->offsets, set->count * sizeof *set->offsets);
    return 0;
}

/* ---- The cases ---- */

enum {
    IS_PGINT = 1,   /* Runs on each kernel. */
    PLAIN_ONLY = 2, /* Does not know the whole grammar, or skips no spaces. */
    IS_LIMIT = 4    /* Parses nothing, so has no result to check. */
};

typedef struct {
    const char *name;
    set_parser *run;
    unsigned traits;
} contender;

static const contender contenders[] = {
    {"strtoint", run_strtoint, IS_PGINT},
    {"parse", run_parse, IS_PGINT},
    {"scan", run_scan, IS_PGINT | PLAIN_ONLY},
    {"column", run_column, IS_PGINT},
#ifdef HAVE_POSTGRES
    {"postgres", run_postgres, 0},
#endif
    {"strtoll", run_strtoll, PLAIN_ONLY},
    {"from_chars", run_from_chars, PLAIN_ONLY},
#ifdef HAVE_FAST_FLOAT
    {"fast_float", run_fast_float, PLAIN_ONLY},
#endif
#ifdef HAVE_ABSEIL
    {"abseil", run_abseil, PLAIN_ONLY},
#endif
    {"design_a", run_design_a, PLAIN_ONLY},
    {"design_b", run_design_b, 0},
    {"design_c", run_design_c, 0},
    {"design_d", run_design_d, 0},
    {"empty_call", run_empty_call, IS_LIMIT},
    {"plain_read", run_plain_read, IS_LIMIT},
};

typedef struct {
    case_header header;
    const workload *workload;
    const contender *contender;
    const value_set *set;
} value_case;

static int64_t output[MOST_VALUES];

static bool rehearse(void *context, bench_work *work) {
    value_case *c = context;
    const value_set *set = c->set = value_set_of(c->workload);
    const size_t output_len = set->count * c->workload->type;
    *work = (bench_work){set->count, (size_t)set->offsets[set->count]};
    enter_case(&c->header);

    memset(output, 0x55, output_len);
    const bool right = c->contender->run(set, output) == set->errors &&
                       memcmp(output, set->expected, output_len) == 0;
    /* Comparing has pushed some of the input out of the cache. */
    c->contender->run(set, output);
    return right || c->contender->traits & IS_LIMIT;
}

/* Callgrind counts the instructions within functions named timed_*. */
static void timed_values(void *context) {
    const value_case *c = context;
    c->contender->run(c->set, output);
}

void register_values(void) {
    const workload *w;
    for (size_t i = 0; (w = workload_at(i)); i++)
        for (size_t j = 0; j < sizeof contenders / sizeof *contenders; j++) {
            value_case c = {.workload = w, .contender = &contenders[j]};
            if (w->plain || !(c.contender->traits & PLAIN_ONLY))
                register_case("values", w->name, c.contender->name, c.contender->traits & IS_PGINT,
                              (bench_case){rehearse, timed_values}, &c.header, sizeof c);
        }
}
