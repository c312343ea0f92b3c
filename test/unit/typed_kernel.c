/*
 * The typed kernels must accept the usual spellings at any address, and stay within their buffers.
 */
#include "check.h"
#include "guarded.h"
#include "spies.h"
#include "support/sql_types.h"
#include "support/view.h"

enum { MAX_ROWS = 200, LONGEST = 48 };

static const struct {
    pgint_sql_type type;
    const char *spellings[12];
} usual[] = {
    {{PGINT_SQL_NUMERIC, 15, 2}, {"1234.56", "-0.07", "17", ".5", "5.", "0.125", "1.5E+3"}},
    {{PGINT_SQL_NUMERIC, 38, 18},
     {"1", "-99999999999999999999.999999999999999999", "1234567.000000000000000001"}},
    {{PGINT_SQL_NUMERIC, 0, 0}, {"0", "-1234.5600", "1e-7", "1.5e3", "12345678901234567890.5"}},
    {{PGINT_SQL_FLOAT4, 0, 0}, {"0", "-21.375", "3.1415927", "1.5e-20", "1e+30"}},
    {{PGINT_SQL_FLOAT8, 0, 0},
     {"-0", "21.4", "0.30000000000000004", "-1.2345678901234567e-300", "1E22",
      "3.141592653589793238462643"}},
    {{PGINT_SQL_DATE, 0, 0}, {"2024-02-29", "0001-01-01", "9999-12-31", "2026-01-31 00:00:00"}},
    {{PGINT_SQL_TIME, 3, 0}, {"00:00", "23:59:59", "12:30:00.5", "12:30:00.123456", "12:30:00+01"}},
    {{PGINT_SQL_TIMESTAMP, 6, 0},
     {"2026-01-31", "2026-01-31 23:59", "2026-01-31T23:59:59", "2026-01-31 23:59:59.1234567",
      "2026-01-31 23:59:59.123456789"}},
    {{PGINT_SQL_TIMESTAMPTZ, 6, 0},
     {"2026-01-31 23:59:59+00", "2026-01-31T23:59:59.123Z", "2026-01-31T23:59:59-0330",
      "2026-01-31 23:59:59.123456789+05:45", "2026-01-31 23:59:59"}},
    {{PGINT_SQL_BOOL, 0, 0},
     {"t", "f", "1", "0", "Y", "n", "true", "FALSE", "yes", "No", "on", "off"}},
    {{PGINT_SQL_UUID, 0, 0},
     {"a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "A0EEBC999C0B4EF8BB6D6BB9BD380A1F"}},
};

typedef enum { NARROW, WIDE, VIEWS, LAYOUTS } layout;
typedef void *placement(guarded memory, const void *bytes, size_t len);

typedef struct {
    guarded text, offsets, values, scales, valid, status;
    placement *place;
} pages;

static pages pages_new(void) {
    const size_t size = (size_t)MAX_ROWS * LONGEST;
    return (pages){guarded_new(size), guarded_new(size), guarded_new(size), guarded_new(size),
                   guarded_new(size), guarded_new(size), against_end};
}

/*
 * Lays out the rows next to guard pages, with no spare byte. The result lasts until the next call.
 */
static pgint_strings lay_out(const pages *p, const char *const *rows, size_t count, layout form) {
    static char text[MAX_ROWS * LONGEST];
    static int64_t wide[MAX_ROWS + 1];
    static const void *buffers[2];
    int32_t narrow[MAX_ROWS + 1] = {0};
    string_view views[MAX_ROWS];
    for (size_t i = 0; i < count; i++) {
        const size_t len = strlen(rows[i]);
        memcpy(text + narrow[i], rows[i], len);
        views[i] = view_of(rows[i], len, (size_t)narrow[i]);
        wide[i + 1] = narrow[i + 1] = narrow[i] + (int32_t)len;
    }
    pgint_strings in = {.data = p->place(p->text, text, (size_t)narrow[count]),
                        .data_len = (size_t)narrow[count],
                        .wide = form == WIDE};
    if (form == VIEWS) {
        buffers[0] = in.data;
        buffers[1] = &wide[count];
        in = strings_of_views(p->place(p->offsets, views, count * sizeof *views), buffers, 1);
    } else {
        const size_t size = in.wide ? sizeof *wide : sizeof *narrow;
        in.begin =
            p->place(p->offsets, in.wide ? (void *)wide : (void *)narrow, (count + 1) * size);
        in.end = (const char *)in.begin + size;
    }
    in.count = count;
    return in;
}

/* Returns how many rows the kernel declined. Only those that start with "?" may be errors. */
static size_t convert_rows(const pages *p, pgint_sql_type type, const char *const *rows,
                           size_t count, layout form) {
    static const char zeros[MAX_ROWS * sizeof(pgint_decimal)];
    const pgint_strings in = lay_out(p, rows, count, form);
    uint8_t *status = p->place(p->status, zeros, count);
    reset_spies();
    convert_as(type, &in, p->place(p->values, zeros, (count * value_bits(type) + 7) / 8),
               p->place(p->scales, zeros, count * sizeof(uint16_t)),
               p->place(p->valid, zeros, (count + 7) / 8), status);
    for (size_t i = 0; i < count; i++)
        CHECK((status[i] == PGINT_OK || status[i] == PGINT_LOCAL_TIME) == (rows[i][0] != '?'),
              "%s: \"%s\" in row %zu has status %d", pgint_kernel(), rows[i], i, status[i]);
    return spied.general_calls;
}

static size_t spelling_count(size_t type) {
    size_t count = 1;
    while (count < COUNT_OF(usual[type].spellings) && usual[type].spellings[count])
        count++;
    return count;
}

static void check_each_placement(pages *p, pgint_sql_type type, const char *const *rows) {
    static const size_t counts[] = {1, 2, 3, 5, 63, 64, 65, MAX_ROWS};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        for (unsigned variant = 0; variant < 2 * LAYOUTS; variant++) {
            p->place = variant % 2 ? against_end : against_begin;
            CHECK(convert_rows(p, type, rows, counts[i], variant / 2) == 0, "%s declined %s",
                  pgint_kernel(), rows[0]);
        }
}

Test(bounds, typed_kernels_take_each_usual_spelling_between_guard_pages) {
    pages p = pages_new();
    FOR_EACH_KERNEL (k)
        for (size_t t = 0; t < COUNT_OF(usual); t++)
            for (size_t s = 0; s < spelling_count(t); s++) {
                const char *rows[MAX_ROWS];
                for (size_t i = 0; i < MAX_ROWS; i++)
                    rows[i] = usual[t].spellings[s];
                check_each_placement(&p, usual[t].type, rows);
            }
}

/* Every prefix of a spelling is tried too, since most are invalid and take the other paths. */
Test(bounds, single_typed_values_are_taken_and_stay_inside_their_bytes) {
    const guarded text = guarded_new(LONGEST), result = guarded_new(sizeof(pgint_decimal));
    FOR_EACH_KERNEL (k)
        for (size_t t = 0; t < COUNT_OF(usual); t++)
            for (size_t i = 0; i < 2 * spelling_count(t); i++) {
                const char *spelling = usual[t].spellings[i / 2];
                void *out = result.end - (value_bits(usual[t].type) + 7) / 8;
                pgint_status status = PGINT_ERR_USAGE;
                for (size_t len = 0; len <= strlen(spelling); len++) {
                    const char *s = (i % 2 ? against_end : against_begin)(text, spelling, len);
                    uint16_t scale;
                    reset_spies();
                    status = parse_one_as(usual[t].type, s, len, out, &scale);
                }
                const bool is_rare_boolean =
                    usual[t].type.oid == PGINT_SQL_BOOL && strlen(spelling) / 2 == 1;
                CHECK(status == PGINT_OK || status == PGINT_LOCAL_TIME, "\"%s\" has status %d",
                      spelling, status);
                CHECK(spied.general_calls == is_rare_boolean, "%s declined %s", pgint_kernel(),
                      spelling);
            }
}

Test(bounds, typed_kernels_take_columns_with_spaces_around_each_value) {
    static const char *const formats[] = {" %s", "%s ", "  %s         "};
    pages p = pages_new();
    FOR_EACH_KERNEL (k)
        for (size_t t = 0; t < COUNT_OF(usual); t++)
            for (size_t i = 0; usual[t].type.oid != PGINT_SQL_UUID && i < 2 * COUNT_OF(formats);
                 i++) {
                char padded[LONGEST];
                const char *rows[MAX_ROWS];
                (void)snprintf(padded, sizeof padded, formats[i / 2], usual[t].spellings[0]);
                for (size_t row = 0; row < MAX_ROWS; row++)
                    rows[row] = padded;
                p.place = i % 2 ? against_end : against_begin;
                CHECK(convert_rows(&p, usual[t].type, rows, MAX_ROWS, i % LAYOUTS) == 0,
                      "%s declined \"%s\"", pgint_kernel(), padded);
            }
}

/*
 * A kernel loads as many bytes for an empty row as for the block's longest, so it could overread.
 */
Test(bounds, typed_kernels_keep_their_margins) {
    enum { ROWS = 64, AMPLE = 64, LONG_ROW = 40 };
    const guarded memory = guarded_new(2 * AMPLE + 2 * LONG_ROW);
    memset(memory.begin, '?', (size_t)(memory.end - memory.begin));
    FOR_EACH_KERNEL (k)
        for (size_t t = 0; t < COUNT_OF(usual); t++)
            for (int32_t variant = 0; variant < 2 * AMPLE; variant++) {
                const int32_t spare = variant / 2, at_end = variant % 2;
                int32_t offsets[ROWS + 1] = {at_end ? AMPLE : spare};
                for (size_t i = 0; i < ROWS; i++)
                    offsets[i + 1] = offsets[i] + (i == 1 || i == ROWS - 2 ? LONG_ROW : 0);
                const size_t len = (size_t)offsets[ROWS] + (size_t)(at_end ? spare : AMPLE);
                const pgint_strings in = {ROWS,        at_end ? memory.end - len : memory.begin,
                                          len,         offsets,
                                          offsets + 1, .wide = 0};
                pgint_decimal values[ROWS];
                uint16_t scales[ROWS];
                CHECK(convert_as(usual[t].type, &in, values, scales, NULL, NULL) == ROWS,
                      "%s took junk", pgint_kernel());
            }
}

Test(kernel, an_odd_typed_row_costs_its_neighbours_nothing) {
    static const char *const odd[] = {"?", "?1e5",
                                      "?2026-01-31 23:59:59.123456789 Europe/Paris?\x80"};
    const pages p = pages_new();
    FOR_EACH_KERNEL (k)
        for (size_t t = 0; t < COUNT_OF(usual); t++)
            for (layout form = NARROW; form < LAYOUTS; form++) {
                const char *rows[MAX_ROWS];
                for (size_t i = 0; i < MAX_ROWS; i++)
                    rows[i] = i % 25 == 7 ? odd[i % COUNT_OF(odd)]
                                          : usual[t].spellings[i % spelling_count(t)];
                const size_t declined = convert_rows(&p, usual[t].type, rows, MAX_ROWS, form);
                CHECK(declined == MAX_ROWS / 25, "%s declined %zu rows among %s", pgint_kernel(),
                      declined, rows[0]);
            }
}
