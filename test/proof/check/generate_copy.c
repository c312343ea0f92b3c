/*
 * Generates reader cases. Each first draws a table, and how often each kind of irregularity occurs
 * in it.
 */
#include "generate.h"
#include "typed.h"

enum { MAX_COLUMNS = 130 };

typedef struct {
    uint64_t *random;
    draft *out;
    bool beyond_copy;

    bool csv, header, lax, strict, square, has_sql_types;
    pgint_date_style date_style;
    value_style styles[MAX_COLUMNS]; /* type.oid is 0 for plain integer and text columns. */
    char delimiter, quote, escape;
    const char *null_marker, *default_marker, *null_word, *line_end;
    size_t column_count, max_digits;
    pgint_type types[MAX_COLUMNS];

    /* Each of these is an n: that kind of field occurs about once in n. */
    uint64_t unusual, quoted, bad_value, malformed;
} table;

static bool chance(const table *t, uint64_t times) {
    return one_in(t->random, times);
}

/* ---- Settings ---- */

static void set_string(const table *t, char letter, const char *value) {
    const char fence = strchr(value, '/') ? '#' : '/';
    add_byte(t->out, letter);
    add_byte(t->out, fence);
    add_text(t->out, value);
    add_byte(t->out, fence);
}

static void set_number(const table *t, char letter, uint64_t value) {
    add_byte(t->out, letter);
    add_magnitude(t->out, 0, value, 10);
    add_byte(t->out, ' ');
}

static bool maybe_set(const table *t, char letter, uint64_t times) {
    const bool set = chance(t, times);
    if (set)
        add_byte(t->out, letter);
    return set;
}

static char maybe_set_byte(const table *t, char letter, uint64_t times, char otherwise) {
    static const char *const usual[] = {";", "|", " ", "\t", ",", "'", "\\", "\"", "\x01"};
    static const char *const odd[] = {"-",  "+",  "0",    "1", "_",  "x",       "N",
                                      "A",  "F",  "X",    ".", "n",  ":",       "/",
                                      "\r", "\n", "\x7F", "",  "ab", "\xC3\xA9"};
    if (!chance(t, times))
        return otherwise;
    const char *value = chance(t, 2) ? PICK(t->random, usual) : PICK(t->random, odd);
    if (t->beyond_copy && chance(t, 20))
        value = "\xA9";
    set_string(t, letter, value);
    return value[0];
}

static const char *maybe_set_marker(const table *t, char letter, const char *otherwise) {
    static const char *const markers[] = {"",      "NULL", "\\N",   "\\D", "0",   "-1",  "7",
                                          "00",    "+1",   " 1",    "-",   "1_0", "0x1", "\\",
                                          "\\\\",  "\\.",  "\\061", "\\0", "a\\", "NA",  "\xC3\xA9",
                                          "32768", "a,b",  "\"",    "\n",  "c2x"};
    if (!chance(t, 3))
        return otherwise;
    const char *marker = PICK(t->random, markers);
    set_string(t, letter, marker);
    return marker;
}

static void add_sql_column(table *t, size_t column) {
    static const char *const names[] = {
        "numeric",      "numeric(15,2)", "numeric(5,-1)",  "numeric(38,10)", "numeric(45,3)",
        "float4",       "float8",        "float8",         "bool",           "uuid",
        "date",         "date",          "time",           "time(0)",        "timestamp",
        "timestamp(3)", "timestamptz",   "timestamptz(0)", "varchar(5)",     "char(3)",
        "varchar"};
    /* postgres/arrays.c compares these with real servers. */
    static const char *const arrays[] = {"int2[]",   "int4[]", "int8[]",   "float4[]",
                                         "float8[]", "vector", "vector(3)"};
    const bool is_array = t->beyond_copy && chance(t, 5);
    const char *name = is_array ? PICK(t->random, arrays) : PICK(t->random, names);
    value_style *how = &t->styles[column];
    pgint_type_from_name(name, strlen(name), &how->type);
    how->style = random_next(t->random);
    how->is_plain = t->beyond_copy && !is_array && chance(t, 2);
    t->types[column] = PGINT_BYTES;
    if (!how->is_plain) {
        set_string(t, 't', name);
        return;
    }
    add_byte(t->out, '?');
    if (chance(t, 4)) {
        t->types[column] = chance(t, 2) ? PGINT_I32 : PGINT_I64;
        how->type.oid = 0;
    }
}

