/*
 * A COPY-like loader: reads tab-separated integers, sums each column, and reports each bad line as
 * PostgreSQL would. It streams, so a file of any size takes the same memory.
 *
 *     load FILE
 */
#include <inttypes.h>
#include <pgint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_COLUMNS = 1600, PIECE = 1 << 18 };

/* An exact sum, high * 10^18 + low: a column of bigints can outgrow any one integer. */
typedef struct {
    int64_t high, low;
} sum;

static const int64_t SUM_BASE = 1000000000000000000;

static void add(sum *s, int64_t value) {
    s->low += value % SUM_BASE;
    s->high += value / SUM_BASE + s->low / SUM_BASE;
    s->low %= SUM_BASE;
}

static void print_sum(sum s) {
    const int64_t sign = s.high < 0 ? -1 : 1;
    if (s.high && s.low * sign < 0)
        s = (sum){s.high - sign, s.low + sign * SUM_BASE};
    if (s.high)
        printf("%" PRId64 "%018" PRId64 "\n", s.high, s.low * sign);
    else
        printf("%" PRId64 "\n", s.low);
}

typedef struct {
    size_t columns;
    uint64_t rows, bad_lines;
    sum sums[MOST_COLUMNS];
} totals;

static void report(FILE *to, const pgint_error *error) {
    char message[256];
    const size_t len = pgint_error_message(message, sizeof message, error);
    (void)fprintf(to, "line %" PRIu64 ": %s%s\n", error->row.line, message,
                  len < sizeof message ? "" : "...");
}

static void consume(const pgint_batch *batch, totals *t) {
    for (size_t column = 0; column < t->columns; column++) {
        const int64_t *values = batch->columns[column]->values;
        for (size_t row = 0; row < batch->row_count; row++)
            add(&t->sums[column], values[row]); /* A NULL is 0. */
    }
    for (size_t i = 0; i < batch->reject_count; i++)
        report(stdout, batch->rejects[i]);
    t->rows += batch->row_count;
    t->bad_lines += batch->reject_count;
}

/* The fields of the first line that starts like a number, in a terminated piece of the file. */
static size_t count_columns(const char *text) {
    while (*text && !strchr("+-0123456789\\", *text)) {
        text += strcspn(text, "\r\n");
        text += strspn(text, "\r\n");
    }
    size_t columns = 1;
    for (; *text && *text != '\r' && *text != '\n' && columns < MOST_COLUMNS; text++)
        columns += *text == '\t';
    return columns;
}

static int load(FILE *file, const char *path) {
    static char piece[PIECE + 1];
    static pgint_type types[MOST_COLUMNS];
    static totals t;

    size_t len = fread(piece, 1, PIECE, file);
    t.columns = count_columns(piece);
    for (size_t i = 0; i < t.columns; i++)
        types[i] = PGINT_I64;
    const pgint_options options = {
        .size = sizeof options,
        .column_count = t.columns,
        .types = types,
        .flags = PGINT_REJECT_MALFORMED | PGINT_CHECK_UTF8,
    };
    pgint_reader *reader;
    char why[128];
    if (pgint_reader_new(&options, &reader, why, sizeof why) != PGINT_OK) {
        (void)fprintf(stderr, "%s\n", why);
        return EXIT_FAILURE;
    }

    printf("kernel: %s\n", pgint_kernel());
    pgint_status status = PGINT_MORE;
    for (size_t at = 0, used; (status == PGINT_OK || status == PGINT_MORE) && !ferror(file);) {
        const pgint_batch *batch;
        status = pgint_reader_read(reader, piece + at, len - at, feof(file), &used, &batch);
        at += used;
        if (status == PGINT_OK) {
            consume(batch, &t);
        } else if (status == PGINT_MORE) {
            len = fread(piece, 1, PIECE, file);
            at = 0;
        }
    }

    if (status == PGINT_END) {
        printf("bad lines: %" PRIu64 "\nrows: %" PRIu64 "\n", t.bad_lines, t.rows);
        for (size_t i = 0; i < t.columns; i++) {
            printf("sum of column %zu: ", i + 1);
            print_sum(t.sums[i]);
        }
    } else if (ferror(file)) {
        perror(path);
    } else {
        report(stderr, pgint_reader_error(reader));
    }
    pgint_reader_free(reader);
    return status == PGINT_END ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        (void)fputs("usage: load FILE\n", stderr);
        return EXIT_FAILURE;
    }
    FILE *file = fopen(argv[1], "rb");
    if (!file) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    const int result = load(file, argv[1]);
    (void)fclose(file);
    return result;
}
