#include "array.h"

#include <stdlib.h>

void check_elements(const void *values, const uint8_t *valid, size_t begin, size_t end,
                    pgint_sql_type type, const typed_answer *expected) {
    const size_t size = element_size(type);
    CHECK_EQUAL(end - begin, expected->elements ? expected->element_count : fixed_dimensions(type));
    for (size_t i = 0; i < end - begin; i++) {
        CHECK_BYTES((const char *)values + (begin + i) * size, size,
                    expected->elements ? expected->elements + i * size : "\0\0\0\0", size);
        CHECK_EQUAL(valid && !bit_at(valid, begin + i),
                    expected->elements && expected->element_is_null[i]);
    }
}

/* The call appends to a few earlier elements, which must stay as they are. */
void check_array_column(uint64_t *random, const column *c, pgint_sql_type type,
                        const typed_answer *expected) {
    const size_t size = element_size(type), earlier = below(random, 20);
    const bool is_cramped = one_in(random, 8);
    const size_t enough = pgint_array_capacity(&c->in, &type);
    const size_t capacity = earlier + (is_cramped ? below(random, enough / 4 + 1) : enough);
    pgint_elements elements = {garbage(capacity * size), garbage((capacity + 7) / 8), capacity,
                               earlier};
    int32_t *offsets = garbage((c->count + 1) * sizeof *offsets);
    uint8_t *valid = garbage((c->count + 7) / 8), *status = garbage(c->count);
    size_t failures = pgint_column_array(&c->in, &type, offsets, &elements, valid, status);

    CHECK_EQUAL(offsets[0], earlier);
    CHECK_EQUAL(offsets[c->count], elements.count);
    for (size_t i = 0; i < earlier; i++)
        CHECK(((uint8_t *)elements.values)[i * size] == 0xA5 &&
              bit_at(elements.valid, i) == (0xA5 >> i % 8 & 1));
    for (size_t i = 0; i < c->count; i++) {
        if (is_in_bounds(c, c->cells[i]))
            checking.input = text_of(c, c->cells[i]);
        failures -= status[i] != PGINT_OK;
        CHECK_EQUAL(bit_at(valid, i), status[i] == PGINT_OK && !c->cells[i].is_null);
        const size_t room = capacity - (size_t)offsets[i];
        if (is_cramped && status[i] == PGINT_ERR_USAGE && expected[i].status != PGINT_ERR_USAGE) {
            CHECK(expected[i].status != PGINT_OK || room < expected[i].element_count ||
                  room < fixed_dimensions(type));
        } else if (!is_cramped || room >= fixed_dimensions(type)) {
            CHECK_EQUAL(status[i], expected[i].status);
            check_elements(elements.values, elements.valid, (size_t)offsets[i],
                           (size_t)offsets[i + 1], type, &expected[i]);
        }
    }
    CHECK_EQUAL(failures, 0);
    free(elements.values);
    free(elements.valid);
    free(offsets);
    free(valid);
    free(status);
}
