/* The job of pgint clean: to write the file's rows as plain COPY text. */
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "commands.h"
#include "io/console.h"
#include "io/output.h"
#include "report/report.h"
#include "survey.h"

typedef struct {
    const settings *settings;
    const plan *plan;
} cleaning;

static void write_good_rows(worker *w, size_t from, size_t to) {
    count_unchecked(w, from, to);
    write_rows(w, from, to);
}

static bool clean_batch(worker *w) {
    for (size_t i = 0; i < w->table->dialect.width; i++) {
        w->columns[i] = w->batch->columns[i];
        summary_add_column(&w->tally->columns[i].summary, w->columns[i], 0, 0, w->batch->row_count);
        respell_column(w, i);
    }
    split_batch(w, write_good_rows);
    return true;
}

static void clean_piece(worker *w, const void *context) {
    (void)context;
    read_as_text(w, clean_batch);
}

/* Shows the first `count` of the records, and the last one too if that is asked for. */
static void show_findings(const plan *p, span records, uint64_t lines_before, uint64_t count,
                          bool with_last) {
    text shown = {0};
    for (uint64_t i = 0; records.len; i++) {
        finding f = take_finding(&records);
        f.row.line += lines_before;
        if (i < count || (with_last && records.len == 0))
            describe_finding(&shown, p, &f);
    }
    if (shown.len)
        print(STDERR_FILENO, &shown);
}

/* Rejects get the file's own bytes. In PostgreSQL's encodings those have to be kept, since some
 * spell a character in two ways. UTF-16 and the like can be converted back. */
static bool keeps_original(const cleaning *c) {
    const encoding *e = &c->plan->table.encoding;
    return c->settings->rejects && e->name && e->postgres_name;
}

static void write_rejects(const cleaning *c, span rejects) {
    text original = {0};
    const bool converts = c->plan->table.encoding.name && !keeps_original(c);
    if (converts)
        encode(&c->plan->table.encoding, rejects, &original);
    output_write(OUTPUT_REJECTS, converts ? text_span(&original) : rejects);
    text_free(&original);
}

/* How many bad rows to show. Without --rejects the first ends the run, and is always shown. */
static uint64_t findings_wanted(const settings *s) {
    return s->rejects ? s->max_errors : 1;
}

static void take_piece(void *context, const piece_result *r, const tally *before) {
    const cleaning *c = context;
    const plan *p = c->plan;
    const settings *s = c->settings;
    const uint64_t bad = r->tally.bad_rows, wanted = findings_wanted(s);
    const uint64_t rejects_left = s->rejects ? s->max_rejects - before->bad_rows : 0;
    const uint64_t findings_left = wanted > before->bad_rows ? wanted - before->bad_rows : 0;
    const bool is_unreadable = r->tally.end == DATA_IS_UNREADABLE;
    if (bad <= rejects_left && !is_unreadable) {
        output_write(OUTPUT_ROWS, text_span(&r->output));
        show_findings(p, text_span(&r->findings), before->lines, findings_left, false);
        if (bad)
            write_rejects(c, text_span(&r->rejects));
        return;
    }

    /* Stop at the very row, so that the output does not depend on where pieces end. */
    const uint64_t fatal_index = bad <= rejects_left ? bad - 1 : rejects_left;
    const bool stops_at_unreadable = is_unreadable && fatal_index == bad - 1;
    bad_row_mark mark;
    memcpy(&mark, r->marks.bytes + fatal_index * sizeof mark, sizeof mark);
    output_write(OUTPUT_ROWS, (span){text_span(&r->output).bytes, mark.output_len});
    show_findings(p, text_span(&r->findings), before->lines,
                  findings_left <= fatal_index ? findings_left : fatal_index + 1,
                  stops_at_unreadable);
    if (stops_at_unreadable)
        fail(EXIT_BAD_DATA, "stopped at a row whose end cannot be found");
    if (s->rejects)
        fail(EXIT_BAD_DATA,
             "%s:%" PRIu64 ": stopped: more bad rows than --max-rejects %" PRIu64 " allows",
             p->file, before->lines + mark.line, s->max_rejects);
    fail(EXIT_BAD_DATA, "stopped at the first bad row; --rejects FILE sets bad rows aside");
}

static void require_matching_header(const plan *p) {
    text records = {0};
    if (!match_header(p, &records)) {
        show_findings(p, text_span(&records), 0, 1, false);
        fail(EXIT_BAD_DATA, "stopped at the header");
    }
}

static void say_warnings(plan *p) {
    for (span rest = text_span(&p->warnings); rest.len;)
        say("%s: warning: %s", p->file, take_string(&rest));
    p->warnings.len = 0;
}

static void say_result(const cleaning *c, const tally *total) {
    say_repairs(c->plan, total);
    if (total->bad_rows)
        say("rejected %" PRIu64 " row%s to %s", total->bad_rows, plural(total->bad_rows),
            c->settings->rejects);
    say("wrote %" PRIu64 " row%s", total->rows, plural(total->rows));
    if (c->plan->table.dialect.width > MAX_TABLE_COLUMNS) {
        say("warning: tables can have at most %d columns", MAX_TABLE_COLUMNS);
        return;
    }
    text statements = {0};
    add_statements_for_output(&statements, &c->plan->table, c->settings->output);
    print(STDERR_FILENO, &statements);
}

int clean(const settings *s) {
    outputs_open(s->path, s->output, s->rejects);
    source in = source_open(s->path);
    survey found = survey_file(s, &in);
    plan *p = &found.plan;
    say_plan(p, s);
    say_warnings(p);
    refuse_to_garble(p, &found.tally);
    if (s->header_match)
        require_matching_header(p);

    cleaning c = {s, p};
    source_rewind(&in);
    in.keeps_original = keeps_original(&c);
    const worker blank = {&p->table, s->repairs, .keeps_marks = true, .keeps_rejects = s->rejects};
    const tally total = run_pass(
        &(job){"cleaning", blank, s->jobs, findings_wanted(s), clean_piece, take_piece, &c}, &in);
    check_joined_groups(p, &total);
    warn_of_encoding(p);
    add_warnings(p, &in, &found.tally, &total);
    say_warnings(p);
    outputs_finish();
    say_result(&c, &total);
    free(total.columns);
    survey_free(&found);
    source_close(&in);
    return EXIT_FINE;
}
