#include "error.h"

#include <pgint/value.h>
#include <stdalign.h>

#include "typed.h"

/* ---- Records ---- */

static pgint_status status_of_fault(const fault *why) {
    switch (why->cause) {
    case PGINT_CAUSE_MEMORY:
        return PGINT_ERR_MEMORY;
    case PGINT_CAUSE_ROW_TOO_LONG:
        return PGINT_ERR_LIMIT;
    case PGINT_CAUSE_BAD_BYTES:
    case PGINT_CAUSE_BAD_ESCAPED_BYTES:
        return PGINT_ERR_ENCODING;
    case PGINT_CAUSE_BAD_INTEGER:
    case PGINT_CAUSE_BAD_VALUE:
        return why->status;
    case PGINT_CAUSE_REJECT_LIMIT:
        return PGINT_ERR_SYNTAX;
    default:
        return PGINT_ERR_FORMAT;
    }
}

static const char *hint_of(pgint_cause cause, bool csv) {
    if (cause == PGINT_CAUSE_STRAY_LF)
        return csv ? "Use quoted CSV field to represent newline."
                   : "Use \"\\n\" to represent newline.";
    if (cause == PGINT_CAUSE_STRAY_CR)
        return csv ? "Use quoted CSV field to represent carriage return."
                   : "Use \"\\r\" to represent carriage return.";
    if (cause == PGINT_CAUSE_STRAY_QUOTE)
        return "Quote the whole field and escape the quotes in it, or choose another quote character.";
    return NULL;
}

static size_t fields_kept(const format *f, const fault *why) {
    return min_size(why->fields_found, f->column_count);
}

static pgint_error *start_record(error_record *record, const format *f, const fault *why,
                                 const pgint_row *row) {
    const pgint_status status = status_of_fault(why);
    record->format = f;
    record->error = (pgint_error){
        .status = status,
        .cause = why->cause,
        .sqlstate = pgint_sqlstate(status),
        .hint =
            why->cause == PGINT_CAUSE_BAD_VALUE ? why->hint : hint_of(why->cause, f->dialect.csv),
        .column = why->has_column ? (int32_t)why->column : -1,
        .row = *row,
        .value_len = why->value_len,
        .field_count = fields_kept(f, why),
        .fields_found = why->fields_found,
    };
    return &record->error;
}

