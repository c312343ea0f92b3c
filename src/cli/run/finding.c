#include "finding.h"

#include "../detect/number.h"
#include "size.h"

#include <pgint/value.h>

finding finding_of(const pgint_error *error) {
    return (finding){.cause = error->cause,
                     .row = error->row,
                     .column = error->cause == PGINT_CAUSE_BAD_INTEGER ? error->column : -1,
                     .value = {error->value ? error->value : "", error->value_len},
                     .fields_found = error->fields_found,
                     .copy_hint = error->hint};
}

finding bad_row(pgint_cause cause, const pgint_row *row) {
    return (finding){.cause = cause, .row = *row, .column = -1, .value = span_of("")};
}

finding bad_value(const pgint_row *row, size_t index, span value) {
    return (finding){
        .cause = PGINT_CAUSE_BAD_INTEGER, .row = *row, .column = (int32_t)index, .value = value};
}

/* These return the SQLSTATE. */
static const char *add_conversion_message(text *out, const encoding *e, int byte) {
    const char *name = e->postgres_name ? e->postgres_name : e->name;
    if (!starts_with(span_of(name), "WIN") && !starts_with(span_of(name), "ISO_") &&
        !starts_with(span_of(name), "LATIN")) {
        text_format(out, "invalid byte sequence for encoding \"%s\": 0x%02x", name, byte);
        return pgint_sqlstate(PGINT_ERR_ENCODING);
    }
    text_format(out,
                "character with byte sequence 0x%02x in encoding \"%s\" has no equivalent "
                "in encoding \"UTF8\"",
                byte, name);
    return "22P05";
}

static const char *add_message(text *out, const plan *p, const finding *f,
                               const pgint_error *error) {
    const int byte = f->cause == PGINT_CAUSE_BAD_BYTES && p->encoding.name
                         ? first_undecoded_byte((span){f->row.bytes, f->row.len})
                         : -1;
    if (byte >= 0)
        return add_conversion_message(out, &p->encoding, byte);
    if (error) {
        TEXT_ADD_MESSAGE(out, pgint_error_message, error);
        return error->sqlstate;
    }
    if (f->cause == PGINT_CAUSE_ROW_TOO_LONG) {
        text_format(out, "row is longer than the limit of %zu bytes", p->settings->max_row_bytes);
        return pgint_sqlstate(PGINT_ERR_LIMIT);
    }
    if (f->stored_size) {
        text_format(out, "row is too big: size %zu, maximum size %d", f->stored_size,
                    MOST_STORED_SIZE);
        return pgint_sqlstate(PGINT_ERR_LIMIT);
    }
    if (f->column < 0) {
        const pgint_options columns = {.column_count = p->column_count, .names = p->names};
        TEXT_ADD_MESSAGE(out, pgint_field_count_message, &columns, f->fields_found);
        return pgint_sqlstate(PGINT_ERR_FORMAT);
    }
    const pgint_sql_type *type = &p->columns[f->column].type.sql;
    TEXT_ADD_MESSAGE(out, pgint_typed_message, type, f->value.bytes, f->value.len);
    return pgint_sqlstate(value_status(f->value, type));
}

/* A record is the struct, and then its message, its row and its value. */
void record_finding(text *records, const plan *p, finding f, const pgint_error *error) {
    const size_t start = records->len;
    text_add(records, &f, sizeof f);
    f.sqlstate = add_message(records, p, &f, error);
    f.message.len = records->len - start - sizeof f;
    text_add(records, f.row.bytes, f.row.len);
    text_add(records, f.value.bytes, f.value.len);
    memcpy(records->bytes + start, &f, sizeof f);
}

finding take_finding(span *records) {
    finding f;
    memcpy(&f, records->bytes, sizeof f);
    f.message.bytes = records->bytes + sizeof f;
    f.row.bytes = f.message.bytes + f.message.len;
    f.value.bytes = f.row.bytes + f.row.len;
    *records = span_after(*records, sizeof f + f.message.len + f.row.len + f.value.len);
    return f;
}
