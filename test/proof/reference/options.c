#include <string.h>

#include "steps.h"

static const char *or_else(const char *given, const char *otherwise) {
    return given ? given : otherwise;
}

static bool any_column_has(const pgint_options *options, pgint_type bit) {
    for (size_t i = 0; i < options->column_count; i++)
        if (options->types[i] & bit)
            return true;
    return false;
}

static bool holds(const char *text, char c) {
    return text && c && strchr(text, c);
}

static bool is_one_byte(const char *text, uint64_t flags) {
    return strlen(text) == 1 && ((unsigned char)*text < 0x80 || !(flags & PGINT_CHECK_UTF8));
}

void resolve_options(arena *memory, const pgint_options *options, copy_result *result) {
    const uint64_t flags = options->flags | (options->sql_types ? PGINT_CHECK_UTF8 : 0);
    const bool csv = flags & PGINT_CSV;
    const bool ignore = flags & (PGINT_ON_ERROR_IGNORE | PGINT_REJECT_MALFORMED);
    const char *delimiter = or_else(options->delimiter, csv ? "," : "\t");
    const char *quote = or_else(options->quote, "\"");
    const char *escape = or_else(options->escape, quote);
    const char *null = or_else(options->null_marker, csv ? "" : "\\N");
    const char *dflt = options->default_marker;

    const pgint_status invalid = PGINT_ERR_USAGE, unsupported = PGINT_ERR_UNSUPPORTED;
    const struct {
        bool applies;
        pgint_status status;
        const char *why;
    } refusals[] = {
        {flags & PGINT_STRICT_QUOTES && (!csv || strpbrk(quote, "\r\n")), invalid,
         "PGINT_STRICT_QUOTES needs PGINT_CSV, and a quote that is no line end"},
        {!is_one_byte(delimiter, flags), unsupported,
         "COPY delimiter must be a single one-byte character"},
        {holds("\r\n", *delimiter), invalid, "COPY delimiter cannot be newline or carriage return"},
        {holds(null, '\r') || holds(null, '\n'), invalid,
         "COPY null representation cannot use newline or carriage return"},
        {holds(dflt, '\r') || holds(dflt, '\n'), invalid,
         "COPY default representation cannot use newline or carriage return"},
        {!csv && holds("\\.abcdefghijklmnopqrstuvwxyz0123456789", *delimiter), invalid,
         arena_print(memory, "COPY delimiter cannot be \"%s\"", delimiter)},
        {!csv && options->quote, unsupported, "COPY QUOTE requires CSV mode"},
        {!is_one_byte(quote, flags), unsupported, "COPY quote must be a single one-byte character"},
        {csv && *delimiter == *quote, invalid, "COPY delimiter and quote must be different"},
        {!csv && options->escape, unsupported, "COPY ESCAPE requires CSV mode"},
        {!is_one_byte(escape, flags), unsupported,
         "COPY escape must be a single one-byte character"},
        {!csv && any_column_has(options, PGINT_FORCE_NOT_NULL), unsupported,
         "COPY FORCE_NOT_NULL requires CSV mode"},
        {!csv && any_column_has(options, PGINT_FORCE_NULL), unsupported,
         "COPY FORCE_NULL requires CSV mode"},
        {holds(null, *delimiter), invalid,
         "COPY delimiter character must not appear in the NULL specification"},
        {csv && holds(null, *quote), invalid,
         "CSV quote character must not appear in the NULL specification"},
        {holds(dflt, *delimiter), unsupported,
         "COPY delimiter character must not appear in the DEFAULT specification"},
        {csv && holds(dflt, *quote), unsupported,
         "CSV quote character must not appear in the DEFAULT specification"},
        {dflt && strcmp(dflt, null) == 0, unsupported,
         "NULL specification and DEFAULT specification cannot be the same"},
        {options->reject_limit && !ignore, invalid,
         "COPY REJECT_LIMIT requires ON_ERROR to be set to IGNORE"},
    };
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++) {
        if (refusals[i].applies) {
            result->refusal = refusals[i].status;
            result->why = refusals[i].why;
            return;
        }
    }

    const char **names = arena_take(memory, options->column_count * sizeof *names);
    for (size_t i = 0; i < options->column_count; i++)
        names[i] = options->names ? options->names[i] : arena_print(memory, "c%zu", i + 1);
    result->rules = (copy_rules){
        .given = *options,
        .csv = csv,
        .header = flags & (PGINT_HEADER | PGINT_HEADER_MATCH),
        .match = flags & PGINT_HEADER_MATCH,
        .utf8 = flags & PGINT_CHECK_UTF8,
        .ignore_values = ignore,
        .ignore_malformed = flags & PGINT_REJECT_MALFORMED,
        .lax_marker = flags & PGINT_LAX_END_MARKER,
        .strict_quotes = flags & PGINT_STRICT_QUOTES,
        .delimiter = *delimiter,
        .quote = *quote,
        .escape = *escape,
        .null_marker = null,
        .names = names,
        .max_row_bytes = options->max_row_bytes ? options->max_row_bytes : 64 << 20,
    };
    result->rules.given.flags = flags;
}
