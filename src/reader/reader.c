/* Drives the two paths over chunks of input, and hands out batches. */
#include "typed.h"

/* The fewest bytes to append at a time to a row in the carry buffer. */
enum { CARRY_STEP = 256 };

/* The caller's bytes. */
typedef struct {
    const char *bytes;
    size_t len;
    size_t used;
    bool last;
} chunk;

/* ---- Life cycle ---- */

/* Initialises the rest of a reader whose format is set. */
static pgint_status set_up(pgint_reader *r, const pgint_options *options, const typed_steps *steps,
                           message *why) {
    format *f = &r->format;
    if (options->sql_types) {
        if (!steps) {
            message_text(why, "pgint_options.sql_types needs pgint_reader_new");
            return PGINT_ERR_USAGE;
        }
        f->typed_steps = steps;
        const pgint_status status = steps->open(f, options, why);
        if (status != PGINT_OK)
            return status;
    }
    pgint_format_sum_up_types(f);
    r->column_loops = pgint_column_table();
    r->row_loops = pgint_row_table();
    r->fields = calloc(f->column_count, sizeof *r->fields);
    if (!r->fields || !pgint_batch_init(&r->batch, f)) {
        message_text(why, "out of memory");
        return PGINT_ERR_MEMORY;
    }
    pgint_reader_reset(r, NULL);
    return PGINT_OK;
}

pgint_status pgint_new_reader(const pgint_options *options, const typed_steps *steps,
                              pgint_reader **out, char *why, size_t why_cap) {
    message explanation = message_start(why, why_cap);
    format f;
    pgint_options whole;
    *out = NULL;
    pgint_status status = pgint_format_init(&f, options, &whole, &explanation);
    if (status != PGINT_OK)
        return status;

    pgint_reader *r = calloc(1, sizeof *r);
    if (!r) {
        pgint_format_free(&f);
        message_text(&explanation, "out of memory");
        return PGINT_ERR_MEMORY;
    }
    r->format = f;
    status = set_up(r, &whole, steps, &explanation);
    if (status == PGINT_OK)
        *out = r;
    else
        pgint_reader_free(r);
    return status;
}

pgint_status pgint_reader_new_untyped(const pgint_options *options, pgint_reader **out, char *why,
                                      size_t why_cap) {
    return pgint_new_reader(options, NULL, out, why, why_cap);
}

void pgint_reader_free(pgint_reader *reader) {
    if (!reader)
        return;
    pgint_batch_free(&reader->batch);
    pgint_format_free(&reader->format);
    buffer_free(&reader->error_memory);
    buffer_free(&reader->carry);
    buffer_free(&reader->decoded);
    buffer_free(&reader->separators);
    buffer_free(&reader->bitmaps);
    buffer_free(&reader->file_order);
    free(reader->fields);
    free(reader);
}

void pgint_reader_reset(pgint_reader *reader, const pgint_position *pos) {
    pgint_batch_clear(&reader->batch);
    if (reader->only_infers && reader->format.infers)
        reader->format.typed_steps->adopt_types(reader);
    reader->only_infers = reader->format.flags & PGINT_INFER_ONLY;
    reader->batch_state = BATCH_FILLING;
    reader->position = pos ? *pos : (pgint_position){0};
    reader->first_offset = reader->position.offset;
    reader->rejected = 0;
    reader->expects_header = reader->format.flags & PGINT_HEADER && reader->position.offset == 0;
    reader->charged_to_previous_line = false;
    reader->outcome = PGINT_MORE;
    reader->outcome_returned = false;
    reader->error = NULL;
    reader->carry_len = 0;
}

const pgint_error *pgint_reader_error(const pgint_reader *reader) {
    return reader->outcome_returned ? reader->error : NULL;
}

pgint_position pgint_reader_position(const pgint_reader *reader) {
    return reader->position;
}

/* ---- Rows that span chunks ---- */

static row_scan new_scan(const pgint_reader *r) {
    return scan_at(&r->position, r->expects_header);
}

static bool add_to_carry(pgint_reader *r, chunk *in, size_t len) {
    if (!buffer_reserve(&r->carry, r->carry_len + len))
        return false;
    if (len)
        memcpy((char *)r->carry.data + r->carry_len, in->bytes + in->used, len);
    r->carry_len += len;
    in->used += len;
    return true;
}

/* Appends input to the carry buffer until its first row is complete or the chunk is used up. */
static progress take_carried_row(pgint_reader *r, chunk *in, bool *needs_input) {
    const size_t used_before = in->used;
    scan_result result;
    while ((result = pgint_scan_row(&r->format, r->carry.data, r->carry_len,
                                    in->last && in->used == in->len, &r->carry_scan)) ==
           SCAN_MORE) {
        if (in->used == in->len) {
            *needs_input = true;
            return HALT;
        }
        const size_t step = min_size(max_size(r->carry_len, CARRY_STEP), WINDOW_MAX);
        if (!add_to_carry(r, in, min_size(step, in->len - in->used)))
            return fail_for_memory(r);
    }

    const uint64_t offset = r->position.offset;
    const progress next = pgint_take_row(r, r->carry.data, &r->carry_scan, result);
    const size_t taken = (size_t)(r->position.offset - offset);

    /* Return the bytes after the row to the chunk, so that the fast path reads them. */
    const size_t surplus = min_size(r->carry_len - taken, in->used - used_before);
    in->used -= surplus;
    r->carry_len -= taken + surplus;
    memmove(r->carry.data, (char *)r->carry.data + taken, r->carry_len);
    r->carry_scan = new_scan(r);
    return next;
}

