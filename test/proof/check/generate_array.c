/* Generates arrays and vectors, with now and then an odd element, bounds or the wrong brackets. */
#include <math.h>

#include "generate_typed.h"

static void add_element(uint64_t style, uint64_t *random, draft *t, pgint_sql_type type) {
    const uint32_t oid = element_type(type).oid;
    if (oid != PGINT_SQL_FLOAT4 && oid != PGINT_SQL_FLOAT8)
        generate_decimal(random, t, (pgint_type)element_size(type), 1 + below(&style, 19));
    else if (one_in(&style, 4))
        add_float(&style, random, t, oid == PGINT_SQL_FLOAT4);
    else
        add_format(t, "%.*g", between(&style, 1, 17),
                   ldexp(between(random, -999999999, 999999999), -between(random, 30, 38)));
}

static void add_odd_element(uint64_t *random, draft *t, pgint_sql_type type) {
    static const char *const others[] = {"NULL", "NULL", "null", "\"NULL\"", "{1}",
                                         "\\1",  "1 2",  "\"\"", "1e-50"};
    const char *quote = one_in(random, 3) ? "\"" : "";
    add_spaces(random, t, 2);
    add_text(t, quote);
    for (size_t zeros = one_in(random, 100) ? below(random, 9000) : 0; zeros; zeros--)
        add_byte(t, '0');
    if (one_in(random, 3))
        add_text(t, PICK(random, others));
    else if (one_in(random, 4))
        add_odd_number(random, t);
    else if (one_in(random, 3))
        generate_value(random, t);
    else
        add_element(random_next(random), random, t, type);
    add_text(t, quote);
    add_spaces(random, t, 2);
}

void add_array(uint64_t *style, uint64_t *random, draft *t, pgint_sql_type type) {
    static const int sizes[] = {1, 3, 3, 8, 8, 20, 70, 900};
    static const uint64_t rarities[] = {4, 30, 1000, 100000};
    static const char *const bounds[] = {"[1:2]=", "[2]", "[-1:", "[99999999999,", "[1.5,", "{"};
    const bool has_wrong_brackets = one_in(random, 200);
    const bool is_square = (type.oid == PGINT_SQL_VECTOR) != has_wrong_brackets;
    const char *comma = one_in(style, 3) ? ", " : ",";
    const bool has_nulls = type.oid != PGINT_SQL_VECTOR && one_in(style, 3);
    const uint64_t rarity = PICK(style, rarities), element_style = random_next(style);
    const int most = PICK(style, sizes);
    int count = between(random, 0, (size_t)most * 20 < t->room ? most : 8);
    if (fixed_dimensions(type) > 0 && fixed_dimensions(type) <= 1000 && !one_in(random, rarity))
        count = type.precision;

    add_text(t, one_in(random, 100) ? PICK(random, bounds) : "");
    add_byte(t, is_square ? '[' : '{');
    for (int i = 0; i < count; i++) {
        add_text(t, i ? comma : "");
        if (one_in(random, rarity))
            add_odd_element(random, t, type);
        else if (has_nulls && one_in(random, 5))
            add_text(t, "NULL");
        else
            add_element(element_style, random, t, type);
    }
    add_byte(t, is_square ? ']' : '}');
}
