#include "postgres.h"

#include <pgint/reader.h>

#include "marker.h"

const char *unescaped(const char *marker) {
    if (!strchr(marker, '\\'))
        return marker;
    const size_t len = strlen(marker);
    const pgint_options one_field = {
        .size = sizeof one_field,
        .column_count = 1,
        .types = (const pgint_type[]){PGINT_BYTES},
        .delimiter = strchr(marker, '\t') ? "\x01" : "\t",
        .null_marker = "",
        .batch_bytes = len,
    };
    char *text = pstrdup(marker); /* First, since an error here would lose the reader. */
    pgint_reader *reader;
    const pgint_batch *batch;
    size_t used;
    if (pgint_reader_new(&one_field, &reader, NULL, 0) == PGINT_OK &&
        pgint_reader_read(reader, marker, len, true, &used, &batch) == PGINT_OK) {
        const size_t text_len = (size_t)batch->columns[0]->offsets[1];
        memcpy(text, batch->columns[0]->values, text_len);
        text[text_len] = '\0';
    }
    pgint_reader_free(reader);
    return text;
}
