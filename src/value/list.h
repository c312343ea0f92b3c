/*
 * What the lists of integers and of floats share: finding the fields, and taking them until one is
 * bad or the room is used up. Each kind of list supplies two functions that convert.
 */
#ifndef PGINT_VALUE_LIST_H
#define PGINT_VALUE_LIST_H

#include <pgint/plain.h>

#include "../kernel/list_table.h"

typedef struct list_cursor list_cursor;

/* Parses the field that starts at `at`, and finds its end if it is good. */
typedef pgint_status field_parser(const list_cursor *list, size_t at, void *out, size_t *end);

/* Stores BLOCK_ROWS values, and returns a bit for each field that the kernel accepts. */
typedef uint64_t block_converter(const list_cursor *list, const list_table *loops,
                                 const field_list *block, void *values);

struct list_cursor {
    const char *s;
    size_t len;
    byte_set separators;
    bool splits_numbers; /* A byte from "-" to "9" is a separator. */
    bool beyond_ascii;
    char *values;
    size_t capacity;
    size_t size;    /* Of one value. */
    uint32_t limit; /* As in field_list. */
    field_parser *parse_field;
    block_converter *convert_block;
    const void *float_loops; /* For floats: the kernel's typed_table. */

    size_t at;
    size_t count;
};

ALWAYS_INLINE bool is_separator(const list_cursor *list, size_t at) {
    const uint8_t byte = (uint8_t)list->s[at];
    return list->separators.halves[byte / 128][byte % 16] >> byte / 16 % 8 & 1;
}

ALWAYS_INLINE void set_separators(list_cursor *list, const char *separators) {
    for (uint8_t byte; (byte = (uint8_t)*separators++);) {
        list->separators.halves[byte / 128][byte % 16] |= (uint8_t)(1 << byte / 16 % 8);
        list->splits_numbers |= byte >= '-' && byte <= '9';
        list->beyond_ascii |= byte >= 128;
    }
}

/* Returns whether a field follows. */
ALWAYS_INLINE bool skip_separators(list_cursor *list) {
    while (list->at < list->len && is_separator(list, list->at))
        list->at++;
    return list->at < list->len;
}

ALWAYS_INLINE size_t end_of_field(const list_cursor *list, size_t at) {
    while (!list->splits_numbers && list->len - at >= 8) { /* Pass "-" to "9", a word at a time. */
        const uint64_t word = load64(list->s + at);
        const uint64_t others =
            first_below(word, '-') | (((word + EACH_BYTE(0x7F - '9')) | word) & EACH_BYTE(0x80));
        at += others ? lowest_bit(others) / 8 : 8;
        if (others)
            break;
    }
    while (at < list->len && !is_separator(list, at))
        at++;
    return at;
}

/* `parse_field` and `size` are the list's own, as arguments so that they can be constants. */
ALWAYS_INLINE pgint_status take_field(list_cursor *list, field_parser *parse_field, size_t size) {
    any_integer value;
    size_t end;
    const pgint_status status = parse_field(list, list->at, &value, &end);
    if (status == PGINT_OK) {
        memcpy(list->values + list->count++ * size, &value, size);
        list->at = end;
    }
    return status;
}

/* With few bytes of input or little room for values, a window costs more than it saves. */
ALWAYS_INLINE bool suits_window(const list_cursor *list) {
    enum { MIN_BYTES = 128, MIN_ROOM = 16 };
    return list->len - list->at >= MIN_BYTES && list->capacity - list->count >= MIN_ROOM;
}

/* In list_windows.c. Takes fields for as long as suits_window holds. */
pgint_status pgint_take_windows(list_cursor *list);

ALWAYS_INLINE pgint_status parse_list(list_cursor list, const char *separators, size_t *count,
                                      size_t *used) {
    field_parser *const parse_field = list.parse_field;
    const size_t size = list.size;
    *count = *used = 0;
    if (!separators)
        return PGINT_ERR_USAGE;
    set_separators(&list, separators);
    pgint_status status =
        suits_window(&list) && !list.beyond_ascii ? pgint_take_windows(&list) : PGINT_OK;
    while (status == PGINT_OK && skip_separators(&list) && list.count < list.capacity)
        status = take_field(&list, parse_field, size);
    *count = list.count;
    *used = list.at;
    return status;
}

#endif
