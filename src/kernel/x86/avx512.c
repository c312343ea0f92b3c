/* The AVX-512 kernel, for Ice Lake, Zen 4 and later. What it does not supply is AVX2's. */
#if !defined(ZMM) && !(defined(__AVX512VBMI2__) && defined(__BMI__) && defined(__BMI2__))
#error "This file needs flags of its own. Build with CMake or scripts/amalgamate: docs/building.md"
#endif

#include "zmm.h"

#include "../../base/lookup.h"
#include "../../general/integer.h"
#include "../generic/index.h"
#include "../generic/members.h"
#include "../generic/transpose.h"
#include "../typed_table.h"
#include "neighbours.h"
#include "value.h"

/* ---- Single values ---- */

/* The 16 bytes that end at s + end, of which only those that `mask` has are read. */
ALWAYS_INLINE v128 load_masked(const char *s, ptrdiff_t end, uint64_t mask) {
    return XMM(maskz_loadu_epi8)((uint16_t)mask, address_from(s, end - 16));
}

/*
 * A masked load that ends at the last digit reads nothing else, so one path serves every length.
 * The mask goes by the length alone, so that the load need not wait for the sign.
 *
 * The shortest values still end in front of it. Tried with a plain load on Zen 3, sending them here
 * was 1.7 times as fast on random lengths, but a third slower on a table of small numbers.
 */
ALWAYS_INLINE pgint_status parse_masked(const char *s, size_t len, void *out, pgint_type type) {
    const size_t negative = opaque(s[0] == '-');
    const ptrdiff_t digits = (ptrdiff_t)(len - negative);
    if (LIKELY(is_digit_count((size_t)digits, type))) {
        const uint64_t mask = UINT64_C(0xFFFFFFFF00000000) >> len;
        const v128 high = last_digits(load_masked(s, (ptrdiff_t)len - 16, mask), digits - 16);
        const v128 low = last_digits(load_masked(s, (ptrdiff_t)len, mask >> 16), digits);
        if (LIKELY(all_digits(high, low, type) && accept_folded(high, low, negative, out, type)))
            return PGINT_OK;
    }
    return pgint_general_parse(s, len, out, type);
}

/* ---- Columns ---- */

ALWAYS_INLINE size_t convert_column(const pgint_strings *in, size_t first, size_t blocks,
                                    void *values, uint64_t *accepted, bound_kind kind,
                                    pgint_type type) {
    const neighbours n = {.data = in->data,
                          .begin = (const char *)in->begin + first * kind,
                          .end = (const char *)in->end + first * kind,
                          .kind = kind,
                          .limit = span_limit(type == PGINT_I64 ? PGINT_I64 : PGINT_I32),
                          .ahead = COLUMN_LOOKAHEAD};
    return convert_blocks(n, in->data_len, blocks, values, accepted, type);
}

/* ---- Rows and lists ---- */

#define ITSELF(unused, i) (i)

ALWAYS_INLINE bool convert_fields(const field_list *fields, void *values, uint64_t *accepted,
                                  integer_type type) {
    const neighbours n = {.data = fields->text,
                          .begin = (const char *)fields->before,
                          .end = (const char *)fields->end,
                          .kind = SEPARATORS,
                          .limit = fields->limit,
                          .ahead = fields->ahead};
    return convert_blocks(n, fields->len, fields->blocks, values, accepted, type) == fields->blocks;
}

/*
 * Compressing the numbers 0 to 63 by a stripe's mask lists its separators. The result goes to a
 * register, as Zen 4 is very slow to compress into memory, and is merged rather than zeroed, as it
 * would wait there for the register's last value.
 */
static size_t list_positions(const uint64_t *bits, size_t stripes, uint16_t *list, const char *next,
                             size_t next_len) {
    static const uint8_t counting[] = {TABLE_64(ITSELF, 0)};
    const vec numbers = vec_load(counting);
    vec first = vec_each32(0);
    size_t count = 0;
    for (size_t at = 0; at < 64 * stripes; at += 64) {
        if (at < next_len)
            __builtin_prefetch(next + at, 0, 2);
        const uint64_t mask = *bits++;
        const vec positions = ZMM(mask_compress_epi8)(numbers, mask, numbers);
        vec_store(list + count,
                  ZMM(add_epi16)(first, ZMM(cvtepu8_epi16)(ZMM(castsi512_si256)(positions))));
        if (UNLIKELY(count_bits(mask) > 32))
            vec_store(
                list + count + 32,
                ZMM(add_epi16)(first, ZMM(cvtepu8_epi16)(ZMM(extracti64x4_epi64)(positions, 1))));
        count += count_bits(mask);
        first = ZMM(add_epi16)(first, ZMM(set1_epi16)(64));
    }
    return count;
}

/* ---- The slots ---- */

#define DEFINE_WIDTH(bits)                                                                        \
    static pgint_status parse_##bits(const char *s, size_t len, void *out) {                      \
        return parse_masked(s, len, out, PGINT_I##bits);                                          \
    }                                                                                             \
    static size_t convert_neighbours_##bits(const pgint_strings *in, size_t first, size_t blocks, \
                                            void *values, uint64_t *accepted) {                   \
        return in->wide                                                                           \
                   ? convert_column(in, first, blocks, values, accepted, WIDE_OFFSETS,            \
                                    PGINT_I##bits)                                                \
                   : convert_column(in, first, blocks, values, accepted, OFFSETS, PGINT_I##bits); \
    }

DEFINE_WIDTH(16)
DEFINE_WIDTH(32)
DEFINE_WIDTH(64)

#define DEFINE_FIELD_LOOP(name, c_type, type)                                 \
    static bool convert_fields_##name(const field_list *fields, void *values, \
                                      uint64_t *accepted) {                   \
        return convert_fields(fields, values, accepted, type);                \
    }

EACH_LIST_TYPE(DEFINE_FIELD_LOOP)
DEFINE_TRANSPOSE(32)
DEFINE_TRANSPOSE(64)

static void fill_value(value_table *table) {
    FILL_EACH_WIDTH(table, parse);
}

INHERIT(from_chars)

static void fill_column(column_table *table) {
    FILL_EACH_WIDTH(table, convert_neighbours);
}

static void fill_list(list_table *table) {
    table->find_members = find_members;
    table->list_positions = list_positions;
#define FILL_FIELD_LOOP(name, c_type, type) \
    table->convert_neighbours[list_type_index(type)] = convert_fields_##name;
    EACH_LIST_TYPE(FILL_FIELD_LOOP)
}

static void fill_row(row_table *table) {
    table->index = index_window;
    table->list_positions = list_positions;
    table->convert_in_file_order[type_index(PGINT_I32)] = convert_fields_i32;
    table->convert_in_file_order[type_index(PGINT_I64)] = convert_fields_i64;
    table->transpose[type_index(PGINT_I32)] = transpose_32;
    table->transpose[type_index(PGINT_I64)] = transpose_64;
}

static void fill_typed(typed_table *table) {
    (void)table;
}

#ifndef AVX512_NAME
#define AVX512_NAME avx512
#endif
DEFINE_KERNEL(AVX512_NAME)
