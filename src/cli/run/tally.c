#include "tally.h"

tally tally_new(size_t width) {
    return (tally){.columns = allocate(width, sizeof(column_tally))};
}

void tally_merge(tally *t, const tally *more, size_t width) {
    for (size_t i = 0; i < width; i++) {
        summary_merge(&t->columns[i].summary, &more->columns[i].summary);
        profile_merge(&t->columns[i].profile, &more->columns[i].profile, t->lines);
    }
    clues_merge(&t->clues, &more->clues, t->lines);
    t->needs_exact_pass |= more->needs_exact_pass;
    if (more->last_row_len)
        memcpy(t->last_row, more->last_row, t->last_row_len = more->last_row_len);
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

void result_clear(piece_result *r, size_t width) {
    r->tally = (tally){.columns = memset(r->tally.columns, 0, width * sizeof(column_tally))};
    r->findings.len = r->output.len = r->rejects.len = r->marks.len = 0;
}

void result_shrink(piece_result *r) {
    text_free(&r->findings);
    text_free(&r->output);
    text_free(&r->rejects);
    text_free(&r->marks);
}
