#include <stdlib.h>

#include "batch.h"
#include "copy_case.h"
#include "loader.h"
#include "stream.h"

/*
 * The unread rest of a piece is copied anew for each call, but only up to this size: it is
 * quadratic.
 */
enum { MAX_RECOPIED = 512 };

/* The state of one reader as it is compared with the reference's records. */
typedef struct {
    pgint_reader *reader;
    const pgint_options *options;
    const copy_result *expected;
    const copy_record *next;
    uint64_t random;
    bool cuts; /* Pieces come from pgint_reader_cut, not pgint_reader_split. */
} reading;

/* The context counts down the allocations that are to succeed. */
static void *allocate_some(void *context, size_t size) {
    uint64_t *left = context;
    return (*left)-- ? malloc(size) : NULL;
}

static void release_any(void *context, void *memory) {
    (void)context;
    free(memory);
}

/* A copy has the rows from `first` on. If memory runs out, it leaks nothing. */
static void copy_batch(reading *r, const pgint_batch *batch, const copy_record *first) {
    bool has_default = false;
    for (size_t i = 0; i < r->options->column_count; i++)
        has_default |= batch->columns[i] && batch->columns[i]->is_default;
    uint64_t left = one_in(&r->random, 4) ? random_below(&r->random, 6) : INT64_MAX;
    struct ArrowArray array;
    const pgint_status status = pgint_reader_copy_batch(
        r->reader, &(pgint_allocator){allocate_some, release_any, &left}, &array);
    CHECK_EQUAL(status, has_default          ? PGINT_ERR_USAGE
                        : left == UINT64_MAX ? PGINT_ERR_MEMORY
                                             : PGINT_OK);
    CHECK_EQUAL(array.release != NULL, status == PGINT_OK);
    if (array.release) {
        CHECK_EQUAL(array.length, batch->row_count);
        check_exported(&array, r->options, first);
        array.release(&array);
    }
}

/* Exporting takes the reader's buffers away, and it must carry on without them. */
static void export_batch(reading *r, const pgint_batch *batch) {
    const size_t rows = batch->row_count;
    bool has_default = false;
    for (size_t i = 0; i < r->options->column_count; i++)
        has_default |= batch->columns[i] && batch->columns[i]->is_default;

    struct ArrowArray array;
    CHECK_EQUAL(pgint_reader_export_batch(r->reader, &array),
                has_default ? PGINT_ERR_USAGE : PGINT_OK);
    CHECK_EQUAL(array.release == NULL, has_default);
    if (array.release) {
        CHECK_EQUAL(array.length, rows);
        array.release(&array);
    }
}

static bool has_final_types(const reading *r) {
    const pgint_sql_type *types = pgint_reader_types(r->reader);
    for (size_t i = 0; types && i < r->options->column_count; i++)
        if (type_of_column(r->options, i) != PGINT_SKIP &&
            memcmp(&types[i], &r->options->sql_types[i], sizeof *types) != 0)
            return false;
    return true;
}

static void take_batch(reading *r, const pgint_batch *batch) {
    if (!has_final_types(r))
        return; /* Inference has yet to widen a type, so the read must end in PGINT_WIDENED. */
    if (one_in(&r->random, 16))
        copy_batch(r, batch, r->next);
    r->next = check_batch(batch, r->options, r->next);
    if (one_in(&r->random, 32))
        export_batch(r, batch);
}

static pgint_status feed_piece(reading *r, span piece, bool last) {
    char *whole = copy_exactly(piece.bytes, piece.len);
    pgint_status status = PGINT_OK;
    for (size_t at = 0, used; status == PGINT_OK; at += used) {
        const size_t len = piece.len - at;
        char *rest = len <= MAX_RECOPIED ? copy_exactly(piece.bytes + at, len) : NULL;
        const pgint_batch *batch;
        status = pgint_reader_read(r->reader, len <= MAX_RECOPIED ? rest : whole + at, len, last,
                                   &used, &batch);
        free(rest); /* Free it first, to catch a batch that points into the input. */
        CHECK(used <= len);
        CHECK(status != PGINT_MORE || (used == len && !last));
        CHECK_EQUAL(batch != NULL, status == PGINT_OK);
        CHECK_EQUAL(pgint_reader_error(r->reader) != NULL,
                    status > PGINT_END && status != PGINT_WIDENED);
        if (batch)
            take_batch(r, batch);
    }
    free(whole);
    return status;
}

