/* Lists of floats. */
#include "../value/list.h"
#include "block.h"

/* Whether the field has none of the forms that PostgreSQL takes and std::from_chars does not. */
static bool has_plain_form(lexer field) {
    const unsigned first = look(&field, 0);
    const bool is_spaced = is_space(first) || is_space((uint8_t)field.end[-1]);
    take(&field, '-');
    return !is_spaced && first != '+' && (look(&field, 1) | 0x20) != 'x';
}

/*
 * A list is not bound to a server's C library, so it decides the few subnormals that PostgreSQL's
 * calls leave undecided. Junk after a number outweighs its range, as in the lists of integers.
 */
static NEVER_INLINE pgint_status parse_odd_float(lexer field, target_kind kind, void *out) {
    any_value value;
    const verdict v = pgint_take_float(&field, kind, &value);
    copy_value(out, &value, value_size(kind));
    return bytes_left(&field)     ? PGINT_ERR_SYNTAX
           : v == PGINT_UNDECIDED ? PGINT_OK
                                  : (pgint_status)v;
}

static target_kind kind_of_list(const list_cursor *list) {
    return list->size == sizeof(float) ? TO_FLOAT4 : TO_FLOAT8;
}

static pgint_status parse_listed_float(const list_cursor *list, size_t at, void *out, size_t *end) {
    *end = end_of_field(list, at);
    const lexer field = {list->s + at, list->s + *end};
    if (!has_plain_form(field))
        return PGINT_ERR_SYNTAX;
    const pgint_status status = kind_of_list(list) == TO_FLOAT4
                                    ? pgint_parse_f32(field.at, bytes_left(&field), out)
                                    : pgint_parse_f64(field.at, bytes_left(&field), out);
    return LIKELY(status == PGINT_OK) ? status : parse_odd_float(field, kind_of_list(list), out);
}

static uint64_t convert_listed_floats(const list_cursor *list, const list_table *unused,
                                      const field_list *block, void *values) {
    (void)unused;
    const uint32_t margin = (uint32_t)min_size((size_t)(block->text - list->s), TEXT_MARGIN);
    field_offsets at;
    for (size_t i = 0; i < BLOCK_ROWS; i++) {
        at.begin[i] = margin + (uint16_t)(block->before[i] + 1);
        at.end[i] = margin + block->end[i];
    }
    const pgint_strings fields = {.count = BLOCK_ROWS,
                                  .data = block->text - margin,
                                  .data_len = margin + block->len,
                                  .begin = at.begin,
                                  .end = at.end};
    return convert_plain_floats(list->float_loops, &fields, BLOCK_ROWS, kind_of_list(list), values);
}

static pgint_status parse_floats(const char *s, size_t len, const char *separators, void *values,
                                 size_t size, size_t capacity, size_t *count, size_t *used) {
    const typed_table loops = pgint_typed_table();
    return parse_list((list_cursor){s, len, .values = values, .capacity = capacity, .size = size,
                                    .parse_field = parse_listed_float,
                                    .convert_block = convert_listed_floats, .float_loops = &loops},
                      separators, count, used);
}

pgint_status pgint_list_f32(const char *s, size_t len, const char *separators, float *values,
                            size_t capacity, size_t *count, size_t *used) {
    return parse_floats(s, len, separators, values, sizeof *values, capacity, count, used);
}

pgint_status pgint_list_f64(const char *s, size_t len, const char *separators, double *values,
                            size_t capacity, size_t *count, size_t *used) {
    return parse_floats(s, len, separators, values, sizeof *values, capacity, count, used);
}
