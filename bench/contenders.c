/* The contenders that are written in C, each as a set_parser. */
#include <errno.h>
#include <stdlib.h>

#include "base/strings.h"
#include "designs.h"
#include "value_set.h"

/* ---- Single values ---- */

#define DEFINE_C_STRING_CONTENDER(name, function) \
    DEFINE_CONTENDER(name, terminated, CALL_TYPED(type, function, s, out) == PGINT_OK)

ALWAYS_INLINE bool scan_one(const char *s, size_t len, size_t room, void *out, pgint_type type) {
    size_t used;
    return CALL_TYPED(type, pgint_scan_i, s, room, out, &used) == PGINT_OK && used == len;
}

ALWAYS_INLINE bool chars_one(const char *s, size_t len, size_t room, void *out, pgint_type type) {
    size_t used;
    return CALL_TYPED(type, pgint_from_chars_i, s, room, out, &used) == PGINT_OK && used == len;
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
DEFINE_SET_PARSER(run_scan, delimited, scan_one)
DEFINE_SET_PARSER(run_chars, delimited, chars_one)
DEFINE_CONTENDER(run_chars_alone, delimited, chars_one(s, len, len, out, type))

/* ---- Lists ---- */

#define DEFINE_CHAINED_CONTENDER(name, function)                                                   \
    ALWAYS_INLINE const char *name##_one(const char *s, size_t room, void *out, pgint_type type) { \
        size_t used;                                                                               \
        return CALL_TYPED(type, function, s, room, out, &used) == PGINT_OK ? s + used : NULL;      \
    }                                                                                              \
    DEFINE_CHAINED_PARSER(name, name##_one)

DEFINE_CHAINED_CONTENDER(chain_scan, pgint_scan_i)
DEFINE_CHAINED_CONTENDER(chain_chars, pgint_from_chars_i)

size_t run_list(const value_set *set, void *out) {
    const size_t len = set->cells[set->count].start;
    size_t count, used;
    const pgint_status status =
        set->source->type == PGINT_I32
            ? pgint_list_i32(set->delimited, len, "\t\n", out, set->count, &count, &used)
            : pgint_list_i64(set->delimited, len, "\t\n", out, set->count, &count, &used);
    return status != PGINT_OK || count != set->count || used != len;
}

/* ---- Columns ---- */

static size_t convert_column(const pgint_strings *in, void *out, pgint_type type) {
    static uint8_t valid[MAX_VALUES / 8];
    return CALL_TYPED(type, pgint_column_i, in, out, valid, NULL);
}

/*
 * For the "fresh" workload. A column call needs many rows, so this writes 64 rows of three fields
 * just before each call.
 */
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

size_t run_column(const value_set *set, void *out) {
    if (set->source->fresh)
        return run_fresh_column(set, out);
    const pgint_strings in = {set->count,   set->packed,      (size_t)set->offsets[set->count],
                              set->offsets, set->offsets + 1, .valid = set->valid};
    return convert_column(&in, out, set->source->type);
}

size_t run_views(const value_set *set, void *out) {
    const void *const buffers[] = {set->long_strings, &set->long_strings_len};
    pgint_strings in = strings_of_views(set->views, buffers, 1);
    in.count = set->count;
    in.valid = set->valid;
    return convert_column(&in, out, set->source->type);
}
