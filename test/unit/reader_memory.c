/* Checks the reader's documented memory bounds, by counting its allocations. */
#include "check.h"
#include "reader/arrow_abi.h"
#include "spies.h"
#include "transcript.h"

typedef struct {
    pgint_status status;
    size_t rows, rejects;
} counts;

/* Feeds the input in pieces of `step`, and allocates nothing itself. */
static void feed(pgint_reader *reader, const char *input, size_t len, size_t step, bool last,
                 counts *c) {
    size_t at = 0, used;
    do {
        const pgint_batch *batch;
        const size_t end = (at / step + 1) * step < len ? (at / step + 1) * step : len;
        c->status =
            pgint_reader_read(reader, input + at, end - at, last && end == len, &used, &batch);
        at += used;
        c->rows += batch ? batch->row_count : 0;
        c->rejects += batch ? batch->reject_count : 0;
    } while (c->status == PGINT_OK || (c->status == PGINT_MORE && at < len));
}

static pgint_reader *must_open(const pgint_options *options) {
    pgint_reader *reader;
    cr_assert(pgint_reader_new(options, &reader, NULL, 0) == PGINT_OK, "refused");
    return reader;
}

Test(memory, a_steady_state_allocates_nothing) {
    static const struct {
        const char *rows;
        size_t good, bad;
    } cases[] = {
        {"1,plain\n22,\"quoted, with \"\" and\na newline\"\n,\n", 3, 0},
        {"x,every row\n1\n1,2,3\n1,\xff\n", 0, 4},
        {"1,a\nx,b\n", 1, 1},
    };
    const pgint_options options = {COLUMNS(PGINT_I32, PGINT_BYTES), .batch_bytes = 4096,
                                   .flags = PGINT_CSV | PGINT_CHECK_UTF8 | PGINT_REJECT_MALFORMED |
                                            PGINT_KEEP_ROWS};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        text input = {0};
        text_repeat(&input, cases[i].rows, strlen(cases[i].rows), 1000);
        pgint_reader *reader = must_open(&options);
        counts c = {0};
        for (int round = 0; round < 12; round++) {
            if (round == 2)
                reset_spies();
            feed(reader, input.bytes, input.len, 1001, round == 11, &c);
        }
        CHECK(spied.allocations == 0, "case %zu: %zu allocations", i, spied.allocations);
        CHECK(c.status == PGINT_END && c.rows == 12000 * cases[i].good &&
                  c.rejects == 12000 * cases[i].bad,
              "case %zu: %zu rows, %zu rejects", i, c.rows, c.rejects);
        pgint_reader_free(reader);
        free(input.bytes);
    }
}

Test(memory, a_small_input_takes_little) {
    reset_spies();
    pgint_reader *reader =
        must_open(&(pgint_options){COLUMNS(PGINT_I64, PGINT_BYTES), .flags = PGINT_KEEP_ROWS});
    counts c = {0};
    feed(reader, BYTES("1\tone\n2\ttwo\n3\tthree\n4\tfour\n5\tfive\n6\tsix\n7\tseven\n"), 99, true,
         &c);
    CHECK(c.rows == 7 && spied.allocated_bytes < 8192, "allocated %zu", spied.allocated_bytes);
    pgint_reader_free(reader);
}

Test(memory, a_long_row_in_small_pieces_is_scanned_and_copied_once) {
    enum { LEN = 1 << 20 };
    text input = {0};
    text_add(&input, "1,\"");
    text_repeat(&input, "ab\n\"\"", 5, LEN / 5);
    text_add(&input, "\"\n2,b\n");
    pgint_reader *reader =
        must_open(&(pgint_options){COLUMNS(PGINT_I32, PGINT_BYTES), .flags = PGINT_CSV});
    counts c = {0};
    reset_spies();
    feed(reader, input.bytes, input.len, 7, true, &c);
    CHECK(c.status == PGINT_END && c.rows == 2, "%zu rows", c.rows);
    CHECK(spied.scanned_bytes == input.len && spied.allocated_bytes < 8 * LEN,
          "scanned %zu, allocated %zu", spied.scanned_bytes, spied.allocated_bytes);
    pgint_reader_free(reader);
    free(input.bytes);
}

Test(memory, an_unclosed_quote_is_refused_at_the_limit) {
    enum { LIMIT = 100000 };
    text input = {0};
    text_add(&input, "1,a\n2,\"b\n");
    text_repeat(&input, "3,c\n", 4, LIMIT);
    for (size_t step = 1000; step <= 1000000; step *= 1000) {
        pgint_reader *reader = must_open(&(pgint_options){
            COLUMNS(PGINT_I32, PGINT_SKIP), .max_row_bytes = LIMIT, .flags = PGINT_CSV});
        counts c = {0};
        reset_spies();
        feed(reader, input.bytes, input.len, step, true, &c);
        CHECK(c.status == PGINT_ERR_LIMIT && c.rows == 1 &&
                  pgint_reader_error(reader)->row.line == 2,
              "status %d", c.status);
        CHECK(spied.scanned_bytes < LIMIT + 10, "scanned %zu", spied.scanned_bytes);
        pgint_reader_free(reader);
    }
    free(input.bytes);
}

