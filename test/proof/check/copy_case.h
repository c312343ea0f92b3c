/*
 * A reader's options and input as one string, in a form that people can write and a fuzzer can
 * mutate: a line of settings, then the data. Any bytes are a case; unknown settings are ignored.
 *
 *     2 4 8 b s       add a column: an integer of that size, bytes, or skipped
 *     t/date/ ?       add a column with an SQL type, or an inferred one. All then have sql_types
 *     o9              with sql_types, the date style of that number: see date_style_of
 *     z Z !           give the last column FORCE_NULL, FORCE_NOT_NULL or NO_DEFAULT
 *     w/NA/ W         add a null word, and give the last column NULL_WORDS
 *     c h m i u r k   CSV, HEADER, HEADER_MATCH, ON_ERROR_IGNORE, CHECK_UTF8, REJECT_MALFORMED,
 *                     KEEP_ROWS
 *     l x j           LAX_END_MARKER, STRICT_QUOTES, SQUARE_BRACKETS
 *     d/;/            the delimiter, between any two equal bytes. Likewise q for the quote, e the
 *                     escape, n the NULL marker, f the DEFAULT marker, a the last column's name
 *     L9 B9 R9        reject_limit, batch_bytes, max_row_bytes
 *     X9              repeat the data 9 more times
 *     S9              the seed for where the data is cut
 */
#ifndef CHECK_COPY_CASE_H
#define CHECK_COPY_CASE_H

#include "../reference/reference.h"

typedef struct {
    pgint_options options;
    span data;
    uint64_t seed;
} copy_case;

copy_case read_copy_case(arena *memory, span text);

#endif
