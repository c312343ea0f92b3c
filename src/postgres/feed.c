#include "feed.h"

#include "mb/pg_wchar.h"
#include "miscadmin.h"

#include <pgint/loader.h>

#include "errors.h"
#include "source.h"
#include "thresholds.h"
#include "version.h"

/*
 * A back-off lasts at most this many times the rows that the unprofitable attempt read, or times
 * min_profitable_rows if that is more.
 */
enum { MAX_BACKOFF_FACTOR = 32 };

/* ---- The reader ---- */

static void free_reader(void *argument) {
    row_feed *feed = argument;
    pgint_reader_free(feed->reader);
    feed->reader = NULL;
}

void feed_init(row_feed *feed, CopyFromState copy, bool keeps_rows) {
    *feed = (row_feed){.copy = copy,
                       .memory = CurrentMemoryContext,
                       .keeps_rows = keeps_rows,
                       .buffer_capacity = RAW_BUF_SIZE,
                       .cleanup = {.func = free_reader, .arg = feed}};
    MemoryContextRegisterResetCallback(feed->memory, &feed->cleanup);
    source_begin(copy);
}

void feed_finish(row_feed *feed) {
    free_reader(feed);
    elog(DEBUG1,
         "pgint read " UINT64_FORMAT " rows, and left " UINT64_FORMAT " fields to input functions",
         feed->rows_given, feed->block.input_calls);
}

static uint64 flags_for(const row_feed *feed) {
    CopyFromState copy = feed->copy;
    uint64 flags = feed->keeps_rows ? PGINT_KEEP_ROWS : 0;
    if (copy->opts.csv_mode)
        flags |= PGINT_CSV | (END_MARKER_IS_LAX ? PGINT_LAX_END_MARKER : 0);
    /*
     * If the other encoding is SQL_ASCII, this check can be stricter than the server's. That is
     * harmless, since a row that the reader declines goes to the server's parser.
     */
    if (GetDatabaseEncoding() == PG_UTF8 ||
        (!copy->need_transcoding && copy->file_encoding == PG_UTF8))
        flags |= PGINT_CHECK_UTF8;
    return flags;
}

static pgint_type type_with_flags(CopyFromState copy, const block_column *field) {
    return field->reader_type | (copy->opts.force_null_flags[field->index] ? PGINT_FORCE_NULL : 0) |
           (copy->opts.force_notnull_flags[field->index] ? PGINT_FORCE_NOT_NULL : 0) |
           (copy->defexprs[field->index] ? 0 : PGINT_NO_DEFAULT);
}

static const char *decoded_marker(const pgint_options *options) {
    const char *marker = options->default_marker;
    pgint_options no_markers = *options;
    no_markers.default_marker = NULL;
    char *text = palloc(strlen(marker) + 1);
    pgint_field field;
    return pgint_decode_field(&no_markers, 0, marker, strlen(marker), text, &field) == PGINT_OK
               ? text
               : marker;
}

/*
 * Input functions are called row by row, and the reader stores fields column by column. So in a
 * wide table each such field is a cache miss. The reader then pays only if it converts most fields.
 */
static bool has_too_many_unknown_types(const row_block *block) {
    int unknown = 0;
    for (int i = 0; i < block->field_count; i++)
        unknown += !block->fields[i]->convert;
    return unknown > thresholds.max_unknown_fields && unknown > block->field_count / 2;
}

/* If the reader cannot be made, or would not pay, the server's parser takes all rows. */
static void make_reader(row_feed *feed) {
    const CopyFormatOptions *given = &feed->copy->opts;
    row_block *block = &feed->block;
    MemoryContext caller = MemoryContextSwitchTo(feed->memory);
    if (!block->columns)
        block_init(block, feed->copy);
    pgint_type *types = palloc((size_t)block->field_count * sizeof *types);
    for (int i = 0; i < block->field_count; i++)
        types[i] = type_with_flags(feed->copy, block->fields[i]);

    const pgint_options options = {
        .size = sizeof options,
        .column_count = (size_t)block->field_count,
        .types = types,
        .delimiter = given->delim,
        .quote = given->quote,
        .escape = given->escape,
        .null_marker = given->null_print,
        .default_marker = given->default_print,
        .batch_bytes = thresholds.batch_bytes,
        .flags = flags_for(feed),
    };
    if (options.default_marker)
        block->default_text = decoded_marker(&options);
    if (has_too_many_unknown_types(block) ||
        pgint_reader_new(&options, &feed->reader, NULL, 0) != PGINT_OK)
        feed->backoff_rows = PG_INT32_MAX;
    MemoryContextSwitchTo(caller);
}

