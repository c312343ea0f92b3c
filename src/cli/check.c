/* The job of pgint check: to read the file exactly as COPY would, and to report on it. */
#include <stdlib.h>
#include <unistd.h>

#include "commands.h"
#include "io/console.h"
#include "report/report.h"
#include "survey.h"

static void sum_rows(worker *w, size_t from, size_t to) {
    for (size_t i = 0; i < w->table->dialect.width; i++) {
        const pgint_sql_type *type = &w->table->columns[i].type.sql;
        const size_t size = integer_size(type->oid);
        summary *s = &w->tally->columns[i].summary;
        if (!size) {
            summary_add_column(s, w->columns[i], 0, from, to);
            continue;
        }
        const pgint_strings strings = pgint_strings_from_rows(w->columns[i], from, to - from);
        pgint_vector integers = *w->columns[i];
        char *values = text_reserve(&w->scratch, to * size);
        pgint_column_convert(&strings, type, NULL, values + from * size, NULL, NULL);
        integers.values = values;
        summary_add_column(s, &integers, size, from, to);
    }
    count_unchecked(w, from, to);
    count_bare_rows(w, w->columns, from, to);
}

static bool check_batch(worker *w) {
    for (size_t i = 0; i < w->table->dialect.width; i++) {
        w->columns[i] = w->batch->columns[i];
        judge_column(w, i);
    }
    split_batch(w, sum_rows);
    return true;
}

static void check_piece(worker *w, const void *context) {
    (void)context;
    if (may_be_too_big(w->table) || !sum_with_typed_reader(w))
        read_as_text(w, check_batch);
}

enum { HELD_BYTES = 1 << 20 };

typedef struct {
    const settings *settings;
    const plan *plan;
    uint64_t shown_count;
    text held;    /* In JSON the findings follow the totals, so they wait. */
    int overflow; /* A file for what was held before `held`, or -1. */
} report;

static void take_findings(void *context, const piece_result *piece_read, const tally *before) {
    report *r = context;
    const settings *s = r->settings;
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
    const settings *s = r->settings;
    piece_result header = {0};
    const bool header_fails = s->header_match && !match_header(r->plan, &header.findings);
    take_findings(r, &header, &(tally){0});
    text_free(&header.findings);
    tally total = run_pass(&(job){"checking",
                                  {.table = &r->plan->table},
                                  s->jobs,
                                  s->max_errors,
                                  check_piece,
                                  take_findings,
                                  r},
                           in);
    total.bad_rows += header_fails;
    return total;
}

int check(const settings *s) {
    source in = source_open(s->path);
    survey found = survey_file(s, &in);
    plan *p = &found.plan;
    say_plan(p, s);
    report r = {.settings = s, .plan = p, .overflow = -1};
    /*
     * The survey reads rows as they are meant, to find the format and the types. If it had nothing
     * to repair and met no bad value, COPY would read the same, and its totals stand.
     */
    const bool reads_again = !found.replaces_check || s->header_match;
    const tally total = reads_again ? read_all(&r, &in) : found.tally;
    if (total.bad_rows == 0)
        refuse_to_garble(p, &found.tally);

    text out = {0};
    add_warnings(p, &in, &found.tally, &total);
    if (s->json) {
        warn_of_encoding(p);
        add_json_head(&out, &p->table, &total);
        print_held(&r, &out);
        add_json_tail(&out, r.shown_count > 0, text_span(&p->warnings));
    } else {
        add_verdict(&out, p, &total, r.shown_count);
        add_statements(&out, p, s->path, s->header_match, &total);
    }
    print(STDOUT_FILENO, &out);

    if (reads_again)
        free(total.columns);
    survey_free(&found);
    source_close(&in);
    return total.bad_rows ? EXIT_BAD_DATA : EXIT_FINE;
}
