/* Reads COPY text into Arrow, for tables.py. A column with an empty type name is inferred. */
#include <pgint.h>
#include <stdlib.h>
#include <string.h>

#include "reader/arrow_abi.h"

enum { MAX_COLUMNS = 16, MAX_BATCHES = 1 << 16 };

static struct ArrowArray batches[MAX_BATCHES];
static size_t batch_count;

static pgint_reader *open_reader(const char *const *type_names, size_t count) {
    pgint_sql_type types[MAX_COLUMNS];
    for (size_t i = 0; i < count; i++)
        pgint_type_from_name(type_names[i], strlen(type_names[i]), &types[i]);
    const pgint_options options = {.size = sizeof options,
                                   .column_count = count,
                                   .sql_types = types,
                                   .date_style = {.date_order = PGINT_DMY}};
    pgint_reader *reader;
    if (pgint_reader_new(&options, &reader, NULL, 0) != PGINT_OK)
        abort();
    return reader;
}

void release_batches(void) {
    for (; batch_count; batch_count--)
        batches[batch_count - 1].release(&batches[batch_count - 1]);
}

/*
 * Reads the text in one pass. Returns the number of rows, or 0 on failure. If `keeps` is set, the
 * batches stay allocated until release_batches is called.
 */
size_t read_batches(const char *text, size_t len, const char *const *type_names, size_t count,
                    int keeps) {
    pgint_reader *reader = open_reader(type_names, count);
    const pgint_batch *batch;
    pgint_status status;
    size_t rows = 0, at = 0, used;
    while ((status = pgint_reader_read(reader, text + at, len - at, 1, &used, &batch)) ==
           PGINT_OK) {
        at += used;
        rows += batch->row_count;
        if (batch_count == MAX_BATCHES ||
            pgint_reader_export_batch(reader, &batches[batch_count++]) != PGINT_OK)
            abort();
        if (!keeps)
            release_batches();
    }
    pgint_reader_free(reader);
    return status == PGINT_END ? rows : 0;
}

static void free_reader(void *reader) {
    pgint_reader_free(reader);
}

pgint_status open_stream(const char *text, size_t len, const char *const *type_names, size_t count,
                         struct ArrowArrayStream *out) {
    pgint_reader *reader = open_reader(type_names, count);
    return pgint_reader_export_stream(reader, text, len, free_reader, reader, out);
}
