/* pgint check. */
#include "commands.h"

#include "io/console.h"
#include "report/report.h"
#include "run/pass.h"
#include "run/rows.h"
#include "run/settle.h"

#include <unistd.h>

enum { HELD_BYTES = 1 << 20 };

typedef struct {
    const plan *plan;
    uint64_t shown_count;
    text held;    /* In JSON the findings follow the totals, so they wait. */
    int overflow; /* A file for what was held before `held`, or -1. */
} report;

static void take_findings(void *context, const harvest *piece_read, const tally *before) {
    report *r = context;
    const settings *s = r->plan->settings;
    for (span rest = text_span(&piece_read->findings);
         rest.len && r->shown_count < s->max_errors;) {
        finding f = take_finding(&rest);
        f.row.line += before->lines;
        f.row.copy_line += before->copy_lines;
        if (s->json)
            text_put(&r->held, r->shown_count ? ",\n    " : "\n    ");
        (s->json ? describe_finding_in_json : describe_finding)(&r->held, r->plan, &f);
        r->shown_count++;
    }
    if (!s->json && r->held.len) {
        print(STDOUT_FILENO, &r->held);
    } else if (r->held.len >= HELD_BYTES) {
        r->overflow = r->overflow < 0 ? open_scratch_file() : r->overflow;
        if (r->overflow < 0 || !write_all(r->overflow, text_span(&r->held)))
            fail_io("write", "a temporary file");
        r->held.len = 0;
    }
}

static void print_held(report *r, text *out) {
    print(STDOUT_FILENO, out);
    for (off_t at = 0, got = 1; r->overflow >= 0 && got; at += got) {
        got = pread(r->overflow, text_reserve(out, HELD_BYTES), HELD_BYTES, at);
        if (got < 0)
            fail_io("read", "a temporary file");
        out->len = (size_t)got;
        print(STDOUT_FILENO, out);
    }
    print(STDOUT_FILENO, &r->held);
}

static tally read_all(report *r, source *in) {
    const plan *p = r->plan;
    harvest header = {0};
    const bool header_fails = p->settings->header_match && !match_header(p, &header.findings);
    take_findings(r, &header, &(tally){0});
    text_free(&header.findings);
    source_rewind(in);
    tally total = run_pass(
        p, in,
        (pass_goal){"checking", ROWS_ARE_SUMMED, false, p->settings->max_errors, take_findings, r});
    total.bad_rows += header_fails;
    return total;
}

int check(const settings *s) {
    source in = source_open(s->path, needs_survey(s));
    settlement settled = settle(s, &in);
    const plan *p = &settled.plan;
    say_plan(p);
    report r = {.plan = p, .overflow = -1};
    const bool reads_again = !settled.survey_is_check || s->header_match;
    tally total = reads_again ? read_all(&r, &in) : settled.survey;
    if (total.bad_rows == 0)
        refuse_to_garble(p, &settled.survey);

    text warnings = {0}, out = {0};
    text_add(&warnings, p->warnings.bytes, p->warnings.len);
    add_warnings(&warnings, p, &in, &settled.survey, &total);
    if (s->json) {
        add_json_head(&out, p, &total);
        print_held(&r, &out);
        add_json_tail(&out, r.shown_count > 0, text_span(&warnings));
    } else {
        add_verdict(&out, p, &total, text_span(&warnings));
    }
    print(STDOUT_FILENO, &out);

    const int status = total.bad_rows ? EXIT_BAD_DATA : EXIT_FINE;
    text_free(&out);
    text_free(&r.held);
    text_free(&warnings);
    if (reads_again)
        tally_free(&total);
    tally_free(&settled.survey);
    source_close(&in);
    return status;
}
