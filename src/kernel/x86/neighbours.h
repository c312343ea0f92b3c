/*
 * Converts a block of strings that lie close together, without a separate load for each. The text
 * of a group of sixteen strings is loaded whole, in one to three vectors, and a byte permute picks
 * four digits of each into its 32-bit lane:
 *
 *     text       7 , - 3 1 4 , 4 2 ,        three strings, that end at 1, 6 and 9
 *     index     -3 -2 -1 0 | 2 3 4 5 | 5 6 7 8        each end, less 4 3 2 1
 *     picked     ?  ?  ? 7 | - 3 1 4 | 4 , 4 2
 *     digits     0  0  0 7 | 0 3 1 4 | 0 0 4 2        only as many as the string has
 *
 * A block's `size`, 1 to 3, is both the number of vectors loaded and the number of such picks. It
 * is the smallest that is enough for all its groups. Long 64-bit values are converted in the same
 * way, in 64-bit lanes and eight to a group.
 */
#ifndef PGINT_KERNEL_X86_NEIGHBOURS_H
#define PGINT_KERNEL_X86_NEIGHBOURS_H

#include "../field_list.h"
#include "zmm.h"

enum { MAX_VECTORS = 3, MAX_LOADED = MAX_VECTORS * sizeof(vec) };

/* How the strings' bounds are given. Each value is the size of one bound, in bytes. */
typedef enum { SEPARATORS = 2, OFFSETS = 4, WIDE_OFFSETS = 8 } bound_kind;

typedef struct {
    const char *data;
    const char *begin, *end; /* BLOCK_ROWS bounds each. A separator stands before its string. */
    bound_kind kind;
    uint32_t last_start; /* The last offset from which MAX_LOADED bytes are readable. */
    uint32_t limit;      /* The max length of a string. */
    size_t ahead;        /* How far on to prefetch. */
} neighbours;

/* ---- Where a group's strings are. A lane is 4 or 8 bytes. ---- */

ALWAYS_INLINE size_t bound_at(const char *bounds, size_t row, bound_kind kind) {
    return kind == SEPARATORS ? ((const uint16_t *)bounds)[row]
           : kind == OFFSETS  ? ((const uint32_t *)bounds)[row]
                              : (size_t)((const uint64_t *)bounds)[row];
}

ALWAYS_INLINE size_t start_of(neighbours n, size_t row) {
    const size_t bound = bound_at(n.begin, row, n.kind);
    return n.kind == SEPARATORS ? (uint16_t)(bound + 1) : bound;
}

ALWAYS_INLINE vec load_bounds(const char *bounds, size_t row, bound_kind kind, size_t lane) {
    const void *from = bounds + row * kind;
    if (kind == lane)
        return vec_load(from);
    if (kind == SEPARATORS)
        return lane == 4 ? ZMM(cvtepu16_epi32)(YMM(loadu_si256)(from))
                         : ZMM(cvtepu16_epi64)(v128_load(from));
    if (kind == OFFSETS)
        return ZMM(cvtepu32_epi64)(YMM(loadu_si256)(from));
    /* An offset that 32 bits cannot hold becomes one that is out of bounds. */
    const vec max = vec_each64(UINT32_MAX);
    const vec low_halves =
        ZMM(set_epi32)(30, 28, 26, 24, 22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 0);
    return ZMM(permutex2var_epi32)(ZMM(min_epu64)(vec_load(from), max), low_halves,
                                   ZMM(min_epu64)(vec_load((const vec *)from + 1), max));
}

/*
 * Each string's offsets from the group's first byte. They wrap round to huge values for a string
 * that starts before it.
 */
typedef struct {
    vec first, end, length;
} placement;

ALWAYS_INLINE placement place_from(vec origin, neighbours n, size_t row, size_t lane) {
    const vec begin = load_bounds(n.begin, row, n.kind, lane);
    const vec end = load_bounds(n.end, row, n.kind, lane);
    placement at;
    if (n.kind == SEPARATORS) { /* In 16 bits, since the first may be BEFORE_WINDOW. */
        at.first = ZMM(sub_epi16)(begin, origin);
        at.end =
            ZMM(sub_epi16)(ZMM(sub_epi16)(end, origin), lane == 4 ? vec_each32(1) : vec_each64(1));
    } else {
        at.first = ZMM(sub_epi32)(begin, origin);
        at.end = ZMM(sub_epi32)(end, origin);
    }
    at.length = ZMM(sub_epi32)(at.end, at.first);
    return at;
}

