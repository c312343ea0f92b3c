/* The fast way through a piece: the library's reader converts or infers every column by itself. */
#include "worker.h"

#include <stdlib.h>

#include "../base/tuning.h"

enum { BACK_OFF_PIECES = 8 }; /* A piece that is declined is seldom alone. */

static bool is_bare_at(const dialect *d, const pgint_vector *const *columns, size_t row) {
    for (size_t i = 0; i < d->width; i++) {
        const pgint_field_kind kind = field_kind_at(columns[i], row);
        if (kind == PGINT_FIELD_VALUE ? !columns[i]->offsets || value_at(columns[i], row).len
                                      : kind == PGINT_FIELD_DEFAULT || null_marker_of(&d->copy)[0])
            return false;
    }
    return true;
}

void count_bare_rows(worker *w, const pgint_vector *const *columns, size_t from, size_t to) {
    const dialect *d = &w->table->dialect;
    bool is_possible = d->width > 1;
    for (size_t i = 0; i < d->width; i++)
        is_possible &= columns[i]->valid || is_textual(&w->table->columns[i].type);
    for (size_t row = from; is_possible && row < to; row++)
        w->tally->bare_rows += is_bare_at(d, columns, row);
}

static bool sum_batch(worker *w) {
    const pgint_batch *batch = w->batch;
    const pgint_sql_type *types = pgint_reader_types(w->typed_reader);
    for (size_t i = 0; i < w->table->dialect.width; i++) {
        const column_type *type = &w->table->columns[i].type;
        summary *s = &w->tally->columns[i].summary;
        summary_add_column(s, batch->columns[i], integer_size(types[i].oid), 0, batch->row_count);
        s->unchecked = type->is_unknown ? s->non_null : 0;
        if (type->is_not_null && s->nulls)
            return false;
    }
    count_bare_rows(w, batch->columns, 0, batch->row_count);
    w->tally->rows += batch->row_count;
    return true;
}

/* Returns false if some column is not of the kind that the sample led us to expect. */
static bool take_evidence(worker *w) {
    const pgint_evidence *evidence = pgint_reader_evidence(w->typed_reader);
    for (size_t i = 0; i < w->table->dialect.width; i++) {
        const column *c = &w->table->columns[i];
        column_tally *found = &w->tally->columns[i];
        if (!may_be_typed(c) || !found->summary.non_null)
            continue;
        if (!is_usual_as_written(&evidence[i], c->usual, w->table->thousands))
            return false;
        found->profile =
            (profile){.usual_evidence = evidence[i], .value_count = found->summary.non_null};
    }
    return true;
}

static void forget_sums(worker *w) {
    memset(w->tally->columns, 0, w->table->dialect.width * sizeof *w->tally->columns);
    w->tally->rows = w->tally->bare_rows = 0;
}

static pgint_reader *open_typed_reader(const worker *w) {
    const table *t = w->table;
    pgint_sql_type *types = allocate(t->dialect.width, sizeof *types);
    for (size_t i = 0; i < t->dialect.width; i++)
        if (!may_be_typed(&t->columns[i])) /* The others stay 0, which is PGINT_SQL_INFER. */
            types[i] = t->columns[i].type.sql;
    pgint_reader *reader = open_piece_reader(w, types);
    free(types);
    return reader;
}

bool sum_with_typed_reader(worker *w) {
    if (!uses_shortcuts || w->pieces_to_skip) {
        w->pieces_to_skip -= w->pieces_to_skip > 0;
        return false;
    }
    if (!w->typed_reader)
        w->typed_reader = open_typed_reader(w);
    pgint_status status;
    while ((status = feed_reader(w, w->typed_reader, sum_batch)) == PGINT_WIDENED)
        forget_sums(w);
    if (status == PGINT_END && take_evidence(w))
        return true;
    forget_sums(w);
    pgint_reader_free(w->typed_reader); /* Its evidence may now include odd values. */
    w->typed_reader = NULL;
    w->pieces_to_skip = BACK_OFF_PIECES;
    return false;
}
