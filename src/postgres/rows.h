/* Takes the reader's batches through conversion, defaults, WHERE and constraints, in row order. */
#ifndef PGINT_POSTGRES_ROWS_H
#define PGINT_POSTGRES_ROWS_H

#include "postgres.h"

#include "insert.h"

/* A field of the input, and the column that it goes to. */
typedef struct {
    pgint_type type; /* Without flags. */
    int position;    /* In the input, from 0. */
    int column;      /* In the table, from 0. */
    const FormData_pg_attribute *attribute;
} field;

/* The least work that gives COPY's outcome. */
typedef enum {
    ROUTE_EACH_ROW,
    ROUTE_IN_PLACE, /* Integers with nothing to evaluate: straight into tuples, but for NULLs. */
    ROUTE_NOWHERE   /* The same, under a WHERE that is never true. */
} route;

typedef struct {
    CopyFromState copy;
    EState *executor;
    ResultRelInfo *target;
    ExprContext *context;
    ExprState *where;
    TupleTableSlot *values; /* The current row. */
    field *fields;          /* Those needed before WHERE, in input order, and then the rest. */
    int field_count;
    int early_field_count;
    route route;
    bool rows_can_fail; /* After the reader has accepted them. If so, batches need their `rows`. */
    bool has_text_fields;
    const char *default_text; /* The DEFAULT marker, as a CONTEXT line quotes it. */
    StringInfoData text;      /* The current row's fields, each terminated. */
    StringInfoData complete;  /* A bitmap of the batch's rows that have no NULL or DEFAULT. */
    int64 excluded;
    place at;
    inserter *inserter;
} pipeline;

/* `where` is a list of conditions. The pipeline must not move afterwards. */
void pipeline_init(pipeline *p, CopyFromState copy, EState *executor, ResultRelInfo *target,
                   List *where);

void pipeline_take_batch(pipeline *p, const pgint_batch *batch);

/* Raises the row's error, or skips the row. */
void pipeline_take_refused(pipeline *p, const pgint_error *error);

#endif
