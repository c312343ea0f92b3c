/*
 * pgint's own COPY loop. It applies defaults, WHERE and constraints in row order, and visits only
 * the rows that need any of them. Reimplements CopyFrom (copyfrom.c) for the tables that route.c
 * allows, and NextCopyFrom's evaluation of defaults.
 */
#include "loop.h"

#include "access/xact.h"
#include "commands/progress.h"
#include "miscadmin.h"
#include "optimizer/optimizer.h"
#include "utils/backend_progress.h"
#include "utils/rel.h"

#include "feed.h"
#include "insert.h"
#include "version.h"

typedef struct {
    block_column **fields; /* Null until the list is made. */
    int count;
} field_list;

typedef struct {
    CopyFromState copy;
    EState *executor;
    ResultRelInfo *target;
    /* The current row. Only the columns that something reads are filled in. */
    TupleTableSlot *slot;
    row_datums datums; /* Points into `slot`. */
    ExprState *where;
    bool where_is_never_true;
    bool evaluates_for_each_row; /* Not counting a partition's bounds. */
    field_list read_by_where, read_by_bounds;
    int64 excluded;

    error_location at;
    row_feed feed;
    inserter *inserter;
} own_loop;

/* ---- Setting up ---- */

static bool is_never_true(const List *where) {
    const Const *only = list_length(where) == 1 ? linitial(where) : NULL;
    return only && IsA(only, Const) && (only->constisnull || !DatumGetBool(only->constvalue));
}

static bool has_computed_index(const ResultRelInfo *target) {
    for (int i = 0; i < target->ri_NumIndices; i++)
        if (target->ri_IndexRelationInfo[i]->ii_Expressions ||
            target->ri_IndexRelationInfo[i]->ii_Predicate)
            return true;
    return false;
}

/* Not cached: a partition gains a CHECK in mid-load if another session starts to detach it. */
static inline bool has_checks(const own_loop *loop) {
    const TupleConstr *constraints = RelationGetDescr(loop->copy->rel)->constr;
    return constraints && constraints->num_check > 0;
}

/* Whether user code may run for every row. */
static bool evaluates_for_each_row(const own_loop *loop) {
    if (loop->copy->num_defaults > 0)
        return true;
    return !loop->where_is_never_true &&
           (loop->where || has_checks(loop) ||
            (inserts_singly(loop->inserter) && has_computed_index(loop->target)));
}

/* Not cached: user code may attach the table as a partition, and COPY checks for each row. */
static inline bool has_bounds(const own_loop *loop) {
    return loop->copy->rel->rd_rel->relispartition && !loop->where_is_never_true;
}

static inline bool looks_at_every_row(const own_loop *loop) {
    return loop->evaluates_for_each_row || has_bounds(loop);
}

/*
 * Whether a row that the reader has accepted can still raise an error, which would need its line
 * number and text. If not, the reader need not keep those, which for a table of integers is a large
 * part of the work.
 */
static bool rows_can_fail(const own_loop *loop) {
    CopyFromState copy = loop->copy;
    TupleDesc columns = RelationGetDescr(copy->rel);
    for (int i = 0; i < list_length(copy->attnumlist); i++) {
        const Oid type = TupleDescAttr(columns, list_nth_int(copy->attnumlist, i) - 1)->atttypid;
        if (type != INT2OID && type != INT4OID && type != INT8OID)
            return true;
    }
    if (looks_at_every_row(loop) || copy->opts.default_print)
        return true;
    const bool may_outgrow_page = (size_t)columns->natts * sizeof(int64) > BLCKSZ / 2;
    return !loop->where_is_never_true && (may_outgrow_page || loop->target->ri_NumIndices > 0 ||
                                          (columns->constr && columns->constr->has_not_null));
}

/* Opening indexes and preparing WHERE can run the user's functions, so the order is CopyFrom's. */
static void init_loop(own_loop *loop, CopyFromState copy, EState *executor) {
    const CommandId command = GetCurrentCommandId(true);
    List *where = (List *)copy->whereClause;
    ResultRelInfo *target = makeNode(ResultRelInfo);
    init_range_table(executor, copy);
    ExecInitResultRelation(executor, target, 1);
    ExecOpenIndices(target, false);

    /* A user's function may make the server rebuild the descriptor. The slot pins this one. */
    TupleDesc columns = RelationGetDescr(copy->rel);
    TupleTableSlot *slot = ExecInitExtraTupleSlot(executor, columns, &TTSOpsVirtual);
    ExecStoreAllNullTuple(slot)->tts_tableOid = RelationGetRelid(copy->rel);
    *loop = (own_loop){
        .copy = copy,
        .executor = executor,
        .target = target,
        .slot = slot,
        .datums = {slot->tts_values, slot->tts_isnull, GetPerTupleExprContext(executor)},
        .where = ExecInitQual(where, NULL),
        .where_is_never_true = is_never_true(where),
        .at = {.copy = copy},
    };
    loop->inserter = inserter_new(executor, target, command, &loop->at);
    loop->evaluates_for_each_row = evaluates_for_each_row(loop);
    feed_init(&loop->feed, copy, rows_can_fail(loop));
}

