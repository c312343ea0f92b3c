/* What people write where an integer belongs. */
#ifndef PGINT_CLI_NUMBER_H
#define PGINT_CLI_NUMBER_H

#include "../base/text.h"

#include <pgint/typed.h>

typedef enum {
    /* These have a value. */
    FORM_INTEGER,       /* As PostgreSQL reads it. */
    FORM_ZERO_FRACTION, /* 12.0 */
    FORM_GROUPED,       /* 1,234,567 */
    FORM_TYPESET,       /* With a typographic minus, a no-break space or a BOM. */
    /* These have none. */
    FORM_NULL_WORD, /* NA, NULL, or nothing. */
    FORM_AMBIGUOUS, /* 1.000 */
    FORM_FRACTION,
    FORM_EXPONENT,
    FORM_TOO_LARGE, /* For bigint. */
    FORM_OTHER
} number_form;

typedef struct {
    number_form form;
    int64_t value;
    size_t digits;
    bool is_numeric;    /* PostgreSQL's numeric reads it as it is meant. */
    bool is_code;       /* As a number it would lose something: 01234, 12_3, +15551234567. */
    bool may_be_code;   /* Its groups could be those of 192.168.100.200 or 612 345 678. */
    char implied_group; /* The thousands mark that this spelling proves or rules in, or 0. */
} number;

/* What is known of the file's way with commas and points. */
typedef struct {
    char thousands;         /* As the user gave it, or 0. */
    bool lone_comma_groups; /* 1,234 is not a fraction. */
} number_marks;

static inline bool commas_group(number_marks marks) {
    return marks.thousands ? marks.thousands == ',' : marks.lone_comma_groups;
}

number read_number(span s, number_marks marks);

static inline bool has_value(number n) {
    return n.form <= FORM_TYPESET;
}

static inline bool is_integer_type(pgint_type type) {
    return type > PGINT_BYTES;
}

static inline bool fits(int64_t value, pgint_type type) {
    return type == PGINT_I16   ? value >= INT16_MIN && value <= INT16_MAX
           : type == PGINT_I32 ? value >= INT32_MIN && value <= INT32_MAX
                               : true;
}

bool is_null_word(span s);
/* How PostgreSQL refuses s as `type`, or PGINT_OK, or PGINT_UNDECIDED. */
pgint_status value_status(span s, const pgint_sql_type *type);

#endif
