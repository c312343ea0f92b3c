/* Compiled both as C and as C++. */
#include <pgint.h>
#include <stdio.h>

#ifndef PGINT_TWO_FILES
#include <pgint/compat.h>
#endif

int main(void) {
    static const pgint_type types[] = {PGINT_I32 | PGINT_FORCE_NULL};
    int32_t value = 0;
    const pgint_status status = pgint_parse_i32("-1234567", 8, &value);
    printf("%s %d %d ", pgint_sqlstate(status), value, pg_strtoint32("0x2A"));

    /* Long enough to reach a vector kernel, whose load then reads past the array. */
    char text[] = "0000007";
    pgint_strtoint32(text, &value);
    printf("%d %s\n", value, pgint_kernel());
    return types[0] == 0;
}
