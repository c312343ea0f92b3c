#include "plan.h"

#include "../io/console.h"
#include "steps.h"

#include <stdlib.h>

enum { LONGEST_NAME = 63 };

/* ---- The encoding ---- */

static void refuse_containers(const plan *p, span head) {
    const char *what = starts_with(head, "\x1F\x8B\x08") ? "compressed: pipe it through zcat"
                       : starts_with(head, "\x28\xB5\x2F\xFD")
                           ? "compressed: pipe it through zstdcat"
                       : starts_with(head, "PK\x03\x04")
                           ? "a zip archive or a workbook: unpack it, or save it as CSV"
                           : NULL;
    if (what && !p->settings->format_given)
        fail(EXIT_BAD_DATA, "%s is %s", p->file, what);
}

/* Returns that of the sample, which is read well even where the rows will not be. */
static encoding choose_encoding(plan *p, source *in) {
    const settings *s = p->settings;
    const span head = source_head(in, 1024);
    const encoding detected = encoding_detected(head);
    p->encoding = s->encoding  ? encoding_named(s->encoding, head)
                  : s->repairs ? detected
                               : encoding_named("UTF-8", head);
    source_convert_from(in, p->encoding);
    if (!s->cleans && !p->encoding.postgres_name)
        fail(EXIT_USAGE, "COPY cannot read the encoding %s; pgint clean converts it", s->encoding);
    if (s->repairs && p->encoding.name && starts_with(head, UTF8_BOM))
        fail(EXIT_USAGE, "%s starts with a UTF-8 BOM, so it is not %s: leave out --encoding",
             p->file, s->encoding);
    if (p->encoding.name)
        return p->encoding;
    p->unread_encoding = detected.name;
    refuse_containers(p, head);
    return detected;
}

/* ---- Names ---- */

static bool is_taken(const plan *p, span name) {
    static const char *const system_columns[] = {"tableoid", "xmin", "cmin",
                                                 "xmax",     "cmax", "ctid"};
    for (size_t i = 0; i < COUNT_OF(system_columns); i++)
        if (span_is(name, system_columns[i]))
            return true;
    for (size_t i = 0; i < p->column_count; i++)
        if (p->names[i] && span_is(name, p->names[i]))
            return true;
    return false;
}

/* One that CREATE TABLE accepts beside the others. */
static const char *unique_name(const plan *p, size_t column, span wanted) {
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
    for (size_t suffix = 2; is_taken(p, text_span(&name)); suffix++) {
        name.len = stem;
        text_format(&name, "_%zu", suffix);
    }
    const char *kept = keep_string(text_span(&name));
    text_free(&name);
    return kept;
}

static void name_columns(plan *p, const sample *s, splitter *fields, size_t header) {
    const settings *set = p->settings;
    p->names = allocate_for_good(p->column_count, sizeof *p->names);
    for (size_t i = 0; i < set->column_count; i++)
        p->names[i] = set->names[i];

    row_fields row = {0};
    if (p->infers && header != SIZE_MAX && line_fits(p, &s->lines[header])) {
        const span content = s->lines[header].content;
        row = split_row(fields, span_after(content, starts_with(content, "# ") ? 2 : 0));
    }
    for (size_t i = 0; i < p->column_count; i++) {
        const span wanted = row.fields && i < row.found ? field_span(&row.fields[i]) : span_of("");
        if (!p->names[i])
            p->names[i] = unique_name(p, i, span_trim(wanted));
    }
}

/* ---- Values ---- */

/* Walks over the fields of the sample's rows, in the columns that may be integers. */
typedef struct {
    const plan *plan;
    const sample *sample;
    splitter *splitter;
    size_t next_line;
    row_fields row;
    size_t column;
} field_walk;

static const pgint_field *next_field(field_walk *w) {
    const plan *p = w->plan;
    for (;;) {
        while (w->row.fields && ++w->column < min_size(w->row.found, p->column_count))
            if (is_integer_type(p->types[w->column]))
                return &w->row.fields[w->column];
        if (w->next_line == w->sample->line_count)
            return NULL;
        const line *row = &w->sample->lines[w->next_line++];
        w->row = line_fits(p, row) && !row->is_bare ? split_row(w->splitter, row->content)
                                                    : (row_fields){0};
        w->column = SIZE_MAX;
    }
}

/* Beside a semicolon, a comma is usually a decimal mark. Beside a comma it never is. */
static void learn_marks(plan *p, field_walk w) {
    bool by_commas = false, by_points = false;
    for (const pgint_field *field; (field = next_field(&w));) {
        const char group = read_number(field_span(field), p->marks).implied_group;
        by_commas |= group == ',';
        by_points |= group == '.';
    }
    p->marks.lone_comma_groups = !by_points && (by_commas || delimiter_of(&p->copy) != ';');
}

