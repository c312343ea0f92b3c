/* Blocks of integers in SWAR: a value at a time, eight digits to a general register. */
#ifndef PGINT_KERNEL_SCALAR_SWAR_H
#define PGINT_KERNEL_SCALAR_SWAR_H

#include "../column_table.h"
#include "../constants.h"
#include "../generic/swar_digits.h"
#include "../plain_decimal.h"

/* A magnitude under construction, from its first word to its last. */
typedef struct {
    uint64_t magnitude;
    uint64_t junk; /* Nonzero if any byte was no digit. */
} decimal;

/* Appends eight digits: the last `count` bytes of `text`, after zeros. count is -24 to 32. */
ALWAYS_INLINE void append_word(decimal *number, uint64_t text, ptrdiff_t count) {
    const uint64_t keep = load64(pgint_constants.keep + KEEP_ORIGIN + 8 + count);
    const uint64_t digits = (text ^ EACH_BYTE('0')) & keep;
    number->junk |= above_nine(digits);
    number->magnitude = number->magnitude * 100000000 + fold_word(digits);
}

/* The same for a first four digits. */
ALWAYS_INLINE void start_with_quad(decimal *number, uint32_t text, ptrdiff_t count) {
    const uint32_t keep = load32(pgint_constants.keep + KEEP_ORIGIN + 12 + count);
    const uint32_t digits = (text ^ (uint32_t)EACH_BYTE('0')) & keep;
    number->junk = (uint32_t)above_nine(digits);
    number->magnitude = fold_quad(digits);
}

/* Accepts the `len` bytes before `end`. It reads `reach` bytes before `end`, whatever len is. */
ALWAYS_INLINE bool accept_span(const char *end, size_t len, char *out, size_t reach,
                               bool with_minus, integer_type type) {
    if (UNLIKELY(len == 0))
        return false;
    const size_t negative = with_minus ? opaque(*(end - len) == '-') : 0, digits = len - negative;
    decimal number = {0};
    if (reach % 8)
        start_with_quad(&number, load32(end - reach), (ptrdiff_t)(digits + 4 - reach));
    UNROLLED
    for (size_t back = reach / 8 * 8; back > 0; back -= 8)
        append_word(&number, load64(end - back), (ptrdiff_t)(digits + 8 - back));

    const bool may_overflow = reach >= type_digits(type);
    if (UNLIKELY(number.junk) ||
        UNLIKELY(may_overflow ? digits - 1 >= type_digits(type) : digits == 0) ||
        UNLIKELY(may_overflow && !fits_type(number.magnitude, negative, type)))
        return false;
    store_integer(out, 0, with_sign(number.magnitude, negative), type);
    return true;
}

ALWAYS_INLINE uint64_t convert_spans(const span_block *spans, char *values, size_t reach,
                                     integer_type type) {
    const char *base = spans->base;
    const uint32_t *ends = spans->end;
    uint64_t accepted = low_bits(spans->count);
    const size_t count = spans->count;
    size_t row = 0;
    /* Many columns have no sign, and looking for one is a third of the work. */
    while (row < count && LIKELY(accept_span(base + ends[row], spans->length[row],
                                             values + row * type, reach, false, type)))
        row++;
    for (; row < count; row++)
        if (UNLIKELY(!accept_span(base + ends[row], spans->length[row], values + row * type, reach,
                                  true, type))) {
            store_integer(values, row, 0, type);
            accepted ^= UINT64_C(1) << row;
        }
    return accepted;
}

#endif
