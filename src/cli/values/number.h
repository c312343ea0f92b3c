/* Numbers as people write them: 1,234.50, 1.234,50, 1 234, 12.0, or with a typographic minus. */
#ifndef PGINT_CLI_NUMBER_H
#define PGINT_CLI_NUMBER_H

#include "../base/text.h"

typedef struct {
    bool is_valid; /* If not, all the rest is zero. */
    bool is_negative, has_plus;
    bool is_typeset;   /* It has a typographic minus, a no-break space around it, or a BOM. */
    bool is_ambiguous; /* 1,234 or 1.234. The first is read as a group, the second as a fraction. */
    char group_mark;   /* A comma, a point, a space, or ' for any other. 0 if it has no groups. */
    char decimal_mark; /* Or 0. */
    size_t lead;       /* The digits before any mark. */
    size_t group_count; /* After those. */
    span whole;         /* With its group marks. */
    span fraction, exponent;
} number;

/* `thousands` is the mark that the user gave, or 0. The other of , and . is then the decimal mark.
 */
number read_number(span s, char thousands);
/* Whether PostgreSQL refuses the way it is written, even as a decimal. */
static inline bool needs_respelling(const number *n) {
    return n->group_mark || n->decimal_mark == ',' || n->is_typeset;
}

/* Whether it is surely an integer, perhaps with zeros after its decimal mark. */
bool is_whole(const number *n);
/* Sets *value, if a whole number fits in bigint. */
bool value_of_whole(const number *n, int64_t *value);
/* Appends it as PostgreSQL reads it: all of it, or just the integer before the decimal mark. */
void add_plain_number(text *out, const number *n, bool only_whole);

/* NA, NULL, NaN and the like, or nothing at all. */
bool is_null_word(span s);

#endif
