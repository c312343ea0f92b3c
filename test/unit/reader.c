/* What the reader offers beyond the recorded cases. */
#include "check.h"
#include "spies.h"
#include "transcript.h"

/* Checks the detailed transcript, reading the input both whole and a byte at a time. */
static void check_reading(pgint_options options, const char *input, size_t len,
                          const char *wanted) {
    FOR_EACH_KERNEL (k)
        for (int bytewise = 0; bytewise < 2; bytewise++) {
            const size_t step = bytewise ? 1 : len;
            transcript t = read_in_pieces(&options, input, len, step, step);
            CHECK_TEXT(t.detailed.bytes, wanted);
            transcript_free(&t);
        }
}

Test(reader, an_error_has_its_place_its_row_and_its_fields) {
    check_reading(
        (pgint_options){COLUMNS(PGINT_BYTES, PGINT_SKIP, PGINT_I16, PGINT_I32), .flags = PGINT_CSV},
        BYTES("\"a\nb\",-,1,2\r\nc,-,3,4\r\n\"d\r\n\"\"e\",,\"9x\",5\r\nf,-,6,7\r\n"),
        "[a\nb] [1] [2] \n[c] [3] [4] \n"
        "error 22P02: invalid input syntax for type smallint: \"9x\"; column 2; "
        "offset 22 line 4/4 '\"d<0d><0a>\"\"e\",,\"9x\",5''<0d><0a>'; value '9x'; "
        "4 fields 'd<0d><0a>\"e' NULL '9x' '5'\n");
}

Test(reader, accepted_rows_keep_their_place_and_bytes_on_request) {
    check_reading(
        (pgint_options){COLUMNS(PGINT_I64, PGINT_BYTES), .flags = PGINT_KEEP_ROWS | PGINT_HEADER},
        BYTES("id\tnote\n1\ta\\\nb\n20000000000\tsome longer text\n\\N\tlast"),
        "[1] [a\nb] offset 8 line 2/2 '1<09>a\\<0a>b''<0a>'\n"
        "[20000000000] [some longer text] offset 15 line 4/3 '20000000000<09>some longer text''<0a>'\n"
        "NULL [last] offset 44 line 5/4 '\\N<09>last'''\n");
}

Test(reader, malformed_rows_are_rejected_one_by_one_on_request) {
    check_reading(
        (pgint_options){COLUMNS(PGINT_I32, PGINT_SKIP),
                        .flags = PGINT_REJECT_MALFORMED | PGINT_CHECK_UTF8},
        BYTES("1\ta\n2\n3\ta\tb\n4\t\xff\n5\ta\r\n6\t\\0\n7\t\\.\n8\ta\n"),
        "[1] \n"
        "reject 22P04: missing data for column \"c2\"; column 1; offset 4 line 2/2 '2''<0a>'; 1 fields '2'\n"
        "reject 22P04: extra data after last expected column; column -1; offset 6 line 3/3 '3<09>a<09>b''<0a>'; 3 fields '3' 'a'\n"
        "reject 22021: invalid byte sequence for encoding \"UTF8\": 0xff; column -1; offset 12 line 4/4 '4<09><ff>''<0a>'; value '<ff>'\n"
        "reject 22P04: literal carriage return found in data; column -1; offset 16 line 5/5 '5<09>a<0d>''<0a>'; hint Use \"\\r\" to represent carriage return.\n"
        "reject 22021: invalid byte sequence for encoding \"UTF8\": 0x00; column -1; offset 21 line 6/6 '6<09>\\0''<0a>'; value '<00>'\n"
        "reject 22P04: end-of-copy marker is not alone on its line; column -1; offset 26 line 7/7 '7<09>\\.''<0a>'\n"
        "[8] \n");
}

Test(reader, the_end_marker_of_16_and_17_on_request) {
    const pgint_options csv = {COLUMNS(PGINT_BYTES), .flags = PGINT_CSV | PGINT_LAX_END_MARKER};
    check_reading(csv,
                  BYTES("long enough for the fast path\n\\.x\n\"\\.\"\n\"\n\\.\n\"\n\\.\nno row\n"),
                  "[long enough for the fast path] \n[\\.x] \n[\\.] \n[\n\\.\n] \n");
    check_reading(csv, BYTES("a\n\\."), "[a] \n[\\.] \n");

    pgint_options plain = {COLUMNS(PGINT_I32), .flags = PGINT_KEEP_ROWS | PGINT_LAX_END_MARKER};
    check_reading(
        plain, BYTES("2\\.\n3\\.4\n"),
        "[2] offset 0 line 1/1 '2''\\.<0a>'\n"
        "error 22P04: end-of-copy marker corrupt; column -1; offset 4 line 2/2 '3\\.4''<0a>'\n");
    plain.flags |= PGINT_HEADER;
    check_reading(plain, BYTES("id\\.\n1\n"), "");
}

