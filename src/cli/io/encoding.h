/* Other encodings to UTF-8 and back. */
#ifndef PGINT_CLI_ENCODING_H
#define PGINT_CLI_ENCODING_H

#include "../base/text.h"

#include <iconv.h>

typedef struct {
    const char *name;          /* iconv's. Null for UTF-8, which needs no converting. */
    const char *postgres_name; /* Null if COPY cannot read it. */
    size_t unit;               /* The bytes of a code unit. */
} encoding;

/* By PostgreSQL's name or iconv's, or exits. `head` settles the byte order of UTF-16 and UTF-32. */
encoding encoding_named(const char *name, span head);
/* UTF-16 or UTF-32 if the head of the input shows it, else UTF-8. */
encoding encoding_detected(span head);

iconv_t decoder_open(const encoding *e);
/*
 * Returns how much of `raw` it took. A byte that means nothing becomes a stand-in that is bad
 * UTF-8, so that just its row fails.
 */
size_t decode(const encoding *e, iconv_t decoder, span raw, bool last, text *to);
/* Undoes decode, stand-ins too. */
void encode(const encoding *e, span decoded, text *to);
/* The byte that the first stand-in in s stands in for, or -1. */
int first_undecoded_byte(span s);

#endif
