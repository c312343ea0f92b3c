#include "typed.h"

#include <fenv.h>
#include <stdlib.h>

#include "array.h"

pgint_sql_type type_of_case(span input) {
    char line[40] = {0}, *at = line;
    for (size_t i = 0; i < input.len && i + 1 < sizeof line && input.bytes[i] != '\n'; i++)
        line[i] = input.bytes[i];
    pgint_sql_type type = {.oid = named_types[0].oid};
    for (size_t i = 0; at == line && i < COUNT_OF(named_types); i++)
        if (strncmp(line, named_types[i].name, strlen(named_types[i].name)) == 0 &&
            line[strlen(named_types[i].name)] != '[') {
            type.oid = named_types[i].oid;
            at += strlen(named_types[i].name);
        }
    type.precision = (int32_t)strtoll(at, &at, 10);
    type.scale = (int32_t)strtoll(at, NULL, 10);
    return type;
}

pgint_sql_type public_type_of_case(span input) {
    pgint_sql_type type = type_of_case(input);
    if (is_datetime(type) && type.precision <= 0)
        type.precision = type.precision ? 0 : PGINT_WHOLE_SECONDS;
    return type;
}

pgint_date_style date_style_of(uint64_t number) {
    static const uint32_t orders[] = {0, PGINT_DMY, PGINT_MDY, PGINT_YMD};
    static const char *const offsets[] = {NULL, "UTC", "+01", "-03:30", "+15:59"};
    return (pgint_date_style){orders[number % COUNT_OF(orders)],
                              offsets[number / COUNT_OF(orders) % COUNT_OF(offsets)]};
}

pgint_date_style date_style_of_case(span input) {
    const char *end = input.len ? memchr(input.bytes, '\n', input.len) : NULL;
    return date_style_of(
        hash_of((span){input.bytes, end ? (size_t)(end - input.bytes) : input.len}) >> 8);
}

/* Makes a failure print only this row. The seed is enough to reproduce the whole input. */
static void show_row_on_failure(const column *c, size_t row) {
    if (is_in_bounds(c, c->cells[row]))
        checking.input = text_of(c, c->cells[row]);
}

static const int roundings[] = {FE_TONEAREST, FE_TONEAREST, FE_TONEAREST, FE_TONEAREST,
                                FE_UPWARD,    FE_DOWNWARD,  FE_TOWARDZERO};

/*
 * Converts with pgint_column_convert if `style` is given, and otherwise with the type's own call.
 */
static void check_conversion(uint64_t *random, const column *c, pgint_sql_type type,
                             const pgint_date_style *style, const typed_answer *expected) {
    pgint_type_info info;
    const bool only_judges =
        style && (one_in(random, 8) || pgint_describe_type(&type, &info) != PGINT_OK);
    const size_t bits = only_judges ? 0 : arrow_bits(type), size = bits / 8;
    char *values = garbage((c->count * bits + 7) / 8);
    uint16_t *scales = garbage(is_plain_numeric(type) && !style ? c->count * sizeof *scales : 0);
    uint8_t *valid = garbage(one_in(random, 4) ? 0 : (c->count + 7) / 8);
    uint8_t *status = garbage(one_in(random, 4) ? 0 : c->count);
    CHECK(fesetround(PICK(random, roundings)) == 0);
    const size_t failures = style
                                ? pgint_column_convert(&c->in, &type, style, values, valid, status)
                                : convert_as(type, &c->in, values, scales, valid, status);
    CHECK(fesetround(FE_TONEAREST) == 0);

    size_t expected_failures = 0;
    for (size_t i = 0; i < c->count; i++) {
        show_row_on_failure(c, i);
        expected_failures += expected[i].status != PGINT_OK;
        if (status)
            CHECK_EQUAL(status[i], expected[i].status);
        if (size)
            CHECK_BYTES(values + i * size, size, (const char *)&expected[i].value, size);
        else if (bits)
            CHECK_EQUAL(bit_at((uint8_t *)values, i), expected[i].value.boolean);
        if (scales)
            CHECK_EQUAL(scales[i], expected[i].scale);
        if (valid)
            CHECK_EQUAL(bit_at(valid, i), expected[i].status == PGINT_OK && !c->cells[i].is_null);
    }
    CHECK_EQUAL(failures, expected_failures);
    free(values);
    free(scales);
    free(valid);
    free(status);
}

static void check_single_value(uint64_t *random, pgint_sql_type type, span input,
                               const typed_answer *expected) {
    checking.input = input;
    const size_t size = (value_bits(type) + 7) / 8;
    char *s = copy_exactly(input.bytes, input.len), *value = allocate_exactly(size);
    FOR_EACH_KERNEL (kernel) {
        uint16_t scale = 0xA5A5;
        CHECK(fesetround(PICK(random, roundings)) == 0);
        const pgint_status status =
            parse_one_as(type, s, input.len, memset(value, 0xA5, size), &scale);
        CHECK(fesetround(FE_TONEAREST) == 0);
        CHECK_EQUAL(status, expected->status);
        CHECK_BYTES(value, size, (const char *)&expected->value, size);
        if (is_plain_numeric(type))
            CHECK_EQUAL(scale, expected->scale);
    }
    free(s);
    free(value);
}

