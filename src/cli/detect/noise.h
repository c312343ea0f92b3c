/* Lines that programs print around a table, and what is left where files were joined. */
#ifndef PGINT_CLI_NOISE_H
#define PGINT_CLI_NOISE_H

#include "quotes.h"

#define CTRL_Z '\x1A'

/* Whether it starts with #, //, % or the like. */
bool is_comment_line(span content);
/* Such as ----+----, or |:--|--:|. */
bool is_ruler(span content, char delimiter);
/* Such as (3 rows), or 3 rows selected. */
bool is_row_count(span content);
/* Whether two lines differ at most in quotes, spaces and trailing delimiters. */
bool spell_the_same(const pgint_options *d, span a, span b);

#endif
