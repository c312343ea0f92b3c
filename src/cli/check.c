/* pgint check. */
#include "commands.h"

#include "console.h"
#include "infer.h"
#include "pass.h"
#include "rows.h"
#include "sql.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum { HELD_BYTES = 1 << 20, FLUSH_BYTES = 64 << 10 };

/* Findings wait until the types are inferred, or JSON's earlier fields are known. */
typedef struct {
    layout *layout;
    text out;
    uint64_t kept_count;
    uint64_t shown_count;
    text held;
    FILE *overflow; /* What was held before `held`. */
} report;

/* ---- Findings ---- */

static void show(report *r, const finding *f, span details) {
    if (r->layout->settings->json) {
        text_put(&r->out, r->shown_count ? ",\n    " : "\n    ");
        describe_finding_in_json(&r->out, r->layout, f, details);
    } else {
        describe_finding(&r->out, r->layout, f, details);
    }
    r->shown_count++;
    if (r->out.len > FLUSH_BYTES)
        print(STDOUT_FILENO, &r->out);
}

static void hold(report *r, const finding *f, span details) {
    text_add(&r->held, f, sizeof *f);
    text_add(&r->held, details.bytes, details.len);
    if (r->held.len < HELD_BYTES)
        return;
    const int fd = r->overflow ? -1 : open_scratch_file();
    if (fd >= 0)
        r->overflow = fdopen(fd, "w+");
    if (!r->overflow || fwrite(r->held.bytes, r->held.len, 1, r->overflow) != 1)
        fail_io("write", "a temporary file");
    text_free(&r->held);
}

static void forget_held(report *r) {
    if (r->overflow)
        (void)fclose(r->overflow);
    r->overflow = NULL;
    text_free(&r->held);
}

static void show_held(report *r) {
    text record = {0};
    if (r->overflow && fseek(r->overflow, 0, SEEK_SET) != 0)
        fail_io("write", "a temporary file");
    for (finding f; r->overflow && fread(&f, sizeof f, 1, r->overflow) == 1;) {
        const size_t len = (size_t)(f.message_len + f.hint_len);
        if (fread(text_reserve(&record, len), 1, len, r->overflow) != len)
            fail_io("read", "a temporary file");
        show(r, &f, (span){record.bytes, len});
    }
    text_free(&record);
    for (span rest = text_span(&r->held), details; rest.len;) {
        const finding f = take_finding(&rest, &details);
        show(r, &f, details);
    }
    forget_held(r);
}

static void take_findings(report *r, span records, const tally *before) {
    const layout *l = r->layout;
    const bool must_wait = l->infers || l->settings->json;
    for (span details; records.len && r->kept_count < l->settings->max_errors; r->kept_count++) {
        finding f = take_finding(&records, &details);
        f.line += before->lines;
        f.copy_line += before->copy_lines;
        (must_wait ? hold : show)(r, &f, details);
    }
    if (r->out.len)
        print(STDOUT_FILENO, &r->out);
}

static void take_piece(void *context, const harvest *piece_read, const tally *before) {
    take_findings(context, text_span(&piece_read->findings), before);
}

static tally read_all(report *r, source *in) {
    const layout *l = r->layout;
    text header_finding = {0};
    const bool header_fails = l->settings->header_match && !match_header(l, &header_finding);
    take_findings(r, text_span(&header_finding), &(tally){0});
    text_free(&header_finding);
    tally total =
        run_pass(l, in, (pass_plan){"checking", false, l->settings->max_errors, take_piece, r});
    total.bad_rows += header_fails;
    return total;
}

/* ---- For programs ---- */

static void add_json_column(text *out, const char *name, pgint_type type, const summary *s) {
    text_put(out, "{\"name\": ");
    text_add_json(out, span_of(name));
    text_format(out, ", \"type\": \"%s\", \"non_null\": %" PRIu64, type_name(type), s->non_null);
    if (is_integer_type(type) && s->non_null)
        text_format(out, ", \"min\": %" PRId64 ", \"max\": %" PRId64, s->min, s->max);
    else
        text_put(out, ", \"min\": null, \"max\": null");
    text_put(out, ", \"sum\": ");
    if (is_integer_type(type))
        text_add_sum(out, s->sum);
    else
        text_put(out, "null");
    text_put(out, "}");
}

static void finish_json(report *r, const tally *total) {
    const layout *l = r->layout;
    text *out = &r->out;
    text_format(out,
                "{\n  \"rows\": %" PRIu64 ",\n  \"error_count\": %" PRIu64 ",\n  \"columns\": [",
                total->rows, total->bad_rows);
    for (size_t i = 0; i < l->column_count; i++) {
        text_put(out, i ? ",\n    " : "\n    ");
        add_json_column(out, l->names[i], l->types[i], &total->summaries[i]);
    }
    text_put(out, "\n  ],\n  \"errors\": [");
    show_held(r);
    text_format(out, "%s],\n  \"warnings\": [", r->shown_count ? "\n  " : "");
    for (size_t at = 0; at < l->warnings.len; at += strlen(l->warnings.bytes + at) + 1) {
        text_put(out, at ? ",\n    " : "\n    ");
        text_add_json(out, span_of(l->warnings.bytes + at));
    }
    text_format(out, "%s]\n}\n", l->warnings.len ? "\n  " : "");
}

