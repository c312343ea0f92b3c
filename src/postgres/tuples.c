/*
 * Reimplements heap_form_tuple and heap_fill_tuple (heaptuple.c).
 *
 * All of a block's tuples are built together, a column at a time, so that each loop does one simple
 * thing. A store may run past its value: the next column overwrites the excess, and each tuple has
 * spare room at its end.
 */
#include "tuples.h"

#include "access/htup_details.h"
#include "catalog/pg_type.h"

enum { PLAIN_HEADER = MAXALIGN(SizeofHeapTupleHeader) };

/*
 * Each tuple's next value goes at at[row] + ahead. Until a NULL or a variable-length value, all
 * tuples advance by the same amount, so only `ahead` needs updating.
 */
typedef struct {
    char *at[BLOCK_ROWS];
    size_t ahead;
    size_t alignment; /* The alignment that every at[row] is known to have. */
    row_set rows;
} tuple_cursors;

static size_t alignment_of(const block_column *column) {
    switch (column->attribute->attalign) {
    case TYPALIGN_CHAR:
        return 1;
    case TYPALIGN_SHORT:
        return ALIGNOF_SHORT;
    case TYPALIGN_INT:
        return ALIGNOF_INT;
    default:
        return ALIGNOF_DOUBLE;
    }
}

static inline char *padded(char *at, size_t alignment) {
    memset(at, 0, MAXIMUM_ALIGNOF);
    return at + (-(uintptr_t)at & (alignment - 1));
}

static void catch_up(tuple_cursors *cursors) {
    for (int row = 0; cursors->ahead && row < BLOCK_ROWS; row++)
        cursors->at[row] += cursors->ahead;
    cursors->ahead = 0;
    cursors->alignment = 1;
}

/* ---- Values of a fixed width ---- */

/* Calls `store` with the width as its last argument, as a constant if it is a common width. */
#define WITH_CONSTANT_WIDTH(width, store, ...) \
    ((width) == 4    ? store(__VA_ARGS__, 4)   \
     : (width) == 8  ? store(__VA_ARGS__, 8)   \
     : (width) == 1  ? store(__VA_ARGS__, 1)   \
     : (width) == 2  ? store(__VA_ARGS__, 2)   \
     : (width) == 16 ? store(__VA_ARGS__, 16)  \
                     : store(__VA_ARGS__, width))

static pg_attribute_always_inline void store_fixed(tuple_cursors *cursors, const char *values,
                                                   row_set rows, size_t alignment, size_t width) {
    char **restrict at = cursors->at;
    const size_t ahead = cursors->ahead;
    if (rows != cursors->rows) {
        catch_up(cursors);
        FOR_EACH_ROW (row, rows)
            at[row] =
                (char *)memcpy(padded(at[row], alignment), values + row * width, width) + width;
    } else if (alignment > cursors->alignment) {
        FOR_ROWS(row, rows,
                 at[row] = memcpy(padded(at[row] + ahead, alignment), values + row * width, width));
        cursors->ahead = width;
        cursors->alignment = alignment;
    } else {
        const size_t start = TYPEALIGN(alignment, ahead);
        if (start > ahead)
            FOR_ROWS(row, rows, memset(at[row] + ahead, 0, MAXIMUM_ALIGNOF));
        FOR_ROWS(row, rows, memcpy(at[row] + start, values + row * width, width));
        cursors->ahead = start + width;
    }
}

static void store_fixed_column(tuple_cursors *cursors, const block_column *column, row_set rows) {
    const size_t width = (size_t)column->width, alignment = alignment_of(column);
    WITH_CONSTANT_WIDTH(width, store_fixed, cursors, column->values, rows, alignment);
}

/* ---- Values of varying length ---- */

/* Stores a value of under `most` bytes, which gets a one-byte header and needs no alignment. */
static pg_attribute_always_inline char *store_short(char *to, const varlena_values *values,
                                                    size_t row, size_t most, bool is_padded) {
    const size_t len = values->len[row], size = values->size[row];
    memcpy(to + VARHDRSZ_SHORT, values->bytes[row], most);
    if (is_padded)
        memset(to + VARHDRSZ_SHORT + len, ' ', most);
    SET_VARSIZE_SHORT(to, VARHDRSZ_SHORT + size);
    return to + VARHDRSZ_SHORT + size;
}

static pg_attribute_always_inline void
store_shorts(tuple_cursors *cursors, const block_column *column, row_set rows, size_t most) {
    const varlena_values *values = column->room;
    char **restrict at = cursors->at;
    if (column->is_padded)
        FOR_ROWS(row, rows, at[row] = store_short(at[row], values, row, most, true));
    else
        FOR_ROWS(row, rows, at[row] = store_short(at[row], values, row, most, false));
}

