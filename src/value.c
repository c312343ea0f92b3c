/*
 * Single values. The very shortest are finished here, where they cost less than a jump to the
 * kernel; the test for them is on length alone, so a random sign does not upset its prediction.
 */
#include <pgint/value.h>

#include "general.h"
#include "kernel/kernel.h"
#include "message.h"

ALWAYS_INLINE size_t digit_at(const char *s, size_t index) {
    return (size_t)(uint8_t)s[index] - '0';
}

/* Accepts s[0..len), for len 1 or 2, if it is all digits. */
ALWAYS_INLINE bool accept_two_digits(const char *s, size_t len, void *out, pgint_type type) {
    const size_t first = digit_at(s, 0), last = digit_at(s, len - 1);
    if (UNLIKELY(first > 9 || last > 9))
        return false;
    store_integer(out, 0, first * 10 * (len - 1) + last, type);
    return true;
}

/*
 * Accepts s[0..len), for len 1 to 3, if it is a plain decimal. The first, middle and last bytes
 * are all of it, and one that repeats another weighs nothing: "42" is 4 * 10 + 2 * 0 + 2.
 */
ALWAYS_INLINE bool accept_three_bytes(const char *s, size_t len, void *out, pgint_type type) {
    static const uint8_t first_weight[] = {0, 0, 10, 100}, middle_weight[] = {0, 0, 0, 10};
    const size_t negative = opaque(s[0] == '-');
    const size_t first = digit_at(s, 0) & (negative - 1);
    const size_t middle = digit_at(s, len / 2), last = digit_at(s, len - 1);
    if (UNLIKELY(first > 9 || middle > 9 || last > 9))
        return false;
    const size_t magnitude = first * first_weight[len] + middle * middle_weight[len] + last;
    store_integer(out, 0, with_sign(magnitude, negative), type);
    return true;
}

ALWAYS_INLINE pgint_status parse(const char *s, size_t len, void *out, pgint_type type) {
    if (len >= KERNEL_PARSE_MIN)
        return active_kernel()->parse[type_index(type)](s, len, out);
    if (LIKELY(len && accept_three_bytes(s, len, out, type)))
        return PGINT_OK;
    return pgint_general_parse(s, len, out, type);
}

ALWAYS_INLINE pgint_status strtoint(const char *s, void *out, pgint_type type) {
    if (LIKELY(s[0])) {
        const size_t len = opaque(1 + (s[1] != '\0'));
        if (s[len] == '\0' && accept_two_digits(s, len, out, type))
            return PGINT_OK;
    }
    return active_kernel()->strtoint[type_index(type)](s, out);
}

ALWAYS_INLINE pgint_status scan(const char *s, size_t len, void *out, size_t *used,
                                pgint_type type) {
    if (UNLIKELY(len < kernel_scan_min(type)))
        return pgint_general_scan(s, len, out, used, type);

    /* No byte below '0' continues a number, and the usual separators are all there. */
    const size_t digits = opaque(1 + ((uint8_t)s[1] >= '0'));
    if ((uint8_t)s[digits] < '0' && accept_two_digits(s, digits, out, type)) {
        *used = digits;
        return PGINT_OK;
    }
    return active_kernel()->scan[type_index(type)](s, len, out, used);
}

#define DEFINE_VALUE_FUNCTIONS(bits)                                                           \
    pgint_status pgint_parse_i##bits(const char *s, size_t len, int##bits##_t *out) {          \
        return parse(s, len, out, PGINT_I##bits);                                              \
    }                                                                                          \
    pgint_status pgint_strtoint##bits(const char *s, int##bits##_t *out) {                     \
        return strtoint(s, out, PGINT_I##bits);                                                \
    }                                                                                          \
    pgint_status pgint_scan_i##bits(const char *s, size_t len, int##bits##_t *out, size_t *used) { \
        return scan(s, len, out, used, PGINT_I##bits);                                         \
    }

DEFINE_VALUE_FUNCTIONS(16)
DEFINE_VALUE_FUNCTIONS(32)
DEFINE_VALUE_FUNCTIONS(64)

size_t pgint_value_message(char *buf, size_t cap, pgint_status status, pgint_type type,
                           const char *s, size_t len) {
    static const char *const type_names[INTEGER_TYPES] = {"smallint", "integer", "bigint"};
    message m = message_start(buf, cap);
    if (status == PGINT_ERR_SYNTAX && is_integer(type)) {
        message_text(&m, "invalid input syntax for type ");
        message_text(&m, type_names[type_index(type)]);
        message_text(&m, ": ");
        message_quoted(&m, s, len);
    } else if (status == PGINT_ERR_RANGE && is_integer(type)) {
        message_text(&m, "value ");
        message_quoted(&m, s, len);
        message_text(&m, " is out of range for type ");
        message_text(&m, type_names[type_index(type)]);
    }
    return m.len;
}
