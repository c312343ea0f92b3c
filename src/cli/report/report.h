/* What the user is told of a file. */
#ifndef PGINT_CLI_REPORT_H
#define PGINT_CLI_REPORT_H

#include "../detect/plan.h"
#include "../run/tally.h"

/* ---- account.c, on stderr ---- */

/* The lines that are dropped, and what was guessed. */
void say_plan(const plan *p, const settings *given);
void say_repairs(const plan *p, const tally *total);

/* ---- warnings.c, which adds to the plan's ---- */

/* Those that are known once the file is read. It reads on, to see what follows an end marker. */
void add_warnings(plan *p, source *in, const tally *survey, const tally *total);
void warn_of_encoding(plan *p);
/* For integers whose groups clean has joined. Exits if the file shows that to be wrong. */
void check_joined_groups(plan *p, const tally *total);
/* Exits if the survey shows that COPY would load something other than the file means. */
void refuse_to_garble(const plan *p, const tally *survey);

/* ---- hint.c ---- */

/* Names the likely cause of a bad row, if there is one. */
void add_hint(text *hint, const plan *p, const finding *f);

/* ---- readable.c and json.c ---- */

/* As file:line: column: message, with the hint on a line below. */
void describe_finding(text *out, const plan *p, const finding *f);
/* What check prints between its findings and its statements. */
void add_verdict(text *out, const plan *p, const tally *total, uint64_t shown_count);

void describe_finding_in_json(text *out, const plan *p, const finding *f);
/* The JSON object before its errors, and after them. */
void add_json_head(text *out, const table *t, const tally *total);
void add_json_tail(text *out, bool has_errors, span warnings);

/* ---- sql.c ---- */

/* CREATE TABLE and \copy, safe both to run and to show. */
void add_statements(text *out, const plan *p, const char *path, bool matches_header,
                    const tally *total);
/* The same for what clean has written. */
void add_statements_for_output(text *out, const table *t, const char *path);

#endif
