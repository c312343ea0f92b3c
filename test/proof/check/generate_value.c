#include "generate.h"

void add_magnitude(draft *t, uint64_t high, uint64_t low, unsigned base) {
    uint64_t limbs[] = {high >> 32, high & UINT32_MAX, low >> 32, low & UINT32_MAX};
    char digits[128];
    size_t count = 0;
    do {
        uint64_t remainder = 0;
        for (size_t i = 0; i < COUNT_OF(limbs); i++) {
            const uint64_t part = remainder << 32 | limbs[i];
            limbs[i] = part / base;
            remainder = part % base;
        }
        digits[count++] = "0123456789abcdef"[remainder];
    } while (limbs[0] | limbs[1] | limbs[2] | limbs[3]);

    add_text(t, base == 16 ? "0x" : base == 8 ? "0o" : base == 2 ? "0b" : "");
    while (count)
        add_byte(t, digits[--count]);
}

void generate_decimal(uint64_t *random, draft *t, pgint_type type, size_t max_digits) {
    const uint64_t half = UINT64_C(1) << (8 * type - 1);
    uint64_t bound = 10;
    for (size_t digits = below(random, max_digits); digits && bound < half; digits--)
        bound *= 10;
    if (one_in(random, 4))
        add_byte(t, '-');
    add_magnitude(t, 0, random_below(random, bound < half ? bound : half), 10);
}

/* A number near a type's limit, near a value that wraps to a limit or to zero, or anywhere. */
static void generate_number(uint64_t *random, draft *t) {
    static const unsigned bases[] = {10, 10, 10, 10, 16, 8, 2},
                          limits[] = {7, 15, 31, 63, 8, 16, 32};
    static const char *const signs[] = {"", "", "", "-", "-", "+"};
    add_text(t, PICK(random, signs));
    const unsigned base = PICK(random, bases);
    const uint64_t nudge = random_below(random, 41) - 20;
    const uint64_t limit = UINT64_C(1) << PICK(random, limits);
    const uint64_t shift = random_below(random, 64), any = random_next(random) >> shift;
    static const char *const wide_limits[] = {"1701411834604692317316873037158841057",
                                              "3402823669209384634633746074317682114"};
    switch (below(random, 9)) {
    case 8:
        add_text(t, PICK(random, wide_limits));
        add_magnitude(t, 0, 20 + below(random, 40), 10);
        break;
    case 7:
        add_magnitude(t, any, random_next(random), base);
        break;
    case 6:
        add_magnitude(t, below(random, 3) + (nudge <= INT64_MAX), nudge, base);
        break;
    case 0:
    case 1:
        add_magnitude(t, 0, limit + nudge, base);
        break;
    case 2:
        add_magnitude(t, 0, limit * random_below(random, 12) + nudge, base);
        break;
    case 3:
        add_magnitude(t, random_below(random, 7), any, base);
        break;
    default:
        add_magnitude(t, 0, any, base);
    }
}

static void insert(draft *t, size_t at, char c) {
    if (t->len == t->room)
        return;
    memmove(t->bytes + at + 1, t->bytes + at, t->len++ - at);
    t->bytes[at] = c;
}

static void mutate(uint64_t *random, draft *t, size_t start) {
    static const char spaces[] = {' ', '\t', '\n', '\v', '\f', '\r'};
    static const char near_misses[] = "___--+ 0019/:@G`gxXoObB.e\x08\x0E\x1F\x85\xA0\xB0\xB9";
    const size_t at = start + below(random, t->len - start + 1);
    const bool has_sign = t->len > start && (t->bytes[start] == '-' || t->bytes[start] == '+');
    switch (below(random, 8)) {
    case 0:
        for (size_t zeros = below(random, 40); zeros; zeros--)
            insert(t, start + has_sign, '0');
        break;
    case 1:
        insert(t, start, PICK(random, spaces));
        break;
    case 2:
        add_byte(t, PICK(random, spaces));
        break;
    case 3:
        add_byte(t, PICK(random, near_misses));
        break;
    case 4:
        insert(t, at, (char)(one_in(random, 4) ? (char)random_next(random) : '_'));
        break;
    case 5:
        insert(t, at, PICK(random, near_misses));
        break;
    case 6:
        for (size_t i = at; i < t->len; i++)
            if (t->bytes[i] >= 'a' && t->bytes[i] <= 'z')
                t->bytes[i] = (char)(t->bytes[i] - 'a' + 'A');
        break;
    default:
        t->len = at;
    }
}

