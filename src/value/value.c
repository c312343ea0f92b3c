/*
 * Single values. Up to three digits are finished here, since they cost less than a jump to the
 * kernel would. Each entry point tests for them in the way that costs a longer value least.
 */
#include <pgint/value.h>
#include <stdatomic.h>

#include "../kernel/value_table.h"
#include "general.h"
#include "slots.h"

/* ---- The way to the kernel ---- */

static parse_function first_parse_16, first_parse_32, first_parse_64;
static strtoint_function first_strtoint_16, first_strtoint_32, first_strtoint_64;
static scan_function first_scan_16, first_scan_32, first_scan_64;

/*
 * A call pays one indirect jump through its slot. A comparison and a direct call measured no
 * faster, and ifunc does not work with musl or mingw.
 */
static struct {
    parse_function *_Atomic parse;
    strtoint_function *_Atomic strtoint;
    scan_function *_Atomic scan;
} slots[INTEGER_TYPES] = {{first_parse_16, first_strtoint_16, first_scan_16},
                          {first_parse_32, first_strtoint_32, first_scan_32},
                          {first_parse_64, first_strtoint_64, first_scan_64}};

/* A slot points to code, so there is nothing for a stronger order to publish. */
#define SLOT(type, name) atomic_load_explicit(&slots[type_index(type)].name, memory_order_relaxed)

void pgint_fill_value_slots(void) {
    const value_table table = pgint_value_table();
    for (size_t i = 0; i < INTEGER_TYPES; i++) {
        atomic_store_explicit(&slots[i].parse, table.parse[i], memory_order_relaxed);
        atomic_store_explicit(&slots[i].strtoint, table.strtoint[i], memory_order_relaxed);
        atomic_store_explicit(&slots[i].scan, table.scan[i], memory_order_relaxed);
    }
}

#define DEFINE_FIRST_CALLS(bits)                                                                \
    static pgint_status first_parse_##bits(const char *s, size_t len, void *out) {              \
        pgint_fill_value_slots();                                                               \
        return SLOT(PGINT_I##bits, parse)(s, len, out);                                         \
    }                                                                                           \
    static pgint_status first_strtoint_##bits(const char *s, void *out) {                       \
        pgint_fill_value_slots();                                                               \
        return SLOT(PGINT_I##bits, strtoint)(s, out);                                           \
    }                                                                                           \
    static pgint_status first_scan_##bits(const char *s, size_t len, void *out, size_t *used) { \
        pgint_fill_value_slots();                                                               \
        return SLOT(PGINT_I##bits, scan)(s, len, out, used);                                    \
    }

DEFINE_FIRST_CALLS(16)
DEFINE_FIRST_CALLS(32)
DEFINE_FIRST_CALLS(64)

/* ---- Short values ---- */

/* Accepts s[0..len), for a small constant len, if it is all digits. */
ALWAYS_INLINE bool accept_digits(const char *s, size_t len, void *out, pgint_type type) {
    size_t value = 0;
    UNROLLED
    for (size_t i = 0; i < len; i++) {
        const size_t digit = (size_t)(uint8_t)s[i] - '0';
        if (UNLIKELY(digit > 9))
            return false;
        value = value * 10 + digit;
    }
    store_integer(out, 0, value, type);
    return true;
}

#define THREE_LANES(first, middle, last) \
    ((uint32_t)(first) | (uint32_t)(middle) << 11 | (uint32_t)(last) << 22)

/*
 * The same for a len of 1 to 3 that is not constant, without a branch on it. The first, middle and
 * last bytes go into three lanes of a word, and one multiplication sums them in the top lane. A
 * byte that repeats another weighs nothing: "42" is 4 * 10 + 2 * 0 + 2.
 */
