/*
 * COPY text or CSV bytes to columnar batches, exactly as PostgreSQL 18 reads them. The input is
 * UTF-8, or another encoding whose multibyte characters hold no ASCII bytes.
 *
 *     do {
 *         len = fread(buf, 1, sizeof buf, file);
 *         for (at = 0; (status = pgint_reader_read(reader, buf + at, len - at, len == 0, &used,
 *                                                  &batch)) == PGINT_OK; at += used)
 *             consume(batch);
 *     } while (status == PGINT_MORE);
 *     if (status != PGINT_END)
 *         report(pgint_reader_error(reader));
 *
 * A struct marked "may grow" may get more fields in a later version, and belongs to the reader. Use
 * it through the pointer you were given, and never copy or index it.
 */
#ifndef PGINT_READER_H
#define PGINT_READER_H

#include <pgint/typed.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Options ---- */

/* Bits of pgint_options.flags. */
enum {
    PGINT_CSV = 1 << 0,             /* FORMAT csv rather than text. */
    PGINT_HEADER = 1 << 1,          /* HEADER true. */
    PGINT_HEADER_MATCH = 1 << 2,    /* HEADER match; needs names. */
    PGINT_ON_ERROR_IGNORE = 1 << 3, /* A bad value rejects its row; all else stays fatal. */
    PGINT_CHECK_UTF8 = 1 << 4,      /* Validate as a UTF8 server does. A NUL is bad in any case. */
    /* Beyond PostgreSQL: FORMAT and ENCODING errors too reject just their row. A header that does
     * not match stays fatal. Implies PGINT_ON_ERROR_IGNORE. */
    PGINT_REJECT_MALFORMED = 1 << 5,
    PGINT_KEEP_ROWS = 1 << 6, /* Fill pgint_batch.rows. */
    /* The end marker as PostgreSQL 16 and 17 read it from a file. In CSV too, \. on a line of its
     * own ends the data. In text it may also follow a row's data, and is then part of its line end.
     */
    PGINT_LAX_END_MARKER = 1 << 7,
    /*
     * Beyond PostgreSQL, and CSV only: a quote may open only at the start of a field, and close
     * only at its end. Without this flag, as in COPY, the quote in `5" nail` opens a quoted
     * section, which swallows the rows after it.
     */
    PGINT_STRICT_QUOTES = 1 << 8,
    PGINT_INFER_ONLY = 1 << 9, /* Deliver no batch: only infer the types. */
    /* Beyond PostgreSQL: an array may also be written as in JSON and Python: [1, 2, null]. */
    PGINT_SQUARE_BRACKETS = 1 << 10
};

/* Zero or null means the default. Grows only at the end. */
typedef struct pgint_options {
    size_t size;                /* sizeof(pgint_options). */
    size_t column_count;        /* At least 1. */
    const pgint_type *types;    /* One for each field, in file order. Or give sql_types. */
    const char *const *names;   /* For HEADER match, messages and Arrow. Default: c1, c2, ... */
    const char *delimiter;      /* Default: a tab in text, a comma in CSV. */
    const char *quote;          /* CSV only. Default: a double quote. */
    const char *escape;         /* CSV only. Default: the quote. */
    const char *null_marker;    /* Default: \N in text, the empty string in CSV. */
    const char *default_marker; /* Default: none. */
    size_t max_row_bytes;       /* With its line end. Default: 64 MiB. At most 1 GiB. */
    size_t batch_bytes;         /* Rough memory target of a batch. The default may change. */
    uint64_t reject_limit;      /* REJECT_LIMIT, counting every rejected row. Default: none. */
    uint64_t flags;
    /*
     * One for each field, converted as by pgint_column_convert or pgint_column_array. Implies
     * PGINT_CHECK_UTF8. For varchar(n) and char(n), spaces after the n-th character are cut, and
     * text is never padded.
     *
     * If `types` is given too, PGINT_SKIP (0) there skips the field. Of its other elements only the
     * flags are used, so write PGINT_BYTES for a field that has no flags.
     */
    const pgint_sql_type *sql_types;
    pgint_date_style date_style; /* For sql_types. */
    /* Beyond PostgreSQL: more spellings of NULL, such as NA, for the columns that have the flag
     * PGINT_NULL_WORDS. They count in quotes too. The list ends with a null pointer. */
    const char *const *null_words;
} pgint_options;

/* ---- Rows and errors ---- */

/* A row as it stood in the input. Never grows. */
typedef struct pgint_row {
    const char *bytes;  /* Raw, as a reject file needs them. Not terminated. */
    size_t len;         /* With the line end. */
    size_t content_len; /* Without it: what PostgreSQL quotes in a CONTEXT line. */
    uint64_t offset;    /* Of its first byte in the input. */
    uint64_t line;      /* Where an editor shows its start, from 1. */
    uint64_t copy_line; /* As in PostgreSQL's CONTEXT line. */
} pgint_row;

typedef enum pgint_field_kind {
    PGINT_FIELD_VALUE = 0,
    PGINT_FIELD_NULL = 1,
    PGINT_FIELD_DEFAULT = 2
} pgint_field_kind;

