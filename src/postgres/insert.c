#include "insert.h"

#include "access/heapam.h"
#include "access/tableam.h"
#include "access/xact.h"
#include "commands/progress.h"
#include "executor/executor.h"
#include "miscadmin.h"
#include "utils/backend_progress.h"
#include "utils/memutils.h"
#include "utils/rel.h"

enum {
    /* COPY writes after so many rows, or bytes of input. Doing so too, we meet the same errors. */
    MOST_ROWS = 1000,
    MOST_INPUT_BYTES = 65535,
    ARENA_BLOCK_BYTES = 8 << 10,
    /* Slots and integer tuples come a tile at a time, on first use, to keep a small COPY cheap. */
    TILE_ROWS = 64,
    MOST_TILES = (MOST_ROWS + TILE_ROWS - 1) / TILE_ROWS
};

typedef struct {
    size_t offset; /* From the start of the tuple. */
    int width;
} integer_field;

/* Tuples of one shape, whose headers are written once and whose integers are overwritten. */
typedef struct {
    HeapTuple model;
    size_t stride;
    char *tiles[MOST_TILES];
    size_t ready; /* How many tuples are copies of the model yet. */
    integer_field *fields;
    int field_count;
} integer_tuples;

struct inserter {
    EState *executor;
    ResultRelInfo *target;
    place *at;
    MemoryContext memory;
    CommandId command;
    int options;
    BulkInsertState bulk; /* One for the whole statement: it remembers how far to extend. */
    TupleTableSlot *index_slot;
    uint64 inserted;

    /* The rows that are waiting. */
    size_t count;
    size_t input_bytes;
    size_t slots_ready;
    TupleTableSlotOps slot_operations;
    TupleTableSlot *slots[MOST_ROWS];
    uint64 lines[MOST_ROWS];

    integer_tuples integers;
    MemoryContext arena; /* Holds the other tuples, end to end, until they are written. */
    char *arena_next;
    size_t arena_left;
};

/* ---- Slots that only carry a finished tuple to the table ---- */

/* The server's own heap slot would copy the tuple here, for fear that it might go away. */
static void keep_tuple(TupleTableSlot *slot) {
    (void)slot;
}

static HeapTupleTableSlot *slot_at(const inserter *to, size_t index) {
    return (HeapTupleTableSlot *)to->slots[index];
}

