/* What pgint/typed.h promises, by example. The values and the messages are PostgreSQL 18's. */
#include "check.h"
#include "spies.h"
#include "support/sql_types.h"

// clang-format off
#define NUMERIC(p, s) {PGINT_SQL_NUMERIC, p, s}
#define TYPE(name)    {PGINT_SQL_##name, -1, 0}
#define SIZED(name, n) {PGINT_SQL_##name, n, 0}
// clang-format on

typedef struct {
    int32_t offsets[2];
    pgint_strings in;
} one_row;

static const pgint_strings *row_of(one_row *row, const char *s) {
    *row = (one_row){{0, (int32_t)strlen(s)},
                     {.count = 1,
                      .data = s,
                      .data_len = strlen(s),
                      .begin = row->offsets,
                      .end = row->offsets + 1}};
    return &row->in;
}

/* Converts `s` and prints the value: floats as their bits, and decimals as high:low e-scale. */
static pgint_status convert_and_show(pgint_sql_type type, const char *s, char shown[static 64]) {
    union {
        pgint_decimal decimal;
        int64_t i64;
        int32_t i32;
        uint8_t bytes[16];
    } value;
    memset(&value, 0x55, sizeof value);
    uint16_t scale = is_plain_numeric(type) ? 0x5555 : 0;
    uint8_t valid = 0x55, status = 0x55;
    one_row row;
    const size_t failures = convert_as(type, row_of(&row, s), &value, &scale, &valid, &status);
    CHECK(failures == (status != PGINT_OK) && valid == !failures, "%s: %s", pgint_kernel(), s);

    if (type.oid == PGINT_SQL_NUMERIC && value.decimal.high == -(int64_t)(value.decimal.low >> 63))
        (void)snprintf(shown, 64, scale ? "%" PRId64 "e-%d" : "%" PRId64,
                       (int64_t)value.decimal.low, scale);
    else if (type.oid == PGINT_SQL_NUMERIC)
        (void)snprintf(shown, 64, "%" PRId64 ":%" PRIu64, value.decimal.high, value.decimal.low);
    else if (type.oid == PGINT_SQL_FLOAT4)
        (void)snprintf(shown, 64, "%08" PRIX32, (uint32_t)value.i32);
    else if (type.oid == PGINT_SQL_FLOAT8)
        (void)snprintf(shown, 64, "%016" PRIX64, (uint64_t)value.i64);
    else if (type.oid == PGINT_SQL_UUID)
        for (size_t i = 0; i < 16; i++)
            (void)snprintf(shown + 2 * i, 3, "%02x", value.bytes[i]);
    else
        (void)snprintf(shown, 64, "%" PRId64,
                       type.oid == PGINT_SQL_BOOL   ? value.bytes[0]
                       : type.oid == PGINT_SQL_DATE ? value.i32
                                                    : value.i64);
    return status;
}

static pgint_status verdict_on(pgint_sql_type type, const char *s) {
    one_row row;
    uint8_t status = 0x55;
    const size_t failures = pgint_column_check(row_of(&row, s), &type, &status);
    CHECK(failures == (status != PGINT_OK), "%s: %s", pgint_kernel(), s);
    return status;
}

/*
 * Expects `status` from the conversion and `verdict` from pgint_column_check. A null `value` means
 * zero.
 */
static void check_row(pgint_sql_type type, const char *s, pgint_status status, pgint_status verdict,
                      const char *value) {
    FOR_EACH_KERNEL (k) {
        CHECK(verdict_on(type, s) == verdict, "%s: the verdict on \"%s\"", pgint_kernel(), s);
        if (!value_bits(type))
            continue;
        char shown[64];
        const pgint_status found = convert_and_show(type, s, shown);
        CHECK(found == status && (value ? strcmp(shown, value) == 0 : !shown[strspn(shown, "0")]),
              "%s: \"%s\" gave status %d and %s", pgint_kernel(), s, found, shown);
    }
}

