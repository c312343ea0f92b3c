#include "rows.h"

#include "catalog/pg_type_d.h"
#include "commands/progress.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "optimizer/optimizer.h"
#include "utils/backend_progress.h"
#include "utils/rel.h"

#include "marker.h"

/* ---- Setting up ---- */

static pgint_type type_for(Oid type) {
    return type == INT2OID   ? PGINT_I16
           : type == INT4OID ? PGINT_I32
           : type == INT8OID ? PGINT_I64
                             : PGINT_BYTES;
}

static bool reads_column(const Bitmapset *read, int attribute_number) {
    return bms_is_member(attribute_number - FirstLowInvalidHeapAttributeNumber, read) ||
           bms_is_member(-FirstLowInvalidHeapAttributeNumber, read); /* The whole row. */
}

/* An integer that WHERE does not read can wait until the row is known to be wanted. */
static void list_fields(pipeline *p, TupleDesc columns, List *where) {
    Bitmapset *read = NULL;
    pull_varattnos((Node *)where, 1, &read);
    const bool may_wait = where && !p->copy->opts.default_print;
    int late = p->field_count = list_length(p->copy->attnumlist);
    p->fields = palloc((size_t)p->field_count * sizeof *p->fields);
    for (int i = 0; i < p->field_count; i++) {
        const int number = list_nth_int(p->copy->attnumlist, i);
        const FormData_pg_attribute *attribute = TupleDescAttr(columns, number - 1);
        const pgint_type type = type_for(attribute->atttypid);
        const bool waits = may_wait && type != PGINT_BYTES && !reads_column(read, number);
        p->fields[waits ? --late : p->early_field_count++] =
            (field){type, i, number - 1, attribute};
        p->has_text_fields |= type == PGINT_BYTES;
    }
}

static bool is_never_true(const List *where) {
    const Const *only = list_length(where) == 1 ? linitial(where) : NULL;
    return only && IsA(only, Const) && (only->constisnull || !DatumGetBool(only->constvalue));
}

static bool omits_not_null_column(const pipeline *p, TupleDesc columns) {
    int omitted = 0;
    for (int i = 0; i < columns->natts; i++)
        omitted += TupleDescAttr(columns, i)->attnotnull;
    for (int i = 0; i < p->field_count; i++)
        omitted -= p->fields[i].attribute->attnotnull;
    return omitted > 0;
}

static void choose_route(pipeline *p, TupleDesc columns, const List *where) {
    const TupleConstr *constraints = columns->constr;
    const bool has_marker = p->copy->opts.default_print != NULL;
    p->route = ROUTE_EACH_ROW;
    p->rows_can_fail = true;
    if (p->has_text_fields || p->copy->num_defaults > 0)
        return;

    if (is_never_true(where) && !has_marker) {
        p->route = ROUTE_NOWHERE;
        p->rows_can_fail = false;
    } else if (!where && !(constraints && constraints->num_check > 0) &&
               !omits_not_null_column(p, columns)) {
        const bool may_outgrow_page = (size_t)columns->natts * sizeof(int64) > BLCKSZ / 2;
        p->route = ROUTE_IN_PLACE;
        p->rows_can_fail = has_marker || may_outgrow_page || p->target->ri_NumIndices > 0 ||
                           (constraints && constraints->has_not_null);
    }
}

void pipeline_init(pipeline *p, CopyFromState copy, EState *executor, ResultRelInfo *target,
                   List *where) {
    TupleDesc columns = RelationGetDescr(copy->rel);
    const char *marker = copy->opts.default_print;
    *p = (pipeline){
        .copy = copy,
        .executor = executor,
        .target = target,
        .context = GetPerTupleExprContext(executor),
        .where = ExecInitQual(where, NULL),
        .values = ExecStoreAllNullTuple(ExecInitExtraTupleSlot(executor, columns, &TTSOpsVirtual)),
        .default_text = marker && !copy->opts.csv_mode ? unescaped(marker) : marker,
    };
    p->values->tts_tableOid = RelationGetRelid(copy->rel);
    list_fields(p, columns, where);
    initStringInfo(&p->text);
    initStringInfo(&p->complete);
    place_init(&p->at, copy);
    p->inserter = inserter_new(executor, target, &p->at);
    choose_route(p, columns, where);
}

