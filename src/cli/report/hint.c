/* Why a row is bad, in the user's terms. Each function returns whether it has said something. */
#include "report.h"

#include "../detect/noise.h"

typedef struct {
    text *out;
    const plan *plan;
    const finding *finding;
    span content;
} hinting;

static bool hint(const hinting *h, const char *format, ...) PRINTF_LIKE(2);

static bool hint(const hinting *h, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vformat(h->out, format, arguments);
    va_end(arguments);
    return true;
}

/* A cause, and what a repair would do about it. */
static bool repairable(const hinting *h, const char *cause, const char *remedy) {
    const settings *s = h->plan->settings;
    if (s->repairs)
        return hint(h, "%s", cause);
    return hint(h, "%s; %s %s", cause, s->cleans ? "without --strict, clean" : "pgint clean",
                remedy);
}

/* With --format nothing is detected, so the advice must carry what was. */
static bool advise_csv(const hinting *h) {
    const plan *p = h->plan;
    hint(h, "give --format csv --delimiter ");
    text_add_shell_word(h->out, (span){(char[]){delimiter_of(&p->copy)}, 1});
    return hint(h, "%s", p->has_header && p->settings->header == UNSAID ? " --header" : "");
}

/* Says which flag gives the column another type. */
static bool advise_type(const hinting *h, const char *cause, const char *type) {
    hint(h, "%s: give ", cause);
    add_type_flag(h->out, h->plan->names[h->finding->column], type);
    return true;
}

/* ---- The file ---- */

static bool blame_encoding(const hinting *h) {
    const plan *p = h->plan;
    const finding *f = h->finding;
    if (p->unread_encoding)
        return hint(h, "the file is ") && repairable(h, p->unread_encoding, "converts it");
    if (f->cause == PGINT_CAUSE_BAD_ESCAPED_BYTES)
        return hint(
                   h,
                   "a backslash escape spells these bytes; if backslashes are plain text here, ") &&
               advise_csv(h);
    if (f->cause != PGINT_CAUSE_BAD_BYTES)
        return false;
    if (f->value.len && f->value.bytes[0] == '\0')
        return hint(h, "PostgreSQL cannot store a NUL byte");
    if (p->encoding.name)
        return hint(h, "the row is damaged, or the file is not %s: see --encoding",
                    p->encoding.name);
    return hint(h, "the file may be in another encoding than UTF-8: name it, as in "
                   "--encoding win1252 or --encoding latin1");
}

static bool blame_preamble(const hinting *h) {
    const plan *p = h->plan;
    const uint64_t offset = h->finding->row.offset;
    if (p->has_bom && (offset == 0 || offset == p->unused_header_offset) &&
        starts_with(h->content, UTF8_BOM) && !p->has_sep_line && !p->title_count &&
        p->unused_header_offset == UINT64_MAX)
        return repairable(h, "the file starts with a BOM (byte order mark)", "removes it");
    if (offset <= p->unused_header_offset && p->unused_header_offset - offset < h->finding->row.len)
        return hint(h, "this looks like a header: give --header%s",
                    p->has_bom && offset == 0 ? ", which skips its BOM too" : "");
    if (p->settings->repairs || offset >= p->rows_offset)
        return false;
    if (p->has_sep_line)
        return repairable(h, "a sep= line stands above the table", "drops it");
    if (p->title_count)
        return repairable(h, "title or comment lines stand above the table", "drops them");
    return p->gap_count && repairable(h, "blank lines stand above the table", "drops them");
}

/* ---- The row ---- */

