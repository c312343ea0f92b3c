/*
 * The generators of each type's values. The values of a real column share one format, and the fast
 * paths rely on that. So there are two random states: `style` decides a row's shape, and restarts
 * from the same seed for most rows of a column, while `random` decides only the digits.
 */
#ifndef CHECK_GENERATE_TYPED_H
#define CHECK_GENERATE_TYPED_H

#include <stdarg.h>
#include <stdio.h>

#include "generate.h"
#include "typed.h"

__attribute__((format(printf, 2, 3))) static inline void add_format(draft *t, const char *format,
                                                                    ...) {
    char text[1200];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    add_text(t, text);
}

static inline int between(uint64_t *random, int least, int most) {
    return least + (int)below(random, (size_t)(most - least) + 1);
}

/* The digits are often mostly zeros or nines, to hit rounding boundaries and limits. */
void add_digits(uint64_t *random, draft *t, int count);

/* Values in a column's usual shape. A `usual_scale` of -1 means that the type declares none. */
void add_number(uint64_t *style, uint64_t *random, draft *t, int usual_scale);
void add_float(uint64_t *style, uint64_t *random, draft *t, bool single);
void add_time(uint64_t *style, uint64_t *random, draft *t);
void add_date_or_timestamp(uint64_t *style, uint64_t *random, draft *t, bool is_date);
void add_array(uint64_t *style, uint64_t *random, draft *t, pgint_sql_type type);

/* Special words, other bases, and text that only resembles a value. */
void add_odd_number(uint64_t *random, draft *t);
void add_odd_datetime(uint64_t *random, draft *t);

#endif