static field_list fields_read_by(const own_loop *loop, const row_block *block, Node *expression) {
    enum { WHOLE_ROW = -FirstLowInvalidHeapAttributeNumber };
    MemoryContext caller = MemoryContextSwitchTo(loop->executor->es_query_cxt);
    Bitmapset *read = NULL;
    pull_varattnos(expression, 1, &read);
    field_list list = {palloc((size_t)block->field_count * sizeof(block_column *)), 0};
    for (int i = 0; i < block->field_count; i++)
        if (bms_is_member(WHOLE_ROW, read) ||
            bms_is_member(WHOLE_ROW + 1 + block->fields[i]->index, read))
            list.fields[list.count++] = block->fields[i];
    MemoryContextSwitchTo(caller);
    return list;
}

/* ---- Steps for every row, whether from a block or from the server's parser ---- */

static inline void start_row(const own_loop *loop) {
    MemoryContext memory = loop->datums.context->ecxt_per_tuple_memory;
    CHECK_FOR_INTERRUPTS();
    if (!memory->isReset || memory->firstchild)
        MemoryContextReset(memory);
}

static void exclude(own_loop *loop, int rows) {
    loop->excluded += rows;
    pgstat_progress_update_param(PROGRESS_COPY_TUPLES_EXCLUDED, loop->excluded);
}

static inline bool passes_where(own_loop *loop) {
    loop->datums.context->ecxt_scantuple = loop->slot;
    if (ExecQual(loop->where, loop->datums.context))
        return true;
    exclude(loop, 1);
    return false;
}

/* ---- A row from the server's parser ---- */

static bool take_servers_row(own_loop *loop) {
    CopyFromState copy = loop->copy;
    start_row(loop);
    const bool found =
        NextCopyFrom(copy, loop->datums.context, loop->datums.values, loop->datums.nulls);
    feed_after_parser(&loop->feed, found);
    if (found && SOFT_ERROR_OCCURRED(soft_errors(copy))) {
        enforce_reject_limit(copy);
    } else if (found && passes_where(loop)) {
        if (RelationGetDescr(copy->rel)->constr)
            ExecConstraints(loop->target, loop->slot, loop->executor);
        if (has_bounds(loop))
            ExecPartitionCheck(loop->target, loop->slot, loop->executor, true);
        insert_values(loop->inserter, loop->slot);
    }
    return found;
}

/* ---- Blocks ---- */

static void evaluate_defaults(const own_loop *loop) {
    CopyFromState copy = loop->copy;
    const row_datums to = loop->datums;
    for (int i = 0; i < copy->num_defaults; i++) {
        const int column = copy->defmap[i];
        to.values[column] = ExecEvalExpr(copy->defexprs[column], to.context, &to.nulls[column]);
    }
}

static void check_bounds(own_loop *loop, const row_block *block, int row) {
    /* The partition constraint is compiled on first use. Until then, assume it reads any field. */
    const ExprState *bounds = loop->target->ri_PartitionCheckExpr;
    if (bounds && !loop->read_by_bounds.fields)
        loop->read_by_bounds = fields_read_by(loop, block, (Node *)bounds->expr);
    const field_list all = {block->fields, block->field_count};
    const field_list read = bounds ? loop->read_by_bounds : all;

    block_get(read.fields, read.count, row, loop->datums);
    if (!ExecPartitionCheck(loop->target, loop->slot, loop->executor, false)) {
        block_get(all.fields, all.count, row, loop->datums); /* The error quotes the row. */
        ExecPartitionCheckEmitError(loop->target, loop->slot, loop->executor);
    }
}

/* A row is skipped or filtered out, or is to be inserted from the block, or from the slot. */
typedef enum { ROW_DROPPED, ROW_IN_BLOCK, ROW_IN_SLOT } row_outcome;

