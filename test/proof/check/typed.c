#include "typed.h"

#include <fenv.h>
#include <stdlib.h>

#include "layout.h"

pgint_sql_type type_of_case(span input) {
    char line[40] = {0}, *at = line;
    for (size_t i = 0; i < input.len && i + 1 < sizeof line && input.bytes[i] != '\n'; i++)
        line[i] = input.bytes[i];
    pgint_sql_type type = {.oid = named_types[0].oid};
    for (size_t i = 0; at == line && i < COUNT_OF(named_types); i++)
        if (strncmp(line, named_types[i].name, strlen(named_types[i].name)) == 0) {
            type.oid = named_types[i].oid;
            at += strlen(named_types[i].name);
        }
    type.precision = (int32_t)strtoll(at, &at, 10);
    type.scale = (int32_t)strtoll(at, NULL, 10);
    return type;
}

/* So that a failure shows the row, since the seed gives the rest. */
static void look_at(const column *c, size_t row) {
    if (is_in_bounds(c, c->cells[row]))
        checking.input = text_of(c, c->cells[row]);
}

static void *garbage(size_t size) {
    void *memory = allocate_exactly(size);
    return size ? memset(memory, 0xA5, size) : NULL;
}

static const int roundings[] = {FE_TONEAREST, FE_TONEAREST, FE_TONEAREST, FE_TONEAREST,
                                FE_UPWARD,    FE_DOWNWARD,  FE_TOWARDZERO};

static void check_conversion(uint64_t *random, const column *c, pgint_sql_type type,
                             const typed_answer *expected) {
    const size_t size = value_bits(type) / 8;
    char *values = garbage((c->count * value_bits(type) + 7) / 8);
    uint16_t *scales = garbage(is_plain_numeric(type) ? c->count * sizeof *scales : 0);
    uint8_t *valid = garbage(one_in(random, 4) ? 0 : (c->count + 7) / 8);
    uint8_t *status = garbage(one_in(random, 4) ? 0 : c->count);
    CHECK(fesetround(PICK(random, roundings)) == 0);
    const size_t failures = convert_as(type, &c->in, values, scales, valid, status);
    CHECK(fesetround(FE_TONEAREST) == 0);

    size_t expected_failures = 0;
    for (size_t i = 0; i < c->count; i++) {
        look_at(c, i);
        expected_failures += expected[i].status != PGINT_OK;
        if (status)
            CHECK_EQUAL(status[i], expected[i].status);
        if (size)
            CHECK_BYTES(values + i * size, size, (const char *)&expected[i].value, size);
        else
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
        look_at(c, i);
        expected_failures += expected[i].checked != PGINT_OK;
        if (status)
            CHECK_EQUAL(status[i], expected[i].checked);
    }
    CHECK_EQUAL(failures, expected_failures);
    free(status);
}

/* This also gives the general parser the string in an allocation of its own. */
static void check_message(pgint_sql_type type, span input, span expected) {
    checking.input = input;
    char *s = copy_exactly(input.bytes, input.len), *message = allocate_exactly(expected.len + 1);
    const size_t len = pgint_typed_message(message, expected.len + 1, &type, s, input.len);
    CHECK_EQUAL(len, expected.len);
    CHECK_BYTES(message, len, expected.bytes, expected.len);
    free(message);
    free(s);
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
        check_message(type, text_of(&c, c.cells[i]), expected[i].message);
        if (value_bits(type))
            check_single_value(&random, type, text_of(&c, c.cells[i]), &expected[i]);
    }
    FOR_EACH_KERNEL (kernel) {
        if (value_bits(type))
            check_conversion(&random, &c, type, expected);
        check_verdicts(&random, &c, type, expected);
    }
    column_free(&c);
    arena_free(&memory);
}
