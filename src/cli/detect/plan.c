#include "plan.h"

#include "noise.h"
#include "steps.h"

#include <stdlib.h>

sign_search sign_search_for(const plan *p) {
    return (sign_search){.copy = p->copy,
                         .width = p->column_count + p->padding,
                         .line_end = p->line_end,
                         .known = &p->signs};
}

pgint_type *reader_types(const plan *p) {
    pgint_type *types = allocate(p->column_count + p->padding, sizeof *types);
    for (size_t i = 0; i < p->column_count + p->padding; i++) {
        const planned_column *c = i < p->column_count ? &p->columns[i] : NULL;
        types[i] = c && !p->infers ? stored_as(c->type) : PGINT_BYTES;
        if (c && p->null_spares_text && is_textual(c->type) && !(p->infers && c->usual))
            types[i] |= PGINT_FORCE_NOT_NULL;
    }
    return types;
}

/* ---- The sample's values ---- */

static void weigh_sample(plan *p, const sample *s, splitter *fields, size_t first_row,
                         evidence *seen) {
    memset(seen, 0, p->column_count * sizeof *seen);
    for (size_t index = first_row; index < s->line_count; index++) {
        const line *whole = &s->lines[index];
        if (!line_fits(p, whole) || whole->is_bare || is_noise(p, whole->content))
            continue;
        const row_fields row = split_row(fields, whole->content);
        for (size_t i = 0; row.fields && i < min_size(row.found, p->column_count); i++) {
            const span value = field_span(&row.fields[i]);
            if (row.fields[i].kind == PGINT_FIELD_NULL)
                seen[i].spellings |= spelling_of(span_of(null_marker_of(&p->copy)));
            if (row.fields[i].kind != PGINT_FIELD_VALUE ||
                (!p->infers && is_textual(p->columns[i].type)))
                continue;
            number n;
            const shape kind = shape_of(value, p->marks, &n);
            evidence_add(&seen[i], value, kind, &n);
            if (n.implied_group && !p->signs.line[sign_of_group(n.implied_group)])
                note_sign(&p->signs, sign_of_group(n.implied_group), number_of_line(s, index));
        }
    }
}

/* Beside a semicolon, a comma is usually a decimal mark. Beside a comma it never is. */
static bool lone_comma_groups(const plan *p) {
    return !p->signs.line[SIGN_POINT_GROUPS] &&
           (p->signs.line[SIGN_COMMA_GROUPS] || delimiter_of(&p->copy) != ';');
}

static void learn_from_values(plan *p, const sample *s, splitter *fields, size_t first_row,
                              text *warnings) {
    evidence *seen = allocate(p->column_count, sizeof *seen);
    weigh_sample(p, s, fields, first_row, seen);
    p->marks.lone_comma_groups = lone_comma_groups(p);
    bool has_lone_comma = false;
    for (size_t i = 0; i < p->column_count; i++)
        has_lone_comma |= seen[i].counts[SHAPE_COMMA_OR_GROUP] > 0;
    if (has_lone_comma && p->marks.lone_comma_groups)
        weigh_sample(p, s, fields, first_row, seen);
    for (size_t i = 0; i < p->column_count; i++) {
        p->columns[i].usual = p->columns[i].is_guessed ? usual_shapes(&seen[i]) : 0;
        p->columns[i].is_plain = shapes_seen(&seen[i]) == ONLY(SHAPE_INTEGER);
    }
    /* Where types are inferred, only \N is known before the survey. */
    detect_null(p, p->infers ? NULL : seen, warnings);
    free(seen);
}

/* ---- The whole ---- */

static void warn_of_preamble(const plan *p, text *warnings) {
    if (p->has_sep_line || p->title_count)
        warn(warnings, "COPY does not skip %s above the table; pgint clean does",
             p->has_sep_line ? "the sep= line" : "title or comment lines");
    else if (p->has_bom && !p->has_header && !p->unread_encoding && !p->columns[0].usual &&
             is_textual(p->columns[0].type))
        warn(warnings, "the file starts with a BOM, which COPY loads as part of the first value; "
                       "pgint clean removes it");
}

static bool last_is_often_empty(const plan *p, const sample *s, size_t first_row) {
    for (const line *row = s->lines + first_row; row < s->lines + s->line_count; row++)
        if (row->field_count == p->column_count && row->empty_tail && !row->is_bare)
            return true;
    return false;
}

static const char *line_end_of(const sample *s, size_t index) {
    const span rest = span_after(s->bytes, offset_of_line(s, index));
    const line row =
        index < s->line_count ? s->lines[index] : first_physical_line(&(pgint_options){0}, rest);
    const span end = span_after(rest, row.content.len);
    return starts_with(end, "\r\n") ? "\r\n" : starts_with(end, "\r") ? "\r" : "\n";
}

