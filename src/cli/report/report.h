/* What the user is told of a file. */
#ifndef PGINT_CLI_REPORT_H
#define PGINT_CLI_REPORT_H

#include "../run/finding.h"
#include "../run/harvest.h"

/* On stderr: the lines that are dropped, and the flags that were guessed. */
void say_plan(const plan *p);
/* Exits if the survey shows that COPY would load something else than the file means. */
void refuse_to_garble(const plan *p, const tally *survey);
/* Those that are known once the file is read, which this finishes. */
void add_warnings(text *warnings, const plan *p, source *in, const tally *survey,
                  const tally *total);

/* Names the likely cause, if there is one. */
void add_hint(text *hint, const plan *p, const finding *f);

/* As file:line: column: message, with the hint on a line below. */
void describe_finding(text *out, const plan *p, const finding *f);
void describe_finding_in_json(text *out, const plan *p, const finding *f);

/* All that check prints after its findings. `warnings` are as `warn` keeps them. */
void add_verdict(text *out, const plan *p, const tally *total, span warnings);
/* CREATE TABLE and \copy, safe both to run and to show. */
void add_statements(text *out, const plan *p, const summary *summaries);
/* The same for what clean has written. */
void add_statements_for_output(text *out, const plan *p);

/* The JSON object before its errors, and after them. */
void add_json_head(text *out, const plan *p, const tally *total);
void add_json_tail(text *out, bool has_errors, span warnings);

#endif
