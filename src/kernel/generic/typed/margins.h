/*
 * Turns offsets into a text_block. The loops are plain C without branches, which each kernel's
 * compiler flags vectorise.
 */
#ifndef PGINT_KERNEL_GENERIC_TYPED_MARGINS_H
#define PGINT_KERNEL_GENERIC_TYPED_MARGINS_H

#include "../../../base/strings.h"
#include "../../typed_table.h"

/*
 * Completes a block whose offsets count from `data`. Returns false if a row is too long or lacks
 * its margins. The min begin, max end and max length are the whole bounds check, since a reversed
 * span wraps round to a huge length.
 */
ALWAYS_INLINE bool finish_text_block(text_block *restrict text, const char *data, size_t data_len) {
    const uint32_t *begin = text->begin, *end = text->end;
    int32_t nearest = INT32_MAX;
    uint32_t furthest = 0, longest = 0;
    for (size_t row = 0; row < BLOCK_ROWS; row++) {
        const uint32_t length = text->length[row] = end[row] - begin[row];
        nearest = (int32_t)begin[row] < nearest ? (int32_t)begin[row] : nearest;
        furthest = end[row] > furthest ? end[row] : furthest;
        longest = length > longest ? length : longest;
    }
    text->longest = longest;
    text->base = data;
    return nearest >= TEXT_MARGIN && longest <= MAX_TEXT_LEN &&
           (uint64_t)furthest + TEXT_MARGIN <= min_size(data_len, INT32_MAX);
}

/* Whether a row is short enough, not empty, and within `max` bytes. */
ALWAYS_INLINE bool is_usable_row(uint64_t begin, uint64_t end, uint64_t max) {
    return (end - begin - 1 < MAX_TEXT_LEN) & (begin < max) & (end <= max);
}

/*
 * Copies the offsets into the block. They have only 31 bits there, so they count from an origin
 * near the first usable row. Rows that are not usable become empty strings at that row's start.
 * Returns false if there is no usable row, or a margin is missing.
 */
ALWAYS_INLINE bool rebase_offsets(const pgint_strings *in, size_t first, text_block *restrict text,
                                  bool is_wide) {
    const size_t count = text->count, reach = is_wide ? SIZE_MAX : INT32_MAX;
    size_t row = first;
    while (!is_usable_row((uint64_t)offset_at(in, in->begin, row),
                          (uint64_t)offset_at(in, in->end, row), min_size(in->data_len, reach)))
        if (++row == first + count)
            return false;
    const size_t anchor = (size_t)offset_at(in, in->begin, row);
    const size_t origin = is_wide && anchor > INT32_MAX / 2 ? anchor - INT32_MAX / 2 : 0;
    const uint32_t empty_at = (uint32_t)(anchor - origin);
    const uint32_t room = (uint32_t)min_size(in->data_len - origin, INT32_MAX);

    for (row = 0; row < BLOCK_ROWS; row++)
        text->own_begins[row] = text->own_ends[row] = empty_at;
    for (row = 0; row < count; row++) {
        const uint64_t begin = is_wide ? ((const uint64_t *)in->begin)[first + row] - origin
                                       : ((const uint32_t *)in->begin)[first + row];
        const uint64_t end = is_wide ? ((const uint64_t *)in->end)[first + row] - origin
                                     : ((const uint32_t *)in->end)[first + row];
        const uint32_t b = (uint32_t)begin, e = (uint32_t)end;
        const uint32_t keep = -(uint32_t)(((uint32_t)((begin | end) >> 32) == 0) & (b <= room) &
                                          (e <= room) & (e - b <= MAX_TEXT_LEN));
        text->own_begins[row] = empty_at + ((b - empty_at) & keep);
        text->own_ends[row] = empty_at + ((e - empty_at) & keep);
    }
    return finish_text_block(text, in->data + origin, in->data_len - origin);
}

static NEVER_INLINE bool rebase_any_offsets(const pgint_strings *in, size_t first,
                                            text_block *text) {
    return in->wide ? rebase_offsets(in, first, text, true)
                    : rebase_offsets(in, first, text, false);
}

/* How many bytes may be read from the start of a row that is in bounds. */
ALWAYS_INLINE size_t room_at(const pgint_strings *in, size_t row) {
    if (!has_views(in))
        return in->data_len - (size_t)offset_at(in, in->begin, row);
    const string_view *view = (const string_view *)in->begin + row;
    size_t size;
    view_buffer(in, view->buffer, &size);
    return size - view->offset;
}

/* Copies the rows' bytes into the block itself, which works for any layout, however scattered. */
static NEVER_INLINE void copy_rows(const pgint_strings *restrict in, size_t first,
                                   text_block *restrict text) {
    uint32_t at = TEXT_MARGIN;
    memset(text->copy, 0, TEXT_MARGIN);
    for (size_t row = 0; row < text->count; row++) {
        const char *s;
        size_t len;
        text->own_begins[row] = at;
        if (string_at(in, first + row, &s, &len) && len - 1 < MAX_TEXT_LEN) {
            if (has_views(in) && len <= INLINE_VIEW_MAX)
                memcpy(text->copy + at, s, INLINE_VIEW_MAX);
            else if (LIKELY(room_at(in, first + row) >= MAX_TEXT_LEN))
                memcpy(text->copy + at, s, MAX_TEXT_LEN);
            else
                memcpy(text->copy + at, s, len);
            at += (uint32_t)len;
        }
        text->own_ends[row] = at;
    }
    for (size_t row = text->count; row < BLOCK_ROWS; row++)
        text->own_begins[row] = text->own_ends[row] = at;
    memset(text->copy + at, 0, TEXT_MARGIN);
    finish_text_block(text, text->copy, sizeof text->copy);
}

static void measure_text(const pgint_strings *in, size_t first, size_t count, text_block *text) {
    text->count = count;
    if (!in->wide && count == BLOCK_ROWS && in->data_len) {
        text->begin = (const uint32_t *)in->begin + first;
        text->end = (const uint32_t *)in->end + first;
        if (LIKELY(finish_text_block(text, in->data, in->data_len)))
            return;
    }
    text->begin = text->own_begins;
    text->end = text->own_ends;
    if (has_views(in) || !rebase_any_offsets(in, first, text))
        copy_rows(in, first, text);
}

#endif