static row_outcome take_row(own_loop *loop, row_block *block, int row) {
    start_row(loop);
    loop->at.row = &block->rows[row];
    const bool settled = block_settle(block, row, loop->datums);
    if (settled || SKIPPED_ROWS_GET_DEFAULTS)
        evaluate_defaults(loop);
    if (!settled) {
        enforce_reject_limit(loop->copy);
        return ROW_DROPPED;
    }

    block_get(loop->read_by_where.fields, loop->read_by_where.count, row, loop->datums);
    if (!passes_where(loop))
        return ROW_DROPPED;
    const bool alone = !block_put(block, row, loop->datums) || inserts_singly(loop->inserter);
    const bool is_checked = has_checks(loop) || block->forbidden_nulls & only_row(row);
    if (alone || is_checked)
        block_get(block->fields, block->field_count, row, loop->datums);
    if (is_checked)
        ExecConstraints(loop->target, loop->slot, loop->executor);
    if (has_bounds(loop))
        check_bounds(loop, block, row);
    return alone ? ROW_IN_SLOT : ROW_IN_BLOCK;
}

/* Inserts rows that need no more checks or, if WHERE is never true, counts them as excluded. */
static void pass_rows(own_loop *loop, const row_block *block, row_set rows) {
    if (!rows)
        return;
    /* COPY's CONTEXT keeps naming a skipped row's bad value until a later row is read. So do we. */
    CopyFromState copy = loop->copy;
    if (copy->cur_attname &&
        (!block->rows || block->rows[pg_leftmost_one_pos64(rows)].copy_line > block->skipped_line))
        copy->cur_attname = copy->cur_attval = NULL;
    if (loop->where_is_never_true)
        exclude(loop, pg_popcount64(rows));
    else
        insert_block(loop->inserter, block, rows);
}

static void take_block(own_loop *loop, row_block *block) {
    const row_set all = first_rows((size_t)block->row_count);
    const bool passes_at_once = inserts_singly(loop->inserter) || loop->where_is_never_true;
    CHECK_FOR_INTERRUPTS();
    if (!loop->read_by_where.fields)
        loop->read_by_where = fields_read_by(loop, block, loop->copy->whereClause);

    row_set waiting = all;
    row_set to_visit = looks_at_every_row(loop) ? all : block->undecided;
    if (!loop->where_is_never_true)
        to_visit |= block->forbidden_nulls;
    while (to_visit) {
        const int row = pg_rightmost_one_pos64(to_visit);
        const row_set before = first_rows((size_t)row);
        if (passes_at_once) {
            pass_rows(loop, block, waiting & before);
            waiting &= ~before;
        }
        const row_outcome outcome = take_row(loop, block, row);
        if (outcome == ROW_IN_SLOT) {
            pass_rows(loop, block, waiting & before);
            waiting &= ~before;
            insert_values(loop->inserter, loop->slot);
        }
        if (outcome != ROW_IN_BLOCK)
            waiting &= ~only_row(row);
        block_check_for_changes(block, row + 1, 0);
        to_visit = (looks_at_every_row(loop) ? all : to_visit | block->undecided) & rows_after(row);
    }
    pass_rows(loop, block, waiting);
    loop->at.row = NULL;
}

/* ---- The loop ---- */

static uint64 take_all(own_loop *loop) {
    ErrorContextCallback context = {error_context_stack, describe_error_location, &loop->at};
    error_context_stack = &context;
    MemoryContext caller = MemoryContextSwitchTo(loop->datums.context->ecxt_per_tuple_memory);
    for (bool more = true; more;) {
        row_block *block = feed_backs_off(&loop->feed)
                               ? NULL
                               : feed_next(&loop->feed, rows_until_write(loop->inserter),
                                           bytes_until_write(loop->inserter));
        if (block)
            take_block(loop, block);
        else
            more = take_servers_row(loop);
    }
    MemoryContextSwitchTo(caller);
    const uint64 inserted = inserter_finish(loop->inserter);
    error_context_stack = context.previous;
    report_skipped_rows(loop->copy);
    feed_finish(&loop->feed);
    return inserted;
}

uint64 run_own_loop(CopyFromState copy) {
    EState *executor = CreateExecutorState();
    MemoryContext caller = MemoryContextSwitchTo(executor->es_query_cxt);
    own_loop *loop = palloc(sizeof *loop);
    init_loop(loop, copy, executor);
    const uint64 inserted = take_all(loop);
    MemoryContextSwitchTo(caller);

    ExecResetTupleTable(executor->es_tupleTable, false);
    ExecCloseResultRelations(executor);
    ExecCloseRangeTableRelations(executor);
    FreeExecutorState(executor);
    return inserted;
}
