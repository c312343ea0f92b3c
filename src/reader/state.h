/*
 * The reader's state, shared by its parts. reader.c drives two paths over the input. The fast path
 * (window.c) takes many rows at once with the kernel's help. The plain path (row.c) takes one row
 * at a time, handles any input, and produces every error.
 */
#ifndef PGINT_READER_STATE_H
#define PGINT_READER_STATE_H

#include "batch.h"
#include "error.h"
#include "row_end.h"

struct pgint_reader {
    format format;
    column_table column_loops;
    row_table row_loops;
    batch_store batch;
    enum { BATCH_FILLING, BATCH_DELIVERED, BATCH_EXPORTED } batch_state;

    pgint_position position; /* Of the next row. */
    uint64_t first_offset;   /* The offset that the reader was last reset to. */
    uint64_t rejected;
    bool expects_header;
    /*
     * Rows only add to the evidence for type inference, and are not put in the batch. Set under
     * PGINT_INFER_ONLY, while sampling, and after a value has widened an inferred type.
     */
    bool only_infers;
    bool has_sampled;
    bool charged_to_previous_line; /* See take_whole_row in row.c. */

    pgint_status outcome; /* PGINT_MORE while there may be more rows. */
    bool outcome_returned;
    const pgint_error *error;
    buffer error_memory;
    error_record out_of_memory;

    /* A row that spans two chunks is collected here, with the few bytes of lookahead it needs. */
    buffer carry;
    size_t carry_len;
    row_scan carry_scan;

    buffer decoded;      /* Scratch space for decoded fields. */
    pgint_field *fields; /* One for each column. */
    buffer separators;
    buffer bitmaps;
    buffer file_order;
    bool has_long_rows; /* In the last full window, rows averaged over LONG_ROW bytes. */
    size_t prefetched;  /* Bytes of the next window prefetched while converting this one. */
};

/*
 * The bytes consumed since the last reset. Size buffers by this and not by position.offset, whose
 * starting value comes from the caller and may wrap.
 */
static inline uint64_t bytes_passed(const pgint_reader *r) {
    return r->position.offset - r->first_offset;
}

/* Whether reading may go on. HALT means that the batch is full or `outcome` has changed. */
typedef enum { PROCEED, HALT } progress;

static inline progress fail_for_memory(pgint_reader *r) {
    r->error = pgint_error_out_of_memory(&r->out_of_memory, &r->format, &r->position);
    r->outcome = PGINT_ERR_MEMORY;
    return HALT;
}

/* ---- reader.c ---- */

/* Implements pgint_reader_new. With null `steps`, the code for sql_types need not be linked. */
pgint_status pgint_new_reader(const pgint_options *options, const typed_steps *steps,
                              pgint_reader **out, char *why, size_t why_cap);

/* Infers types from buf[0..len), then rewinds. The reader must not have consumed any input. */
void pgint_look_ahead(pgint_reader *r, const char *buf, size_t len, bool last);

static inline bool has_taken_nothing(const pgint_reader *r) {
    return bytes_passed(r) == 0 && r->carry_len == 0 && r->outcome == PGINT_MORE;
}

/* ---- row.c ---- */

/*
 * Accepts or rejects the scanned row, and advances `position` past it. Does not advance after a
 * fatal error, or if the batch has no room for the reject.
 */
progress pgint_take_row(pgint_reader *r, const char *bytes, const row_scan *scan,
                        scan_result result);

/*
 * For a row in which the fast path has found a bad field or a wrong field count: finds the first
 * fault, and records it as a reject or as the fatal error. Stages no values.
 */
progress pgint_refuse_row(pgint_reader *r, const pgint_row *row, size_t rows_before);

/* ---- window.c ---- */

/*
 * Reads whole rows from the start of text[0..len), and advances `position`. `history` bytes before
 * `text` are readable. Sets *needs_plain if the next row must take the plain path.
 */
progress pgint_take_window(pgint_reader *r, const char *text, size_t len, size_t history,
                           bool *needs_plain);

/*
 * Moves *pos past the rows that the fast path could take, without converting them. Returns their
 * length in bytes, which may be 0.
 */
size_t pgint_pass_window(const pgint_reader *r, const char *text, size_t len, pgint_position *pos);

#endif
