/* Splitting a row into fields, and decoding them. */
#include <string.h>

#include "steps.h"

typedef struct {
    span row;
    size_t at;
    char *out;
    span raw;           /* What is compared with the NULL and DEFAULT markers. */
    bool open_quote;    /* The row ended inside quotes. */
    bool may_be_marker; /* It had no quotes. */
} cursor;

static bool at_field_end(const cursor *c, const copy_rules *rules) {
    return c->at == c->row.len || c->row.bytes[c->at] == rules->delimiter;
}

/* Takes up to `most` digits, and returns their value, or -1 if there is none. */
static int take_digits(cursor *c, int base, int most) {
    static const char lower[] = "0123456789abcdef", upper[] = "0123456789ABCDEF";
    int value = -1;
    for (; most > 0 && c->at < c->row.len; most--, c->at++) {
        int digit = 0;
        while (digit < base && c->row.bytes[c->at] != lower[digit] &&
               c->row.bytes[c->at] != upper[digit])
            digit++;
        if (digit == base)
            break;
        value = (value < 0 ? 0 : value * base) + digit;
    }
    return value;
}

/* Takes what follows a backslash. */
static char take_escape(cursor *c) {
    static const char letters[] = "bfnrtv", controls[] = "\b\f\n\r\t\v";
    const int octal = take_digits(c, 8, 3);
    if (octal >= 0)
        return (char)(octal % 256);
    const char letter = c->row.bytes[c->at++];
    const int hex = letter == 'x' ? take_digits(c, 16, 2) : -1;
    if (hex >= 0)
        return (char)hex;
    for (size_t i = 0; letters[i]; i++)
        if (letter == letters[i])
            return controls[i];
    return letter;
}

static void take_text_field(cursor *c, const copy_rules *rules) {
    while (!at_field_end(c, rules)) {
        char byte = c->row.bytes[c->at++];
        if (byte == '\\' && c->at == c->row.len)
            return;
        if (byte == '\\')
            byte = take_escape(c);
        *c->out++ = byte;
        c->raw.len = (size_t)(c->row.bytes + c->at - c->raw.bytes);
    }
}

static void take_csv_field(cursor *c, const copy_rules *rules) {
    while (c->open_quote ? c->at < c->row.len : !at_field_end(c, rules)) {
        const char *here = c->row.bytes + c->at++;
        if (c->open_quote && here[0] == rules->escape && c->at < c->row.len &&
            (here[1] == rules->quote || here[1] == rules->escape)) {
            *c->out++ = c->row.bytes[c->at++];
        } else if (here[0] == rules->quote) {
            c->open_quote = !c->open_quote;
            c->may_be_marker = false;
        } else {
            *c->out++ = here[0];
        }
        c->raw.len++;
    }
}

static bool is_marker(const cursor *c, const char *marker) {
    return marker && c->may_be_marker && c->raw.len == strlen(marker) &&
           memcmp(c->raw.bytes, marker, c->raw.len) == 0;
}

static void check_decoded(copy_state *state, span text) {
    for (size_t len = 1; text.len > 0 && len > 0; text.bytes += len, text.len -= len) {
        len = character_length(state->rules, text);
        if (len == 0)
            fail_at_bad_character(state, PGINT_CAUSE_BAD_ESCAPED_BYTES, text);
    }
}

/* FORCE_NOT_NULL and FORCE_NULL. */
static pgint_field force(pgint_field field, pgint_type type, const char *null_marker) {
    if (field.kind == PGINT_FIELD_NULL && type & PGINT_FORCE_NOT_NULL)
        return (pgint_field){null_marker, strlen(null_marker), PGINT_FIELD_VALUE};
    if (field.kind == PGINT_FIELD_VALUE && type & PGINT_FORCE_NULL &&
        strcmp(field.text, null_marker) == 0)
        return (pgint_field){"", 0, PGINT_FIELD_NULL};
    return field;
}

static pgint_field take_field(copy_state *state, cursor *c, size_t column, bool is_header) {
    const copy_rules *rules = state->rules;
    const bool is_surplus = column >= rules->given.column_count;
    pgint_field field = {.text = c->out};
    c->raw = (span){c->row.bytes + c->at, 0};
    c->may_be_marker = true;
    (rules->csv ? take_csv_field : take_text_field)(c, rules);
    field.len = (size_t)(c->out++ - field.text);

    if (c->open_quote) {
        fail(state, PGINT_ERR_FORMAT, PGINT_CAUSE_OPEN_QUOTE, "unterminated CSV quoted field");
    } else if (is_marker(c, rules->null_marker)) {
        field = (pgint_field){"", 0, PGINT_FIELD_NULL};
    } else if (!is_surplus && is_marker(c, rules->given.default_marker)) {
        if (rules->given.types[column] & PGINT_NO_DEFAULT) {
            fail(state, PGINT_ERR_FORMAT, PGINT_CAUSE_NO_DEFAULT,
                 "unexpected default marker in COPY data");
            state->record->error.column = (int32_t)column;
        }
        field = is_header ? (pgint_field){field.text, strlen(field.text), PGINT_FIELD_VALUE}
                          : (pgint_field){"", 0, PGINT_FIELD_DEFAULT};
    } else if (!rules->csv) {
        check_decoded(state, (span){field.text, field.len});
    }
    if (is_surplus || is_header)
        return field;
    const pgint_type type = rules->given.types[column];
    field = force(field, type, rules->null_marker);
    for (const char *const *word = rules->given.null_words; word && *word; word++)
        if (type & PGINT_NULL_WORDS && field.kind == PGINT_FIELD_VALUE &&
            !strcmp(field.text, *word))
            field = (pgint_field){"", 0, PGINT_FIELD_NULL};
    return field;
}

void split_row(copy_state *state, bool is_header) {
    pgint_error *error = &state->record->error;
    const size_t columns = state->rules->given.column_count;
    pgint_field *fields = arena_take(state->memory, columns * sizeof *fields);
    cursor c = {.row = {error->row.bytes, error->row.content_len},
                .out = arena_take(state->memory, error->row.content_len + 1)};
    size_t found = 0;
    do {
        const pgint_field field = take_field(state, &c, found, is_header);
        if (has_failed(state))
            return;
        if (found < columns)
            fields[found] = field;
        found++;
    } while (c.at++ < c.row.len);
    error->fields = fields;
    error->field_count = found < columns ? found : columns;
    error->fields_found = found;
}
