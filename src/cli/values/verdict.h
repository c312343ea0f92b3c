/* Whether PostgreSQL would accept a value, as far as that can be told without asking it. */
#ifndef PGINT_CLI_VERDICT_H
#define PGINT_CLI_VERDICT_H

#include "../base/type.h"

/* A local time is valid in any zone, so any offset will do to judge it. */
static inline pgint_date_style date_style_for(uint32_t date_order) {
    return (pgint_date_style){date_order, "UTC"};
}

/*
 * Each status is PGINT_OK, PostgreSQL's error, PGINT_ERR_NO_DATE_ORDER for 01/02/2026 with no order
 * given, or PGINT_UNDECIDED for anything else that only a server can judge. Returns whether all
 * are PGINT_OK.
 */
bool judge_strings(const pgint_strings *strings, const column_type *type, uint32_t date_order,
                   uint8_t *statuses, text *scratch);
pgint_status judge_value(span value, const column_type *type, uint32_t date_order);

static inline bool is_error(unsigned status) {
    return (status != PGINT_OK) & (status != PGINT_UNDECIDED) & (status != PGINT_ERR_NO_DATE_ORDER);
}

/* Whether it has a digit, and does not start as an ISO date does. */
bool may_need_order(span date);
/* Appends a date of our era, given as days since 1970. */
void add_iso_date(text *out, int32_t days);

#endif