/*
 * For ON_ERROR ignore. A bad integer stops the reader if the reader converts the column itself.
 * Read as text and converted in block.c, it costs only its own row, like any other bad value.
 */
static void read_integers_as_text(row_feed *feed) {
    for (int i = 0; i < feed->block.field_count; i++)
        feed->block.fields[i]->reader_type = PGINT_BYTES;
    feed->keeps_rows = true;
    free_reader(feed);
}

/* ---- Alternating with the server's parser. The reader's offsets are buffer offsets. ---- */

/* As in COPY, an error while waiting for input names the next line, without quoting it. */
static bool refill(row_feed *feed) {
    CopyFromState copy = feed->copy;
    copy->cur_lineno++;
    copy->line_buf_valid = false;
    CHECK_FOR_INTERRUPTS();
    const bool added = source_refill(copy, &feed->buffer_capacity);
    copy->cur_lineno--;
    return added;
}

static size_t bytes_at_hand(CopyFromState copy) {
    return (size_t)(source_end(copy) - copy->input_buf_index);
}

/* Reads on until the buffer holds a line end. False if the input or the room ends first. */
static bool await_line_end(row_feed *feed) {
    CopyFromState copy = feed->copy;
    const char last = copy->eol_type == EOL_CR ? '\r' : '\n';
    for (size_t searched = 0;;) {
        const char *row = copy->input_buf + copy->input_buf_index;
        if (memchr(row + searched, last, bytes_at_hand(copy) - searched))
            return true;
        searched = bytes_at_hand(copy);
        if (!refill(feed))
            return false;
    }
}

/* Short rows are worth the reader only if several are at hand. A long one is worth waiting for. */
static bool has_enough_input(row_feed *feed) {
    const size_t at_hand = bytes_at_hand(feed->copy);
    return Max(at_hand, feed->usual_len) >= thresholds.long_row_bytes
               ? await_line_end(feed)
               : at_hand >= Max(thresholds.min_bytes, thresholds.min_rows * feed->usual_len);
}

static bool is_readers_turn(row_feed *feed) {
    /* The server knows the style of line end once it has read the header, or the first row. */
    if (feed_backs_off(feed) || feed->copy->eol_type == EOL_UNKNOWN || !has_enough_input(feed))
        return false;
    if (!feed->reader)
        make_reader(feed);
    return feed->reader != NULL;
}

static void start_reader(row_feed *feed) {
    CopyFromState copy = feed->copy;
    const char *line_end = copy->eol_type == EOL_NL   ? "\n"
                           : copy->eol_type == EOL_CR ? "\r"
                                                      : "\r\n";
    pgint_position start = {0};
    /* Skipping one line end tells the position which style of line end the input has. */
    pgint_skip_lines(&start, line_end, strlen(line_end));
    start.offset = (uint64)copy->input_buf_index;
    start.copy_lines = copy->cur_lineno;
    pgint_reader_reset(feed->reader, &start);
    feed->fed = copy->input_buf_index;
    feed->rows_read = feed->block.wasted_fields = 0;
    feed->is_reading = true;
}

static void stop_reader(row_feed *feed, pgint_status status) {
    CopyFromState copy = feed->copy;
    pgint_position end = pgint_reader_position(feed->reader);
    if (status == PGINT_END) { /* Rewind to the end marker, so that the server's parser reads it. */
        while (copy->input_buf[--end.offset] != '\\')
            continue;
        end.copy_lines--;
    }
    if (feed->rows_read > 0)
        feed->usual_len = ((size_t)end.offset - (size_t)copy->input_buf_index) / feed->rows_read;
    source_advance(copy, (int)end.offset);
    copy->cur_lineno = end.copy_lines;
    feed->is_reading = false;
}

