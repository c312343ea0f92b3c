/* The reader with sql_types. test/proof compares its values and errors with the reference. */
#include "reader/arrow_abi.h"
#include "repeated.h"
#include "spies.h"
#include "transcript.h"

#define SQL_COLUMNS(...)                                                                        \
    .size = sizeof(pgint_options), .column_count = COUNT_OF(((pgint_sql_type[]){__VA_ARGS__})), \
    .sql_types = (const pgint_sql_type[]) {                                                     \
        __VA_ARGS__                                                                             \
    }

static const pgint_sql_type inferred = {.oid = PGINT_SQL_INFER};

static pgint_reader *must_open(const pgint_options *options) {
    pgint_reader *reader;
    cr_assert(pgint_reader_new(options, &reader, NULL, 0) == PGINT_OK, "refused");
    return reader;
}

static pgint_status read_all(pgint_reader *reader, const char *input, size_t *rows) {
    const pgint_batch *batch;
    pgint_status status;
    size_t len = strlen(input), used;
    for (*rows = 0; (status = pgint_reader_read(reader, input, len, 1, &used, &batch)) == PGINT_OK;
         input += used, len -= used)
        *rows += batch->row_count;
    return status;
}

static void check_fatal(const pgint_options *options, const char *input, uint64_t line,
                        int32_t column, const char *said) {
    pgint_reader *reader = must_open(options);
    size_t rows;
    const pgint_status status = read_all(reader, input, &rows);
    const pgint_error *error = pgint_reader_error(reader);
    char message[200];
    pgint_error_message(message, sizeof message, error);
    CHECK(error && error->status == status && error->row.line == line && error->column == column &&
              strstr(message, said),
          "%s: %s", input, message);
    pgint_reader_free(reader);
}

Test(typed_reader, blames_the_leftmost_field_of_the_first_bad_row) {
    const pgint_options options = {
        SQL_COLUMNS(type_named("date"), type_named("int4"), type_named("char(1)")),
        .flags = PGINT_CSV};
    check_fatal(&options, "2026-02-28,1,a  \n2026-02-30,x,ab\n", 2, 0,
                "date/time field value out of range");
    check_fatal(&options, "2026-02-28,x,ab\n2026-02-30,1,a\n", 1, 1, "for type integer");
    check_fatal(&options, "2026-02-28,1,ab\n", 1, 2, "too long for type character(1)");
    check_fatal(&options, "2026-02-28,1,\xFF\n", 1, -1, "invalid byte sequence");
}

Test(typed_reader, skips_no_row_for_want_of_an_option) {
    const pgint_options options = {SQL_COLUMNS(type_named("timestamptz")),
                                   .flags = PGINT_REJECT_MALFORMED};
    check_fatal(&options, "today\n1/2/2026 09:00Z\n", 2, 0, "date_order to DMY or MDY");
    check_fatal(&options, "2026-01-31 09:00\n", 1, 0, "utc_offset");
}

Test(typed_reader, can_refuse_a_quote_in_mid_field) {
    pgint_options options = {COLUMNS(PGINT_I32, PGINT_BYTES), .flags = PGINT_CSV};
    static const char nails[] = "1,\"a \"\"b\"\"\"\n2,5\" nail\n3,6\" nail\n";
    pgint_reader *reader = must_open(&options);
    size_t rows;
    CHECK(read_all(reader, nails, &rows) == PGINT_END && rows == 2, "COPY joins the two");
    pgint_reader_free(reader);
    options.flags |= PGINT_STRICT_QUOTES;
    check_fatal(&options, nails, 2, -1, "quote in the middle");
    check_fatal(&options, "1,\"a\"b\n", 1, -1, "quote in the middle");
}

Test(typed_reader, refuses_what_it_cannot_honour) {
    const pgint_options cases[] = {{SQL_COLUMNS({.oid = 3802})},
                                   {SQL_COLUMNS({PGINT_SQL_NUMERIC, 1001, 0})},
                                   {SQL_COLUMNS(inferred), .date_style = {.utc_offset = "Paris"}},
                                   {COLUMNS(PGINT_I32), .date_style = {.date_order = PGINT_DMY}},
                                   {COLUMNS(PGINT_I32), .flags = PGINT_INFER_ONLY},
                                   {COLUMNS(PGINT_I32), .flags = PGINT_STRICT_QUOTES}};
    pgint_reader *reader;
    char why[128];
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CHECK(pgint_reader_new(&cases[i], &reader, why, sizeof why) == PGINT_ERR_USAGE && !reader &&
                  why[0],
              "case %zu", i);
    CHECK(pgint_reader_new_untyped(&(pgint_options){SQL_COLUMNS(inferred)}, &reader, NULL, 0) ==
              PGINT_ERR_USAGE,
          "untyped");
}

Test(typed_reader, exports_no_schema_that_would_mislead) {
    struct ArrowSchema schema;
    struct ArrowArrayStream stream;
    size_t rows;
    pgint_reader *reader = must_open(&(pgint_options){SQL_COLUMNS(inferred)});
    CHECK(pgint_reader_export_schema(reader, &schema) == PGINT_ERR_USAGE, "nothing is read yet");
    read_all(reader, "1\n", &rows);
    cr_assert(pgint_reader_export_schema(reader, &schema) == PGINT_OK, "refused");
    CHECK_TEXT(schema.children[0]->format, "i");
    schema.release(&schema);
    pgint_reader_free(reader);

    reader = must_open(&(pgint_options){SQL_COLUMNS(inferred), .flags = PGINT_INFER_ONLY});
    CHECK(pgint_reader_export_stream(reader, "1\n", 2, NULL, NULL, &stream) == PGINT_ERR_USAGE,
          "it would have no rows");
    pgint_reader_free(reader);

    for (int32_t scale = -1; scale <= 39; scale += 40) {
        reader = must_open(&(pgint_options){SQL_COLUMNS({PGINT_SQL_NUMERIC, 50, scale})});
        CHECK(pgint_reader_export_schema(reader, &schema) == PGINT_ERR_UNSUPPORTED, "%d", scale);
        pgint_reader_free(reader);
    }
}

