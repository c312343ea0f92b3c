/*
 * For TSan: many threads make their first call at once, then share a reader in pgint_reader_split.
 */
#include <pthread.h>
#include <stdio.h>

#include "check/check.h"

enum { THREADS = 24, ROWS = 20 };

#define FIVE(text) text text text text text
static const char rows[] = FIVE("12345\n12345\n12345\n12345\n");
static const pgint_type column_type = PGINT_I32;
static const pgint_options options = {
    .size = sizeof options, .column_count = 1, .types = &column_type};

static pthread_barrier_t barrier;
static pgint_reader *shared_reader;

typedef struct {
    pthread_t id;
    size_t number;
    const char *kernel;
} worker;

static int64_t by_column(pgint_type type) {
    const int32_t offsets[] = {60, 65};
    const pgint_strings in = {
        .count = 1, .data = rows, .data_len = sizeof rows, .begin = offsets, .end = offsets + 1};
    union {
        int64_t i64;
        int32_t i32;
        int16_t i16;
    } value;
    column_as(type, &in, &value, NULL, NULL);
    return integer_at(&value, 0, type);
}

static int64_t by_reader(void) {
    pgint_reader *reader;
    const pgint_batch *batch;
    size_t used;
    CHECK_EQUAL(pgint_reader_new(&options, &reader, NULL, 0), PGINT_OK);
    CHECK_EQUAL(pgint_reader_read(reader, rows, strlen(rows), true, &used, &batch), PGINT_OK);
    const int64_t value = integer_at(batch->columns[0]->values, ROWS - 1, column_type);
    pgint_reader_free(reader);
    return value;
}

static int64_t by_float(void) {
    double value;
    CHECK_EQUAL(pgint_parse_f64(rows, 5, &value), PGINT_OK);
    return (int64_t)value;
}

static int64_t first_call(size_t way, pgint_type type) {
    return way == 0   ? parse_as(type, rows, 5).value
           : way == 1 ? strtoint_as(type, "12345").value
           : way == 2 ? scan_as(type, rows, sizeof rows).value
           : way == 3 ? by_column(type)
           : way == 4 ? by_float()
                      : by_reader();
}

static void *work(void *argument) {
    worker *self = argument;
    pthread_barrier_wait(&barrier);
    CHECK_EQUAL(first_call(self->number % 7, (pgint_type)PGINT_I16 << self->number % 3), 12345);
    self->kernel = pgint_kernel();

    if (self->number == 0)
        CHECK_EQUAL(pgint_reader_new(&options, &shared_reader, NULL, 0), PGINT_OK);
    pthread_barrier_wait(&barrier);
    pgint_position pos = {0};
    size_t used;
    CHECK_EQUAL(pgint_reader_split(shared_reader, rows, strlen(rows), &pos, &used), PGINT_OK);
    CHECK_EQUAL(pos.lines, ROWS);
    return NULL;
}

int main(void) {
    worker workers[THREADS];
    CHECK_EQUAL(pthread_barrier_init(&barrier, NULL, THREADS), 0);
    for (size_t i = 0; i < THREADS; i++) {
        workers[i].number = i;
        CHECK_EQUAL(pthread_create(&workers[i].id, NULL, work, &workers[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        CHECK_EQUAL(pthread_join(workers[i].id, NULL), 0);
        CHECK_TEXT(workers[i].kernel, pgint_kernel());
    }
    pgint_reader_free(shared_reader);
    printf("%d threads agree on %s\n", THREADS, pgint_kernel());
    return 0;
}
