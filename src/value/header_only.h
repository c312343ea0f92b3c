/*
 * The source of pgint_values.h, which scripts/amalgamate --values builds: the calls for one
 * integer, on the one kernel that the compiler's flags allow. The script makes every function
 * static.
 */
#include "../base/status.c"
#include "../general/integer.c"
#include "../kernel/constants.c"
#include "../kernel/plain_decimal.h"

#if (defined(__x86_64__) || defined(__i386__)) && defined(__SSE4_1__)
#include "../kernel/x86/c_strings.h"
#if defined(__AVX512BW__) && defined(__AVX512VL__)
#define PGINT_VALUES_KERNEL "avx512"
#include "../kernel/x86/masked_load.h"
#else
#define PGINT_VALUES_KERNEL "sse41"
#endif
#elif defined(__AARCH64EL__) && defined(__ARM_NEON)
#define PGINT_VALUES_KERNEL "neon"
#include "../kernel/arm/v128.h"
#else
#define PGINT_VALUES_KERNEL "scalar"
#include "../kernel/scalar/value.h"
#endif

#ifdef PGINT_KERNEL_VALUE_PRIMITIVES_H /* A vector kernel. */
#ifndef PGINT_KERNEL_X86_MASKED_LOAD_H
#include "../kernel/generic/exact_load.h"
#endif
#include "../kernel/generic/value.h"
#define DEFINE_CALL ALWAYS_INLINE pgint_status
#else
#define DEFINE_CALL static inline pgint_status
#endif

#include "../kernel/generic/value_calls.h"

ALWAYS_INLINE pgint_status scan_value(const char *s, size_t len, void *out, size_t *used,
                                      bool only_plain, integer_type type) {
    return can_read_ahead(len, type) ? scan_in_buffer(s, len, out, used, only_plain, type)
                                     : scan_alone(s, len, out, used, only_plain, type);
}

#define DEFINE_CALLS(bits)                                                                        \
    DEFINE_CALL pgint_parse_i##bits(const char *s, size_t len, int##bits##_t *out) {              \
        return parse_value(s, len, out, PGINT_I##bits);                                           \
    }                                                                                             \
    DEFINE_CALL pgint_strtoint##bits(const char *s, int##bits##_t *out) {                         \
        return parse_string(s, out, PGINT_I##bits);                                               \
    }                                                                                             \
    DEFINE_CALL pgint_scan_i##bits(const char *s, size_t len, int##bits##_t *out, size_t *used) { \
        return scan_value(s, len, out, used, false, PGINT_I##bits);                               \
    }

DEFINE_CALLS(16)
DEFINE_CALLS(32)
DEFINE_CALLS(64)

#define DEFINE_FROM_CHARS(name, c_type, type)                                                   \
    DEFINE_CALL pgint_from_chars_##name(const char *s, size_t len, c_type *out, size_t *used) { \
        return scan_value(s, len, out, used, true, type);                                       \
    }

EACH_C_INTEGER(DEFINE_FROM_CHARS)

#include "from_chars_128.c"
#include "message.c"
