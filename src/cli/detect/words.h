/* Whether a line of the sample is data or words, going by what its columns mostly hold. */
#ifndef PGINT_CLI_WORDS_H
#define PGINT_CLI_WORDS_H

#include "steps.h"

typedef enum {
    BARE,    /* Or a ruler. */
    DATA,    /* It fits, and has a number or a date where one belongs. */
    WORDS,   /* It fits, and has only words there. */
    UNKNOWN, /* It fits, and has nothing there. */
    MISFIT_WITH_NUMBER,
    MISFIT
} line_kind;

typedef struct {
    plan *plan;
    const sample *sample;
    splitter *splitter;
    shape_set *expected; /* For each column. None for text, and a word for the like of 1/2/2024. */
    bool any_expected;
} line_judge;

/* Its `expected` is to be freed. */
line_judge line_judge_open(plan *p, const sample *s, splitter *fields);

row_fields fields_of(const line_judge *v, size_t index);
line_kind kind_of(const line_judge *v, size_t index);
size_t count_filled(const line_judge *v, size_t index);

/* Whether it could name its columns 2019, 2020, 2021, or 0, 1, 2. */
bool may_be_numbered_header(const line_judge *v, size_t index);
/* Whether its words among numbers, such as - or unknown, stand for values rather than name them. */
bool has_only_placeholders(const line_judge *v, size_t index);
/* Whether it reads like Alice,absent above Bob,3: as the rows do, but for a remark. */
bool is_styled_as_row(const line_judge *v, size_t index);
/* In a table of nothing but text: whether it reads like name, city, and not like its rows. */
bool sounds_like_header(const line_judge *v, size_t index);

#endif