/* ---- For people ---- */

enum { NAME, TYPE, COUNT, MIN, MAX, SUM, CELLS };

/* Row 0 has the headings. */
static void add_cell(text *cell, const layout *l, const tally *total, size_t row, size_t which) {
    static const char *const headings[CELLS] = {"column", "type", "non-null", "min", "max", "sum"};
    const summary *s = &total->summaries[row ? row - 1 : 0];
    if (row == 0)
        text_put(cell, headings[which]);
    else if (which == NAME)
        text_add_visible(cell, span_of(l->names[row - 1]));
    else if (which == TYPE)
        text_put(cell, type_name(l->types[row - 1]));
    else if (which == COUNT)
        text_format(cell, "%" PRIu64, s->non_null);
    else if (s->non_null == 0 || !is_integer_type(l->types[row - 1]))
        return;
    else if (which == SUM)
        text_add_sum(cell, s->sum);
    else
        text_format(cell, "%" PRId64, which == MIN ? s->min : s->max);
}

static size_t count_characters(span s) {
    size_t count = 0;
    for (; s.len; count++)
        s = span_after(s, utf8_len(s));
    return count;
}

static void add_table(text *out, const layout *l, const tally *total) {
    size_t widths[CELLS] = {0};
    text cell = {0};
    for (size_t row = 0; row <= l->column_count; row++)
        for (size_t which = 0; which < CELLS; which++, cell.len = 0) {
            add_cell(&cell, l, total, row, which);
            widths[which] = max_size(widths[which], count_characters(text_span(&cell)));
        }
    for (size_t row = 0; row <= l->column_count; row++) {
        for (size_t which = 0; which < CELLS; which++, cell.len = 0) {
            add_cell(&cell, l, total, row, which);
            const int gap = (int)(widths[which] - count_characters(text_span(&cell)));
            if (which <= TYPE)
                text_format(out, "%s%s%*s", which ? "  " : "", text_string(&cell), gap, "");
            else if (cell.len)
                text_format(out, "  %*s%s", gap, "", text_string(&cell));
        }
        text_put(out, "\n");
    }
    text_free(&cell);
}

static void finish_text(report *r, const tally *total) {
    const layout *l = r->layout;
    text *out = &r->out;
    show_held(r);
    if (total->bad_rows > r->shown_count)
        text_format(out, "... and %" PRIu64 " more (--max-errors shows them)\n",
                    total->bad_rows - r->shown_count);
    for (size_t at = 0; at < l->warnings.len; at += strlen(l->warnings.bytes + at) + 1) {
        text_add_visible(out, span_of(l->file));
        text_put(out, ": warning: ");
        text_add_visible(out, span_of(l->warnings.bytes + at));
        text_put(out, "\n");
    }

    text_put(out, total->bad_rows || l->warnings.len ? "\n" : "");
    text_add_visible(out, span_of(l->file));
    if (total->bad_rows)
        text_format(out, " would not load: %" PRIu64 " bad row%s, %" PRIu64 " good row%s\n\n",
                    total->bad_rows, plural(total->bad_rows), total->rows, plural(total->rows));
    else
        text_format(out, " would load: %" PRIu64 " row%s\n\n", total->rows, plural(total->rows));
    add_table(out, l, total);
    text_put(out, total->bad_rows ? "\n-- Once the bad rows are mended:\n" : "\n");
    add_statements(out, l, total->summaries);
}

int check(const settings *s) {
    source in = source_open(s->path, s->column_count == 0);
    layout l;
    layout_detect(&l, s, &in);
    report r = {.layout = &l};
    tally total = read_all(&r, &in);

    /* Rows that were bad only as integers are good as text, and only reading again can tell. */
    if (l.infers && infer_types(&l, &total) && (total.bad_rows || l.null_spares_text)) {
        forget_held(&r);
        r.kept_count = 0;
        tally_free(&total);
        source_rewind(&in);
        total = read_all(&r, &in);
    }
    if (total.bare_rows)
        layout_warn(&l, "%" PRIu64 " row%s of bare delimiters would load as all NULLs",
                    total.bare_rows, plural(total.bare_rows));
    warn_of_ending(&l, &in, &total);
    (s->json ? finish_json : finish_text)(&r, &total);
    print(STDOUT_FILENO, &r.out);

    const int status = total.bad_rows ? EXIT_BAD_DATA : EXIT_FINE;
    text_free(&r.out);
    tally_free(&total);
    layout_free(&l);
    source_close(&in);
    return status;
}
