/*
 * Turns offsets into a span_block. This is plain C without branches, which each kernel's compiler
 * flags vectorise.
 */
#ifndef PGINT_KERNEL_GENERIC_MEASURE_H
#define PGINT_KERNEL_GENERIC_MEASURE_H

#include "../../base/lookup.h"
#include "../row_table.h"

/* Sets one row, declined unless `usable` and short enough, and returns the length it got. */
ALWAYS_INLINE uint32_t set_span(span_block *restrict spans, size_t row, uint32_t end,
                                uint32_t length, bool usable, uint32_t limit) {
    const uint32_t keep = -(uint32_t)(usable & (length <= limit));
    spans->own_ends[row] = ((end - SPAN_REACH) & keep) + SPAN_REACH;
    return spans->length[row] = length & keep;
}

ALWAYS_INLINE void finish_spans(span_block *spans, size_t count, uint32_t longest) {
    for (; count % GROUP_ROWS; count++)
        set_span(spans, count, 0, 0, false, 0);
    spans->end = spans->own_ends;
    spans->count = count;
    spans->longest = longest;
    spans->upcoming = NULL;
}

#define ROW_BIT(first, row) ((row) / 32 == (first) / 32 ? UINT32_C(1) << (row) % 32 : 0)

/* Tests bit `row`. Two tables replace a per-lane variable shift, which SSE lacks. */
ALWAYS_INLINE bool has_row(uint64_t rows, size_t row) {
    static const uint32_t in_low[] = {TABLE_64(ROW_BIT, 0)}, in_high[] = {TABLE_64(ROW_BIT, 32)};
    return (((uint32_t)rows & in_low[row]) | ((uint32_t)(rows >> 32) & in_high[row])) != 0;
}

/*
 * An end within [SPAN_REACH, data_len] and a length within the limit are the whole bounds check:
 * they put the begin in bounds too, and a reversed span wraps round to a huge length.
 */
ALWAYS_INLINE void measure_offsets(const pgint_strings *in, size_t first, size_t count,
                                   uint64_t present, uint32_t limit, span_block *restrict spans,
                                   bool wide) {
    /* Spans are 32-bit, so 64-bit offsets count from an origin near the first present row. */
    uint64_t origin = 0;
    if (wide && present) {
        const uint64_t near = ((const uint64_t *)in->end)[first + lowest_bit(present)];
        origin = near > INT32_MAX && near <= in->data_len ? near - INT32_MAX / 2 : 0;
    }
    const uint32_t room = (uint32_t)min_size(in->data_len - (size_t)origin, INT32_MAX) - SPAN_REACH;

    uint32_t longest = 0;
    for (size_t row = 0; row < count; row++) {
        const size_t i = first + row;
        const uint64_t end =
            wide ? ((const uint64_t *)in->end)[i] - origin : ((const uint32_t *)in->end)[i];
        const uint64_t length =
            wide ? ((const uint64_t *)in->end)[i] - ((const uint64_t *)in->begin)[i]
                 : (uint32_t)end - ((const uint32_t *)in->begin)[i];
        const bool usable = ((uint32_t)((end | length) >> 32) == 0) &
                            ((uint32_t)end - SPAN_REACH <= room) & has_row(present, row);
        const uint32_t kept = set_span(spans, row, (uint32_t)end, (uint32_t)length, usable, limit);
        longest = kept > longest ? kept : longest;
    }
    spans->base = in->data + origin;
    finish_spans(spans, count, longest);
}

/*
 * The fast case: a whole block with 32-bit offsets and no NULL. Returns false if any row must be
 * declined, which the max length and the max end are enough to show.
 */
ALWAYS_INLINE bool measure_usual(const pgint_strings *in, size_t first, uint32_t limit,
                                 span_block *restrict spans) {
    const uint32_t *begin = (const uint32_t *)in->begin + first,
                   *end = (const uint32_t *)in->end + first;
    uint32_t longest = 0, furthest = 0;
    for (size_t row = 0; row < BLOCK_ROWS; row++) {
        const uint32_t length = spans->length[row] = end[row] - begin[row];
        longest = length > longest ? length : longest;
        furthest = end[row] - SPAN_REACH > furthest ? end[row] - SPAN_REACH : furthest;
    }
    spans->end = end;
    spans->base = in->data;
    spans->count = BLOCK_ROWS;
    spans->longest = longest;
    spans->upcoming = furthest < in->data_len && in->data_len - furthest > 2 * COLUMN_LOOKAHEAD
                          ? in->data + furthest + COLUMN_LOOKAHEAD
                          : NULL;
    return longest <= limit && furthest <= min_size(in->data_len, INT32_MAX) - SPAN_REACH;
}

static NEVER_INLINE void measure_any(const pgint_strings *in, size_t first, size_t count,
                                     uint64_t present, uint32_t limit, span_block *spans) {
    if (in->wide)
        measure_offsets(in, first, count, present, limit, spans, true);
    else
        measure_offsets(in, first, count, present, limit, spans, false);
}

static void measure_strings(const pgint_strings *in, size_t first, size_t count, uint64_t present,
                            uint32_t limit, span_block *spans) {
    if (in->wide || present != UINT64_MAX || !measure_usual(in, first, limit, spans))
        measure_any(in, first, count, present, limit, spans);
}

/*
 * Only a field's last byte is tested for a quote. Quotes in a field pair up, so if what is left
 * turns out to be a number, the other one was the first byte.
 */
ALWAYS_INLINE void measure_run(const field_run *run, uint32_t limit, span_block *restrict spans,
                               bool quoted) {
    /* Without opaque(), clang 19 vectorises the loop below only for a stride of 1. */
    const size_t count = run->count, stride = opaque(run->stride - 1) + 1;
    const uint32_t trim = run->trim, history = (uint32_t)run->history;
    const uint16_t *before = run->before;
    const char *text = run->text, quote = run->quote;

    uint32_t closed[BLOCK_ROWS];
    if (quoted) {
        PARTLY_UNROLLED
        for (size_t row = 0; row < count; row++) {
            const size_t end = before[row * stride + 1];
            closed[row] = LIKELY(end > trim) && text[end - trim - 1] == quote;
        }
    }

    uint32_t longest = 0;
    for (size_t row = 0; row < count; row++) {
        const field_bounds field = bounds_of_field(before + row * stride);
        // cppcheck-suppress uninitvar ; it is set whenever it is read.
        const uint32_t quotes = quoted ? closed[row] : 0;
        const uint32_t end = field.end - trim - quotes;
        const uint32_t kept = set_span(spans, row, history + end, end - field.begin - quotes,
                                       (int32_t)(history + end) >= SPAN_REACH, limit);
        longest = kept > longest ? kept : longest;
    }
    spans->base = run->text - history;
    finish_spans(spans, count, longest);
}

static void measure_fields(const field_run *run, uint32_t limit, span_block *spans) {
    if (run->quote)
        measure_run(run, limit, spans, true);
    else
        measure_run(run, limit, spans, false);
}

#endif
