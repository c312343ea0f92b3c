/* What the reader's parts share: reader.c drives, row.c is the plain path, window.c the fast. */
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
    uint64_t first_offset;   /* Of the position that it was reset to. */
    uint64_t rejected;
    bool expects_header;
    /* Rows are weighed for inference and not kept: on request, in a sample, or after a widening. */
    bool only_infers;
    bool has_sampled;
    bool charged_to_previous_line; /* See pgint_take_row. */

    pgint_status outcome; /* PGINT_MORE while there may be more rows. */
    bool outcome_returned;
    const pgint_error *error;
    buffer error_memory;
    error_record out_of_memory;

    /* A row that a cut has split is gathered here, with the few bytes of lookahead it may need. */
    buffer carry;
    size_t carry_len;
    row_scan carry_scan;

    buffer decoded;      /* The text of fields on their way. */
    pgint_field *fields; /* One for each column. */
    buffer separators;
    buffer bitmaps;
    buffer file_order;
    size_t prefetched; /* How much of the next window the conversions of this one have asked for. */
};

/* Buffers are sized by this, never by a position, whose numbers are the caller's and may wrap. */
static inline uint64_t bytes_passed(const pgint_reader *r) {
    return r->position.offset - r->first_offset;
}

/* Whether reading may go on. If not, the batch is full or `outcome` has changed. */
typedef enum { PROCEED, HALT } progress;

static inline progress fail_for_memory(pgint_reader *r) {
    r->error = pgint_error_out_of_memory(&r->out_of_memory, &r->format, &r->position);
    r->outcome = PGINT_ERR_MEMORY;
    return HALT;
}

/* ---- reader.c ---- */

/* pgint_reader_new, where `steps` is null if sql_types are not to be linked. */
pgint_status pgint_new_reader(const pgint_options *options, const typed_steps *steps,
                              pgint_reader **out, char *why, size_t why_cap);

/* For a reader that has taken nothing yet: infers types from buf[0..len), and goes back to its
 * start. */
void pgint_look_ahead(pgint_reader *r, const char *buf, size_t len, bool last);

static inline bool has_taken_nothing(const pgint_reader *r) {
    return bytes_passed(r) == 0 && r->carry_len == 0 && r->outcome == PGINT_MORE;
}

/* ---- row.c ---- */

/* Deals with the scanned row at `position`, and passes it unless it halts for an error or for room.
 */
progress pgint_take_row(pgint_reader *r, const char *bytes, const row_scan *scan,
                        scan_result result);

/* Finds and records the fault of a row that is known to have one, in its fields. Stages nothing. */
progress pgint_refuse_row(pgint_reader *r, const pgint_row *row, size_t rows_before);

/* ---- window.c ---- */

/*
 * Takes whole rows from the start of text[0..len), before which `history` bytes are readable, and
 * advances `position`. Sets *needs_plain if the row after those is not for the fast path.
 */
progress pgint_take_window(pgint_reader *r, const char *text, size_t len, size_t history,
                           bool *needs_plain);

/* Moves *pos past such rows without reading them, and returns their length, which may be 0. */
size_t pgint_pass_window(const pgint_reader *r, const char *text, size_t len, pgint_position *pos);

#endif
