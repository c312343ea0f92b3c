/*
 * copy-cases COUNT: checks the library against the reference on COUNT generated COPY cases, and
 * prints each with its outcome as a line of JSON, for a real server to confirm. In the JSON
 * strings, each character stands for one byte.
 */
#include <stdio.h>
#include <stdlib.h>

#include "check/copy_case.h"
#include "check/generate.h"
#include "reference/typed.h"

static void print_bytes(const char *bytes, size_t len) {
    putchar('"');
    for (size_t i = 0; i < len; i++) {
        const unsigned char c = (unsigned char)bytes[i];
        if (c < ' ' || c > '~' || c == '"' || c == '\\')
            printf("\\u%04x", c);
        else
            putchar(c);
    }
    putchar('"');
}

/* Prints nothing for a null pointer. */
static void print_member(const char *key, const char *bytes, size_t len) {
    if (!bytes)
        return;
    printf(",\"%s\":", key);
    print_bytes(bytes, len);
}

static void print_string(const char *key, const char *s) {
    print_member(key, s, s ? strlen(s) : 0);
}

static void print_options(const pgint_options *o) {
    printf("\"flags\":%llu,\"types\":[",
           (unsigned long long)(o->flags | (o->sql_types ? PGINT_CHECK_UTF8 : 0)));
    for (size_t i = 0; i < o->column_count; i++)
        printf("%s%u", i ? "," : "", (unsigned)o->types[i]);
    printf("],\"sql_types\":[");
    for (size_t i = 0; i < o->column_count; i++) {
        const pgint_sql_type type = sql_type_of_column(o, i);
        pgint_type_info info;
        pgint_describe_type(&type, &info);
        printf("%s\"%s%s\"", i ? "," : "", info.name, info.modifier);
    }
    printf("],\"date_order\":%u", (unsigned)o->date_style.date_order);
    print_string("utc_offset", o->date_style.utc_offset);
    printf(",\"reject_limit\":%llu", (unsigned long long)o->reject_limit);
    print_string("delimiter", o->delimiter);
    print_string("quote", o->quote);
    print_string("escape", o->escape);
    print_string("null", o->null_marker);
    print_string("default", o->default_marker);
}

/* Prints a JSON array: null for a NULL, true for a DEFAULT, and otherwise the bytes in Arrow. */
static void print_row(const pgint_options *o, const copy_record *record) {
    for (size_t i = 0; i < o->column_count; i++) {
        const pgint_field *field = &record->error.fields[i];
        const size_t bits = arrow_bits(sql_type_of_column(o, i));
        putchar(i ? ',' : '[');
        if (field->kind != PGINT_FIELD_VALUE)
            printf("%s", field->kind == PGINT_FIELD_NULL ? "null" : "true");
        else if (bits)
            print_bytes((const char *)&record->values[i].value, (bits + 7) / 8);
        else
            print_bytes(field->text, record->values[i].kept);
    }
    putchar(']');
}

static void print_error(const copy_record *record) {
    const pgint_error *e = &record->error;
    printf("{\"fatal\":%d,\"cause\":%d,\"line\":%llu,\"column\":%d", record->fatal, (int)e->cause,
           (unsigned long long)e->row.copy_line, (int)e->column);
    printf(",\"is_beyond_postgres\":%d",
           is_beyond_postgres(record->values && e->column >= 0 ? record->values[e->column].status
                                                               : PGINT_OK));
    print_string("sqlstate", e->sqlstate);
    print_string("message", record->message);
    print_string("hint", e->hint);
    print_member("row", e->row.bytes, e->row.content_len);
    print_member("value", e->value, e->value_len);
    putchar('}');
}

static void print_case(span input) {
    arena memory = {0};
    const copy_case c = read_copy_case(&memory, input);
    const copy_result result = reference_copy(&memory, &c.options, c.data);
    printf("{\"seed\":%llu,", (unsigned long long)checking.seed);
    print_options(&c.options);
    print_member("data", c.data.bytes, c.data.len);
    print_string("refusal", result.why ? reference_sqlstate(result.refusal) : NULL);
    print_string("why", result.why);
    printf(",\"records\":[");
    for (const copy_record *record = result.first; record; record = record->next) {
        if (record->error.status == PGINT_OK)
            print_row(&c.options, record);
        else
            print_error(record);
        if (record->next)
            putchar(',');
    }
    puts("]}");
    arena_free(&memory);
}

int main(int argc, char **argv) {
    static char room[CASE_ROOM];
    const uint64_t count = argc == 2 ? strtoull(argv[1], NULL, 10) : 0;
    for (uint64_t seed = 1; seed <= count; seed++) {
        draft input = {room, 0, sizeof room};
        uint64_t random = checking.seed = seed;
        generate_copy_case(&random, &input);
        check_reader(span_of(input));
        print_case(span_of(input));
    }
    return count > 0 && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
