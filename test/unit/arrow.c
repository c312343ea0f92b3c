/* Ownership of exported batches. test/examples checks their contents with real pyarrow. */
#include "check.h"
#include "reader/arrow_abi.h"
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
