/* One column of a block of rows, with its values as tuples hold them. */
#ifndef PGINT_POSTGRES_COLUMN_H
#define PGINT_POSTGRES_COLUMN_H

#include "postgres.h"

#include "catalog/pg_attribute.h"
#include "port/pg_bitutils.h"

#include <pgint/column.h>

#include "arena.h"
#include "zone.h"

enum {
    BLOCK_ROWS = 64,
    /* Short values are copied with one fixed-size move, which may run this far past their end. */
    OVERSHOOT = 64,
    /* If an input function or a default gives a larger value, that row's tuple is formed alone. */
    MAX_VALUE_BYTES = 64 << 10
};

/* A bit for each row of a block. */
typedef uint64 row_set;

static inline row_set only_row(int row) {
    return (row_set)1 << row;
}

static inline row_set first_rows(size_t count) {
    return count < BLOCK_ROWS ? only_row((int)count) - 1 : ~(row_set)0;
}

static inline row_set rows_after(int row) {
    return ~(row_set)1 << row;
}

#define FOR_EACH_ROW(row, set)                                                \
    for (row_set left_ = (set), row; /* NOLINT(bugprone-macro-parentheses) */ \
         left_ && ((row) = (row_set)pg_rightmost_one_pos64(left_), true); left_ &= left_ - 1)

static inline bool are_first_rows(row_set rows) {
    return (rows & (rows + 1)) == 0;
}

/* Like FOR_EACH_ROW, but a faster counted loop for the usual set: rows 0 to n - 1. */
#define FOR_ROWS(row, set, statement)                                                 \
    do {                                                                              \
        if (are_first_rows(set)) {                                                    \
            const size_t count_ = (set) ? (size_t)pg_leftmost_one_pos64(set) + 1 : 0; \
            _Pragma("GCC unroll 4") for (size_t row = 0; (row) < count_; (row)++) {   \
                statement;                                                            \
            }                                                                         \
        } else {                                                                      \
            FOR_EACH_ROW (row, set) {                                                 \
                statement;                                                            \
            }                                                                         \
        }                                                                             \
    } while (0)

/* Values of varying length, without their headers. */
typedef struct {
    const char *bytes[BLOCK_ROWS]; /* Each may be read OVERSHOOT bytes past its end. */
    uint32 len[BLOCK_ROWS];
    uint32 size[BLOCK_ROWS]; /* `len` plus the blanks that char(n) pads with. */
} varlena_values;

typedef struct block_column block_column;

/* Fills the column from a block's texts, and returns the rows that got a value. It never fails. */
typedef row_set column_converter(block_column *column, const pgint_strings *texts);

struct block_column {
    const FormData_pg_attribute *attribute;
    int index; /* In the table, from 0. */
    int width; /* -1 if it varies. */

    column_converter *convert; /* Null if every field goes to the type's input function. */
    pgint_type reader_type;    /* An integer type if the reader converts the column itself. */
    Oid type;                  /* For a domain without constraints, the base type. */
    int32 typmod;              /* Likewise. */
    bool is_padded;
    bool is_domain;
    time_settings *times; /* Only for dates and times. */
    byte_arena *scratch;  /* Reset for each block. */

    int backoff_blocks; /* Blocks for which to skip the converter, after it declined a whole one. */
    int last_backoff;   /* The length of the last back-off, in blocks. */

    row_set nulls;
    row_set undecided;  /* Rows left to the input function or the default. */
    const char *values; /* Fixed-width values: in `room`, or still in the reader's batch. */
    void *room;         /* Space for BLOCK_ROWS fixed-width values, or one varlena_values. */
};

/* Sets the converter, and the other fields that depend on the column's type. */
void choose_converter(block_column *column, time_settings *times);

/* Counts the changes to the catalogs that may have given a domain a constraint. */
extern uint64 domain_changes;

/* ---- For converters ---- */

column_converter convert_text, convert_varchar, convert_char;
column_converter convert_numeric;
column_converter convert_date, convert_time, convert_timestamp, convert_timestamptz;
column_converter convert_array, convert_vector;

bool is_pgvector(Oid type);

/* Bits [first, first + count) of an Arrow bitmap. The count is 1 to BLOCK_ROWS. */
static inline row_set rows_of(const uint8 *bitmap, size_t first, size_t count) {
    const uint8 *bytes = bitmap + first / 8;
    const size_t shift = first % 8, len = (shift + count + 7) / 8;
    row_set rows = bytes[0] >> shift;
    for (size_t i = 1; i < len; i++)
        rows |= (row_set)bytes[i] << (8 * i - shift);
    return rows & first_rows(count);
}

static inline bool has_bit(const uint8 *bitmap, size_t index) {
    return bitmap[index / 8] >> index % 8 & 1;
}

/* An Arrow bitmap for one block. */
typedef struct {
    uint8 bytes[BLOCK_ROWS / 8];
} block_bitmap;

static inline row_set rows_in(block_bitmap bitmap) {
    row_set rows;
    memcpy(&rows, bitmap.bytes, sizeof rows);
#ifdef WORDS_BIGENDIAN
    rows = __builtin_bswap64(rows);
#endif
    return rows;
}

#endif
