/* Workloads written as COPY data, and a hand-written loader to compare the reader with. */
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
    uint64_t flags; /* For pgint_options. */
    size_t stride;  /* 0 means the workload's own. */
    size_t columns; /* 0 means the workload's own. Otherwise its values fill the rows in order. */
    bool crlf;
    bool quoted;
    /* Short text follows each integer column. Prose follows the first, and is quoted in CSV. */
    text_kind text;
    const char *infix; /* Replaces the space between the phrases. Decodes to one byte. */
    const char *escape;
} table_style;

/* Totals for checking what a loader has read. */
typedef struct {
    size_t rows;
    uint64_t sum; /* Of the integers and the texts' lengths, modulo 2^64. */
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

/* Reads the table from its start, and sums its values if `summing`. */
table_totals table_read(const table *t, pgint_reader *reader, bool summing);

/* Stores every value of a plain tab-separated table into columns, and sums them if `summing`. */
table_totals fast_float_loop(const table *t, bool summing);

#ifdef __cplusplus
}
#endif

#endif
