/* A reader's options: checked as COPY checks them, with the defaults filled in. */
#ifndef PGINT_READER_FORMAT_H
#define PGINT_READER_FORMAT_H

#include <pgint/reader.h>

#include "../base/message.h"
#include "../kernel/row_table.h"

/* A column's pgint_type says how it is stored. These private values extend the public ones. */
enum {
    /* Any type but integers, text and lists is OTHER_TYPE plus the size of a value in bytes. */
    OTHER_TYPE = 1 << 8,
    BITMAP_TYPE = OTHER_TYPE + 0,
    LIST_TYPE = 1 << 9, /* Plus the size of an element. */
    TYPE_MASK = 0xFFFF,
    COLUMN_FLAGS = PGINT_FORCE_NULL | PGINT_FORCE_NOT_NULL | PGINT_NO_DEFAULT | PGINT_NULL_WORDS,
    NEEDS_TYPED_STEPS = 1 << 27, /* See typed.h. */
    IS_INFERRED = 1 << 28
};

typedef struct typed_steps typed_steps;
typedef struct typed_columns typed_columns;

/* A NULL or DEFAULT string. If there is none, `len` is SIZE_MAX, which matches no field. */
typedef struct {
    const char *text;
    size_t len;
} marker;

typedef struct {
    dialect dialect;
    uint64_t flags;
    size_t column_count;
    pgint_type *types; /* With their flags. */
    const char *const *names;
    marker null_marker;
    marker default_marker;
    const char *const *null_words; /* Ends with a null pointer. */
    size_t max_row_bytes;
    size_t batch_bytes;
    uint64_t reject_limit;
    pgint_type integer_widths; /* The OR of the integer columns' types. */
    bool has_only_integers;
    /*
     * The fast path can be used: no delimiter, quote or escape byte has a second role, such as a
     * digit, that only the plain path can tell apart.
     */
    bool indexable;
    /* The NULL or DEFAULT marker looks like an integer, so a kernel could accept it as one. */
    bool numeric_markers;
    bool null_has_escape;
    bool has_typed_null_word; /* A typed kernel could take one of null_words for a value. */
    bool ends_run[256];       /* The bytes that the scan for a row's end must stop at. */
    bool infers;
    /* These are null without sql_types. */
    const typed_steps *typed_steps;
    typed_columns *typed;
    const pgint_sql_type *sql_types;
    void *storage; /* Holds the names, the markers and `types`. */
} format;

/*
 * Columns that have sql_types start as BYTES, until typed.c sets their types. *whole gets a full
 * copy of the options, with zeros for fields that the caller's older struct lacks. On failure,
 * explains in `why` and leaves nothing to free.
 */
pgint_status pgint_format_init(format *f, const pgint_options *options, pgint_options *whole,
                               message *why);
/*
 * Sets integer_widths and has_only_integers, once `types` is complete. They matter only if every
 * column is a declared integer, so inference need not update them.
 */
void pgint_format_sum_up_types(format *f);
void pgint_format_free(format *f);

/* These two fill in COPY's defaults. */
ALWAYS_INLINE dialect dialect_of(const pgint_options *o) {
    const bool csv = o->flags & PGINT_CSV;
    const char quote = (char)(!csv ? '\0' : o->quote ? o->quote[0] : '"');
    return (dialect){.delimiter = (char)(o->delimiter ? o->delimiter[0]
                                         : csv        ? ','
                                                      : '\t'),
                     .quote = quote,
                     .escape = (char)(!csv        ? '\\'
                                      : o->escape ? o->escape[0]
                                                  : quote),
                     .csv = csv,
                     .check_utf8 = o->flags & PGINT_CHECK_UTF8,
                     .strict_quotes = csv && o->flags & PGINT_STRICT_QUOTES};
}

ALWAYS_INLINE const char *null_marker_of(const pgint_options *o) {
    return o->null_marker ? o->null_marker : o->flags & PGINT_CSV ? "" : "\\N";
}

/* A column that has no name is c1, c2, ... */
static inline void write_column_name(message *m, const char *const *names, size_t column) {
    message_text(m, names ? names[column] : "c");
    if (!names)
        message_number(m, column + 1);
}

ALWAYS_INLINE pgint_type column_type(const format *f, size_t column) {
    return f->types[column] & TYPE_MASK;
}

/* Arrays and vectors are both stored as Arrow's lists. */
ALWAYS_INLINE bool is_list(pgint_type type) {
    return type & LIST_TYPE;
}

/* The n of a column of vector(n), or 0. Every row has that many elements, even a NULL. */
ALWAYS_INLINE size_t fixed_list_len(const format *f, size_t column) {
    return is_list(column_type(f, column)) && f->sql_types[column].oid == PGINT_SQL_VECTOR
               ? (size_t)f->sql_types[column].precision
               : 0;
}

/* Text and lists are stored alike: as bytes or elements end to end, with an offset for each row. */
ALWAYS_INLINE bool has_offsets(pgint_type type) {
    return type == PGINT_BYTES || is_list(type);
}

/* The size in bytes of a value or, with offsets, of an element. */
ALWAYS_INLINE size_t stored_size(pgint_type type) {
    return type % OTHER_TYPE;
}

ALWAYS_INLINE bool is_marker(marker m, const char *text, size_t len) {
    if (len != m.len)
        return false;
    for (size_t i = 0; i < len; i++)
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): an absent marker matches no length.
        if (text[i] != m.text[i])
            return false;
    return true;
}

/* `flags` are a column's. */
ALWAYS_INLINE bool is_null_word(const char *const *words, pgint_type flags, const char *text,
                                size_t len) {
    for (; flags & PGINT_NULL_WORDS && words && *words; words++) {
        size_t same = 0;
        while (same < len && (*words)[same] && (*words)[same] == text[same])
            same++;
        if (same == len && !(*words)[same])
            return true;
    }
    return false;
}

#endif
