/* The AVX-512 kernel, for Ice Lake, Zen 4 and later. It inherits the other loops from AVX2. */
#if !defined(ZMM) && !(defined(__AVX512VBMI2__) && defined(__BMI__) && defined(__BMI2__))
#error "This file needs flags of its own. Build with CMake or scripts/amalgamate: docs/building.md"
#endif

#include "zmm.h"

#include "../../base/lookup.h"
#include "../generic/index.h"
#include "../generic/members.h"
#include "../generic/segment.h"
#include "../generic/transpose.h"
#include "../generic/value.h"
#include "../typed_table.h"
#include "c_strings.h"
#include "masked_load.h"
#include "mingw.h"
#include "neighbours.h"

#include "../generic/typed/numeral_slots.h"
#include "../generic/value_slots.h"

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
 * Compressing the numbers 0 to 63 by a stripe's mask lists its separators. Two choices are for Zen
 * 4. The result goes to a register, since compressing to memory is very slow there. And it is
 * merge-masked, since the zero-masked form has a false dependency on its destination.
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

INHERIT(typed)

#ifndef AVX512_NAME
#define AVX512_NAME avx512
#endif
DEFINE_KERNEL(AVX512_NAME)
