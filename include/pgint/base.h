/* What every layer of pgint shares: statuses, types, the version and the kernel. */
#ifndef PGINT_BASE_H
#define PGINT_BASE_H

#include <stddef.h>
#include <stdint.h>

/* Set by the build when it exports symbols; empty for callers and for vendored copies. */
#ifndef PGINT_API
#define PGINT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* major * 10000 + minor * 100 + patch, of this header. */
#define PGINT_VERSION 300

/* PGINT_VERSION of the library in use. */
PGINT_API int pgint_version(void);

/*
 * The kernel in use: "scalar", "sse41", "avx2", "avx512" or "neon"; later versions may add others.
 * It is chosen once, at first use, as the best that this CPU supports, unless the environment
 * variable PGINT_KERNEL names another supported one.
 */
PGINT_API const char *pgint_kernel(void);

/* Always fits in a byte. Later versions may add values: treat those you do not know as errors. */
typedef enum pgint_status {
    PGINT_OK = 0,
    PGINT_MORE = 1,             /* Not an error: the reader needs more input. */
    PGINT_END = 2,              /* Not an error: the data has ended. */
    PGINT_ERR_SYNTAX = 3,       /* 22P02: not a value of the type. */
    PGINT_ERR_RANGE = 4,        /* 22003: does not fit the type. */
    PGINT_ERR_FORMAT = 5,       /* 22P04: bad field count, quoting, line end or header. */
    PGINT_ERR_ENCODING = 6,     /* 22021: a zero byte, or bad UTF-8 under PGINT_CHECK_UTF8. */
    PGINT_ERR_LIMIT = 7,        /* 54000: a row or a vector is too long. */
    PGINT_ERR_MEMORY = 8,       /* 53200: allocation failed. */
    PGINT_ERR_USAGE = 9,        /* 22023: bad options or offsets, or a call out of order. */
    PGINT_ERR_UNSUPPORTED = 10, /* 0A000: some of COPY's refusals, and unusual arrays. */

    /* Only for the types of pgint/typed.h. */
    PGINT_UNDECIDED = 16,           /* Not an error: only a server can judge or hold it. */
    PGINT_LOCAL_TIME = 17,          /* Not an error: a timestamptz that needs a time zone. */
    PGINT_ERR_DATETIME_SYNTAX = 18, /* 22007: not a date or a time. */
    PGINT_ERR_DATETIME_RANGE = 19,  /* 22008: no such day, or no such time of day. */
    PGINT_ERR_ZONE_RANGE = 20,      /* 22009: no such offset from UTC. */
    PGINT_ERR_TOO_LONG = 21,        /* 22001: more than varchar(n) or char(n) holds. */

    /* pgint's own errors, from pgint_column_convert and the reader, which have no server to ask. */
    PGINT_ERR_NO_DATE_ORDER = 22, /* 22007: a date like 01/02/2026, and no date_order. */
    PGINT_ERR_NO_UTC_OFFSET = 23, /* 22007: a timestamptz with no zone, and no utc_offset. */
    PGINT_ERR_UNKNOWN_FORM = 24,  /* 22007: junk, or what only a server reads, such as "today". */
    PGINT_ERR_NO_ROOM = 25,       /* 22003: a good value that Arrow's type cannot hold. */

    PGINT_WIDENED = 26, /* Not an error: an inferred type has changed, so read again. */
    PGINT_ERR_DATA = 27 /* 22000: a vector has a NaN, an infinity, or the wrong dimensions. */
} pgint_status;

/* The five-character SQLSTATE, as a static string; "00000" for a status that is not an error. */
PGINT_API const char *pgint_sqlstate(pgint_status status);

/* What a field holds. An integer type's value is its size in bytes. */
typedef uint32_t pgint_type;
enum {
    PGINT_SKIP = 0,  /* Counted, but neither parsed nor stored. */
    PGINT_BYTES = 1, /* Unquoted and unescaped, otherwise untouched. */
    PGINT_I16 = 2,   /* smallint */
    PGINT_I32 = 4,   /* integer */
    PGINT_I64 = 8,   /* bigint */

    /* Bits to OR into an element of pgint_options.types. They are in this enum because C++ does
     * not allow mixing two enums. */
    PGINT_FORCE_NULL = 1 << 16,     /* CSV only. */
    PGINT_FORCE_NOT_NULL = 1 << 17, /* CSV only. */
    PGINT_NO_DEFAULT = 1 << 18,     /* The column has no default: the marker is an error in it. */
    PGINT_NULL_WORDS = 1 << 19      /* The options' null_words are NULL in this column. */
};

#ifdef __cplusplus
}
#endif

#endif
