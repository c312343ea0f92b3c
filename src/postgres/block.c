/* Settling a row reimplements CopyFromTextLikeOneRow (copyfromparse.c; before 18, NextCopyFrom). */
#include "block.h"

#include "access/tupmacs.h"
#include "utils/rel.h"
#include "utils/typcache.h"
#include "varatt.h"

#include "errors.h"
#include "thresholds.h"
#include "version.h"

/* ---- Setting up ---- */

static void give_room(block_column *column) {
    column->room =
        palloc0(column->width > 0 ? BLOCK_ROWS * (size_t)column->width : sizeof(varlena_values));
    column->values = column->room;
}

void block_init(row_block *block, CopyFromState copy) {
    /* Copy the descriptor: another session's VALIDATE CONSTRAINT can get it freed in mid-load. */
    TupleDesc attributes = CreateTupleDescCopyConstr(RelationGetDescr(copy->rel));
    *block = (row_block){
        .copy = copy,
        .columns = palloc((size_t)attributes->natts * sizeof(block_column)),
        .column_count = attributes->natts,
        .fields = palloc((size_t)attributes->natts * sizeof(block_column *)),
        .field_count = list_length(copy->attnumlist),
        .times = {.memory = CurrentMemoryContext},
        .array_nulls_seen = Array_nulls,
        .domain_changes_seen = domain_changes,
        .scratch = {.memory = CurrentMemoryContext},
    };
    for (int i = 0; i < block->column_count; i++) {
        const FormData_pg_attribute *attribute = TupleDescAttr(attributes, i);
        block->columns[i] = (block_column){.attribute = attribute,
                                           .index = i,
                                           .width = attribute->attlen,
                                           .scratch = &block->scratch};
    }
    for (int i = 0; i < block->field_count; i++) {
        block_column *field = &block->columns[list_nth_int(copy->attnumlist, i) - 1];
        choose_converter(field, &block->times);
        give_room(field);
        block->fields[i] = field;
        block->has_times |= field->times != NULL;
    }
    for (int i = 0; i < copy->num_defaults; i++)
        give_room(&block->columns[copy->defmap[i]]);
}

/* ---- A column at a time ---- */

/*
 * Back off exponentially from a column whose values the converter always declines, such as dates
 * like "today".
 */
static void update_backoff(block_column *field, row_set tried, row_set converted) {
    enum { MAX_BACKOFF_BLOCKS = 32 };
    if (converted)
        field->last_backoff = 0;
    else if (pg_popcount64(tried) >= thresholds.declines_before_backoff)
        field->backoff_blocks = field->last_backoff =
            Min(2 * field->last_backoff + 1, MAX_BACKOFF_BLOCKS);
}

static row_set convert_texts(const row_block *block, block_column *field,
                             const pgint_vector *vector, row_set present) {
    if (!present || !field->convert || (field->times && !field->times->letters_are_iso))
        return 0;
    if (field->backoff_blocks > 0) {
        field->backoff_blocks--;
        return 0;
    }
    pgint_strings texts = pgint_strings_from_rows(vector, block->first, (size_t)block->row_count);
    /* Let the kernels read on into the rest of the batch. Without that margin they must copy. */
    texts.data_len = (size_t)vector->offsets[block->batch->row_count];
    const row_set converted = field->convert(field, &texts) & present;
    update_backoff(field, present, converted);
    return converted;
}

static void convert_field(const row_block *block, block_column *field, const pgint_vector *vector) {
    const size_t first = block->first, count = (size_t)block->row_count;
    const row_set all = first_rows(count);
    const row_set present = vector->valid ? rows_of(vector->valid, first, count) : all;
    const row_set defaults = vector->is_default ? rows_of(vector->is_default, first, count) : 0;
    row_set converted = present;
    if (field->reader_type == PGINT_BYTES) {
        field->values = field->room;
        converted = convert_texts(block, field, vector, present);
    } else {
        field->values = (const char *)vector->values + first * field->reader_type;
    }

    /* A NULL must go to a non-strict input function: a domain's constraints may refuse it. */
    const bool null_is_plain = field->convert || block->copy->in_functions[field->index].fn_strict;
    field->nulls = null_is_plain ? all & ~present & ~defaults : 0;
    field->undecided = all & ~converted & ~field->nulls;
}