static void choose_columns(table *t) {
    static const pgint_type types[] = {PGINT_I16, PGINT_I32, PGINT_I64, PGINT_BYTES, PGINT_SKIP};
    const size_t kinds = chance(t, 3) ? 3 : 5;
    const bool forces = chance(t, t->csv ? 3 : 100), lacks_defaults = chance(t, 4);
    t->column_count = 1 + below(t->random, chance(t, 40) ? MAX_COLUMNS : 5);
    for (size_t i = 0; i < t->column_count; i++) {
        const size_t kind = below(t->random, kinds);
        t->types[i] = types[kind];
        if (t->has_sql_types && (i == 0 || chance(t, 2)))
            add_sql_column(t, i);
        else
            add_byte(t->out, "248bs"[kind]);
        if (forces) {
            maybe_set(t, 'z', 2);
            maybe_set(t, 'Z', 3);
        }
        if (t->null_word)
            maybe_set(t, 'W', 2);
        if (lacks_defaults)
            maybe_set(t, '!', 3);
    }
}

static void choose_settings(table *t) {
    static const size_t batch_sizes[] = {1, 30, 300, 700, 5000, 70000};
    t->csv = maybe_set(t, 'c', 2);
    t->header = maybe_set(t, 'h', 8) || maybe_set(t, 'm', 7);
    maybe_set(t, 'u', 2);
    t->lax = maybe_set(t, 'l', 4);
    const bool rejects = maybe_set(t, 'i', 2) || (t->beyond_copy && maybe_set(t, 'r', 2));
    if (chance(t, rejects ? 8 : 200))
        set_number(t, 'L', 1 + random_below(t->random, 9));
    t->delimiter = maybe_set_byte(t, 'd', 4, t->csv ? ',' : '\t');
    t->quote = maybe_set_byte(t, 'q', t->csv ? 5 : 200, '"');
    t->escape = maybe_set_byte(t, 'e', t->csv ? 3 : 200, t->quote);
    t->null_marker = maybe_set_marker(t, 'n', t->csv ? "" : "\\N");
    t->default_marker = maybe_set_marker(t, 'f', t->null_marker);
    t->strict = t->beyond_copy && maybe_set(t, 'x', t->csv ? 3 : 200);
    t->square = t->beyond_copy && maybe_set(t, 'j', 3);
    static const char *const words[] = {"NA",  "",  "0", "-1",         "+1",
                                        "NaN", "t", "a", "2024-01-01", "N/A or more"};
    for (int i = 0; t->beyond_copy && i < 3 && chance(t, 3); i++)
        set_string(t, 'w', t->null_word = PICK(t->random, words));
    t->has_sql_types = chance(t, 2);
    const uint64_t date_style = random_below(t->random, 100);
    t->date_style = date_style_of(date_style);
    set_number(t, 'o', date_style);
    choose_columns(t);

    maybe_set(t, 'k', 2);
    if (chance(t, 2))
        set_number(t, 'B', PICK(t->random, batch_sizes));
    if (t->beyond_copy && chance(t, 8))
        set_number(t, 'R', 1 + below(t->random, 40 * t->column_count));
    set_number(t, 'S', random_below(t->random, 10000));
    add_byte(t->out, '\n');
}

/* ---- Fields ---- */

static void generate_words(const table *t, draft *value) {
    static const char *const unusual[] = {"\xC3\xA9",
                                          "\xE2\x82\xAC",
                                          "\xF0\x9F\x98\x80",
                                          "\xED\x9F\xBF",
                                          "\xF4\x8F\xBF\xBF",
                                          "\xC2\x80",
                                          "\n",
                                          "\r",
                                          "\r\n",
                                          "\\",
                                          ".",
                                          "\\.",
                                          "\t",
                                          "\b\f\v"};
    for (size_t len = below(t->random, chance(t, 30) ? 150 : 12); len; len--) {
        const char structure[] = {t->delimiter, t->quote, t->escape};
        if (!chance(t, t->unusual) || chance(t, 2))
            add_byte(value, "abfnxN 017."[below(t->random, 11)]);
        else if (chance(t, 3))
            add_byte(value, PICK(t->random, structure));
        else
            add_text(value, PICK(t->random, unusual));
    }
}