static void prepare_slots(inserter *to, size_t count) {
    for (size_t i = to->slots_ready; i < count; to->slots_ready = ++i) {
        HeapTupleTableSlot *slot = i % TILE_ROWS
                                       ? slot_at(to, i - 1) + 1
                                       : MemoryContextAlloc(to->memory, TILE_ROWS * sizeof *slot);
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

static void carry(HeapTupleTableSlot *slot, void *tuple, size_t len) {
    slot->tupdata.t_data = tuple;
    slot->tupdata.t_len = (uint32)len;
}

inserter *inserter_new(EState *executor, ResultRelInfo *target, place *at) {
    Relation table = target->ri_RelationDesc;
    /* Storage that is new in this transaction has no free space worth looking for. */
    const bool is_new = table->rd_createSubid != InvalidSubTransactionId ||
                        table->rd_firstRelfilelocatorSubid != InvalidSubTransactionId;
    inserter *to = palloc(sizeof *to);
    to->executor = executor;
    to->target = target;
    to->at = at;
    to->memory = CurrentMemoryContext;
    to->command = GetCurrentCommandId(true);
    to->options = is_new ? TABLE_INSERT_SKIP_FSM : 0;
    to->bulk = GetBulkInsertState();
    to->index_slot = ExecInitExtraTupleSlot(executor, RelationGetDescr(table), &TTSOpsHeapTuple);
    to->inserted = to->count = to->input_bytes = to->slots_ready = to->arena_left = 0;
    to->slot_operations = TTSOpsHeapTuple;
    to->slot_operations.materialize = keep_tuple;
    to->integers = (integer_tuples){0};
    to->arena = AllocSetContextCreate(to->memory, "pgint tuples", ALLOCSET_DEFAULT_SIZES);
    return to;
}

/* ---- Writing ---- */

static void index_rows(inserter *to) {
    for (size_t i = 0; i < to->count; i++) {
        HeapTupleTableSlot *stored = slot_at(to, i);
        CHECK_FOR_INTERRUPTS();
        place_at_line(to->at, to->lines[i]);
        stored->tuple->t_self = stored->base.tts_tid; /* A toasted copy may have got the address. */
        ExecStoreHeapTuple(stored->tuple, to->index_slot, false);
        list_free(ExecInsertIndexTuples(to->target, to->index_slot, to->executor, false, false,
                                        NULL, NIL, false));
        ResetPerTupleExprContext(to->executor);
    }
    ExecClearTuple(to->index_slot);
}

static void write_rows(inserter *to, uint64 current_line) {
    place_at_line(to->at, current_line);
    MemoryContext caller = MemoryContextSwitchTo(to->arena);
    table_multi_insert(to->target->ri_RelationDesc, to->slots, (int)to->count, to->command,
                       to->options, to->bulk);
    MemoryContextSwitchTo(to->memory);
    if (to->target->ri_NumIndices > 0)
        index_rows(to);
    MemoryContextSwitchTo(caller);
    place_at_line(to->at, current_line);

    to->inserted += to->count;
    pgstat_progress_update_param(PROGRESS_COPY_TUPLES_PROCESSED, (int64)to->inserted);
    to->count = to->input_bytes = to->arena_left = 0;
    MemoryContextReset(to->arena);
}

static void write_if_full(inserter *to, const pgint_row *latest) {
    if (to->count == MOST_ROWS || to->input_bytes >= MOST_INPUT_BYTES)
        write_rows(to, latest ? latest->copy_line : to->at->copy->cur_lineno);
}

static void note_row(inserter *to, size_t slot, const pgint_row *row) {
    to->lines[slot] = row->copy_line;
    to->input_bytes += row->content_len;
}

uint64 inserter_finish(inserter *to) {
    if (to->count > 0)
        write_rows(to, to->at->copy->cur_lineno);
    FreeBulkInsertState(to->bulk);
    table_finish_bulk_insert(to->target->ri_RelationDesc, to->options);
    return to->inserted;
}

/* ---- Any row ---- */

static void *arena_take(inserter *to, size_t len) {
    len = MAXALIGN(len);
    if (len > to->arena_left) {
        to->arena_left = Max(len, ARENA_BLOCK_BYTES);
        to->arena_next = MemoryContextAlloc(to->arena, to->arena_left);
    }
    void *taken = to->arena_next;
    to->arena_next += len;
    to->arena_left -= len;
    return memset(taken, 0, len);
}

void insert_values(inserter *to, const TupleTableSlot *values, const pgint_row *row) {
    TupleDesc columns = values->tts_tupleDescriptor;
    const bool has_null = memchr(values->tts_isnull, 1, (size_t)columns->natts) != NULL;
    const size_t header_len =
        MAXALIGN(SizeofHeapTupleHeader + (has_null ? (size_t)BITMAPLEN(columns->natts) : 0));
    const size_t data_len = heap_compute_data_size(columns, values->tts_values, values->tts_isnull);

    HeapTupleHeader tuple = arena_take(to, header_len + data_len);
    tuple->t_hoff = (uint8)header_len;
    tuple->t_infomask2 = (uint16)columns->natts;
    ItemPointerSetInvalid(&tuple->t_ctid);
    heap_fill_tuple(columns, values->tts_values, values->tts_isnull, (char *)tuple + header_len,
                    data_len, &tuple->t_infomask, has_null ? tuple->t_bits : NULL);

    prepare_slots(to, to->count + 1);
    carry(slot_at(to, to->count), tuple, header_len + data_len);
    if (row)
        note_row(to, to->count, row);
    to->count++;
    write_if_full(to, row);
}

/* ---- Rows of integers ---- */

static integer_tuples lay_out(TupleDesc columns, const List *attribute_numbers) {
    const size_t column_count = (size_t)columns->natts;
    bool *is_null = memset(palloc(column_count), true, column_count);
    const int field_count = list_length(attribute_numbers);
    for (int i = 0; i < field_count; i++)
        is_null[list_nth_int(attribute_numbers, i) - 1] = false;
    HeapTuple model = heap_form_tuple(columns, palloc0(column_count * sizeof(Datum)), is_null);

    integer_field *by_column = palloc(column_count * sizeof *by_column);
    size_t offset = model->t_data->t_hoff;
    for (int i = 0; i < columns->natts; i++) {
        const CompactAttribute *column = TupleDescCompactAttr(columns, i);
        if (is_null[i])
            continue;
        offset = att_nominal_alignby(offset, column->attalignby);
        by_column[i] = (integer_field){offset, column->attlen};
        offset += (size_t)column->attlen;
    }

    integer_tuples layout = {
        .model = model,
        .stride = MAXALIGN(model->t_len),
        .fields = palloc(column_count * sizeof(integer_field)),
        .field_count = field_count,
    };
    for (int i = 0; i < field_count; i++)
        layout.fields[i] = by_column[list_nth_int(attribute_numbers, i) - 1];
    return layout;
}

static pg_attribute_always_inline void scatter(char *to, size_t stride, const char *from,
                                               size_t count, size_t width) {
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * stride, from + i * width, width);
}

/* A column at a time, while the tile stays in the first-level cache. */
static void fill_tuples(const integer_tuples *t, char *tuples, const pgint_batch *batch,
                        size_t first, size_t count) {
    for (int i = 0; i < t->field_count; i++) {
        const size_t width = (size_t)t->fields[i].width;
        const char *from = (const char *)batch->columns[i]->values + first * width;
        char *to = tuples + t->fields[i].offset;
        if (width == sizeof(int32))
            scatter(to, t->stride, from, count, sizeof(int32));
        else if (width == sizeof(int64))
            scatter(to, t->stride, from, count, sizeof(int64));
        else
            scatter(to, t->stride, from, count, sizeof(int16));
    }
}

static char *tuple_at(const integer_tuples *t, size_t index) {
    return t->tiles[index / TILE_ROWS] + index % TILE_ROWS * t->stride;
}

/* Gives the next `count` slots, which are in one tile, their tuples, and returns the first. */
static char *claim_tuples(inserter *to, size_t count) {
    integer_tuples *t = &to->integers;
    const size_t stride = t->stride, len = t->model->t_len;
    prepare_slots(to, to->count + count);
    for (; t->ready < to->count + count; t->ready++) {
        if (t->ready % TILE_ROWS == 0)
            t->tiles[t->ready / TILE_ROWS] = MemoryContextAlloc(to->memory, TILE_ROWS * stride);
        memcpy(tuple_at(t, t->ready), t->model->t_data, len);
    }

    char *tuples = tuple_at(t, to->count);
    HeapTupleTableSlot *slots = slot_at(to, to->count);
    for (size_t i = 0; i < count; i++)
        carry(&slots[i], tuples + i * stride, len);
    return tuples;
}

/* Returns how many of the rows come before the next write. */
static size_t note_rows(inserter *to, const pgint_row *rows, size_t count) {
    size_t noted = 0;
    for (; noted < count && to->input_bytes < MOST_INPUT_BYTES; noted++)
        note_row(to, to->count + noted, &rows[noted]);
    return noted;
}

void insert_integers(inserter *to, const pgint_batch *batch, size_t first, size_t end) {
    if (!to->integers.model) {
        MemoryContext caller = MemoryContextSwitchTo(to->memory);
        to->integers =
            lay_out(RelationGetDescr(to->target->ri_RelationDesc), to->at->copy->attnumlist);
        MemoryContextSwitchTo(caller);
    }
    while (first < end) {
        const size_t room = Min(TILE_ROWS - to->count % TILE_ROWS, MOST_ROWS - to->count);
        size_t count = Min(end - first, room);
        if (batch->rows)
            count = note_rows(to, batch->rows + first, count);
        fill_tuples(&to->integers, claim_tuples(to, count), batch, first, count);
        to->count += count;
        first += count;
        write_if_full(to, batch->rows ? &batch->rows[first - 1] : NULL);
    }
}
