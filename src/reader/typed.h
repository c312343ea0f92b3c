/*
 * What the reader does for sql_types. The rest of the reader calls this code only through
 * typed_steps, so that a program without sql_types need not link it.
 */
#ifndef PGINT_READER_TYPED_H
#define PGINT_READER_TYPED_H

#include "../typed/infer.h"
#include "stage.h"

typedef struct {
    converter converter; /* For its current type, declared or inferred. */
    sifter sifter;
    uint64_t rows_to_infer; /* The staged rows whose values may add to the column's evidence. */
} typed_column;

/* One allocation: the `evidence` and `types` arrays follow `columns`. */
struct typed_columns {
    all_loops loops;
    uint32_t date_order;
    pgint_sql_type *types;
    pgint_evidence *evidence;
    typed_column columns[];
};

struct typed_steps {
    /* Sets the format's types. On failure, explains in `why`. */
    pgint_status (*open)(format *f, const pgint_options *options, message *why);
    /* Gives the inferred columns the types that their evidence allows. The batch is empty. */
    void (*adopt_types)(pgint_reader *r);
    void (*write_message)(message *m, const format *f, const pgint_error *error);

    /*
     * The plain path, step 1: checks a field of a declared type. If `staging`, also stores its
     * value as the first staged row. For lack of memory, it fails with PGINT_ERR_MEMORY.
     */
    bool (*judge_field)(pgint_reader *r, size_t column, bool staging, fault *why);
    /*
     * Step 2, once the whole row in r->fields is known to be good: truncates its text to
     * varchar(n), and infers from and stages the values of inferred columns.
     */
    void (*complete_row)(pgint_reader *r);

    /* The fast path, in the same two steps. The first returns false for lack of memory. */
    bool (*stage_column)(const window *w, const field_run *run, size_t column, uint64_t *failed);
    void (*infer_from_block)(const window *w, const uint16_t *first, uint64_t good_rows);
};

/* ---- typed.c ---- */

/* Where a column's staged values go. */
block_output pgint_staged_output(pgint_reader *r, size_t column, unused_output *unused);

/* Parses a field with the general parser and stages the value, or 0 if there is none. */
verdict pgint_stage_value(const target *to, const pgint_field *field, const block_output *out,
                          size_t row);

/* Adds a value to its column's evidence, and stages it unless that has changed the type. */
void pgint_infer_from_value(pgint_reader *r, size_t column, size_t row, const pgint_field *field);

/* ---- stage_typed.c ---- */

bool pgint_stage_typed(const window *w, const field_run *run, size_t column, uint64_t *failed);
void pgint_infer_from_block(const window *w, const uint16_t *first, uint64_t good_rows);

/* ---- stage_arrays.c ---- */

/* These do for arrays and vectors what stage_column and judge_field say. */
bool pgint_stage_arrays(const window *w, const field_run *run, size_t column, uint64_t *failed);
bool pgint_judge_array(pgint_reader *r, size_t column, bool staging, fault *why);

#endif
