/*
 * The kernels need all of a block's strings at offsets from one base. But a short string lies
 * inside its view, and a long one in any of the data buffers. Most blocks have only one of the two
 * kinds, and are read in place:
 *
 *     views     [2 "42"........] [5 "-3141".....] [1 "7".........]
 *     begin      4                20               36               the view's offset + 4
 *     end        6                25               37               begin + length
 *
 * The strings of any other block are copied into one buffer. The loops over a block are plain C
 * that the compiler vectorises.
 */
#include "views.h"

ALWAYS_INLINE const pgint_strings *describe(view_block *block, size_t count, const void *data,
                                            size_t data_len) {
    block->strings = (pgint_strings){.count = count,
                                     .data = data,
                                     .data_len = data_len,
                                     .begin = block->begin,
                                     .end = block->end};
    return &block->strings;
}

/*
 * Sets offsets as if every string were inline, counting from VIEW_MARGIN bytes before the first
 * view. Returns false if any is too long to be inline.
 */
ALWAYS_INLINE bool place_inline(const string_view *views, size_t count,
                                view_block *restrict block) {
    uint32_t any_long = 0, at = VIEW_MARGIN + offsetof(string_view, prefix);
    for (size_t row = 0; row < count; row++, at += sizeof *views) {
        const uint32_t length = views[row].length;
        block->begin[row] = at;
        block->end[row] = at + length;
        any_long |= length | (length + (15 - INLINE_VIEW_MAX));
    }
    return any_long <= 15;
}

/*
 * Sets offsets as if every string were in `buffer`. Returns false unless each is either there or
 * empty, as NULLs tend to be.
 */
ALWAYS_INLINE bool place_in_buffer(const string_view *views, size_t count, uint32_t buffer,
                                   view_block *restrict block) {
    uint32_t elsewhere = 0;
    for (size_t row = 0; row < count; row++) {
        const string_view view = views[row];
        const bool is_there = ((int32_t)view.length > INLINE_VIEW_MAX) & (view.buffer == buffer);
        block->begin[row] = view.offset;
        block->end[row] = view.offset + view.length;
        elsewhere |= view.length & ((uint32_t)is_there - 1);
    }
    return !elsewhere;
}

/* Copies the views, and after them each long string. place_inline must have set the offsets. */
ALWAYS_INLINE const pgint_strings *copy_together(const pgint_strings *in, const string_view *views,
                                                 size_t count, view_block *restrict block) {
    uint8_t long_rows[BLOCK_ROWS];
    size_t long_count = 0;
    PARTLY_UNROLLED
    for (size_t row = 0; row < count; row++) {
        memcpy(block->copies + VIEW_MARGIN + row * sizeof *views, views + row, sizeof *views);
        long_rows[long_count] = (uint8_t)row;
        long_count += views[row].length > INLINE_VIEW_MAX;
    }

    size_t at = VIEW_MARGIN + count * sizeof *views;
    memset(block->copies, 0, VIEW_MARGIN);

    uint32_t buffer = UINT32_MAX;
    const char *data = "";
    for (size_t i = 0, size = 0; i < long_count; i++) {
        const size_t row = long_rows[i];
        const string_view view = views[row];
        if (UNLIKELY(view.buffer != buffer)) {
            data = view_buffer(in, buffer = view.buffer, &size);
            size = min_size(size, INT32_MAX);
        }
        block->begin[row] = (uint32_t)at;
        if (LIKELY(view.length <= VIEW_COPY_MAX && (uint64_t)view.offset + VIEW_COPY_MAX <= size)) {
            memcpy(block->copies + at, data + view.offset, VIEW_COPY_MAX);
            block->end[row] = (uint32_t)(at += view.length);
        } else {
            block->end[row] = (uint32_t)at - 1;
        }
    }
    memset(block->copies + at, 0, VIEW_MARGIN);
    return describe(block, count, block->copies, at + VIEW_MARGIN);
}

ALWAYS_INLINE const pgint_strings *views_to_offsets(const pgint_strings *in, size_t first,
                                                    size_t count, view_block *block) {
    enum { MARGIN_VIEWS = VIEW_MARGIN / sizeof(string_view) };
    const string_view *views = (const string_view *)in->begin + first;
    /* Views are read in bursts, which the hardware prefetcher does not follow. */
    UNROLLED
    for (size_t at = 0; at < BLOCK_ROWS * sizeof *views; at += 64)
        __builtin_prefetch(address_from(views, (ptrdiff_t)(COLUMN_LOOKAHEAD + at)));

    const string_view *sample = views[0].length ? views : views + count - 1;
    if (sample->length > INLINE_VIEW_MAX && place_in_buffer(views, count, sample->buffer, block)) {
        size_t size;
        const char *data = view_buffer(in, sample->buffer, &size);
        if (size >= SPAN_REACH)
            return describe(block, count, data, min_size(size, INT32_MAX));
    }
    if (place_inline(views, count, block) && first >= MARGIN_VIEWS)
        return describe(block, count, views - MARGIN_VIEWS,
                        VIEW_MARGIN + (in->count - first) * sizeof *views);
    return copy_together(in, views, count, block);
}

const pgint_strings *pgint_views_to_offsets(const pgint_strings *in, size_t first, size_t count,
                                            view_block *block) {
    return count == BLOCK_ROWS ? views_to_offsets(in, first, BLOCK_ROWS, block)
                               : views_to_offsets(in, first, count, block);
}
