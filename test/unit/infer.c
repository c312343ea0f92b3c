/* The rule of inference, by example. */
#include "repeated.h"
#include "spies.h"

static pgint_evidence evidence_of(const char *values) {
    const pgint_strings in = repeated(values, MAX_REPEATED);
    pgint_evidence evidence = {0};
    reset_spies();
    pgint_column_infer(&in, &evidence);
    return evidence;
}

static void check_types(const char *const cases[][2], size_t count, size_t max_weighed) {
    FOR_EACH_KERNEL (k)
        for (size_t i = 0; i < count; i++) {
            const pgint_evidence evidence = evidence_of(cases[i][0]);
            const char *found = name_of(pgint_inferred_type(&evidence, PGINT_DMY, NULL));
            CHECK(strcmp(found, cases[i][1]) == 0, "%s: %s is %s", pgint_kernel(), cases[i][0],
                  found);
            CHECK(spied.weighed_values <= max_weighed, "%s: %s is slow", pgint_kernel(),
                  cases[i][0]);
        }
}

Test(infer, leaves_all_but_the_first_block_to_the_kernels) {
    static const char *const cases[][2] = {
        {"0|-7|2147483647", "int4"},
        {"1|-2147483649|9223372036854775807", "int8"},
        {"1|9223372036854775808", "numeric(38,0)"},
        {"19.99|-0.5|3|.25", "numeric(18,2)"},
        {"0.5|1234567890123456789.25", "numeric(38,2)"},
        {"true|FALSE", "bool"},
        {"True", "bool"},
        {"t|f", "bool"},
        {"Y|n", "bool"},
        {"yes|no", "bool"},
        {"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "uuid"},
        {"09:30|23:59:59.5", "time"},
        {"2026-01-31", "date"},
        {"31.01.2026|1/2/2026", "date"},
        {"01/02/2026", "date"},
        {"2026-01-31|2026-01-31 09:30:00.123456000", "timestamp"},
        {"2026-01-31T09:30:00Z|2026-01-31 09:30:00-05", "timestamptz"},
        {"2026-01-31 09:30:00 UTC", "timestamptz"},
        {"F", "text"},
        {"NO", "text"},
        {"007|1", "text"},
        {"1|a", "text"}};
    check_types(cases, COUNT_OF(cases), 64);
}

Test(infer, chooses_a_type_only_if_nothing_is_lost) {
    static const char *const cases[][2] = {{"1|0x1F", "text"},
                                           {"1|7712e41", "text"},
                                           {"1|1e5", "text"},
                                           {"1|+1", "text"},
                                           {"1|1_000", "text"},
                                           {"1|1.", "text"},
                                           {"1|", "text"},
                                           {" 1|2 ", "int4"},
                                           {"1.5|1e5", "numeric(18,1)"},
                                           {"1|1e+05", "float8"},
                                           {"1.5|NaN|-inf", "float8"},
                                           {"NaN", "text"},
                                           {"0E-8|99999999999999.99", "numeric(38,8)"},
                                           {"0E-8|98765432.12345678", "numeric(18,8)"},
                                           {"0.1|0.30000000000000004", "float8"},
                                           {"0.1|0.30000000000000005", "numeric(18,17)"},
                                           {"5e-324|1.7976931348623157e+308", "float8"},
                                           {"1.5|1e+400", "text"},
                                           {"NaN|1234567890123456.8", "float8"},
                                           {"NaN|9007199254740993", "text"},
                                           {"1234567890123456789012345678901234567890", "text"},
                                           {"t|true", "text"},
                                           {"on|off", "text"},
                                           {"a0eebc999c0b4ef8bb6d6bb9bd380a11", "text"},
                                           {"3:16", "text"},
                                           {"24:00", "text"},
                                           {"09:30:00+01", "text"},
                                           {"23:59:60", "text"},
                                           {"2026-01-31|2026-02-30", "text"},
                                           {"2026-01-31|infinity", "date"},
                                           {"31 Jan 2026", "date"},
                                           {"1.2.10", "text"},
                                           {"2026-01-31 09:30:00.1234567", "text"},
                                           {"2026-01-31 09:00-12:00", "text"},
                                           {"2026-01-31 09:30:00|2026-01-31 09:30:00Z", "text"},
                                           {"1/31/2026", "text"}};
    check_types(cases, COUNT_OF(cases), MAX_REPEATED);
}

/* The first block is weighed value by value. In a later one, the kernel must notice. */
Test(infer, heeds_one_late_value) {
    static const char *const cases[][2] = {
        {"2026-01-31 09:30:00.123456|2026-01-31 09:30:00.1234567", "text"},
        {"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11|a0eebc999c0b4ef8bb6d6bb9bd380a11", "text"},
        {"01/02/2026|13/02/2026", "date"}};
    FOR_EACH_KERNEL (k)
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            pgint_strings in = repeated(cases[i][0], MAX_REPEATED);
            int32_t begin[MAX_REPEATED], end[MAX_REPEATED];
            for (size_t row = 0; row < MAX_REPEATED; row++) {
                begin[row] = ((const int32_t *)in.begin)[row == 500];
                end[row] = ((const int32_t *)in.end)[row == 500];
            }
            in.begin = begin;
            in.end = end;
            pgint_evidence evidence = {0};
            uint32_t orders;
            pgint_column_infer(&in, &evidence);
            CHECK_TEXT(name_of(pgint_inferred_type(&evidence, PGINT_DMY, &orders)), cases[i][1]);
            CHECK(orders == (cases[i][1][0] == 'd' ? PGINT_DMY : 0), "%s", cases[i][0]);
        }
}

Test(infer, tells_which_date_orders_fit) {
    static const struct {
        const char *values;
        uint32_t orders;
    } cases[] = {{"01/02/03", PGINT_DMY | PGINT_MDY | PGINT_YMD},
                 {"01/02/2026", PGINT_DMY | PGINT_MDY},
                 {"26/1/3", PGINT_YMD},
                 {"1/02/03", PGINT_DMY | PGINT_MDY},
                 {"01/02/2026|01/13/2026|2026-01-31", PGINT_MDY},
                 {"13/01/2026|01/13/2026", 0},
                 {"01/02/2026|7", 0},
                 {"2026-01-31", 0}};
    FOR_EACH_KERNEL (k)
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            const pgint_evidence evidence = evidence_of(cases[i].values);
            uint32_t orders;
            const pgint_sql_type type = pgint_inferred_type(&evidence, 0, &orders);
            CHECK(orders == cases[i].orders && (!orders || type.oid == PGINT_SQL_TEXT), "%s",
                  cases[i].values);
        }
}

Test(infer, joins_the_evidence_of_two_threads) {
    pgint_evidence joined = evidence_of("3000000000");
    const pgint_evidence other = evidence_of("0.123456789");
    for (size_t i = 0; i < COUNT_OF(joined.words); i++)
        joined.words[i] |= other.words[i];
    CHECK_TEXT(name_of(pgint_inferred_type(&joined, 0, NULL)), "numeric(38,9)");
}
