#include "finding.h"

#include <inttypes.h>
#include <pgint/value.h>
#include <stdio.h>

fault fault_of(const pgint_error *error) {
    return (fault){.cause = error->cause,
                   .row = error->row,
                   .column = error->cause == PGINT_CAUSE_BAD_INTEGER ? error->column : -1,
                   .value = {error->value ? error->value : "", error->value_len},
                   .fields_found = error->fields_found,
                   .error = error};
}

/* ---- Keeping ---- */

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

static const char *add_message(text *out, const layout *l, const fault *f) {
    if (f->column >= 0) {
        text_add(out, f->value.bytes, f->value.len);
        return "";
    }
    if (!f->error) {
        if (f->cause == PGINT_CAUSE_EXTRA_DATA)
            text_put(out, "extra data after last expected column");
        else
            text_format(out, "missing data for column \"%s\"", l->names[f->fields_found]);
        return pgint_sqlstate(PGINT_ERR_FORMAT);
    }
    const int byte = f->cause == PGINT_CAUSE_BAD_BYTES && l->encoding.name
                         ? first_undecoded_byte((span){f->row.bytes, f->row.len})
                         : -1;
    if (byte >= 0)
        return add_conversion_message(out, &l->encoding, byte);
    const size_t len = pgint_error_message(NULL, 0, f->error);
    out->len += pgint_error_message(text_reserve(out, len + 1), len + 1, f->error);
    return f->error->sqlstate;
}

void record_finding(text *records, const layout *l, const fault *f) {
    finding head = {.line = f->row.line,
                    .copy_line = f->row.copy_line,
                    .offset = f->row.offset,
                    .column = f->column};
    const size_t start = records->len, message_start = start + sizeof head;
    text_add(records, &head, sizeof head);
    (void)snprintf(head.sqlstate, sizeof head.sqlstate, "%s", add_message(records, l, f));
    head.message_len = records->len - message_start;
    add_hint(records, l, f);
    head.hint_len = records->len - message_start - head.message_len;
    memcpy(records->bytes + start, &head, sizeof head);
}

finding take_finding(span *records, span *details) {
    finding head;
    memcpy(&head, records->bytes, sizeof head);
    *details = (span){records->bytes + sizeof head, (size_t)(head.message_len + head.hint_len)};
    *records = span_after(*records, sizeof head + details->len);
    return head;
}

/* ---- Reporting ---- */

/* Returns the SQLSTATE. */
static const char *final_message(text *message, const layout *l, const finding *f, span details) {
    const span kept = {details.bytes, (size_t)f->message_len};
    if (f->column < 0) {
        text_add(message, kept.bytes, kept.len);
        return f->sqlstate;
    }
    const pgint_type type = l->types[f->column];
    const pgint_status status = integer_status(kept, type);
    const size_t cap = pgint_value_message(NULL, 0, status, type, kept.bytes, kept.len) + 1;
    message->len =
        pgint_value_message(text_reserve(message, cap), cap, status, type, kept.bytes, kept.len);
    return pgint_sqlstate(status);
}

void describe_finding(text *out, const layout *l, const finding *f, span details) {
    text message = {0};
    final_message(&message, l, f, details);
    text_add_visible(out, span_of(l->file));
    text_format(out, ":%" PRIu64 ": ", f->line);
    if (f->column >= 0) {
        text_add_visible(out, span_of(l->names[f->column]));
        text_put(out, ": ");
    }
    text_add_brief(out, text_span(&message));
    if (f->hint_len) {
        text_put(out, "\n  hint: ");
        text_add_visible(out, span_after(details, (size_t)f->message_len));
    }
    text_put(out, "\n");
    text_free(&message);
}

void describe_finding_in_json(text *out, const layout *l, const finding *f, span details) {
    text message = {0};
    const char *sqlstate = final_message(&message, l, f, details);
    text_format(out,
                "{\"line\": %" PRIu64 ", \"copy_line\": %" PRIu64 ", \"offset\": %" PRIu64
                ", \"column\": ",
                f->line, f->copy_line, f->offset);
    if (f->column >= 0)
        text_add_json(out, span_of(l->names[f->column]));
    else
        text_put(out, "null");
    text_format(out, ", \"sqlstate\": \"%s\", \"message\": ", sqlstate);
    text_add_json(out, text_span(&message));
    text_put(out, ", \"hint\": ");
    if (f->hint_len)
        text_add_json(out, span_after(details, (size_t)f->message_len));
    else
        text_put(out, "null");
    text_put(out, "}");
    text_free(&message);
}
