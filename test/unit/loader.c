/* The calls of pgint/loader.h. */
#include <pgint.h>

#include "check.h"

static const pgint_options text = {.size = sizeof text, .flags = PGINT_CHECK_UTF8};
static const pgint_options csv = {.size = sizeof csv, .flags = PGINT_CSV, .default_marker = "?"};
static const pgint_options escaped = {.size = sizeof escaped, .flags = PGINT_CSV, .escape = "\\"};

Test(loader, a_field_ends_at_a_delimiter_or_line_end_that_nothing_shields) {
    const struct {
        const pgint_options *options;
        const char *field, *rest;
    } cases[] = {
        {&text, "", ""},
        {&text, "a,\"b", "\t\""},
        {&text, "a\\\tb\\\nc", "\r\n"},
        {&text, "a\\\\", "\tb"},
        {&text, "a\\", ""},
        {&csv, "a\\", ",b"},
        {&csv, "\"a,\n\"\"\"b", "\n"},
        {&csv, "\"open,\n", ""},
        {&escaped, "\"a\\\",b\"", ","},
        {&escaped, "\"a\\\\\"", ",\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char s[32];
        const int len = snprintf(s, sizeof s, "%s%s", cases[i].field, cases[i].rest);
        cr_assert_eq(pgint_field_len(cases[i].options, s, (size_t)len), strlen(cases[i].field),
                     "%s", s);
    }
}

Test(loader, a_field_is_decoded_as_in_a_row) {
    const struct {
        const pgint_options *options;
        const char *raw, *text;
        pgint_type column;
        pgint_field_kind kind;
        pgint_status status;
    } cases[] = {
        {&text, "\\061\\x32\\t\\q", "12\tq", 0, PGINT_FIELD_VALUE, PGINT_OK},
        {&text, "\\N", "", 0, PGINT_FIELD_NULL, PGINT_OK},
        {&text, "\\\\N", "\\N", 0, PGINT_FIELD_VALUE, PGINT_OK},
        {&text, "\\xff", "", 0, PGINT_FIELD_NULL, PGINT_ERR_ENCODING},
        {&csv, "\"a\"\"\"b", "a\"b", PGINT_I32, PGINT_FIELD_VALUE, PGINT_OK},
        {&csv, "", "", PGINT_FORCE_NOT_NULL, PGINT_FIELD_VALUE, PGINT_OK},
        {&csv, "\"\"", "", PGINT_FORCE_NULL, PGINT_FIELD_NULL, PGINT_OK},
        {&csv, "?", "", 0, PGINT_FIELD_DEFAULT, PGINT_OK},
        {&csv, "?", "", PGINT_NO_DEFAULT, PGINT_FIELD_NULL, PGINT_ERR_FORMAT},
        {&csv, "\"a", "", 0, PGINT_FIELD_NULL, PGINT_ERR_FORMAT},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char to[32];
        pgint_field field;
        const char *raw = cases[i].raw;
        cr_assert_eq(
            pgint_decode_field(cases[i].options, cases[i].column, raw, strlen(raw), to, &field),
            cases[i].status, "%s", raw);
        cr_assert(field.kind == cases[i].kind && field.len == strlen(cases[i].text), "%s", raw);
        CHECK_TEXT(field.text, cases[i].text);
    }
}

Test(loader, the_messages_for_a_wrong_count) {
    pgint_options options = {.size = sizeof options, .column_count = 2};
    char message[64];
    pgint_field_count_message(message, sizeof message, &options, 3);
    CHECK_TEXT(message, "extra data after last expected column");
    pgint_field_count_message(message, sizeof message, &options, 1);
    CHECK_TEXT(message, "missing data for column \"c2\"");
    options.names = (const char *const[]){"id", "qty"};
    cr_assert_eq(pgint_field_count_message(message, 8, &options, 1), 29);
    CHECK_TEXT(message, "missing");
    cr_assert_eq(pgint_field_count_message(message, sizeof message, &options, 2), 0);
}

Test(loader, utf8_is_accepted_up_to_the_first_bad_character) {
    cr_assert_eq(pgint_utf8_len(NULL, 0), 0);
    cr_assert_eq(pgint_utf8_len(BYTES("0123456789\xC3\xA9\xF0\x9F\x98\x80")), 16);
    cr_assert_eq(pgint_utf8_len(BYTES("0123456\0 and more")), 7);
    cr_assert_eq(pgint_utf8_len(BYTES("a\xED\xA0\x80")), 1);
    cr_assert_eq(pgint_utf8_len(BYTES("ab\xE2\x82")), 2);
}

Test(loader, skipped_lines_count_and_settle_the_line_end) {
    pgint_position pos = {0};
    pgint_skip_lines(&pos, BYTES("title\r\n\r\n"));
    cr_assert(pos.offset == 9 && pos.lines == 2 && pos.copy_lines == 2);

    const pgint_options options = {
        .size = sizeof options, .column_count = 1, .types = &(pgint_type){PGINT_I32}};
    pgint_reader *reader;
    const pgint_batch *batch;
    size_t used;
    cr_assert_eq(pgint_reader_new(&options, &reader, NULL, 0), PGINT_OK);
    pgint_reader_reset(reader, &pos);
    cr_assert_eq(pgint_reader_read(reader, BYTES("1\n"), true, &used, &batch), PGINT_ERR_FORMAT);
    cr_assert_eq(pgint_reader_error(reader)->cause, PGINT_CAUSE_STRAY_LF);
    cr_assert_eq(pgint_reader_error(reader)->row.line, 3);
    pgint_reader_free(reader);
}

Test(loader, a_cut_is_at_the_end_of_a_row_and_counts_no_lines) {
    const struct {
        const pgint_options *options;
        const char *piece, *rest;
    } cases[] = {
        {&text, "one\ntwo\n", "three\\\nfour"},  {&text, "one\n", "tw\xE2\n"},
        {&text, "one\n", "t\xF0\x9F\n"},         {&csv, "\"one\n\"\n", "\"two\nthree"},
        {&escaped, "one\n", "\"t\\\"wo\nthree"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pgint_options options = *cases[i].options;
        options.column_count = 1;
        options.types = &(pgint_type){PGINT_SKIP};
        pgint_reader *reader;
        cr_assert_eq(pgint_reader_new(&options, &reader, NULL, 0), PGINT_OK);

        char s[32];
        const size_t len = (size_t)snprintf(s, sizeof s, "%s%s", cases[i].piece, cases[i].rest);
        pgint_position pos = {0};
        size_t used;
        cr_assert_eq(pgint_reader_cut(reader, BYTES("0\n"), &pos, &used), PGINT_OK);
        cr_assert_eq(pgint_reader_cut(reader, s, len, &pos, &used), PGINT_OK);
        cr_assert_eq(used, strlen(cases[i].piece), "%s", s);
        cr_assert(pos.offset == 2 + used && pos.lines == 0 && pos.copy_lines == 0);
        cr_assert_eq(pgint_reader_cut(reader, s + used, len - used, &pos, &used), PGINT_MORE);
        pgint_reader_free(reader);
    }
}

Test(loader, a_vector_of_bytes_suits_the_typed_calls) {
    const pgint_options options = {sizeof options, 1, (const pgint_type[]){PGINT_BYTES},
                                   .flags = 0};
    const char dates[] = "1970-01-03\n\\N\n1970-02-30\n";
    pgint_reader *reader;
    const pgint_batch *batch;
    size_t used;
    cr_assert(pgint_reader_new(&options, &reader, NULL, 0) == PGINT_OK, "a reader");
    cr_assert(pgint_reader_read(reader, dates, strlen(dates), 1, &used, &batch) == PGINT_OK,
              "a batch");

    const pgint_strings in = pgint_strings_from_vector(batch->columns[0], batch->row_count);
    int32_t days[3];
    uint8_t valid, status[3];
    cr_assert(pgint_column_date(&in, days, &valid, status) == 1, "one bad date");
    cr_assert(days[0] == 2 && valid == 1 && status[1] == PGINT_OK, "a date, then a NULL");
    pgint_reader_free(reader);
}