static void add_escaped(const table *t, char c) {
    static const char controls[] = "\b\f\n\r\t\v", letters[] = "bfnrtv",
                      digits[] = "0123456789aBcDeF";
    const unsigned char byte = (unsigned char)c;
    const char *control = c ? strchr(controls, c) : NULL;
    const char octal[] = {digits[byte / 64], digits[byte / 8 % 8], digits[byte % 8], '\0'};
    const char hex[] = {'x', digits[byte / 16], digits[byte % 16], '\0'};
    add_byte(t->out, '\\');
    if (control && chance(t, 2))
        add_byte(t->out, letters[control - controls]);
    else if ((control || c == '\\' || c == t->delimiter) && chance(t, 2))
        add_byte(t->out, c);
    else
        add_text(t->out, chance(t, 2) ? octal : hex);
}

static void add_as_text(const table *t, span value) {
    const bool needless = chance(t, t->quoted);
    for (size_t i = 0; i < value.len; i++) {
        const char c = value.bytes[i];
        const bool is_ascii = (unsigned char)c < 0x80;
        if (c == '\\' || c == '\n' || c == '\r' || c == t->delimiter ||
            (needless && (!is_ascii || chance(t, 4))))
            add_escaped(t, c);
        else
            add_byte(t->out, c);
    }
}

static void add_as_csv(const table *t, span value) {
    bool quoted = chance(t, t->quoted);
    const bool is_tidy = t->strict && !chance(t, t->malformed);
    for (size_t i = 0; is_tidy && i < value.len; i++)
        quoted |= strchr((const char[]){'\n', '\r', t->delimiter, t->quote, '\0'},
                         value.bytes[i]) != NULL;
    if (quoted)
        add_byte(t->out, t->quote);
    for (size_t i = 0; i < value.len; i++) {
        const char c = value.bytes[i];
        const bool needs_quotes = c == '\n' || c == '\r' || c == t->delimiter || c == t->quote;
        const bool may_switch = !is_tidy && (unsigned char)c < 0x80 && chance(t, 8 * t->unusual);
        if (needs_quotes ? !quoted : may_switch) {
            add_byte(t->out, t->quote);
            quoted = !quoted;
        }
        if (quoted && (c == t->quote || c == t->escape))
            add_byte(t->out, t->escape);
        add_byte(t->out, c);
    }
    if (quoted)
        add_byte(t->out, t->quote);
}

static void add_damage(const table *t) {
    static const char *const damage[] = {"\n",
                                         "\r",
                                         "\r\n",
                                         "\\",
                                         "\\.",
                                         "\\.\n",
                                         "\\.\r",
                                         "\\.\r\n",
                                         "\\0",
                                         "\\x",
                                         "\\xc3",
                                         "\\777",
                                         "\\400",
                                         "\\x4",
                                         "\\8",
                                         "\\\xC3\xA9",
                                         "\xC3",
                                         "\xE2\x82",
                                         "\xF0\x9F\x98",
                                         "\x80",
                                         "\xC0\xAF",
                                         "\xE0\x9F\xBF",
                                         "\xED\xA0\x80",
                                         "\xF0\x8F\xBF\xBF",
                                         "\xF4\x90\x80\x80",
                                         "\xFF",
                                         "\r\xFF",
                                         "\\\\"};
    const char structure[] = {t->delimiter, t->delimiter, t->quote, t->escape, '\0'};
    do {
        if (chance(t, 3))
            add_byte(t->out, PICK(t->random, structure));
        else
            add_text(t->out, PICK(t->random, damage));
    } while (chance(t, 4));
}

static void add_value(const table *t, span value) {
    (t->csv ? add_as_csv : add_as_text)(t, value);
}

/*
 * Makes a few attempts to draw a valid value. Where a bad one is allowed, a case for a real server
 * takes only one that the server also rejects.
 */
