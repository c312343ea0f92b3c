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

/* Without a tally, any column may have a DEFAULT. */
static void add_create_table(text *out, const table *t, const tally *total) {
    text_put(out, "CREATE TABLE ");
    add_identifier(out, span_of(t->name));
    text_put(out, " (\n");
    for (size_t i = 0; i < t->dialect.width; i++) {
        const column_type *type = &t->columns[i].type;
        const bool is_serial = strcasestr(type->sql_name, "serial") && is_integer(type);
        text_put(out, "    ");
        add_identifier(out, span_of(t->columns[i].sql_name));
        text_format(out, " %s%s", type->sql_name,
                    type->is_not_null && !is_serial ? " NOT NULL" : "");
        /* COPY refuses the marker for a column with no default, and DEFAULT NULL counts as none. */
        if (!is_serial &&
            (total ? total->columns[i].summary.defaults : t->dialect.copy.default_marker != NULL)) {
            text_put(out, " DEFAULT NULLIF(0, 0)");
            if (type->is_unknown || (!is_integer(type) && !is_textual(type)))
                text_format(out, "::text::%s", type->name);
            text_put(out, " /* put the real default here */");
        }
        text_put(out, i + 1 < t->dialect.width ? ",\n" : "\n");
    }
    text_put(out, ");\n");
}

static void add_force_not_null(text *out, const table *t) {
    bool any = false;
    for (size_t i = 0; i < t->dialect.width; i++)
        if (is_textual(&t->columns[i].type)) {
            text_put(out, any ? ", " : ", FORCE_NOT_NULL (");
            add_identifier(out, span_of(t->columns[i].sql_name));
            any = true;
        }
    text_put(out, any ? ")" : "");
}

/* psql has no escapes for a file's name, and it removes a/.. even where a is a symbolic link. */
static bool can_spell(const char *path) {
    return is_showable(span_of(path)) && !strstr(path, "/../");
}

/* Names the file, or pstdin if there will be no file to open. */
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

static void start_copy(text *out, const table *t, const char *path) {
    text_put(out, "\\copy ");
    add_identifier(out, span_of(t->name));
    text_put(out, " FROM ");
    add_origin(out, path);
}

static bool keeps_names(const table *t) {
    for (size_t i = 0; i < t->dialect.width; i++)
        if (strcmp(t->names[i], t->columns[i].sql_name) != 0)
            return false;
    return true;
}

void add_statements(text *out, const plan *p, const char *path, bool matches_header,
                    const tally *total) {
    const table *t = &p->table;
    const pgint_options *o = &t->dialect.copy;
    add_create_table(out, t, total);
    if (t->date_order)
        text_format(out, "SET DateStyle = 'ISO, %s';\n",
                    t->date_order == PGINT_DMY   ? "DMY"
                    : t->date_order == PGINT_MDY ? "MDY"
                                                 : "YMD");
    start_copy(out, t, path);
    text_format(out, " WITH (FORMAT %s", is_csv(o) ? "csv" : "text");
    if (t->dialect.has_header)
        text_put(out, matches_header && keeps_names(t) ? ", HEADER match" : ", HEADER true");
    if (delimiter_of(o) != delimiter_of(&(pgint_options){.flags = o->flags}))
        add_option(out, "DELIMITER", o->delimiter);
    add_option(out, "NULL", o->null_marker);
    add_option(out, "DEFAULT", o->default_marker);
    add_option(out, "QUOTE", o->quote);
    add_option(out, "ESCAPE", o->escape);
    if (t->dialect.null_spares_text)
        add_force_not_null(out, t);
    add_option(out, "ENCODING", t->encoding.postgres_name);
    text_put(out, ")\n");
}

void add_statements_for_output(text *out, const table *t, const char *path) {
    add_create_table(out, t, NULL);
    start_copy(out, t, path);
    text_put(out, " WITH (FORMAT text");
    add_option(out, "DEFAULT", t->dialect.copy.default_marker ? "\\D" : NULL);
    add_option(out, "ENCODING", "UTF8");
    text_put(out, ")\n");
}
