/*
 * Compares the reference with the server's input functions on generated strings, under pgint-host.
 * Wherever the reference gives a value or an error, the server must agree, under every DateStyle
 * and time zone.
 */
#include "postgres.h"

#include "nodes/miscnodes.h"
#include "utils/date.h"
#include "utils/datetime.h"
#include "varatt.h"

#include "check/generate.h"
#include "check/typed.h"
#include "postgres/inputs.h"

#define UNIX_DAYS (POSTGRES_EPOCH_JDATE - UNIX_EPOCH_JDATE)
#define UNIX_TIME (UNIX_DAYS * USECS_PER_DAY)

/* In PostgreSQL 18, the last zone redefines the abbreviation "UTC" as three hours west. */
static const char *const zone_names[] = {"UTC", "America/New_York", "Asia/Kathmandu", "UTC+3"};
static pg_tz *zones[COUNT_OF(zone_names)];

/* What numeric_out prints for a decimal. */
static const char *decimal_text(pgint_decimal decimal, int scale) {
    const bool negative = decimal.high < 0;
    const uint64_t high =
        negative ? ~(uint64_t)decimal.high + !decimal.low : (uint64_t)decimal.high;
    draft digits = {palloc0(1100), 0, 1100};
    add_magnitude(&digits, high, negative ? -decimal.low : decimal.low, 10);
    for (; scale < 0; scale++)
        add_text(&digits, high || decimal.low ? "0" : "");
    char *padded = psprintf("%*s", scale + 1, digits.bytes);
    memset(padded, '0', strspn(padded, " "));
    const int whole = (int)strlen(padded) - scale;
    return psprintf("%s%.*s%s%s", negative ? "-" : "", whole, padded, scale ? "." : "",
                    padded + whole);
}

/* Converts a PGINT_LOCAL_TIME value in the way that pgint/typed.h tells callers to. */
static TimestampTz in_session_zone(Timestamp local, int32 typmod) {
    TimestampTz time = timestamp2timestamptz_opt_overflow(local, NULL);
    AdjustTimestampForTypmod(&time, typmod, NULL);
    return time;
}

static void compare_values(pgint_sql_type type, const typed_answer *expected, Datum value,
                           bool is_converted) {
    const bool is_date = type.oid == PGINT_SQL_DATE;
    if (is_date && abs(expected->value.days) == INT32_MAX) {
        CHECK_EQUAL(expected->value.days < 0 ? DATEVAL_NOBEGIN : DATEVAL_NOEND,
                    DatumGetDateADT(value));
    } else if (is_datetime(type) && !is_date && llabs(expected->value.microseconds) == INT64_MAX) {
        CHECK_EQUAL(expected->value.microseconds < 0 ? DT_NOBEGIN : DT_NOEND,
                    DatumGetTimestamp(value));
    } else if (is_plain_numeric(type) && is_converted) {
        const Datum wanted = DirectFunctionCall3(
            numeric_in, CStringGetDatum(decimal_text(expected->value.decimal, 18)), 0,
            Int32GetDatum(-1));
        CHECK(DatumGetBool(DirectFunctionCall2(numeric_eq, wanted, value)));
    } else if (type.oid == PGINT_SQL_NUMERIC) {
        const char *shown = DatumGetCString(DirectFunctionCall1(numeric_out, value));
        const char *wanted = decimal_text(expected->value.decimal,
                                          is_plain_numeric(type) ? expected->scale : type.scale);
        CHECK_TEXT(wanted, shown);
    } else if (type.oid == PGINT_SQL_UUID) {
        CHECK_BYTES((const char *)expected->value.uuid, 16, DatumGetPointer(value), 16);
    } else if (type.oid == PGINT_SQL_BOOL) {
        CHECK_EQUAL(expected->value.boolean, DatumGetBool(value));
    } else if (value_bits(type) == 32) {
        CHECK_EQUAL(expected->value.days,
                    DatumGetInt32(value) + (type.oid == PGINT_SQL_DATE ? UNIX_DAYS : 0));
    } else if (type.oid == PGINT_SQL_FLOAT8 || type.oid == PGINT_SQL_TIME) {
        CHECK_EQUAL(expected->value.microseconds, DatumGetInt64(value));
    } else if (value_bits(type)) {
        const Timestamp time = expected->value.microseconds - UNIX_TIME;
        CHECK_EQUAL(expected->status == PGINT_OK ? time : in_session_zone(time, typmod_of(type)),
                    DatumGetInt64(value));
    }
}

