#include "mend.h"

#include "../detect/noise.h"
#include "weigh.h"
#include "writer.h"

/* The row in hand. */
typedef struct {
    worker *worker;
    const plan *plan;
    size_t at;
    meant_row meant;
    row_fields split;
    bool is_changed;
} mending;

void count_lines_to(worker *w, size_t at) {
    const span passed = {w->piece->bytes.bytes + w->lines_counted_to, at - w->lines_counted_to};
    w->harvest->tally.lines += count_lines(passed, w->plan->line_end);
    w->lines_counted_to = at;
}

static uint64_t line_number_of(const mending *m) {
    count_lines_to(m->worker, m->at);
    return m->worker->harvest->tally.lines + 1;
}

static pgint_row row_of(const mending *m) {
    return (pgint_row){.bytes = m->worker->piece->bytes.bytes + m->at,
                       .len = m->meant.line.len,
                       .content_len = m->meant.joint + m->meant.line.content.len,
                       .offset = m->worker->piece->start.offset + m->at,
                       .line = line_number_of(m)};
}

static void count_repair(mending *m, repair_kind kind, bool is_needed) {
    if (!is_needed)
        return;
    m->worker->harvest->tally.repairs[kind]++;
    m->is_changed = true;
}

/* ---- Dropping and refusing ---- */

static bool drop_if_blank(mending *m) {
    const plan *p = m->plan;
    const line *row = &m->meant.line;
    if (m->meant.joint && row->content.len == 0)
        return true;
    /* In a CSV file of one column, a blank line is how NULL is written. */
    if (!row->is_bare ||
        (p->column_count == 1 &&
         (is_csv(&p->copy) || (is_textual(p->columns[0].type) && !p->columns[0].usual))))
        return false;
    const bool has_delimiter = row->field_count > 1;
    if (has_delimiter && row->field_count >= p->column_count && !drops_bare_rows(p))
        return false;
    count_repair(m, has_delimiter ? REPAIR_BARE_ROW : REPAIR_BLANK_ROW, true);
    return true;
}

static bool drop_if_noise(mending *m) {
    const span content = m->meant.line.content;
    if (!is_noise(m->plan, content))
        return false;
    count_repair(m,
                 repeats_header(m->plan, content)                 ? REPAIR_HEADER
                 : content.len == 1 && content.bytes[0] == CTRL_Z ? REPAIR_JOINT
                                                                  : REPAIR_RULER,
                 true);
    return true;
}

static void refuse(mending *m, finding why, const pgint_error *error) {
    m->is_changed = true;
    if (drop_if_noise(m))
        return;
    why.row = row_of(m);
    count_bad_row(m->worker, why, error);
}

/* Refuses the row if a reader of `bytes` cannot even find its fields. */
static bool refuse_if_malformed(mending *m, span bytes, const pgint_position *start) {
    pgint_reader *judge = m->worker->judge;
    const pgint_batch *batch;
    size_t used;
    pgint_reader_reset(judge, start);
    pgint_status status;
    while ((status = pgint_reader_read(judge, bytes.bytes, bytes.len, true, &used, &batch)) ==
           PGINT_OK)
        bytes = span_after(bytes, used);
    if (status == PGINT_ERR_MEMORY)
        out_of_memory();
    const pgint_error *error = pgint_reader_error(judge);
    if (!error || error->fields)
        return false;
    refuse(m, finding_of(error), error);
    return true;
}

/* ---- Values ---- */

static repair_kind repair_of(number_form form) {
    return form == FORM_NULL_WORD       ? REPAIR_NULL_INTEGER
           : form == FORM_ZERO_FRACTION ? REPAIR_ZERO_FRACTION
           : form == FORM_GROUPED       ? REPAIR_GROUPS
                                        : REPAIR_TYPESET;
}

/* What writing a row's values has come to. It counts only if all of them can be written. */
typedef struct {
    uint32_t repairs[REPAIR_KINDS];
    uint32_t lone_commas;
    bool is_changed;
} value_repairs;

static const pgint_field null_field = {"", 0, PGINT_FIELD_NULL};

