/*
 * Fields: where one ends, and what it means. Both the plain and the fast path decode through here.
 * The rules are those of CopyReadAttributesText and CopyReadAttributesCSV (copyfromparse.c).
 */
#ifndef PGINT_READER_FIELD_H
#define PGINT_READER_FIELD_H

#include "fault.h"
#include "format.h"

/* The length of the first field of text[0..len): up to a delimiter or the end of its row. */
size_t pgint_raw_len(const dialect *d, const char *text, size_t len);

/*
 * Decodes raw[0..len) into `to`, which has room for len bytes, and describes it in *field.
 * `flags` are the column's. On a fault, fills its cause and value and returns false.
 */
bool pgint_decode_raw(const format *f, pgint_type flags, const char *raw, size_t len, char *to,
                      pgint_field *field, fault *why);

/* Escapes can produce a NUL or invalid UTF-8, so the decoded text needs its own check. */
bool pgint_check_decoded(const dialect *d, const char *text, size_t len, fault *why);

/* Private flags for pgint_decode_raw, in addition to the public column flags. */
enum {
    SURPLUS_FIELD = 1 << 29, /* The field is past the last column, so it cannot be a DEFAULT. */
    /* In a header, the DEFAULT marker is an ordinary name, unless the column has no default. */
    HEADER_FIELD = 1 << 30
};

#endif
