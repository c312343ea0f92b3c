/* pgint clean. */
#include "commands.h"

#include "io/console.h"
#include "io/output.h"
#include "report/report.h"
#include "run/infer.h"
#include "run/pass.h"
#include "run/rows.h"

#include <inttypes.h>
#include <unistd.h>

/* ---- Writing ---- */

/* Shows the first `most` of the records, and the last one too if that is asked for. */
static void show_findings(const plan *p, span records, uint64_t lines_before, uint64_t most,
                          bool with_last) {
    text shown = {0};
    for (uint64_t i = 0; records.len; i++) {
        finding f = take_finding(&records);
        f.row.line += lines_before;
        if (i < most || (with_last && records.len == 0))
            describe_finding(&shown, p, &f);
    }
    if (shown.len)
        print(STDERR_FILENO, &shown);
    text_free(&shown);
}

static void write_rejects(const plan *p, span rejects) {
    text original = {0};
    if (p->encoding.name)
        encode(&p->encoding, rejects, &original);
    output_write(OUTPUT_REJECTS, p->encoding.name ? text_span(&original) : rejects);
    text_free(&original);
}

/* The bad rows to show. The one that ends a run without --rejects always is. */
static uint64_t findings_wanted(const settings *s) {
    return s->rejects ? s->max_errors : 1;
}

static void take_piece(void *context, const harvest *h, const tally *before) {
    const plan *p = context;
    const settings *s = p->settings;
    const uint64_t bad = h->tally.bad_rows, wanted = findings_wanted(s);
    const uint64_t allowed = s->rejects ? s->max_rejects - before->bad_rows : 0;
    const uint64_t unshown = wanted > before->bad_rows ? wanted - before->bad_rows : 0;
    const bool is_unreadable = h->tally.end == DATA_IS_UNREADABLE;
    if (bad <= allowed && !is_unreadable) {
        output_write(OUTPUT_ROWS, text_span(&h->rows));
        show_findings(p, text_span(&h->findings), before->lines, unshown, false);
        if (bad)
            write_rejects(p, text_span(&h->rejects));
        return;
    }

    /* Stop at the very row, so that the output does not depend on where pieces end. */
    const uint64_t fatal = bad <= allowed ? bad - 1 : allowed;
    const bool stops_at_unreadable = is_unreadable && fatal == bad - 1;
    bad_row_mark mark;
    memcpy(&mark, h->marks.bytes + fatal * sizeof mark, sizeof mark);
    output_write(OUTPUT_ROWS, (span){text_span(&h->rows).bytes, mark.rows_len});
    show_findings(p, text_span(&h->findings), before->lines, unshown <= fatal ? unshown : fatal + 1,
                  stops_at_unreadable);
    if (stops_at_unreadable)
        fail(EXIT_BAD_DATA, "stopped at a row that is too long");
    if (s->rejects)
        fail(EXIT_BAD_DATA,
             "%s:%" PRIu64 ": stopped: more bad rows than --max-rejects %" PRIu64 " allows",
             p->file, before->lines + mark.line, s->max_rejects);
    fail(EXIT_BAD_DATA, "stopped at the first bad row; --rejects FILE sets bad rows aside");
}

/* ---- The account ---- */

static void say_repair(uint64_t count, const char *noun, const char *what) {
    if (count)
        say("repaired: %" PRIu64 " %s%s %s", count, noun, plural(count), what);
}

static void say_repairs(const plan *p, const tally *total) {
    const uint64_t *counts = total->repairs;
    if (p->encoding.name)
        say("repaired: converted from %s to UTF-8", p->encoding.name);
    if (!p->settings->repairs)
        return;
    say_repair(p->has_bom, "BOM", "removed");
    say_repair(p->has_sep_line, "sep= line", "dropped");
    say_repair(p->title_count, "title or comment line", "dropped");
    say_repair(counts[REPAIR_LINE_END], "mixed line end", "made LF");
    say_repair(counts[REPAIR_BLANK_ROW] + p->gap_count, "blank row", "dropped");
    say_repair(counts[REPAIR_BARE_ROW], "blank row",
               p->settings->format_given
                   ? "of bare delimiters dropped"
                   : "of bare delimiters dropped (--format keeps rows of NULLs)");
    say_repair(counts[REPAIR_TRAILING_DELIMITER], "trailing delimiter", "removed");
    say_repair(counts[REPAIR_NULL_WORD], "missing integer", "(NA, NULL, empty) made NULL");
    say_repair(counts[REPAIR_ZERO_FRACTION], "zero fraction", "(12.0) dropped");
    say_repair(counts[REPAIR_GROUPS], "number", "in thousands groups (1,234) joined");
    say_repair(counts[REPAIR_TYPESET], "number", "freed of a typographic minus, space or BOM");
}

static void say_result(const plan *p, const tally *total) {
    const settings *s = p->settings;
    say_repairs(p, total);
    if (total->bad_rows)
        say("rejected %" PRIu64 " row%s to %s", total->bad_rows, plural(total->bad_rows),
            s->rejects);
    say("wrote %" PRIu64 " row%s", total->rows, plural(total->rows));
    if (p->copy.default_marker)
        say("a DEFAULT is written \\D, so the load needs (DEFAULT '\\D')");
}

static void say_warnings(const plan *p, text *warnings) {
    for (size_t at = 0; at < warnings->len; at += strlen(warnings->bytes + at) + 1)
        say("%s: warning: %s", p->file, warnings->bytes + at);
    text_free(warnings);
}

static plan settle_plan(const settings *s, source *in, text *warnings) {
    const plan guess = plan_detect(s, in, warnings);
    say_warnings(&guess, warnings);
    text header_finding = {0};
    if (s->header_match && !match_header(&guess, &header_finding)) {
        show_findings(&guess, text_span(&header_finding), 0, 1, false);
        fail(EXIT_BAD_DATA, "stopped at the header");
    }
    if (!guess.infers)
        return guess;
    source_require_spool(in);
    tally survey = run_pass(&guess, in, (pass_goal){.activity = "inferring types"});
    const plan p = infer_types(&guess, &survey, warnings);
    say_warnings(&p, warnings);
    tally_free(&survey);
    source_rewind(in);
    return p;
}

int clean(const settings *s) {
    outputs_open(s->path, s->output, s->rejects);
    source in = source_open(s->path, s->column_count == 0);
    text warnings = {0};
    const plan p = settle_plan(s, &in, &warnings);
    tally total = run_pass(
        &p, &in, (pass_goal){"cleaning", true, findings_wanted(s), take_piece, (void *)&p});
    warn_of_ending(&p, &in, &total, &warnings);
    say_warnings(&p, &warnings);
    outputs_finish();
    say_result(&p, &total);
    tally_free(&total);
    source_close(&in);
    return EXIT_FINE;
}