/* The high bit of the first of eight bytes that is no digit, and perhaps of later ones. */
static inline uint64_t mark_non_digits(const char *bytes) {
    /* A digit is now 0 to 9, and adding 0x76 carries anything more into the high bit. */
    const uint64_t word = load_first_lowest(bytes) ^ EVERY_BYTE * '0';
    return (word | (word + EVERY_BYTE * 0x76)) & EVERY_BYTE << 7;
}

static inline bool starts_with_group(span s) {
    return s.len >= 4 && s.bytes[0] == ',' && (mark_non_digits(s.bytes + 1) & 0xFFFFFF) == 0;
}

/* Returns how many digits s starts with. Reads and writes up to FIELD_SLACK bytes beyond them. */
static inline size_t copy_digits(char *to, span s) {
    for (size_t len = 0;; len += sizeof(uint64_t)) {
        const uint64_t others = mark_non_digits(s.bytes + len);
        memcpy(to + len, s.bytes + len, sizeof others);
        if (others || len + sizeof others > s.len)
            return others ? min_size(len + first_marked(others), s.len) : s.len;
    }
}

/* The usual cases, 12, 12.0 and 1,234, need no reading if they have so few digits as to fit. */
static inline bool copy_integer(text *out, span value, pgint_type type, number_marks marks,
                                value_repairs *done) {
    const size_t most_digits = type == PGINT_I16 ? 4 : type == PGINT_I32 ? 9 : 18;
    const size_t first = value.len && value.bytes[0] == '-';
    char *to = text_reserve(out, value.len + FIELD_SLACK);
    to[0] = '-';
    size_t len = first + copy_digits(to + first, span_after(value, first)), groups = 0;
    span rest = span_after(value, len);
    const bool may_group = len > first && len - first <= 3 && commas_group(marks);
    for (; may_group && starts_with_group(rest); rest = span_after(rest, 4), len += 3, groups++)
        memcpy(to + len, rest.bytes + 1, 4);
    if (len == first || len - first > most_digits || (to[first] == '0' && len > 1) ||
        (rest.len && (groups || marks.thousands == '.' || !span_is(rest, ".0"))))
        return false;
    if (groups || rest.len) {
        done->repairs[groups ? REPAIR_GROUPS : REPAIR_ZERO_FRACTION]++;
        done->lone_commas += groups == 1;
        done->is_changed = true;
    }
    to[len] = '\t';
    out->len += len + 1;
    return true;
}

static bool write_mended_integer(mending *m, size_t index, span value, value_repairs *done) {
    text *out = &m->worker->harvest->rows;
    if (copy_integer(out, value, m->worker->delivered[index], m->plan->marks, done))
        return true;
    const number n = read_number(value, m->plan->marks);
    if (n.implied_group && !m->worker->harvest->tally.signs.line[sign_of_group(n.implied_group)])
        note_sign(&m->worker->harvest->tally.signs, sign_of_group(n.implied_group),
                  line_number_of(m));
    if (n.form == FORM_NULL_WORD)
        write_field(out, &null_field);
    else if (has_value(n) && fits(n.value, m->worker->delivered[index]))
        write_integer(out, n.value);
    else
        return false;
    if (n.form != FORM_INTEGER) {
        done->is_changed = true;
        done->repairs[repair_of(n.form)]++;
        done->lone_commas += n.form == FORM_GROUPED && !n.implied_group && span_holds(value, ',');
    }
    return true;
}

static bool write_mended_value(mending *m, size_t index, value_repairs *done) {
    const plan *p = m->plan;
    const pgint_field *field = &m->split.fields[index];
    const column_type *type = &p->columns[index].type;
    const bool is_integer = is_integer_type(m->worker->delivered[index]);
    if (field->kind == PGINT_FIELD_VALUE && is_integer)
        return write_mended_integer(m, index, field_span(field), done);
    if (field->kind == PGINT_FIELD_NULL && counts_nulls(p) && !is_textual(*type))
        done->repairs[is_integer ? REPAIR_NULL_INTEGER : REPAIR_NULL_OTHER]++;
    if (field->kind == PGINT_FIELD_VALUE && is_checked_apart(p, index)) {
        const pgint_status status = value_status(field_span(field), &type->sql);
        if (status != PGINT_OK && !is_textual(*type) && is_null_word(field_span(field))) {
            field = &null_field;
            done->is_changed = true;
            done->repairs[REPAIR_NULL_OTHER]++;
        } else if (status != PGINT_OK && status != PGINT_UNDECIDED) {
            return false;
        }
    }
    write_field(&m->worker->harvest->rows, field);
    return true;
}

