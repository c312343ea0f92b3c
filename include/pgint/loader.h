/*
 * What a loader needs beside the reader, so that it never has to know COPY's quotes, escapes or
 * messages itself: to look at a header before it knows the columns, to repair a rejected row, or to
 * feed many threads. Nothing here allocates.
 *
 * The calls that take options need no reader. They use only the flags, the delimiter, the quote,
 * the escape and the markers, and do not check them as pgint_reader_new does.
 */
#ifndef PGINT_LOADER_H
#define PGINT_LOADER_H

#include <pgint/reader.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Fields ---- */

/*
 * The length of the raw field that starts s[0..len). If that is less than len, the byte after the
 * field is the delimiter, or a CR or LF that ends the row. A quote that is never closed takes the
 * rest of s. Nothing is validated: not the style of line end, the encoding or an end marker. Quotes
 * are COPY's, even under PGINT_STRICT_QUOTES. (If the quote is itself a CR or LF, or under
 * PGINT_LAX_END_MARKER, give only the row's content.)
 */
PGINT_API size_t pgint_field_len(const pgint_options *options, const char *s, size_t len);

/*
 * Decodes the raw field raw[0..len) into `to`, which has room for len + 1 bytes and does not
 * overlap it, and describes it in *field. `column` is the column's element of pgint_options.types,
 * of which only the flags count, or 0.
 *
 * PGINT_ERR_FORMAT    A quote is not closed, or this is the DEFAULT marker under PGINT_NO_DEFAULT.
 * PGINT_ERR_ENCODING  Escapes give a zero byte, or bad UTF-8 under PGINT_CHECK_UTF8.
 *
 * After an error *field is a NULL. The raw bytes are not checked: pgint_utf8_len does that.
 */
PGINT_API pgint_status pgint_decode_field(const pgint_options *options, pgint_type column,
                                          const char *raw, size_t len, char *to,
                                          pgint_field *field);

/*
 * PostgreSQL's English message (22P04) for a row of `found` fields; empty if that is column_count.
 * This call also uses options->names. Truncates, terminates and counts like snprintf.
 */
PGINT_API size_t pgint_field_count_message(char *buf, size_t cap, const pgint_options *options,
                                           size_t found);

/* How many bytes at the start of s[0..len) a UTF8 server accepts: whole characters, and no NUL. */
PGINT_API size_t pgint_utf8_len(const char *s, size_t len);

/* ---- Positions ---- */

/*
 * Moves *pos past s[0..len): whole lines that you have dealt with yourself, such as a title. Each
 * counts as a line for an editor and for PostgreSQL. If the style of line end (LF, CRLF or CR) is
 * not yet known, the first line end in s sets it.
 */
PGINT_API void pgint_skip_lines(pgint_position *pos, const char *s, size_t len);

/*
 * A faster pgint_reader_split, for workers that count their own lines. It seldom has to look at
 * more than the last row and the quotes, so one thread can feed many more workers. It differs in
 * three ways:
 *
 *   - pos->lines and pos->copy_lines stay as they are. Add up what the workers' readers count.
 *   - The cut may not be the last possible one in buf.
 *   - It may pass over an end marker or a row that is too long. The piece's reader then meets it,
 *     and you discard the pieces that follow.
 */
PGINT_API pgint_status pgint_reader_cut(const pgint_reader *reader, const char *buf, size_t len,
                                        pgint_position *pos, size_t *used);

#ifdef __cplusplus
}
#endif

#endif
