/* The reader's cases. Timed runs only fill batches; the warm-up also sums them, as a check. */
#include <stdlib.h>

#include "cases.h"
#include "suite.h"
#include "table.h"

#define PROSE_IN_CSV "lotsaints", PGINT_CSV | PGINT_CHECK_UTF8, .text = ENGLISH_PROSE

static const table_style styles[] = {
    {"lotsaints", "lotsaints", .flags = 0},
    {"wide", "wide", .flags = 0},
    {"mixed32", "mixed32", .flags = 0},
    {"full32", "full32", .flags = 0},
    {"mixed64", "mixed64", .flags = 0},
    {"full64", "full64", .flags = 0},
    {"lotsaints_csv", "lotsaints", .flags = PGINT_CSV},
    {"lotsaints_crlf", "lotsaints", .crlf = true},
    {"lotsaints_utf8", "lotsaints", .flags = PGINT_CHECK_UTF8},
    {"lotsaints_quoted", "lotsaints", .flags = PGINT_CSV, .quoted = true},
    {"lotsaints_kept", "lotsaints", .flags = PGINT_KEEP_ROWS},
    {"lotsaints_x10", "lotsaints", .stride = 1},
    {"dirty", "dirty", .flags = PGINT_ON_ERROR_IGNORE},
    {"half_text", "lotsaints", .text = SHORT_TEXT},
    {"columns200", "lotsaints", .columns = 200},
    {"prose", PROSE_IN_CSV},
    {"prose_line_end", PROSE_IN_CSV, .infix = "\n"},
    {"prose_doubled_quote", PROSE_IN_CSV, .infix = "\"\""},
    {"prose_escaped_quote", PROSE_IN_CSV, .infix = "\\\"", .escape = "\\"},
    {"prose_non_ascii", "lotsaints", PGINT_CSV | PGINT_CHECK_UTF8, .text = OTHER_PROSE},
    {"prose_text", "lotsaints", PGINT_CHECK_UTF8, .text = ENGLISH_PROSE},
    {"prose_text_escape", "lotsaints", PGINT_CHECK_UTF8, .text = ENGLISH_PROSE, .infix = "\\n"},
};

enum { STYLES = sizeof styles / sizeof *styles };

typedef table_totals table_reader(const table *t, pgint_reader *reader, bool summing);

static table_totals run_split(const table *t, pgint_reader *reader, bool summing) {
    pgint_position pos = {0};
    size_t used;
    (void)summing;
    pgint_reader_split(reader, t->bytes, t->len, &pos, &used);
    return (table_totals){.rows = (size_t)pos.lines};
}

#ifdef HAVE_FAST_FLOAT
static table_totals run_fast_float_loop(const table *t, pgint_reader *reader, bool summing) {
    (void)reader;
    return fast_float_loop(t, summing);
}
#endif

static table_totals run_plain_read(const table *t, pgint_reader *reader, bool summing) {
    (void)reader, (void)summing;
    read_plainly(t->bytes, t->len);
    return (table_totals){0};
}

typedef struct {
    case_header header;
    size_t style;
    table_reader *run;
    const table *table;
    pgint_reader *reader;
    uint64_t sum; /* From the warm-up. */
    size_t rows;  /* From the timed run. */
} row_case;

static bench_work warm_up(void *context) {
    static table tables[STYLES];
    static pgint_reader *reader;
    row_case *c = context;
    table *t = &tables[c->style];
    if (!t->bytes)
        table_write(t, &styles[c->style]);

    enter_case(&c->header);
    pgint_reader_free(reader);
    const pgint_options options = {sizeof options, t->columns, t->types,
                                   .escape = styles[c->style].escape,
                                   .flags = styles[c->style].flags};
    if (pgint_reader_new(&options, &reader, NULL, 0) != PGINT_OK)
        abort();
    c->table = t;
    c->reader = reader;
    c->sum = c->run(t, reader, true).sum;
    return (bench_work){t->fields, t->len};
}

static void timed_rows(void *context) {
    row_case *c = context;
    c->rows = c->run(c->table, c->reader, false).rows;
}

static bool was_right(const void *context) {
    const row_case *c = context;
    const table *t = c->table;
    if (c->run == run_split)
        return c->rows == t->lines;
    return c->run == run_plain_read || (c->rows == t->expected.rows && c->sum == t->expected.sum);
}

static void add(size_t style, const char *contender, table_reader *run, bool is_pgint) {
    row_case c = {.style = style, .run = run};
    register_case("rows", styles[style].name, contender, is_pgint,
                  (bench_case){warm_up, timed_rows, was_right}, &c.header, sizeof c);
}

void register_rows(void) {
    for (size_t i = 0; i < STYLES; i++) {
        add(i, "reader", table_read, true);
        add(i, "split", run_split, true);
        add(i, "plain_read", run_plain_read, false);
#ifdef HAVE_FAST_FLOAT
        if (!styles[i].flags && !styles[i].crlf && !styles[i].text)
            add(i, "fast_float", run_fast_float_loop, false);
#endif
    }
}
