#include "type.h"

static pgint_type_info info_of(column_type t) {
    pgint_type_info info;
    pgint_describe_type(&t.sql, &info);
    return info;
}

bool parse_type(span words, column_type *t) {
    if (pgint_type_from_name(words.bytes, words.len, &t->sql) != PGINT_OK)
        return false;
    const pgint_type_info info = info_of(*t);
    t->modifier = keep_string(span_of(info.modifier));
    return true;
}

const char *type_name(column_type t) {
    return info_of(t).name;
}

void add_sql_type(text *out, column_type t) {
    text_format(out, "%s%s", info_of(t).sql_name, t.modifier);
}

size_t type_size(column_type t) {
    return t.sql.oid == PGINT_SQL_NUMERIC ? 0 : (info_of(t).bits + 7) / 8;
}

size_t type_alignment(column_type t) {
    return t.sql.oid == PGINT_SQL_UUID ? 1 : type_size(t);
}

/* ---- Names ---- */

void add_column_name(text *out, const char *name) {
    const span whole = span_of(name);
    text shown = {0};
    for (const char *at = name; *at;) {
        const size_t len = strcspn(at, "\"\\");
        text_add_visible(&shown, (span){at, len});
        at += len;
        if (*at) {
            text_format(&shown, "%c%c", *at, *at);
            at++;
        }
    }
    const bool is_plain =
        shown.len == whole.len && !strchr(name, ',') && span_trim(whole).len == whole.len;
    text_format(out, is_plain ? "%s" : "\"%s\"", text_string(&shown));
    text_free(&shown);
}

const char *take_quoted_name(span *s, char after) {
    span rest = span_trim(*s);
    if (!take_prefix(&rest, "\""))
        return NULL;
    text name = {0};
    while (rest.len && (rest.bytes[0] != '"' || starts_with(rest, "\"\""))) {
        const char c = (char)(take_prefix(&rest, "\"\"") ? '"' : take_visible_byte(&rest));
        text_add(&name, &c, 1);
    }
    const span kept = keep_text(&name);
    if (!take_prefix(&rest, (char[]){'"', after, '\0'}) || kept.len == 0)
        return NULL;
    *s = rest;
    return kept.bytes;
}

void add_type_flag(text *out, const char *name, const char *type) {
    text word = {0};
    add_column_name(&word, name);
    text_format(&word, "=%s", type);
    text_put(out, "--type ");
    text_add_shell_word(out, text_span(&word));
    text_free(&word);
}
