#include "workload.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/integer.h"
#include "support/random.h"

void *must_allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) {
        perror("bench");
        exit(EXIT_FAILURE);
    }
    return memory;
}

static void set_decimal(field *out, int64_t value) {
    out->kind = FIELD_VALUE;
    out->value = value;
    (void)snprintf(out->text, FIELD_MAX, "%" PRId64, value);
}

/* Writes `prefix` and the digits, with "_" before each `group` of them from the right. */
static void write_in_base(char *text, const char *prefix, int64_t value, unsigned base,
                          unsigned group) {
    char reversed[FIELD_MAX];
    size_t count = 0;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    for (unsigned digits = 0; digits == 0 || rest; digits++, rest /= base) {
        if (group && digits && digits % group == 0)
            reversed[count++] = '_';
        reversed[count++] = "0123456789abcdef"[rest % base];
    }
    text += snprintf(text, FIELD_MAX, "%s%s", value < 0 ? "-" : "", prefix);
    while (count)
        *text++ = reversed[--count];
    *text = '\0';
}

static void set_general(field *out, int64_t value, uint64_t *random) {
    set_decimal(out, value);
    switch (random_below(random, 6)) {
    case 0:
        write_in_base(out->text, "0x", value, 16, 0);
        break;
    case 1:
        write_in_base(out->text, "0o", value, 8, 0);
        break;
    case 2:
        write_in_base(out->text, "0b", value, 2, 0);
        break;
    case 3:
        write_in_base(out->text, "", value, 10, 3);
        break;
    case 4:
        out->value = value < 0 ? -value : value;
        write_in_base(out->text, "+", out->value, 10, 0);
        break;
    default:
        (void)snprintf(out->text, FIELD_MAX, " %" PRId64 " ", value);
    }
}

static int64_t with_digits(unsigned digits, pgint_type type, uint64_t *random) {
    uint64_t least = 1;
    for (unsigned i = 1; i < digits; i++)
        least *= 10;
    const uint64_t most = digits == type_digits(type) ? type_max(type) : least * 10 - 1;
    return (int64_t)(least + random_below(random, most - least + 1));
}

static int64_t any_length(pgint_type type, uint64_t *random) {
    const unsigned digits = 1 + (unsigned)random_below(random, type_digits(type));
    const int64_t magnitude = with_digits(digits, type, random);
    return random_below(random, 2) ? -magnitude : magnitude;
}

#define MAKER(name) \
    static void name(const workload *w, size_t row, size_t column, uint64_t *random, field *out)

MAKER(make_lotsaints) {
    (void)w;
    set_decimal(out, column == 0   ? (int64_t)row + 1
                     : column == 1 ? (int64_t)random_below(random, 100001) - 50000
                                   : 3243423);
}

MAKER(make_wide) { // NOLINT(readability-non-const-parameter): the signature is fixed.
    (void)w, (void)random;
    set_decimal(out, (int64_t)(column == 0 ? row % 1000 + 1 : 10 * column));
}

MAKER(make_mixed) {
    (void)row, (void)column;
    set_decimal(out, any_length(w->type, random));
}

MAKER(make_full) {
    (void)row, (void)column;
    set_decimal(out, (int64_t)random_next(random) >> (64 - 8 * w->type));
}

MAKER(make_digits) {
    (void)row, (void)column;
    const unsigned digits =
        w->digits - (unsigned)random_below(random, w->any_length ? w->digits : 1);
    const int64_t magnitude = with_digits(digits, w->type, random);
    set_decimal(out, w->any_sign && random_below(random, 2) ? -magnitude : magnitude);
}

MAKER(make_ids) {
    (void)w, (void)row, (void)column;
    set_decimal(out, (int64_t)random_below(random, 3000000));
}

MAKER(make_general) {
    (void)row, (void)column;
    set_general(out, any_length(w->type, random), random);
}

MAKER(make_spaced) {
    make_ids(w, row, column, random, out);
    (void)snprintf(out->text, FIELD_MAX, "%9" PRId64 " ", out->value);
}

MAKER(make_plus) {
    make_ids(w, row, column, random, out);
    write_in_base(out->text, "+", out->value, 10, 0);
}

MAKER(make_hex) {
    (void)row, (void)column;
    set_decimal(out, (int64_t)(random_next(random) >> (65 - 8 * w->type)));
    (void)snprintf(out->text, FIELD_MAX, "0x%0*" PRIx64, 2 * (int)w->type, (uint64_t)out->value);
}

