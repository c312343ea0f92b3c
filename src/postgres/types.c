/*
 * The types that pgint converts, and the converters that need only the library's call. Domains are
 * watched for the changes that TypeCacheTypCallback and TypeCacheConstrCallback (typcache.c) heed.
 */
#include "column.h"

#include "access/transam.h"
#include "catalog/pg_type_d.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"
#include "utils/typcache.h"

#include <pgint/typed.h>

/* For domains, and loads that skip bad rows. Otherwise the reader converts integers itself. */
static row_set convert_integer(block_column *column, const pgint_strings *texts) {
    block_bitmap valid = {0};
    if (column->width == sizeof(int16))
        pgint_column_i16(texts, column->room, valid.bytes, NULL);
    else if (column->width == sizeof(int32))
        pgint_column_i32(texts, column->room, valid.bytes, NULL);
    else
        pgint_column_i64(texts, column->room, valid.bytes, NULL);
    return rows_in(valid);
}

static row_set convert_float(block_column *column, const pgint_strings *texts) {
    block_bitmap valid = {0};
    if (column->width == sizeof(float4))
        pgint_column_f32(texts, column->room, valid.bytes, NULL);
    else
        pgint_column_f64(texts, column->room, valid.bytes, NULL);
    return rows_in(valid);
}

static row_set convert_bool(block_column *column, const pgint_strings *texts) {
    block_bitmap truths = {0}, valid = {0};
    pgint_column_bool(texts, truths.bytes, valid.bytes, NULL);
    const row_set true_rows = rows_in(truths);
    bool *values = column->room;
    for (int row = 0; row < BLOCK_ROWS; row++)
        values[row] = true_rows >> row & 1;
    return rows_in(valid);
}

static row_set convert_uuid(block_column *column, const pgint_strings *texts) {
    block_bitmap valid = {0};
    pgint_column_uuid(texts, column->room, valid.bytes, NULL);
    return rows_in(valid);
}

static const struct {
    Oid type;
    column_converter *convert;
    pgint_type reader_type;
    bool is_time;
} known_types[] = {
    {INT2OID, convert_integer, PGINT_I16, false},
    {INT4OID, convert_integer, PGINT_I32, false},
    {INT8OID, convert_integer, PGINT_I64, false},
    {TEXTOID, convert_text, PGINT_BYTES, false},
    {VARCHAROID, convert_varchar, PGINT_BYTES, false},
    {BPCHAROID, convert_char, PGINT_BYTES, false},
    {NUMERICOID, convert_numeric, PGINT_BYTES, false},
    {FLOAT4OID, convert_float, PGINT_BYTES, false},
    {FLOAT8OID, convert_float, PGINT_BYTES, false},
    {BOOLOID, convert_bool, PGINT_BYTES, false},
    {UUIDOID, convert_uuid, PGINT_BYTES, false},
    {DATEOID, convert_date, PGINT_BYTES, true},
    {TIMEOID, convert_time, PGINT_BYTES, true},
    {TIMESTAMPOID, convert_timestamp, PGINT_BYTES, true},
    {TIMESTAMPTZOID, convert_timestamptz, PGINT_BYTES, true},
};

uint64 domain_changes;

static void count_domain_change(Datum argument, int cache, uint32 hash) {
    (void)argument, (void)cache, (void)hash;
    domain_changes++;
}

/* On the same changes the server reloads a domain's constraints (typcache.c). */
static void watch_domains(void) {
    static bool is_watching;
    if (is_watching)
        return;
    is_watching = true;
    CacheRegisterSyscacheCallback(TYPEOID, count_domain_change, 0);
    CacheRegisterSyscacheCallback(CONSTROID, count_domain_change, 0);
}

void choose_converter(block_column *column, time_settings *times) {
    Oid type = column->attribute->atttypid;
    column->typmod = column->attribute->atttypmod;
    column->reader_type = PGINT_BYTES;
    column->is_domain = type >= FirstGenbkiObjectId && get_typtype(type) == TYPTYPE_DOMAIN;
    if (column->is_domain) {
        watch_domains();
        if (!DomainHasConstraints(type))
            type = getBaseTypeAndTypmod(type, &column->typmod);
    }

    for (size_t i = 0; i < lengthof(known_types); i++)
        if (known_types[i].type == type) {
            column->convert = known_types[i].convert;
            /* A domain may gain a constraint in mid-load, and its input function needs the text. */
            column->reader_type = column->is_domain ? PGINT_BYTES : known_types[i].reader_type;
            column->times = known_types[i].is_time ? times : NULL;
        }
    column->is_padded = type == BPCHAROID;
}
