#include "report.h"

static bool is_showable(span s) {
    for (size_t len; s.len; s = span_after(s, len))
        if ((len = utf8_len(s)) == 0 || starts_with_control(s))
            return false;
    return true;
}

/* Doubles the quote. With `escapes`, as in E'' and U&"", it doubles backslashes too. */
static void add_quoted(text *out, span s, char quote, bool escapes) {
    text_add(out, &quote, 1);
    for (size_t len; s.len; s = span_after(s, max_size(len, 1))) {
        len = utf8_len(s);
        if (quote == '\'' && s.bytes[0] == '\t')
            text_put(out, "\\t");
        else if (len == 0 || starts_with_control(s))
            text_format(out, "\\%s%04X", quote == '\'' ? "u" : "",
                        len ? (uint8_t)s.bytes[len - 1] : 0xFFFDU);
        else if (s.bytes[0] == quote || (escapes && s.bytes[0] == '\\'))
            text_format(out, "%c%c", s.bytes[0], s.bytes[0]);
        else
            text_add(out, s.bytes, len);
    }
    text_add(out, &quote, 1);
}

static void add_identifier(text *out, span name) {
    const bool escapes = !is_showable(name);
    text_put(out, escapes ? "U&" : "");
    add_quoted(out, name, '"', escapes);
}

static void add_option(text *out, const char *name, const char *value) {
    if (!value)
        return;
    const bool escapes = !is_showable(span_of(value)) || strchr(value, '\\');
    text_format(out, ", %s %s", name, escapes ? "E" : "");
    add_quoted(out, span_of(value), '\'', escapes);
}

/* The file's name, without its folder and extension. */
static span table_name(const char *path) {
    const char *slash = strrchr(path, '/'), *base = slash ? slash + 1 : path;
    const char *dot = strrchr(base, '.');
    if (strcmp(path, "-") == 0)
        return span_of("data");
    return dot && dot > base ? (span){base, (size_t)(dot - base)} : span_of(base);
}

static void add_create_table(text *out, const plan *p, const summary *summaries) {
    text_put(out, "CREATE TABLE ");
    add_identifier(out, table_name(p->settings->path));
    text_put(out, " (\n");
    for (size_t i = 0; i < p->column_count; i++) {
        text_put(out, "    ");
        add_identifier(out, span_of(p->names[i]));
        text_format(out, " %s", type_sql_name(p->types[i]));
        /* COPY wants a default where it meets the marker, and a plain NULL is not stored as one. */
        if (summaries[i].has_defaults)
            text_put(out, " DEFAULT NULLIF(0, 0) /* put the real default here */");
        text_put(out, i + 1 < p->column_count ? ",\n" : "\n");
    }
    text_put(out, ");\n");
}

static void add_force_not_null(text *out, const plan *p) {
    bool any = false;
    for (size_t i = 0; i < p->column_count; i++)
        if (p->types[i] == PGINT_BYTES) {
            text_put(out, any ? ", " : ", FORCE_NOT_NULL (");
            add_identifier(out, span_of(p->names[i]));
            any = true;
        }
    text_put(out, any ? ")" : "");
}

static void add_copy(text *out, const plan *p) {
    const pgint_options *d = &p->copy;
    const char *path = p->settings->path;
    text_put(out, "\\copy ");
    add_identifier(out, table_name(path));
    /* psql has no escapes for a file's name, and takes a leading ~ for the home folder. */
    if (strcmp(path, "-") == 0 || !is_showable(span_of(path))) {
        text_put(out, " FROM pstdin");
    } else {
        text file = {0};
        text_format(&file, "%s%s", path[0] == '~' ? "./" : "", path);
        text_put(out, " FROM ");
        add_quoted(out, text_span(&file), '\'', false);
        text_free(&file);
    }
    text_format(out, " WITH (FORMAT %s", is_csv(d) ? "csv" : "text");
    if (p->has_header)
        text_put(out, p->settings->header_match ? ", HEADER match" : ", HEADER true");
    if (delimiter_of(d) != delimiter_of(&(pgint_options){.flags = d->flags}))
        add_option(out, "DELIMITER", d->delimiter);
    add_option(out, "NULL", d->null_marker);
    add_option(out, "DEFAULT", d->default_marker);
    add_option(out, "QUOTE", d->quote);
    add_option(out, "ESCAPE", d->escape);
    if (p->null_spares_text)
        add_force_not_null(out, p);
    add_option(out, "ENCODING", p->encoding.postgres_name);
    text_put(out, ")\n");
}

void add_statements(text *out, const plan *p, const summary *summaries) {
    add_create_table(out, p, summaries);
    add_copy(out, p);
}
