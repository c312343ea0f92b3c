/* <pgint/compat.h> after the server's headers, run inside the postgres executable by pgint-host. */
#include "postgres.h"

#include "nodes/miscnodes.h"
#include "utils/memutils.h"

#include <pgint/compat.h>

#ifndef pg_strtoint32
#error "the names below would be the server's own"
#endif

static int failures;

static void check(bool holds, const char *what) {
    if (!holds)
        (void)fprintf(stderr, "failed: %s\n", what);
    failures += !holds;
}

static bool is_error(const ErrorData *error, int code, const char *message) {
    return error && error->sqlerrcode == code && strcmp(error->message, message) == 0;
}

static ErrorData *error_of_hard_form(const char *s) {
    ErrorData *volatile error = NULL;
    PG_TRY();
    { pg_strtoint16(s); }
    PG_CATCH();
    {
        MemoryContextSwitchTo(TopMemoryContext);
        error = CopyErrorData();
        FlushErrorState();
    }
    PG_END_TRY();
    return error;
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    MemoryContextInit();
    ErrorSaveContext soft = {.type = T_ErrorSaveContext, .details_wanted = true};

    check(pg_strtoint16("-0x8000") == INT16_MIN && pg_strtoint32(" 1_000 ") == 1000 &&
              pg_strtoint64_safe("9223372036854775807", (Node *)&soft) == INT64_MAX &&
              !soft.error_occurred,
          "values");
    check(pg_strtoint32_safe("12.5", (Node *)&soft) == 0 && soft.error_occurred &&
              is_error(soft.error_data, ERRCODE_INVALID_TEXT_REPRESENTATION,
                       "invalid input syntax for type integer: \"12.5\""),
          "a soft error fills the ErrorSaveContext");
    check(is_error(error_of_hard_form("40000"), ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE,
                   "value \"40000\" is out of range for type smallint"),
          "a hard error is thrown");
    return failures;
}
