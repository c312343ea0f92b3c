#include "integer.h"

#include "../base/lookup.h"

enum { NOT_A_DIGIT = 0xFF };

#define DIGIT_VALUE(unused, c)                            \
    (uint8_t)((c) >= '0' && (c) <= '9'   ? (c) - '0'      \
              : (c) >= 'a' && (c) <= 'f' ? (c) - 'a' + 10 \
              : (c) >= 'A' && (c) <= 'F' ? (c) - 'A' + 10 \
                                         : NOT_A_DIGIT)

static const uint8_t digit_values[256] = {TABLE_256(DIGIT_VALUE, 0)};

/* The text still to read. A C string has no `end`: its NUL stops every loop below. */
typedef struct {
    const char *at;
    const char *end;
    bool terminated;
} cursor;

/* A number that has been read, before it is checked against its type's range. */
typedef struct {
    uint64_t magnitude;
    bool negative;
    bool too_long; /* Overflowed before its last digit: a range error, whatever follows. */
} reading;

/* The byte `ahead` bytes on, or NUL at the end. The bytes before it must be known to exist. */
ALWAYS_INLINE unsigned peek(const cursor *text, ptrdiff_t ahead) {
    return text->terminated || LIKELY(text->at + ahead != text->end) ? (uint8_t)text->at[ahead] : 0;
}

ALWAYS_INLINE bool at_end(const cursor *text) {
    return text->terminated ? *text->at == '\0' : text->at == text->end;
}

ALWAYS_INLINE void skip_spaces(cursor *text) {
    for (unsigned c; (c = peek(text, 0)) <= ' ' && (c == ' ' || (c >= '\t' && c <= '\r'));)
        text->at++;
}

/* The base that a letter after "0" announces, or 10. */
#define BASE_AFTER_ZERO(unused, c) \
    (uint8_t)(((c) | 0x20) == 'x' ? 16 : ((c) | 0x20) == 'o' ? 8 : ((c) | 0x20) == 'b' ? 2 : 10)

static const uint8_t bases[256] = {TABLE_256(BASE_AFTER_ZERO, 0)};

/* Reads `( ["_"] digit )*`. Above `limit`, a magnitude has no room for another digit. */
ALWAYS_INLINE void read_digits(cursor *text, unsigned base, uint64_t limit, reading *n) {
    for (;; text->at++) {
        unsigned digit = digit_values[peek(text, 0)];
        if (digit >= base) {
            if (peek(text, 0) != '_' || (digit = digit_values[peek(text, 1)]) >= base)
                return;
            text->at++;
        }
        if (UNLIKELY(n->magnitude > limit))
            n->too_long = true;
        else
            n->magnitude = n->magnitude * base + digit;
    }
}

/* Reads the longest `[sign] number` at the cursor; false if none starts there. */
ALWAYS_INLINE bool read_number(cursor *text, pgint_type type, reading *n) {
    static const uint64_t tenths[INTEGER_TYPES] = {INT16_MAX / 10, INT32_MAX / 10, INT64_MAX / 10};
    const unsigned sign = peek(text, 0);
    *n = (reading){.negative = sign == '-'};
    text->at += opaque((sign == '-') | (sign == '+'));

    const unsigned first = peek(text, 0);
    if (first - '0' > 9)
        return false;

    /* The base is looked up, not branched on, since a mixed column would mispredict it. */
    const unsigned base = bases[peek(text, 1) & (unsigned)-opaque(first == '0')];
    uint64_t decimal_limit = tenths[type_index(type)];
    uint64_t other_limit = UINT64_C(1) << (8 * type - 1 - lowest_bit(base));
    HIDE(decimal_limit);
    HIDE(other_limit);
    const char *start = text->at += 2 * opaque(base != 10);
    read_digits(text, base, base == 10 ? decimal_limit : other_limit, n);
    if (UNLIKELY(text->at == start)) /* No digit follows the prefix, so the number is its "0". */
        text->at--;
    return true;
}

ALWAYS_INLINE pgint_status fail(pgint_status status, void *out, integer_type type) {
    store_integer(out, 0, 0, type);
    return status;
}

ALWAYS_INLINE pgint_status store_number(const reading *n, void *out, integer_type type) {
    if (n->too_long || !fits_type(n->magnitude, n->negative, type))
        return fail(PGINT_ERR_RANGE, out, type);
    store_integer(out, 0, with_sign(n->magnitude, n->negative), type);
    return PGINT_OK;
}

/*
 * PostgreSQL gives up on a number as soon as one more digit cannot fit, but tests the last digit
 * only after it has looked at the rest. So for int4, "2147483648x" is a syntax error and
 * "2147483650x" is out of range.
 */
ALWAYS_INLINE pgint_status parse_whole(cursor text, void *out, pgint_type type) {
    ASSUME(type >= PGINT_I16 && type <= PGINT_I64); /* Signed, and not one byte. */
    reading n;
    skip_spaces(&text);
    if (!read_number(&text, type, &n))
        return fail(PGINT_ERR_SYNTAX, out, type);
    if (!at_end(&text)) {
        skip_spaces(&text);
        if (!at_end(&text) && !n.too_long)
            return fail(PGINT_ERR_SYNTAX, out, type);
    }
    return store_number(&n, out, type);
}

pgint_status pgint_general_parse(const char *s, size_t len, void *out, pgint_type type) {
    if (len == 0)
        return fail(PGINT_ERR_SYNTAX, out, type);
    return parse_whole((cursor){.at = s, .end = s + len}, out, type);
}

pgint_status pgint_general_strtoint(const char *s, void *out, pgint_type type) {
    return parse_whole((cursor){.at = s, .terminated = true}, out, type);
}

pgint_status pgint_general_scan(const char *s, size_t len, void *out, size_t *used,
                                pgint_type type) {
    reading n;
    cursor text = {.at = s, .end = len ? s + len : s};
    if (len == 0 || !read_number(&text, type, &n)) {
        *used = 0;
        return fail(PGINT_ERR_SYNTAX, out, type);
    }
    *used = (size_t)(text.at - s);
    return store_number(&n, out, type);
}

pgint_status pgint_general_from_chars(const char *s, size_t len, void *out, size_t *used,
                                      integer_type type) {
    reading n = {.negative = len && starts_negative(s, type)};
    size_t at = n.negative;
    for (unsigned digit; at < len && (digit = digit_values[(uint8_t)s[at]]) < 10; at++)
        if (UNLIKELY(__builtin_mul_overflow(n.magnitude, 10, &n.magnitude) ||
                     __builtin_add_overflow(n.magnitude, digit, &n.magnitude)))
            n.too_long = true;
    *used = at > n.negative ? at : 0;
    return *used ? store_number(&n, out, type) : fail(PGINT_ERR_SYNTAX, out, type);
}
