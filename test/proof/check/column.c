#include <stdlib.h>

#include "layout.h"

static parsed expected_of(const column *c, cell row, pgint_type type) {
    if (row.is_null)
        return (parsed){.status = PGINT_OK};
    if (!is_in_bounds(c, row))
        return (parsed){.status = PGINT_ERR_USAGE};
    return reference_parse(type, c->data + row.begin, (size_t)(row.end - row.begin));
}

static void check_conversion(uint64_t *random, const column *c, pgint_type type,
                             const parsed *expected) {
    void *values = allocate_exactly(c->count * type);
    uint8_t *valid = allocate_exactly(one_in(random, 4) ? 0 : (c->count + 7) / 8);
    uint8_t *status = allocate_exactly(one_in(random, 4) ? 0 : c->count);
    const size_t failures = column_as(type, &c->in, values, valid, status);

    size_t expected_failures = 0;
    for (size_t i = 0; i < c->count; i++) {
        expected_failures += expected[i].status != PGINT_OK;
        if (status)
            CHECK_EQUAL(status[i], expected[i].status);
        CHECK_EQUAL(integer_at(values, i, type), expected[i].value);
        if (valid)
            CHECK_EQUAL(bit_at(valid, i), expected[i].status == PGINT_OK && !c->cells[i].is_null);
    }
    CHECK_EQUAL(failures, expected_failures);
    free(values);
    free(valid);
    free(status);
}

void check_column(span input) {
    checking.input = input;
    checking.activity = "column";
    arena memory = {0};
    uint64_t random;
    column c = column_from(&memory, input, &random);

    parsed *expected = arena_take(&memory, c.count * sizeof *expected);
    FOR_EACH_TYPE (type) {
        for (size_t i = 0; i < c.count; i++)
            expected[i] = expected_of(&c, c.cells[i], type);
        FOR_EACH_KERNEL (kernel)
            check_conversion(&random, &c, type, expected);
    }
    column_free(&c);
    arena_free(&memory);
}