static void check_position(pgint_position got, pgint_position expected) {
    CHECK_EQUAL(got.offset, expected.offset);
    CHECK_EQUAL(got.lines, expected.lines);
    CHECK_EQUAL(got.copy_lines, expected.copy_lines);
}

static void check_outcome(reading *r, pgint_status status) {
    CHECK(has_final_types(r));
    CHECK(!r->next || r->next->fatal);
    CHECK_EQUAL(status, r->next ? r->next->error.status : PGINT_END);
    CHECK_EQUAL(feed_piece(r, (span){"1\n", 2}, true), status);
    CHECK(!pgint_reader_flush(r->reader));
    if (r->next)
        check_error(pgint_reader_error(r->reader), r->next);
    else
        check_position(pgint_reader_position(r->reader), r->expected->end);
}

/*
 * A maximum piece size, from a byte to several windows. It grows with the data, to bound the time.
 */
static size_t choose_piece_bound(uint64_t *random, size_t data_len) {
    static const size_t bounds[] = {2, 5, 40, 100, 300, 3000, 40000};
    return PICK(random, bounds) + data_len / 256;
}

static size_t at_most(size_t len, size_t limit) {
    return len < limit ? len : limit;
}

/* Feeds the data in random pieces. With `give_up` it may stop early, and returns PGINT_MORE. */
static pgint_status feed_in_pieces(reading *r, span data, bool give_up) {
    const size_t bound = choose_piece_bound(&r->random, data.len);
    const bool flushes = one_in(&r->random, 2);
    pgint_status status = PGINT_MORE;
    for (size_t at = 0, len; status == PGINT_MORE && !(give_up && one_in(&r->random, 3));
         at += len) {
        len = at_most(below(&r->random, bound), data.len - at);
        status = feed_piece(r, (span){data.bytes + at, len},
                            at + len == data.len && one_in(&r->random, 2));
        const pgint_batch *batch =
            flushes && one_in(&r->random, 3) ? pgint_reader_flush(r->reader) : NULL;
        if (batch)
            take_batch(r, batch);
    }
    return status;
}

/* Doubles the buffer at *pos until a piece can be split off it, or it holds all remaining data. */
static pgint_status find_piece(reading *r, span data, size_t bound, pgint_position *pos,
                               span *piece) {
    const size_t start = (size_t)pos->offset, left = data.len - start;
    for (size_t wanted = 1 + below(&r->random, bound);; wanted *= 2) {
        size_t len = at_most(wanted, left), used;
        char *buf = copy_exactly(data.bytes + start, len);
        const pgint_status status =
            (r->cuts ? pgint_reader_cut : pgint_reader_split)(r->reader, buf, len, pos, &used);
        free(buf);
        CHECK_EQUAL(pos->offset, start + used);
        CHECK_EQUAL(used > 0, status == PGINT_OK || status == PGINT_END);
        *piece = (span){data.bytes + start, used ? used : len};
        if (status != PGINT_MORE || len == left)
            return status;
    }
}

