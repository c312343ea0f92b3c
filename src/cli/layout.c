#include "layout.h"

#include "console.h"
#include "detect.h"

#include <stdlib.h>

enum { LONGEST_NAME = 63 };

void layout_warn(layout *l, const char *format, ...) {
    const size_t start = l->warnings.len;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&l->warnings, format, arguments);
    va_end(arguments);
    text_add(&l->warnings, "", 1);
    if (l->settings->cleans)
        say("%s: warning: %s", l->file, l->warnings.bytes + start);
}

/* ---- The encoding ---- */

static void refuse_containers(const layout *l, span head) {
    const char *what = starts_with(head, "\x1F\x8B\x08") ? "compressed: pipe it through zcat"
                       : starts_with(head, "\x28\xB5\x2F\xFD")
                           ? "compressed: pipe it through zstdcat"
                       : starts_with(head, "PK\x03\x04")
                           ? "a zip archive or a workbook: unpack it, or save it as CSV"
                           : NULL;
    if (what && !l->settings->format_given)
        fail(EXIT_BAD_DATA, "%s is %s", l->file, what);
}

/* Returns that of the sample, which is read well even where the rows will not be. */
static encoding choose_encoding(layout *l, source *in) {
    const settings *s = l->settings;
    const span head = source_head(in, 1024);
    const encoding detected = encoding_detected(head);
    l->encoding = s->encoding  ? encoding_named(s->encoding, head)
                  : s->repairs ? detected
                               : encoding_named("UTF-8", head);
    source_convert_from(in, l->encoding);
    if (!s->cleans && !l->encoding.postgres_name)
        fail(EXIT_USAGE, "COPY cannot read the encoding %s; pgint clean converts it", s->encoding);
    if (s->repairs && l->encoding.name && starts_with(head, UTF8_BOM))
        fail(EXIT_USAGE, "%s starts with a UTF-8 BOM, so it is not %s: leave out --encoding",
             l->file, s->encoding);
    if (l->encoding.name)
        return l->encoding;
    l->unread_encoding = detected.name;
    refuse_containers(l, head);
    return detected;
}

/* ---- Names ---- */

static bool is_taken(const layout *l, span name) {
    static const char *const system_columns[] = {"tableoid", "xmin", "cmin",
                                                 "xmax",     "cmax", "ctid"};
    for (size_t i = 0; i < COUNT_OF(system_columns); i++)
        if (span_is(name, system_columns[i]))
            return true;
    for (size_t i = 0; i < l->column_count; i++)
        if (l->names[i] && span_is(name, l->names[i]))
            return true;
    return false;
}

/* One that CREATE TABLE accepts beside the others. */
static char *unique_name(const layout *l, size_t column, span wanted) {
    enum { SUFFIX_ROOM = 6 };
    text name = {0};
    for (size_t len; wanted.len && name.len <= LONGEST_NAME; wanted = span_after(wanted, len)) {
        len = wanted.bytes[0] ? utf8_len(wanted) : 0;
        text_add(&name, len ? wanted.bytes : "?", max_size(len, 1));
        len = max_size(len, 1);
    }
    if (name.len == 0)
        text_format(&name, "c%zu", column + 1);
    name.len = span_clip(text_span(&name), LONGEST_NAME).len;
    const size_t stem = span_clip(text_span(&name), LONGEST_NAME - SUFFIX_ROOM).len;
    for (size_t suffix = 2; is_taken(l, text_span(&name)); suffix++) {
        name.len = stem;
        text_format(&name, "_%zu", suffix);
    }
    text_string(&name);
    return name.bytes;
}

