/*
 * Chooses each column's converter. Domains are watched through the same cache invalidations as in
 * TypeCacheTypCallback and TypeCacheConstrCallback (typcache.c).
 */
#include "column.h"

#include "access/transam.h"
#include "catalog/pg_type_d.h"
#include "utils/inval.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"
#include "utils/typcache.h"

#include <pgint/typed.h>

/* For types that Arrow and the server store identically: integers, floats and UUIDs. */
static row_set convert_directly(block_column *column, const pgint_strings *texts) {
    block_bitmap valid = {0};
    pgint_column_convert(texts, &(pgint_sql_type){.oid = column->type}, NULL, column->room,
                         valid.bytes, NULL);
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

/* Null for a type that pgint does not know. */
static column_converter *converter_for(Oid type) {
    static const struct {
        Oid type;
        column_converter *convert;
    } stored_otherwise[] = {{TEXTOID, convert_text},
                            {VARCHAROID, convert_varchar},
                            {BPCHAROID, convert_char},
                            {NUMERICOID, convert_numeric},
                            {BOOLOID, convert_bool},
                            {DATEOID, convert_date},
                            {TIMEOID, convert_time},
                            {TIMESTAMPOID, convert_timestamp},
                            {TIMESTAMPTZOID, convert_timestamptz}};
    for (size_t i = 0; i < lengthof(stored_otherwise); i++)
        if (stored_otherwise[i].type == type)
            return stored_otherwise[i].convert;
    pgint_type_info info;
    if (pgint_describe_type(&(pgint_sql_type){.oid = type}, &info) == PGINT_OK)
        return info.element_oid ? convert_array : convert_directly;
    return type >= FirstNormalObjectId && is_pgvector(type) ? convert_vector : NULL;
}

uint64 domain_changes;

static void count_domain_change(Datum argument, int cache, uint32 hash) {
    (void)argument, (void)cache, (void)hash;
    domain_changes++;
}

/* These are the invalidations on which the server reloads a domain's constraints. */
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

    column->type = type;
    column->convert = converter_for(type);
    /* A domain may gain a constraint in mid-load, and its input function needs the text. */
    if ((type == INT2OID || type == INT4OID || type == INT8OID) && !column->is_domain)
        column->reader_type = (pgint_type)column->attribute->attlen;
    if (type == DATEOID || type == TIMEOID || type == TIMESTAMPOID || type == TIMESTAMPTZOID)
        column->times = times;
    column->is_padded = type == BPCHAROID;
}
