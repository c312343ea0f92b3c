#include "harvest.h"

#include <stdlib.h>

static size_t count_weighed(const plan *p) {
    return p->infers ? p->column_count : 0;
}

tally tally_new(const plan *p) {
    return (tally){.summaries = allocate(p->column_count, sizeof(summary)),
                   .evidence = allocate(count_weighed(p), sizeof(evidence))};
}

void tally_merge(tally *t, const tally *more, const plan *p) {
    for (size_t i = 0; i < p->column_count; i++)
        summary_merge(&t->summaries[i], &more->summaries[i]);
    for (size_t i = 0; i < count_weighed(p); i++)
        evidence_merge(&t->evidence[i], &more->evidence[i], t->lines);
    signs_merge(&t->signs, &more->signs, t->lines);
    t->has_unread_piece |= more->has_unread_piece;
    if (more->last_row.len)
        t->last_row = more->last_row;
    t->lone_commas += more->lone_commas;
    t->rows += more->rows;
    t->bad_rows += more->bad_rows;
    t->bare_rows += more->bare_rows;
    t->big_rows += more->big_rows;
    t->lines += more->lines;
    t->copy_lines += more->copy_lines;
    for (size_t i = 0; i < REPAIR_KINDS; i++)
        t->repairs[i] += more->repairs[i];
    t->end = more->end;
    t->end_offset = more->end_offset;
}

void tally_free(tally *t) {
    free(t->summaries);
    free(t->evidence);
}

void harvest_clear(harvest *h, const plan *p) {
    h->tally =
        (tally){.summaries = memset(h->tally.summaries, 0, p->column_count * sizeof(summary)),
                .evidence = memset(h->tally.evidence, 0, count_weighed(p) * sizeof(evidence))};
    h->findings.len = h->rows.len = h->rejects.len = h->marks.len = 0;
}

void harvest_shrink(harvest *h) {
    text_free(&h->findings);
    text_free(&h->rows);
    text_free(&h->rejects);
    text_free(&h->marks);
}
