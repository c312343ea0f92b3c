/*
 * Turns offsets into a text_block. The loops are plain C without branches, which each kernel's
 * compiler flags vectorise.
 */
#ifndef PGINT_KERNEL_GENERIC_TYPED_MARGINS_H
#define PGINT_KERNEL_GENERIC_TYPED_MARGINS_H

#include "../../../base/strings.h"
#include "../../typed_table.h"

/*
 * Completes a block whose offsets count from `data`, unless a row is unfit for it. Three extremes
 * are the whole bounds check, since a reversed span wraps round to a huge length.
 */
ALWAYS_INLINE bool give_margins(text_block *restrict text, const char *data, size_t data_len) {
    const uint32_t *begin = text->begin, *end = text->end;
    int32_t nearest = INT32_MAX;
    uint32_t furthest = 0, longest = 0;
    for (size_t row = 0; row < BLOCK_ROWS; row++) {
        const uint32_t length = text->length[row] = end[row] - begin[row];
        nearest = (int32_t)begin[row] < nearest ? (int32_t)begin[row] : nearest;
        furthest = end[row] > furthest ? end[row] : furthest;
        longest = length > longest ? length : longest;
    }
    if (nearest < 0 || furthest > min_size(data_len, INT32_MAX) || longest > LONGEST_TEXT)
        return false;
    text->longest = longest;
    text->base = data;
    if (LIKELY(nearest >= TEXT_MARGIN && data_len - furthest >= TEXT_MARGIN))
        return true;

    const size_t len = furthest - (size_t)nearest;
    if (len > BLOCK_ROWS * LONGEST_TEXT)
        return false;
    memset(text->copy, 0, TEXT_MARGIN);
    memcpy(text->copy + TEXT_MARGIN, data + nearest, len);
    memset(text->copy + TEXT_MARGIN + len, 0, TEXT_MARGIN);
    text->base = address_from(text->copy, TEXT_MARGIN - nearest);
    return true;
}

/* Whether a row is short enough, not empty, and within [least, most). */
ALWAYS_INLINE bool is_fit(uint64_t begin, uint64_t end, uint64_t least, uint64_t most) {
    return (end - begin - 1 < LONGEST_TEXT) & (begin - least < most - least) & (end <= most);
}

/*
 * Gives the block offsets of its own, for the rows that keep `margin` bytes from the data's ends.
 * They have 31 bits, and so count from an origin near the first such row. The others go there too.
 */
ALWAYS_INLINE bool choose_rows(const pgint_strings *in, size_t first, size_t margin,
                               text_block *restrict text, bool is_wide) {
    const size_t count = text->count, reach = is_wide ? SIZE_MAX : INT32_MAX;
    if (in->data_len <= 2 * margin)
        return false;
    size_t row = first;
    while (!is_fit((uint64_t)offset_at(in, in->begin, row), (uint64_t)offset_at(in, in->end, row),
                   margin, min_size(in->data_len, reach) - margin))
        if (++row == first + count)
            return false;
    const size_t anchor = (size_t)offset_at(in, in->begin, row);
    const size_t origin = is_wide && anchor > INT32_MAX / 2 ? anchor - INT32_MAX / 2 : 0;
    const uint32_t nowhere = (uint32_t)(anchor - origin), least = (uint32_t)margin;
    const uint32_t room = (uint32_t)(min_size(in->data_len - origin, INT32_MAX) - 2 * margin);

    for (row = 0; row < BLOCK_ROWS; row++)
        text->own_begins[row] = text->own_ends[row] = nowhere;
    for (row = 0; row < count; row++) {
        const uint64_t begin = is_wide ? ((const uint64_t *)in->begin)[first + row] - origin
                                       : ((const uint32_t *)in->begin)[first + row];
        const uint64_t end = is_wide ? ((const uint64_t *)in->end)[first + row] - origin
                                     : ((const uint32_t *)in->end)[first + row];
        const uint32_t b = (uint32_t)begin, e = (uint32_t)end;
        const uint32_t keep =
            -(uint32_t)(((uint32_t)((begin | end) >> 32) == 0) & (b - least <= room) &
                        (e - least <= room) & (e - b <= LONGEST_TEXT));
        text->own_begins[row] = nowhere + ((b - nowhere) & keep);
        text->own_ends[row] = nowhere + ((e - nowhere) & keep);
    }
    text->begin = text->own_begins;
    text->end = text->own_ends;
    return give_margins(text, in->data + origin, in->data_len - origin);
}

static NEVER_INLINE bool choose_any_rows(const pgint_strings *in, size_t first, size_t margin,
                                         text_block *text) {
    return in->wide ? choose_rows(in, first, margin, text, true)
                    : choose_rows(in, first, margin, text, false);
}

/* If rows at the data's ends are too scattered to copy, the last try does without them. */
static bool measure_text(const pgint_strings *in, size_t first, size_t count, text_block *text) {
    text->count = count;
    if (!in->wide && count == BLOCK_ROWS && in->data_len) {
        text->begin = (const uint32_t *)in->begin + first;
        text->end = (const uint32_t *)in->end + first;
        if (LIKELY(give_margins(text, in->data, in->data_len)))
            return true;
    }
    return choose_any_rows(in, first, 0, text) || choose_any_rows(in, first, TEXT_MARGIN, text);
}

#endif