size_t pgint_error_size(const format *f, const fault *why, const pgint_row *row) {
    size_t size = sizeof(error_record) + row->len + 1 + why->value_len + 1;
    for (size_t i = 0; i < fields_kept(f, why); i++)
        size += sizeof(pgint_field) + why->fields[i].len + 1;
    return (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
}

static const char *copy_terminated(char **to, const char *text, size_t len) {
    char *copy = *to;
    if (len)
        memcpy(copy, text, len);
    copy[len] = '\0';
    *to += len + 1;
    return copy;
}

pgint_error *pgint_error_write(void *memory, const format *f, const fault *why,
                               const pgint_row *row) {
    pgint_error *error = start_record(memory, f, why, row);
    pgint_field *fields = (pgint_field *)((error_record *)memory + 1);
    char *text = (char *)(fields + error->field_count);

    error->row.bytes = copy_terminated(&text, row->bytes, row->len);
    if (why->value)
        error->value = copy_terminated(&text, why->value, why->value_len);
    if (error->field_count)
        error->fields = fields;
    for (size_t i = 0; i < error->field_count; i++) {
        fields[i] = why->fields[i];
        fields[i].text = copy_terminated(&text, why->fields[i].text, why->fields[i].len);
    }
    return error;
}

pgint_error *pgint_error_out_of_memory(error_record *record, const format *f,
                                       const pgint_position *pos) {
    const pgint_row row = {.bytes = "",
                           .offset = pos->offset,
                           .line = pos->lines + 1,
                           .copy_line = pos->copy_lines + 1};
    return start_record(record, f, &(fault){.cause = PGINT_CAUSE_MEMORY}, &row);
}

/* ---- Messages ---- */

static void write_name(message *m, const format *f, int32_t column) {
    message_quoted(m, f->names[column], strlen(f->names[column]));
}

static void write_bad_bytes(message *m, const pgint_error *error) {
    static const char digits[] = "0123456789abcdef";
    message_text(m, "invalid byte sequence for encoding \"UTF8\":");
    for (size_t i = 0; i < error->value_len; i++) {
        const uint8_t byte = (uint8_t)error->value[i];
        const char hex[] = {' ', '0', 'x', digits[byte / 16], digits[byte % 16]};
        message_bytes(m, hex, sizeof hex);
    }
}

static void write_header_name(message *m, const format *f, const pgint_error *error) {
    message_text(m, "column name mismatch in header line field ");
    message_number(m, (uint64_t)error->column + 1);
    if (error->value) {
        message_text(m, ": got ");
        message_quoted(m, error->value, error->value_len);
    } else {
        message_text(m, ": got null value (");
        message_quoted(m, f->null_marker.text, f->null_marker.len);
        message_text(m, ")");
    }
    message_text(m, ", expected ");
    write_name(m, f, error->column);
}

static void write_counted(message *m, const char *before, uint64_t number, const char *after) {
    message_text(m, before);
    message_number(m, number);
    message_text(m, after);
}

void pgint_write_field_count(message *m, const char *const *names, size_t wanted, size_t found) {
    if (found > wanted) {
        message_text(m, "extra data after last expected column");
        return;
    }
    message_text(m, "missing data for column \"");
    write_column_name(m, names, found);
    message_text(m, "\"");
}

size_t pgint_error_message(char *buf, size_t cap, const pgint_error *error) {
    message m = message_start(buf, cap);
    if (!error)
        return 0;
    const format *f = ((const error_record *)error)->format;
    switch (error->cause) {
    case PGINT_CAUSE_MEMORY:
        message_text(&m, "out of memory");
        break;
    case PGINT_CAUSE_ROW_TOO_LONG:
        write_counted(&m, "row is longer than the limit of ", f->max_row_bytes, " bytes");
        break;
    case PGINT_CAUSE_BAD_BYTES:
    case PGINT_CAUSE_BAD_ESCAPED_BYTES:
        write_bad_bytes(&m, error);
        break;
    case PGINT_CAUSE_STRAY_LF:
    case PGINT_CAUSE_STRAY_CR:
        message_text(&m, f->dialect.csv ? "unquoted " : "literal ");
        message_text(&m, error->cause == PGINT_CAUSE_STRAY_LF ? "newline" : "carriage return");
        message_text(&m, " found in data");
        break;
    case PGINT_CAUSE_MARKER_NOT_ALONE:
        message_text(&m, "end-of-copy marker is not alone on its line");
        break;
    case PGINT_CAUSE_MARKER_CORRUPT:
        message_text(&m, "end-of-copy marker corrupt");
        break;
    case PGINT_CAUSE_MARKER_LINE_END:
        message_text(&m, "end-of-copy marker does not match previous newline style");
        break;
    case PGINT_CAUSE_OPEN_QUOTE:
        message_text(&m, "unterminated CSV quoted field");
        break;
    case PGINT_CAUSE_NO_DEFAULT:
        message_text(&m, "unexpected default marker in COPY data");
        break;
    case PGINT_CAUSE_HEADER_COUNT:
        write_counted(&m, "wrong number of fields in header line: got ", error->fields_found,
                      ", expected ");
        message_number(&m, f->column_count);
        break;
    case PGINT_CAUSE_HEADER_NAME:
        write_header_name(&m, f, error);
        break;
    case PGINT_CAUSE_EXTRA_DATA:
    case PGINT_CAUSE_MISSING_DATA:
        pgint_write_field_count(&m, f->names, f->column_count, error->fields_found);
        break;
    case PGINT_CAUSE_BAD_INTEGER:
        return pgint_value_message(buf, cap, error->status, column_type(f, (size_t)error->column),
                                   error->value, error->value_len);
    case PGINT_CAUSE_BAD_VALUE:
        f->typed_steps->write_message(&m, f, error);
        break;
    case PGINT_CAUSE_STRAY_QUOTE:
        message_text(&m, "quote in the middle of a CSV field");
        break;
    case PGINT_CAUSE_REJECT_LIMIT:
        write_counted(&m, "skipped more than REJECT_LIMIT (", f->reject_limit,
                      ") rows due to data type incompatibility");
        break;
    }
    return m.len;
}