/* A field of a failed row. Never grows. */
typedef struct pgint_field {
    const char *text; /* Decoded and terminated; empty for a NULL or a DEFAULT. */
    size_t len;
    pgint_field_kind kind;
} pgint_field;

/* What went wrong, more finely than a status. Later versions may add values. */
typedef enum pgint_cause {
    PGINT_CAUSE_MEMORY = 1,
    PGINT_CAUSE_ROW_TOO_LONG = 2,
    /* While finding the row's end: PostgreSQL's CONTEXT line quotes nothing. */
    PGINT_CAUSE_BAD_BYTES = 3,
    PGINT_CAUSE_STRAY_LF = 4,
    PGINT_CAUSE_STRAY_CR = 5,
    PGINT_CAUSE_MARKER_NOT_ALONE = 6,
    PGINT_CAUSE_MARKER_LINE_END = 7,
    /* In the row's fields: the CONTEXT line quotes the row. */
    PGINT_CAUSE_BAD_ESCAPED_BYTES = 8,
    PGINT_CAUSE_OPEN_QUOTE = 9,
    PGINT_CAUSE_NO_DEFAULT = 10,
    PGINT_CAUSE_HEADER_COUNT = 11,
    PGINT_CAUSE_HEADER_NAME = 12,
    PGINT_CAUSE_EXTRA_DATA = 13,
    PGINT_CAUSE_MISSING_DATA = 14,
    /* In one value: the CONTEXT line names the column and quotes the value. */
    PGINT_CAUSE_BAD_INTEGER = 15,
    PGINT_CAUSE_REJECT_LIMIT = 16,
    /* While finding the row's end, under PGINT_LAX_END_MARKER: no line end follows the marker. */
    PGINT_CAUSE_MARKER_CORRUPT = 17,
    /* As BAD_INTEGER, for any other type; `status` says more. PGINT_ERR_NO_DATE_ORDER and
     * PGINT_ERR_NO_UTC_OFFSET are always fatal, since the fault is in the options, not the row. */
    PGINT_CAUSE_BAD_VALUE = 18,
    PGINT_CAUSE_STRAY_QUOTE = 19 /* While finding the row's end, under PGINT_STRICT_QUOTES. */
} pgint_cause;

/* The first fault of a row. May grow. */
typedef struct pgint_error {
    pgint_status status;
    pgint_cause cause;
    const char *sqlstate;
    const char *hint; /* PostgreSQL's HINT, or null. */
    /* From 0, for NO_DEFAULT, HEADER_NAME, MISSING_DATA, BAD_INTEGER and BAD_VALUE; else -1.
     * REJECT_LIMIT has the column, value and fields that the row's own fault would have had. */
    int32_t column;
    pgint_row row; /* Only its start if it is too long, and no bytes after MEMORY. */
    /* The decoded field at fault, or the bytes that an ENCODING message lists; else null. */
    const char *value;
    size_t value_len;
    /* The row's fields, up to the number of columns, for the causes HEADER_COUNT to REJECT_LIMIT
     * and BAD_VALUE; else none. */
    const pgint_field *fields;
    size_t field_count;
    size_t fields_found; /* Counting surplus ones too. */
    size_t rows_before;  /* For a reject: how many of its batch's rows precede it. */
} pgint_error;

/* PostgreSQL's English message for an error. Truncates, terminates and counts like snprintf. */
PGINT_API size_t pgint_error_message(char *buf, size_t cap, const pgint_error *error);

/* ---- Batches (row i of a bitmap is bit i % 8 of byte i / 8) ---- */

/* One column of a batch, in Arrow's layout. A NULL or a DEFAULT is 0, or empty. May grow. */
typedef struct pgint_vector {
    /* As the type's column call stores them. For text and arrays, all the bytes or elements. */
    const void *values;
    const int32_t *offsets;    /* Text and arrays: row i is values[offsets[i]..offsets[i + 1]). */
    const uint8_t *valid;      /* Clear for a NULL or a DEFAULT. Null if there are none. */
    const uint8_t *is_default; /* Set for a DEFAULT. Null if there are none. */
    const uint8_t *element_valid; /* Arrays: clear for a NULL element. Null if there are none. */
} pgint_vector;

/* Describes a BYTES vector of `rows` rows for the column calls. A DEFAULT becomes a NULL. */
PGINT_API pgint_strings pgint_strings_from_vector(const pgint_vector *vector, size_t rows);
/* The same for `count` rows from `first`. */
PGINT_API pgint_strings pgint_strings_from_rows(const pgint_vector *vector, size_t first,
                                                size_t count);

/* A batch and its data last until the reader's next read, flush, reset or free. May grow. */
typedef struct pgint_batch {
    size_t row_count;                   /* Accepted rows, in input order. May be 0. */
    const pgint_vector *const *columns; /* column_count of them; null for PGINT_SKIP. */
    const pgint_row *rows;              /* row_count of them under PGINT_KEEP_ROWS; else null. */
    size_t reject_count;
    const pgint_error *const *rejects; /* Every rejected row, in input order. */
} pgint_batch;

/* ---- Reading ---- */

