#include "type.h"

#include <ctype.h>

static column_type described(pgint_sql_type sql) {
    pgint_type_info info;
    pgint_describe_type(&sql, &info);
    return (column_type){sql, formatted("%s%s", info.name, info.modifier),
                         formatted("%s%s", info.sql_name, info.modifier),
                         .size = sql.oid == PGINT_SQL_NUMERIC ? 0 : (info.bits + 7) / 8};
}

column_type type_of(uint32_t oid) {
    return described((pgint_sql_type){.oid = oid});
}

/* Whether at most one letter was added, dropped or changed, or two neighbours were swapped. */
static bool is_near(span a, span b) {
    while (a.len && b.len && to_lower(a.bytes[0]) == b.bytes[0]) {
        a = span_after(a, 1);
        b = span_after(b, 1);
    }
    for (; a.len && b.len && to_lower(a.bytes[a.len - 1]) == b.bytes[b.len - 1]; b.len--)
        a.len--;
    return (a.len < 2 && b.len < 2) ||
           (a.len == 2 && b.len == 2 && to_lower(a.bytes[0]) == b.bytes[1] &&
            to_lower(a.bytes[1]) == b.bytes[0]);
}

#define OTHER_TYPES \
    "json jsonb bytea inet cidr macaddr interval money xml bit varbit timetz oid vector citext hstore"

/* Such a column would go unchecked, and its user would think that it had been checked. */
static bool is_likely_mistake(span word) {
    span known = span_of("int2 int4 int8 smallint integer bigint smallserial serial bigserial "
                         "numeric decimal float4 float8 real double bool boolean uuid date time "
                         "timestamp timestamptz text varchar char character " OTHER_TYPES);
    while (known.len)
        if (is_near(word, take_until(&known, ' ')))
            return true;
    return is_one_of(word, "int16 float32 float64 str string datetime number long tinyint");
}

/* The name goes into CREATE TABLE as it stands, so it may hold nothing but what a name can. */
static bool may_be_other_type(span words, bool has_name) {
    span first = {words.bytes, 0};
    while (first.len < words.len && !strchr(" ([", words.bytes[first.len]))
        first.len++;
    for (size_t i = 0; i < words.len; i++)
        if (!isalnum((uint8_t)words.bytes[i]) && !strchr("_. (),[]", words.bytes[i]))
            return false;
    if (!first.len || !isalpha((uint8_t)first.bytes[0]) ||
        span_count(words, '(') != span_count(words, ')') ||
        span_count(words, '[') != span_count(words, ']'))
        return false;
    pgint_sql_type element;
    span rest = words;
    const span before_brackets = take_until(&rest, '[');
    if (is_one_of(first, OTHER_TYPES) || (is_one_of(first, "time") && ends_with(words, 'e')) ||
        pgint_type_from_name(before_brackets.bytes, before_brackets.len, &element) == PGINT_OK)
        return true;
    /* In --columns id,name,age these are names that lack their types. */
    return has_name && !is_likely_mistake(first) &&
           (first.len == words.len || ends_with(words, ')') || ends_with(words, ']'));
}

static bool take_last_word(span *words, const char *word) {
    const size_t at = words->len - strlen(word);
    if (words->len <= strlen(word) || !is_space(words->bytes[at - 1]) ||
        !is_one_of(span_after(*words, at), word))
        return false;
    *words = span_trim((span){words->bytes, at});
    return true;
}

/* Arrays and vectors count as unknown: a server takes forms that pgint does not, like {{1}}. */
static pgint_status scalar_type_from_name(span words, pgint_sql_type *sql) {
    pgint_type_info info;
    const pgint_status status = pgint_type_from_name(words.bytes, words.len, sql);
    pgint_describe_type(sql, &info);
    return info.element_oid ? PGINT_ERR_UNSUPPORTED : status;
}

const char *parse_type(span words, bool has_name, column_type *t) {
    span nullable = words;
    const bool says_null = take_last_word(&nullable, "null");
    const bool says_not_null = says_null && take_last_word(&nullable, "not");
    words = nullable;

    const uint32_t serial = is_one_of(words, "smallserial serial2") ? PGINT_SQL_INT2
                            : is_one_of(words, "serial serial4")    ? PGINT_SQL_INT4
                            : is_one_of(words, "bigserial serial8") ? PGINT_SQL_INT8
                                                                    : 0;
    pgint_sql_type sql = {.oid = serial};
    const pgint_status status = serial ? PGINT_OK : scalar_type_from_name(words, &sql);
    if (status == PGINT_ERR_USAGE)
        return "does not take what is in its parentheses";
    if (status != PGINT_OK && !may_be_other_type(words, has_name))
        return "is not a type, or looks like a typo. Write NAME:TYPE, and your own types as public.TYPE";
    *t = status == PGINT_OK ? described(sql) : type_of(PGINT_SQL_TEXT);
    t->is_unknown = status != PGINT_OK;
    t->is_not_null = says_not_null || serial;
    t->sql_name = serial || t->is_unknown ? keep_string(words) : t->sql_name;
    t->name = t->is_unknown ? t->sql_name : t->name;
    return NULL;
}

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

const char *type_flag(const char *name, const char *type) {
    text flag = {0};
    add_type_flag(&flag, name, type);
    return keep_text(&flag).bytes;
}

const char *date_order_flags(uint32_t orders) {
    static const char *const names[] = {"dmy", "mdy", "ymd"};
    text flags = {0};
    FOR_EACH_BIT (i, orders)
        text_format(&flags, "%s--date-order %s", flags.len ? " or " : "", names[i]);
    return keep_text(&flags).bytes;
}