static bool write_mended(mending *m) {
    harvest *h = m->worker->harvest;
    const size_t start = h->rows.len;
    value_repairs done = {0};
    for (size_t i = 0; i < m->plan->column_count; i++)
        if (!write_mended_value(m, i, &done)) {
            h->rows.len = start;
            refuse(m, bad_value(&(pgint_row){0}, i, field_span(&m->split.fields[i])), NULL);
            return false;
        }
    end_row(&h->rows);
    for (size_t kind = REPAIR_NULL_INTEGER; kind < REPAIR_KINDS; kind++)
        h->tally.repairs[kind] += done.repairs[kind];
    h->tally.lone_commas += done.lone_commas;
    m->is_changed |= done.is_changed;
    return true;
}

/* ---- Fields ---- */

/* The fields that the row has, not counting any that trailing delimiters add. */
static size_t count_real_fields(const plan *p, const line *row) {
    const size_t found = row->field_count, empty = row->empty_tail;
    if (found <= p->column_count) /* Where rows end in a delimiter, 1|2| is not three values. */
        return found - (p->padding && empty);
    return found - empty <= p->column_count && (p->padding || !p->last_is_often_empty)
               ? p->column_count
               : found;
}

/* Returns whether there was anything to trim. */
static bool trim_fields(mending *m) {
    splitter *s = &m->worker->splitter;
    bool has_trimmed = false;
    for (size_t i = 0; i < m->plan->column_count; i++) {
        const span value = span_trim(field_span(&s->fields[i]));
        if (value.len == s->fields[i].len)
            continue;
        has_trimmed = true;
        const bool is_null =
            span_is(value, s->null_marker.bytes) && !(s->stored[i] & PGINT_FORCE_NOT_NULL);
        s->fields[i] =
            is_null ? null_field : (pgint_field){value.bytes, value.len, PGINT_FIELD_VALUE};
    }
    return has_trimmed;
}

static void take_fields(mending *m) {
    const plan *p = m->plan;
    tally *t = &m->worker->harvest->tally;
    const line *row = &m->meant.line;
    const size_t real = count_real_fields(p, row);
    if (real != p->column_count) {
        if (p->infers && real > p->column_count && real == p->column_count + p->padding)
            note_sign(&t->signs, SIGN_FILLED_PADDING, line_number_of(m));
        const pgint_cause cause =
            real > p->column_count ? PGINT_CAUSE_EXTRA_DATA : PGINT_CAUSE_MISSING_DATA;
        finding why = bad_row(cause, &(pgint_row){0});
        why.fields_found = real;
        refuse(m, why, NULL);
        return;
    }
    const bool is_trimmed = p->trims_fields && trim_fields(m);
    if (p->infers)
        weigh_row(m->worker, m->split.fields, line_number_of(m));
    else if (!write_mended(m))
        return;
    t->rows++;
    t->repairs[REPAIR_TRAILING_DELIMITER] += row->field_count > real;
    m->is_changed |= row->field_count != p->column_count + p->padding;
    count_repair(m, REPAIR_ALIGNMENT, is_trimmed);
    if (row->quoting >= SPACED)
        count_repair(m, m->worker->splitter.drops_odd_quotes ? REPAIR_QUOTES : REPAIR_KEPT_QUOTES,
                     true);
    const size_t end_len = row->len - m->meant.joint - row->content.len;
    const char *end = row->content.bytes + row->content.len;
    count_repair(m, REPAIR_LINE_END,
                 end_len && is_line_end(*end) &&
                     (*end != p->line_end[0] || (end_len == 2) != (p->line_end[1] != '\0')));
}

/* ---- Rows ---- */