static void name_columns(layout *l, const sample *s, splitter *fields, size_t header) {
    const settings *set = l->settings;
    l->names = allocate(l->column_count, sizeof *l->names);
    for (size_t i = 0; i < set->column_count; i++)
        l->names[i] = set->names[i] ? copy_string(span_of(set->names[i])) : NULL;

    row_fields row = {0};
    if (l->infers && header != SIZE_MAX && line_fits(l, &s->lines[header])) {
        const span content = s->lines[header].content;
        row = split_row(fields, span_after(content, starts_with(content, "# ") ? 2 : 0));
    }
    for (size_t i = 0; i < l->column_count; i++) {
        const span wanted = row.fields && i < row.found ? field_span(&row.fields[i]) : span_of("");
        if (!l->names[i])
            l->names[i] = unique_name(l, i, span_trim(wanted));
    }
}

/* ---- Values ---- */

/* Walks over the fields of the sample's rows, in the columns that may be integers. */
typedef struct {
    const layout *layout;
    const sample *sample;
    splitter *splitter;
    size_t next_line;
    row_fields row;
    size_t column;
} field_walk;

static const pgint_field *next_field(field_walk *w) {
    const layout *l = w->layout;
    for (;;) {
        while (w->row.fields && ++w->column < min_size(w->row.found, l->column_count))
            if (is_integer_type(l->types[w->column]))
                return &w->row.fields[w->column];
        if (w->next_line == w->sample->line_count)
            return NULL;
        const line *row = &w->sample->lines[w->next_line++];
        w->row = line_fits(l, row) && !is_bare(&l->dialect, row->content)
                     ? split_row(w->splitter, row->content)
                     : (row_fields){0};
        w->column = SIZE_MAX;
    }
}

/* Beside a semicolon, a comma is usually a decimal mark. Beside a comma it never is. */
static void learn_marks(layout *l, field_walk w) {
    bool by_commas = false, by_points = false;
    for (const pgint_field *field; (field = next_field(&w));) {
        const char group = read_number(field_span(field), l->marks).implied_group;
        by_commas |= group == ',';
        by_points |= group == '.';
    }
    l->marks.lone_comma_groups = !by_points && (by_commas || delimiter_of(&l->dialect) != ';');
}

static void rule_out_text(layout *l, field_walk w) {
    evidence *seen = allocate(l->column_count, sizeof *seen);
    for (const pgint_field *field; (field = next_field(&w));)
        evidence_add(&seen[w.column], read_number(field_span(field), l->marks));
    for (size_t i = 0; i < l->column_count; i++) {
        if (may_be_integers(&seen[i]))
            continue;
        l->types[i] = PGINT_BYTES;
        layout_explain_text(l, i, &seen[i]);
    }
    free(seen);
}

void layout_explain_text(layout *l, size_t column, const evidence *e) {
    const char *name = l->names[column];
    if (e->has_oversized && count_misfits(e) == 0)
        layout_warn(l, "column \"%s\" is text, as a value is too large for bigint", name);
    else if (e->ambiguous && !e->fractions && !e->others && !e->has_code)
        layout_warn(l,
                    "column \"%s\" is text, as values like 1.234 or 1,234 are ambiguous; if "
                    "they are integers, give --thousands",
                    name);
    else if (e->others && !e->fractions && !e->has_code && e->integers >= e->others)
        layout_warn(l,
                    "column \"%s\" is text, as too many of its values are not integers; if "
                    "they are typos, give --columns to have them reported",
                    name);
}

/* ---- NULL ---- */

static bool has_text_column(const layout *l) {
    for (size_t i = 0; i < l->column_count; i++)
        if (l->types[i] == PGINT_BYTES)
            return true;
    return false;
}

/* False unless the integer columns spell NULL in one way, which is not COPY's default. */
static bool find_null_spelling(layout *l, field_walk w) {
    bool found = false, mixed = false;
    for (const pgint_field *field; (field = next_field(&w));) {
        const span value = field_span(field);
        mixed |= field->kind == PGINT_FIELD_NULL;
        if (field->kind != PGINT_FIELD_VALUE || value.len >= sizeof l->detected_null ||
            read_number(value, l->marks).form != FORM_NULL_WORD ||
            span_holds(value, delimiter_of(&l->dialect)) || value.len != span_trim(value).len ||
            (l->dialect.csv && value.len == 0))
            continue;
        mixed |= found && !span_is(value, l->detected_null);
        if (!found)
            memcpy(l->detected_null, value.bytes, value.len);
        found = true;
    }
    return found && !mixed;
}

