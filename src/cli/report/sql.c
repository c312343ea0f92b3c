/* CREATE TABLE and \copy. */
#include "report.h"

#include <ctype.h>
#include <sys/stat.h>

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

/* After the file, without its folder and extension. \copy cannot read U&"", nor find a pg_class. */
static void add_table_name(text *out, const char *path) {
    enum { LONGEST_NAME = 63 };
    const char *slash = strrchr(path, '/'), *base = slash ? slash + 1 : path;
    const char *dot = strrchr(base, '.');
    span rest = dot && dot > base ? (span){base, (size_t)(dot - base)} : span_of(base);
    text name = {0};
    if (strcmp(path, "-") == 0 || rest.len == 0)
        rest = span_of("data");
    text_put(&name, starts_with(rest, "pg_") ? "_" : "");
    for (size_t len; rest.len; rest = span_after(rest, max_size(len, 1))) {
        len = starts_with_control(rest) ? 0 : utf8_len(rest);
        text_add(&name, len ? rest.bytes : "_", max_size(len, 1));
    }
    add_identifier(out, span_clip(text_span(&name), LONGEST_NAME));
    text_free(&name);
}

/* Without summaries, any column may have a DEFAULT. */
static void add_create_table(text *out, const plan *p, const summary *summaries) {
    text_put(out, "CREATE TABLE ");
    add_table_name(out, p->settings->path);
    text_put(out, " (\n");
    for (size_t i = 0; i < p->column_count; i++) {
        const column_type t = p->columns[i].type;
        text_put(out, "    ");
        add_identifier(out, span_of(p->columns[i].table_name));
        text_put(out, " ");
        add_sql_type(out, t);
        /* COPY wants a default where it meets the marker, and a plain NULL is not stored as one. */
        if (summaries ? summaries[i].has_defaults : p->copy.default_marker != NULL) {
            text_put(out, " DEFAULT NULLIF(0, 0)");
            if (!is_integer_type(stored_as(t)) && !is_textual(t))
                text_format(out, "::text::%s", type_name(t));
            text_put(out, " /* put the real default here */");
        }
        text_put(out, i + 1 < p->column_count ? ",\n" : "\n");
    }
    text_put(out, ");\n");
}

static void add_force_not_null(text *out, const plan *p) {
    bool any = false;
    for (size_t i = 0; i < p->column_count; i++)
        if (is_textual(p->columns[i].type)) {
            text_put(out, any ? ", " : ", FORCE_NOT_NULL (");
            add_identifier(out, span_of(p->columns[i].table_name));
            any = true;
        }
    text_put(out, any ? ")" : "");
}

/* psql has no escapes for a file's name, and tidies it as if there were no links. */
static bool can_spell(const char *path) {
    return is_showable(span_of(path)) && !strstr(path, "/../");
}

/* A file, if there will be one to open. */
static void add_origin(text *out, const char *path) {
    struct stat status;
    if (!path || strcmp(path, "-") == 0 || starts_with(span_of(path), "/dev/") ||
        (stat(path, &status) == 0 && !S_ISREG(status.st_mode))) {
        text_put(out, "pstdin");
        return;
    }
    text origin = {0};
    if (can_spell(path)) { /* A leading ~ would be the home folder. */
        text_format(&origin, "%s%s", path[0] == '~' ? "./" : "", path);
    } else { /* The x keeps a last newline from being cut off. */
        text_put(out, "PROGRAM ");
        text_put(&origin, "f=$(printf '");
        for (const char *at = path; *at; at++)
            text_format(&origin,
                        isalnum((uint8_t)*at) || *at == '.' || *at == '/' ? "%c" : "\\%03o",
                        (uint8_t)*at);
        text_put(&origin, "x'); cat <\"${f%x}\"");
    }
    add_quoted(out, text_span(&origin), '\'', false);
    text_free(&origin);
}

static void start_copy(text *out, const plan *p, const char *path) {
    text_put(out, "\\copy ");
    add_table_name(out, p->settings->path);
    text_put(out, " FROM ");
    add_origin(out, path);
}

static bool keeps_names(const plan *p) {
    for (size_t i = 0; i < p->column_count; i++)
        if (strcmp(p->names[i], p->columns[i].table_name) != 0)
            return false;
    return true;
}

void add_statements(text *out, const plan *p, const summary *summaries) {
    const pgint_options *d = &p->copy;
    add_create_table(out, p, summaries);
    start_copy(out, p, p->settings->path);
    text_format(out, " WITH (FORMAT %s", is_csv(d) ? "csv" : "text");
    if (p->has_header)
        text_put(out,
                 p->settings->header_match && keeps_names(p) ? ", HEADER match" : ", HEADER true");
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

void add_statements_for_output(text *out, const plan *p) {
    add_create_table(out, p, NULL);
    start_copy(out, p, p->settings->output);
    text_put(out, " WITH (FORMAT text");
    add_option(out, "DEFAULT", p->copy.default_marker ? "\\D" : NULL);
    add_option(out, "ENCODING", "UTF8");
    text_put(out, ")\n");
}
