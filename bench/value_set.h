/* A workload's values, laid out for each kind of parser, and the loop that all parsers share. */
#ifndef BENCH_VALUE_SET_H
#define BENCH_VALUE_SET_H

#include "base/integer.h"
#include "workload.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { MAX_VALUES = 1 << 20 };

/* Where a value is in `terminated` and `delimited`. */
typedef struct {
    uint32_t start;
    uint16_t len;
    bool is_null;
} cell;

typedef struct {
    const workload *source;
    size_t count;
    size_t errors;
    char *terminated; /* Each string followed by a NUL. */
    char *delimited;  /* The same with tabs and newlines, for scan. */
    cell *cells;      /* count + 1 of them. */
    char *packed;     /* Arrow's layout: string i starts at offsets[i]. */
    int32_t *offsets; /* count + 1 of them. */
    void *views;      /* The same as a string_view array, whose one buffer is `long_strings`. */
    char *long_strings;
    int64_t long_strings_len;
    uint8_t *valid; /* Null if no value is NULL. */
    void *expected;
} value_set;

/* Builds the set on first use, and caches it. */
const value_set *value_set_of(const workload *w);

/* Converts the whole set into `out` and returns how many values failed. */
typedef size_t set_parser(const value_set *set, void *out);

/* Parses s[0..len). A NUL or a separator follows it, and `room` bytes from `s` are readable. */
typedef bool value_parser(const char *s, size_t len, size_t room, void *out, pgint_type type);

/* Out of line, so that the timed loop spends no instruction or register on counting. */
NEVER_INLINE __attribute__((cold)) void count_failure(size_t *failures);

/*
 * Copies a byte at a time, as COPY does. A wider load soon afterwards then stalls, because the CPU
 * cannot forward several stores to one load.
 */
ALWAYS_INLINE void write_bytewise(volatile char *to, const char *from, size_t len) {
    for (size_t i = 0; i < len; i++)
        to[i] = from[i];
}

ALWAYS_INLINE size_t parse_cells(const cell *cells, size_t count, const char *text, const char *end,
                                 char *out, value_parser *parse, bool nullable, pgint_type type) {
    size_t failures = 0;
    for (const cell *c = cells, *last = cells + count; c != last; c++, out += type) {
        const char *s = text + c->start;
        if (nullable && c->is_null)
            store_integer(out, 0, 0, type);
        else if (UNLIKELY(!parse(s, c->len, (size_t)(end - s), out, type)))
            count_failure(&failures);
    }
    return failures;
}

ALWAYS_INLINE size_t parse_typed(const value_set *set, const char *text, char *out,
                                 value_parser *parse, pgint_type type) {
    const char *end = text + set->cells[set->count].start;
    if (set->valid)
        return parse_cells(set->cells, set->count, text, end, out, parse, true, type);
    if (!set->source->fresh)
        return parse_cells(set->cells, set->count, text, end, out, parse, false, type);

    char row[4 * FIELD_MAX] = {0};
    const size_t columns = set->source->columns;
    size_t failures = 0;
    for (const cell *first = set->cells; first < set->cells + set->count; first += columns) {
        write_bytewise(row, text + first->start, first[columns].start - first->start);
        for (const cell *c = first; c < first + columns; c++, out += type) {
            const size_t at = c->start - first->start;
            failures += !parse(row + at, c->len, sizeof row - at, out, type);
        }
    }
    return failures;
}

/* Defines the set_parser `name` from a value_parser. Each gets its own loop and call site. */
#define DEFINE_SET_PARSER(name, layout, parse)                                   \
    size_t name(const value_set *set, void *out) {                               \
        if (set->source->type == PGINT_I16)                                      \
            return parse_typed(set, set->layout, (char *)out, parse, PGINT_I16); \
        if (set->source->type == PGINT_I32)                                      \
            return parse_typed(set, set->layout, (char *)out, parse, PGINT_I32); \
        return parse_typed(set, set->layout, (char *)out, parse, PGINT_I64);     \
    }

/* A contender whose value_parser is one expression of `s`, `len`, `room`, `out` and `type`. */
#define DEFINE_CONTENDER(name, layout, succeeded)                                    \
    ALWAYS_INLINE bool name##_one(const char *s, size_t len, size_t room, void *out, \
                                  pgint_type type) {                                 \
        (void)len, (void)room;                                                       \
        return succeeded;                                                            \
    }                                                                                \
    DEFINE_SET_PARSER(name, layout, name##_one)

/* Parses the number that starts s[0..room), and returns its end, or null. */
typedef const char *start_parser(const char *s, size_t room, void *out, pgint_type type);

/* Each call starts where the previous one ended, as in a loader that does not know the lengths. */
ALWAYS_INLINE size_t parse_chained(const value_set *set, char *out, start_parser *parse,
                                   pgint_type type) {
    const char *end = set->delimited + set->cells[set->count].start;
    for (const char *at = set->delimited; at < end; at++, out += type) {
        at = parse(at, (size_t)(end - at), out, type);
        if (UNLIKELY(!at || at == end || (uint8_t)(*at - '\t') > 1))
            return 1;
    }
    return 0;
}

#define DEFINE_CHAINED_PARSER(name, parse)                                                         \
    size_t name(const value_set *set, void *out) {                                                 \
        return set->source->type == PGINT_I32 ? parse_chained(set, (char *)out, parse, PGINT_I32)  \
                                              : parse_chained(set, (char *)out, parse, PGINT_I64); \
    }

/*
 * Calls through a pointer. The server's functions can only be reached that way, so every C
 * contender pays the same cost.
 */
#define CALL(function, ...)                         \
    __extension__({                                 \
        __typeof__(&(function)) pointer = function; \
        __asm__("" : "+r"(pointer));                \
        pointer(__VA_ARGS__);                       \
    })

/* CALL of prefix16, prefix32 or prefix64. */
#define CALL_TYPED(type, prefix, ...)                      \
    ((type) == PGINT_I16   ? CALL(prefix##16, __VA_ARGS__) \
     : (type) == PGINT_I32 ? CALL(prefix##32, __VA_ARGS__) \
                           : CALL(prefix##64, __VA_ARGS__))

set_parser run_strtoint, run_parse, run_scan, run_column, run_views, run_chars, run_chars_alone;
set_parser run_inlined_parse, run_inlined_strtoint;
set_parser run_list, chain_scan, chain_chars, chain_from_chars;
set_parser run_design_a, run_design_b, run_design_c, run_design_d, run_empty_call;
set_parser run_strtoll, run_from_chars;
/* Weak symbols: null if the rival is not linked in. */
__attribute__((weak)) set_parser run_postgres, run_fast_float, chain_fast_float, run_abseil,
    run_simdjson, run_boost;

#ifdef __cplusplus
}
#endif

#endif