/* Repairs need no marker for it. COPY does, and only CSV can keep one away from text columns. */
static const char *detect_null(layout *l, field_walk w) {
    dialect *d = &l->dialect;
    if (d->null_marker || !find_null_spelling(l, w) ||
        (d->default_marker && strcmp(d->default_marker, l->detected_null) == 0))
        return d->null_marker;
    if (l->settings->repairs)
        return l->detected_null;
    if (!d->csv && (l->infers || has_text_column(l))) {
        if (span_holds(w.sample->bytes, '\\') || span_holds(w.sample->bytes, '"'))
            return NULL;
        d->csv = true;
    }
    l->null_spares_text = d->csv;
    return d->null_marker = l->detected_null;
}

/* ---- The whole ---- */

static void announce(const layout *l, const char *null_marker) {
    const settings *s = l->settings;
    const dialect *d = &l->dialect;
    text found = {0};
    text_format(&found, "--format %s", d->csv ? "csv" : "text");
    if (!s->dialect.delimiter)
        text_format(&found, " --delimiter '%c'", delimiter_of(d));
    if (!s->dialect.null_marker)
        text_format(&found, " --null '%s'", null_marker ? null_marker : d->csv ? "" : "\\N");
    if (s->header == UNSAID)
        text_put(&found, l->has_header ? " --header" : " --no-header");
    say("%s: detected %s", l->file, text_string(&found));
    text_free(&found);
}

static void warn_of_preamble(layout *l) {
    if (l->has_sep_line || l->title_count)
        layout_warn(l, "COPY does not skip %s above the table; pgint clean does",
                    l->has_sep_line ? "the sep= line" : "title or comment lines");
    else if (l->has_bom && !l->has_header && !l->unread_encoding && l->types[0] == PGINT_BYTES)
        layout_warn(l, "the file starts with a BOM, which COPY loads as part of the first value; "
                       "pgint clean removes it");
}

static bool last_is_often_empty(const layout *l, const sample *s, size_t first_row) {
    for (const line *row = s->lines + first_row; row < s->lines + s->line_count; row++)
        if (row->field_count == l->column_count && count_empty_tail(&l->dialect, row->content) &&
            !is_bare(&l->dialect, row->content))
            return true;
    return false;
}

void layout_detect(layout *l, const settings *set, source *in) {
    *l = (layout){.settings = set,
                  .file = in->name,
                  .dialect = set->dialect,
                  .marks = {.thousands = set->thousands},
                  .infers = set->column_count == 0,
                  .unused_header_offset = UINT64_MAX};
    const encoding e = choose_encoding(l, in);
    sample s = sample_take(in, &e, set);
    l->has_bom = s.has_bom;
    l->has_sep_line = s.sep != '\0';
    detect_form(l, &s);

    splitter fields = splitter_open(&l->dialect, l->column_count, 0);
    const preamble p = detect_preamble(l, &s, &fields);
    name_columns(l, &s, &fields, p.header);
    l->last_is_often_empty = last_is_often_empty(l, &s, p.first_row);
    l->types = allocate(l->column_count, sizeof *l->types);
    for (size_t i = 0; i < l->column_count; i++)
        l->types[i] = l->infers ? PGINT_I64 : set->types[i];

    const field_walk walk = {
        .layout = l, .sample = &s, .splitter = &fields, .next_line = p.first_row};
    learn_marks(l, walk);
    if (l->infers)
        rule_out_text(l, walk);
    if (!set->format_given)
        announce(l, detect_null(l, walk));
    if (!set->repairs)
        warn_of_preamble(l);
    splitter_close(&fields);
    sample_free(&s);
}

void layout_free(layout *l) {
    for (size_t i = 0; i < l->column_count; i++)
        free(l->names[i]);
    free((void *)l->names);
    free(l->types);
    text_free(&l->header);
    text_free(&l->warnings);
}