/* ---- One row ---- */

static bool bit_is_set(const uint8 *bitmap, size_t index) {
    return bitmap[index / 8] >> index % 8 & 1;
}

static void evaluate_default(pipeline *p, int column) {
    p->values->tts_values[column] =
        ExecEvalExpr(p->copy->defexprs[column], p->context, &p->values->tts_isnull[column]);
}

/* Input functions get their text where it stays for the whole row, as they do from COPY. */
static void reserve_text(pipeline *p, const pgint_row *row) {
    p->text.len = 0;
    if (row->content_len >= (size_t)p->text.maxlen)
        enlargeStringInfo(&p->text, (int)row->content_len);
}

static char *terminated(pipeline *p, const pgint_vector *vector, size_t index) {
    const int start = vector->offsets[index], len = vector->offsets[index + 1] - start;
    char *text = p->text.data + p->text.len;
    p->text.len += len + 1;
    text[len] = '\0';
    return memcpy(text, (const char *)vector->values + start, (size_t)len);
}

/* For all but an integer that is there. Returns false after a soft error. */
static bool convert_field(pipeline *p, const field *f, const pgint_vector *vector, size_t index) {
    CopyFromState copy = p->copy;
    const bool has_value = !vector->valid || bit_is_set(vector->valid, index);
    copy->cur_attname = NameStr(f->attribute->attname);
    p->values->tts_isnull[f->column] = !has_value;
    if (vector->is_default && bit_is_set(vector->is_default, index)) {
        copy->cur_attval = p->default_text;
        evaluate_default(p, f->column);
    } else if (f->type == PGINT_BYTES) {
        /* A NULL goes through the input function too: a domain may refuse it. */
        char *text = has_value ? terminated(p, vector, index) : NULL;
        copy->cur_attval = text;
        if (!InputFunctionCallSafe(&copy->in_functions[f->column], text,
                                   copy->typioparams[f->column], f->attribute->atttypmod,
                                   (Node *)copy->escontext, &p->values->tts_values[f->column]))
            return false;
    }
    copy->cur_attname = copy->cur_attval = NULL;
    return true;
}

static Datum integer_at(const pgint_vector *vector, pgint_type type, size_t index) {
    return type == PGINT_I32   ? Int32GetDatum(((const int32 *)vector->values)[index])
           : type == PGINT_I64 ? Int64GetDatum(((const int64 *)vector->values)[index])
                               : Int16GetDatum(((const int16 *)vector->values)[index]);
}

/* Converts p->fields[first..end). Returns false if the row is skipped. */
static pg_attribute_always_inline bool convert_fields(pipeline *p, int first, int end,
                                                      const pgint_batch *batch, size_t index) {
    Datum *values = p->values->tts_values;
    bool *is_null = p->values->tts_isnull;
    const pgint_vector *const *vectors = batch->columns;
    for (const field *f = p->fields + first, *stop = p->fields + end; f < stop; f++) {
        const pgint_vector *vector = vectors[f->position];
        const int column = f->column;
        if (f->type != PGINT_BYTES && (!vector->valid || bit_is_set(vector->valid, index))) {
            values[column] = integer_at(vector, f->type, index);
            is_null[column] = false;
        } else if (!convert_field(p, f, vector, index)) {
            skip_row(&p->at, f->position);
            return false;
        }
    }
    return true;
}

static void reset_row_memory(const pipeline *p) {
    MemoryContext memory = p->context->ecxt_per_tuple_memory;
    if (!memory->isReset || memory->firstchild)
        MemoryContextReset(memory);
}

static void exclude(pipeline *p, size_t rows) {
    p->excluded += (int64)rows;
    pgstat_progress_update_param(PROGRESS_COPY_TUPLES_EXCLUDED, p->excluded);
}

