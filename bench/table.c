#include "table.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    table *table;
    const table_style *style;
    size_t column;
    uint64_t row_sum;
    bool row_fails;
} writer;

static void write_field(writer *w, const char *text) {
    table *t = w->table;
    const char *quote = w->style->quoted ? "\"" : "";
    const bool row_ends = ++w->column == t->columns;
    const char *separator = row_ends                      ? (w->style->crlf ? "\r\n" : "\n")
                            : w->style->flags & PGINT_CSV ? ","
                                                          : "\t";
    t->len += (size_t)snprintf(t->bytes + t->len, FIELD_MAX + 8, "%s%s%s%s", quote, text, quote,
                               separator);
    t->fields++;
    if (row_ends) {
        t->expected.rows += !w->row_fails;
        t->expected.sum += w->row_fails ? 0 : w->row_sum;
        *w = (writer){.table = t, .style = w->style};
    }
}

static void add_field(void *context, size_t column, const field *f) {
    static const char *const texts[] = {
        "Oslo", "2026-01-31 09:30:00", "open", "Lower Hutt", "left at the front desk",
        "A7",   "returned to sender"};
    writer *w = context;
    (void)column;
    w->row_sum += (uint64_t)f->value;
    w->row_fails |= f->kind == FIELD_ERROR;
    write_field(w, f->kind == FIELD_NULL ? "\\N" : f->text);
    if (w->style->half_text) {
        const char *text = texts[(uint64_t)f->value % (sizeof texts / sizeof *texts)];
        w->row_sum += strlen(text);
        write_field(w, text);
    }
}

void table_write(table *t, const table_style *style) {
    const workload *source = workload_named(style->workload);
    const size_t stride = style->stride ? style->stride : source->stride;
    const size_t integers = style->columns ? style->columns : source->columns;
    *t = (table){
        .bytes = must_allocate((source->rows / stride + 1) * source->columns, 48),
        .columns = style->half_text ? 2 * integers : integers,
    };
    for (size_t i = 0; i < t->columns; i++)
        t->types[i] = style->half_text && i % 2 ? PGINT_BYTES : source->type;
    workload_visit(source, stride, add_field, &(writer){.table = t, .style = style});
}