static bool is_valid_utf8(const mending *m) {
    enum { AHEAD = 4096 };
    worker *w = m->worker;
    const size_t end = m->at + m->meant.line.len;
    if (w->valid_to < end)
        w->valid_to = m->at + pgint_utf8_len(w->piece->bytes.bytes + m->at,
                                             min_size(end + AHEAD, w->piece->bytes.len) - m->at);
    return w->valid_to >= end;
}

/* Without a line end, the last row may have DOS's end of file stuck to it. */
static void pass_joints(mending *m) {
    line *row = &m->meant.line;
    count_repair(m, REPAIR_JOINT, m->meant.joint > 0);
    span s = row->content;
    if (m->meant.joint + s.len < row->len || !drops_noise(m->plan))
        return;
    while (s.len && s.bytes[s.len - 1] == CTRL_Z)
        s.len--;
    if (s.len == row->content.len)
        return;
    count_repair(m, REPAIR_JOINT, true);
    const size_t len = row->len;
    *row = first_line(&m->plan->copy, reads_loosely(m->plan), s);
    row->len = len;
}

/* False if it has refused the row. For a fault that COPY would see otherwise, it shows the judge
 * the least input that has it, so as to get the message. */
static bool find_fields(mending *m) {
    const plan *p = m->plan;
    const line *row = &m->meant.line;
    if (m->meant.is_broken) {
        const pgint_position start = position_after(p->line_end);
        refuse_if_malformed(m, span_of(ends_in_cr(p) ? "\n1" : "\r1"), &start);
        return false;
    }
    const bool may_have_marker = !m->split.fields && !is_csv(&p->copy) &&
                                 memmem(row->content.bytes, row->content.len, "\\.", 2);
    if (!m->split.fields && row->quoting != BROKEN)
        m->split = split_row(&m->worker->splitter, row->content);
    const bool is_valid = is_valid_utf8(m);
    if (m->split.fields && is_valid && !may_have_marker)
        return true;
    if ((!is_valid || !is_csv(&p->copy) || !reads_loosely(p)) &&
        refuse_if_malformed(m, row->content, NULL))
        return false;
    if (!m->split.fields || !is_valid)
        refuse_if_malformed(m, (span){(char[]){quote_of(&p->copy)}, 1}, NULL);
    return m->split.fields && is_valid;
}

static void end_data(mending *m, bool at_marker) {
    tally *t = &m->worker->harvest->tally;
    const pgint_row row = row_of(m);
    t->end = at_marker ? DATA_HAS_END_MARKER : DATA_IS_UNREADABLE;
    t->end_offset = row.offset + (at_marker ? row.len : 0);
    if (at_marker)
        return;
    if (m->meant.line.quoting == NEVER_CLOSED || m->meant.line.quoting == BROKEN)
        note_sign(&t->signs, SIGN_FALSE_QUOTE, row.line);
    const pgint_row start = {.bytes = row.bytes, .offset = row.offset, .line = row.line};
    count_bad_row(m->worker, bad_row(PGINT_CAUSE_ROW_TOO_LONG, &start), NULL);
}

bool mend_row(worker *w, size_t *at) {
    const plan *p = w->plan;
    const span rest = span_after(text_span(&w->piece->bytes), *at);
    /* drop_if_blank would do the same, but only after the row has been split. */
    if (starts_with(rest, "\n") && p->column_count > 1 && !ends_in_cr(p)) {
        w->harvest->tally.repairs[REPAIR_BLANK_ROW]++;
        ++*at;
        return false;
    }
    mending m;
    m.worker = w;
    m.plan = p;
    m.at = *at;
    m.is_changed = false;
    m.split = first_meant_row(p, &w->splitter, rest, &m.meant);
    const line *row = &m.meant.line;
    *at += row->len;
    const bool is_too_long = row->reach > p->settings->max_row_bytes;
    if (is_too_long || (!is_csv(&p->copy) && span_is(row->content, "\\."))) {
        end_data(&m, !is_too_long);
        return false;
    }
    pass_joints(&m);
    if ((m.meant.is_broken || !drop_if_blank(&m)) && !(drops_noise(p) && drop_if_noise(&m)) &&
        find_fields(&m))
        take_fields(&m);
    return !m.is_changed;
}
