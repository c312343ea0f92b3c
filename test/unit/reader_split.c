#include "check.h"
#include "recorded.h"
#include "transcript.h"

/* Cuts the input about every `step` bytes, and reads each piece as if on a thread of its own. */
static transcript read_split(const pgint_options *options, const text *input, size_t step,
                             size_t *pieces) {
    transcript t = transcript_new();
    pgint_reader *reader;
    if (pgint_reader_new(options, &reader, NULL, 0) != PGINT_OK)
        return t;

    pgint_position pos = {0};
    for (bool is_final = false; !is_final; ++*pieces) {
        const pgint_position start = pos;
        const char *piece = input->bytes + pos.offset;
        const size_t left = input->len - (size_t)pos.offset;
        pgint_status status = PGINT_MORE;
        size_t used = 0;
        for (size_t len = step; status == PGINT_MORE && len < left; len += step)
            status = pgint_reader_split(reader, piece, len, &pos, &used);
        CHECK(pos.offset == start.offset + used &&
                  (used > 0) == (status == PGINT_OK || status == PGINT_END),
              "status %d", status);

        const size_t len = used ? used : left;
        pgint_reader_reset(reader, &start);
        transcribe(&t, reader, options, piece, len, len, len);
        is_final = status != PGINT_OK || t.outcome != PGINT_END;
    }
    pgint_reader_free(reader);
    return t;
}

static size_t check_split(const pgint_options *options, const text *input) {
    static const size_t steps[] = {1, 13, 200};
    transcript serial = read_whole(options, input->bytes, input->len);
    size_t pieces = 0;
    FOR_EACH_KERNEL (k)
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            transcript split = read_split(options, input, steps[i], &pieces);
            CHECK_TEXT(split.detailed.bytes, serial.detailed.bytes);
            transcript_free(&split);
        }
    transcript_free(&serial);
    return pieces;
}

Test(split, pieces_of_every_recorded_case_add_up_to_the_serial_read) {
    size_t pieces = 0;
    for (size_t i = 0; i < recorded_copy_count; i++)
        for (int lenient = 0; lenient < 2; lenient++) {
            const recorded_copy *c = &recorded_copies[i];
            pgint_options options = c->options;
            options.flags |= PGINT_KEEP_ROWS | (lenient ? PGINT_REJECT_MALFORMED : 0);
            options.reject_limit = 0;
            text input = {0};
            text_repeat(&input, c->input, c->len < 300 ? c->len : 300, 12);
            pieces += check_split(&options, &input);
            free(input.bytes);
        }
    cr_assert(pieces > 20 * recorded_copy_count, "only %zu pieces", pieces);
}

Test(split, never_parts_an_error_from_the_bytes_that_it_lists) {
    text input = {0};
    text_repeat(&input, BYTES("a\n\xf0\n\n\nb\n"), 5);
    check_split(
        &(pgint_options){COLUMNS(PGINT_BYTES), .flags = PGINT_CHECK_UTF8 | PGINT_REJECT_MALFORMED},
        &input);
    free(input.bytes);
}

Test(split, reports_the_end_marker_and_a_row_that_is_too_long) {
    pgint_reader *reader;
    cr_assert(pgint_reader_new(&(pgint_options){COLUMNS(PGINT_I32), .max_row_bytes = 8}, &reader,
                               NULL, 0) == PGINT_OK,
              "refused");
    pgint_position pos = {0};
    size_t used;
    cr_assert(pgint_reader_split(reader, NULL, 0, &pos, &used) == PGINT_MORE && used == 0, "empty");
    cr_assert(pgint_reader_split(reader, BYTES("1\\\n2\n3\n123456789\n"), &pos, &used) ==
                      PGINT_OK &&
                  used == 7,
              "used %zu", used);
    cr_assert(pos.offset == 7 && pos.lines == 3 && pos.copy_lines == 2, "wrong position");
    cr_assert(pgint_reader_split(reader, BYTES("123456789\n"), &pos, &used) == PGINT_ERR_LIMIT &&
                  used == 0,
              "no limit");
    cr_assert(pgint_reader_split(reader, BYTES("4\n\\.\n5\n"), &pos, &used) == PGINT_END &&
                  used == 5,
              "used %zu", used);
    pgint_reader_free(reader);
}

Test(reader_split, a_stray_quote_does_not_move_the_cut_into_quotes) {
    static const char rows[] = "5\",a\n\"x\ny\",b\n\"z\n";
    const pgint_options options = {COLUMNS(PGINT_BYTES, PGINT_BYTES),
                                   .flags =
                                       PGINT_CSV | PGINT_STRICT_QUOTES | PGINT_REJECT_MALFORMED};
    pgint_reader *reader;
    pgint_position start = {0};
    size_t used;
    pgint_skip_lines(&start, BYTES("\n")); /* Only a known style of line end allows a quick cut. */
    cr_assert(pgint_reader_new(&options, &reader, NULL, 0) == PGINT_OK, "no reader");
    cr_assert(pgint_reader_cut(reader, BYTES(rows), &start, &used) == PGINT_OK &&
                  strcmp(rows + used, "\"z\n") == 0,
              "cut at %zu", used);
    pgint_reader_free(reader);
}