static void check_verdicts(uint64_t *random, const column *c, pgint_sql_type type,
                           const typed_answer *expected) {
    uint8_t *status = garbage(one_in(random, 4) ? 0 : c->count);
    const size_t failures = pgint_column_check(&c->in, &type, status);
    size_t expected_failures = 0;
    for (size_t i = 0; i < c->count; i++) {
        show_row_on_failure(c, i);
        expected_failures += expected[i].checked != PGINT_OK;
        if (status)
            CHECK_EQUAL(status[i], expected[i].checked);
    }
    CHECK_EQUAL(failures, expected_failures);
    free(status);
}

/*
 * Checks the message. This also runs the general parser on an exact-size copy, to catch overreads.
 */
static void check_message(pgint_sql_type type, const pgint_date_style *style, span input,
                          span expected) {
    checking.input = input;
    char *s = copy_exactly(input.bytes, input.len), *message = allocate_exactly(expected.len + 1);
    const size_t len =
        style ? pgint_convert_message(message, expected.len + 1, &type, style, s, input.len)
              : pgint_typed_message(message, expected.len + 1, &type, s, input.len);
    CHECK_EQUAL(len, expected.len);
    CHECK_BYTES(message, len, expected.bytes, expected.len);
    free(message);
    free(s);
}

static void check_without_server(arena *memory, uint64_t *random, const column *c, span input) {
    checking.activity = "pgint_column_convert";
    const pgint_sql_type type = public_type_of_case(input);
    const pgint_date_style style = date_style_of_case(input);
    typed_answer *expected = arena_take(memory, c->count * sizeof *expected);
    for (size_t i = 0; i < c->count; i++) {
        if (c->cells[i].is_null)
            continue;
        expected[i] = answer_of(PGINT_ERR_USAGE);
        if (is_in_bounds(c, c->cells[i])) {
            expected[i] = reference_convert(memory, type, style, text_of(c, c->cells[i]));
            check_message(type, &style, text_of(c, c->cells[i]), expected[i].message);
        }
    }
    FOR_EACH_KERNEL (kernel) {
        check_conversion(random, c, type, &style, expected);
        if (element_size(type) && pgint_describe_type(&type, &(pgint_type_info){0}) == PGINT_OK)
            check_array_column(random, c, type, expected);
    }
}

/* Infers from a prefix of the column first, since kernels are used only once there is evidence. */
static void check_inference(arena *memory, uint64_t *random, const column *c, span input) {
    checking.activity = "pgint_column_infer";
    checking.input = input;
    span *values = arena_take(memory, c->count * sizeof *values);
    size_t count = 0;
    for (size_t i = 0; i < c->count; i++)
        if (!c->cells[i].is_null)
            values[count++] =
                is_in_bounds(c, c->cells[i]) ? text_of(c, c->cells[i]) : (span){"?", 1};
    const uint32_t order = date_style_of_case(input).date_order;
    uint32_t expected_orders, orders;
    const pgint_sql_type expected = reference_infer(memory, values, count, order, &expected_orders);

    FOR_EACH_KERNEL (kernel) {
        pgint_evidence evidence = {0};
        pgint_strings start = c->in;
        start.count = below(random, c->count / 4 + 1);
        pgint_column_infer(&start, &evidence);
        pgint_column_infer(&c->in, &evidence);
        check_type(pgint_inferred_type(&evidence, order, &orders), expected);
        CHECK_EQUAL(orders, expected_orders);
    }
    for (size_t i = 0; i < count; i++)
        CHECK_EQUAL(
            reference_convert(memory, expected, (pgint_date_style){.date_order = order}, values[i])
                .status,
            PGINT_OK);
}

void check_typed(span input) {
    checking.input = input;
    checking.activity = "typed";
    arena memory = {0};
    uint64_t random;
    column c = column_from(&memory, input, &random);
    const pgint_sql_type type = type_of_case(input);

    typed_answer *expected = arena_take(&memory, c.count * sizeof *expected);
    for (size_t i = 0; i < c.count; i++) {
        if (c.cells[i].is_null)
            continue;
        if (!is_in_bounds(&c, c.cells[i])) {
            expected[i] = answer_of(PGINT_ERR_USAGE);
            continue;
        }
        expected[i] = reference_typed(&memory, type, text_of(&c, c.cells[i]));
        check_message(type, NULL, text_of(&c, c.cells[i]), expected[i].message);
        if (value_bits(type))
            check_single_value(&random, type, text_of(&c, c.cells[i]), &expected[i]);
    }
    FOR_EACH_KERNEL (kernel) {
        if (value_bits(type))
            check_conversion(&random, &c, type, NULL, expected);
        check_verdicts(&random, &c, type, expected);
    }
    check_without_server(&memory, &random, &c, input);
    check_inference(&memory, &random, &c, input);
    column_free(&c);
    arena_free(&memory);
}
