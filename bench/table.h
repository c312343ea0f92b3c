/* Workloads as COPY data, and the loop that loaders write by hand for them. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include "workload.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { MAX_COLUMNS = 200 };

/* What a text column holds. */
typedef enum { NO_TEXT, SHORT_TEXT, ENGLISH_PROSE, OTHER_PROSE } text_kind;

/* How a workload is written out and read. */
typedef struct {
    const char *name;
    const char *workload;
    uint64_t flags; /* The reader's. */
    size_t stride;  /* If not the workload's. */
    size_t columns; /* If not the workload's; its values then fill the rows in order. */
    bool crlf;
    bool quoted;
    /* Short text follows each integer column. Prose follows the first, and is quoted in CSV. */
    text_kind text;
    const char *oddity; /* Stands in the middle of each row's prose, for one byte of it. */
    const char *escape;
} table_style;

/* What a loader must find. */
typedef struct {
    size_t rows;
    uint64_t sum; /* Of the integers and the lengths of the texts, wrapping. */
} table_totals;

typedef struct {
    char *bytes;
    size_t len;
    size_t columns;
    size_t fields;
    size_t lines;
    pgint_type types[MAX_COLUMNS];
    table_totals expected;
} table;

/* The caller frees `bytes`. */
void table_write(table *t, const table_style *style);

/* Reads it from the start, and sums its values if `summing`. */
table_totals table_read(const table *t, pgint_reader *reader, bool summing);

/* Stores every value of a plain tab-separated table into columns, and sums them if `summing`. */
table_totals fast_float_loop(const table *t, bool summing);

#ifdef __cplusplus
}
#endif

#endif
