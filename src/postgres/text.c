/*
 * text, varchar(n) and char(n). Reimplements varchar_input and bpchar_input (varchar.c) for values
 * that fit. A longer value is left for the server to truncate or refuse.
 */
#include "column.h"

#include "mb/pg_wchar.h"

/* In UTF-8, the only multibyte encoding supported, all bytes but 10xxxxxx start a character. */
static uint32 count_characters(const char *text, uint32 len) {
    uint32 count = 0;
    for (uint32 i = 0; i < len; i++)
        count += (int8)text[i] >= -64;
    return count;
}

static bool has_multibyte_characters(const pgint_strings *texts) {
    const int32 *begin = texts->begin, *end = texts->end;
    const char *text = texts->data + begin[0], *stop = texts->data + end[texts->count - 1];
    uint8 all = 0;
    for (; text < stop; text++)
        all |= (uint8)*text;
    return IS_HIGHBIT_SET(all) && GetDatabaseEncoding() == PG_UTF8;
}

row_set convert_text(block_column *column, const pgint_strings *texts) {
    varlena_values *values = column->room;
    const int32 *begin = texts->begin, *end = texts->end;
    const size_t count = texts->count, len = (size_t)(end[count - 1] - begin[0]);
    const char *first = texts->data + begin[0];
    if ((size_t)end[count - 1] + OVERSHOOT > texts->data_len)
        first = memcpy(arena_take(column->scratch, len + OVERSHOOT), first, len);

    const int32 start = begin[0];
    for (size_t row = 0; row < count; row++) {
        values->bytes[row] = first + (begin[row] - start);
        values->len[row] = values->size[row] = (uint32)(end[row] - begin[row]);
    }
    return first_rows(count);
}

row_set convert_varchar(block_column *column, const pgint_strings *texts) {
    const varlena_values *values = column->room;
    row_set fitting = convert_text(column, texts);
    if (column->typmod < VARHDRSZ)
        return fitting;

    const uint32 limit = (uint32)(column->typmod - VARHDRSZ);
    uint32 longer = 0;
    for (size_t row = 0; row < texts->count; row++)
        longer += values->len[row] > limit;
    const bool multibyte = longer && has_multibyte_characters(texts);
    for (int row = 0; longer && row < (int)texts->count; row++)
        if (values->len[row] > limit &&
            (!multibyte || count_characters(values->bytes[row], values->len[row]) > limit))
            fitting &= ~only_row(row);
    return fitting;
}

row_set convert_char(block_column *column, const pgint_strings *texts) {
    varlena_values *values = column->room;
    if (column->typmod > MAX_VALUE_BYTES)
        return 0;
    const row_set fitting = convert_varchar(column, texts);
    if (column->typmod < VARHDRSZ)
        return fitting;

    const uint32 limit = (uint32)(column->typmod - VARHDRSZ);
    for (size_t row = 0, count = texts->count; row < count; row++)
        values->size[row] = limit;
    if (has_multibyte_characters(texts))
        FOR_EACH_ROW (row, fitting)
            values->size[row] +=
                values->len[row] - count_characters(values->bytes[row], values->len[row]);
    return fitting;
}
