/* Why a row is bad, in the user's terms. Each function returns whether it has said something. */
#include "report.h"

typedef struct {
    text *out;
    const plan *plan;
    const dialect *dialect;
    const finding *finding;
    span content;
} hinting;

static bool hint(const hinting *h, const char *format, ...) PRINTF_LIKE(2);

static bool hint(const hinting *h, const char *format, ...) {
    TEXT_ADD_ARGUMENTS(h->out, format);
    return true;
}

/* Says a cause, and unless repairs are being made already, what they would do about it. */
static bool repairable(const hinting *h, const char *cause, const char *remedy) {
    if (h->plan->repairs)
        return hint(h, "%s", cause);
    return hint(h, "%s; %s %s", cause, h->plan->cleans ? "without --strict, clean" : "pgint clean",
                remedy);
}

/* --format turns detection off, so the advice has to carry all else that was detected. */
static bool advise_csv(const hinting *h) {
    hint(h, "give --format csv --delimiter ");
    text_add_shell_word(h->out, (span){(char[]){delimiter_of(&h->dialect->copy)}, 1});
    return hint(h, "%s", h->dialect->has_header ? " --header" : "");
}

/* Says which flag gives the column another type. */
static bool advise_type(const hinting *h, const char *cause, const char *type) {
    hint(h, "%s: give ", cause);
    add_type_flag(h->out, h->plan->table.names[h->finding->column], type);
    return true;
}

/* ---- The file ---- */

static bool explain_encoding(const hinting *h) {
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
    if (p->table.encoding.name)
        return hint(h, "the row is damaged, or the file is not %s: see --encoding",
                    p->table.encoding.name);
    return hint(h, "the file may be in another encoding than UTF-8: name it, as in "
                   "--encoding win1252 or --encoding latin1");
}

static bool explain_preamble(const hinting *h) {
    const plan *p = h->plan;
    const uint64_t offset = h->finding->row.offset;
    if (p->above.has_bom && offset == 0 && starts_with(h->content, UTF8_BOM) &&
        !p->above.has_sep_line && !p->above.title_count &&
        p->above.unused_header_offset == UINT64_MAX)
        return repairable(h, "the file starts with a BOM (byte order mark)", "removes it");
    if (offset <= p->above.unused_header_offset &&
        p->above.unused_header_offset - offset < h->finding->row.len)
        return hint(h, "this looks like a header: give --header%s",
                    p->above.has_bom && offset == 0 ? ", which skips its BOM too" : "");
    if (p->repairs || offset >= h->dialect->rows_offset)
        return false;
    if (p->above.has_sep_line)
        return repairable(h, "a sep= line stands above the table", "drops it");
    if (p->above.title_count)
        return repairable(h, "title or comment lines stand above the table", "drops them");
    return p->above.gap_count && repairable(h, "blank lines stand above the table", "drops them");
}

/* ---- The row ---- */

