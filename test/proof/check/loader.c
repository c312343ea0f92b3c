#include "loader.h"

#include <stdlib.h>

#include "../reference/steps.h"

/* Check only the start: long inputs often repeat, and these calls do not depend on the kernel. */
enum { MAX_ROWS = 40, MAX_BYTES = 2000 };

static bool is_fault_of_field(pgint_cause cause) {
    return cause == PGINT_CAUSE_BAD_ESCAPED_BYTES || cause == PGINT_CAUSE_OPEN_QUOTE ||
           cause == PGINT_CAUSE_NO_DEFAULT;
}

static pgint_status check_field(const pgint_options *options, const pgint_error *expected,
                                size_t column, span raw) {
    /* A field beyond the last column is never a DEFAULT marker. */
    pgint_options own = *options;
    if (column >= options->column_count)
        own.default_marker = NULL;
    const pgint_type type = column < options->column_count ? options->types[column] : 0;

    char *bytes = copy_exactly(raw.bytes, raw.len), *to = allocate_exactly(raw.len + 1);
    pgint_field got;
    const pgint_status status = pgint_decode_field(&own, type, bytes, raw.len, to, &got);
    CHECK(got.text == to && to[got.len] == '\0');
    CHECK(status == PGINT_OK || got.kind == PGINT_FIELD_NULL);
    if (expected->fields && column < expected->field_count) {
        const pgint_field *field = &expected->fields[column];
        CHECK_EQUAL(got.kind, field->kind);
        CHECK_BYTES(got.text, got.len, field->text, field->len);
    }
    free(bytes);
    free(to);
    return status;
}

static bool ends_in_marker(const pgint_row *row) {
    return row->len > row->content_len && row->bytes[row->content_len] == '\\';
}

static void check_row(const pgint_options *options, const copy_record *record) {
    const pgint_error *expected = &record->error;
    const pgint_row *row = &expected->row;
    /* If the quote is CR or LF, COPY lets one byte both close a field and end the row. */
    const bool odd_quote = options->quote && strpbrk(options->quote, "\r\n");
    const size_t end = odd_quote || ends_in_marker(row) ? row->content_len : row->len;
    char *bytes = copy_exactly(row->bytes, end);
    pgint_status status = PGINT_OK;
    size_t at = 0, found = 0;
    for (; at <= row->content_len && status == PGINT_OK; at++, found++) {
        const char *raw = at ? bytes + at : bytes; /* An empty row's bytes are null. */
        const size_t len = pgint_field_len(options, raw, end - at);
        CHECK(at + len <= row->content_len);
        status = check_field(options, expected, found, (span){raw, len});
        at += len;
    }
    free(bytes);
    CHECK_EQUAL(status, is_fault_of_field(expected->cause) ? expected->status : PGINT_OK);
    if (status == PGINT_OK)
        CHECK_EQUAL(found, expected->fields_found);

    if (expected->cause == PGINT_CAUSE_EXTRA_DATA || expected->cause == PGINT_CAUSE_MISSING_DATA) {
        const size_t cap = pgint_field_count_message(NULL, 0, options, found) + 1;
        char *message = allocate_exactly(cap);
        pgint_field_count_message(message, cap, options, found);
        CHECK_TEXT(message, record->message);
        free(message);
    }
}

static void check_utf8(span data) {
    const copy_rules rules = {.utf8 = true};
    char *bytes = copy_exactly(data.bytes, data.len);
    for (size_t from = 0, to; from < data.len; from = to + 1) {
        to = from;
        for (size_t len = 1; to < data.len && len; to += len)
            len = character_length(&rules, (span){data.bytes + to, data.len - to});
        CHECK_EQUAL(pgint_utf8_len(bytes + from, data.len - from), to - from);
    }
    free(bytes);
}

/*
 * Checks that pgint_skip_lines gets from the start of each row to the start of the next. The first
 * row sets the style of line end, so skip inputs where that row is bad or has a line end inside it.
 */
static void check_lines(const copy_result *expected, span data) {
    const copy_record *first = expected->first;
    if (!first || first->error.row.offset || first->error.status != PGINT_OK ||
        ends_in_marker(&first->error.row) ||
        memchr(data.bytes, '\r', first->error.row.content_len) ||
        memchr(data.bytes, '\n', first->error.row.content_len))
        return;
    pgint_position pos = {0};
    for (const copy_record *r = first; r && !r->fatal && pos.offset < MAX_BYTES; r = r->next) {
        CHECK_EQUAL(pos.offset, r->error.row.offset);
        CHECK_EQUAL(pos.lines + 1, r->error.row.line);
        pgint_skip_lines(&pos, r->error.row.bytes, r->error.row.len);
    }
}

void check_loader_calls(const pgint_options *options, const copy_result *expected, span data) {
    checking.activity = "the calls that need no reader";
    size_t rows = 0;
    for (const copy_record *r = expected->first; r && rows++ < MAX_ROWS; r = r->next) {
        const bool is_header = expected->rules.header && r->error.row.offset == 0;
        if (!is_header && (r->error.fields || is_fault_of_field(r->error.cause)))
            check_row(options, r);
    }
    check_utf8((span){data.bytes, data.len < MAX_BYTES ? data.len : MAX_BYTES});
    check_lines(expected, data);
}