ALWAYS_INLINE placement place_group(neighbours n, size_t row, size_t lane) {
    const uint32_t bound = (uint32_t)bound_at(n.begin, row, n.kind);
    return place_from(lane == 4 ? vec_each32(bound) : vec_each64(bound), n, row, lane);
}

/* Places two groups of eight in one vector of 32-bit lanes, which is enough to find the maxima. */
ALWAYS_INLINE placement place_two_groups(neighbours n, size_t row) {
    const vec firsts = ZMM(set_epi32)(8, 8, 8, 8, 8, 8, 8, 8, 0, 0, 0, 0, 0, 0, 0, 0);
    return place_from(ZMM(permutexvar_epi32)(firsts, load_bounds(n.begin, row, n.kind, 4)), n, row,
                      4);
}

/* A block's max length, and its max offset within a group, lane by lane. */
typedef struct {
    vec length, reach;
} block_maxima;

ALWAYS_INLINE block_maxima find_maxima(neighbours n, size_t lane) {
    block_maxima max;
    UNROLLED
    for (size_t row = 0; row < BLOCK_ROWS; row += LANES) {
        const placement at = lane == 4 ? place_group(n, row, 4) : place_two_groups(n, row);
        const vec reach = n.kind == SEPARATORS ? at.end : ZMM(max_epu32)(at.first, at.end);
        max.length = row ? ZMM(max_epu32)(max.length, at.length) : at.length;
        max.reach = row ? ZMM(max_epu32)(max.reach, reach) : reach;
    }
    return max;
}

ALWAYS_INLINE bool fits_size(block_maxima max, size_t length, size_t size) {
    return !(ZMM(cmpgt_epu32_mask)(max.length, vec_each32((uint32_t)length)) |
             ZMM(cmpgt_epu32_mask)(max.reach, vec_each32((uint32_t)(size * sizeof(vec)))));
}

/*
 * Whether MAX_LOADED bytes are readable from each group's start. With fits_size, that puts every
 * string in bounds.
 */
ALWAYS_INLINE bool may_load(neighbours n, size_t lane) {
    size_t last = start_of(n, BLOCK_ROWS - sizeof(vec) / lane);
    if (n.kind != SEPARATORS) { /* Separators ascend, so their last group is enough. */
        UNROLLED
        for (size_t row = 0; row < BLOCK_ROWS; row += sizeof(vec) / lane)
            last = max_size(last, start_of(n, row));
    }
    return last <= n.last_start;
}

/* ---- Digits ---- */

typedef struct {
    vec text[MAX_VECTORS];
    size_t size;
    vec ends, digit_counts; /* Each in every byte of its lane. */
    vec largest;            /* The max digit so far: above 9 where there is junk. */
} digit_picker;

ALWAYS_INLINE digit_picker load_group(const char *text, size_t size) {
    digit_picker p = {.size = size, .largest = vec_each32(0)};
    UNROLLED
    for (size_t i = 0; i < size; i++)
        p.text[i] = vec_load(text + i * sizeof(vec));
    return p;
}

ALWAYS_INLINE vec pick(const digit_picker *p, vec index) {
    if (p->size == 1)
        return ZMM(permutexvar_epi8)(index, p->text[0]);
    const vec of_two = ZMM(permutex2var_epi8)(p->text[0], index, p->text[1]);
    return p->size == 2
               ? of_two
               : ZMM(mask_permutexvar_epi8)(of_two, ZMM(movepi8_mask)(index), index, p->text[2]);
}

/* Each lane's lowest byte in all of its bytes. */
ALWAYS_INLINE vec spread(vec v, size_t lane) {
    const int64_t second = lane == 4 ? INT64_C(0x0404040400000000) : 0;
    const int64_t upper = second + (int64_t)EACH_BYTE(8);
    return ZMM(shuffle_epi8)(v, ZMM(set4_epi64)(upper, second, upper, second));
}

/* The value of each four digits. `places` counts their bytes from the string's end, from 1. */
ALWAYS_INLINE vec fold_picked(digit_picker *p, vec picked, vec places, bool is_first) {
    const vec digits =
        ZMM(maskz_sub_epi8)(ZMM(cmple_epu8_mask)(places, p->digit_counts), picked, needle_of('0'));
    p->largest = is_first ? digits : ZMM(max_epu8)(p->largest, digits);
    return ZMM(madd_epi16)(ZMM(maddubs_epi16)(digits, ZMM(set1_epi16)(1 << 8 | 10)),
                           vec_each32(1 << 16 | 100));
}

ALWAYS_INLINE vec fold_places(digit_picker *p, vec places, bool is_first) {
    return fold_picked(p, pick(p, ZMM(sub_epi8)(p->ends, places)), places, is_first);
}