static bool explain_row_end(const hinting *h) {
    const plan *p = h->plan;
    switch (h->finding->cause) {
    case PGINT_CAUSE_ROW_TOO_LONG:
        return hint(h, "%s--max-row-bytes raises the limit",
                    is_csv(&h->dialect->copy) ? "a quote may have been left open; if not, " : "");
    case PGINT_CAUSE_STRAY_LF:
    case PGINT_CAUSE_STRAY_CR:
        if (p->repairs)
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

static bool explain_delimiter(const hinting *h) {
    for (const char *other = USUAL_DELIMITERS; *other && h->dialect->width > 1; other++) {
        const pgint_options d = {.flags = PGINT_CSV, .delimiter = (char[]){*other, '\0'}};
        const line row = first_line(&d, false, h->content);
        if (*other != delimiter_of(&h->dialect->copy) && has_width(&row, h->dialect->width))
            return hint(h, "the row seems to have another delimiter: give %s--delimiter '%s'",
                        is_csv(&h->dialect->copy) || *other == '\t' ? "" : "--format csv ",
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

static bool explain_field_count(const hinting *h) {
    const plan *p = h->plan;
    const size_t found = h->finding->fields_found, wanted = h->dialect->width;
    const line row = first_line(&h->dialect->copy, p->repairs && h->dialect->is_loose, h->content);
    if (row.is_bare)
        return repairable(h, "the row is blank", "drops blank rows");
    if (noise_of(h->dialect, h->content))
        return repairable(h, "this is no row of the table", "drops it");
    if (found == wanted || found == 0)
        return row.field_count != wanted && explain_delimiter(h);
    if (is_comment_line(h->content))
        return hint(h, "this looks like a comment line");
    if (found > wanted && found - row.empty_tail <= wanted) {
        if (p->repairs)
            return hint(h, "this may be a trailing delimiter, but other rows end in an empty "
                           "value, so it may as well be a delimiter inside a value");
        return repairable(h, "the row has a trailing delimiter", "removes it");
    }
    if (explain_delimiter(h))
        return true;
    const bool is_named = h->dialect->has_header && !h->dialect->has_given_width;
    hint(h,
         is_named ? "the row has %zu field%s, and the header has %zu"
                  : "the row has %zu field%s, not %zu",
         found, plural(found), wanted);
    number n;
    span rest = h->content;
    const span first = take_until(&rest, delimiter_of(&h->dialect->copy));
    if (found < wanted && h->finding->row.offset > h->dialect->rows_offset &&
        (found == 1 || span_holds(first, ' ')) && kind_of_value(first, 0, &n) == KIND_WORD)
        hint(h, "; it may be a note under the table");
    if (found > wanted && delimiter_of(&h->dialect->copy) == ',' && has_comma_group(h->content))
        hint(h, "; a number with thousands commas, as in 1,234, needs quotes");
    return true;
}

/* ---- The value ---- */

static bool explain_junk(const hinting *h, span value) {
    const plan *p = h->plan;
    if (span_is(value, p->table.names[h->finding->column]))
        return hint(h, "this looks like a header%s",
                    h->finding->row.offset ? "" : ": give --header");
    if (is_one_of(value, "total sum"))
        return hint(h, "this looks like a row of totals");
    if (value.len < 2)
        return false;
    const char first = value.bytes[0], last = value.bytes[value.len - 1];
    if (first == '"' && !is_csv(&h->dialect->copy))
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

static bool explain_null_word(const hinting *h, span value) {
    if (value.len == 0)
        return repairable(h,
                          is_csv(&h->dialect->copy)
                              ? "a quoted or blank value is not NULL"
                              : "an empty value is not NULL without --null ''",
                          "makes it NULL");
    hint(h, "if %.*s means NULL, give --null '%.*s'", (int)value.len, value.bytes, (int)value.len,
         value.bytes);
    return repairable(h, "", "makes it NULL");
}

/* The type may be what is wrong, if nobody asked for it. */
static void explain_guess(const hinting *h, size_t start) {
    const span said = span_after(text_span(h->out), start);
    if (h->plan->table.columns[h->finding->column].is_guessed &&
        !memmem(said.bytes, said.len, "--type", 6))
        advise_type(h, said.len ? ". The type is a guess" : "the type is a guess", "text");
}

static bool explain_integer(const hinting *h, const column_type *type, const number *n) {
    const bool is_plain = !needs_respelling(n);
    int64_t value;
    if (n->is_ambiguous &&
        !(n->group_mark && h->plan->table.columns[h->finding->column].joins_commas))
        return hint(h, "the value is ambiguous, as its mark may be a decimal point or a thousands "
                       "separator: tell pgint clean which, with --thousands");
    if (n->exponent.len)
        return advise_type(
            h, "a number in exponent notation may have lost digits; to load it as it stands",
            "numeric");
    if (!is_whole(n))
        return advise_type(h, "the value has a decimal fraction, and nothing is rounded",
                           is_plain ? "numeric" : "text");
    if (!value_of_whole(n, &value))
        return advise_type(h, "the value is too large even for bigint",
                           is_plain ? "numeric" : "text");
    if (type->size < 8 && (value < INT32_MIN || value > INT32_MAX))
        return advise_type(h, "the value fits bigint", "int8");
    if (type->size < 4 && (value < INT16_MIN || value > INT16_MAX))
        return advise_type(h, "the value fits integer", "int4");
    if (n->group_mark)
        return repairable(h, "the number has thousands separators", "removes them");
    if (n->decimal_mark)
        return repairable(h, "a whole number is written with a decimal point", "drops the zeros");
    return repairable(h, "the number has a typographic minus sign, a no-break space or a BOM",
                      "mends that");
}

static bool explain_value(const hinting *h) {
    const column *c = &h->plan->table.columns[h->finding->column];
    const char thousands = h->plan->table.thousands;
    const span value = span_trim(h->finding->value);
    const number n = read_number(value, thousands);
    if (is_textual(&c->type))
        return advise_type(h, "the value is too long", "text");
    if (is_null_word(value))
        return explain_null_word(h, value);
    if (n.is_valid && is_integer(&c->type))
        return explain_integer(h, &c->type, &n);
    if (is_decimal(&c->type) && needs_respelling(&n)) {
        const bool has_comma = n.decimal_mark == ',' || n.group_mark == '.';
        return !(thousands && h->plan->repairs) &&
               hint(
                   h,
                   "PostgreSQL reads only digits and a decimal point; pgint clean --thousands %s rewrites this",
                   n.is_ambiguous ? ", or ."
                   : has_comma    ? "."
                                  : ",");
    }
    if (c->date_order && !is_error(judge_value(value, &c->type, 0)))
        return hint(h, "the date is right only in another order: see --date-order");
    return explain_junk(h, value);
}

void add_hint(text *out, const plan *p, const finding *f) {
    const hinting h = {out, p, &p->table.dialect, f, {f->row.bytes, f->row.content_len}};
    const bool is_header =
        f->cause == PGINT_CAUSE_HEADER_COUNT || f->cause == PGINT_CAUSE_HEADER_NAME;
    const size_t start = out->len;
    if (f->cause == CAUSE_NULL_VALUE)
        return;
    if (f->cause == CAUSE_TOO_BIG)
        hint(&h, "a row must fit in a page: use narrower types, or two tables");
    else if (!explain_encoding(&h) &&
             !(f->cause != PGINT_CAUSE_ROW_TOO_LONG && explain_preamble(&h)) &&
             !explain_row_end(&h) && !(is_header && h.content.len == 0) &&
             !explain_field_count(&h) && f->column >= 0) {
        explain_value(&h);
        explain_guess(&h, start);
    }
}
