/* What reading has found: in one piece, or in all the pieces so far. */
#ifndef PGINT_CLI_TALLY_H
#define PGINT_CLI_TALLY_H

#include "../rows/clues.h"
#include "../values/profile.h"

typedef enum {
    /* Of rows. */
    REPAIR_LINE_END,
    REPAIR_BLANK_ROW,
    REPAIR_BARE_ROW,
    REPAIR_TRAILING_DELIMITER,
    REPAIR_FILE_MARK, /* A BOM or a Ctrl-Z. */
    REPAIR_HEADER,
    REPAIR_RULER,
    REPAIR_COMMENT,
    REPAIR_QUOTES,
    REPAIR_KEPT_QUOTES, /* COPY would drop them. */
    REPAIR_ALIGNMENT,
    /* Of values. */
    REPAIR_NULL_INTEGER,
    REPAIR_NULL_OTHER,
    REPAIR_ZERO_FRACTION,
    REPAIR_GROUPS,
    REPAIR_DECIMAL_COMMA,
    REPAIR_TYPESET,
    REPAIR_DATE,
    REPAIR_KINDS
} repair_kind;

typedef struct {
    uint64_t rows, bad_rows;
    uint64_t bare_rows; /* Good rows of nothing but delimiters. */
    uint64_t big_rows;  /* Rows that were written, but are too big for a table. */
    uint64_t lines, copy_lines;
    uint64_t repairs[REPAIR_KINDS];
    column_tally *columns;
    clues clues;
    bool needs_exact_pass; /* A survey met rows that COPY may refuse, or read otherwise. */
    size_t last_row_len;
    char last_row[248]; /* Its start. */
    enum { DATA_GOES_ON, DATA_HAS_END_MARKER, DATA_IS_UNREADABLE } end;
    uint64_t end_offset; /* After the end marker, or before the row that cannot be read. */
} tally;

/* Where a bad row is, and how much of its piece's output comes before it. */
typedef struct {
    uint64_t line;
    size_t output_len;
} bad_row_mark;

/* Its line numbers count from the piece's start. */
typedef struct {
    tally tally;
    text findings; /* Of the first bad rows, and of one that cannot be read. */
    text output;   /* These three are for clean. */
    text rejects;
    text marks; /* A bad_row_mark for each bad row. */
} piece_result;

tally tally_new(size_t width);
void tally_merge(tally *t, const tally *more, size_t width);

void result_clear(piece_result *r, size_t width);
/* Frees the buffers, but not the tally's columns. */
void result_shrink(piece_result *r);

/* ---- finding.c: a bad row, as it is kept until it is reported ---- */

enum { MAX_STORED_SIZE = 8160 }; /* A row must fit in one of PostgreSQL's pages. */

/* Faults that only the table shows, beside those of pgint_cause. */
enum { CAUSE_NULL_VALUE = 100, CAUSE_TOO_BIG };

typedef struct {
    int cause;
    pgint_row row;
    int32_t column; /* -1 unless one value is at fault. */
    span value;
    size_t fields_found;
    size_t stored_size;    /* For CAUSE_TOO_BIG. */
    const char *copy_hint; /* PostgreSQL's, or null. */

    /* Recording fills these in. */
    const char *sqlstate;
    span message;
} finding;

finding finding_of(const pgint_error *error);
finding bad_row(int cause, const pgint_row *row);

/* Appends it and all that it points to. `error` is null for a fault that no reader has found. */
void record_finding(text *records, const table *t, finding f, const pgint_error *error);
/* Takes the first one off `records`. */
finding take_finding(span *records);

#endif