static pgint_status feed_split(reading *r, span data) {
    const size_t bound = choose_piece_bound(&r->random, data.len);
    for (pgint_position pos = {0};;) {
        const pgint_position start = pos;
        span piece;
        const pgint_status cut = find_piece(r, data, bound, &pos, &piece);
        pgint_reader_reset(r->reader, &start);
        const pgint_status status = feed_piece(r, piece, true);
        if (status != PGINT_END || cut != PGINT_OK)
            return status;
        const pgint_position end = pgint_reader_position(r->reader);
        if (r->cuts) {
            check_position(pos, (pgint_position){pos.offset, start.lines, start.copy_lines, 0});
            pos.lines = end.lines;
            pos.copy_lines = end.copy_lines;
            if (!r->next && end.offset == r->expected->end.offset)
                return status; /* The cut may have passed an end marker. */
        }
        check_position(end, pos);
    }
}

static void start(reading *r, const char *activity) {
    checking.activity = activity;
    pgint_reader_reset(r->reader, NULL);
    r->next = r->expected->first;
}

/* Reads the data once so that inference settles the types: as a stream, whole, or in pieces. */
static void check_first_pass(reading *r, span data) {
    checking.activity = "inferring";
    if (one_in(&r->random, 6)) {
        check_stream(r->reader, r->options, r->expected, data);
        return;
    }
    const pgint_status status =
        one_in(&r->random, 3) ? feed_piece(r, data, true) : feed_in_pieces(r, data, false);
    CHECK(has_final_types(r));
    if (status != PGINT_WIDENED)
        check_outcome(r, status);
}

static void check_inferring_only(pgint_options options, const reading *usual, span data) {
    checking.activity = "only inferring";
    reading r = *usual;
    options.flags |= PGINT_INFER_ONLY;
    CHECK_EQUAL(pgint_reader_new(&options, &r.reader, NULL, 0), PGINT_OK);
    while (r.next && !r.next->fatal)
        r.next = r.next->next;
    check_outcome(&r, feed_in_pieces(&r, data, false));
    pgint_reader_free(r.reader);
}

static bool infers(const pgint_options *options) {
    for (size_t i = 0; i < options->column_count; i++)
        if (sql_type_of_column(options, i).oid == PGINT_SQL_INFER)
            return true;
    return false;
}

static void check_readings(reading *r, const pgint_options *given, span data) {
    if (infers(given)) {
        if (one_in(&r->random, 3))
            check_inferring_only(*given, r, data);
        check_first_pass(r, data);
        start(r, "reading again");
    }
    checking.activity = "reading whole";
    check_outcome(r, feed_piece(r, data, true));

    if (one_in(&r->random, 4)) {
        start(r, "reading a stream");
        check_stream(r->reader, r->options, r->expected, data);
    }

    start(r, "reading a part");
    feed_in_pieces(r, data, true);

    /* Each kernel takes just one of these two ways. Other seeds cover the other. */
    if (one_in(&r->random, 2) && !r->options->reject_limit) {
        r->cuts = one_in(&r->random, 2);
        start(r, r->cuts ? "reading cut pieces" : "reading split pieces");
        check_outcome(r, feed_split(r, data));
    } else {
        start(r, "reading in pieces");
        check_outcome(r, feed_in_pieces(r, data, false));
    }
}

void check_reader(span input) {
    checking.input = input;
    arena memory = {0};
    const copy_case c = read_copy_case(&memory, input);
    const copy_result expected = reference_copy(&memory, &c.options, c.data);
    if (expected.refusal == PGINT_OK)
        check_loader_calls(&expected.rules.given, &expected, c.data);

    FOR_EACH_KERNEL (kernel) {
        checking.activity = "pgint_reader_new";
        reading r = {.options = &expected.rules.given,
                     .expected = &expected,
                     .next = expected.first,
                     .random = c.seed << 8 | kernel};
        char why[128];
        CHECK_EQUAL(pgint_reader_new(&c.options, &r.reader, why, sizeof why), expected.refusal);
        CHECK_EQUAL(r.reader != NULL, expected.refusal == PGINT_OK);
        if (r.reader)
            check_readings(&r, &c.options, c.data);
        else
            CHECK_TEXT(why, expected.why);
        pgint_reader_free(r.reader);
    }
    arena_free(&memory);
}
