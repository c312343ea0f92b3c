/* Lists of plain decimal integers. */
#include "list.h"

ALWAYS_INLINE uint64_t convert_listed_integers(const list_table *loops, const field_list *block,
                                               void *values, integer_type type) {
    const size_t index = list_type_index(type);
    uint64_t accepted;
    if (loops->convert_neighbours[index] &&
        loops->convert_neighbours[index](block, values, &accepted))
        return accepted;
    return loops->convert[index](block, values);
}

/* How much from_chars may read. It stops at a separator by itself, unless that is part of numbers.
 */
ALWAYS_INLINE size_t readable_len(const list_cursor *list, size_t at) {
    return (UNLIKELY(list->splits_numbers) ? end_of_field(list, at) : list->len) - at;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `c_type` declares.
#define DEFINE_INTEGER_LIST(name, c_type, type)                                                    \
    static inline pgint_status parse_listed_##name(const list_cursor *list, size_t at, void *out,  \
                                                   size_t *end) {                                  \
        size_t used;                                                                               \
        const pgint_status status =                                                                \
            pgint_from_chars_##name(list->s + at, readable_len(list, at), out, &used);             \
        *end = at + used;                                                                          \
        return *end == list->len || is_separator(list, *end) ? status : PGINT_ERR_SYNTAX;          \
    }                                                                                              \
    static uint64_t convert_listed_##name(const list_cursor *list, const list_table *loops,        \
                                          const field_list *block, void *values) {                 \
        (void)list;                                                                                \
        return convert_listed_integers(loops, block, values, type);                                \
    }                                                                                              \
    pgint_status pgint_list_##name(const char *s, size_t len, const char *separators,              \
                                   c_type *values, size_t capacity, size_t *count, size_t *used) { \
        return parse_list((list_cursor){s, len, .values = (char *)values, .capacity = capacity,    \
                                        .size = sizeof *values, .limit = span_limit(type),         \
                                        .parse_field = parse_listed_##name,                        \
                                        .convert_block = convert_listed_##name},                   \
                          separators, count, used);                                                \
    }
// NOLINTEND(bugprone-macro-parentheses)

EACH_LIST_TYPE(DEFINE_INTEGER_LIST)
