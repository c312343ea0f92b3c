#include "format.h"

#include <stdlib.h>

enum {
    KNOWN_FLAGS = 2 * PGINT_SQUARE_BRACKETS - 1,
    MAX_COLUMNS = 1 << 20,
    DEFAULT_ROW_BYTES = 64 << 20,
    MAX_ROW_BYTES = 1 << 30,
    DEFAULT_BATCH_BYTES = 256 << 10, /* Still in the L2 cache when the caller reads it. */
    /* Plus one row of MAX_ROW_BYTES, this still fits 32-bit offsets. */
    MAX_BATCH_BYTES = 512 << 20
};

static pgint_status refuse(pgint_status status, message *why, const char *text) {
    message_text(why, text);
    return status;
}

/* Fields that this version does not know are fine as long as they are zero. */
static bool uses_later_fields(const pgint_options *o) {
    for (size_t i = sizeof *o; i < o->size; i++)
        if (((const char *)o)[i])
            return true;
    return false;
}

static bool holds_any(const char *text, const char *bytes) {
    return text && bytes && strpbrk(text, bytes);
}

static pgint_type given_type(const pgint_options *o, size_t column) {
    return o->types ? o->types[column] : PGINT_BYTES;
}

/*
 * Copies `given` to *o, and checks for misuse of the C API that has no counterpart in COPY's
 * options. Returns a message, or null.
 */
static const char *misuse_of(const pgint_options *given, pgint_options *o) {
    if (!given || given->size < offsetof(pgint_options, sql_types)) /* The first release's size. */
        return "pgint_options.size must be sizeof(pgint_options)";
    *o = (pgint_options){0};
    memcpy(o, given, min_size(given->size, sizeof *o));
    if (uses_later_fields(given) || o->flags & ~(uint64_t)KNOWN_FLAGS)
        return "pgint_options has a field or flag that this version does not know";
    if (o->column_count == 0 || o->column_count > MAX_COLUMNS || (!o->types && !o->sql_types))
        return "pgint_options needs the types of 1 to 1048576 columns";
    for (size_t i = 0; i < o->column_count; i++) {
        const pgint_type type = given_type(o, i) & ~(pgint_type)COLUMN_FLAGS;
        if (type != PGINT_SKIP && type != PGINT_BYTES && !is_integer(type))
            return "pgint_options.types has a type or flag that this version does not know";
        if (o->names && !o->names[i])
            return "pgint_options.names has a null name";
    }
    if (o->flags & PGINT_HEADER_MATCH && !o->names)
        return "PGINT_HEADER_MATCH needs pgint_options.names";
    if (o->flags & PGINT_STRICT_QUOTES && (!(o->flags & PGINT_CSV) || holds_any(o->quote, "\r\n")))
        return "PGINT_STRICT_QUOTES needs PGINT_CSV, and a quote that is no line end";
    if (!o->sql_types &&
        (o->flags & PGINT_INFER_ONLY || o->date_style.date_order || o->date_style.utc_offset))
        return "PGINT_INFER_ONLY and date_style need pgint_options.sql_types";
    if (o->max_row_bytes > MAX_ROW_BYTES)
        return "pgint_options.max_row_bytes must be at most 1 GiB";
    return NULL;
}

static bool is_one_byte(const char *text, const pgint_options *o) {
    return text[0] && !text[1] && !(o->flags & PGINT_CHECK_UTF8 && (uint8_t)text[0] >= 0x80);
}

static bool any_column_has(const pgint_options *o, pgint_type flag) {
    for (size_t i = 0; i < o->column_count; i++)
        if (given_type(o, i) & flag)
            return true;
    return false;
}

static pgint_options with_defaults(pgint_options o) {
    const bool csv = o.flags & PGINT_CSV;
    if (!o.delimiter)
        o.delimiter = csv ? "," : "\t";
    o.null_marker = null_marker_of(&o);
    if (csv && !o.quote)
        o.quote = "\"";
    if (csv && !o.escape)
        o.escape = o.quote;
    if (!o.max_row_bytes)
        o.max_row_bytes = DEFAULT_ROW_BYTES;
    o.batch_bytes = o.batch_bytes ? min_size(o.batch_bytes, MAX_BATCH_BYTES) : DEFAULT_BATCH_BYTES;
    if (o.flags & PGINT_HEADER_MATCH)
        o.flags |= PGINT_HEADER;
    if (o.flags & PGINT_REJECT_MALFORMED)
        o.flags |= PGINT_ON_ERROR_IGNORE;
    if (o.sql_types)
        o.flags |= PGINT_CHECK_UTF8;
    return o;
}

