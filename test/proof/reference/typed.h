/* The reference for pgint/typed.h. A time's precision is as in support/sql_types.h. */
#ifndef REFERENCE_TYPED_H
#define REFERENCE_TYPED_H

#include "reference.h"
#include "support/sql_types.h"

typedef struct typed_answer {
    pgint_status status;  /* From the type's conversion. */
    pgint_status checked; /* From pgint_column_check. */
    span message;
    const char *hint;
    union {
        pgint_decimal decimal;
        uint8_t uuid[16];
        bool boolean;
        float float4;
        double float8;
        int16_t int2;
        int32_t days;         /* Or an int4. */
        int64_t microseconds; /* Or an int8. */
    } value;
    uint16_t scale; /* Of a plain numeric. */
    size_t kept;    /* For text types: the bytes left once excess spaces are cut. */
    /* For an array or a vector: its elements as Arrow stores them, and which of them are NULL. */
    char *elements;
    bool *element_is_null;
    size_t element_count;
} typed_answer;

typed_answer reference_typed(arena *memory, pgint_sql_type type, span input);

/* The reference for pgint_column_convert. A time's precision follows the public convention here. */
typed_answer reference_convert(arena *memory, pgint_sql_type type, pgint_date_style style,
                               span input);

/* What pgint_inferred_type must return after seeing all these values. */
pgint_sql_type reference_infer(arena *memory, const span *values, size_t count, uint32_t date_order,
                               uint32_t *orders);

/* Whether the error is pgint's own, for a value that PostgreSQL might accept. */
static inline bool is_beyond_postgres(pgint_status status) {
    return (status >= PGINT_ERR_NO_DATE_ORDER && status <= PGINT_ERR_NO_ROOM) ||
           status == PGINT_ERR_UNSUPPORTED;
}

/* ---- Helpers for the above. `text` is NUL-terminated, with surrounding spaces removed ---- */

/* These two leave it to the caller to build any error message that quotes the input. */
typed_answer reference_numeric(arena *memory, pgint_sql_type type, const char *text);
/* With no style, it decides only the inputs whose meaning no server setting can change. */
typed_answer reference_datetime(pgint_sql_type type, const pgint_date_style *style,
                                const char *text);
/* A numeric with no precision, as Arrow stores it: numeric(38, 18), if that loses no digit. */
typed_answer reference_exact_numeric(arena *memory, const char *text);

/* As pgint_column_array. It builds every message itself. */
typed_answer reference_array(arena *memory, pgint_sql_type type, span input,
                             bool takes_square_brackets);

/* `before`, the input in double quotes, and `after`. */
span quoting(arena *memory, const char *before, span input, const char *after);

/* Copies the input as a C string. A NUL inside it becomes \1, which no type accepts either. */
char *terminated(arena *memory, span input);

/* The same, without surrounding spaces. */
const char *bare_text(arena *memory, span input);

static inline typed_answer answer_of(pgint_status status) {
    return (typed_answer){.status = status, .checked = status};
}

/* For a value that the server accepts, but that pgint's output cannot represent. */
static inline typed_answer answer_without_room(void) {
    return (typed_answer){.status = PGINT_UNDECIDED, .checked = PGINT_OK};
}

#endif