Test(memory, long_values_in_each_column_in_turn_are_not_all_kept) {
    enum { WIDTH = 24, LONG = 1 << 17 };
    pgint_type types[WIDTH];
    text input = {0};
    for (size_t row = 0; row < WIDTH; row++) {
        types[row] = PGINT_BYTES;
        text_repeat(&input, "\t", 1, row);
        text_repeat(&input, "x", 1, LONG);
        text_repeat(&input, "\t", 1, WIDTH - 1 - row);
        text_add(&input, "\n");
    }
    pgint_reader *reader =
        must_open(&(pgint_options){sizeof(pgint_options), WIDTH, types, .batch_bytes = 4096});
    counts c = {0};
    feed(reader, input.bytes, input.len, input.len, false, &c);
    reset_spies();
    feed(reader, input.bytes, input.len, input.len, true, &c);
    /* If each column had kept its large buffer, the second pass would have allocated nothing. */
    CHECK(c.rows == 2 * WIDTH && spied.allocated_bytes >= WIDTH / 2 * LONG, "allocated %zu",
          spied.allocated_bytes);
    pgint_reader_free(reader);
    free(input.bytes);
}

/* Reads and exports everything. Returns the last status, and counts the rows accounted for. */
static pgint_status read_and_export(pgint_reader *reader, const text *input, size_t *rows) {
    struct ArrowSchema schema;
    pgint_status status = pgint_reader_export_schema(reader, &schema);
    CHECK((status == PGINT_OK) == (schema.release != NULL),
          "a failed schema is not marked released");
    if (schema.release)
        schema.release(&schema);

    for (size_t at = 0, used; status == PGINT_OK || status == PGINT_MORE; at += used) {
        const pgint_batch *batch;
        const size_t len = input->len - at < 500 ? input->len - at : 500;
        status = pgint_reader_read(reader, input->bytes + at, len, at + len == input->len, &used,
                                   &batch);
        if (batch) {
            struct ArrowArray array;
            *rows += batch->row_count + batch->reject_count;
            status = pgint_reader_export_batch(reader, &array);
            CHECK((status == PGINT_OK) == (array.release != NULL),
                  "a failed array is not marked released");
            if (array.release)
                array.release(&array);
        }
    }
    return status;
}

Test(memory, each_allocation_may_fail_without_a_leak_or_a_lost_row) {
    const pgint_options options = {COLUMNS(PGINT_I32, PGINT_BYTES), .default_marker = "D",
                                   .batch_bytes = 2048,
                                   .flags = PGINT_ON_ERROR_IGNORE | PGINT_KEEP_ROWS};
    text input = {0};
    for (int i = 0; i < 150; i++)
        text_add(&input, "%d%s\t%0*d%s\n", i, i % 17 == 9 ? "x" : "", i % 40 + 1, 0,
                 i % 31 ? "" : "\\\t");
    text_add(&input, "1\ttoo\tmany\n");

    size_t failing = 0;
    for (bool failed = true; failed;) {
        reset_spies();
        spied.failing_allocation = ++failing;
        pgint_reader *reader;
        size_t rows = 0;
        pgint_status status = pgint_reader_new(&options, &reader, NULL, 0);
        if (status == PGINT_OK)
            status = read_and_export(reader, &input, &rows);
        const pgint_error *error = reader ? pgint_reader_error(reader) : NULL;
        const uint64_t line = error ? error->row.line : rows + 1;
        pgint_reader_free(reader);

        failed = spied.allocations >= failing;
        spied.failing_allocation = 0;
        CHECK(status == (failed ? PGINT_ERR_MEMORY : PGINT_ERR_FORMAT), "allocation %zu: status %d",
              failing, status);
        CHECK(spied.live_blocks == 0, "allocation %zu: %td blocks leaked", failing,
              spied.live_blocks);
        CHECK(line == rows + 1, "allocation %zu: %zu rows before line %" PRIu64, failing, rows,
              line);
    }
    cr_assert(failing > 40, "only %zu allocations", failing);
    free(input.bytes);
}

Test(reader_memory, does_not_rest_on_a_positions_numbers) {
    enum { ROWS = 2000 };
    static const uint64_t offsets[] = {UINT64_MAX - 2 * ROWS + 1, UINT64_MAX - 100, UINT64_MAX,
                                       UINT64_C(1) << 63, UINT32_MAX};
    const pgint_options options = {COLUMNS(PGINT_I32), .flags = PGINT_KEEP_ROWS};
    text input = {0};
    text_repeat(&input, BYTES("1\n"), ROWS);
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        pgint_reader *reader;
        const pgint_batch *batch;
        size_t used;
        cr_assert(pgint_reader_new(&options, &reader, NULL, 0) == PGINT_OK, "no reader");
        pgint_reader_reset(reader, &(pgint_position){offsets[i], UINT64_MAX, UINT64_MAX, 0});
        reset_spies();
        cr_assert(pgint_reader_read(reader, input.bytes, input.len, 1, &used, &batch) == PGINT_OK &&
                      batch->row_count == ROWS && used == input.len,
                  "case %zu lost rows", i);
        cr_assert(spied.allocated_bytes >= ROWS * (sizeof(int32_t) + sizeof(pgint_row)),
                  "case %zu has no room for its rows", i);
        cr_assert(batch->rows[ROWS - 1].offset == offsets[i] + input.len - 2, "wrong offset");
        pgint_reader_free(reader);
    }
    free(input.bytes);
}
