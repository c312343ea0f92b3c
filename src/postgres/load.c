/*
 * The server validates the options, opens the source and prepares input functions and defaults, in
 * BeginCopyFrom. What pgint replaces is the loop between that and EndCopyFrom.
 */
#include "load.h"

#include "executor/executor.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "optimizer/optimizer.h"
#include "utils/memutils.h"

#include "input.h"
#include "rows.h"

enum { BATCH_BYTES = 64 << 10 };

typedef struct {
    pipeline rows;
    input in;
    pgint_reader *reader; /* Its memory is not the server's. */
} load;

/* ---- The reader ---- */

static uint64 flags_for(const pipeline *p) {
    const CopyFormatOptions *o = &p->copy->opts;
    uint64 flags = (o->csv_mode ? PGINT_CSV : 0) | (p->rows_can_fail ? PGINT_KEEP_ROWS : 0);
    if (GetDatabaseEncoding() == PG_UTF8)
        flags |= PGINT_CHECK_UTF8;
    if (o->header_line != COPY_HEADER_FALSE)
        flags |= o->header_line == COPY_HEADER_MATCH ? PGINT_HEADER_MATCH : PGINT_HEADER;
    /* A short row is skipped if an input function fails first, which the reader cannot know. */
    if (o->on_error == COPY_ON_ERROR_IGNORE)
        flags |= p->has_text_fields ? PGINT_REJECT_MALFORMED : PGINT_ON_ERROR_IGNORE;
    return flags;
}

static pgint_type type_with_flags(CopyFromState copy, const field *f) {
    return f->type | (copy->opts.force_null_flags[f->column] ? PGINT_FORCE_NULL : 0) |
           (copy->opts.force_notnull_flags[f->column] ? PGINT_FORCE_NOT_NULL : 0) |
           (copy->defexprs[f->column] ? 0 : PGINT_NO_DEFAULT);
}

static pgint_reader *new_reader(const pipeline *p) {
    const CopyFormatOptions *o = &p->copy->opts;
    const size_t count = (size_t)p->field_count;
    pgint_type *types = palloc(count * sizeof *types);
    const char **names = palloc(count * sizeof *names);
    for (const field *f = p->fields; f < p->fields + count; f++) {
        types[f->position] = type_with_flags(p->copy, f);
        names[f->position] = NameStr(f->attribute->attname);
    }
    const pgint_options options = {
        .size = sizeof options,
        .column_count = count,
        .types = types,
        .names = names,
        .delimiter = o->delim,
        .quote = o->quote,
        .escape = o->escape,
        .null_marker = o->null_print,
        .default_marker = o->default_print,
        .max_row_bytes = MaxAllocSize - 1, /* The server's line buffer, less its terminator. */
        .batch_bytes = BATCH_BYTES,
        .flags = flags_for(p),
    };

    pgint_reader *reader;
    char why[128];
    const pgint_status status = pgint_reader_new(&options, &reader, why, sizeof why);
    if (status == PGINT_ERR_MEMORY)
        ereport(ERROR, errcode(ERRCODE_OUT_OF_MEMORY), errmsg("out of memory"));
    if (status != PGINT_OK)
        elog(ERROR, "pgint refused options that PostgreSQL accepts: %s", why);
    return reader;
}

/* ---- The loop ---- */

static void take_batch(load *l, const pgint_batch *batch) {
    place_at_line(&l->rows.at, pgint_reader_position(l->reader).copy_lines);
    pipeline_take_batch(&l->rows, batch);
}

/* Deals with every row that ends in the piece: like COPY, it keeps none while it waits for more. */
static pgint_status take_piece(load *l, const char *bytes, size_t len) {
    const pgint_batch *batch;
    pgint_status status;
    size_t at = 0, used;
    while ((status = pgint_reader_read(l->reader, bytes + at, len - at, l->in.ended, &used,
                                       &batch)) == PGINT_OK) {
        take_batch(l, batch);
        at += used;
    }
    batch = status == PGINT_MORE ? pgint_reader_flush(l->reader) : NULL;
    if (batch)
        take_batch(l, batch);
    return status;
}

static void read_all(load *l) {
    pgint_status status = PGINT_MORE;
    while (status == PGINT_MORE) {
        place_at_line(&l->rows.at, pgint_reader_position(l->reader).copy_lines + 1);
        CHECK_FOR_INTERRUPTS();
        const char *bytes;
        const size_t len = input_read(&l->in, &bytes);
        status = take_piece(l, bytes, len);
    }
    if (status != PGINT_END) {
        pipeline_take_refused(&l->rows, pgint_reader_error(l->reader));
        elog(ERROR, "pgint stopped at a row that PostgreSQL skips");
    }
    /* The end of the input counts as a line, as an end marker does. */
    place_at_line(&l->rows.at, pgint_reader_position(l->reader).copy_lines + l->in.ended);
    input_drain(&l->in);
    CHECK_FOR_INTERRUPTS();
}

static uint64 run(load *l) {
    ErrorContextCallback context = {error_context_stack, place_describe, &l->rows.at};
    error_context_stack = &context;
    l->reader = new_reader(&l->rows);
    PG_TRY();
    read_all(l);
    PG_CATCH();
    pgint_reader_free(l->reader);
    PG_RE_THROW();
    PG_END_TRY();
    pgint_reader_free(l->reader);
    const uint64 inserted = inserter_finish(l->rows.inserter);
    error_context_stack = context.previous;
    report_skipped_rows(l->rows.copy);
    return inserted;
}

/* ---- The statement ---- */

static List *conditions_of(Node *where) {
    if (!where)
        return NIL;
    return make_ands_implicit(
        canonicalize_qual((Expr *)eval_const_expressions(NULL, where), false));
}

static ResultRelInfo *open_target(EState *executor, const ParseState *parsed) {
    ResultRelInfo *target = makeNode(ResultRelInfo);
    ExecInitRangeTable(executor, parsed->p_rtable, parsed->p_rteperminfos, bms_make_singleton(1));
    ExecInitResultRelation(executor, target, 1);
    ExecOpenIndices(target, false);
    return target;
}

uint64 load_table(const copy_request *request) {
    /* The statement may be a cached one, and the server does not promise to leave it as it is. */
    const CopyStmt *statement = copyObjectImpl(request->statement);
    ParseState *parsed = request->parse_state;
    List *where = conditions_of(request->where);
    /* The privileges are there. This is for the modules that watch, or veto, such checks. */
    ExecCheckPermissions(parsed->p_rtable, parsed->p_rteperminfos, true);
    CopyFromState copy = BeginCopyFrom(parsed, request->table, NULL, statement->filename, false,
                                       NULL, statement->attlist, statement->options);

    EState *executor = CreateExecutorState();
    MemoryContext caller = MemoryContextSwitchTo(executor->es_query_cxt);
    load *l = palloc0(sizeof *l);
    l->in = input_open(copy);
    pipeline_init(&l->rows, copy, executor, open_target(executor, parsed), where);
    const uint64 inserted = run(l);
    MemoryContextSwitchTo(caller);

    ExecResetTupleTable(executor->es_tupleTable, false);
    ExecCloseResultRelations(executor);
    ExecCloseRangeTableRelations(executor);
    FreeExecutorState(executor);
    EndCopyFrom(copy);
    return inserted;
}