ALWAYS_INLINE uint32_t places_of_quad(size_t quad) {
    return UINT32_C(0x01020304) + (uint32_t)EACH_BYTE(4 * quad);
}

ALWAYS_INLINE vec junk_of(const digit_picker *p) {
    return ZMM(subs_epu8)(p->largest, needle_of(9));
}

/* ---- Groups. Each returns a bit for each row that it accepts. ---- */

ALWAYS_INLINE uint16_t convert_sixteen(const char *text, placement at, size_t size, char *to,
                                       integer_type type) {
    const vec zero = vec_each32(0);
    digit_picker p = load_group(text, size);
    const uint16_t negative =
        !is_signed(type)
            ? 0
            : ZMM(cmpeq_epi32_mask)(ZMM(and_si512)(pick(&p, at.first), vec_each32(0xFF)),
                                    vec_each32('-'));
    const vec digit_count = ZMM(mask_sub_epi32)(at.length, negative, at.length, vec_each32(1));
    p.ends = spread(at.end, 4);
    p.digit_counts = spread(digit_count, 4);

    uint16_t accepted = ZMM(cmpgt_epi32_mask)(digit_count, zero);
    vec value = fold_places(&p, vec_each32(places_of_quad(0)), true);
    if (size > 1)
        value = ZMM(dpwssd_epi32)(value, fold_places(&p, vec_each32(places_of_quad(1)), false),
                                  vec_each32(10000));
    if (size > 2) { /* With the top digits in range, only an unsigned sum can still wrap. */
        const vec top = fold_places(&p, vec_each32(places_of_quad(2)), false), rest = value;
        accepted = ZMM(mask_cmple_epu32_mask)(accepted, top,
                                              vec_each32((uint32_t)(type_max(type) / 100000000)));
        value = ZMM(add_epi32)(rest, ZMM(mullo_epi32)(top, vec_each32(100000000)));
        if (!is_signed(type))
            accepted = ZMM(mask_cmple_epu32_mask)(accepted, rest, value);
    }
    accepted = ZMM(mask_testn_epi32_mask)(accepted, junk_of(&p), junk_of(&p));
    if (is_signed(type) && 4 * size >= type_digits(type)) {
        const uint32_t max = (uint32_t)type_max(type);
        accepted = ZMM(mask_cmple_epu32_mask)(
            accepted, value, ZMM(mask_mov_epi32)(vec_each32(max), negative, vec_each32(max + 1)));
    }

    value = ZMM(maskz_mov_epi32)(accepted, ZMM(mask_sub_epi32)(value, negative, zero, value));
    if (type_size(type) == 2) {
        YMM(storeu_si256)((void *)to, ZMM(cvtepi32_epi16)(value));
    } else if (type_size(type) == 4) {
        vec_store(to, value);
    } else {
        vec_store(to, ZMM(cvtepi32_epi64)(ZMM(castsi512_si256)(value)));
        vec_store(to + sizeof(vec), ZMM(cvtepi32_epi64)(ZMM(extracti64x4_epi64)(value, 1)));
    }
    return accepted;
}

ALWAYS_INLINE vec places_of_quads(size_t low_half, size_t high_half) {
    return vec_each64((uint64_t)places_of_quad(high_half) << 32 | places_of_quad(low_half));
}

/*
 * A quad is four digits, and quad 0 is the last four. The picks are paired so that one multiply-add
 * joins quads 2 and 3 in a lane's low half, where the next multiplication wants them, and quads 0
 * and 1 in its high half. Quad 4 shares its pick with the first byte.
 */