ALWAYS_INLINE bool accept_short(const char *s, size_t len, bool negative, void *out,
                                pgint_type type) {
    static const uint32_t weights[] = {0, THREE_LANES(1, 0, 0), THREE_LANES(1, 0, 10),
                                       THREE_LANES(1, 10, 100)};
    const uint8_t *bytes = (const uint8_t *)s;
    const uint32_t digits =
        THREE_LANES(bytes[0], bytes[len / 2], bytes[len - 1]) ^ THREE_LANES('0', '0', '0');
    if (UNLIKELY((digits + THREE_LANES(246, 246, 246)) & THREE_LANES(256, 256, 256)))
        return false;
    store_integer(out, 0, with_sign(digits * weights[len] >> 22, negative), type);
    return true;
}

ALWAYS_INLINE pgint_status parse(const char *s, size_t len, void *out, pgint_type type) {
    if (len >= KERNEL_PARSE_MIN)
        return SLOT(type, parse)(s, len, out);
    if (LIKELY(len && accept_short(s, len, false, out, type)))
        return PGINT_OK;
    if (len > 1 && s[0] == '-' && accept_short(s + 1, len - 1, true, out, type))
        return PGINT_OK;
    return pgint_general_parse(s, len, out, type);
}

ALWAYS_INLINE bool accept_short_string(const char *s, void *out, pgint_type type) {
    if (UNLIKELY(!s[0]))
        return false;
    if (UNLIKELY(!s[1]))
        return accept_digits(s, 1, out, type);
    if (!s[2])
        return accept_digits(s, 2, out, type);
    /* Digits have bit 4 and "-" has not: one comparison finds the end and turns "-12" away. */
    return UNLIKELY((uint8_t)s[3] < (s[0] & 0x10)) && !s[3] && accept_digits(s, 3, out, type);
}

ALWAYS_INLINE pgint_status strtoint(const char *s, void *out, pgint_type type) {
    if (accept_short_string(s, out, type))
        return PGINT_OK;
    return SLOT(type, strtoint)(s, out);
}

/*
 * Accepts exactly `len` digits before a separator. `shape` is the first four bytes, masked so that
 * a digit is 0x10, and a tab, newline, space or comma is 0 as nothing that continues a number is:
 *
 *     "42,7"  ->  10 10 00 10
 */
ALWAYS_INLINE bool accept_shape(const char *s, uint32_t shape, size_t len, void *out, size_t *used,
                                pgint_type type) {
    const size_t unused = 8 * (3 - len);
    const uint32_t wanted = UINT32_C(0x10101010) >> 8 >> unused;
    if (__builtin_expect(shape << unused != wanted << unused, len != 2) ||
        !accept_digits(s, len, out, type))
        return false;
    *used = len;
    return true;
}

ALWAYS_INLINE pgint_status scan(const char *s, size_t len, void *out, size_t *used,
                                pgint_type type) {
    if (UNLIKELY(len < kernel_scan_min(type)))
        return pgint_general_scan(s, len, out, used, type);
    const uint32_t shape = load32(s) & UINT32_C(0xD0D0D0D0);
    if (accept_shape(s, shape, 2, out, used, type) || accept_shape(s, shape, 3, out, used, type) ||
        accept_shape(s, shape, 1, out, used, type))
        return PGINT_OK;
    return SLOT(type, scan)(s, len, out, used);
}

#define DEFINE_VALUE_FUNCTIONS(bits)                                                               \
    pgint_status pgint_parse_i##bits(const char *s, size_t len, int##bits##_t *out) {              \
        return parse(s, len, out, PGINT_I##bits);                                                  \
    }                                                                                              \
    pgint_status pgint_strtoint##bits(const char *s, int##bits##_t *out) {                         \
        return strtoint(s, out, PGINT_I##bits);                                                    \
    }                                                                                              \
    pgint_status pgint_scan_i##bits(const char *s, size_t len, int##bits##_t *out, size_t *used) { \
        return scan(s, len, out, used, PGINT_I##bits);                                             \
    }

DEFINE_VALUE_FUNCTIONS(16)
DEFINE_VALUE_FUNCTIONS(32)
DEFINE_VALUE_FUNCTIONS(64)
