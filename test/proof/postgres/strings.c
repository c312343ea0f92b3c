/* Compares pgint with the server's integer functions on generated strings, under pgint-host. */
#include "postgres.h"

#include "nodes/miscnodes.h"
#include "utils/builtins.h"
#include "utils/memutils.h"

#include "check/generate.h"

static void compare(pgint_type type, const char *s, size_t len, uint64_t *tally) {
    ErrorSaveContext soft = {.type = T_ErrorSaveContext, .details_wanted = true};
    const int64_t value = type == PGINT_I16   ? pg_strtoint16_safe(s, (Node *)&soft)
                          : type == PGINT_I32 ? pg_strtoint32_safe(s, (Node *)&soft)
                                              : pg_strtoint64_safe(s, (Node *)&soft);
    checking.activity = "the reference against PostgreSQL";
    const parsed expected = reference_parse(type, s, len);
    CHECK_EQUAL(expected.value, value);
    CHECK_TEXT(pgint_sqlstate(expected.status),
               soft.error_occurred ? unpack_sql_state(soft.error_data->sqlerrcode) : "00000");
    if (soft.error_occurred) {
        char message[2 * VALUE_ROOM];
        pgint_value_message(message, sizeof message, expected.status, type, s, len);
        CHECK_TEXT(message, soft.error_data->message);
    }
    FOR_EACH_KERNEL (kernel) {
        check_parsed("parse", parse_as(type, s, len), expected);
        check_parsed("strtoint", strtoint_as(type, s), expected);
    }
    tally[expected.status]++;
}

int main(int argc, char **argv) {
    const uint64_t count = argc == 2 ? strtoull(argv[1], NULL, 10) : 0;
    MemoryContextInit();
    MemoryContextSwitchTo(AllocSetContextCreate(TopMemoryContext, "case", ALLOCSET_DEFAULT_SIZES));

    uint64_t tally[PGINT_ERR_RANGE + 1] = {0};
    for (uint64_t seed = 1; seed <= count; seed++) {
        char s[VALUE_ROOM + 1];
        draft value = {s, 0, VALUE_ROOM};
        uint64_t random = checking.seed = seed;
        generate_value(&random, &value);
        s[value.len] = '\0';
        checking.input = (span){s, strlen(s)};
        FOR_EACH_TYPE (type)
            compare(type, s, checking.input.len, tally);
        MemoryContextReset(CurrentMemoryContext);
    }
    CHECK(tally[PGINT_OK] && tally[PGINT_ERR_SYNTAX] && tally[PGINT_ERR_RANGE]);
    printf("%llu strings agree in three types: %llu values, %llu syntax and %llu range errors\n",
           (unsigned long long)count, (unsigned long long)tally[PGINT_OK],
           (unsigned long long)tally[PGINT_ERR_SYNTAX], (unsigned long long)tally[PGINT_ERR_RANGE]);
    return 0;
}