typedef struct pgint_reader pgint_reader;

/*
 * Copies all it needs from options. Options that COPY refuses give PGINT_ERR_USAGE or
 * PGINT_ERR_UNSUPPORTED, whichever has PostgreSQL's SQLSTATE. On any error *out is null and
 * why[0..why_cap) gets the message, terminated; 128 bytes are always enough. why may be null if
 * why_cap is 0.
 */
PGINT_API pgint_status pgint_reader_new(const pgint_options *options, pgint_reader **out, char *why,
                                        size_t why_cap);

/*
 * The same for options without sql_types. A static program that calls only this one links no code
 * for the other types. The macro below picks it wherever the compiler can see that sql_types is
 * null.
 */
PGINT_API pgint_status pgint_reader_new_untyped(const pgint_options *options, pgint_reader **out,
                                                char *why, size_t why_cap);

#if defined(__GNUC__) && defined(__OPTIMIZE__)
static __inline__ __attribute__((always_inline)) pgint_status
pgint_reader_new_inline(const pgint_options *options, pgint_reader **out, char *why,
                        size_t why_cap) {
    const int is_untyped = options && options->size == sizeof *options && !options->sql_types;
    return __builtin_constant_p(is_untyped) && is_untyped
               ? pgint_reader_new_untyped(options, out, why, why_cap)
               : pgint_reader_new(options, out, why, why_cap);
}
#define pgint_reader_new(...) pgint_reader_new_inline(__VA_ARGS__)
#endif

/* Accepts null. */
PGINT_API void pgint_reader_free(pgint_reader *reader);

/*
 * Feeds buf[0..len), with `last` nonzero if nothing follows it. Cut the input anywhere: rows and
 * errors never depend on the cuts, though where a batch ends may. *used gets the bytes taken.
 *
 * PGINT_OK    *batch is ready. Call again with the bytes after *used, even if there are none.
 * PGINT_MORE  All of buf was taken. Call again with what follows it.
 * PGINT_END   The data has ended, with the input or at an end marker, and every row is delivered.
 * PGINT_WIDENED  Only with PGINT_SQL_INFER, and in place of END or an error: a late value did not
 * fit its column. Drop every batch, reset, and feed the same input again. It will now fit.
 * otherwise   A fatal error. The rows before it have been delivered.
 *
 * *batch is null unless the status is PGINT_OK. END and errors repeat until a reset.
 */
PGINT_API pgint_status pgint_reader_read(pgint_reader *reader, const char *buf, size_t len,
                                         int last, size_t *used, const pgint_batch **batch);

/* Ends the batch early, for input that trickles in. Null if no row or reject is waiting. */
PGINT_API const pgint_batch *pgint_reader_flush(pgint_reader *reader);

/*
 * The type of each column, or null if the reader has no sql_types. An inferred type describes the
 * batches delivered so far, and is text before the first read. After WIDENED or END it is final.
 */
PGINT_API const pgint_sql_type *pgint_reader_types(const pgint_reader *reader);

/* The fatal error, once read has returned it; else null. Lasts until reset or free. */
PGINT_API const pgint_error *pgint_reader_error(const pgint_reader *reader);

/* ---- Reading in parallel ---- */

/*
 * The start of a row. All zero is the start of the input. Never grows.
 *
 * If you know where a row starts by other means, you may make its position yourself. The reader
 * continues counting from whatever numbers you give. Copy `state` from any position after the
 * input's first row, or give 0 to let the next row set the style of line end, as a first row does.
 */
typedef struct pgint_position {
    uint64_t offset;     /* Bytes before it. */
    uint64_t lines;      /* Lines before it, as an editor counts. */
    uint64_t copy_lines; /* The same, as PostgreSQL counts. */
    uint64_t state;      /* Opaque, and not for storing across versions. */
} pgint_position;

/* After the last row read: at PGINT_END, where the data ended. */
PGINT_API pgint_position pgint_reader_position(const pgint_reader *reader);

/*
 * Finds the last safe place to cut buf[0..len), which starts at *pos, and advances *pos there, by
 * *used bytes. It parses nothing and leaves the reader alone, so threads may share one for this.
 * Reset a reader to each cut and give it its piece with `last` set: together, those readers yield
 * the same rows, errors and line numbers as one serial read. What is left at the end of the input
 * is the final piece.
 *
 * PGINT_OK         A cut was found.
 * PGINT_MORE       There is none yet: call again with a longer buf (doubling keeps this linear).
 * PGINT_END        The piece ends with the end marker, and what follows is not data.
 * PGINT_ERR_LIMIT  A row is too long. Read buf as the final piece to get the error.
 */
PGINT_API pgint_status pgint_reader_split(const pgint_reader *reader, const char *buf, size_t len,
                                          pgint_position *pos, size_t *used);

/*
 * Starts afresh at pos (null: the start of the input), keeping options, inferred types and memory.
 * A header is expected only at offset 0, and the count toward reject_limit starts again.
 */
PGINT_API void pgint_reader_reset(pgint_reader *reader, const pgint_position *pos);

#ifdef __cplusplus
}
#endif

#endif