/* COPY's rules, in the order in which it applies them. */
static pgint_status check_as_copy(const pgint_options *o, message *why) {
    const bool csv = o->flags & PGINT_CSV;
    char reserved[] = "COPY delimiter cannot be \"?\"";
    reserved[sizeof reserved - 3] = o->delimiter[0];

    const struct {
        bool broken;
        pgint_status status;
        const char *text;
    } rules[] = {
        {!is_one_byte(o->delimiter, o), PGINT_ERR_UNSUPPORTED,
         "COPY delimiter must be a single one-byte character"},
        {holds_any(o->delimiter, "\r\n"), PGINT_ERR_USAGE,
         "COPY delimiter cannot be newline or carriage return"},
        {holds_any(o->null_marker, "\r\n"), PGINT_ERR_USAGE,
         "COPY null representation cannot use newline or carriage return"},
        {holds_any(o->default_marker, "\r\n"), PGINT_ERR_USAGE,
         "COPY default representation cannot use newline or carriage return"},
        {!csv && holds_any(o->delimiter, "\\.abcdefghijklmnopqrstuvwxyz0123456789"),
         PGINT_ERR_USAGE, reserved},
        {!csv && o->quote, PGINT_ERR_UNSUPPORTED, "COPY QUOTE requires CSV mode"},
        {csv && !is_one_byte(o->quote, o), PGINT_ERR_UNSUPPORTED,
         "COPY quote must be a single one-byte character"},
        {holds_any(o->delimiter, o->quote), PGINT_ERR_USAGE,
         "COPY delimiter and quote must be different"},
        {!csv && o->escape, PGINT_ERR_UNSUPPORTED, "COPY ESCAPE requires CSV mode"},
        {csv && !is_one_byte(o->escape, o), PGINT_ERR_UNSUPPORTED,
         "COPY escape must be a single one-byte character"},
        {!csv && any_column_has(o, PGINT_FORCE_NOT_NULL), PGINT_ERR_UNSUPPORTED,
         "COPY FORCE_NOT_NULL requires CSV mode"},
        {!csv && any_column_has(o, PGINT_FORCE_NULL), PGINT_ERR_UNSUPPORTED,
         "COPY FORCE_NULL requires CSV mode"},
        {holds_any(o->null_marker, o->delimiter), PGINT_ERR_USAGE,
         "COPY delimiter character must not appear in the NULL specification"},
        {holds_any(o->null_marker, o->quote), PGINT_ERR_USAGE,
         "CSV quote character must not appear in the NULL specification"},
        {holds_any(o->default_marker, o->delimiter), PGINT_ERR_UNSUPPORTED,
         "COPY delimiter character must not appear in the DEFAULT specification"},
        {holds_any(o->default_marker, o->quote), PGINT_ERR_UNSUPPORTED,
         "CSV quote character must not appear in the DEFAULT specification"},
        {o->default_marker && strcmp(o->default_marker, o->null_marker) == 0, PGINT_ERR_UNSUPPORTED,
         "NULL specification and DEFAULT specification cannot be the same"},
        {o->reject_limit && !(o->flags & PGINT_ON_ERROR_IGNORE), PGINT_ERR_USAGE,
         "COPY REJECT_LIMIT requires ON_ERROR to be set to IGNORE"},
    };
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++)
        if (rules[i].broken)
            return refuse(rules[i].status, why, rules[i].text);
    return PGINT_OK;
}

static marker add_marker(message *pool, const char *text) {
    if (!text)
        return (marker){.len = SIZE_MAX};
    const marker copy = {pool->buf ? pool->buf + pool->len : NULL, strlen(text)};
    message_bytes(pool, text, copy.len + 1);
    return copy;
}

static size_t count_words(const char *const *words) {
    size_t count = 0;
    while (words && words[count])
        count++;
    return count;
}

/*
 * Lays all strings end to end. `names` gets the columns' names, and then the null words. With no
 * `names` and an empty pool, it only measures them.
 */
