#include "tally.h"

#include <pgint/value.h>

finding finding_of(const pgint_error *error) {
    return (finding){.cause = (int)error->cause,
                     .row = error->row,
                     .column = -1,
                     .value = {error->value ? error->value : "", error->value_len},
                     .fields_found = error->fields_found,
                     .copy_hint = error->hint};
}

finding bad_row(int cause, const pgint_row *row) {
    return (finding){.cause = cause, .row = *row, .column = -1, .value = span_of("")};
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

static const char *add_value_message(text *out, const column *c, span value) {
    const pgint_date_style style = date_style_for(c->date_order);
    const size_t start = out->len;
    TEXT_ADD_MESSAGE(out, pgint_typed_message, &c->type.sql, value.bytes, value.len);
    if (out->len == start)
        TEXT_ADD_MESSAGE(out, pgint_convert_message, &c->type.sql, &style, value.bytes, value.len);
    return pgint_sqlstate(judge_value(value, &c->type, c->date_order));
}

static const char *add_message(text *out, const table *t, const finding *f,
                               const pgint_error *error) {
    const int byte = f->cause == PGINT_CAUSE_BAD_BYTES && t->encoding.name
                         ? first_undecoded_byte((span){f->row.bytes, f->row.len})
                         : -1;
    if (byte >= 0)
        return add_conversion_message(out, &t->encoding, byte);
    if (error) {
        TEXT_ADD_MESSAGE(out, pgint_error_message, error);
        /* batches.c may have cut some bytes off the list that ends the message. */
        out->len -= strlen(" 0x00") * (error->value_len - f->value.len);
        return error->sqlstate;
    }
    switch (f->cause) {
    case PGINT_CAUSE_ROW_TOO_LONG:
        text_format(out, "row is longer than the limit of %zu bytes",
                    t->dialect.copy.max_row_bytes);
        return pgint_sqlstate(PGINT_ERR_LIMIT);
    case PGINT_CAUSE_OPEN_QUOTE:
        text_put(out, "unterminated CSV quoted field");
        return pgint_sqlstate(PGINT_ERR_FORMAT);
    case CAUSE_TOO_BIG:
        text_format(out, "row is too big: size %zu, maximum size %d", f->stored_size,
                    MAX_STORED_SIZE);
        return pgint_sqlstate(PGINT_ERR_LIMIT);
    case CAUSE_NULL_VALUE:
        text_format(out,
                    "null value in column \"%s\" of relation \"%s\" violates not-null constraint",
                    t->columns[f->column].sql_name, t->name);
        return "23502";
    default:
        return add_value_message(out, &t->columns[f->column], f->value);
    }
}

/* A record is the struct, and then its message, its row and its value. */
void record_finding(text *records, const table *t, finding f, const pgint_error *error) {
    const size_t start = records->len;
    text_add(records, &f, sizeof f);
    f.sqlstate = add_message(records, t, &f, error);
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
