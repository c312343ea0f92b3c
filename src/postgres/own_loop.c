/* Takes rows through defaults, WHERE and constraints in row order, passing over those it can. */
#include "loop.h"

#include "commands/progress.h"
#include "miscadmin.h"
#include "optimizer/optimizer.h"
#include "utils/backend_progress.h"
#include "utils/partcache.h"
#include "utils/rel.h"

#include "feed.h"
#include "insert.h"
#include "version.h"

typedef struct {
    CopyFromState copy;
    EState *executor;
    ResultRelInfo *target;
    TupleTableSlot *slot; /* The current row, as far as anything reads it. */
    row_datums datums;    /* The same. */
    ExprState *where;
    bool where_is_never_true;
    bool has_checks;
    bool is_partition;
    bool looks_at_every_row;
    block_column **filtered; /* The fields that WHERE and the partition's bounds read. */
    int filtered_count;
    int64 excluded;

    load_place at;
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

/* Whether a function may run between any two rows. */
static bool evaluates_for_each_row(const own_loop *loop) {
    if (loop->copy->num_defaults > 0)
        return true;
    return !loop->where_is_never_true &&
           (loop->where || loop->has_checks || loop->is_partition ||
            (inserts_singly(loop->inserter) && has_computed_index(loop->target)));
}

/* For integers, noting each row's place is a good part of the work, and often for nothing. */
static bool rows_can_fail(const own_loop *loop) {
    CopyFromState copy = loop->copy;
    TupleDesc columns = RelationGetDescr(copy->rel);
    for (int i = 0; i < list_length(copy->attnumlist); i++) {
        const Oid type = TupleDescAttr(columns, list_nth_int(copy->attnumlist, i) - 1)->atttypid;
        if (type != INT2OID && type != INT4OID && type != INT8OID)
            return true;
    }
    if (loop->looks_at_every_row || copy->opts.default_print)
        return true;
    const bool may_outgrow_page = (size_t)columns->natts * sizeof(int64) > BLCKSZ / 2;
    return !loop->where_is_never_true && (may_outgrow_page || loop->target->ri_NumIndices > 0 ||
                                          (columns->constr && columns->constr->has_not_null));
}

static void init_loop(own_loop *loop, CopyFromState copy, EState *executor) {
    TupleDesc columns = RelationGetDescr(copy->rel);
    List *where = (List *)copy->whereClause;
    ResultRelInfo *target = makeNode(ResultRelInfo);
    init_range_table(executor, copy);
    ExecInitResultRelation(executor, target, 1);
    ExecOpenIndices(target, false);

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
        .has_checks = columns->constr && columns->constr->num_check > 0,
        .is_partition = copy->rel->rd_rel->relispartition,
        .at = {.copy = copy},
    };
    loop->inserter = inserter_new(executor, target, &loop->at);
    loop->looks_at_every_row = evaluates_for_each_row(loop);
    feed_init(&loop->feed, copy, rows_can_fail(loop));
}

static void list_filtered_fields(own_loop *loop, const row_block *block) {
    enum { WHOLE_ROW = -FirstLowInvalidHeapAttributeNumber };
    MemoryContext caller = MemoryContextSwitchTo(loop->executor->es_query_cxt);
    Bitmapset *read = NULL;
    pull_varattnos(loop->copy->whereClause, 1, &read);
    if (loop->is_partition)
        pull_varattnos((Node *)RelationGetPartitionQual(loop->copy->rel), 1, &read);
    loop->filtered = palloc((size_t)block->field_count * sizeof(block_column *));
    for (int i = 0; i < block->field_count; i++)
        if (bms_is_member(WHOLE_ROW, read) ||
            bms_is_member(WHOLE_ROW + 1 + block->fields[i]->index, read))
            loop->filtered[loop->filtered_count++] = block->fields[i];
    MemoryContextSwitchTo(caller);
}

/* ---- Steps that both kinds of row take ---- */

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
        if (loop->slot->tts_tupleDescriptor->constr)
            ExecConstraints(loop->target, loop->slot, loop->executor);
        if (loop->is_partition)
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

    block_get(loop->filtered, loop->filtered_count, row, loop->datums);
    if (!passes_where(loop))
        return ROW_DROPPED;
    const bool alone = !block_put(block, row, loop->datums) || inserts_singly(loop->inserter);
    const bool is_checked = loop->has_checks || block->forbidden_nulls & only_row(row);
    if (alone || is_checked)
        block_get(block->fields, block->field_count, row, loop->datums);
    if (is_checked)
        ExecConstraints(loop->target, loop->slot, loop->executor);
    if (loop->is_partition &&
        !ExecPartitionCheck(loop->target, loop->slot, loop->executor, false)) {
        block_get(block->fields, block->field_count, row, loop->datums);
        ExecPartitionCheckEmitError(loop->target, loop->slot, loop->executor);
    }
    return alone ? ROW_IN_SLOT : ROW_IN_BLOCK;
}

/* Disposes of rows that need nothing more. */
static void pass_rows(own_loop *loop, const row_block *block, row_set rows) {
    if (!rows)
        return;
    /* Only a later row ends the naming of a skipped row's bad value. */
    CopyFromState copy = loop->copy;
    if (copy->cur_attname && (!block->rows || block->rows[pg_leftmost_one_pos64(rows)].copy_line >
                                                  block->skipped.copy_line))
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
    if (!loop->filtered)
        list_filtered_fields(loop, block);

    row_set waiting = all;
    row_set todo = loop->looks_at_every_row ? all : block->undecided;
    if (!loop->where_is_never_true)
        todo |= block->forbidden_nulls;
    while (todo) {
        const int row = pg_rightmost_one_pos64(todo);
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
        block_heed_settings(block, row + 1);
        todo = (todo | block->undecided) & rows_after(row);
    }
    pass_rows(loop, block, waiting);
    loop->at.row = NULL;
}

/* ---- The loop ---- */

static uint64 take_all(own_loop *loop) {
    ErrorContextCallback context = {error_context_stack, place_describe, &loop->at};
    error_context_stack = &context;
    MemoryContext caller = MemoryContextSwitchTo(loop->datums.context->ecxt_per_tuple_memory);
    for (bool more = true; more;) {
        row_block *block = feed_rests_a_turn(&loop->feed)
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