static void pool_strings(format *f, const pgint_options *o, message *pool, const char **names) {
    f->null_marker = add_marker(pool, o->null_marker);
    f->default_marker = add_marker(pool, o->default_marker);
    for (size_t i = 0, count = count_words(o->null_words); i <= count; i++) {
        const char *word = i < count ? add_marker(pool, o->null_words[i]).text : NULL;
        if (names)
            names[o->column_count + i] = word;
    }
    for (size_t i = 0; i < o->column_count; i++) {
        if (names)
            names[i] = pool->buf + pool->len;
        write_column_name(pool, o->names, i);
        message_bytes(pool, "", 1);
    }
}

static bool copy_arrays(format *f, const pgint_options *o) {
    message sizing = {0};
    pool_strings(f, o, &sizing, NULL);
    const size_t count = o->column_count, strings = count + count_words(o->null_words) + 1;
    const char **names = f->storage =
        malloc(strings * sizeof *names + count * sizeof *o->types + sizing.len + 1);
    if (!names)
        return false;
    pgint_type *types = (pgint_type *)(names + strings);
    for (size_t i = 0; i < count; i++) {
        const pgint_type given = given_type(o, i);
        types[i] =
            o->sql_types && given != PGINT_SKIP ? (given & COLUMN_FLAGS) | PGINT_BYTES : given;
    }
    message pool = message_start((char *)(types + count), sizing.len + 1);
    pool_strings(f, o, &pool, names);
    f->names = names;
    f->null_words = names + count;
    f->types = types;
    return true;
}

static bool looks_numeric(const char *text) {
    return text && text[0] && text[strspn(text, "-0123456789")] == '\0';
}

/* The fast path needs quotes to be bytes that no kernel accepts in a value. */
static bool is_fit_quote(const char *quote, const pgint_options *o) {
    const bool is_letter = (uint8_t)((*quote | 0x20) - 'a') < 26;
    return !holds_any(quote, "\r\n-0123456789") &&
           !(o->sql_types && (is_letter || holds_any(quote, " +./:")));
}

void pgint_format_sum_up_types(format *f) {
    f->integer_widths = 0;
    f->has_only_integers = !f->infers;
    for (size_t i = 0; i < f->column_count; i++) {
        const pgint_type type = column_type(f, i);
        f->integer_widths |= is_integer(type) ? type : 0;
        f->has_only_integers &= is_integer(type);
    }
}

pgint_status pgint_format_init(format *f, const pgint_options *options, pgint_options *whole,
                               message *why) {
    const char *misuse = misuse_of(options, whole);
    if (misuse)
        return refuse(PGINT_ERR_USAGE, why, misuse);
    const pgint_options o = with_defaults(*whole);
    const pgint_status status = check_as_copy(&o, why);
    if (status != PGINT_OK)
        return status;

    const bool csv = o.flags & PGINT_CSV;
    *f = (format){
        .dialect = dialect_of(&o),
        .flags = o.flags,
        .column_count = o.column_count,
        .max_row_bytes = o.max_row_bytes,
        .batch_bytes = o.batch_bytes,
        .reject_limit = o.reject_limit,
        /* In text format, the "A" of \x4A is a hex digit even if "A" is the delimiter. */
        .indexable = csv ? is_fit_quote(o.quote, &o) && is_fit_quote(o.escape, &o)
                         : !holds_any(o.delimiter, "ABCDEF"),
        .numeric_markers = looks_numeric(o.null_marker) || looks_numeric(o.default_marker),
    };
    for (size_t i = 0; o.null_words && o.null_words[i]; i++)
        f->numeric_markers |= looks_numeric(o.null_words[i]);
    f->null_has_escape = strchr(o.null_marker, f->dialect.escape);
    if (f->dialect.check_utf8)
        memset(f->ends_run + 0x80, true, 0x80);
    f->ends_run['\0'] = f->ends_run['\n'] = f->ends_run['\r'] = true;
    f->ends_run[(uint8_t)f->dialect.quote] = f->ends_run[(uint8_t)f->dialect.escape] = true;
    return copy_arrays(f, &o) ? PGINT_OK : refuse(PGINT_ERR_MEMORY, why, "out of memory");
}

void pgint_format_free(format *f) {
    free(f->storage);
    free(f->typed);
}
