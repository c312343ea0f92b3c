/* Reimplements CopyFrom's buffering of rows, and CopyMultiInsertBufferFlush (copyfrom.c). */
#include "insert.h"

#include "access/heapam.h"
#include "access/heaptoast.h"
#include "access/tableam.h"
#include "commands/progress.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "optimizer/optimizer.h"
#include "utils/backend_progress.h"
#include "utils/rel.h"

#include "tuples.h"

enum {
    /* These two must equal the server's constants of the same names, private to copyfrom.c. */
    MAX_BUFFERED_TUPLES = 1000,
    MAX_BUFFERED_BYTES = 65535,
    SLOTS_AT_ONCE = 16 /* Slots are allocated on first use, to keep a small COPY cheap. */
};

struct inserter {
    EState *executor;
    ResultRelInfo *target;
    error_location *at;
    MemoryContext memory;
    MemoryContext write_memory;
    CommandId command;
    int options;
    bool singly;
    BulkInsertState bulk; /* One for the whole statement: it remembers how far to extend. */
    /* Made even without indexes, because it pins the descriptor that the other slots use. */
    TupleTableSlot *index_slot;
    uint64 inserted;

    /* The buffered rows. */
    size_t count;
    size_t input_bytes;
    byte_arena tuples;
    size_t slots_ready;
    TupleTableSlotOps slot_operations;
    TupleTableSlot **slots;
    uint64 *lines;
    const pgint_row *rows[BLOCK_ROWS]; /* Only when inserting singly. */
};

/* ---- Slots that only carry a finished tuple to the table ---- */

/*
 * The slots' materialize callback. The server's would copy a tuple that the slot does not own, but
 * ours stay in the arena until they have been written.
 */
static void skip_materialize(TupleTableSlot *slot) {
    (void)slot;
}

static HeapTuple tuple_at(const inserter *to, size_t index) {
    return &((HeapTupleTableSlot *)to->slots[index])->tupdata;
}

static inline void set_slot_tuple(TupleTableSlot *slot, char *tuple, uint32 len) {
    ((HeapTupleTableSlot *)slot)->tupdata.t_data = (HeapTupleHeader)tuple;
    ((HeapTupleTableSlot *)slot)->tupdata.t_len = len;
}

static void prepare_slots(inserter *to, size_t count) {
    for (size_t i = to->slots_ready; i < count; to->slots_ready = ++i) {
        HeapTupleTableSlot *slot =
            i % SLOTS_AT_ONCE ? (HeapTupleTableSlot *)to->slots[i - 1] + 1
                              : MemoryContextAlloc(to->memory, SLOTS_AT_ONCE * sizeof *slot);
        const HeapTupleTableSlot empty = {
            .base = {.type = T_TupleTableSlot,
                     .tts_flags = TTS_FLAG_FIXED,
                     .tts_ops = &to->slot_operations,
                     .tts_tupleDescriptor = to->index_slot->tts_tupleDescriptor,
                     .tts_mcxt = to->memory},
            .tuple = &slot->tupdata,
        };
        to->slots[i] = memcpy(slot, &empty, sizeof empty);
    }
}

/* A function that ran after the route was chosen may have made WHERE volatile, so ask again. */
static bool copy_would_insert_singly(const ResultRelInfo *target, CopyFromState copy) {
    return (target->ri_TrigDesc && target->ri_TrigDesc->trig_insert_before_row) ||
           contain_volatile_functions(copy->whereClause);
}

inserter *inserter_new(EState *executor, ResultRelInfo *target, CommandId command,
                       error_location *at) {
    Relation table = target->ri_RelationDesc;
    /* Storage that is new in this transaction has no free space worth looking for. */
    const bool is_new = table->rd_createSubid != InvalidSubTransactionId ||
                        table->rd_firstRelfilelocatorSubid != InvalidSubTransactionId;
    inserter *to = palloc(sizeof *to);
    *to = (inserter){
        .executor = executor,
        .target = target,
        .at = at,
        .memory = CurrentMemoryContext,
        .write_memory = GetPerTupleMemoryContext(executor),
        .command = command,
        .options = (is_new ? TABLE_INSERT_SKIP_FSM : 0) |
                   (at->copy->opts.freeze ? TABLE_INSERT_FROZEN : 0),
        .singly = copy_would_insert_singly(target, at->copy),
        .bulk = GetBulkInsertState(),
        .tuples = {.memory = CurrentMemoryContext},
        .slot_operations = TTSOpsHeapTuple,
        .slots = palloc(MAX_BUFFERED_TUPLES * sizeof(TupleTableSlot *)),
        .lines = palloc(MAX_BUFFERED_TUPLES * sizeof(uint64)),
    };
    to->slot_operations.materialize = skip_materialize;
    to->index_slot = ExecInitExtraTupleSlot(executor, RelationGetDescr(table), &TTSOpsHeapTuple);
    return to;
}

