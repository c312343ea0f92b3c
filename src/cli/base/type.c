#include "type.h"

#include <pgint/value.h>

typedef struct {
    uint32_t oid;
    uint8_t size, alignment;
    const char *name;
    const char *sql_name;
    const char *alias;
} known_type;

static const known_type known[] = {
    {PGINT_SQL_TEXT, 0, 0, "text", "text", "text"},
    {PGINT_SQL_INT2, 2, 2, "int2", "smallint", "int2"},
    {PGINT_SQL_INT4, 4, 4, "int4", "integer", "int"},
    {PGINT_SQL_INT8, 8, 8, "int8", "bigint", "int8"},
    {PGINT_SQL_NUMERIC, 0, 0, "numeric", "numeric", "decimal"},
    {PGINT_SQL_FLOAT4, 4, 4, "float4", "real", "float4"},
    {PGINT_SQL_FLOAT8, 8, 8, "float8", "double precision", "float8"},
    {PGINT_SQL_BOOL, 1, 1, "bool", "boolean", "bool"},
    {PGINT_SQL_UUID, 16, 1, "uuid", "uuid", "uuid"},
    {PGINT_SQL_DATE, 4, 4, "date", "date", "date"},
    {PGINT_SQL_TIME, 8, 8, "time", "time", "time without time zone"},
    {PGINT_SQL_TIMESTAMP, 8, 8, "timestamp", "timestamp", "timestamp without time zone"},
    {PGINT_SQL_TIMESTAMPTZ, 8, 8, "timestamptz", "timestamptz", "timestamp with time zone"},
    {PGINT_SQL_VARCHAR, 0, 0, "varchar", "varchar", "character varying"},
    {PGINT_SQL_CHAR, 0, 0, "char", "char", "character"},
};

static const known_type *look_up(column_type t) {
    const known_type *k = known;
    while (k->oid != t.sql.oid)
        k++;
    return k;
}

static bool read_bounded(span digits, int32_t least, int32_t most, int32_t *value) {
    return pgint_parse_i32(digits.bytes, digits.len, value) == PGINT_OK && *value >= least &&
           *value <= most;
}

/* `inside` is what stands between the parentheses. */
static bool take_modifier(column_type *t, span inside) {
    enum { MOST_DIGITS = 1000, MOST_CHARACTERS = 10 << 20, MOST_FRACTION_DIGITS = 6 };
    const uint32_t oid = t->sql.oid;
    const char *comma = oid == PGINT_SQL_NUMERIC ? memchr(inside.bytes, ',', inside.len) : NULL;
    const span first = {inside.bytes, comma ? (size_t)(comma - inside.bytes) : inside.len};
    const bool is_time =
        oid == PGINT_SQL_TIME || oid == PGINT_SQL_TIMESTAMP || oid == PGINT_SQL_TIMESTAMPTZ;
    const int32_t most = oid == PGINT_SQL_NUMERIC                            ? MOST_DIGITS
                         : oid == PGINT_SQL_VARCHAR || oid == PGINT_SQL_CHAR ? MOST_CHARACTERS
                         : is_time                                           ? MOST_FRACTION_DIGITS
                                                                             : 0;
    if (!read_bounded(first, !is_time, most, &t->sql.precision) ||
        (comma && !read_bounded(span_after(inside, first.len + 1), -MOST_DIGITS, MOST_DIGITS,
                                &t->sql.scale)))
        return false;
    text spelled = {0};
    text_format(&spelled, "(%d", t->sql.precision);
    if (comma)
        text_format(&spelled, ",%d", t->sql.scale);
    text_put(&spelled, ")");
    t->modifier = keep_string(text_span(&spelled));
    text_free(&spelled);
    return true;
}

bool parse_type(span words, column_type *t) {
    const char *open = memchr(words.bytes, '(', words.len), *end = words.bytes + words.len;
    const char *close = open ? memchr(open, ')', (size_t)(end - open)) : NULL;
    text name = {0};
    const span stem = span_trim((span){words.bytes, (size_t)((close ? open : end) - words.bytes)});
    text_add(&name, stem.bytes, stem.len);
    if (close)
        text_add(&name, close + 1, (size_t)(end - close - 1));
    const span whole = span_trim(text_span(&name));
    const known_type *k = known;
    while (k < known + COUNT_OF(known) && !span_is_any_case(whole, k->name) &&
           !span_is_any_case(whole, k->sql_name) && !span_is_any_case(whole, k->alias))
        k++;
    text_free(&name);
    if (k == known + COUNT_OF(known))
        return false;
    *t = type_of(k->oid);
    if (close)
        return take_modifier(t, (span){open + 1, (size_t)(close - open - 1)});
    return k->oid != PGINT_SQL_CHAR || take_modifier(t, span_of("1"));
}

const char *type_name(column_type t) {
    return look_up(t)->name;
}

void add_sql_type(text *out, column_type t) {
    text_format(out, "%s%s", look_up(t)->sql_name, t.modifier);
}

size_t type_size(column_type t) {
    return look_up(t)->size;
}

size_t type_alignment(column_type t) {
    return look_up(t)->alignment;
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
