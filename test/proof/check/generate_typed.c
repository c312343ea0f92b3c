/* Generates typed cases: it picks a type, draws a column of its values, and spoils some. */
#include "generate_typed.h"

#include <stdlib.h>

/* ---- Booleans, UUIDs and text ---- */

static void add_bool(uint64_t *style, uint64_t *random, draft *t) {
    static const char *const pairs[][2] = {{"t", "f"},        {"true", "false"}, {"TRUE", "FALSE"},
                                           {"True", "False"}, {"1", "0"},        {"yes", "no"},
                                           {"Y", "N "},       {"on", "off"},     {"maybe", "T"}};
    add_text(t, PICK(style, pairs)[below(random, 2)]);
}

static void add_uuid(uint64_t *style, uint64_t *random, draft *t) {
    const char *alphabet = one_in(style, 4) ? "0123456789ABCDEF" : "0123456789abcdef";
    const bool braced = one_in(style, 8);
    const size_t hyphens = one_in(style, 6) ? 0 : one_in(style, 6) ? below(style, 256) : 0x1E;
    add_text(t, braced ? "{" : "");
    for (size_t i = 0; i < 32; i++) {
        add_byte(t, alphabet[below(random, 16)]);
        add_text(t, i % 4 == 3 && hyphens >> i / 4 & 1 ? "-" : "");
    }
    add_text(t, braced ? "}" : "");
}

static void add_characters(uint64_t *style, uint64_t *random, draft *t, int usual) {
    static const char *const characters[] = {
        "a", "Z", " ", "\xC3\xA9", "\xE2\x82\xAC", "\xF0\x9F\x90\x98"};
    const size_t kinds = one_in(style, 2) ? 3 : COUNT_OF(characters);
    for (int count = between(random, 0, abs(usual) + 2); count; count--)
        add_text(t, characters[below(random, kinds)]);
    add_format(t, "%*s", one_in(random, 4) ? between(random, 1, 5) : 0, "");
}

/* ---- Any type ---- */

static void add_usual(uint64_t *style, uint64_t *random, draft *t, pgint_sql_type type) {
    const uint32_t oid = type.oid;
    if (element_size(type))
        add_array(style, random, t, type);
    else if (oid == PGINT_SQL_NUMERIC)
        add_number(style, random, t, type.precision ? type.scale : -1);
    else if (oid == PGINT_SQL_FLOAT4 || oid == PGINT_SQL_FLOAT8)
        add_float(style, random, t, oid == PGINT_SQL_FLOAT4);
    else if (oid == PGINT_SQL_TIME)
        add_time(style, random, t);
    else if (oid == PGINT_SQL_DATE || oid == PGINT_SQL_TIMESTAMP || oid == PGINT_SQL_TIMESTAMPTZ)
        add_date_or_timestamp(style, random, t, oid == PGINT_SQL_DATE);
    else if (oid == PGINT_SQL_BOOL)
        add_bool(style, random, t);
    else if (oid == PGINT_SQL_UUID)
        add_uuid(style, random, t);
    else if (oid == PGINT_SQL_CHAR || oid == PGINT_SQL_VARCHAR)
        add_characters(style, random, t, type.precision);
    else
        generate_value(random, t);
}

static void spoil(uint64_t *random, draft *t, size_t start) {
    static const char near_misses[] =
        "__--++..,,::  \t\r00159/;@G`gxeETZ{}[]\"\x0E\x10\x19\x7F\xAE\xB0";
    const size_t at = start + below(random, t->len - start + 1);
    const char c =
        (char)(one_in(random, 8) ? (char)random_next(random) : PICK(random, near_misses));
    const size_t how = below(random, 8), place = how == 0 ? start : how == 1 ? t->len : at;
    if (how < 4 && t->len < t->room) {
        memmove(t->bytes + place + 1, t->bytes + place, t->len++ - place);
        t->bytes[place] = (char)(how < 2 && one_in(random, 2) ? ' ' : c);
    } else if (how < 6 && at < t->len) {
        t->bytes[at] = c;
    } else if (how == 6 && at < t->len) {
        memmove(t->bytes + at, t->bytes + at + 1, --t->len - at);
    } else {
        t->len = at;
    }
}

