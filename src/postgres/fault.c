/* Messages are worded as the server's, so that its translations apply. */
#include "fault.h"

#include "commands/progress.h"
#include "mb/pg_wchar.h"
#include "utils/backend_progress.h"
#include "utils/memutils.h"

/* More of a row than any CONTEXT line shows. */
enum { QUOTED_BYTES = 256 };

void place_init(place *at, CopyFromState copy) {
    *at = (place){.copy = copy, .has_header = copy->opts.header_line != COPY_HEADER_FALSE};
    initStringInfo(&at->handed_over);
}

void place_describe(void *argument) {
    const place *at = argument;
    CopyFromState copy = at->copy;
    if (at->row) {
        copy->cur_lineno = at->row->copy_line;
        copy->line_buf_valid = true;
        resetStringInfo(&copy->line_buf);
        appendBinaryStringInfo(&copy->line_buf, at->row->bytes,
                               (int)Min(at->row->content_len, QUOTED_BYTES));
    }
    CopyFromErrorCallback(copy);
}

/* ---- Rows that have no end ---- */

static bool is_before_row_end(pgint_cause cause) {
    return cause < PGINT_CAUSE_BAD_ESCAPED_BYTES;
}

pg_noreturn static void raise_error(place *at, const pgint_error *error) {
    place_at_line(at, error->row.copy_line);
    if (error->cause == PGINT_CAUSE_BAD_BYTES)
        report_invalid_encoding(GetDatabaseEncoding(), error->value, (int)error->value_len);
    if (error->cause == PGINT_CAUSE_ROW_TOO_LONG)
        ereport(ERROR, errcode(ERRCODE_PROGRAM_LIMIT_EXCEEDED),
                errmsg("string buffer exceeds maximum allowed length (%zu bytes)", MaxAllocSize));

    char message[128];
    pgint_error_message(message, sizeof message, error);
    const char *code = error->sqlstate;
    ereport(ERROR, errcode(MAKE_SQLSTATE(code[0], code[1], code[2], code[3], code[4])),
            errmsg_internal("%s", _(message)), error->hint ? errhint("%s", _(error->hint)) : 0);
}

/* ---- Rows for the server's parser ---- */

/* With no line end seen yet, the server counts a line for each CR in quotes. */
static uint64 lines_within(const pgint_row *row, bool csv) {
    uint64 lines = 0;
    for (size_t i = 0; csv && i < row->content_len; i++)
        lines += row->bytes[i] == '\r';
    return lines;
}

/* Makes the row all that is left of the parser's input. */
static void hand_over(place *at, const pgint_row *row) {
    CopyFromState copy = at->copy;
    resetStringInfo(&at->handed_over);
    appendBinaryStringInfo(&at->handed_over, row->bytes, (int)row->len);
    copy->raw_buf = copy->input_buf = at->handed_over.data;
    copy->raw_buf_len = at->handed_over.len;
    copy->raw_buf_index = copy->input_buf_index = copy->input_buf_len = 0;
    copy->raw_reached_eof = true;
    copy->input_reached_eof = false;
    copy->eol_type = EOL_UNKNOWN;
    if (!at->has_header || row->offset > 0)
        copy->opts.header_line = COPY_HEADER_FALSE;
    place_at_line(at, row->copy_line - 1 - lines_within(row, copy->opts.csv_mode));
}

void judge_refused_row(place *at, const pgint_error *error, ExprContext *context,
                       TupleTableSlot *scratch) {
    if (is_before_row_end(error->cause))
        raise_error(at, error);
    hand_over(at, &error->row);
    NextCopyFrom(at->copy, context, scratch->tts_values, scratch->tts_isnull);
    if (!SOFT_ERROR_OCCURRED(at->copy->escontext))
        elog(ERROR, "pgint refused a row that PostgreSQL accepts (cause %d)", (int)error->cause);
}

/* ---- ON_ERROR ignore ---- */

static void report_skipped_row(CopyFromState copy) {
    copy->relname_only = true;
    if (copy->cur_attval)
        ereport(NOTICE, errmsg("skipping row due to data type incompatibility at line %" PRIu64
                               " for column \"%s\": \"%s\"",
                               copy->cur_lineno, copy->cur_attname,
                               CopyLimitPrintoutLength(copy->cur_attval)));
    else
        ereport(NOTICE, errmsg("skipping row due to data type incompatibility at line %" PRIu64
                               " for column \"%s\": null input",
                               copy->cur_lineno, copy->cur_attname));
    copy->relname_only = false;
}

void skip_row(place *at, int field) {
    CopyFromState copy = at->copy;
    /* COPY goes on naming this value until it converts another, so it must be where COPY has it. */
    char **fields;
    int field_count;
    hand_over(at, at->row);
    if (NextCopyFromRawFields(copy, &fields, &field_count) && field < field_count &&
        fields[field] && copy->cur_attval)
        copy->cur_attval = fields[field];

    copy->num_errors++;
    if (copy->opts.log_verbosity == COPY_LOG_VERBOSITY_VERBOSE)
        report_skipped_row(copy);
}

void enforce_reject_limit(CopyFromState copy) {
    const int64 limit = copy->opts.reject_limit;
    copy->escontext->error_occurred = false;
    pgstat_progress_update_param(PROGRESS_COPY_TUPLES_SKIPPED, (int64)copy->num_errors);
    if (limit > 0 && copy->num_errors > (uint64)limit)
        ereport(ERROR, errcode(ERRCODE_INVALID_TEXT_REPRESENTATION),
                errmsg("skipped more than REJECT_LIMIT (%" PRId64
                       ") rows due to data type incompatibility",
                       limit));
}

void report_skipped_rows(CopyFromState copy) {
    if (copy->num_errors > 0 && copy->opts.log_verbosity != COPY_LOG_VERBOSITY_SILENT)
        ereport(NOTICE,
                errmsg_plural("%" PRIu64 " row was skipped due to data type incompatibility",
                              "%" PRIu64 " rows were skipped due to data type incompatibility",
                              copy->num_errors, copy->num_errors));
}
