/*
 * UUIDs, with the usual four hyphens or none. Shifts close the gaps, which leaves four words of hex
 * digits:
 *
 *     loaded    a0eebc99  -9c0b-4e  f8-bb6d-  6bb9bd38  0a11
 *     closed    a0eebc99  9c0b4ef8  bb6d6bb9  bd380a11
 */
#ifndef PGINT_KERNEL_GENERIC_TYPED_UUIDS_H
#define PGINT_KERNEL_GENERIC_TYPED_UUIDS_H

#include "hex.h"

enum { UUID_DIGITS = 32, UUID_LEN = UUID_DIGITS + 4 };

/* Stores 16 bytes for each row, and returns a mask of those that are UUIDs. */
ALWAYS_INLINE words store_uuids(text_rows rows, bool may_be_bare, uint8_t *to) {
    const words length = words_load32(rows.length), is_bare = words_are(length, UUID_DIGITS);
    const words a = word_after(rows, 0, 1), b = word_after(rows, 0, 2);
    words junk = (length ^ UUID_LEN) | ((a ^ each_byte('-')) & each_text("\xFF\0\0\0\0\xFF\0\0")) |
                 ((b ^ each_byte('-')) & each_text("\0\0\xFF\0\0\0\0\xFF"));
    words second = (a >> 8 & UINT32_MAX) | a >> 48 << 32 | b << 48;
    words third = (b >> 24 & UINT32_MAX) | word_after(rows, 0, 3) << 32;
    if (words_bits(is_bare) && may_be_bare) {
        junk &= ~is_bare;
        second = words_select(is_bare, a, second);
        third = words_select(is_bare, b, third);
    }

    const words first = hex_digits(word_after(rows, 0, 0), &junk);
    second = hex_digits(second, &junk);
    third = hex_digits(third, &junk);
    const words fourth = hex_digits(word_from_end(rows, 0), &junk), found = words_are(junk, 0);
    words_store_pairs(to, words_fold_hex(first, second) & found,
                      words_fold_hex(third, fourth) & found);
    return found;
}

static uint64_t convert_uuids(const text_block *text, const target *to, block_output *out) {
    const text_rows all = rows_of(text);
    uint8_t *values = out->values;
    uint64_t accepted = 0;
    FOR_EACH_GROUP (row, text->count)
        accepted |= words_bits(store_uuids(rows_from(all, row), !to->is_exact, values + 16 * row))
                    << row;
    return accepted;
}

#endif