bool inserts_singly(const inserter *to) {
    return to->singly;
}

size_t rows_until_write(const inserter *to) {
    return MAX_BUFFERED_TUPLES - to->count;
}

size_t bytes_until_write(const inserter *to) {
    return MAX_BUFFERED_BYTES - to->input_bytes;
}

/* ---- Writing ---- */

static void set_error_row(const inserter *to, size_t index) {
    if (to->singly)
        to->at->row = to->rows[index];
    else
        set_error_line(to->at, to->lines[index]);
}

static void index_row(inserter *to, size_t index) {
    HeapTuple tuple = tuple_at(to, index);
    CHECK_FOR_INTERRUPTS();
    set_error_row(to, index);
    /* If the tuple was toasted, the server set t_self only in its own copy. */
    tuple->t_self = to->slots[index]->tts_tid;
    ExecStoreHeapTuple(tuple, to->index_slot, false);
    list_free(ExecInsertIndexTuples(to->target, to->index_slot, to->executor, false, false, NULL,
                                    NIL, false));
    ExecClearTuple(to->index_slot);
    ResetPerTupleExprContext(to->executor);
}

static void write_run(inserter *to, size_t first, size_t end) {
    MemoryContext caller = MemoryContextSwitchTo(to->write_memory);
    table_multi_insert(to->target->ri_RelationDesc, to->slots + first, (int)(end - first),
                       to->command, to->options, to->bulk);
    MemoryContextSwitchTo(to->memory);
    ResetPerTupleExprContext(to->executor);
    for (size_t i = first; to->target->ri_NumIndices > 0 && i < end; i++)
        index_row(to, i);
    MemoryContextSwitchTo(caller);
}

/*
 * Writes runs of rows, with errors reported as if each row were written alone. Only a large tuple
 * can fail to go into the heap, so each large tuple starts a run, and an error names that row.
 */
static void write_singly(inserter *to) {
    for (size_t first = 0, end; first < to->count; first = end) {
        for (end = first + 1; end < to->count && tuple_at(to, end)->t_len <= TOAST_TUPLE_THRESHOLD;)
            end++;
        set_error_row(to, first);
        write_run(to, first, end);
    }
}

static void write_rows(inserter *to, uint64 current_line) {
    if (to->singly) {
        write_singly(to);
    } else {
        set_error_line(to->at, current_line);
        write_run(to, 0, to->count);
        set_error_line(to->at, current_line);
    }
    to->inserted += to->count;
    pgstat_progress_update_param(PROGRESS_COPY_TUPLES_PROCESSED, (int64)to->inserted);
    to->count = to->input_bytes = 0;
    arena_reset(&to->tuples);
}

static void write_if_due(inserter *to, uint64 current_line) {
    if (to->singly || to->count == MAX_BUFFERED_TUPLES || to->input_bytes >= MAX_BUFFERED_BYTES)
        write_rows(to, current_line);
}

uint64 inserter_finish(inserter *to) {
    if (to->count > 0)
        write_rows(to, to->at->copy->cur_lineno);
    FreeBulkInsertState(to->bulk);
    table_finish_bulk_insert(to->target->ri_RelationDesc, to->options);
    return to->inserted;
}

/* ---- Adding ---- */

static void note_rows(inserter *to, const pgint_row *rows, row_set which) {
    size_t index = to->count, input_bytes = to->input_bytes;
    FOR_EACH_ROW (row, which) {
        to->lines[index++] = rows[row].copy_line;
        input_bytes += rows[row].content_len;
    }
    to->input_bytes = input_bytes;
    index = 0;
    FOR_EACH_ROW (row, to->singly ? which : 0)
        to->rows[index++] = &rows[row];
}

void insert_block(inserter *to, const row_block *block, row_set rows) {
    if (!rows)
        return;
    block_tuples tuples;
    form_block(block, rows, &to->tuples, &tuples);
    prepare_slots(to, to->count + (size_t)pg_popcount64(rows));
    if (block->rows)
        note_rows(to, block->rows, rows);

    size_t index = to->count;
    TupleTableSlot *const *slots = to->slots;
    FOR_ROWS(row, rows, set_slot_tuple(slots[index++], tuples.start[row], tuples.len[row]));
    to->count = index;
    write_if_due(to, block->rows ? to->lines[index - 1] : to->at->copy->cur_lineno);
}

void insert_values(inserter *to, const TupleTableSlot *values) {
    const pgint_row *row = to->at->row;
    CopyFromState copy = to->at->copy;
    const uint64 line = row ? row->copy_line : copy->cur_lineno;
    prepare_slots(to, to->count + 1);
    form_values(values, &to->tuples, tuple_at(to, to->count));
    to->rows[0] = row;
    to->lines[to->count++] = line;
    to->input_bytes += row ? row->content_len : (size_t)copy->line_buf.len;
    write_if_due(to, line);
}