static inline char *store_varlena(char *to, const varlena_values *values, size_t row,
                                  size_t max_short, size_t alignment) {
    const size_t len = values->len[row], size = values->size[row];
    if (VARHDRSZ_SHORT + size <= max_short) {
        SET_VARSIZE_SHORT(to, VARHDRSZ_SHORT + size);
        to += VARHDRSZ_SHORT;
    } else {
        to = padded(to, alignment);
        SET_VARSIZE(to, VARHDRSZ + size);
        to += VARHDRSZ;
    }
    memcpy(to, values->bytes[row], len);
    if (size > len)
        memset(to + len, ' ', size - len);
    return to + size;
}

static void store_varlena_column(tuple_cursors *cursors, const block_column *column, row_set rows) {
    const varlena_values *values = column->room;
    const bool may_be_short = column->attribute->attstorage != TYPSTORAGE_PLAIN;
    /* The OR of the sizes: below any power of two that all of them are below. */
    uint32 longest = 0;
    for (int row = 0; row < BLOCK_ROWS; row++)
        longest |= values->size[row];

    catch_up(cursors);
    if (may_be_short && longest < 16) {
        store_shorts(cursors, column, rows, 16);
    } else if (may_be_short && longest < 32) {
        store_shorts(cursors, column, rows, 32);
    } else if (may_be_short && longest < OVERSHOOT) {
        store_shorts(cursors, column, rows, OVERSHOOT);
    } else {
        const size_t max_short = may_be_short ? VARATT_SHORT_MAX : 0;
        const size_t alignment = alignment_of(column);
        FOR_EACH_ROW (row, rows)
            cursors->at[row] = store_varlena(cursors->at[row], values, row, max_short, alignment);
    }
}

/* ---- Any tuples ---- */

static size_t header_len(int column_count, bool has_null) {
    return has_null ? MAXALIGN(SizeofHeapTupleHeader + (size_t)BITMAPLEN(column_count))
                    : PLAIN_HEADER;
}

typedef struct {
    row_set with_null, with_varlena;
} tuple_kinds;

/* Allocates each tuple, from an upper bound on its size. */
static tuple_kinds place_tuples(const row_block *block, row_set rows, byte_arena *arena,
                                char **start) {
    tuple_kinds kinds = {0};
    uint32 varying[BLOCK_ROWS] = {0};
    size_t fixed = header_len(block->column_count, true) + MAXIMUM_ALIGNOF;
    for (int i = 0; i < block->column_count; i++) {
        const block_column *column = &block->columns[i];
        kinds.with_null |= rows & column->nulls;
        if (!(rows & ~column->nulls))
            continue;
        fixed += alignment_of(column) - 1 + (column->width > 0 ? (size_t)column->width : VARHDRSZ);
        if (column->width > 0)
            continue;
        kinds.with_varlena |= rows & ~column->nulls;
        const uint32 *size = ((const varlena_values *)column->room)->size;
        for (int row = 0; row < BLOCK_ROWS; row++)
            varying[row] += size[row];
    }
    fixed += kinds.with_varlena ? OVERSHOOT : 0;

    size_t total = 0;
    FOR_ROWS(row, rows, total += varying[row] = (uint32)MAXALIGN(fixed + varying[row]));
    char *next = arena_take(arena, total);
    FOR_ROWS(row, rows, start[row] = next; next += varying[row]);
    return kinds;
}

/* The rest of a header is set when the tuple is inserted. */
static inline char *start_header(char *start, int column_count, uint16 flags) {
    const union {
        HeapTupleHeaderData header;
        char bytes[PLAIN_HEADER];
    } model = {.header = {.t_infomask2 = (uint16)column_count, .t_hoff = PLAIN_HEADER}};
    memcpy(start, model.bytes, PLAIN_HEADER);
    ((HeapTupleHeader)start)->t_infomask = flags;
    return start + PLAIN_HEADER;
}

/*
 * Adds null bitmaps to the tuples of `rows`. Each starts as a copy of one template, with a bit for
 * every column that has a value in any of these rows. Each row's own NULLs are then cleared.
 */
static void add_bitmaps(const row_block *block, row_set rows, char *const *start, char **at) {
    const size_t len = header_len(block->column_count, true);
    union {
        HeapTupleHeaderData header;
        uint64 words[(PG_UINT8_MAX + 1) / sizeof(uint64)]; /* t_hoff is one byte. */
    } model = {0};
    uint8 *bits = (uint8 *)&model + SizeofHeapTupleHeader;
    model.header.t_infomask = HEAP_HASNULL;
    model.header.t_infomask2 = (uint16)block->column_count;
    model.header.t_hoff = (uint8)len;
    for (int i = 0; i < block->column_count; i++)
        bits[i / 8] |= (uint8)((rows & ~block->columns[i].nulls ? 1 : 0) << i % 8);

    FOR_EACH_ROW (row, rows) {
        const uint16 flags = ((HeapTupleHeader)start[row])->t_infomask;
        for (size_t word = 0; word * sizeof(uint64) < len; word++)
            memcpy(start[row] + word * sizeof(uint64), &model.words[word], sizeof(uint64));
        ((HeapTupleHeader)start[row])->t_infomask |= flags;
        at[row] = start[row] + len;
    }
    for (int i = 0; i < block->column_count; i++) {
        const row_set nulls = rows & block->columns[i].nulls;
        FOR_EACH_ROW (row, nulls == rows ? 0 : nulls)
            ((HeapTupleHeader)start[row])->t_bits[i / 8] &= (uint8) ~(1 << i % 8);
    }
}

