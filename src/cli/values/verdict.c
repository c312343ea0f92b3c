#include "verdict.h"

#include "../base/vector.h"

bool judge_strings(const pgint_strings *strings, const column_type *type, uint32_t date_order,
                   uint8_t *statuses, text *scratch) {
    if (type->sql.oid == PGINT_SQL_TEXT) {
        memset(statuses, PGINT_OK, strings->count);
        return true;
    }
    if (!pgint_column_check(strings, &type->sql, statuses))
        return true;
    if (!memchr(statuses, PGINT_UNDECIDED, strings->count))
        return false;
    /* That call decides only what all servers do alike. Converting also reads 31 Jan 2026. */
    const pgint_date_style style = date_style_for(date_order);
    uint8_t *converted = (uint8_t *)text_reserve(scratch, strings->count);
    const size_t failures =
        pgint_column_convert(strings, &type->sql, &style, NULL, NULL, converted);
    for (size_t i = 0; i < strings->count; i++)
        if (statuses[i] == PGINT_UNDECIDED && converted[i] != PGINT_ERR_UNKNOWN_FORM &&
            converted[i] != PGINT_ERR_NO_ROOM)
            statuses[i] = converted[i];
    return !failures;
}

pgint_status judge_value(span value, const column_type *type, uint32_t date_order) {
    uint8_t status;
    text scratch = {0};
    judge_strings(as_column(&(one_string){0}, value), type, date_order, &status, &scratch);
    text_free(&scratch);
    return status;
}
