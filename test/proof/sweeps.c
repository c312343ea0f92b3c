#include "sweeps.h"

#include "check/generate.h"

enum { LIST_ROOM = 8192, THOUSAND = 1000, SCAN_ROOM = 64 };

static const unsigned bases[] = {2, 8, 10, 16};

/* ---- Against the reference ---- */

/* Checks strings one by one, and gathers them into columns. */
typedef struct {
    char lines[LIST_ROOM];
    size_t len;
    uint64_t count;
} gatherer;

static uint64_t finish(gatherer *g) {
    check_column((span){g->lines, g->len});
    g->len = 0;
    return g->count;
}

static void check_magnitude(gatherer *g, uint64_t high, uint64_t low, const char *suffix) {
    static const char *const signs[] = {"", "-", "+"};
    for (size_t i = 0; i < COUNT_OF(bases) * COUNT_OF(signs); i++, g->count++) {
        if (g->len + 2 * VALUE_ROOM > LIST_ROOM)
            finish(g);
        draft line = {g->lines + g->len, 0, VALUE_ROOM};
        if (g->len == 0) /* The line that chooses the layout. */
            add_magnitude(&line, 0, g->count, 10);
        add_byte(&line, '\n');
        const size_t start = line.len;
        add_text(&line, signs[i % COUNT_OF(signs)]);
        add_magnitude(&line, high, low, bases[i / COUNT_OF(signs)]);
        add_text(&line, suffix);
        check_value((span){line.bytes + start, line.len - start});
        g->len += line.len;
    }
}

/*
 * Checks the 17 numbers on each side, with and without trailing junk. That crosses the point, up to
 * 16 past a limit, from which PostgreSQL reports the overflow instead of the junk.
 */
static void check_around(gatherer *g, uint64_t high, uint64_t low) {
    for (uint64_t distance = 0; distance <= 17; distance++) {
        const char *suffix = "";
        for (int round = 0; round < 2; round++, suffix = "z") {
            check_magnitude(g, high + (low + distance < low), low + distance, suffix);
            if (distance && (high || low >= distance))
                check_magnitude(g, high - (low < distance), low - distance, suffix);
        }
    }
}

uint64_t sweep_edges(void) {
    gatherer g = {0};
    for (unsigned bit = 0; bit < 72; bit++)
        check_around(&g, bit < 64 ? 0 : UINT64_C(1) << (bit - 64),
                     bit < 64 ? UINT64_C(1) << bit : 0);
    for (uint64_t high = 0, low = 1; high < UINT32_MAX;) {
        check_around(&g, high, low);
        high = high * 10 + (((low >> 32) * 10 + ((low & UINT32_MAX) * 10 >> 32)) >> 32);
        low *= 10;
    }
    /* Modulo 2^16, 2^32 or 2^64, these are zero or a limit. */
    for (uint64_t halves = 3; halves <= 24; halves++) {
        check_around(&g, 0, halves << 15);
        check_around(&g, 0, halves << 31);
        check_around(&g, halves / 2, halves << 63);
    }
    return finish(&g);
}

uint64_t sweep_int16(void) {
    gatherer g = {0};
    for (uint64_t magnitude = 0; magnitude <= 100000; magnitude++)
        check_magnitude(&g, 0, magnitude, "");
    return finish(&g);
}

/* ---- In bulk, for the sweeps that are too long to allocate for each string ---- */

/* Strings that each have a NUL after them, and what they should give. */
typedef struct {
    char data[THOUSAND * 16 + SCAN_ROOM];
    int32_t begin[THOUSAND], end[THOUSAND];
    parsed whole[THOUSAND], up_to_nul[THOUSAND], start[THOUSAND];
    size_t count;
} bulk;

static void add_to_bulk(bulk *b, const char padded[16], size_t len) {
    const int32_t begin = b->count ? b->end[b->count - 1] + 1 : 0;
    memcpy(b->data + begin, padded, 16);
    b->begin[b->count] = begin;
    b->end[b->count++] = begin + (int32_t)len;
}