void block_convert(row_block *block, const pgint_batch *batch, size_t first, int count) {
    CopyFromState copy = block->copy;
    block->batch = batch;
    block->first = first;
    block->rows = batch->rows ? batch->rows + first : NULL;
    block->row_count = count;
    /* Refreshes the time settings and converters. Any rows it marks undecided are reset below. */
    block_check_for_changes(block, 0, 0);
    block->undecided = block->forbidden_nulls = 0;
    arena_reset(&block->scratch);

    const row_set all = first_rows((size_t)count);
    for (int i = 0; block->field_count < block->column_count && i < block->column_count; i++)
        block->columns[i].nulls = all;
    for (int i = 0; i < copy->num_defaults; i++)
        block->columns[copy->defmap[i]].nulls = 0;
    for (int i = 0; i < block->field_count; i++) {
        convert_field(block, block->fields[i], batch->columns[i]);
        block->undecided |= block->fields[i]->undecided;
    }
    for (int i = 0; i < block->column_count; i++)
        if (block->columns[i].attribute->attnotnull)
            block->forbidden_nulls |= block->columns[i].nulls;
}

/* ---- A row at a time ---- */

static void mark_undecided(row_block *block, block_column *field, row_set rows) {
    field->undecided |= rows;
    block->undecided |= rows;
}

/* The block's rows after `row`. If `with_itself` is set, `row` is among them. */
static row_set rows_to_come(const row_block *block, int row, bool with_itself) {
    return (rows_after(row) & first_rows((size_t)block->row_count)) |
           (with_itself ? only_row(row) : 0);
}

void block_invalidate_settings(row_block *block, int row, int first_field) {
    block->array_nulls_seen = Array_nulls;
    for (int i = 0; i < block->field_count; i++) {
        block_column *field = block->fields[i];
        if (field->times || field->convert == convert_array)
            mark_undecided(block, field,
                           rows_to_come(block, row, i >= first_field) & ~field->nulls);
    }
}

void block_invalidate_domains(row_block *block, int row, int first_field) {
    block->domain_changes_seen = domain_changes;
    for (int i = 0; i < block->field_count; i++) {
        block_column *field = block->fields[i];
        if (field->is_domain && field->convert &&
            DomainHasConstraints(field->attribute->atttypid)) {
            field->convert = NULL;
            mark_undecided(block, field, rows_to_come(block, row, i >= first_field));
        }
    }
}

/*
 * Appends a field's text and a NUL to `buffer`, which has room. As in COPY, the text that an input
 * function gets then stays valid for the whole row.
 */
static char *terminated(StringInfo buffer, const pgint_vector *vector, size_t index) {
    const int start = vector->offsets[index], len = vector->offsets[index + 1] - start;
    char *text = buffer->data + buffer->len;
    buffer->len += len + 1;
    text[len] = '\0';
    return memcpy(text, (const char *)vector->values + start, (size_t)len);
}

/* Returns false after a soft error. */
static bool settle_field(row_block *block, const block_column *field, const pgint_vector *vector,
                         size_t index, row_datums to) {
    CopyFromState copy = block->copy;
    const int column = field->index;
    copy->cur_attname = NameStr(field->attribute->attname);
    if (vector->is_default && has_bit(vector->is_default, index)) {
        copy->cur_attval = block->default_text;
        to.values[column] = ExecEvalExpr(copy->defexprs[column], to.context, &to.nulls[column]);
    } else {
        to.nulls[column] = vector->valid && !has_bit(vector->valid, index);
        char *text = to.nulls[column] ? NULL : terminated(&copy->attribute_buf, vector, index);
        copy->cur_attval = text;
        block->input_calls++;
        if (!InputFunctionCallSafe(&copy->in_functions[column], text, copy->typioparams[column],
                                   field->attribute->atttypmod, (Node *)soft_errors(copy),
                                   &to.values[column]))
            return false;
    }
    copy->cur_attname = copy->cur_attval = NULL;
    return true;
}

