/* The report for programs. */
#include "report.h"

#include <inttypes.h>

static void add_json_column(text *out, const char *name, column_type t, const summary *s) {
    const pgint_type type = stored_as(t);
    text_put(out, "{\"name\": ");
    text_add_json(out, span_of(name));
    text_format(out, ", \"type\": \"%s\", \"non_null\": %" PRIu64,
                is_integer_type(type) ? type_name(t) : "text", s->non_null);
    if (is_integer_type(type) && s->non_null)
        text_format(out, ", \"min\": %" PRId64 ", \"max\": %" PRId64, s->min, s->max);
    else
        text_put(out, ", \"min\": null, \"max\": null");
    text_put(out, ", \"sum\": ");
    if (is_integer_type(type))
        text_add_sum(out, s->sum);
    else
        text_put(out, "null");
    text_put(out, ", \"sql_type\": \"");
    add_sql_type(out, t);
    text_format(out, "\", \"unchecked\": %" PRIu64 "}", s->unchecked);
}

void add_json_head(text *out, const plan *p, const tally *total) {
    text_format(out,
                "{\n  \"rows\": %" PRIu64 ",\n  \"error_count\": %" PRIu64 ",\n  \"columns\": [",
                total->rows, total->bad_rows);
    for (size_t i = 0; i < p->column_count; i++) {
        text_put(out, i ? ",\n    " : "\n    ");
        add_json_column(out, p->names[i], p->columns[i].type, &total->summaries[i]);
    }
    text_put(out, "\n  ],\n  \"errors\": [");
}

void describe_finding_in_json(text *out, const plan *p, const finding *f) {
    text_format(out,
                "{\"line\": %" PRIu64 ", \"copy_line\": %" PRIu64 ", \"offset\": %" PRIu64
                ", \"column\": ",
                f->row.line, f->row.copy_line, f->row.offset);
    if (f->column >= 0)
        text_add_json(out, span_of(p->names[f->column]));
    else
        text_put(out, "null");
    text_format(out, ", \"sqlstate\": \"%s\", \"message\": ", f->sqlstate);
    text_add_json(out, f->message);
    text hint = {0};
    add_hint(&hint, p, f);
    text_put(out, hint.len ? ", \"hint\": " : ", \"hint\": null");
    if (hint.len)
        text_add_json(out, text_span(&hint));
    text_put(out, "}");
    text_free(&hint);
}

void add_json_tail(text *out, bool has_errors, span warnings) {
    text_format(out, "%s],\n  \"warnings\": [", has_errors ? "\n  " : "");
    for (span rest = warnings; rest.len;) {
        text_put(out, rest.len < warnings.len ? ",\n    " : "\n    ");
        text_add_json(out, span_of(take_string(&rest)));
    }
    text_format(out, "%s]\n}\n", warnings.len ? "\n  " : "");
}
