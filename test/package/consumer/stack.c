/* Prints how many bytes of stack the library takes, in calls that reach its deepest paths. */
#define _POSIX_C_SOURCE 200112L

#include <pgint.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STACK = 1 << 20, PAINT = 0xA5, ROWS = 3000 };

static _Alignas(4096) unsigned char stack[STACK];
static char text[ROWS * 4 * 32];
static int32_t offsets[ROWS + 1];
static pgint_decimal values[4 * ROWS];

static void expect(int holds) {
    if (!holds)
        abort();
}

/* Writes `field` in every row, followed by `separator` unless that is NUL. Returns the length. */
static size_t fill(const char *field, char separator) {
    size_t len = 0;
    for (size_t row = 0; row < ROWS; row++) {
        len += (size_t)sprintf(text + len, separator ? "%s%c" : "%s", field, separator);
        offsets[row + 1] = (int32_t)len;
    }
    return len;
}

static const char *const integers[] = {"7", "-1234567890123456789", " 0x1F "};
static const struct {
    pgint_sql_type type;
    const char *field;
} others[] = {{{PGINT_SQL_NUMERIC, 38, 9}, " 1234567890123.4567e-3 "},
              {{PGINT_SQL_FLOAT8, 0, 0}, "9007199254740993"}, /* Halfway between two doubles. */
              {{PGINT_SQL_TIMESTAMPTZ, 0, 0}, "2026-01-31 23:59:59.1234565+01"}};

static size_t len;
static size_t which;

static void *convert_column(void *unused) {
    const pgint_strings in = {ROWS, text, len, offsets, offsets + 1, 0, NULL, 0};
    const pgint_sql_type bigint = {PGINT_SQL_INT8, 0, 0};
    expect(pgint_column_check(&in, which < 3 ? &bigint : &others[which - 3].type, NULL) == 0);
    return unused;
}

static void *convert_rows(void *unused) {
    size_t count, used;
    pgint_list_i64(text, len, "\n", (int64_t *)values, ROWS, &count, &used);

    static const pgint_type types[] = {PGINT_I64, PGINT_I32, PGINT_BYTES};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        const pgint_options options = {.size = sizeof options,
                                       .column_count = 1,
                                       .types = &types[i],
                                       .flags =
                                           PGINT_CSV | PGINT_CHECK_UTF8 | PGINT_ON_ERROR_IGNORE};
        pgint_reader *reader;
        const pgint_batch *batch;
        expect(pgint_reader_new(&options, &reader, NULL, 0) == PGINT_OK);
        expect(pgint_reader_read(reader, text, len, 1, &used, &batch) == PGINT_OK);
        pgint_reader_free(reader);
    }
    return unused;
}

static void *convert_vectors(void *unused) {
    size_t count, used;
    len = fill("9007199254740993", '\n');
    pgint_list_f64(text, len, "\n", (double *)values, ROWS, &count, &used);

    const pgint_sql_type type = {PGINT_SQL_FLOAT8_ARRAY, 0, 0};
    const pgint_options options = {.size = sizeof options, .column_count = 1, .sql_types = &type};
    pgint_reader *reader;
    const pgint_batch *batch;
    len = fill("{1,9007199254740993}", '\n');
    expect(pgint_reader_new(&options, &reader, NULL, 0) == PGINT_OK);
    expect(pgint_reader_read(reader, text, len, 1, &used, &batch) == PGINT_OK);
    pgint_reader_free(reader);
    return unused;
}

static void *do_nothing(void *unused) {
    return unused;
}

/* Runs `work` on a stack filled with PAINT, and returns how many bytes deep it has written. */
static size_t depth_of(void *(*work)(void *)) {
    pthread_attr_t attributes;
    pthread_t thread;
    memset(stack, PAINT, STACK);
    expect(!pthread_attr_init(&attributes) && !pthread_attr_setstack(&attributes, stack, STACK) &&
           !pthread_create(&thread, &attributes, work, NULL) && !pthread_join(thread, NULL));
    size_t untouched = 0;
    while (stack[untouched] == PAINT)
        untouched++;
    return STACK - untouched;
}

int main(void) {
    size_t deepest = depth_of(convert_vectors);
    for (which = 0; which < 6; which++) {
        const char *field = which < 3 ? integers[which] : others[which - 3].field;
        len = fill(field, '\0');
        const size_t by_column = depth_of(convert_column);
        len = fill(field, '\n');
        const size_t by_rows = depth_of(convert_rows);
        deepest = by_column > deepest ? by_column : deepest;
        deepest = by_rows > deepest ? by_rows : deepest;
    }
    printf("%zu\n", deepest - depth_of(do_nothing));
    return 0;
}