static void generate_sql_value(const table *t, value_style how, draft *value) {
    const bool may_be_bad = chance(t, t->bad_value);
    how.rarity = may_be_bad ? 2 : UINT64_MAX;
    for (int tries = 0; tries < 6; tries++) {
        arena memory = {0};
        value->len = 0;
        generate_typed_value(t->random, value, &how);
        const pgint_status status =
            reference_convert(&memory, how.type, t->date_style, span_of(*value)).status;
        arena_free(&memory);
        if (status == PGINT_OK || how.is_plain ||
            (may_be_bad && (t->beyond_copy || !is_beyond_postgres(status))))
            return;
        how.style += tries >= 3;
    }
}

static void add_field(const table *t, pgint_type type, const value_style *how) {
    char room[VALUE_ROOM];
    draft value = {room, 0, sizeof room};
    const char *marker = t->null_word && chance(t, 2) ? t->null_word
                         : chance(t, 2)               ? t->null_marker
                                                      : t->default_marker;
    if (chance(t, t->unusual)) {
        add_text(t->out, marker);
        return;
    }
    if (chance(t, t->bad_value))
        add_text(&value, marker);
    else if (how && how->type.oid)
        generate_sql_value(t, *how, &value);
    else if (chance(t, t->bad_value))
        generate_value(t->random, &value);
    else if (type < PGINT_I16)
        generate_words(t, &value);
    else if (chance(t, t->unusual))
        add_magnitude(&value, 0, random_below(t->random, 32768), 16);
    else
        generate_decimal(t->random, &value, type, t->max_digits);
    const bool is_square = t->square && how && element_size(how->type) && chance(t, 2);
    for (size_t i = 0; is_square && i < value.len; i++)
        if (room[i] == '{' || room[i] == '}')
            room[i] ^= '[' ^ '{';
    add_value(t, span_of(value));
}

static void add_name(const table *t, size_t column) {
    char room[VALUE_ROOM];
    draft name = {room, 0, sizeof room};
    add_byte(&name, 'c');
    add_magnitude(&name, 0, column + 1, 10);
    if (chance(t, 6 * t->column_count))
        add_field(t, PGINT_BYTES, NULL);
    else
        add_value(t, span_of(name));
}

/* ---- Rows ---- */

static void add_row(const table *t, bool is_header) {
    const size_t count =
        chance(t, t->malformed) ? below(t->random, t->column_count) : t->column_count;
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            add_byte(t->out, t->delimiter);
        if (chance(t, 2 * t->malformed))
            add_damage(t);
        if (is_header)
            add_name(t, i);
        else
            add_field(t, t->types[i], &t->styles[i]);
        if (chance(t, 2 * t->malformed))
            add_damage(t);
    }
}

static void generate_case(uint64_t *random, draft *out, bool beyond_copy) {
    static const char *const line_ends[] = {"\n", "\n", "\r\n", "\r"};
    static const uint64_t often[] = {2, 8, 100, 100000}, seldom[] = {5, 30, 300, 100000, 100000};
    static const size_t max_rows[] = {3, 3, 12, 12, 12, 40, 40, 200};
    table t = {.random = random, .out = out, .beyond_copy = beyond_copy};
    choose_settings(&t);
    t.line_end = PICK(random, line_ends);
    t.max_digits = 1 + below(random, 19);
    t.unusual = PICK(random, often);
    t.quoted = chance(&t, 6) ? 1 : PICK(random, often);
    t.bad_value = PICK(random, seldom);
    t.malformed = PICK(random, seldom);

    const size_t rows = below(random, chance(&t, 80) ? 4000 : PICK(random, max_rows));
    for (size_t row = 0; row <= rows; row++) {
        const bool is_marker = chance(&t, (t.lax ? 3 : 12) * (rows + 1));
        const bool ends_in_marker = t.lax && !t.csv && chance(&t, row == 0 ? 8 : 4 * rows);
        if (!is_marker && row == rows)
            break;
        if (!is_marker)
            add_row(&t, t.header && row == 0);
        if (is_marker || ends_in_marker)
            add_text(out, "\\.");
        if ((is_marker || ends_in_marker) && chance(&t, 3))
            add_text(out, PICK(random, line_ends));
        else if (row + 1 < rows || !chance(&t, 4))
            add_text(out, t.line_end);
    }
}

void generate_reader_case(uint64_t *random, draft *t) {
    generate_case(random, t, true);
}

void generate_copy_case(uint64_t *random, draft *t) {
    generate_case(random, t, false);
}