Test(typed, values) {
    static const struct {
        pgint_sql_type type;
        const char *s, *value;
    } cases[] = {
        {NUMERIC(5, 2), "1.005", "101"},
        {NUMERIC(5, 2), "-1.005", "-101"},
        {NUMERIC(5, 2), "999.994", "99999"},
        {NUMERIC(5, 2), "17", "1700"},
        {NUMERIC(5, 2), "-0.001", "0"},
        {NUMERIC(5, 2), " +1_0.5e1\t", "10500"},
        {NUMERIC(5, 2), "0x1F", "3100"},
        {NUMERIC(2, -3), "98500", "99"},
        {NUMERIC(2, 5), "0.00099", "99"},
        {NUMERIC(19, 2), "92233720368547758.08", "0:9223372036854775808"},
        {NUMERIC(38, 0), "99999999999999999999999999999999999999",
         "5421010862427522170:687399551400673279"},
        {NUMERIC(38, 20), "-1", "-6:10680464442257309696"},
        {NUMERIC(0, 0), "1.50", "150e-2"},
        {NUMERIC(0, 0), "1.5e3", "1500"},
        {NUMERIC(0, 0), "-.5e-3", "-5e-4"},
        {NUMERIC(0, 0), "0e-16383", "0e-16383"},
        {TYPE(FLOAT8), "0.1", "3FB999999999999A"},
        {TYPE(FLOAT8), "-0", "8000000000000000"},
        {TYPE(FLOAT8), "0.30000000000000004", "3FD3333333333334"},
        {TYPE(FLOAT8), "9007199254740993", "4340000000000000"},
        {TYPE(FLOAT8), "9007199254740993.000000000000000000001", "4340000000000001"},
        {TYPE(FLOAT8), "1e23", "44B52D02C7E14AF6"},
        {TYPE(FLOAT8), "1.7976931348623157e308", "7FEFFFFFFFFFFFFF"},
        {TYPE(FLOAT8), "5e-324", "0000000000000001"},
        {TYPE(FLOAT8), "0x1.8p1", "4008000000000000"},
        {TYPE(FLOAT8), "-Infinity", "FFF0000000000000"},
        {TYPE(FLOAT8), "NaN", "7FF8000000000000"},
        {TYPE(FLOAT4), "0.1", "3DCCCCCD"},
        {TYPE(FLOAT4), "3.4028235e38", "7F7FFFFF"},
        /*
         * Rounding these three to a double first would make the bits end in E, 0 and 6. The last
         * has 16 bytes.
         */
        {TYPE(FLOAT4), "7.038531e-26", "15AE43FD"},
        {TYPE(FLOAT4), "8.000000476837159", "41000001"},
        {TYPE(FLOAT4), "8.00000524520874", "41000005"},
        {TYPE(DATE), "1970-01-01", "0"},
        {TYPE(DATE), "0001-01-01", "-719162"},
        {TYPE(DATE), "9999-12-31", "2932896"},
        {TYPE(DATE), "2000-02-29T23:59:59-08:00", "11016"},
        {TYPE(DATE), "2000/2/29", "11016"},
        {TYPE(DATE), "20000229", "11016"},
        {TYPE(TIME), "01:02", "3720000000"},
        {TYPE(TIME), "23:59:59.5+02", "86399500000"},
        {TYPE(TIME), "24:00:00", "86400000000"},
        {TYPE(TIME), "00:00:00.0000025", "2"},
        {SIZED(TIME, 0), "23:59:59.5", "86400000000"},
        {TYPE(TIMESTAMP), "2026-01-31", "1769817600000000"},
        {TYPE(TIMESTAMP), "2026-01-31 23:59:60", "1769904000000000"},
        {TYPE(TIMESTAMP), "2026-01-31T00:00:00.123456789+09", "1769817600123457"},
        {SIZED(TIMESTAMP, 0), "2000-01-01 00:00:00.5", "946684801000000"},
        {SIZED(TIMESTAMP, 0), "1999-12-31 23:59:59.5", "946684799000000"},
        {TYPE(TIMESTAMPTZ), "2026-01-31T00:00:00Z", "1769817600000000"},
        {TYPE(TIMESTAMPTZ), "2026-01-31 05:45:00+05:45", "1769817600000000"},
        {TYPE(TIMESTAMPTZ), "2026-01-30 20:30:00 -0330", "1769817600000000"},
        {SIZED(TIMESTAMPTZ, 0), "2000-01-01 00:59:59.5+01", "946684799000000"},
        {TYPE(BOOL), "t", "1"},
        {TYPE(BOOL), "FALSE", "0"},
        {TYPE(BOOL), " Ye ", "1"},
        {TYPE(BOOL), "of", "0"},
        {TYPE(UUID), "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "a0eebc999c0b4ef8bb6d6bb9bd380a11"},
        {TYPE(UUID), "{A0EE-BC999C0B4EF8BB6D6BB9BD38-0A11}", "a0eebc999c0b4ef8bb6d6bb9bd380a11"},
        {SIZED(VARCHAR, 2), "\xC3\xA9\xE2\x82\xAC   ", ""},
        {SIZED(VARCHAR, 0), "of any length", ""},
        {TYPE(TEXT), "", ""},
        {TYPE(INT2), "-32_768", ""},
    };
    reset_spies();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_row(cases[i].type, cases[i].s, PGINT_OK, PGINT_OK, cases[i].value);
    cr_assert(spied.allocations == 0, "%zu allocations", spied.allocations);
}

Test(typed, errors) {
    static const struct {
        pgint_sql_type type;
        const char *s, *sqlstate, *message;
    } cases[] = {
        {NUMERIC(5, 2), "999.995", "22003", "numeric field overflow"},
        {NUMERIC(5, 2), "Infinity", "22003", "numeric field overflow"},
        {NUMERIC(0, 0), "1e131072", "22003", "value overflows numeric format"},
        {NUMERIC(0, 0), "1,5", "22P02", "invalid input syntax for type numeric: \"1,5\""},
        {TYPE(FLOAT4), "1e39", "22003", "\"1e39\" is out of range for type real"},
        {TYPE(FLOAT8), " 1e-400x", "22003", "\"1e-400\" is out of range for type double precision"},
        {TYPE(FLOAT8), "", "22P02", "invalid input syntax for type double precision: \"\""},
        {TYPE(DATE), "1900-02-29", "22008", "date/time field value out of range: \"1900-02-29\""},
        {TYPE(DATE), "0000-00-00", "22008", "date/time field value out of range: \"0000-00-00\""},
        {TYPE(DATE), "n/a", "22007", "invalid input syntax for type date: \"n/a\""},
        {TYPE(TIME), "24:00:01", "22008", "date/time field value out of range: \"24:00:01\""},
        {TYPE(TIME), "12:00:00+16", "22009",
         "time zone displacement out of range: \"12:00:00+16\""},
        {TYPE(TIMESTAMP), "", "22007", "invalid input syntax for type timestamp: \"\""},
        {TYPE(TIMESTAMPTZ), "NULL", "22007",
         "invalid input syntax for type timestamp with time zone: \"NULL\""},
        {TYPE(BOOL), "o", "22P02", "invalid input syntax for type boolean: \"o\""},
        {TYPE(UUID), "a0eebc99", "22P02", "invalid input syntax for type uuid: \"a0eebc99\""},
        {SIZED(VARCHAR, 2), "abc", "22001", "value too long for type character varying(2)"},
        {SIZED(CHAR, 1), " a", "22001", "value too long for type character(1)"},
        {TYPE(INT2), "32768", "22003", "value \"32768\" is out of range for type smallint"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const pgint_status status = verdict_on(cases[i].type, cases[i].s);
        CHECK_TEXT(pgint_sqlstate(status), cases[i].sqlstate);
        check_row(cases[i].type, cases[i].s, status, status, NULL);
        char message[100];
        pgint_typed_message(message, sizeof message, &cases[i].type, cases[i].s,
                            strlen(cases[i].s));
        CHECK_TEXT(message, cases[i].message);
    }
}

Test(typed, what_only_a_server_can_judge_or_hold_is_undecided) {
    static const struct {
        pgint_sql_type type;
        pgint_status verdict;
        const char *s;
    } cases[] = {
        {TYPE(DATE), PGINT_UNDECIDED, "01/02/03"},
        {TYPE(DATE), PGINT_UNDECIDED, "today"},
        {TYPE(DATE), PGINT_UNDECIDED, "0044-03-15 BC"},
        {TYPE(TIME), PGINT_UNDECIDED, "1:30 PM"},
        {TYPE(TIMESTAMPTZ), PGINT_UNDECIDED, "2026-01-31 12:00:00 Europe/Paris"},
        {TYPE(FLOAT8), PGINT_UNDECIDED, "NaN(1)"},
        {SIZED(TEXT + 1, 0), PGINT_UNDECIDED, "1"},
        {TYPE(TIMESTAMP), PGINT_OK, "-infinity"},
        {NUMERIC(5, 2), PGINT_OK, "NaN"},
        {NUMERIC(0, 0), PGINT_OK, "1e38"},
        {NUMERIC(60, 30), PGINT_OK, "100000000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_row(cases[i].type, cases[i].s, PGINT_UNDECIDED, cases[i].verdict, NULL);
        CHECK(pgint_typed_message(NULL, 0, &cases[i].type, cases[i].s, strlen(cases[i].s)) == 0,
              "%s has a message", cases[i].s);
    }
}

Test(typed, a_decimal_overflows_at_just_its_precision_however_it_is_scaled) {
    static const char nines[] = "9999999999999999999999999999999999999999";
    static const char zeros[] = "0000000000000000000000000000000000000000";
    FOR_EACH_KERNEL (k)
        for (int precision = 1; precision <= 38; precision++)
            for (int scale = 0; scale <= precision && scale <= 4; scale++)
                for (int written = 0; written <= scale + 1; written++) {
                    const pgint_sql_type type = NUMERIC(precision, scale);
                    char s[96];
                    (void)snprintf(s, sizeof s, "1%.*s.%.*s", precision - scale, zeros, written,
                                   zeros);
                    CHECK(verdict_on(type, s) == PGINT_ERR_RANGE, "%s: %s", pgint_kernel(), s);
                    (void)snprintf(s, sizeof s, "0%.*s.%.*s", precision - scale, nines, written,
                                   nines);
                    CHECK(verdict_on(type, s) == (written > scale ? PGINT_ERR_RANGE : PGINT_OK),
                          "%s: %s", pgint_kernel(), s);
                }
}

Test(typed, a_local_time_is_kept_unrounded) {
    const pgint_sql_type type = SIZED(TIMESTAMPTZ, 0);
    check_row(type, "2026-01-31 00:00:00.75", PGINT_LOCAL_TIME, PGINT_OK, "1769817600750000");
    check_row(type, " 2026-1-31", PGINT_LOCAL_TIME, PGINT_OK, "1769817600000000");
}

/* The short month keeps these from the kernels. */
Test(typed, the_general_parser_rounds_halves_away_from_2000) {
    const pgint_sql_type type = SIZED(TIMESTAMP, 0);
    check_row(type, "1985-1-01 00:00:00.5", PGINT_OK, PGINT_OK, "473385600000000");
    check_row(type, "2015-1-01 00:00:00.5", PGINT_OK, PGINT_OK, "1420070401000000");
}

Test(typed, a_type_that_cannot_be_is_misuse) {
    static const pgint_sql_type types[] = {NUMERIC(-1, 0), NUMERIC(1001, 0), NUMERIC(5, 1001),
                                           NUMERIC(5, -1001), SIZED(VARCHAR, -1)};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        check_row(types[i], "0", PGINT_ERR_USAGE, PGINT_ERR_USAGE, NULL);
}

Test(typed, no_rows_need_no_memory) {
    static const pgint_sql_type types[] = {NUMERIC(0, 0), TYPE(BOOL), TYPE(DATE)};
    const pgint_strings none = {0};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        cr_assert(convert_as(types[i], &none, NULL, NULL, NULL, NULL) == 0 &&
                  pgint_column_check(&none, &types[i], NULL) == 0);
}

Test(typed, a_message_is_cut_to_fit) {
    const pgint_sql_type type = NUMERIC(1, 0);
    char message[8];
    cr_assert(pgint_typed_message(message, sizeof message, &type, BYTES("10")) == 22);
    CHECK_TEXT(message, "numeric");
}
