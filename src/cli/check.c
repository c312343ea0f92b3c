/* pgint check. */
#include "commands.h"

#include "io/console.h"
#include "report/report.h"
#include "run/infer.h"
#include "run/pass.h"
#include "run/rows.h"

#include <inttypes.h>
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
    tally total =
        run_pass(p, in, (pass_goal){"checking", false, p->settings->max_errors, take_findings, r});
    total.bad_rows += header_fails;
    return total;
}

int check(const settings *s) {
    source in = source_open(s->path, s->column_count == 0);
    text warnings = {0}, out = {0};
    const plan guess = plan_detect(s, &in, &warnings);
    report r = {.plan = &guess, .overflow = -1};
    tally total = guess.infers ? run_pass(&guess, &in, (pass_goal){.activity = "checking"})
                               : read_all(&r, &in);

    /* Which rows are bad depends on the types, and only reading again can tell. */
    const plan p = guess.infers ? infer_types(&guess, &total, &warnings) : guess;
    r.plan = &p;
    if (guess.infers && (total.bad_rows || p.null_spares_text)) {
        tally_free(&total);
        source_rewind(&in);
        total = read_all(&r, &in);
    }
    if (total.bare_rows)
        warn(&warnings, "%" PRIu64 " row%s of bare delimiters would load as all NULLs",
             total.bare_rows, plural(total.bare_rows));
    warn_of_ending(&p, &in, &total, &warnings);
    if (s->json) {
        add_json_head(&out, &p, &total);
        print_held(&r, &out);
        add_json_tail(&out, r.shown_count > 0, text_span(&warnings));
    } else {
        add_verdict(&out, &p, &total, text_span(&warnings));
    }
    print(STDOUT_FILENO, &out);

    const int status = total.bad_rows ? EXIT_BAD_DATA : EXIT_FINE;
    text_free(&out);
    text_free(&r.held);
    text_free(&warnings);
    tally_free(&total);
    source_close(&in);
    return status;
}