static void add_unusual(uint64_t *random, draft *t, uint64_t style, pgint_sql_type type) {
    const size_t start = t->len, how = below(random, 8);
    uint64_t other_style = random_next(random);
    if (how == 0) {
        add_byte(t, 'N');
        return;
    }
    if (how < 3)
        (is_datetime(type) ? add_odd_datetime : add_odd_number)(random, t);
    else
        add_usual(how < 5 ? &other_style : &style, random, t, type);
    for (bool again = how >= 5 || one_in(random, 3); again; again = one_in(random, 4))
        spoil(random, t, start);
}

static bool looks_typed(span value) {
    arena memory = {0};
    uint32_t orders;
    const bool is_typed =
        reference_infer(&memory, &value, 1, 0, &orders).oid != PGINT_SQL_TEXT || orders;
    arena_free(&memory);
    return is_typed;
}

void generate_typed_value(uint64_t *random, draft *t, const value_style *how) {
    const size_t start = t->len;
    if (one_in(random, how->rarity)) {
        add_unusual(random, t, how->style, how->type);
        return;
    }
    for (int tries = how->is_plain ? 12 : 1; tries; tries--) {
        uint64_t style = how->style;
        t->len = start;
        add_usual(&style, random, t, how->type);
        if (tries == 1 || how->type.oid == PGINT_SQL_BOOL ||
            looks_typed((span){t->bytes + start, t->len - start}))
            return;
    }
}

static pgint_sql_type add_type(uint64_t *random, draft *t) {
    static const size_t favoured[] = {0, 0, 0, 0, 1, 1, 2, 3, 3, 4, 5, 6};
    static const int precisions[] = {0,  0,  0,  0,  0,  1,  3,  5,  8,  9,  10, 12,   15,
                                     15, 16, 17, 18, 19, 20, 30, 38, 38, 39, 50, 1000, 1001};
    static const int scales[] = {0, 0,  1,  2,  2,  2,  2,  3,  4,  4,   6,    7,
                                 8, 10, 15, 18, 19, 37, 45, -1, -3, -25, 1000, -1000};
    static const int dimensions[] = {0, 0, 0, 1, 3, 3, 8, 64, 500, -1, 16001};
    const size_t which =
        one_in(random, 2) ? below(random, COUNT_OF(named_types)) : PICK(random, favoured);
    pgint_sql_type type = {named_types[which].oid, one_in(random, 2) ? -1 : between(random, 0, 7),
                           0};
    if (type.oid == PGINT_SQL_NUMERIC)
        type = (pgint_sql_type){type.oid, PICK(random, precisions), PICK(random, scales)};
    if (type.oid == PGINT_SQL_CHAR || type.oid == PGINT_SQL_VARCHAR)
        type.precision = between(random, -1, 40);
    if (type.oid == PGINT_SQL_VECTOR)
        type.precision = PICK(random, dimensions);
    add_format(t, "%s %d %d %d", named_types[which].name, (int)type.precision, (int)type.scale,
               between(random, 0, 9999));
    return type;
}

void generate_typed(uint64_t *random, draft *t) {
    static const uint64_t rarities[] = {1, 3, 20, 300};
    value_style how = {.rarity = PICK(random, rarities), .style = random_next(random)};
    how.is_plain = how.rarity == 300 && one_in(random, 2);
    how.type = add_type(random, t);
    const size_t max_spaces = one_in(random, 5) ? below(random, 12) : 0;
    const bool has_plus = one_in(random, 12);
    for (size_t rows = below(random, one_in(random, 2) ? 20 : 200); rows; rows--) {
        add_byte(t, '\n');
        add_spaces(random, t, max_spaces);
        add_text(t, has_plus ? "+" : "");
        generate_typed_value(random, t, &how);
        add_spaces(random, t, max_spaces);
    }
}
