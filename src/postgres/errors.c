/*
 * Reimplements how CopyFromTextLikeOneRow (copyfromparse.c) and CopyFrom (copyfrom.c) handle a
 * skipped row. Messages must match the server's exactly, so that its translations apply.
 */
#include "errors.h"

#include "version.h"

void show_row_to_server(CopyFromState copy, const pgint_row *row) {
    copy->cur_lineno = row->copy_line;
    copy->line_buf_valid = true;
    copy->line_buf.len = 0;
    appendBinaryStringInfo(&copy->line_buf, row->bytes, (int)row->content_len);
}

void describe_error_location(void *argument) {
    const error_location *at = argument;
    if (at->row) {
        /*
         * Copy only 256 bytes, which fit line_buf without allocating. This must exceed what a
         * CONTEXT line shows, which is the server's MAX_COPY_DATA_DISPLAY (100).
         */
        pgint_row start = *at->row;
        start.content_len = Min(start.content_len, 256);
        show_row_to_server(at->copy, &start);
    }
    CopyFromErrorCallback(at->copy);
}

void report_skipped_row(CopyFromState copy, uint64 line) {
    count_skipped_row(copy);
    if (!names_each_skipped_row(copy))
        return;
    copy->relname_only = true;
    if (copy->cur_attval)
        ereport(NOTICE, errmsg("skipping row due to data type incompatibility at line " ROW_NUMBER
                               " for column \"%s\": \"%s\"",
                               (row_number)line, copy->cur_attname, shortened(copy->cur_attval)));
    else
        ereport(NOTICE, errmsg("skipping row due to data type incompatibility at line " ROW_NUMBER
                               " for column \"%s\": null input",
                               (row_number)line, copy->cur_attname));
    copy->relname_only = false;
}

void enforce_reject_limit(CopyFromState copy) {
    const int64 limit = reject_limit(copy);
    soft_errors(copy)->error_occurred = false;
    show_skipped_rows(copy);
    if (limit > 0 && skipped_rows(copy) > (uint64)limit)
        ereport(ERROR, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
                errmsg("skipped more than REJECT_LIMIT (" INT64_FORMAT
                       ") rows due to data type incompatibility",
                       limit));
}

void report_skipped_rows(CopyFromState copy) {
    const row_number count = skipped_rows(copy);
    if (count > 0 && !is_silent(copy))
        ereport(NOTICE,
                errmsg_plural(ROW_NUMBER " row was skipped due to data type incompatibility",
                              ROW_NUMBER " rows were skipped due to data type incompatibility",
                              (unsigned long)count, count));
}
