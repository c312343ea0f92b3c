/* What every kernel knows of the plain decimals that it accepts: `["-"] digit+`, within the type.
 */
#ifndef PGINT_KERNEL_PLAIN_DECIMAL_H
#define PGINT_KERNEL_PLAIN_DECIMAL_H

#include "../base/integer.h"

/* From this length on, `scan` loads without a look at it: a first byte, and three words. */
enum { KERNEL_SCAN_MIN = 25 };

ALWAYS_INLINE bool is_digit_count(size_t digits, integer_type type) {
    return digits - 1 < type_digits(type);
}

/* One test that covers "_" and the base letters, and none of the usual separators. */
ALWAYS_INLINE bool may_continue_number(size_t byte) {
    return byte >= 'B' && byte <= 'x';
}

#endif
