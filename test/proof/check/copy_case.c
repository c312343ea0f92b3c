#include "copy_case.h"

#include <string.h>

#include "typed.h"

enum { MAX_COLUMNS = 300, MAX_WORDS = 4, MAX_DIGITS = 6, MAX_REPEATED_BYTES = 150000 };

typedef struct {
    arena *memory;
    span rest;
    copy_case result;
    pgint_type *types;
    pgint_sql_type *sql_types;
    const char **names, **words;
    size_t word_count;
    bool has_names, has_sql_types;
    size_t date_style;
    size_t repeats;
} parser;

static char take(parser *p) {
    p->rest.len--;
    return *p->rest.bytes++;
}

static const char *take_string(parser *p) {
    if (p->rest.len == 0)
        return "";
    const char fence = take(p), *start = p->rest.bytes;
    size_t len = 0;
    while (p->rest.len && take(p) != fence)
        len++;
    return memcpy(arena_take(p->memory, len + 1), start, len);
}

static size_t take_number(parser *p) {
    size_t number = 0;
    for (int i = 0; i < MAX_DIGITS && p->rest.len; i++)
        if (*p->rest.bytes >= '0' && *p->rest.bytes <= '9')
            number = number * 10 + (size_t)(take(p) - '0');
    return number;
}

/* The index of c in letters, or -1. */
static int place_in(const char *letters, char c) {
    const char *found = c ? strchr(letters, c) : NULL;
    return found ? (int)(found - letters) : -1;
}

/* If `name` is not a type's name, the column's type is inferred. */
static void add_sql_column(parser *p, const char *name) {
    size_t *count = &p->result.options.column_count;
    pgint_type_from_name(name, strlen(name), &p->sql_types[*count]);
    p->types[(*count)++] = PGINT_BYTES;
    p->has_sql_types = true;
}

static void take_setting(parser *p, char c) {
    static const pgint_type types[] = {PGINT_I16, PGINT_I32, PGINT_I64, PGINT_BYTES, PGINT_SKIP};
    static const uint32_t oids[] = {PGINT_SQL_INT2, PGINT_SQL_INT4, PGINT_SQL_INT8, PGINT_SQL_TEXT,
                                    0};
    static const pgint_type bits[] = {PGINT_FORCE_NULL, PGINT_FORCE_NOT_NULL, PGINT_NO_DEFAULT,
                                      PGINT_NULL_WORDS};
    static const uint64_t flags[] = {
        PGINT_CSV,           PGINT_HEADER,           PGINT_HEADER_MATCH, PGINT_ON_ERROR_IGNORE,
        PGINT_CHECK_UTF8,    PGINT_REJECT_MALFORMED, PGINT_KEEP_ROWS,    PGINT_LAX_END_MARKER,
        PGINT_STRICT_QUOTES, PGINT_SQUARE_BRACKETS};
    pgint_options *o = &p->result.options;
    const size_t last = o->column_count ? o->column_count - 1 : 0;
    const char **strings[] = {&o->delimiter,   &o->quote,          &o->escape,
                              &o->null_marker, &o->default_marker, &p->names[last]};
    size_t *sizes[] = {&o->batch_bytes, &o->max_row_bytes, &p->repeats, &p->date_style};
    const int type = place_in("248bs", c), bit = place_in("zZ!W", c),
              flag = place_in("chmiurklxj", c), string = place_in("dqenfa", c),
              size = place_in("BRXo", c);

    if (type >= 0 && o->column_count < MAX_COLUMNS)
        p->sql_types[o->column_count].oid = oids[type], p->types[o->column_count++] = types[type];
    else if ((c == 't' || c == '?') && o->column_count < MAX_COLUMNS)
        add_sql_column(p, c == 't' ? take_string(p) : "");
    else if (bit >= 0)
        p->types[last] |= bits[bit];
    else if (flag >= 0)
        o->flags |= flags[flag];
    else if (string >= 0)
        *strings[string] = take_string(p);
    else if (size >= 0)
        *sizes[size] = take_number(p);
    else if (c == 'w' && p->word_count < MAX_WORDS)
        o->null_words = p->words, p->words[p->word_count++] = take_string(p);
    else if (c == 'L')
        o->reject_limit = take_number(p);
    else if (c == 'S')
        p->result.seed = take_number(p);
    p->has_names |= c == 'a' || c == 'm';
}

static span repeat(arena *memory, span data, size_t repeats) {
    if (data.len == 0)
        return data;
    if (repeats > MAX_REPEATED_BYTES / data.len)
        repeats = MAX_REPEATED_BYTES / data.len;
    char *bytes = arena_take(memory, data.len * (repeats + 1));
    for (size_t i = 0; i <= repeats; i++)
        memcpy(bytes + i * data.len, data.bytes, data.len);
    return (span){bytes, data.len * (repeats + 1)};
}

copy_case read_copy_case(arena *memory, span text) {
    parser p = {.memory = memory,
                .rest = text,
                .types = arena_take(memory, MAX_COLUMNS * sizeof *p.types),
                .sql_types = arena_take(memory, MAX_COLUMNS * sizeof *p.sql_types),
                .names = arena_take(memory, MAX_COLUMNS * sizeof *p.names),
                .words = arena_take(memory, (MAX_WORDS + 1) * sizeof *p.words)};
    for (char c; p.rest.len && (c = take(&p)) != '\n';)
        take_setting(&p, c);

    pgint_options *o = &p.result.options;
    if (o->column_count == 0)
        take_setting(&p, '4');
    for (size_t i = 0; p.has_names && i < o->column_count; i++)
        if (!p.names[i])
            p.names[i] = arena_print(memory, "c%zu", i + 1);
    for (size_t i = 0; p.has_sql_types && i < o->column_count; i++)
        /* With sql_types, only a bare PGINT_SKIP skips a column, so drop any flags. */
        if ((p.types[i] & 0xFF) == PGINT_SKIP)
            p.types[i] = PGINT_SKIP;
    o->sql_types = p.has_sql_types ? p.sql_types : NULL;
    o->date_style = date_style_of(p.has_sql_types ? p.date_style : 0);
    o->size = sizeof *o;
    o->types = p.types;
    o->names = p.has_names ? p.names : NULL;
    p.result.data = repeat(memory, p.rest, p.repeats);
    return p.result;
}