Test(reader, a_bad_byte_after_a_cr_rejects_only_the_row_that_holds_it) {
    check_reading(
        (pgint_options){COLUMNS(PGINT_I32),
                        .flags = PGINT_CSV | PGINT_REJECT_MALFORMED | PGINT_CHECK_UTF8},
        BYTES("1\r2\r\x80\r4\r"),
        "[1] \n[2] \nreject 22021: invalid byte sequence for encoding \"UTF8\": 0x80; column -1; "
        "offset 4 line 3/2 '<80>''<0d>'; value '<80>'\n[4] \n");
}

Test(reader, other_encodings_pass_unless_utf8_is_checked) {
    check_reading((pgint_options){COLUMNS(PGINT_BYTES, PGINT_BYTES), .delimiter = "\xa7"},
                  BYTES("caf\xe9\xa7\\351\n"), "[caf\xe9] [\xe9] \n");
}

Test(reader, force_options_decide_what_quotes_mean_for_null) {
    const pgint_type both = PGINT_FORCE_NULL | PGINT_FORCE_NOT_NULL;
    check_reading(
        (pgint_options){COLUMNS(PGINT_BYTES, PGINT_BYTES | PGINT_FORCE_NULL,
                                PGINT_BYTES | PGINT_FORCE_NOT_NULL, PGINT_BYTES | both, PGINT_I32,
                                PGINT_I32 | both),
                        .null_marker = "-1", .flags = PGINT_CSV},
        BYTES(
            "a,a,a,a,1234567890,1234567890\n-1,-1,-1,-1,-1,-1\n\"-1\",\"-1\",\"-1\",\"-1\",\"-1\",\"-1\"\n"),
        "[a] [a] [a] [a] [1234567890] [1234567890] \n"
        "NULL NULL [-1] [-1] NULL [-1] \n[-1] NULL [-1] NULL [-1] NULL \n");
}

Test(reader, a_default_marker_needs_a_default) {
    check_reading(
        (pgint_options){COLUMNS(PGINT_I32, PGINT_SKIP | PGINT_NO_DEFAULT), .default_marker = "D"},
        BYTES("D\tthis column has no default\nx\tD\n"),
        "[42] \nerror 22P04: unexpected default marker in COPY data; column 1; offset 29 line 2/2 'x<09>D''<0a>'\n");
}

Test(reader, header_match_compares_names) {
    static const struct {
        const char *input, *wanted;
    } cases[] = {
        {"id,\"a b\"\n1,2\n", "[1] [2] \n"},
        {"id\n", "error 22P04 1 - wrong number of fields in header line: got 1, expected 2\n"},
        {"", "error 22P04 1 - wrong number of fields in header line: got 1, expected 2\n"},
        {"id,A b\n",
         "error 22P04 1 - column name mismatch in header line field 2: got \"A b\", expected \"a b\"\n"},
        {",a b\n",
         "error 22P04 1 - column name mismatch in header line field 1: got null value (\"\"), expected \"id\"\n"},
    };
    const pgint_options options = {
        COLUMNS(PGINT_I32, PGINT_I32), .names = (const char *[]){"id", "a b"},
        .flags = PGINT_CSV | PGINT_HEADER_MATCH | PGINT_REJECT_MALFORMED};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        transcript t = read_whole(&options, cases[i].input, strlen(cases[i].input));
        CHECK_TEXT(t.brief.bytes, cases[i].wanted);
        transcript_free(&t);
    }
}

Test(reader, the_row_limit_counts_the_line_end) {
    check_reading(
        (pgint_options){COLUMNS(PGINT_I32), .max_row_bytes = 5, .flags = PGINT_REJECT_MALFORMED},
        BYTES("1234\n1234\n1234\n1234\n1234\n1234\n1234\n12345\n1\n"),
        "[1234] \n[1234] \n[1234] \n[1234] \n[1234] \n[1234] \n[1234] \n"
        "error 54000: row is longer than the limit of 5 bytes; column -1; offset 35 line 8/8 '12345'''\n");
}

