/* pgint clean. */
#include "commands.h"

#include "io/console.h"
#include "io/output.h"
#include "report/report.h"
#include "run/pass.h"
#include "run/rows.h"
#include "run/settle.h"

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

static bool keeps_original(const plan *p) {
    return p->settings->rejects && p->encoding.name && p->encoding.postgres_name;
}

/* UTF-16 and the like come back exactly as they were. */
static void write_rejects(const plan *p, span rejects) {
    text original = {0};
    const bool converts = p->encoding.name && !keeps_original(p);
    if (converts)
        encode(&p->encoding, rejects, &original);
    output_write(OUTPUT_REJECTS, converts ? text_span(&original) : rejects);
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
               !p->settings->is_loose
                   ? "of bare delimiters dropped"
                   : "of bare delimiters dropped (--format keeps rows of NULLs)");
    say_repair(counts[REPAIR_TRAILING_DELIMITER], "trailing delimiter", "removed");
    say_repair(counts[REPAIR_JOINT], "BOM", "or Ctrl-Z removed where a file began or ended");
    say_repair(counts[REPAIR_HEADER], "repeated header", "dropped");
    say_repair(counts[REPAIR_RULER], "ruler", "or row count dropped");
    say_repair(counts[REPAIR_QUOTES], "row",
               "with quotes that COPY misreads (, \"a\", \"a \"b\" c\", =\"007\") read as meant");
    say_repair(counts[REPAIR_ALIGNMENT], "row", "trimmed of the spaces that line up columns");
    say_repair(counts[REPAIR_NULL_INTEGER], "missing integer", "(NA, NULL, empty) made NULL");
    say_repair(counts[REPAIR_NULL_OTHER], "missing value", "(NA, NULL, empty) made NULL");
    say_repair(counts[REPAIR_ZERO_FRACTION], "zero fraction", "(12.0) dropped");
    say_repair(counts[REPAIR_GROUPS], "number", "in thousands groups (1,234) joined");
    say_repair(counts[REPAIR_TYPESET], "number", "freed of a typographic minus, space or BOM");
    if (counts[REPAIR_KEPT_QUOTES])
        say("kept as text: the quotes (5\") in %" PRIu64 " row%s", counts[REPAIR_KEPT_QUOTES],
            plural(counts[REPAIR_KEPT_QUOTES]));
}

static void say_result(const plan *p, const tally *total) {
    const settings *s = p->settings;
    say_repairs(p, total);
    if (total->bad_rows)
        say("rejected %" PRIu64 " row%s to %s", total->bad_rows, plural(total->bad_rows),
            s->rejects);
    say("wrote %" PRIu64 " row%s", total->rows, plural(total->rows));
    if (p->column_count > MOST_TABLE_COLUMNS) {
        say("warning: tables can have at most %d columns", MOST_TABLE_COLUMNS);
        return;
    }
    text statements = {0};
    add_statements_for_output(&statements, p);
    print(STDERR_FILENO, &statements);
    text_free(&statements);
}

static void say_warnings(const plan *p, span warnings) {
    while (warnings.len)
        say("%s: warning: %s", p->file, take_string(&warnings));
}

/* ---- The whole ---- */

static void require_matching_header(const plan *p) {
    text header_finding = {0};
    if (p->settings->header_match && !match_header(p, &header_finding)) {
        show_findings(p, text_span(&header_finding), 0, 1, false);
        fail(EXIT_BAD_DATA, "stopped at the header");
    }
}

/* With --columns no survey looks at values, so this shows only as they are written. */
static void require_one_way_with_commas(const plan *p, const tally *total) {
    const uint64_t line_number = total->signs.line[SIGN_POINT_GROUPS];
    if (total->lone_commas && line_number && !p->marks.thousands)
        fail(EXIT_USAGE,
             "%s:%" PRIu64 ": a comma is the decimal mark here, so numbers like 1,234 are "
             "ambiguous. Give --thousands",
             p->file, line_number);
}

int clean(const settings *s) {
    outputs_open(s->path, s->output, s->rejects);
    source in = source_open(s->path, needs_survey(s));
    settlement settled = settle(s, &in);
    plan *p = &settled.plan;
    say_plan(p);
    say_warnings(p, p->warnings);
    refuse_to_garble(p, &settled.survey);
    require_matching_header(p);

    source_rewind(&in);
    in.keeps_original = keeps_original(p);
    tally total = run_pass(
        p, &in,
        (pass_goal){"cleaning", ROWS_ARE_WRITTEN, false, findings_wanted(s), take_piece, p});
    require_one_way_with_commas(p, &total);
    text warnings = {0};
    add_warnings(&warnings, p, &in, &settled.survey, &total);
    say_warnings(p, text_span(&warnings));
    outputs_finish();
    say_result(p, &total);
    text_free(&warnings);
    tally_free(&total);
    tally_free(&settled.survey);
    source_close(&in);
    return EXIT_FINE;
}
