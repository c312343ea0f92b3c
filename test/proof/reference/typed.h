/* The reference for pgint/typed.h. As in support/sql_types.h, a time's precision is the call's. */
#ifndef REFERENCE_TYPED_H
#define REFERENCE_TYPED_H

#include "reference.h"
#include "support/sql_types.h"

typedef struct {
    pgint_status status;  /* From the type's conversion. */
    pgint_status checked; /* From pgint_column_check. */
    span message;
    union {
        pgint_decimal decimal;
        uint8_t uuid[16];
        bool boolean;
        float float4;
        double float8;
        int32_t days;
        int64_t microseconds;
    } value;
    uint16_t scale; /* Of a plain numeric. */
} typed_answer;

typed_answer reference_typed(arena *memory, pgint_sql_type type, span input);

/* ---- Its parts, which get a terminated copy without the spaces around it ---- */

/* Neither of these words an error, unless it is one whose message quotes nothing. */
typed_answer reference_numeric(arena *memory, pgint_sql_type type, const char *text);
typed_answer reference_datetime(pgint_sql_type type, const char *text);

static inline typed_answer answer_of(pgint_status status) {
    return (typed_answer){.status = status, .checked = status};
}

/* The server takes it, but no result can hold it. */
static inline typed_answer answer_without_room(void) {
    return (typed_answer){.status = PGINT_UNDECIDED, .checked = PGINT_OK};
}

#endif