static bool blame_row_end(const hinting *h) {
    const plan *p = h->plan;
    switch (h->finding->cause) {
    case PGINT_CAUSE_ROW_TOO_LONG:
        return hint(h, "%s--max-row-bytes raises the limit",
                    is_csv(&p->copy) ? "a quote may have been left open; if not, " : "");
    case PGINT_CAUSE_STRAY_LF:
    case PGINT_CAUSE_STRAY_CR:
        if (p->settings->repairs)
            hint(h, "a line end stands inside a value");
        else
            repairable(h, "the file has mixed line ends", "makes them alike");
        return !h->finding->copy_hint || hint(h, ". %s", h->finding->copy_hint);
    case PGINT_CAUSE_MARKER_LINE_END:
        return repairable(h, "the file has mixed line ends", "makes them alike");
    case PGINT_CAUSE_MARKER_NOT_ALONE:
        if (span_is(h->content, "\\."))
            return repairable(h, "the end marker has no newline after it", "accepts that");
        return hint(h, "\\. is reserved in text format; if backslashes are plain text here, ") &&
               advise_csv(h);
    case PGINT_CAUSE_OPEN_QUOTE:
        return hint(h, "a quote in this row is never closed; a quote inside a value is doubled, "
                       "or follows the character that --escape names");
    default:
        return false;
    }
}

static bool blame_delimiter(const hinting *h) {
    const plan *p = h->plan;
    for (const char *other = USUAL_DELIMITERS; *other && p->column_count > 1; other++) {
        const pgint_options d = {.flags = PGINT_CSV, .delimiter = (char[]){*other, '\0'}};
        const line row = first_line(&d, false, h->content);
        if (*other != delimiter_of(&p->copy) && row.field_count >= p->column_count &&
            row.field_count - row.empty_tail <= p->column_count)
            return hint(h, "the row seems to have another delimiter: give %s--delimiter '%s'",
                        is_csv(&p->copy) || *other == '\t' ? "" : "--format csv ",
                        *other == '\t' ? "\\t" : d.delimiter);
    }
    return false;
}

static bool has_comma_group(span s) {
    for (size_t i = 1; i + 3 < s.len; i++)
        if (s.bytes[i] == ',' && is_digit(s.bytes[i - 1]) && is_digit(s.bytes[i + 1]) &&
            is_digit(s.bytes[i + 2]) && is_digit(s.bytes[i + 3]) &&
            (i + 4 == s.len || s.bytes[i + 4] == ','))
            return true;
    return false;
}

static bool blame_field_count(const hinting *h) {
    const plan *p = h->plan;
    const size_t found = h->finding->fields_found, wanted = p->column_count;
    const line row = first_line(&p->copy, reads_loosely(p), h->content);
    if (row.is_bare)
        return repairable(h, "the row is blank", "drops blank rows");
    if (found == wanted || found == 0)
        return false;
    if (is_noise(p, h->content))
        return repairable(h, "this is no row of the table", "drops it");
    if (is_comment_line(h->content))
        return hint(h, "this looks like a comment line, which may stand only above the table");
    if (found > wanted && found - row.empty_tail <= wanted) {
        if (p->settings->repairs)
            return hint(h, "this may be a trailing delimiter, but other rows end in an empty "
                           "value, so it may as well be a delimiter inside a value");
        return repairable(h, "the row has a trailing delimiter", "removes it");
    }
    if (blame_delimiter(h))
        return true;
    hint(h, "the row has %zu field%s, not %zu", found, plural(found), wanted);
    if (found > wanted && delimiter_of(&p->copy) == ',' && has_comma_group(h->content))
        hint(h, "; a number with thousands commas, as in 1,234, needs quotes");
    return true;
}

/* ---- The value ---- */

static bool blame_junk(const hinting *h, span value) {
    const plan *p = h->plan;
    if (is_noise(p, h->content))
        return repairable(h, "this is the header again, or a ruler", "drops it");
    if (span_is_any_case(value, p->names[h->finding->column]))
        return hint(h, "this looks like a header%s",
                    h->finding->row.offset ? "" : ": give --header");
    if (span_is_any_case(value, "total") || span_is_any_case(value, "sum"))
        return hint(h, "this looks like a row of totals");
    if (value.len < 2)
        return false;
    const char first = value.bytes[0], last = value.bytes[value.len - 1];
    if (first == '"' && !is_csv(&p->copy))
        return hint(h, "quotes mean nothing in text format: ") && advise_csv(h);
    if ((first == '(' && last == ')') || (is_digit(first) && last == '-'))
        return hint(h,
                    "a negative number needs a minus sign in front, not parentheses or one behind");
    if (starts_with(value, "\xEF\xBC"))
        return hint(h, "these are full-width characters, not ASCII digits");
    if (first == '#' && (last == '!' || last == '?'))
        return hint(h, "this is a spreadsheet's error value");
    return false;
}

