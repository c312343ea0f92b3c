/* Tests who owns exported Arrow data. test/examples checks its contents with real consumers. */
#include <errno.h>

#include "check.h"
#include "reader/arrow_abi.h"
#include "spies.h"
#include "transcript.h"

static const pgint_batch *read_batch(pgint_reader *reader, const char *input) {
    const pgint_batch *batch;
    size_t used;
    cr_assert(pgint_reader_read(reader, input, strlen(input), 0, &used, &batch) == PGINT_MORE,
              "stopped");
    return pgint_reader_flush(reader);
}

Test(arrow, the_schema_has_the_stored_columns) {
    for (int utf8 = 0; utf8 < 2; utf8++) {
        const pgint_options options = {
            COLUMNS(PGINT_I16, PGINT_SKIP, PGINT_I32, PGINT_I64, PGINT_BYTES),
            .flags = utf8 ? PGINT_CHECK_UTF8 : 0};
        pgint_reader *reader;
        struct ArrowSchema schema = {0};
        cr_assert(pgint_reader_new(&options, &reader, NULL, 0) == PGINT_OK &&
                      pgint_reader_export_schema(reader, &schema) == PGINT_OK,
                  "refused");
        pgint_reader_free(reader);

        text found = {0};
        text_add(&found, "%s", schema.format);
        for (int64_t i = 0; i < schema.n_children; i++)
            text_add(&found, " %s:%s:%d", schema.children[i]->name, schema.children[i]->format,
                     (int)schema.children[i]->flags);
        CHECK_TEXT(found.bytes,
                   utf8 ? "+s c1:s:2 c3:i:2 c4:l:2 c5:u:2" : "+s c1:s:2 c3:i:2 c4:l:2 c5:z:2");
        schema.release(&schema);
        cr_assert(!schema.release, "not marked as released");
        free(found.bytes);
    }
}

Test(arrow, buffers_move_without_a_copy_and_outlive_the_reader_and_their_parent) {
    pgint_reader *reader;
    struct ArrowArray array = {0};
    cr_assert(pgint_reader_new(&(pgint_options){COLUMNS(PGINT_I32, PGINT_BYTES)}, &reader, NULL,
                               0) == PGINT_OK,
              "refused");
    const pgint_batch *batch = read_batch(reader, "1\tab\n\\N\tc\n");
    const void *integers = batch->columns[0]->values, *bytes = batch->columns[1]->values;
    cr_assert(pgint_reader_export_batch(reader, &array) == PGINT_OK && array.length == 2,
              "not exported");
    cr_assert(*(const int32_t *)read_batch(reader, "7\tzzz\n")->columns[0]->values == 7,
              "the next batch is wrong");
    pgint_reader_free(reader);

    const struct ArrowArray *numbers = array.children[0];
    cr_assert(numbers->buffers[1] == integers && *(const int32_t *)integers == 1,
              "copied or overwritten");
    cr_assert(numbers->null_count == 1 && *(const uint8_t *)numbers->buffers[0] == 1,
              "wrong NULLs");

    struct ArrowArray moved = *array.children[1];
    array.children[1]->release = NULL;
    array.release(&array);
    cr_assert(moved.n_buffers == 3 && !moved.buffers[0] && moved.buffers[2] == bytes &&
                  memcmp(bytes, "abc", 3) == 0,
              "lost");
    moved.release(&moved);
}

Test(arrow, only_a_delivered_batch_without_defaults_can_leave_and_only_once) {
    pgint_reader *reader;
    struct ArrowArray array, again;
    cr_assert(pgint_reader_new(&(pgint_options){COLUMNS(PGINT_I32), .default_marker = "D"}, &reader,
                               NULL, 0) == PGINT_OK,
              "refused");
    cr_assert(pgint_reader_export_batch(reader, &array) == PGINT_ERR_USAGE && !array.release,
              "before any batch");
    read_batch(reader, "D\n");
    cr_assert(pgint_reader_export_batch(reader, &array) == PGINT_ERR_USAGE, "with a DEFAULT");
    read_batch(reader, "1\n");
    cr_assert(pgint_reader_export_batch(reader, &array) == PGINT_OK, "refused");
    cr_assert(pgint_reader_export_batch(reader, &again) == PGINT_ERR_USAGE, "twice");
    array.release(&array);
    pgint_reader_free(reader);
}

Test(arrow, a_name_that_is_not_utf8_is_refused_unless_its_column_is_skipped) {
    static const char *const names[] = {"n\xc3\xa9\x65", "n\xe9\x65"};
    for (pgint_type second = PGINT_SKIP; second <= PGINT_BYTES; second++) {
        reset_spies();
        pgint_reader *reader;
        cr_assert(pgint_reader_new(&(pgint_options){COLUMNS(PGINT_I32, second), .names = names},
                                   &reader, NULL, 0) == PGINT_OK,
                  "refused");
        const pgint_status wanted = second == PGINT_SKIP ? PGINT_OK : PGINT_ERR_ENCODING;
        struct ArrowSchema schema;
        struct ArrowArrayStream stream;
        CHECK(pgint_reader_export_schema(reader, &schema) == wanted &&
                  pgint_reader_export_stream(reader, NULL, 0, NULL, NULL, &stream) == wanted,
              "wrong status");
        CHECK(!schema.release == !stream.release && !schema.release == (wanted != PGINT_OK),
              "wrongly marked");
        if (schema.release) {
            schema.release(&schema);
            stream.release(&stream);
        }
        pgint_reader_free(reader);
        CHECK(spied.live_blocks == 0, "%td blocks leaked", spied.live_blocks);
    }
}

