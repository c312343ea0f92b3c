/*
 * What an instruction set supplies, so that generic/value.h runs on it. Its header defines the
 * types `v128` and `v128_ends`, includes this one, and then defines the functions. Those of the
 * last section may be in files of their own.
 */
#ifndef PGINT_KERNEL_VALUE_PRIMITIVES_H
#define PGINT_KERNEL_VALUE_PRIMITIVES_H

#include "../base/integer.h"
#include "constants.h"

/* 64 if the word is 0, without a branch. */
ALWAYS_INLINE size_t trailing_zeros(uint64_t word);

ALWAYS_INLINE v128 v128_load(const void *from);
/* Byte i becomes text[order[i]], or 0 if order[i] is 0x80. */
ALWAYS_INLINE v128 v128_shuffle(v128 text, const uint8_t *order);
/* Digits become 0 to 9, and every other byte something greater. */
ALWAYS_INLINE v128 v128_digit_values(v128 text);
ALWAYS_INLINE v128 v128_and(v128 a, v128 b);
ALWAYS_INLINE v128 v128_max(v128 a, v128 b);

/* These three take digit values. The last two return 16 if there is no such byte. */
ALWAYS_INLINE bool v128_all_digits(v128 values);
ALWAYS_INLINE size_t v128_first_non_digit(v128 values);
ALWAYS_INLINE size_t v128_first_point(v128 values);

/*
 * The value of 16 digits, negated if `negative` is 1. If `negative` is the constant 0,
 * `may_be_negative` may be false, which saves an instruction.
 */
ALWAYS_INLINE int64_t v128_fold(v128 digits, size_t negative, bool may_be_negative);
/*
 * The same for up to 24 digits, as three parts of eight. eights[0] is the last eight of `low`,
 * eights[1] its first eight, and eights[2] the last eight of `high`.
 */
ALWAYS_INLINE void v128_fold_eights(v128 high, v128 low, size_t negative, int32_t eights[3]);

/* Build a v128 for generic/exact_load.h. Each step overwrites the first and the last bytes. */
ALWAYS_INLINE v128_ends ends_of_8(uint64_t first, uint64_t last);
ALWAYS_INLINE v128_ends with_ends_of_4(v128_ends ends, uint32_t first, uint32_t last);
ALWAYS_INLINE v128 with_ends_of_2_and_1(v128_ends ends, uint16_t first, uint8_t last);

/*
 * ---- Loads that stay within bounds ----
 *
 * The digit values of s[0..count), right-aligned after zeros, reading nothing else. count is from 1
 * to `max`, which is a constant of at most 16. generic/exact_load.h supplies this from plain
 * loads.
 */
ALWAYS_INLINE v128 v128_load_digits(const char *s, size_t count, size_t max);

/*
 * The next 16 bytes of a C string. Those after its NUL are arbitrary. Returns false if it cannot
 * read them safely, and then the caller calls v128_prepare_strings.
 *
 * It must load in assembly, through opaque_address. A compiler that sees 16 bytes loaded from a
 * smaller array concludes that the two are unrelated, and drops the caller's stores to the array.
 */
ALWAYS_INLINE bool v128_load_string(const char *s, v128 *text);
ALWAYS_INLINE void v128_prepare_strings(void);

#endif