/* ---- Rows within a chunk ---- */

static progress take_plain_row(pgint_reader *r, chunk *in, bool *needs_input) {
    const char *row = in->bytes + in->used;
    const size_t left = in->len - in->used;
    row_scan scan = new_scan(r);
    const scan_result result = pgint_scan_row(&r->format, row, left, in->last, &scan);
    if (result != SCAN_MORE)
        return pgint_take_row(r, row, &scan, result);

    r->carry_scan = scan;
    if (!add_to_carry(r, in, left))
        return fail_for_memory(r);
    *needs_input = true;
    return HALT;
}

/* Reads until the batch is full, there is an outcome, or (returning true) the chunk is used up. */
static bool fill_batch(pgint_reader *r, chunk *in) {
    const uint64_t input_bytes = bytes_passed(r) + r->carry_len + in->len;
    bool needs_input = false, needs_plain = false;
    progress next = pgint_batch_prepare(&r->batch, input_bytes) ? PROCEED : fail_for_memory(r);
    while (next == PROCEED && batch_room(&r->batch) > 0) {
        if (r->carry_len) {
            next = take_carried_row(r, in, &needs_input);
            continue;
        }
        const uint64_t offset = r->position.offset;
        if (needs_plain) {
            next = take_plain_row(r, in, &needs_input);
            needs_plain = false;
        } else {
            next = pgint_take_window(r, in->bytes + in->used, in->len - in->used, in->used,
                                     &needs_plain);
        }
        in->used += (size_t)(r->position.offset - offset);
    }
    return needs_input;
}

/* Widening an inferred type empties the batch, so keep reading even if the batch was full. */
static bool read_chunk(pgint_reader *r, chunk *in) {
    while (r->outcome == PGINT_MORE) {
        const bool needs_input = fill_batch(r, in);
        if (needs_input || !r->only_infers)
            return needs_input;
    }
    return false;
}

/* ---- Inference ---- */

void pgint_look_ahead(pgint_reader *r, const char *buf, size_t len, bool last) {
    const pgint_position start = r->position;
    r->only_infers = r->has_sampled = true;
    read_chunk(r, &(chunk){.bytes = buf, .len = len, .last = last});
    pgint_reader_reset(r, &start);
}

/* Guesses types from the first rows. That is nearly always right, which saves a second pass. */
static void take_sample(pgint_reader *r, const chunk *in) {
    enum { MIN_SAMPLE = 64 << 10, MAX_SAMPLE = 1 << 20, SHARE_SAMPLED = 32 };
    const size_t wanted = min_size(max_size(in->len / SHARE_SAMPLED, MIN_SAMPLE), MAX_SAMPLE);
    const size_t len = min_size(in->len, wanted);
    if (len && !r->has_sampled && !r->only_infers && has_taken_nothing(r))
        pgint_look_ahead(r, in->bytes, len, in->last && len == in->len);
}

static void end_inference(pgint_reader *r) {
    r->format.typed_steps->adopt_types(r);
    if (!(r->format.flags & PGINT_INFER_ONLY) && r->outcome != PGINT_ERR_MEMORY) {
        /* Drop any error: the next pass meets it again, after delivering the rows before it. */
        r->outcome = PGINT_WIDENED;
        r->error = NULL;
    }
}

/* ---- Batches ---- */

static void take_back_batch(pgint_reader *r) {
    if (r->batch_state != BATCH_FILLING)
        pgint_batch_clear(&r->batch);
    r->batch_state = BATCH_FILLING;
}

const pgint_batch *pgint_reader_flush(pgint_reader *reader) {
    take_back_batch(reader);
    if (batch_is_empty(&reader->batch))
        return NULL;
    reader->batch_state = BATCH_DELIVERED;
    return pgint_batch_finish(&reader->batch);
}

pgint_status pgint_reader_read(pgint_reader *reader, const char *buf, size_t len, int last,
                               size_t *used, const pgint_batch **batch) {
    chunk in = {.bytes = len ? buf : "", .len = len, .last = last != 0};
    take_back_batch(reader);
    if (reader->format.infers)
        take_sample(reader, &in);
    const bool needs_input = read_chunk(reader, &in);
    if (reader->format.infers && reader->only_infers && reader->outcome != PGINT_MORE)
        end_inference(reader);
    *used = in.used;
    *batch = needs_input ? NULL : pgint_reader_flush(reader);
    if (*batch)
        return PGINT_OK;
    reader->outcome_returned = reader->outcome != PGINT_MORE;
    return reader->outcome;
}
