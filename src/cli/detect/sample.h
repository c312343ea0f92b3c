/* The head of the input, from which its form is detected. */
#ifndef PGINT_CLI_SAMPLE_H
#define PGINT_CLI_SAMPLE_H

#include "../base/settings.h"
#include "../io/source.h"
#include "line.h"

typedef struct {
    span bytes;    /* As UTF-8. Lasts until the source is read. */
    bool is_whole; /* It is all of the input. */
    bool has_bom;
    char sep;    /* What a first line of `sep=;` names, or 0. */
    size_t body; /* Where it goes on after those two. */
    text converted;

    /* The first whole rows of the body, as sample_list last saw them. */
    line *lines;
    size_t line_count;
    bool has_end_marker;
} sample;

sample sample_take(source *in, const encoding *e, const settings *s);
void sample_list(sample *s, const pgint_options *d);
void sample_free(sample *s);

/* Of the line with this index, or of what follows the last. */
size_t offset_of_line(const sample *s, size_t index);
/* As an editor numbers it. */
size_t number_of_line(const sample *s, size_t index);

#endif
