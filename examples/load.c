/* Loads a CSV file of orders from standard input, reports each bad line, and adds up the rest. */
#include <inttypes.h>
#include <pgint.h>
#include <stdio.h>

static void report(const pgint_error *error) {
    char message[256];
    pgint_error_message(message, sizeof message, error);
    printf("line %" PRIu64 ": %s\n", error->row.line, message);
}

int main(void) {
    /* 1. Describe the file. Options that are left out have COPY's defaults. */
    const pgint_sql_type types[] = {{.oid = PGINT_SQL_INT8},
                                    {.oid = PGINT_SQL_DATE},
                                    {.oid = PGINT_SQL_VARCHAR, .precision = 12},
                                    {.oid = PGINT_SQL_NUMERIC, .precision = 8, .scale = 2}};
    const pgint_options options = {
        .size = sizeof options,
        .column_count = 4,
        .names = (const char *const[]){"id", "day", "item", "price"},
        .sql_types = types,
        .date_style = {.date_order = PGINT_DMY},
        .flags = PGINT_CSV | PGINT_HEADER_MATCH | PGINT_STRICT_QUOTES | PGINT_REJECT_MALFORMED,
    };
    pgint_reader *reader;
    char why[128];
    if (pgint_reader_new(&options, &reader, why, sizeof why) != PGINT_OK)
        return puts(why), 2;

    /* 2. Push chunks, cut anywhere, for as long as it asks for more. */
    static char chunk[1 << 18];
    int64_t orders = 0, cents = 0;
    pgint_status status = PGINT_MORE;
    while (status == PGINT_MORE && !ferror(stdin)) {
        const size_t len = fread(chunk, 1, sizeof chunk, stdin);
        const pgint_batch *batch;
        for (size_t at = 0, used;
             (status = pgint_reader_read(reader, chunk + at, len - at, feof(stdin), &used,
                                         &batch)) == PGINT_OK;
             at += used) {
            /* 3. Use each batch before the next call. Its columns are in Arrow's layout. */
            const pgint_decimal *prices = batch->columns[3]->values;
            for (size_t row = 0; row < batch->row_count; row++, orders++)
                cents += (int64_t)prices[row].low; /* A NULL is 0, with a clear bit in `valid`. */
            for (size_t i = 0; i < batch->reject_count; i++)
                report(batch->rejects[i]);
        }
    }

    /* 4. The data has ended, or an error is fatal. The rows before it have been delivered. */
    if (status == PGINT_END)
        printf("%" PRId64 " orders, for %" PRId64 " cents\n", orders, cents);
    else if (status == PGINT_MORE)
        perror("standard input");
    else
        report(pgint_reader_error(reader));
    pgint_reader_free(reader);
    return status != PGINT_END;
}