static void form_variable_size(const row_block *block, row_set rows, byte_arena *arena,
                               block_tuples *tuples) {
    tuple_cursors cursors = {.alignment = MAXIMUM_ALIGNOF, .rows = rows};
    const int column_count = block->column_count;
    const tuple_kinds kinds = place_tuples(block, rows, arena, tuples->start);
    FOR_ROWS(row, rows,
             cursors.at[row] = start_header(tuples->start[row], column_count,
                                            kinds.with_varlena >> row & 1 ? HEAP_HASVARWIDTH : 0));
    if (kinds.with_null)
        add_bitmaps(block, kinds.with_null, tuples->start, cursors.at);

    for (const block_column *column = block->columns; column < block->columns + column_count;
         column++) {
        const row_set present = rows & ~column->nulls;
        if (present && column->width > 0)
            store_fixed_column(&cursors, column, present);
        else if (present)
            store_varlena_column(&cursors, column, present);
    }
    const size_t ahead = cursors.ahead;
    FOR_ROWS(row, rows, tuples->len[row] = (uint32)(cursors.at[row] + ahead - tuples->start[row]));
}

/* ---- Tuples of one size, which lie at a fixed stride ---- */

/* The length shared by the rows' tuples, or 0 if they have a NULL or a variable-length value. */
static size_t common_len(const row_block *block, row_set rows) {
    size_t len = PLAIN_HEADER;
    for (int i = 0; i < block->column_count; i++) {
        const block_column *column = &block->columns[i];
        if (column->width < 0 || rows & column->nulls)
            return 0;
        len = TYPEALIGN(alignment_of(column), len) + (size_t)column->width;
    }
    return len;
}

static pg_attribute_always_inline void store_strided(char *to, size_t stride, const char *values,
                                                     size_t count, size_t width) {
    _Pragma("GCC unroll 8") for (size_t row = 0; row < count; row++)
        memcpy(to + row * stride, values + row * width, width);
}

static void form_fixed_size(const row_block *block, size_t count, size_t len, byte_arena *arena,
                            block_tuples *tuples) {
    const size_t stride = MAXALIGN(len);
    const int column_count = block->column_count;
    char *const first = memset(arena_take(arena, count * stride), 0, count * stride);
    for (size_t row = 0; row < count; row++) {
        HeapTupleHeader header = (HeapTupleHeader)(tuples->start[row] = first + row * stride);
        header->t_infomask2 = (uint16)column_count;
        header->t_hoff = PLAIN_HEADER;
        tuples->len[row] = (uint32)len;
    }

    size_t at = PLAIN_HEADER;
    for (int i = 0; i < column_count; i++) {
        const block_column *column = &block->columns[i];
        const size_t width = (size_t)column->width;
        at = TYPEALIGN(alignment_of(column), at);
        WITH_CONSTANT_WIDTH(width, store_strided, first + at, stride, column->values, count);
        at += width;
    }
}

void form_block(const row_block *block, row_set rows, byte_arena *arena, block_tuples *tuples) {
    const size_t len = are_first_rows(rows) ? common_len(block, rows) : 0;
    if (len)
        form_fixed_size(block, (size_t)pg_popcount64(rows), len, arena, tuples);
    else
        form_variable_size(block, rows, arena, tuples);
}

/* ---- One tuple, as the server forms it ---- */

void form_values(const TupleTableSlot *values, byte_arena *arena, HeapTuple tuple) {
    TupleDesc columns = values->tts_tupleDescriptor;
    const bool has_null = memchr(values->tts_isnull, 1, (size_t)columns->natts) != NULL;
    const size_t data_at = header_len(columns->natts, has_null);
    const size_t data_len = heap_compute_data_size(columns, values->tts_values, values->tts_isnull);
    const size_t len = data_at + data_len;
    /*
     * heap_form_tuple allocates HEAPTUPLESIZE more, and fails above MaxAllocSize. Fail as it does.
     */
    if (!AllocSizeIsValid(HEAPTUPLESIZE + len))
        elog(ERROR, "invalid memory alloc request size %zu", HEAPTUPLESIZE + len);

    HeapTupleHeader header = memset(arena_take(arena, len), 0, len);
    header->t_hoff = (uint8)data_at;
    header->t_infomask2 = (uint16)columns->natts;
    heap_fill_tuple(columns, values->tts_values, values->tts_isnull, (char *)header + data_at,
                    data_len, &header->t_infomask, has_null ? header->t_bits : NULL);
    tuple->t_data = header;
    tuple->t_len = (uint32)len;
}