static void take_row(pipeline *p, const pgint_batch *batch, size_t index) {
    CopyFromState copy = p->copy;
    const pgint_row *row = batch->rows ? &batch->rows[index] : NULL;
    CHECK_FOR_INTERRUPTS();
    reset_row_memory(p);
    p->at.row = row;
    copy->cur_attname = copy->cur_attval = NULL;

    if (row && p->has_text_fields)
        reserve_text(p, row);
    const bool converted = convert_fields(p, 0, p->early_field_count, batch, index);
    /* COPY evaluates these for a skipped row too, which shows in a sequence. */
    for (int i = 0; i < copy->num_defaults; i++)
        evaluate_default(p, copy->defmap[i]);
    if (!converted) {
        enforce_reject_limit(copy);
        return;
    }

    p->context->ecxt_scantuple = p->values;
    if (!ExecQual(p->where, p->context)) {
        exclude(p, 1);
        return;
    }
    convert_fields(p, p->early_field_count, p->field_count, batch, index);
    if (p->values->tts_tupleDescriptor->constr)
        ExecConstraints(p->target, p->values, p->executor);
    insert_values(p->inserter, p->values, row);
}

void pipeline_take_refused(pipeline *p, const pgint_error *error) {
    CHECK_FOR_INTERRUPTS();
    reset_row_memory(p);
    MemoryContext caller = MemoryContextSwitchTo(p->context->ecxt_per_tuple_memory);
    judge_refused_row(&p->at, error, p->context, p->values);
    enforce_reject_limit(p->copy);
    MemoryContextSwitchTo(caller);
}

/* ---- Many rows ---- */

/* Leaves the bitmap empty if all rows are complete. */
static void find_complete_rows(pipeline *p, const pgint_batch *batch) {
    const int len = (int)((batch->row_count + 7) / 8);
    resetStringInfo(&p->complete);
    for (int i = 0; i < p->field_count; i++) {
        const uint8 *valid = batch->columns[i]->valid;
        if (valid && p->complete.len == 0)
            appendBinaryStringInfo(&p->complete, valid, len);
        uint8 *complete = (uint8 *)p->complete.data;
        for (int byte = 0; valid && byte < len; byte++)
            complete[byte] &= valid[byte];
    }
}

static size_t end_of_complete_rows(const pipeline *p, size_t first, size_t end) {
    if (p->complete.len == 0)
        return end;
    while (first < end && bit_is_set((const uint8 *)p->complete.data, first))
        first++;
    return first;
}

static void take_rows(pipeline *p, const pgint_batch *batch, size_t first, size_t end) {
    if (first == end)
        return;
    p->copy->cur_attname = p->copy->cur_attval = NULL;
    if (p->route == ROUTE_NOWHERE) {
        exclude(p, end - first);
        return;
    }
    while (first < end) {
        const size_t stop =
            p->route == ROUTE_IN_PLACE ? end_of_complete_rows(p, first, end) : first;
        if (stop > first)
            insert_integers(p->inserter, batch, first, stop);
        if (stop < end)
            take_row(p, batch, stop);
        first = stop + 1;
    }
}

/* COPY looks one character past a CR. If that is bad, it never gets to the row that ends there. */
static size_t rows_reached_before(const pgint_batch *batch, const pgint_error *reject) {
    const size_t count = reject->rows_before;
    return count -
           (count > 0 && batch->rows && batch->rows[count - 1].copy_line == reject->row.copy_line);
}

void pipeline_take_batch(pipeline *p, const pgint_batch *batch) {
    MemoryContext caller = MemoryContextSwitchTo(p->context->ecxt_per_tuple_memory);
    if (p->route == ROUTE_IN_PLACE)
        find_complete_rows(p, batch);
    size_t taken = 0;
    for (size_t i = 0; i < batch->reject_count; i++) {
        const size_t reached = rows_reached_before(batch, batch->rejects[i]);
        take_rows(p, batch, taken, reached);
        taken = reached;
        pipeline_take_refused(p, batch->rejects[i]);
    }
    take_rows(p, batch, taken, batch->row_count);
    MemoryContextSwitchTo(caller);
    p->at.row = NULL;
}
