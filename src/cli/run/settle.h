/* From a guess to a plan that holds for the whole file. */
#ifndef PGINT_CLI_SETTLE_H
#define PGINT_CLI_SETTLE_H

#include "harvest.h"

typedef struct {
    plan plan;
    tally survey;         /* Of the last survey. Its summaries are null if there was none. */
    bool survey_is_check; /* Reading by the plan would give the same tally. */
} settlement;

/* Whether the input may have to be read more than once. */
bool needs_survey(const settings *s);

/* Surveys the file, again whenever it contradicts the plan. Exits if no plan fits. */
settlement settle(const settings *s, source *in);

#endif
