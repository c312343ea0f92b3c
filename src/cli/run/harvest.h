/* What reading yields. */
#ifndef PGINT_CLI_HARVEST_H
#define PGINT_CLI_HARVEST_H

#include "../detect/plan.h"
#include "summary.h"

typedef enum {
    REPAIR_LINE_END,
    REPAIR_BLANK_ROW,
    REPAIR_BARE_ROW,
    REPAIR_TRAILING_DELIMITER,
    REPAIR_JOINT, /* A BOM or a Ctrl-Z. */
    REPAIR_HEADER,
    REPAIR_RULER, /* Or a count of rows. */
    REPAIR_QUOTES,
    REPAIR_KEPT_QUOTES, /* COPY would drop them. */
    REPAIR_ALIGNMENT,
    REPAIR_NULL_INTEGER,
    REPAIR_NULL_OTHER,
    REPAIR_ZERO_FRACTION,
    REPAIR_GROUPS,
    REPAIR_TYPESET,
    REPAIR_KINDS
} repair_kind;

typedef struct {
    size_t len;
    char bytes[248];
} line_start;

/* Of a piece, or of all the pieces so far. */
typedef struct {
    uint64_t rows;
    uint64_t bad_rows;
    uint64_t lone_commas; /* Numbers such as 1,234 that were joined. */
    uint64_t bare_rows;   /* Good rows of nothing but delimiters, where rows are summed. */
    uint64_t big_rows;    /* Rows that were written, but are too big for a table. */
    uint64_t lines;
    uint64_t copy_lines;
    uint64_t repairs[REPAIR_KINDS];
    summary *summaries; /* For each column. */
    evidence *evidence; /* For each column, while types are inferred. */
    signs signs;
    bool has_unread_piece; /* A search for signs cut it where COPY would not. */
    line_start last_row;
    enum { DATA_GOES_ON, DATA_HAS_END_MARKER, DATA_IS_UNREADABLE } end;
    uint64_t end_offset; /* After the end marker, or before the unreadable row. */
} tally;

/* How far a piece's output had got when a bad row was met. */
typedef struct {
    size_t rows_len;
    uint64_t line;
} bad_row_mark;

/* Of a piece. Its line numbers count from the piece's start. */
typedef struct {
    tally tally;
    text findings; /* Of the first bad rows, and of an unreadable one. */
    text rows;
    text rejects;
    text marks; /* A bad_row_mark for each bad row, while rows are written. */
} harvest;

tally tally_new(const plan *p);
void tally_merge(tally *t, const tally *more, const plan *p);
void tally_free(tally *t);

void harvest_clear(harvest *h, const plan *p);
/* Frees the buffers, but not the tally. */
void harvest_shrink(harvest *h);

#endif
