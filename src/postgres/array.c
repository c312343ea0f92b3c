/*
 * Arrays of one dimension, laid out as array_in (arrayfuncs.c) lays them out, and pgvector's
 * vectors.
 */
#include "column.h"

#include "access/htup_details.h"
#include "catalog/dependency.h"
#include "catalog/pg_language_d.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "commands/extension.h"
#include "utils/array.h"
#include "utils/builtins.h"
#include "utils/lsyscache.h"
#include "utils/syscache.h"
#include "varatt.h"

#include <pgint/array.h>

/* A block's rows as the library converts them: all their elements end to end. */
typedef struct {
    pgint_elements elements;
    Oid element_type;
    size_t element_size;
    int32 offsets[BLOCK_ROWS + 1];
} block_lists;

static row_set convert_lists(block_column *column, const pgint_strings *texts, uint32 oid,
                             block_lists *lists) {
    const pgint_sql_type type = {.oid = oid};
    pgint_type_info info;
    pgint_describe_type(&type, &info);
    lists->element_type = info.element_oid;
    lists->element_size = info.element_bits / 8;

    const size_t capacity = pgint_array_capacity(texts, &type);
    lists->elements =
        (pgint_elements){.values = arena_take(column->scratch, capacity * lists->element_size),
                         .valid = (uint8 *)arena_take(column->scratch, capacity / 8 + 1),
                         .capacity = capacity};
    block_bitmap valid = {0};
    pgint_column_array(texts, &type, lists->offsets, &lists->elements, valid.bytes, NULL);
    return rows_in(valid);
}

static size_t count_elements(const block_lists *lists, size_t row) {
    return (size_t)(lists->offsets[row + 1] - lists->offsets[row]);
}

static const char *element_at(const block_lists *lists, size_t index) {
    return (const char *)lists->elements.values + index * lists->element_size;
}

/* Makes room for a row's value. `size` includes a varlena header, but tuples.c writes its own. */
static void *take_varlena(block_column *column, size_t row, size_t size) {
    varlena_values *values = column->room;
    char *datum = arena_take(column->scratch, size + OVERSHOOT);
    values->bytes[row] = datum + VARHDRSZ;
    values->len[row] = values->size[row] = (uint32)(size - VARHDRSZ);
    return datum;
}

/* ---- Arrays ---- */

static size_t count_null_elements(const block_lists *lists, size_t first, size_t count) {
    size_t nulls = 0;
    for (size_t at = 0; at < count; at += BLOCK_ROWS) {
        const size_t some = Min(count - at, BLOCK_ROWS);
        const row_set missing =
            first_rows(some) & ~rows_of(lists->elements.valid, first + at, some);
        nulls += missing ? (size_t)pg_popcount64(missing) : 0;
    }
    return nulls;
}

/* A NULL takes no room among the values: it is only a clear bit in `bitmap`, which starts clear. */
static void store_with_nulls(const block_lists *lists, size_t first, size_t count, bits8 *bitmap,
                             char *values) {
    for (size_t i = 0; i < count; i++)
        if (has_bit(lists->elements.valid, first + i)) {
            bitmap[i / 8] |= (bits8)(1 << i % 8);
            memcpy(values, element_at(lists, first + i), lists->element_size);
            values += lists->element_size;
        }
}

/* Returns false for a row with a NULL if array_nulls is off, which makes that word an error. */
static bool store_array(block_column *column, const block_lists *lists, size_t row) {
    const size_t first = (size_t)lists->offsets[row], count = count_elements(lists, row);
    const size_t nulls = count_null_elements(lists, first, count), dimensions = count > 0;
    if (nulls && !Array_nulls)
        return false;
    const size_t header_len =
        nulls ? ARR_OVERHEAD_WITHNULLS(dimensions, count) : ARR_OVERHEAD_NONULLS(dimensions);
    const size_t values_len = (count - nulls) * lists->element_size;
    ArrayType *array = memset(take_varlena(column, row, header_len + values_len), 0, header_len);
    array->ndim = (int)dimensions;
    array->dataoffset = nulls ? (int32)header_len : 0;
    array->elemtype = lists->element_type;
    if (count == 0)
        return true;

    int *length = ARR_DIMS(array), *lower_bound = length + 1;
    *length = (int)count;
    *lower_bound = 1;
    char *values = (char *)array + header_len;
    if (nulls)
        store_with_nulls(lists, first, count, (bits8 *)(lower_bound + 1), values);
    else
        memcpy(values, element_at(lists, first), values_len);
    return true;
}

row_set convert_array(block_column *column, const pgint_strings *texts) {
    block_lists lists;
    row_set converted = convert_lists(column, texts, column->type, &lists);
    FOR_EACH_ROW (row, converted)
        if (!store_array(column, &lists, row))
            converted &= ~only_row((int)row);
    return converted;
}

/* ---- Vectors ---- */

/* What pgvector stores. */
typedef struct {
    int32 varlena_header;
    int16 dimensions;
    int16 unused;
    float4 values[FLEXIBLE_ARRAY_MEMBER];
} stored_vector;

static bool is_c_function(Oid function, const char *symbol) {
    HeapTuple tuple = SearchSysCache1(PROCOID, ObjectIdGetDatum(function));
    if (!HeapTupleIsValid(tuple))
        return false;
    const Datum source = SysCacheGetAttrNotNull(PROCOID, tuple, Anum_pg_proc_prosrc);
    const bool is_that = ((Form_pg_proc)GETSTRUCT(tuple))->prolang == ClanguageId &&
                         strcmp(TextDatumGetCString(source), symbol) == 0;
    ReleaseSysCache(tuple);
    return is_that;
}

/* The type may have been renamed or moved, and other extensions have a type of the same name. */
bool is_pgvector(Oid type) {
    Oid input, unused;
    getTypeInputInfo(type, &input, &unused);
    if (!is_c_function(input, "vector_in"))
        return false;
    const Oid extension = getExtensionOfObject(TypeRelationId, type);
    return OidIsValid(extension) && extension == get_extension_oid("vector", true);
}

/* The library is not told the dimensions, since it would then store that many zeros for a NULL. */
row_set convert_vector(block_column *column, const pgint_strings *texts) {
    block_lists lists;
    row_set converted = convert_lists(column, texts, PGINT_SQL_VECTOR, &lists);
    FOR_EACH_ROW (row, converted) {
        const size_t count = count_elements(&lists, row), len = count * sizeof(float4);
        if (column->typmod != -1 && count != (size_t)column->typmod) {
            converted &= ~only_row((int)row);
            continue;
        }
        stored_vector *vector = take_varlena(column, row, sizeof *vector + len);
        vector->dimensions = (int16)count;
        vector->unused = 0;
        memcpy(vector->values, element_at(&lists, (size_t)lists.offsets[row]), len);
    }
    return converted;
}
