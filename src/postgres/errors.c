/*
 * Restates what CopyFromTextLikeOneRow (copyfromparse.c) and CopyFrom (copyfrom.c) do about a
 * skipped row. Messages are worded as the server's, so that its translations apply.
 */
#include "errors.h"

#include "utils/rel.h"

#include "version.h"

void show_row_to_server(CopyFromState copy, const pgint_row *row) {
    copy->cur_lineno = row->copy_line;
    copy->line_buf_valid = true;
    copy->line_buf.len = 0;
    appendBinaryStringInfo(&copy->line_buf, row->bytes, (int)row->content_len);
}

void place_describe(void *argument) {
    const load_place *at = argument;
    if (at->row) {
        /* Must exceed the server's MAX_COPY_DATA_DISPLAY of 100, and needs no more memory. */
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

void keep_skipped_value(CopyFromState copy, const pgint_row *row, int bad_field) {
    /*
     * The server's parser moves through the input, may wait for more, and notes DEFAULT markers. So
     * it gets a state of its own, whose whole input is this row. Only its buffers are kept.
     */
    CopyFromStateData apart = *copy;
    apart.need_transcoding = false;
    apart.raw_buf = apart.input_buf = copy->input_buf + row->offset;
    apart.raw_buf_index = apart.input_buf_index = 0;
    apart.raw_buf_len = apart.input_buf_len = (int)row->len;
    apart.raw_reached_eof = true;
    apart.defaults = palloc0((size_t)RelationGetNumberOfAttributes(copy->rel) * sizeof(bool));

    char **fields;
    int field_count;
    if (NextCopyFromRawFields(&apart, &fields, &field_count) && copy->cur_attval)
        copy->cur_attval = fields[bad_field] ? fields[bad_field] : copy->opts.null_print;
    pfree(apart.defaults);
    copy->line_buf = apart.line_buf;
    copy->attribute_buf = apart.attribute_buf;
    copy->raw_fields = apart.raw_fields;
    copy->max_fields = apart.max_fields;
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
