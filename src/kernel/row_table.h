/* The loops for the reader, which find the rows and fields in a window of COPY data. */
#ifndef PGINT_KERNEL_ROW_TABLE_H
#define PGINT_KERNEL_ROW_TABLE_H

#include "field_list.h"

typedef enum { LINE_END_UNKNOWN, LINE_END_LF, LINE_END_CRLF, LINE_END_CR } line_end_style;

/* The bytes that give COPY data its structure. */
typedef struct {
    char delimiter;
    char quote;  /* CSV only. */
    char escape; /* A backslash in text. */
    bool csv;
    bool check_utf8;
    bool strict_quotes;
} dialect;

enum { INNER_ENDS_MAX = 2048 };

/*
 * The index of a window that starts with a row. It covers the first `clean` bytes: up to the first
 * NUL, bad UTF-8, line end of the wrong style, end marker, or quote that only the reader's plain
 * path can handle.
 */
typedef struct {
    /* Little-endian bitmaps of the window's length / 64 + 2 words. If they are null, `rows_len` is
     * found instead. A separator is a delimiter or a row's last byte, and a mark is a quote or an
     * escape. */
    uint64_t *separator_bits;
    uint64_t *marks;
    /* Gets the position of each CR or LF that is data, and then BEFORE_WINDOW as a terminator.
     * It must have room for INNER_ENDS_MAX entries. */
    uint16_t *inner_ends;

    size_t clean;
    size_t rows;
    size_t rows_len; /* The bytes of those rows. */
    bool any_marks;
} window_index;

/* The fields of one column in consecutive rows of a window. */
typedef struct {
    const char *text;
    size_t history;         /* Readable bytes before text. With the window, at least SPAN_REACH. */
    const uint16_t *before; /* The separator before the first field. The next one ends it. */
    size_t stride;          /* Separators in a row. */
    size_t count;
    uint32_t trim; /* 1 if a CR stands between each field and its separator. */
    char quote;    /* If not 0, a quote that ends a field is dropped, and the first byte with it. */
} field_run;

typedef struct {
    uint32_t begin, end;
} field_bounds;

/* A field's two separators are neighbours in the list, so one load fetches both. */
ALWAYS_INLINE field_bounds bounds_of_field(const uint16_t *before) {
    const unsigned end_shift = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 0 : 16;
    uint32_t pair;
    memcpy(&pair, before, sizeof pair);
    return (field_bounds){((pair >> (16 - end_shift)) + 1) & 0xFFFF, pair >> end_shift & 0xFFFF};
}

/* The most rows that `transpose` takes at once. */
enum { TILE_ROWS = 16 };

typedef struct {
    /* len is at most WINDOW_MAX, and the style is known. */
    void (*index)(const dialect *d, line_end_style style, const char *text, size_t len,
                  window_index *index);
    position_lister *list_positions;

    /* Column by column: this, then the column table's `convert`. */
    void (*measure_fields)(const field_run *run, uint32_t limit, span_block *spans);

    /* Or, where a kernel has them, all columns at once. */
    field_converter *convert_in_file_order[INTEGER_TYPES];
    /* Copies the columns in 16 bytes of each row to an array each. `rows` is rounded up to a
     * multiple of TILE_ROWS. */
    void (*transpose[INTEGER_TYPES])(const void *from, size_t stride, size_t rows,
                                     char *const to[4]);
} row_table;

DECLARE_TABLE(row);

#endif
