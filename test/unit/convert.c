/* Conversion with a type chosen at run time. The expected values are PostgreSQL 18's. */
#include "repeated.h"
#include "spies.h"

Test(type_names, are_read_as_sql_has_them) {
    static const struct {
        const char *given, *name, *arrow_format;
        size_t bits;
    } cases[] = {{"INT", "int4", "i", 32},
                 {" bigint ", "int8", "l", 64},
                 {"smallint", "int2", "s", 16},
                 {"numeric(15,2)", "numeric(15,2)", "d:15,2", 128},
                 {"Decimal ( 5 , -1 )", "numeric(5,-1)", "d:5,-1", 128},
                 {"dec(2,5)", "numeric(2,5)", "d:5,5", 128},
                 {"float(24)", "float4", "f", 32},
                 {"float(25)", "float8", "g", 64},
                 {"numeric(9)", "numeric(9,0)", "d:9,0", 128},
                 {"numeric", "numeric", "d:38,18", 128},
                 {"numeric(1000,-1000)", "numeric(1000,-1000)", "d:38,-1000", 128},
                 {"double\tprecision", "float8", "g", 64},
                 {"real", "float4", "f", 32},
                 {"boolean", "bool", "b", 1},
                 {"uuid", "uuid", "w:16", 128},
                 {"date", "date", "tdD", 32},
                 {"time(3) without time zone", "time(3)", "ttu", 64},
                 {"timestamp", "timestamp", "tsu:", 64},
                 {"timestamp(0) with time zone", "timestamptz(0)", "tsu:UTC", 64},
                 {"character varying(10485760)", "varchar(10485760)", "u", 0},
                 {"char", "char(1)", "u", 0},
                 {"text", "text", "u", 0},
                 {"Integer [ ]", "int4[]", "+l", 0},
                 {"double precision[]", "float8[]", "+l", 0},
                 {"vector", "vector", "+l", 0},
                 {"vector(16000)", "vector(16000)", "+w:16000", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const pgint_sql_type type = type_named(cases[i].given);
        pgint_type_info info;
        pgint_describe_type(&type, &info);
        CHECK_TEXT(name_of(type), cases[i].name);
        CHECK_TEXT(info.arrow_format, cases[i].arrow_format);
        CHECK(info.bits == cases[i].bits, "%s has %zu bits", cases[i].given, info.bits);
    }
}

Test(type_names, say_what_is_wrong) {
    static const char *const unknown[] = {"",
                                          "jsonb",
                                          "text[]",
                                          "float(24)[]",
                                          "vector(3)[]",
                                          "numeric(5",
                                          "time with time zone",
                                          "timestamp with time zone with time zone"};
    static const char *const bad[] = {"int4(5)",
                                      "text(5)",
                                      "numeric()",
                                      "numeric(0)",
                                      "numeric(1001)",
                                      "numeric(5,1001)",
                                      "numeric(5,2,1)",
                                      "varchar(0)",
                                      "varchar(5,2)",
                                      "time(7)",
                                      "time(-1)",
                                      "(3)time",
                                      "character(3) varying",
                                      "timestamp with time zone(3)",
                                      "float8(3)",
                                      "float(54)",
                                      "varchar(99999999999999999999)"};
    pgint_sql_type type;
    for (size_t i = 0; i < COUNT_OF(unknown); i++)
        CHECK(pgint_type_from_name(unknown[i], strlen(unknown[i]), &type) == PGINT_ERR_UNSUPPORTED,
              "%s", unknown[i]);
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        CHECK(pgint_type_from_name(bad[i], strlen(bad[i]), &type) == PGINT_ERR_USAGE, "%s", bad[i]);
    CHECK(pgint_type_from_name(BYTES("text\0"), &type) == PGINT_ERR_UNSUPPORTED, "a NUL is no end");
    pgint_type_info info;
    CHECK(pgint_describe_type(&(pgint_sql_type){.oid = 3802}, &info) == PGINT_ERR_UNSUPPORTED &&
              !info.name,
          "jsonb");
    CHECK(pgint_describe_type(&(pgint_sql_type){PGINT_SQL_NUMERIC, -1, 0}, &info) ==
              PGINT_ERR_USAGE,
          "numeric(-1)");
}

enum { ROWS = 128, DAY = 20484 }; /* 2026-01-31 */
#define AT(hour, minute, second) \
    ((DAY * INT64_C(86400) + (hour)*3600 + (minute)*60 + (second)) * 1000000)

Test(convert, reads_dates_as_people_save_them) {
    static const struct {
        const char *type, *spellings;
        pgint_date_style style;
        int64_t value;
        bool is_in_kernel;
    } cases[] = {
        {"date", "31.01.2026|31/1/2026|31-01-26|31.1.2026 0:00", {PGINT_DMY, NULL}, DAY, true},
        {"date", "1/31/2026|01-31-2026|1/31/26", {PGINT_MDY, NULL}, DAY, true},
        {"date", "26/1/31|26.01.31", {PGINT_YMD, NULL}, DAY, true},
        {"date", "2026/01/31|2026.1.31|2026-1-31", {0}, DAY, true},
        {"timestamp",
         "1/31/2026 21:05|1/31/2026 9:05 PM|01/31/2026 09:05:00 PM",
         {PGINT_MDY, NULL},
         AT(21, 5, 0),
         true},
        {"timestamp", "2026-01-31 12:05 AM|2026-01-31 0:05", {0}, AT(0, 5, 0), true},
        {"timestamptz",
         "2026-01-31 21:05:07 UTC|2026-01-31 21:05:07.000 UTC",
         {0},
         AT(21, 5, 7),
         true},
        {"timestamptz",
         "31.01.2026 22:35:07|31.01.2026 21:05:07+00",
         {PGINT_DMY, "+01:30"},
         AT(21, 5, 7),
         true},
        {"timestamptz(0)", "2026-01-31 16:05:06.5", {0, "-05"}, AT(21, 5, 7), true},
        {"date",
         "31 Jan 2026|31-Jan-2026|January 31, 2026|31JAN2026|Sat, 31 jan 2026",
         {0},
         DAY,
         false},
        {"date", "31-Jan-26", {PGINT_MDY, NULL}, DAY, false},
        {"timestamptz",
         "Sat Jan 31 21:05:07 2026 GMT|Jan 31, 2026, 9:05:07 pm utc",
         {0},
         AT(21, 5, 7),
         false},
        {"time", "9:05 PM|21:05:00 UTC", {0}, (21 * 60 + 5) * INT64_C(60000000), false},
        {"date", "4714-11-24 BC", {0}, -2440588, false},
        {"date", "5874897-12-31", {0}, 2145042905, false},
        {"date", "-infinity", {0}, -INT32_MAX, false},
        {"timestamptz", "infinity|+Infinity", {0}, INT64_MAX, false},
        {"timestamptz", "0001-12-31 23:00:00-01 BC", {0}, -INT64_C(62135596800000000), false},
        {"timestamp", "10000-01-01 00:00:00", {0}, INT64_C(253402300800000000), false},
        {"timestamp", "2026-01-31 21:05:07.000001", {0}, AT(21, 5, 7) + 1, true}};
    FOR_EACH_KERNEL (k)
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            const pgint_sql_type type = type_named(cases[i].type);
            const pgint_strings in = repeated(cases[i].spellings, ROWS);
            union {
                int32_t days[ROWS];
                int64_t times[ROWS];
            } out;
            reset_spies();
            CHECK(pgint_column_convert(&in, &type, &cases[i].style, &out, NULL, NULL) == 0, "%s",
                  cases[i].spellings);
            CHECK(!spied.general_calls == cases[i].is_in_kernel, "%s: %s", pgint_kernel(),
                  cases[i].spellings);
            for (size_t row = 0; row < ROWS; row++)
                CHECK((type.oid == PGINT_SQL_DATE ? out.days[row] : out.times[row]) ==
                          cases[i].value,
                      "%s: row %zu of %s", pgint_kernel(), row, cases[i].spellings);
        }
}