ALWAYS_INLINE uint8_t convert_eight(const char *text, placement at, size_t size, char *to,
                                    integer_type type) {
    enum { FIVE_TO_THE_6 = 15625, FIVE_TO_THE_10 = 9765625 }; /* With 2^16, they make 10^16. */
    const vec zero = vec_each64(0);
    digit_picker p = load_group(text, size);
    p.ends = spread(at.end, 8);
    const vec top_places = places_of_quads(5, 4);
    const vec first_and_top =
        pick(&p, size > 2 ? ZMM(mask_sub_epi8)(at.first, UINT64_C(0xF0F0F0F0F0F0F0F0), p.ends,
                                               top_places)
                          : at.first);
    const uint8_t negative =
        !is_signed(type) ? 0
                         : ZMM(cmpeq_epi64_mask)(ZMM(and_si512)(first_and_top, vec_each64(0xFF)),
                                                 vec_each64('-'));
    const vec digit_count = ZMM(mask_sub_epi64)(at.length, negative, at.length, vec_each64(1));
    p.digit_counts = spread(digit_count, 8);

    uint8_t accepted = ZMM(cmpgt_epi64_mask)(digit_count, zero);
    const vec fours = fold_places(&p, places_of_quads(2, 0), true);
    const vec eights =
        ZMM(dpwssd_epi32)(fours, fold_places(&p, places_of_quads(3, 1), false), vec_each32(10000));
    vec value =
        ZMM(add_epi64)(ZMM(mul_epu32)(eights, vec_each64(100000000)), ZMM(srli_epi64)(eights, 32));
    if (size > 2) {
        const vec top = ZMM(srli_epi64)(fold_picked(&p, first_and_top, top_places, false), 32),
                  rest = value;
        const vec scaled = ZMM(mul_epu32)(ZMM(madd_epi16)(top, vec_each32(FIVE_TO_THE_6)),
                                          vec_each64(FIVE_TO_THE_10));
        value = ZMM(add_epi64)(value, ZMM(slli_epi64)(scaled, 16));
        accepted = ZMM(mask_cmple_epu64_mask)(
            accepted, top, vec_each64(type_max(type) / UINT64_C(10000000000000000)));
        accepted =
            !is_signed(type)
                ? ZMM(mask_cmple_epu64_mask)(accepted, rest, value)
                : ZMM(mask_cmple_epu64_mask)(accepted, value,
                                             ZMM(mask_mov_epi64)(vec_each64(INT64_MAX), negative,
                                                                 vec_each64((uint64_t)INT64_MIN)));
    }
    accepted = ZMM(mask_testn_epi64_mask)(accepted, junk_of(&p), junk_of(&p));
    vec_store(to,
              ZMM(maskz_mov_epi64)(accepted, ZMM(mask_sub_epi64)(value, negative, zero, value)));
    return accepted;
}

/* ---- Blocks ---- */

ALWAYS_INLINE bool convert_groups(neighbours n, size_t lane, size_t size, char *values,
                                  uint64_t *accepted, integer_type type) {
    UNROLLED
    for (size_t row = 0; row < BLOCK_ROWS; row += sizeof(vec) / lane) {
        const char *text = n.data + start_of(n, row);
        const placement at = place_group(n, row, lane);
        if (lane == 4) {
            const uint16_t bits =
                convert_sixteen(text, at, size, values + row * type_size(type), type);
            memcpy((char *)accepted + row / 8, &bits, sizeof bits);
        } else {
            UNROLLED
            for (size_t i = 0; i < size; i++)
                __builtin_prefetch(address_from(text, (ptrdiff_t)(n.ahead + i * sizeof(vec))));
            ((uint8_t *)accepted)[row / 8] =
                convert_eight(text, at, size, values + row * type_size(type), type);
        }
    }
    return true;
}

/*
 * As the column table's `convert`, but returns false if a string is too long or too far from its
 * neighbours.
 */
ALWAYS_INLINE bool convert_block(neighbours n, char *values, uint64_t *accepted,
                                 integer_type type) {
    /* If the block's total length shows that its values are long, skip the 32-bit lanes. */
    const size_t len = bound_at(n.end, BLOCK_ROWS - 1, n.kind) - start_of(n, 0);
    if (type_size(type) < 8 || len <= BLOCK_ROWS * 8) {
        if (!may_load(n, 4))
            return false;
        const block_maxima max = find_maxima(n, 4);
        if (fits_size(max, 4, 1))
            return convert_groups(n, 4, 1, values, accepted, type);
        if (fits_size(max, 8, 2))
            return convert_groups(n, 4, 2, values, accepted, type);
        if (type_size(type) < 8)
            return fits_size(max, n.limit, 3) && convert_groups(n, 4, 3, values, accepted, type);
    }

    if (!may_load(n, 8))
        return false;
    const block_maxima max = find_maxima(n, 8);
    if (fits_size(max, 16, 2))
        return convert_groups(n, 8, 2, values, accepted, type);
    return fits_size(max, n.limit, 3) && convert_groups(n, 8, 3, values, accepted, type);
}

/* Returns how many of the blocks it has converted, in data[0..len). */
ALWAYS_INLINE size_t convert_blocks(neighbours n, size_t len, size_t blocks, char *values,
                                    uint64_t *accepted, integer_type type) {
    if (len < MAX_LOADED)
        return 0;
    n.last_start = (uint32_t)min_size(len, INT32_MAX) - MAX_LOADED;
    size_t done = 0;
    for (; done < blocks && convert_block(n, values, accepted + done, type); done++) {
        n.begin += BLOCK_ROWS * n.kind;
        n.end += BLOCK_ROWS * n.kind;
        values += BLOCK_ROWS * type_size(type);
    }
    return done;
}

#endif
