#include "harvest.h"

#include <stdlib.h>

tally tally_new(size_t column_count) {
    return (tally){.summaries = allocate(column_count, sizeof(summary)),
                   .evidence = allocate(column_count, sizeof(evidence))};
}

void tally_merge(tally *t, const tally *more, size_t column_count) {
    t->rows += more->rows;
    t->bad_rows += more->bad_rows;
    t->bare_rows += more->bare_rows;
    t->lines += more->lines;
    t->copy_lines += more->copy_lines;
    for (size_t i = 0; i < REPAIR_KINDS; i++)
        t->repairs[i] += more->repairs[i];
    for (size_t i = 0; i < column_count; i++) {
        summary_merge(&t->summaries[i], &more->summaries[i]);
        evidence_merge(&t->evidence[i], &more->evidence[i]);
    }
    t->end = more->end;
    t->end_offset = more->end_offset;
}

void tally_free(tally *t) {
    free(t->summaries);
    free(t->evidence);
}

void harvest_clear(harvest *h, size_t column_count) {
    h->tally = (tally){.summaries = memset(h->tally.summaries, 0, column_count * sizeof(summary)),
                       .evidence = memset(h->tally.evidence, 0, column_count * sizeof(evidence))};
    h->findings.len = h->rows.len = h->rejects.len = h->marks.len = 0;
}

void harvest_shrink(harvest *h) {
    text_free(&h->findings);
    text_free(&h->rows);
    text_free(&h->rejects);
    text_free(&h->marks);
}