void generate_value(uint64_t *random, draft *t) {
    const size_t start = t->len;
    generate_number(random, t);
    while (one_in(random, 2))
        mutate(random, t, start);
}

void add_spaces(uint64_t *random, draft *t, size_t most) {
    for (size_t count = below(random, most + 1); count; count--)
        add_byte(t, ' ');
}

void generate_column(uint64_t *random, draft *t) {
    static const uint64_t rarities[] = {1, 3, 20, 300};
    const uint64_t rarity = PICK(random, rarities);
    const size_t max_digits = 1 + below(random, 19);
    /* Some columns have spaces, "+" or hex throughout, which the kernels parse in a second pass. */
    const size_t max_spaces = one_in(random, 4) ? below(random, 20) : 0;
    const bool has_plus = one_in(random, 8), is_hex = one_in(random, 5);
    add_magnitude(t, 0, random_below(random, 10000), 10);
    for (size_t rows = below(random, one_in(random, 2) ? 20 : 200); rows; rows--) {
        add_byte(t, '\n');
        const bool is_usual = !one_in(random, rarity);
        if (!is_usual && one_in(random, 4)) {
            add_byte(t, 'N');
            continue;
        }
        add_spaces(random, t, max_spaces);
        add_text(t, has_plus ? "+" : is_hex && one_in(random, 4) ? "-" : "");
        if (!is_usual)
            generate_value(random, t);
        else if (is_hex)
            add_magnitude(t, 0, random_next(random) >> below(random, 64), 16);
        else
            generate_decimal(random, t, PGINT_I64, max_digits);
        add_spaces(random, t, max_spaces);
    }
}

void generate_list(uint64_t *random, draft *t) {
    static const char *const sets[] = {"",  " ",  ",",    " \t\r", "{,}", ";|~\x01\x7F",
                                       "-", ",0", " \xA0"};
    static const uint64_t rarities[] = {10, 100, 1000, 100000};
    const char *set = PICK(random, sets);
    const uint64_t rarity = PICK(random, rarities);
    const size_t longest_run = one_in(random, 2) ? 1 : 1 + below(random, 30);
    const size_t max_bits =
        one_in(random, 2) ? 31 + below(random, 2) + 32 * below(random, 2) : 1 + below(random, 64);
    const bool has_signs = one_in(random, 2), is_uniform = one_in(random, 2);
    const value_style floats = {.type.oid = one_in(random, 2) ? PGINT_SQL_FLOAT4 : PGINT_SQL_FLOAT8,
                                .style = random_next(random),
                                .rarity = rarity};
    const bool has_floats = one_in(random, 3);
    add_text(t, set);
    add_byte(t, '\n');
    for (size_t fields = below(random, one_in(random, 4) ? 3000 : 300); fields; fields--) {
        for (size_t run = 1 + below(random, longest_run); run; run--) {
            const size_t choice = below(random, strlen(set) + 1);
            add_byte(t, (set[choice] ? set + choice : "\n")[0]);
        }
        if (has_floats) {
            generate_typed_value(random, t, &floats);
            continue;
        }
        if (one_in(random, rarity)) {
            for (size_t zeros = one_in(random, 50) ? below(random, 9000) : 0; zeros; zeros--)
                add_byte(t, '0');
            generate_value(random, t);
            continue;
        }
        if (has_signs && one_in(random, 2))
            add_byte(t, '-');
        const uint64_t bits = is_uniform ? max_bits : 1 + below(random, max_bits);
        add_magnitude(t, 0, random_next(random) >> (64 - bits), 10);
    }
    if (one_in(random, 2))
        add_byte(t, '\n');
}
