/*
 * Reimplements CopyLoadRawBuf, CopyConvertBuf and CopyGetData, and how CopyReadLine drains a client
 * (copyfromparse.c).
 */
#include "source.h"

#include "commands/progress.h"
#include "mb/pg_wchar.h"
#include "utils/backend_progress.h"

#include "client.h"
#include "version.h"

void source_begin(CopyFromState copy) {
    if (copy->copy_src != COPY_FRONTEND)
        return;
    client_begin(copy->fe_msgbuf);
    copy->copy_src = COPY_CALLBACK;
    copy->data_source_cb = client_read;
}

static bool is_client(CopyFromState copy) {
    return copy->copy_src == COPY_CALLBACK;
}

/*
 * The server parses only up to input_buf_len, the end of the input whose encoding is verified. The
 * reader has verified these rows, so extend it over them.
 */
void source_advance(CopyFromState copy, int to) {
    copy->input_buf_index = to;
    copy->input_buf_len = Max(copy->input_buf_len, to);
}

static int read_file(FILE *file, char *to, int room) {
    const size_t len = fread(to, 1, (size_t)room, file);
    if (ferror(file))
        ereport(ERROR, errcode_for_file_access(), errmsg("could not read from COPY file: %m"));
    return (int)len;
}

/* Appends to the raw buffer, up to `capacity`. False at the end of the input. */
static bool read_raw(CopyFromState copy, int capacity) {
    char *to = copy->raw_buf + copy->raw_buf_len;
    const int room = capacity - copy->raw_buf_len;
    const int len =
        is_client(copy) ? client_read(to, 1, room) : read_file(copy->copy_file, to, room);
    to[len] = '\0';
    copy->raw_buf_len += len;
    copy->raw_reached_eof = len == 0;
    copy->bytes_processed += (uint64)len;
    pgstat_progress_update_param(PROGRESS_COPY_BYTES_PROCESSED, (int64)copy->bytes_processed);
    return len > 0;
}

static void drop_raw_bytes(CopyFromState copy, int count) {
    copy->raw_buf_len -= count;
    copy->raw_buf_index = 0;
    memmove(copy->raw_buf, copy->raw_buf + count, (size_t)copy->raw_buf_len + 1);
}

/*
 * For input in another encoding, which has a buffer of its own: converts as many raw bytes as fit,
 * and returns whether there were any. It stops before a bad character, which the server reports.
 */
static bool convert_raw(CopyFromState copy, int capacity) {
    const int before = copy->raw_buf_index;
    for (int converted = 1; converted && copy->raw_buf_index < copy->raw_buf_len;) {
        char *to = copy->input_buf + copy->input_buf_len;
        converted = pg_do_encoding_conversion_buf(
            copy->conversion_proc, copy->file_encoding, GetDatabaseEncoding(),
            (unsigned char *)copy->raw_buf + copy->raw_buf_index,
            copy->raw_buf_len - copy->raw_buf_index, (unsigned char *)to,
            capacity - copy->input_buf_len + 1, true);
        copy->raw_buf_index += converted;
        copy->input_buf_len += (int)strlen(to);
    }
    return copy->raw_buf_index > before;
}

static bool refill_converted(CopyFromState copy, int capacity) {
    if (capacity - copy->input_buf_len < MAX_CONVERSION_INPUT_LENGTH * MAX_CONVERSION_GROWTH)
        return false;
    /* Whatever is left unconverted, if it is this short, may be the start of a character. */
    while (!convert_raw(copy, capacity)) {
        if (copy->raw_reached_eof ||
            copy->raw_buf_len - copy->raw_buf_index >= MAX_CONVERSION_INPUT_LENGTH)
            return false;
        drop_raw_bytes(copy, copy->raw_buf_index);
        read_raw(copy, RAW_BUF_SIZE);
    }
    return true;
}

/*
 * The reader takes only whole rows, so the buffer should hold several. The server's own code never
 * fills more than its usual size, but reads on through whatever is there.
 */
static void grow_for_long_rows(CopyFromState copy, int *capacity) {
    enum { ROWS_TO_HOLD = 4, MAX_CAPACITY = 512 << 10 };
    const int unfinished_len = source_end(copy) - copy->input_buf_index;
    if (unfinished_len <= *capacity / ROWS_TO_HOLD || *capacity >= MAX_CAPACITY)
        return;
    *capacity *= 2;
    copy->input_buf = repalloc(copy->input_buf, (size_t)*capacity + 1);
    if (!copy->need_transcoding)
        copy->raw_buf = copy->input_buf;
}

/* Replaces the server's refill, which would repeat the reader's check of the encoding. */
bool source_refill(CopyFromState copy, int *capacity) {
    StaticAssertStmt(INPUT_BUF_SIZE == RAW_BUF_SIZE, "either may be the one that has `capacity`");
    if (copy->raw_reached_eof)
        return false;
    grow_for_long_rows(copy, capacity);
    const int passed = copy->input_buf_index;
    copy->input_buf_index = 0;
    copy->input_buf_len -= passed;
    if (copy->need_transcoding) {
        memmove(copy->input_buf, copy->input_buf + passed, (size_t)copy->input_buf_len + 1);
        return refill_converted(copy, *capacity);
    }
    drop_raw_bytes(copy, passed);
    return copy->raw_buf_len < *capacity && read_raw(copy, *capacity);
}

/* ---- The end of a client's data ---- */

/*
 * Whether the row just parsed ended in an end marker, as in `2\.`. Before 18 the server's parser
 * allows that, but does not report it.
 */
static bool ended_in_marker(CopyFromState copy) {
    const char *start = copy->input_buf, *end = start + copy->input_buf_index;
    const int line_end_len = copy->eol_type == EOL_CRNL ? 2 : 1;
    if (copy->opts.csv_mode || end - start < 2 + line_end_len)
        return false;
    const char *dot = end - line_end_len - 1, *backslashes = dot;
    while (backslashes > start && backslashes[-1] == '\\')
        backslashes--;
    return *dot == '.' && (dot - backslashes) % 2 == 1;
}

/*
 * Reads and discards what the client sends after an end marker, since it may still send CopyFail.
 * The server does this only for COPY_FRONTEND, which source_begin has replaced.
 */
void source_after_parser(CopyFromState copy, bool found_row) {
    if (!is_client(copy) || (found_row && !(END_MARKER_IS_LAX && ended_in_marker(copy))))
        return;
    copy->line_buf_valid = false;
    while (!copy->raw_reached_eof)
        copy->raw_reached_eof = client_read(copy->raw_buf, 1, RAW_BUF_SIZE) == 0;
    copy->line_buf_valid = true;
    copy->raw_buf_index = copy->raw_buf_len = copy->input_buf_index = copy->input_buf_len = 0;
}
