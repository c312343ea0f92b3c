/* Noise is a line that is no row: what programs print around a table, or leave between two. */
#ifndef PGINT_CLI_NOISE_H
#define PGINT_CLI_NOISE_H

#include "table.h"

#define CTRL_Z "\x1A" /* DOS ends a file with it. */

typedef enum { NO_NOISE, NOISE_HEADER, NOISE_RULER, NOISE_COMMENT } noise;

/* For a line among the rows. A count of rows and a Markdown fence count as rulers. */
noise noise_of(const dialect *d, span content);

/* Whether it starts with #, //, % or the like. */
bool is_comment_line(span content);
/* Such as ----+----, or |:--|--:|. */
bool is_ruler(span content, char delimiter);
/* Such as (3 rows), or 3 rows selected. */
bool is_row_count(span content);
/* Whether two lines differ at most in quotes, spaces and trailing delimiters. */
bool spell_the_same(const pgint_options *o, span a, span b);

#endif