static span string_of(const bulk *b, size_t i) {
    return (span){b->data + b->begin[i], (size_t)(b->end[i] - b->begin[i])};
}

__attribute__((always_inline)) static inline void check_bulk(const bulk *b, pgint_type type) {
    const pgint_strings column = {.count = b->count,
                                  .data = b->data,
                                  .data_len = sizeof b->data,
                                  .begin = b->begin,
                                  .end = b->end};
    static union {
        int16_t i16[THOUSAND];
        int32_t i32[THOUSAND];
        int64_t i64[THOUSAND];
    } values;
    static uint8_t status[THOUSAND];
    FOR_EACH_KERNEL (kernel) {
        column_as(type, &column, &values, NULL, status);
        for (size_t i = 0; i < b->count; i++) {
            const span s = checking.input = string_of(b, i);
            check_parsed("column", (parsed){status[i], integer_at(&values, i, type), 0},
                         b->whole[i]);
            check_parsed("parse", parse_as(type, s.bytes, s.len), b->whole[i]);
            check_parsed("strtoint", strtoint_as(type, s.bytes), b->up_to_nul[i]);
            check_parsed("scan", scan_as(type, s.bytes, SCAN_ROOM), b->start[i]);
        }
    }
}

static void check_bulk_by_reference(bulk *b) {
    FOR_EACH_TYPE (type) {
        for (size_t i = 0; i < b->count; i++) {
            const span s = string_of(b, i);
            b->whole[i] = reference_parse(type, s.bytes, s.len);
            b->up_to_nul[i] = reference_parse(type, s.bytes, strlen(s.bytes));
            b->start[i] = reference_scan(type, s.bytes, s.len);
        }
        check_bulk(b, type);
    }
    b->count = 0;
}

uint64_t sweep_short_strings(void) {
    static bulk b;
    uint64_t count = 0;
    for (size_t len = 0; len <= 3; len++) {
        for (uint32_t bytes = 0; bytes < UINT32_C(1) << 8 * len; bytes++, count++) {
            const char padded[16] = {(char)bytes, (char)(bytes >> 8), (char)(bytes >> 16)};
            add_to_bulk(&b, padded, len);
            if (b.count == THOUSAND)
                check_bulk_by_reference(&b);
        }
    }
    check_bulk_by_reference(&b);
    return count;
}

/* Needs no reference: each string must parse to the number that it was printed from. */
static void check_thousand(int64_t sign, int64_t first, int64_t last) {
    static bulk b;
    char padded[16] = {0};
    draft number = {padded, 0, sizeof padded};
    b.count = 0;
    for (int64_t magnitude = first; magnitude <= last; magnitude++) {
        if (magnitude == first || magnitude % 100 == 0 || magnitude == 10) {
            number.len = 0;
            add_text(&number, sign < 0 ? "-" : "");
            add_magnitude(&number, 0, (uint64_t)magnitude, 10);
        } else if (padded[number.len - 1]++ == '9') {
            padded[number.len - 1] = '0';
            padded[number.len - 2]++;
        }
        b.whole[b.count] = b.up_to_nul[b.count] = (parsed){.value = sign * magnitude};
        b.start[b.count] = (parsed){.value = sign * magnitude, .used = number.len};
        add_to_bulk(&b, padded, number.len);
    }
    check_bulk(&b, PGINT_I32);
}

uint64_t sweep_int32(uint64_t share, uint64_t shares) {
    uint64_t count = 0, turn = 0;
    for (int64_t sign = 1; sign >= -1; sign -= 2) {
        const int64_t most = sign > 0 ? INT32_MAX : -(int64_t)INT32_MIN;
        for (int64_t first = sign < 0, last; first <= most; first = last + 1) {
            last = first + THOUSAND - 1 < most ? first + THOUSAND - 1 : most;
            if (turn++ % shares + 1 != share)
                continue;
            check_thousand(sign, first, last);
            count += (uint64_t)(last - first + 1);
        }
    }
    return count;
}