Test(typed_reader, takes_the_options_of_the_first_release) {
    pgint_options options = {COLUMNS(PGINT_I32)};
    options.size = offsetof(pgint_options, sql_types);
    memset(&options.sql_types, 0xA5, sizeof options - options.size);
    pgint_reader *reader = must_open(&options);
    size_t rows;
    CHECK(read_all(reader, "1\n", &rows) == PGINT_END && rows == 1 && !pgint_reader_types(reader) &&
              !pgint_reader_evidence(reader),
          "%zu rows", rows);
    pgint_reader_free(reader);
}

static text table_of(size_t rows) {
    text input = {0};
    for (size_t i = 0; i < rows; i++)
        text_add(&input, "%zu,\"%zu.%02zu\",%zu.1.2026 9:05,%s,%c,word\r\n", i, i, i % 100,
                 i % 31 + 1, i % 3 ? "0.30000000000000004" : "", "tf"[i % 2]);
    return input;
}

Test(typed_reader, leaves_few_values_to_the_general_parsers_and_needs_one_batch_of_memory) {
    enum { ROWS = 100000 };
    text input = table_of(ROWS);
    const pgint_options both[] = {
        {SQL_COLUMNS(type_named("int8"), type_named("numeric"), type_named("timestamptz"),
                     type_named("float8"), type_named("bool"), type_named("varchar(4)")),
         .flags = PGINT_CSV, .date_style = {PGINT_DMY, "+01"}},
        {SQL_COLUMNS(inferred, inferred, inferred, {.oid = PGINT_SQL_FLOAT8}, inferred, inferred),
         .flags = PGINT_CSV | PGINT_STRICT_QUOTES, .date_style = {PGINT_DMY, NULL}}};
    FOR_EACH_KERNEL (k)
        for (size_t i = 0; i < COUNT_OF(both); i++) {
            reset_spies();
            pgint_reader *reader = must_open(&both[i]);
            size_t rows;
            CHECK(read_all(reader, input.bytes, &rows) == PGINT_END && rows == ROWS, "%zu rows",
                  rows);
            CHECK(spied.general_calls + spied.weighed_values < ROWS / 50 && spied.plain_scans < 10,
                  "%s, case %zu: %zu values, %zu weighed, %zu rows", pgint_kernel(), i,
                  spied.general_calls, spied.weighed_values, spied.plain_scans);
            CHECK(spied.allocated_bytes < 1 << 20, "allocated %zu", spied.allocated_bytes);
            pgint_reader_free(reader);
        }
    free(input.bytes);
}

static text late_misfits(void) {
    text input = {0};
    text_repeat(&input, BYTES("1\t1\t\\N\n"), 50000);
    text_add(&input, "007\t1\t\\N\n1\t0.5\t2026-01-31\n");
    return input;
}

Test(typed_reader, widens_every_column_in_one_pass_however_late) {
    text input = late_misfits();
    pgint_reader *reader = must_open(&(pgint_options){SQL_COLUMNS(inferred, inferred, inferred)});
    size_t rows;
    CHECK(read_all(reader, input.bytes, &rows) == PGINT_WIDENED && !pgint_reader_error(reader),
          "no widening");
    static const char *const types[] = {"text", "numeric(18,1)", "date"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        CHECK_TEXT(name_of(pgint_reader_types(reader)[i]), types[i]);
        CHECK_TEXT(name_of(pgint_inferred_type(&pgint_reader_evidence(reader)[i], 0, NULL)),
                   types[i]);
    }
    struct ArrowArrayStream stream;
    CHECK(pgint_reader_export_stream(reader, "", 0, NULL, NULL, &stream) == PGINT_ERR_USAGE,
          "not reset");
    pgint_reader_reset(reader, NULL);
    CHECK(read_all(reader, input.bytes, &rows) == PGINT_END && rows == 50002, "%zu rows", rows);
    pgint_reader_free(reader);
    free(input.bytes);
}

Test(typed_reader, may_fail_at_each_allocation_without_a_leak_or_a_wrong_type) {
    text input = late_misfits();
    size_t failing = 0;
    for (bool failed = true; failed;) {
        reset_spies();
        spied.failing_allocation = ++failing;
        pgint_reader *reader;
        size_t rows = 0;
        pgint_status status = pgint_reader_new(
            &(pgint_options){SQL_COLUMNS(inferred, inferred, inferred)}, &reader, NULL, 0);
        if (status == PGINT_OK &&
            (status = read_all(reader, input.bytes, &rows)) == PGINT_WIDENED) {
            pgint_reader_reset(reader, NULL);
            status = read_all(reader, input.bytes, &rows);
        }
        CHECK(status == PGINT_ERR_MEMORY || (status == PGINT_END && rows == 50002 &&
                                             pgint_reader_types(reader)[2].oid == PGINT_SQL_DATE),
              "allocation %zu: status %d", failing, status);
        pgint_reader_free(reader);
        failed = spied.allocations >= failing;
        spied.failing_allocation = 0;
        CHECK(spied.live_blocks == 0, "allocation %zu leaks", failing);
    }
    cr_assert(failing > 15, "only %zu allocations", failing);
    free(input.bytes);
}