MAKER(make_dirty) {
    static const char *const errors[] = {"12.5", "n/a", "1,234", "99999999999"};
    make_lotsaints(w, row, column, random, out);
    const uint64_t percent = random_below(random, 100);
    if (percent == 0) {
        set_general(out, out->value, random);
    } else if (percent == 1) {
        *out = (field){.kind = FIELD_ERROR};
        (void)snprintf(out->text, FIELD_MAX, "%s", errors[random_below(random, 4)]);
    } else if (percent < 12) {
        *out = (field){.kind = FIELD_NULL};
    }
}

#define LOTSAINTS .columns = 3, .rows = 2000000, .stride = 10, .type = PGINT_I32
#define SAMPLE    .columns = 4, .rows = 150000, .stride = 1

static const workload named[] = {
    {"lotsaints", LOTSAINTS, .make = make_lotsaints, .plain = true},
    /* The stride is coprime with 1000, so the sample has every value of the counter. */
    {"wide", .columns = 6, .rows = 10000000, .stride = 101, .type = PGINT_I32, .make = make_wide,
     .plain = true},
    {"mixed16", SAMPLE, .type = PGINT_I16, .make = make_mixed, .plain = true},
    {"mixed32", SAMPLE, .type = PGINT_I32, .make = make_mixed, .plain = true},
    {"full32", SAMPLE, .type = PGINT_I32, .make = make_full, .plain = true},
    {"mixed64", SAMPLE, .type = PGINT_I64, .make = make_mixed, .plain = true},
    {"full64", SAMPLE, .type = PGINT_I64, .make = make_full, .plain = true},
    {"ids", .columns = 2, .rows = 300000, .stride = 1, .type = PGINT_I32, .make = make_ids,
     .plain = true},
    {"general", SAMPLE, .type = PGINT_I32, .make = make_general},
    {"spaced", SAMPLE, .type = PGINT_I32, .make = make_spaced},
    {"plus", SAMPLE, .type = PGINT_I32, .make = make_plus},
    {"hex32", SAMPLE, .type = PGINT_I32, .make = make_hex},
    {"hex64", SAMPLE, .type = PGINT_I64, .make = make_hex},
    {"dirty", LOTSAINTS, .make = make_dirty},
    {"fresh", LOTSAINTS, .make = make_lotsaints, .plain = true, .fresh = true},
};

/* The sweep over digit counts has every count unsigned, and these with random signs. */
static const struct {
    unsigned digits;
    bool any_length;
} signed_sweep[] = {{1, false},  {2, false}, {4, false}, {8, false}, {16, false},
                    {19, false}, {5, true},  {10, true}, {19, true}};

const workload *workload_at(size_t index) {
    enum { NAMED = sizeof named / sizeof *named, LONGEST = 19 };
    enum { SWEEP = LONGEST + sizeof signed_sweep / sizeof *signed_sweep };
    static workload sweep[SWEEP];
    if (index < NAMED)
        return &named[index];
    const size_t i = index - NAMED;
    if (i >= SWEEP)
        return NULL;

    workload *w = &sweep[i];
    *w = (workload){SAMPLE, .make = make_digits, .plain = true, .any_sign = i >= LONGEST};
    w->digits = w->any_sign ? signed_sweep[i - LONGEST].digits : (unsigned)i + 1;
    w->any_length = w->any_sign && signed_sweep[i - LONGEST].any_length;
    w->type = w->digits <= 10 ? PGINT_I32 : PGINT_I64;
    (void)snprintf(w->name, sizeof w->name, "%s%s%u", w->any_sign ? "signed" : "digits",
                   w->any_length ? "1to" : "", w->digits);
    return w;
}

const workload *workload_named(const char *name) {
    const workload *w;
    for (size_t i = 0; (w = workload_at(i)) && strcmp(w->name, name) != 0; i++)
        continue;
    return w;
}

void workload_visit(const workload *w, size_t stride,
                    void (*visit)(void *context, size_t column, const field *f), void *context) {
    uint64_t random = 16;
    field f;
    const size_t rows = getenv("PGINT_BENCH_SMALL") ? w->rows / 10 : w->rows;
    for (size_t row = 0; row < rows; row += stride)
        for (size_t column = 0; column < w->columns; column++) {
            w->make(w, row, column, &random, &f);
            visit(context, column, &f);
        }
}
