/* The report for programs. */
#include "report.h"

#include <inttypes.h>

static void add_json_column(text *out, const char *name, const column_type *t, const summary *s) {
    text_put(out, "{\"name\": ");
    text_add_json(out, span_of(name));
    text_format(out, ", \"type\": \"%s\", \"non_null\": %" PRIu64, is_integer(t) ? t->name : "text",
                s->non_null);
    if (is_integer(t) && s->non_null)
        text_format(out, ", \"min\": %" PRId64 ", \"max\": %" PRId64, s->min, s->max);
    else
        text_put(out, ", \"min\": null, \"max\": null");
    text_put(out, ", \"sum\": ");
    if (is_integer(t))
        text_add_sum(out, s->sum);
    else
        text_put(out, "null");
    text_format(out, ", \"sql_type\": \"%s\", \"unchecked\": %" PRIu64 "}", t->sql_name,
                s->unchecked);
}

void add_json_head(text *out, const table *t, const tally *total) {
    text_format(out,
                "{\n  \"rows\": %" PRIu64 ",\n  \"error_count\": %" PRIu64 ",\n  \"columns\": [",
                total->rows, total->bad_rows);
    for (size_t i = 0; i < t->dialect.width; i++) {
        text_put(out, i ? ",\n    " : "\n    ");
        add_json_column(out, t->names[i], &t->columns[i].type, &total->columns[i].summary);
    }
    text_put(out, "\n  ],\n  \"errors\": [");
}

void describe_finding_in_json(text *out, const plan *p, const finding *f) {
    text_format(out,
                "{\"line\": %" PRIu64 ", \"copy_line\": %" PRIu64 ", \"offset\": %" PRIu64
                ", \"column\": ",
                f->row.line, f->row.copy_line, f->row.offset);
    if (f->column >= 0)
        text_add_json(out, span_of(p->table.names[f->column]));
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