static void rule_out_text(plan *p, field_walk w, text *warnings) {
    evidence *seen = allocate(p->column_count, sizeof *seen);
    for (const pgint_field *field; (field = next_field(&w));)
        evidence_add(&seen[w.column], read_number(field_span(field), p->marks));
    for (size_t i = 0; i < p->column_count; i++) {
        if (may_be_integers(&seen[i]))
            continue;
        p->types[i] = PGINT_BYTES;
        explain_text(warnings, p->names[i], &seen[i]);
    }
    free(seen);
}

/* ---- NULL ---- */

static bool has_text_column(const plan *p) {
    for (size_t i = 0; i < p->column_count; i++)
        if (p->types[i] == PGINT_BYTES)
            return true;
    return false;
}

/* Null unless the integer columns spell NULL in one way, which is not COPY's default. */
static const char *find_null_spelling(const plan *p, field_walk w) {
    const char *found = NULL;
    bool mixed = false;
    for (const pgint_field *field; (field = next_field(&w));) {
        const span value = field_span(field);
        mixed |= field->kind == PGINT_FIELD_NULL;
        if (field->kind != PGINT_FIELD_VALUE || value.len > 15 ||
            read_number(value, p->marks).form != FORM_NULL_WORD ||
            span_holds(value, delimiter_of(&p->copy)) || value.len != span_trim(value).len ||
            (is_csv(&p->copy) && value.len == 0))
            continue;
        mixed |= found && !span_is(value, found);
        found = found ? found : keep_string(value);
    }
    return mixed ? NULL : found;
}

/* Repairs need no marker for it. COPY does, and only CSV can keep one away from text columns. */
static const char *detect_null(plan *p, field_walk w) {
    pgint_options *d = &p->copy;
    const char *found = d->null_marker ? NULL : find_null_spelling(p, w);
    if (!found || (d->default_marker && strcmp(d->default_marker, found) == 0))
        return d->null_marker;
    if (p->settings->repairs)
        return found;
    if (!is_csv(d) && (p->infers || has_text_column(p))) {
        if (span_holds(w.sample->bytes, '\\') || span_holds(w.sample->bytes, '"'))
            return NULL;
        d->flags = PGINT_CSV;
    }
    p->null_spares_text = is_csv(d);
    return d->null_marker = found;
}

/* ---- The whole ---- */

static void announce(const plan *p, const char *null_marker) {
    const settings *s = p->settings;
    const pgint_options *d = &p->copy;
    text found = {0};
    text_format(&found, "--format %s", is_csv(d) ? "csv" : "text");
    if (!s->copy.delimiter)
        text_format(&found, " --delimiter '%c'", delimiter_of(d));
    if (!s->copy.null_marker)
        text_format(&found, " --null '%s'", null_marker ? null_marker : is_csv(d) ? "" : "\\N");
    if (s->header == UNSAID)
        text_put(&found, p->has_header ? " --header" : " --no-header");
    say("%s: detected %s", p->file, text_string(&found));
    text_free(&found);
}

static void warn_of_preamble(const plan *p, text *warnings) {
    if (p->has_sep_line || p->title_count)
        warn(warnings, "COPY does not skip %s above the table; pgint clean does",
             p->has_sep_line ? "the sep= line" : "title or comment lines");
    else if (p->has_bom && !p->has_header && !p->unread_encoding && p->types[0] == PGINT_BYTES)
        warn(warnings, "the file starts with a BOM, which COPY loads as part of the first value; "
                       "pgint clean removes it");
}

static bool last_is_often_empty(const plan *p, const sample *s, size_t first_row) {
    for (const line *row = s->lines + first_row; row < s->lines + s->line_count; row++)
        if (row->field_count == p->column_count && row->empty_tail && !row->is_bare)
            return true;
    return false;
}

plan plan_detect(const settings *set, source *in, text *warnings) {
    plan made = {.settings = set,
                 .file = in->name,
                 .copy = set->copy,
                 .marks = {.thousands = set->thousands},
                 .infers = set->column_count == 0,
                 .unused_header_offset = UINT64_MAX},
         *p = &made;
    const encoding e = choose_encoding(p, in);
    sample s = sample_take(in, &e, set);
    p->has_bom = s.has_bom;
    p->has_sep_line = s.sep != '\0';
    detect_form(p, &s, warnings);

    splitter fields = {.options = &p->copy, .width = p->column_count};
    const preamble above = detect_preamble(p, &s, &fields, warnings);
    name_columns(p, &s, &fields, above.header);
    p->last_is_often_empty = last_is_often_empty(p, &s, above.first_row);
    p->types = allocate_for_good(p->column_count, sizeof *p->types);
    for (size_t i = 0; i < p->column_count; i++)
        p->types[i] = p->infers ? PGINT_I64 : set->types[i];

    const field_walk walk = {
        .plan = p, .sample = &s, .splitter = &fields, .next_line = above.first_row};
    learn_marks(p, walk);
    if (p->infers)
        rule_out_text(p, walk, warnings);
    if (!set->format_given)
        announce(p, detect_null(p, walk));
    if (!set->repairs)
        warn_of_preamble(p, warnings);
    splitter_close(&fields);
    sample_free(&s);
    return made;
}
