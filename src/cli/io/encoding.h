/* Other encodings to UTF-8 and back. */
#ifndef PGINT_CLI_ENCODING_H
#define PGINT_CLI_ENCODING_H

#include "../base/text.h"

#include <iconv.h>

typedef struct {
    const char *name;          /* iconv's. Null for UTF-8, which needs no converting. */
    const char *postgres_name; /* Null if COPY cannot read it. */
    size_t unit;               /* The bytes of a code unit. */
    bool converts_singly;   /* Otherwise iconv would join accents, or make a yen of a backslash. */
    const char *difference; /* How iconv still differs from PostgreSQL, or null. */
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
/*
 * How much of `original` holds as many line ends as `converted` does. In COPY's encodings they are
 * the same bytes, and that finds a row's own, which converting back would not: SJIS has two
 * spellings for some characters.
 */
size_t original_len(span original, span converted);
/* The byte that the first stand-in in s stands in for, or -1. */
int first_undecoded_byte(span s);

#endif