static void detect_form(plan *p, sample *s, text *warnings) {
    if (!p->settings->format_given) {
        bool has_one_column = false;
        if (!p->copy.delimiter) {
            const char delimiter = (char)(s->sep ? s->sep : detect_delimiter(p, s, warnings));
            has_one_column = !delimiter;
            p->copy.delimiter = delimiter ? keep_string((span){&delimiter, 1}) : ",";
        }
        detect_format(p, s, has_one_column, warnings);
        check_copy_options(&p->copy);
    }
    sample_list(s, &p->copy, p->settings->is_loose);
    detect_width(p, s, warnings);
}

plan plan_guess(const settings *set, sample *s, const signs *known) {
    s->line_count = 0;
    plan made = {.settings = set,
                 .file = s->file,
                 .encoding = s->encoding,
                 .signs = *known,
                 .copy = set->copy,
                 .line_end = line_end_of(s, 0),
                 .null_spares_text = set->null_spares_text,
                 .marks = {.thousands = set->thousands},
                 .infers = set->column_count == 0,
                 .has_bom = s->has_bom,
                 .has_sep_line = s->sep != '\0',
                 .unused_header_offset = UINT64_MAX,
                 .unread_encoding = s->unread_encoding},
         *p = &made;
    text warnings = {0};
    detect_form(p, s, &warnings);

    p->columns = allocate_for_good(p->column_count, sizeof *p->columns);
    for (size_t i = 0; i < p->column_count; i++)
        p->columns[i] = (planned_column){
            .type = p->infers ? type_of(PGINT_SQL_TEXT) : set->types[i], .is_guessed = p->infers};
    splitter fields = splitter_open(&p->copy, set->is_loose, p->column_count, NULL);
    const preamble above = detect_preamble(p, s, &fields, &warnings);
    p->line_end = line_end_of(s, set->repairs ? above.first_row : 0);
    name_columns(p, s, &fields, above, &warnings);
    p->last_is_often_empty = last_is_often_empty(p, s, above.first_row);
    learn_from_values(p, s, &fields, above.first_row, &warnings);
    splitter_close(&fields);

    if (!set->repairs)
        warn_of_preamble(p, &warnings);
    p->warnings = keep_text(&warnings);
    return made;
}

bool read_alike(const plan *a, const plan *b) {
    const pgint_options *x = &a->copy, *y = &b->copy;
    bool are_alike = x->flags == y->flags && delimiter_of(x) == delimiter_of(y) &&
                     quote_of(x) == quote_of(y) && escape_of(x) == escape_of(y) &&
                     strcmp(null_marker_of(x), null_marker_of(y)) == 0 &&
                     a->null_spares_text == b->null_spares_text &&
                     a->marks.lone_comma_groups == b->marks.lone_comma_groups &&
                     a->column_count == b->column_count && a->rows_offset == b->rows_offset;
    for (size_t i = 0; are_alike && i < a->column_count; i++)
        are_alike = a->columns[i].usual == b->columns[i].usual;
    return are_alike;
}

plan plan_settle(const plan *guess, const sample *head, const evidence *whole) {
    plan p = *guess;
    const size_t size = p.column_count * sizeof *p.columns;
    p.columns = memcpy(allocate_for_good(1, size), guess->columns, size);
    text warnings = {0};
    text_add(&warnings, p.warnings.bytes, p.warnings.len);
    infer_types(&p, head, whole, &warnings);
    p.warnings = keep_text(&warnings);
    p.infers = false;
    return p;
}

bool repeats_header(const plan *p, span content) {
    return p->header_as_noise.len && spell_the_same(&p->copy, content, p->header_as_noise);
}

bool is_noise(const plan *p, span content) {
    if (repeats_header(p, content))
        return true;
    const char last = (char)(content.len ? content.bytes[content.len - 1] : '\0');
    if (is_digit(last) || last == '"') /* As most rows end, and no noise. */
        return false;
    const bool may_be_ruler = p->column_count > 1 || p->has_ruler;
    const bool is_fence = p->column_count > 1 && (span_is(content, "```") ||
                                                  (is_csv(&p->copy) && span_is(content, "\\.")));
    return is_fence || is_row_count(content) || span_is(content, (char[]){CTRL_Z, '\0'}) ||
           (may_be_ruler && is_ruler(content, delimiter_of(&p->copy)) &&
            !is_ruler(span_of(null_marker_of(&p->copy)), '|'));
}