/*
 * Whether the reader's last run was faster than the server's parser would have been. COPY converts
 * nothing after a skipped row's bad field, while pgint converts every field. pgint is still ahead
 * if it wastes, for each row, at most half of the fields plus two.
 */
static bool reader_was_profitable(const row_feed *feed, pgint_status status) {
    const size_t affordable = feed->rows_read * ((size_t)feed->block.field_count / 2 + 2);
    return feed->block.wasted_fields <= affordable &&
           (status == PGINT_MORE ? feed->rows_read > 0
                                 : feed->rows_read >= thresholds.min_profitable_rows);
}

/* Back off: after each unprofitable attempt, leave twice as many rows to PostgreSQL's parser. */
static void update_backoff(row_feed *feed, pgint_status status) {
    const pgint_error *error = pgint_reader_error(feed->reader);
    if (error && error->cause == PGINT_CAUSE_BAD_INTEGER && soft_errors(feed->copy))
        read_integers_as_text(feed);
    const int rows = (int)feed->rows_read;
    const int longest = MAX_BACKOFF_FACTOR * Max(rows, (int)thresholds.min_profitable_rows);
    feed->backoff_rows = feed->last_backoff =
        reader_was_profitable(feed, status) ? 0 : Min(2 * feed->last_backoff + rows + 1, longest);
}

/*
 * For a long row that is unfinished although the buffer holds a line end, which is in quotes or
 * escaped. Unless the refill moves the row, the reader goes on where it was, and scans nothing
 * twice.
 */
static bool read_on_in_long_row(row_feed *feed) {
    const bool stays_in_place = feed->copy->input_buf_index == 0;
    if (bytes_at_hand(feed->copy) < thresholds.long_row_bytes || !refill(feed))
        return false;
    feed->is_reading = stays_in_place;
    return true;
}

/*
 * Returns every complete row in the buffer before refilling it. A refill may block, and COPY never
 * keeps a complete row waiting.
 */
static const pgint_batch *next_batch(row_feed *feed) {
    CopyFromState copy = feed->copy;
    while (feed->is_reading || is_readers_turn(feed)) {
        if (!feed->is_reading)
            start_reader(feed);
        const pgint_batch *batch;
        size_t used;
        const pgint_status status =
            pgint_reader_read(feed->reader, copy->input_buf + feed->fed,
                              (size_t)(source_end(copy) - feed->fed), false, &used, &batch);
        feed->fed += (int)used;
        if (batch || (batch = pgint_reader_flush(feed->reader))) {
            feed->rows_read += batch->row_count;
            return batch;
        }

        stop_reader(feed, status);
        if (status == PGINT_MORE && feed->rows_read == 0 && read_on_in_long_row(feed))
            continue;
        update_backoff(feed, status);
        /* If the reader found no whole row, leave it to the server rather than scan it again. */
        if (status != PGINT_MORE || feed->rows_read == 0 || !refill(feed))
            break;
    }
    return NULL;
}

void feed_after_parser(row_feed *feed, bool found_row) {
    feed->usual_len = (size_t)feed->copy->line_buf.len;
    source_after_parser(feed->copy, found_row);
}

/* ---- Blocks ---- */

/* How many of the rows it takes to reach `max_bytes` of input, or `count` if they do not. */
static size_t rows_reaching(const pgint_row *rows, size_t count, size_t max_bytes) {
    if (rows[count - 1].offset - rows[0].offset < max_bytes)
        return count;
    size_t taken = 0;
    for (size_t bytes = 0; taken < count && bytes < max_bytes; taken++)
        bytes += rows[taken].content_len;
    return taken;
}

row_block *feed_next(row_feed *feed, size_t max_rows, size_t max_bytes) {
    if (!feed->batch) {
        feed->batch = next_batch(feed);
        feed->next_row = 0;
    }
    const pgint_batch *batch = feed->batch;
    if (!batch)
        return NULL;

    size_t count = Min(Min(batch->row_count - feed->next_row, max_rows), BLOCK_ROWS);
    if (batch->rows)
        count = rows_reaching(batch->rows + feed->next_row, count, max_bytes);
    block_convert(&feed->block, batch, feed->next_row, (int)count);
    feed->next_row += count;
    feed->rows_given += count;
    if (feed->next_row == batch->row_count)
        feed->batch = NULL;
    return &feed->block;
}
