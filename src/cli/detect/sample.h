/* The head of the input, from which a plan is guessed. */
#ifndef PGINT_CLI_SAMPLE_H
#define PGINT_CLI_SAMPLE_H

#include "../base/settings.h"
#include "../io/source.h"
#include "../rows/line.h"

typedef struct {
    const char *file; /* As messages name it. */
    encoding encoding;
    const char *unread_encoding; /* UTF-16 or the like, that is to be read as UTF-8. */

    span bytes; /* As UTF-8. */
    text store;
    bool is_whole;    /* It is all of the input. */
    bool is_at_limit; /* It is long, and more of the input would show no more rows. */
    bool has_bom;
    char sep;    /* What a first line of `sep=;` names, or 0. */
    size_t body; /* The offset after the BOM, the sep= line and the lines of --skip. */

    /* The first whole rows from there on, as sample_list last split them. */
    line *lines;
    size_t line_count;
    bool has_end_marker;
} sample;

/* Also tells the source its encoding. Exits if the input is no text. */
sample sample_take(source *in, const settings *s);
void sample_list(sample *s, const pgint_options *o, bool loosely);
void sample_free(sample *s);

/* Whether the line can tell anything of the table's form: it is no comment, ruler or blank. */
bool may_be_table_row(const line *row);
/* Of the line with this index, or of what follows the last. */
size_t offset_of_line(const sample *s, size_t index);
/* As an editor numbers it. */
size_t number_of_line(const sample *s, size_t index);

#endif