bool block_settle_fields(row_block *block, int row, row_datums to) {
    CopyFromState copy = block->copy;
    copy->attribute_buf.len = 0;
    if (block->rows[row].content_len >= (size_t)copy->attribute_buf.maxlen)
        enlargeStringInfo(&copy->attribute_buf, (int)block->rows[row].content_len);
    for (int i = 0; i < block->field_count; i++) {
        const block_column *field = block->fields[i];
        if (!(field->undecided & only_row(row)))
            continue;
        if (!settle_field(block, field, block->batch->columns[i], block->first + (size_t)row, to)) {
            block->skipped_line = block->rows[row].copy_line;
            block->wasted_fields += (size_t)(block->field_count - 1 - i);
            report_skipped_row(copy, block->skipped_line);
            return false;
        }
        block_check_for_changes(block, row, i + 1);
    }
    return true;
}

/* ---- Between columns and datums ---- */

Datum make_varlena(const varlena_values *values, int row) {
    const size_t len = values->len[row], size = values->size[row];
    struct varlena *datum = palloc(VARHDRSZ + size);
    SET_VARSIZE(datum, VARHDRSZ + size);
    memcpy(VARDATA(datum), values->bytes[row], len);
    if (size > len)
        memset(VARDATA(datum) + len, ' ', size - len);
    return PointerGetDatum(datum);
}

static void put_fixed(const row_block *block, block_column *column, int row, Datum value) {
    const size_t width = (size_t)column->width;
    if (column->values != column->room)
        column->values = memcpy(column->room, column->values, (size_t)block->row_count * width);
    char *to = (char *)column->room + (size_t)row * width;
    if (column->attribute->attbyval)
        store_att_byval(to, value, column->width);
    else
        memcpy(to, DatumGetPointer(value), width);
}

/*
 * Stores a plain varlena. Returns false for one that is toasted, compressed, expanded, short-headed
 * or larger than MAX_VALUE_BYTES.
 */
static bool put_varlena(block_column *column, int row, const struct varlena *value) {
    if (column->width != -1 || !VARATT_IS_4B_U(value) || VARSIZE(value) > MAX_VALUE_BYTES)
        return false;
    varlena_values *values = column->room;
    const uint32 len = VARSIZE(value) - VARHDRSZ;
    values->bytes[row] = memcpy(arena_take(column->scratch, len + OVERSHOOT), VARDATA(value), len);
    values->len[row] = values->size[row] = len;
    return true;
}

static bool put(row_block *block, block_column *column, int row, row_datums from) {
    const Datum value = from.values[column->index];
    if (from.nulls[column->index]) {
        column->nulls |= only_row(row);
        block->forbidden_nulls |= column->attribute->attnotnull ? only_row(row) : 0;
    } else if (column->width > 0) {
        put_fixed(block, column, row, value);
    } else {
        return put_varlena(column, row, (const struct varlena *)DatumGetPointer(value));
    }
    return true;
}

bool block_put(row_block *block, int row, row_datums from) {
    CopyFromState copy = block->copy;
    bool all_stored = true;
    for (int i = 0; block->undecided & only_row(row) && i < block->field_count; i++)
        if (block->fields[i]->undecided & only_row(row))
            all_stored &= put(block, block->fields[i], row, from);
    for (int i = 0; i < copy->num_defaults; i++)
        all_stored &= put(block, &block->columns[copy->defmap[i]], row, from);
    return all_stored;
}
