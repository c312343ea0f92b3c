/* <pgint/compat.h> outside the server, with the includer's own PGINT_RAISE. */
#include "check.h"

static char raised[128];

#define PGINT_RAISE(status, type, s) \
    pgint_value_message(raised, sizeof raised, status, type, s, strlen(s))
#include <pgint/compat.h>

Test(compat, hard_failures_go_to_the_includer) {
    cr_assert(pg_strtoint16("32768") == 0, "not zero");
    CHECK_TEXT(raised, "value \"32768\" is out of range for type smallint");
    cr_assert(pg_strtoint32_safe("1_", NULL) == 0, "not zero");
    CHECK_TEXT(raised, "invalid input syntax for type integer: \"1_\"");
    cr_assert(pg_strtoint64("") == 0, "not zero");
    CHECK_TEXT(raised, "invalid input syntax for type bigint: \"\"");
}

Test(compat, soft_failures_and_values_do_not) {
    pgint_error_context context = {0};
    raised[0] = '\0';
    cr_assert(pg_strtoint32_safe("x", &context) == 0 && pg_strtoint32("5") == 5, "wrong value");
    CHECK_TEXT(raised, "");
}
