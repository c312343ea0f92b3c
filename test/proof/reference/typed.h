/* The reference for pgint/typed.h. As in support/sql_types.h, a time's precision is the call's. */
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
    size_t kept;    /* The bytes of text that its type leaves. */
} typed_answer;

typed_answer reference_typed(arena *memory, pgint_sql_type type, span input);

/* As pgint_column_convert, and so with a time's precision as pgint_sql_type has it. */
typed_answer reference_convert(arena *memory, pgint_sql_type type, pgint_date_style style,
                               span input);

/* As pgint_inferred_type, after all these values. */
pgint_sql_type reference_infer(arena *memory, const span *values, size_t count, uint32_t date_order,
                               uint32_t *orders);

/* Whether PostgreSQL might take what has this status. */
static inline bool is_beyond_postgres(pgint_status status) {
    return status >= PGINT_ERR_NO_DATE_ORDER;
}

/* ---- Their parts, which get a terminated copy without the spaces around it ---- */

/* Neither of these words an error, unless it is one whose message quotes nothing. */
typed_answer reference_numeric(arena *memory, pgint_sql_type type, const char *text);
/* With no style, it decides only what every server would. */
typed_answer reference_datetime(pgint_sql_type type, const pgint_date_style *style,
                                const char *text);
/* A plain numeric in Arrow. */
typed_answer reference_exact_numeric(arena *memory, const char *text);

/* A copy without the spaces around it. A NUL becomes another byte that is junk everywhere. */
const char *bare_text(arena *memory, span input);

static inline typed_answer answer_of(pgint_status status) {
    return (typed_answer){.status = status, .checked = status};
}

/* The server takes it, but no result can hold it. */
static inline typed_answer answer_without_room(void) {
    return (typed_answer){.status = PGINT_UNDECIDED, .checked = PGINT_OK};
}

#endif