static void free_reader(void *reader) {
    pgint_reader_free(reader);
}

static struct ArrowArrayStream stream_of(const pgint_options *options, const char *input) {
    pgint_reader *reader;
    struct ArrowArrayStream stream = {0};
    if (pgint_reader_new(options, &reader, NULL, 0) == PGINT_OK &&
        pgint_reader_export_stream(reader, input, strlen(input), free_reader, reader, &stream))
        pgint_reader_free(reader);
    return stream;
}

Test(arrow, a_stream_may_move_and_be_released_before_what_it_gave) {
    reset_spies();
    struct ArrowArrayStream first = stream_of(&(pgint_options){COLUMNS(PGINT_I32)}, "42\n");
    struct ArrowArrayStream moved = first;
    memset(&first, 0, sizeof first);
    struct ArrowSchema schema;
    struct ArrowArray array;
    CHECK(moved.release && moved.get_schema(&moved, &schema) == 0 &&
              moved.get_next(&moved, &array) == 0,
          "failed");
    CHECK(!moved.get_last_error(&moved), "an error from nowhere");
    moved.release(&moved);
    CHECK(!moved.release, "not marked as released");

    CHECK_TEXT(schema.children[0]->name, "c1");
    CHECK(*(const int32_t *)array.children[0]->buffers[1] == 42, "lost");
    schema.release(&schema);
    array.release(&array);
    CHECK(spied.live_blocks == 0, "%td blocks leaked", spied.live_blocks);
}

/* Returns get_next's last code. */
static int drain(struct ArrowArrayStream *stream, int64_t *rows) {
    struct ArrowArray array;
    int code;
    for (*rows = 0; (code = stream->get_next(stream, &array)) == 0 && array.release;) {
        *rows += array.length;
        array.release(&array);
    }
    return code;
}

Test(arrow, a_stream_explains_its_error_in_utf8) {
    text long_value = {0}, cut_short = {0};
    text_repeat(&long_value, "\xc3\xa9", 2, 1000);
    text_add(&cut_short, "line 1, column c1: invalid input syntax for type integer: \"");
    text_repeat(&cut_short, "\xc3\xa9", 2, (511 - cut_short.len) / 2);
    const struct {
        const char *input, *message;
        int64_t rows;
    } cases[] = {
        {"1\n2\n3\t4\n", "line 3: extra data after last expected column", 2},
        {"1\nn\xe9\n", "line 2, column c1: invalid input syntax for type integer: \"n?\"", 1},
        {"1\nD\n", "the data holds the DEFAULT marker, which Arrow cannot express", 0},
        {long_value.bytes, cut_short.bytes, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct ArrowArrayStream stream =
            stream_of(&(pgint_options){COLUMNS(PGINT_I32), .default_marker = "D"}, cases[i].input);
        int64_t rows;
        CHECK(drain(&stream, &rows) == EINVAL && rows == cases[i].rows, "case %zu", i);
        CHECK(drain(&stream, &rows) == EINVAL && rows == 0, "case %zu goes on", i);
        CHECK_TEXT(stream.get_last_error(&stream), cases[i].message);
        stream.release(&stream);
    }
    free(long_value.bytes);
    free(cut_short.bytes);
}

Test(arrow, a_stream_that_lacks_memory_says_so_and_leaks_nothing) {
    text input = {0};
    text_repeat(&input, "1\tab\n", 5, 300);
    size_t failing = 0;
    for (bool failed = true; failed;) {
        reset_spies();
        spied.failing_allocation = ++failing;
        struct ArrowArrayStream stream = stream_of(
            &(pgint_options){COLUMNS(PGINT_I32, PGINT_BYTES), .batch_bytes = 1024}, input.bytes);
        int64_t rows = 0;
        int code = ENOMEM;
        if (stream.release) {
            struct ArrowSchema schema;
            if ((code = stream.get_schema(&stream, &schema)) == 0) {
                schema.release(&schema);
                code = drain(&stream, &rows);
            }
            CHECK(!code || strstr(stream.get_last_error(&stream), "out of memory"), "unexplained");
            stream.release(&stream);
        }
        failed = spied.allocations >= failing;
        spied.failing_allocation = 0;
        CHECK(failed ? code == ENOMEM : code == 0 && rows == 300, "allocation %zu", failing);
        CHECK(spied.live_blocks == 0, "allocation %zu leaks", failing);
    }
    cr_assert(failing > 20, "only %zu allocations", failing);
    free(input.bytes);
}
