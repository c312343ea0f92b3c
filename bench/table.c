#include "table.h"

#include <stdio.h>
#include <string.h>

#include "support/random.h"

typedef struct {
    table *table;
    const table_style *style;
    size_t column;
    uint64_t row_sum;
    bool row_fails;
} writer;

static void write_field(writer *w, const char *text, bool quoted) {
    table *t = w->table;
    const char *quote = quoted ? "\"" : "";
    const bool row_ends = ++w->column == t->columns;
    const char *separator = row_ends                      ? (w->style->crlf ? "\r\n" : "\n")
                            : w->style->flags & PGINT_CSV ? ","
                                                          : "\t";
    t->len += (size_t)snprintf(t->bytes + t->len, FIELD_MAX + 8, "%s%s%s%s", quote, text, quote,
                               separator);
    t->fields++;
    t->lines += (size_t)row_ends + (strchr(text, '\n') != NULL);
    if (row_ends) {
        t->expected.rows += !w->row_fails;
        t->expected.sum += w->row_fails ? 0 : w->row_sum;
        *w = (writer){.table = t, .style = w->style};
    }
}

static void write_short_text(writer *w, uint64_t choice) {
    static const char *const texts[] = {
        "Oslo", "2026-01-31 09:30:00", "open", "Lower Hutt", "left at the front desk",
        "A7",   "returned to sender"};
    const char *text = texts[choice % (sizeof texts / sizeof *texts)];
    w->row_sum += strlen(text);
    write_field(w, text, w->style->quoted);
}

/*
 * Writes two phrases. Each non-English phrase has as many bytes as its English counterpart, in
 * characters of two, three and four bytes.
 */
static void write_prose(writer *w, uint64_t choice) {
    enum { PHRASES = 5 };
    static const char *const english[PHRASES] = {"came late", "left at the front desk",
                                                 "box dented", "ring the bell, then wait",
                                                 "thanks a lot!"};
    static const char *const other[PHRASES] = {"遅れた", "оставь у них", "тихо 箱",
                                               "ベルを鳴らして待", "ευχή 🙏"};
    const char *const *phrases = w->style->text == ENGLISH_PROSE ? english : other;
    const char *first = phrases[choice % PHRASES], *second = phrases[choice / PHRASES % PHRASES];
    char text[FIELD_MAX];
    (void)snprintf(text, sizeof text, "%s%s%s", first, w->style->infix ? w->style->infix : " ",
                   second);
    w->row_sum += strlen(first) + 1 + strlen(second);
    write_field(w, text, w->style->flags & PGINT_CSV);
}

static void add_field(void *context, size_t column, const field *f) {
    writer *w = context;
    w->row_sum += (uint64_t)f->value;
    w->row_fails |= f->kind == FIELD_ERROR;
    write_field(w, f->kind == FIELD_NULL ? "\\N" : f->text, w->style->quoted);
    if (w->style->text == SHORT_TEXT)
        write_short_text(w, (uint64_t)f->value);
    else if (w->style->text && column == 0)
        write_prose(w, random_next(&(uint64_t){(uint64_t)f->value}));
}

void table_write(table *t, const table_style *style) {
    const workload *source = workload_named(style->workload);
    const size_t stride = style->stride ? style->stride : source->stride;
    const size_t integers = style->columns ? style->columns : source->columns;
    const size_t texts = style->text == SHORT_TEXT ? integers : style->text != NO_TEXT;
    *t = (table){
        .bytes = must_allocate((source->rows / stride + 1) * source->columns, 48),
        .columns = integers + texts,
    };
    for (size_t i = 0; i < t->columns; i++)
        t->types[i] = i % 2 && i < 2 * texts ? PGINT_BYTES : source->type;
    workload_visit(source, stride, add_field, &(writer){.table = t, .style = style});
}

static uint64_t sum_column(const pgint_vector *v, pgint_type type, size_t rows) {
    uint64_t sum = type == PGINT_BYTES ? (uint64_t)v->offsets[rows] : 0;
    for (size_t i = 0; type != PGINT_BYTES && i < rows; i++)
        sum += (uint64_t)(type == PGINT_I32 ? ((const int32_t *)v->values)[i]
                                            : ((const int64_t *)v->values)[i]);
    return sum;
}

table_totals table_read(const table *t, pgint_reader *reader, bool summing) {
    table_totals totals = {0};
    const pgint_batch *batch;
    pgint_reader_reset(reader, NULL);
    for (size_t at = 0, used;
         pgint_reader_read(reader, t->bytes + at, t->len - at, 1, &used, &batch) == PGINT_OK;
         at += used) {
        totals.rows += batch->row_count;
        for (size_t i = 0; summing && i < t->columns; i++)
            totals.sum += sum_column(batch->columns[i], t->types[i], batch->row_count);
    }
    return totals;
}
