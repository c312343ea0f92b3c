/* From a guess to a plan that holds for the whole file. */
#ifndef PGINT_CLI_SURVEY_H
#define PGINT_CLI_SURVEY_H

#include "detect/plan.h"
#include "run/worker.h"

typedef struct {
    plan plan;
    tally tally;         /* Of the last survey. Its columns are null if there was none. */
    bool replaces_check; /* Every row is good, and check would find just that tally. */
} survey;

/* Reads the file as often as it contradicts the guess, or not at all. Exits if no plan fits. */
survey survey_file(const settings *s, source *in);
void survey_free(survey *s);

/* For --header-match. Returns false, and records a finding, if the header does not match. */
bool match_header(const plan *p, text *findings);

#endif
