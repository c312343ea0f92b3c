/* The steps of layout_detect that have files of their own. */
#ifndef PGINT_CLI_DETECT_H
#define PGINT_CLI_DETECT_H

#include "layout.h"
#include "sample.h"

/* The delimiter, the format, and how many columns there are. Leaves the sample listed. */
void detect_form(layout *l, sample *s);

/* Whether the line has a field for each column, and nothing after those but delimiters. */
bool line_fits(const layout *l, const line *row);

/* Indices of lines. */
typedef struct {
    size_t header; /* SIZE_MAX if there is none. */
    size_t first_row;
} preamble;

/* Tells titles and the header from data, and fills in what the layout says of them. */
preamble detect_preamble(layout *l, const sample *s, splitter *fields);

#endif