static void compare(PGFunction input, pgint_sql_type type, char *s, const typed_answer *expected,
                    bool is_converted) {
    ErrorSaveContext soft = {.type = T_ErrorSaveContext, .details_wanted = true};
    Datum value;
    const bool taken =
        DirectInputFunctionCallSafe(input, s, InvalidOid, typmod_of(type), (Node *)&soft, &value);
    const char *message = taken ? "" : soft.error_data->message;
    if (is_beyond_postgres(expected->status)) {
        CHECK(taken);
        return;
    }
    CHECK_BYTES(expected->message.bytes, expected->message.len, message, strlen(message));
    CHECK_TEXT(pgint_sqlstate(expected->checked),
               taken ? "00000" : unpack_sql_state(soft.error_data->sqlerrcode));
    if (expected->status == PGINT_OK || expected->status == PGINT_LOCAL_TIME)
        compare_values(type, expected, value, is_converted);
}

/* Returns the status of the type's conversion. */
static pgint_status check_string(PGFunction input, pgint_sql_type type, char *s) {
    arena memory = {0};
    checking.activity = "the reference against PostgreSQL";
    checking.input = (span){s, strlen(s)};
    const typed_answer expected = reference_typed(&memory, type, checking.input);
    if (expected.checked != PGINT_UNDECIDED && expected.checked != PGINT_ERR_USAGE)
        for (size_t i = 0; i < (is_datetime(type) ? COUNT_OF(zone_names) : 1); i++) {
            /* Only DateOrder should affect input. DateStyle varies too, to show that. */
            DateOrder = (int)((checking.seed + i) % 3);
            DateStyle = (int)((checking.seed + i) % 4);
            session_timezone = zones[i];
#if PG_VERSION_NUM >= 180000
            ClearTimeZoneAbbrevCache();
#endif
            compare(input, type, s, &expected, false);
        }
    arena_free(&memory);
    return expected.status;
}

/* The same for pgint_column_convert. The server gets the case's date order, or each in turn. */
static void check_converted(PGFunction input, span typed_case, char *s) {
    arena memory = {0};
    const pgint_date_style style = date_style_of_case(typed_case);
    const typed_answer expected =
        reference_convert(&memory, public_type_of_case(typed_case), style, checking.input);
    checking.activity = "the reference without a server against PostgreSQL";
    const uint32_t orders = style.date_order ? style.date_order : PGINT_DMY | PGINT_MDY | PGINT_YMD;
    const char *offset =
        style.utc_offset && strcmp(style.utc_offset, "UTC") != 0 ? style.utc_offset : "+00";
    session_timezone = pg_tzset(psprintf("<any>%c%s", *offset == '+' ? '-' : '+', offset + 1));
#if PG_VERSION_NUM >= 180000
    ClearTimeZoneAbbrevCache();
#endif
    for (uint32_t order = PGINT_DMY; order <= PGINT_YMD; order *= 2) {
        DateOrder = order == PGINT_DMY   ? DATEORDER_DMY
                    : order == PGINT_MDY ? DATEORDER_MDY
                                         : DATEORDER_YMD;
        const bool is_judged = expected.status != PGINT_ERR_UNKNOWN_FORM &&
                               expected.status != PGINT_ERR_NO_DATE_ORDER &&
                               expected.status != PGINT_ERR_USAGE;
        if (orders & order && is_judged)
            compare(input, type_of_case(typed_case), s, &expected, true);
    }
    arena_free(&memory);
}

/* Usage: typed.so CASES */
int main(int argc, char **argv) {
    static char room[CASE_ROOM + 1];
    CHECK(argc == 2);
    start_like_a_backend();
    for (size_t i = 0; i < COUNT_OF(zone_names); i++)
        CHECK((zones[i] = pg_tzset(zone_names[i])) != NULL);

    unsigned long long values[COUNT_OF(inputs)] = {0}, errors[COUNT_OF(inputs)] = {0},
                       undecided[COUNT_OF(inputs)] = {0};
    for (uint64_t seed = 1, count = strtoull(argv[1], NULL, 10); seed <= count; seed++) {
        draft lines = {room, 0, CASE_ROOM};
        uint64_t random = checking.seed = seed;
        generate_typed(&random, &lines);
        check_typed(span_of(lines));

        const pgint_sql_type type = type_of_case(span_of(lines));
        room[lines.len] = '\0';
        const span first_line = {room, strcspn(room, "\n")};
        for (size_t i = 0; i < COUNT_OF(inputs); i++)
            for (char *rest = strchr(room, '\n'), *s;
                 inputs[i].oid == type.oid && (s = strsep(&rest, "\n"));) {
                /* COPY would have refused bad UTF-8 before any input function saw it. */
                if (!pg_verify_mbstr(PG_UTF8, s, (int)strlen(s), true))
                    continue;
                const pgint_status status = check_string(inputs[i].function, type, s);
                check_converted(inputs[i].function, first_line, s);
                (status == PGINT_OK || status == PGINT_LOCAL_TIME ? values
                 : status == PGINT_UNDECIDED                      ? undecided
                                                                  : errors)[i]++;
            }
        MemoryContextReset(CurrentMemoryContext);
    }
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        CHECK(values[i] && errors[i]);
        printf("%s: %llu values and %llu errors agree, and %llu strings are undecided\n",
               named_types[i].name, values[i], errors[i], undecided[i]);
    }
    return 0;
}
