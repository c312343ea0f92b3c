/* Both C and C++. */
#include <pgint.h>
#include <pgint/compat.h>
#include <stdio.h>

int main(void) {
    int32_t value = 0;
    const pgint_status status = pgint_parse_i32("-1234567", 8, &value);
    pgint_reader_free(NULL);
    printf("%s %d %d %s\n", pgint_sqlstate(status), (int)value, (int)pg_strtoint32("0x2A"),
           pgint_kernel());
    return 0;
}