static bool blame_null_word(const hinting *h, span value) {
    if (value.len == 0)
        return repairable(h,
                          is_csv(&h->plan->copy) ? "a quoted or blank value is not NULL"
                                                 : "an empty value is not NULL without --null ''",
                          "makes it NULL");
    hint(h, "if %.*s means NULL, give --null '%.*s'", (int)value.len, value.bytes, (int)value.len,
         value.bytes);
    return repairable(h, "", "makes it NULL");
}

static bool blame_typed_value(const hinting *h, span value, number n) {
    const column_type type = h->plan->columns[h->finding->column].type;
    if (is_textual(type))
        return advise_type(h, "the value is too long", "text");
    if (n.form == FORM_NULL_WORD)
        return blame_null_word(h, value);
    if (n.form != FORM_OTHER && span_holds(value, ','))
        return hint(h, "PostgreSQL reads a decimal point, and no commas");
    return blame_junk(h, value);
}

/* The type may be what is wrong, if nobody asked for it. */
static void blame_guess(const hinting *h, size_t start) {
    const span said = span_after(text_span(h->out), start);
    if (h->plan->columns[h->finding->column].is_guessed &&
        !memmem(said.bytes, said.len, "--type", 6))
        advise_type(h, said.len ? ". The type is a guess" : "the type is a guess", "text");
}

static bool blame_value(const hinting *h) {
    const plan *p = h->plan;
    const span value = span_trim(h->finding->value);
    const number n = read_number(value, p->marks);
    const pgint_type type = stored_type(p, (size_t)h->finding->column);
    if (!is_integer_type(type))
        return blame_typed_value(h, value, n);
    if (has_value(n) && !fits(n.value, type))
        return fits(n.value, PGINT_I32) ? advise_type(h, "the value fits integer", "int4")
                                        : advise_type(h, "the value fits bigint", "int8");
    switch (n.form) {
    case FORM_ZERO_FRACTION:
        return repairable(h, "a whole number is written with a decimal point", "drops the zeros");
    case FORM_GROUPED:
        return repairable(h, "the number has thousands separators", "removes them");
    case FORM_TYPESET:
        return repairable(h,
                          starts_with(value, UTF8_BOM)
                              ? "the value starts with a BOM"
                              : "the number has a typographic minus sign or a no-break space",
                          "mends that");
    case FORM_NULL_WORD:
        return blame_null_word(h, value);
    case FORM_AMBIGUOUS:
        return hint(h, "the value is ambiguous, as its mark may be a decimal point or a thousands "
                       "separator: tell pgint clean which with --thousands , or --thousands .");
    case FORM_FRACTION:
        return advise_type(h, "the value has a decimal fraction, and nothing is rounded",
                           n.is_numeric ? "numeric" : "text");
    case FORM_EXPONENT:
        return advise_type(
            h, "a number in exponent notation may have lost digits; to load it as it stands",
            "numeric");
    case FORM_TOO_LARGE:
        return advise_type(h, "the value is too large even for bigint",
                           n.is_numeric ? "numeric" : "text");
    default:
        return blame_junk(h, value);
    }
}

void add_hint(text *out, const plan *p, const finding *f) {
    const hinting h = {out, p, f, {f->row.bytes, f->row.content_len}};
    const bool is_header =
        f->cause == PGINT_CAUSE_HEADER_COUNT || f->cause == PGINT_CAUSE_HEADER_NAME;
    const size_t start = out->len;
    if (f->stored_size)
        hint(&h, "a row must fit in a page: use narrower types, or two tables");
    else if (!blame_encoding(&h) && !(f->cause != PGINT_CAUSE_ROW_TOO_LONG && blame_preamble(&h)) &&
             !blame_row_end(&h) && !(is_header && h.content.len == 0) && !blame_field_count(&h) &&
             f->column >= 0) {
        blame_value(&h);
        blame_guess(&h, start);
    }
}
