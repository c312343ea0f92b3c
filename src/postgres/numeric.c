/*
 * Encodes decimals in numeric's short form: a header, then base-10000 digits aligned on the point,
 * with no zero digit at either end. The header has the sign, the decimal places to show (dscale),
 * and the weight, which is the power of 10000 of the first digit:
 *
 *     12345.60     1 2345 . 6000     weight 1, 2 places
 *     0.00007           . (0000) 7000     weight -2, 5 places
 *
 * Reimplements make_result (the server's numeric.c).
 */
#include "column.h"

#include <pgint/typed.h>

enum {
    MAX_DIGITS = 11,
    CELL = 1 + MAX_DIGITS /* A header and its digits, in 16-bit words. */
};

/* Each must equal the constant of the server's numeric.c that is named beside it. */
enum {
    BASE = 10000,        /* NBASE */
    SHORT_FORM = 0x8000, /* NUMERIC_SHORT */
    NEGATIVE = 0x2000,   /* NUMERIC_SHORT_SIGN_MASK */
    PLACES_SHIFT = 7,    /* NUMERIC_SHORT_DSCALE_SHIFT */
    WEIGHT_MASK = 0x7F,  /* NUMERIC_SHORT_WEIGHT_MASK, with NUMERIC_SHORT_WEIGHT_SIGN_MASK */
    MAX_PLACES = 63      /* NUMERIC_SHORT_DSCALE_MAX. With 38 digits, the weight then fits too. */
};

/* How to turn an integer with a given decimal scale into base-10000 digits. */
typedef struct {
    uint32 factor; /* The power of ten that pads the fraction to a multiple of four places. */
    int fraction;  /* Base-10000 digits after the point. */
    uint16 header;
} scaling;

static inline scaling scaling_for(int scale) {
    static const uint16 factors[] = {1, 1000, 100, 10};
    return (scaling){factors[scale & 3], (scale + 3) >> 2,
                     (uint16)(SHORT_FORM | Max(scale, 0) << PLACES_SHIFT)};
}

/*
 * Writes the header just before digits[first..end), over a leading zero digit or the cell's spare
 * first word, and records the result as the row's value.
 */
static inline void finish(varlena_values *values, size_t row, uint16 *digits, int count, int first,
                          int end, scaling by, bool negative) {
    const int weight = count - 1 - first - by.fraction;
    const bool is_zero = first == end;
    digits[first - 1] =
        (uint16)(by.header | (negative ? NEGATIVE : 0) | (is_zero ? 0 : weight & WEIGHT_MASK));
    values->bytes[row] = (const char *)&digits[first - 1];
    values->len[row] = values->size[row] = (uint32)(sizeof *digits * (size_t)(1 + end - first));
}

/* For a magnitude under 10^13. Branch-free, since prices have unpredictable trailing zeros. */
static inline void encode_small(varlena_values *values, size_t row, uint16 *digits,
                                uint64 magnitude, scaling by, bool negative) {
    const uint64 scaled = magnitude * by.factor;
    const uint32 high = (uint32)(scaled / 100000000), low = (uint32)(scaled % 100000000);
    const uint32 d0 = high / BASE, d1 = high % BASE, d2 = low / BASE, d3 = low % BASE;
    digits[0] = (uint16)d0, digits[1] = (uint16)d1, digits[2] = (uint16)d2, digits[3] = (uint16)d3;
    const int end = (scaled != 0) + ((low | d1) != 0) + (low != 0) + (d3 != 0);
    const int first = (d0 == 0) + (high == 0) + ((high | d2) == 0);
    finish(values, row, digits, 4, Min(first, end), end, by, negative);
}

/* For any magnitude. Each long division by 10^8, in 32-bit parts, yields two digits. */
static void encode_any(varlena_values *values, size_t row, uint16 *digits, pgint_decimal value,
                       scaling by) {
    const bool negative = value.high < 0;
    const uint64 low = negative ? -value.low : value.low;
    const uint64 high = negative ? ~(uint64)value.high + (low == 0) : (uint64)value.high;
    uint32 parts[] = {(uint32)(high >> 32), (uint32)high, (uint32)(low >> 32), (uint32)low};

    int first = MAX_DIGITS, end = MAX_DIGITS;
    uint64 pending = 0;
    for (size_t top = high ? 0 : 2; top < lengthof(parts);) {
        uint64 rest = 0;
        for (size_t i = top; i < lengthof(parts); i++) {
            rest = rest << 32 | parts[i];
            parts[i] = (uint32)(rest / 100000000);
            rest %= 100000000;
        }
        while (top < lengthof(parts) && parts[top] == 0)
            top++;
        pending += rest * by.factor;
        digits[--first] = (uint16)(pending % BASE);
        digits[--first] = (uint16)(pending / BASE % BASE);
        pending /= 100000000;
    }
    digits[--first] = (uint16)pending;
    while (first < end && digits[first] == 0)
        first++;
    while (first < end && digits[end - 1] == 0)
        end--;
    finish(values, row, digits, MAX_DIGITS, first, end, by, negative);
}

static inline void encode(varlena_values *values, size_t row, uint16 *cells, pgint_decimal value,
                          scaling by) {
    const uint64 sign = -(uint64)(value.high < 0), magnitude = (value.low ^ sign) - sign;
    uint16 *digits = cells + row * CELL + 1;
    /* The magnitude of -2^64 wraps to 0. Adding `sign`, then -1, makes it fail this test. */
    if (likely((uint64)value.high == sign && magnitude + sign < UINT64CONST(9999999999999)))
        encode_small(values, row, digits, magnitude, by, sign != 0);
    else
        encode_any(values, row, digits, value, by);
}

row_set convert_numeric(block_column *column, const pgint_strings *texts) {
    varlena_values *values = column->room;
    const size_t count = texts->count;
    uint16 *cells = (uint16 *)arena_take(column->scratch, count * CELL * sizeof *cells + OVERSHOOT);
    pgint_decimal decimals[BLOCK_ROWS];
    block_bitmap valid = {0};

    if (column->typmod >= VARHDRSZ) {
        /* The typmod has the precision in its high 16 bits, and a signed scale in its low 11. */
        const int32 both = column->typmod - VARHDRSZ;
        const int precision = both >> 16, scale = (both & 0x3FF) - (both & 0x400);
        if (abs(scale) > MAX_PLACES)
            return 0;
        pgint_column_decimal(texts, precision, scale, decimals, valid.bytes, NULL);
        const scaling by = scaling_for(scale);
        for (size_t row = 0; row < count; row++)
            encode(values, row, cells, decimals[row], by);
        return rows_in(valid);
    }

    uint16 scales[BLOCK_ROWS];
    pgint_column_decimal_as_written(texts, decimals, scales, valid.bytes, NULL);
    row_set encoded = rows_in(valid);
    for (size_t row = 0; row < count; row++)
        if (likely(scales[row] <= MAX_PLACES))
            encode(values, row, cells, decimals[row], scaling_for(scales[row]));
        else
            encoded &= ~only_row((int)row);
    return encoded;
}
