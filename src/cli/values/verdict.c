#include "verdict.h"

#include "../../general/calendar.h"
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

bool may_need_order(span date) {
    while (date.len && !is_digit(date.bytes[0]))
        date = span_after(date, 1);
    return date.len && (take_digits(&date).len < 4 || !starts_with(date, "-"));
}

/* The year is guessed from the mean length of one, and then corrected. */
void add_iso_date(text *out, int32_t days) {
    int32_t year = (int32_t)(1971 + (int64_t)days * 400 / 146097);
    while (days_of(year, 1, 1) > days)
        year--;
    uint32_t month = (uint32_t)(days - days_of(year, 1, 1)) / 31 + 1;
    month += month < 12 && days_of(year, month + 1, 1) <= days;
    const uint32_t day = (uint32_t)(days - days_of(year, month, 1)) + 1;
    char digits[16], *at = digits + sizeof digits;
    for (uint64_t rest = (uint64_t)year * 10000 + month * 100 + day, n = 0; rest || n < 10; n++)
        if (n == 2 || n == 5) {
            *--at = '-';
        } else {
            *--at = (char)('0' + rest % 10);
            rest /= 10;
        }
    text_add(out, at, (size_t)(digits + sizeof digits - at));
}