Test(convert, leaves_nothing_undecided) {
    static const struct {
        const char *type, *text;
        pgint_status status;
        const char *message;
    } cases[] = {
        {"date", "31.01.2026", PGINT_ERR_NO_DATE_ORDER,
         "the date \"31.01.2026\" needs the order of its day, month and year: set date_order to DMY"},
        {"date", "02/30/2025", PGINT_ERR_DATETIME_RANGE,
         "date/time field value out of range: \"02/30/2025\""},
        {"date", "5874898-01-01", PGINT_ERR_DATETIME_RANGE, "date out of range: \"5874898-01-01\""},
        {"timestamptz", "2026-01-31 09:00", PGINT_ERR_NO_UTC_OFFSET,
         "the timestamp \"2026-01-31 09:00\" has no time zone: set utc_offset, or use the type timestamp"},
        {"date", "today", PGINT_ERR_UNKNOWN_FORM,
         "invalid input syntax for type date: \"today\" (or a form that only a server can read)"},
        {"numeric(5,2)", "NaN", PGINT_ERR_NO_ROOM,
         "Arrow cannot hold \"NaN\" as type numeric: its decimals have no NaN or infinity, but float8 has"},
        {"numeric", "1e-19", PGINT_ERR_NO_ROOM,
         "Arrow cannot hold \"1e-19\" as type numeric: plain numeric gets 20 digits before the point and 18 after, so give a precision and scale"},
        {"time(0)", "23:59:59.5", PGINT_ERR_NO_ROOM,
         "Arrow cannot hold \"23:59:59.5\" as type time: its times end before 24:00"},
        {"timestamp", "294276-01-01", PGINT_ERR_NO_ROOM,
         "Arrow cannot hold \"294276-01-01\" as type timestamp: its timestamps end in January 294247"}};
    FOR_EACH_KERNEL (k)
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            const pgint_sql_type type = type_named(cases[i].type);
            const pgint_strings in = repeated(cases[i].text, ROWS);
            uint8_t status[ROWS];
            char message[200];
            CHECK(pgint_column_convert(&in, &type, NULL, NULL, NULL, status) == ROWS &&
                      status[ROWS - 1] == cases[i].status,
                  "%s: %s", pgint_kernel(), cases[i].text);
            pgint_convert_message(message, sizeof message, &type, NULL, cases[i].text,
                                  strlen(cases[i].text));
            CHECK_TEXT(message, cases[i].message);
        }
}

Test(convert, refuses_a_style_that_does_not_exist) {
    static const pgint_date_style styles[] = {{3, NULL},  {8, NULL},  {0, ""},
                                              {0, "CET"}, {0, "+16"}, {0, "+01 x"}};
    const pgint_sql_type date = type_named("date");
    const pgint_strings in = repeated("2026-01-31", 1);
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        int32_t day = 7;
        uint8_t status;
        CHECK(pgint_column_convert(&in, &date, &styles[i], &day, NULL, &status) == 1 &&
                  status == PGINT_ERR_USAGE && day == 7,
              "style %zu", i);
    }
}