Test(reader, flush_delivers_what_has_come_and_the_end_repeats) {
    const pgint_options options = {COLUMNS(PGINT_I32)};
    pgint_reader *reader;
    const pgint_batch *batch;
    size_t used;
    cr_assert(pgint_reader_new(&options, &reader, NULL, 0) == PGINT_OK, "refused");
    cr_assert(pgint_reader_read(reader, BYTES("1\n2\n3"), 0, &used, &batch) == PGINT_MORE &&
                  used == 5,
              "used %zu", used);
    batch = pgint_reader_flush(reader);
    cr_assert(batch && batch->row_count == 2 && !batch->columns[0]->valid && !batch->rows,
              "not the two whole rows");
    cr_assert(!pgint_reader_flush(reader), "delivered twice");

    cr_assert(pgint_reader_read(reader, BYTES("4\n\\.\nrest"), 0, &used, &batch) == PGINT_OK &&
                  used == 5,
              "used %zu", used);
    cr_assert(batch->row_count == 1 && *(const int32_t *)batch->columns[0]->values == 34,
              "not the cut row");
    for (int i = 0; i < 2; i++)
        cr_assert(pgint_reader_read(reader, BYTES("rest"), 1, &used, &batch) == PGINT_END &&
                      used == 0,
                  "no END");
    cr_assert(pgint_reader_position(reader).offset == 10 && !pgint_reader_error(reader),
              "wrong end");
    pgint_reader_free(reader);
}

Test(reader, an_error_waits_for_the_rows_before_it_and_lasts_until_reset) {
    const pgint_options options = {COLUMNS(PGINT_I16)};
    pgint_reader *reader;
    const pgint_batch *batch;
    size_t used;
    cr_assert(pgint_reader_new(&options, &reader, NULL, 0) == PGINT_OK, "refused");
    cr_assert(pgint_reader_read(reader, BYTES("1\n99999\n"), 1, &used, &batch) == PGINT_OK,
              "no batch");
    cr_assert(batch->row_count == 1 && !pgint_reader_error(reader), "the error came early");
    for (int i = 0; i < 2; i++)
        cr_assert(pgint_reader_read(reader, NULL, 0, 1, &used, &batch) == PGINT_ERR_RANGE,
                  "no error");
    cr_assert(pgint_reader_error(reader)->cause == PGINT_CAUSE_BAD_INTEGER, "wrong cause");
    pgint_reader_reset(reader, NULL);
    cr_assert(!pgint_reader_error(reader) &&
                  pgint_reader_read(reader, NULL, 0, 1, &used, &batch) == PGINT_END,
              "not reset");
    pgint_reader_free(reader);
}

Test(reader, returns_to_the_fast_path_right_after_an_unusual_row) {
    static const struct {
        uint64_t flags;
        const char *escape, *usual, *unusual;
    } cases[] = {
        {0, NULL, "-12345\t\\N\n", "1\ta\rb\n"},
        {0, NULL, "1\ta\\\nb\\\tc\\\\\n", "1\ta\\.b\n"},
        {PGINT_CHECK_UTF8, NULL, "12345\tZo\xc3\xab\\\r\r", "1234\ta\nb\r"},
        {PGINT_CHECK_UTF8, NULL, "1\t\xe2\x82\xac\xf0\x9f\x98\x80\n", "1\t\xe2\x82\n"},
        {PGINT_CSV, NULL, "\"12345\",\"a,\r\n\"\"b\"\r\n", "1,a\rb\r\n"},
        {PGINT_CSV, "\\", "1,\"a\\\"\n\\\\\"\n", "1,a\\\"b\"\n"},
    };
    FOR_EACH_KERNEL (k)
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            text input = {0};
            for (int run = 0; run < 10; run++) {
                text_repeat(&input, cases[i].usual, strlen(cases[i].usual), 500);
                text_add(&input, "%s", cases[i].unusual);
            }
            const pgint_options options = {COLUMNS(PGINT_I32, PGINT_BYTES),
                                           .escape = cases[i].escape,
                                           .flags = cases[i].flags | PGINT_REJECT_MALFORMED};
            reset_spies();
            transcript t = read_whole(&options, input.bytes, input.len);
            /*
             * Besides the ten unusual rows, the slow paths may get the first few rows and the
             * input's end.
             */
            CHECK(t.outcome == PGINT_END && spied.plain_scans <= 13 && spied.general_calls <= 15,
                  "%s, case %zu: %zu plain rows, %zu slow values", pgint_kernel(), i,
                  spied.plain_scans, spied.general_calls);
            transcript_free(&t);
            free(input.bytes);
        }
}
