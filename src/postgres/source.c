/*
 * Reimplements CopyLoadRawBuf and CopyGetData, and how CopyReadLine drains a client
 * (copyfromparse.c).
 */
#include "source.h"

#include "commands/progress.h"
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

/*
 * The reader takes only whole rows, so the buffer should hold several. The server's own code never
 * fills more than RAW_BUF_SIZE, but reads on through whatever is there.
 */
static void grow_for_long_rows(CopyFromState copy, int *capacity, int unfinished_len) {
    enum { ROWS_TO_HOLD = 4, MAX_CAPACITY = 512 << 10 };
    if (unfinished_len > *capacity / ROWS_TO_HOLD && *capacity < MAX_CAPACITY) {
        *capacity *= 2;
        copy->input_buf = copy->raw_buf = repalloc(copy->raw_buf, (size_t)*capacity + 1);
    }
}

/* Replaces the server's refill, which would repeat the reader's check of the encoding. */
bool source_refill(CopyFromState copy, int *capacity) {
    const int passed = copy->input_buf_index, kept = copy->raw_buf_len - passed;
    if (copy->need_transcoding || copy->raw_reached_eof)
        return false;
    grow_for_long_rows(copy, capacity, kept);
    if (kept == *capacity)
        return false;
    memmove(copy->raw_buf, copy->raw_buf + passed, (size_t)kept);
    copy->input_buf_len -= passed;
    copy->input_buf_index = copy->raw_buf_index = 0;

    char *to = copy->raw_buf + kept;
    const int room = *capacity - kept;
    const int len =
        is_client(copy) ? client_read(to, 1, room) : read_file(copy->copy_file, to, room);
    to[len] = '\0';
    copy->raw_buf_len = kept + len;
    copy->raw_reached_eof = len == 0;
    copy->bytes_processed += (uint64)len;
    pgstat_progress_update_param(PROGRESS_COPY_BYTES_PROCESSED, (int64)copy->bytes_processed);
    return len > 0;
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
