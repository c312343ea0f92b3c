/* What was guessed, as the flags that would say the same, and what was repaired. */
#include "report.h"

#include "../io/console.h"

#include <inttypes.h>

static void add_flag(text *out, const char *flag, span value) {
    text_format(out, " %s ", flag);
    text_add_shell_word(out, value);
}

static void say_detected(const plan *p, const settings *s) {
    const pgint_options *o = &p->table.dialect.copy;
    text flags = {0};
    text_format(&flags, "--format %s", is_csv(o) ? "csv" : "text");
    if (!s->copy.delimiter)
        add_flag(&flags, "--delimiter", span_of(o->delimiter));
    if (!s->copy.null_marker)
        add_flag(&flags, "--null", span_of(null_marker_of(o)));
    if (s->header == UNSAID)
        text_put(&flags, p->table.dialect.has_header ? " --header" : " --no-header");
    if (!s->copy.quote && o->quote)
        add_flag(&flags, "--quote", span_of(o->quote));
    if (!s->copy.escape && o->escape)
        add_flag(&flags, "--escape", span_of(o->escape));
    if (p->table.dialect.null_spares_text)
        text_put(&flags, " --null-spares-text");
    if (s->repairs && !s->skip_given && p->above.title_count)
        text_format(&flags, " --skip %" PRIu64, p->above.lines_above_table);
    if (s->repairs)
        text_put(&flags, " --loose");
    say("%s: detected %s", p->file, keep_text(&flags).bytes);
}

static void say_inferred(const plan *p) {
    text list = {0}, flags = {0};
    for (size_t i = 0; i < p->table.dialect.width; i++) {
        const column_type *t = &p->table.columns[i].type;
        text_put(&list, i ? "," : "");
        add_column_name(&list, p->table.names[i]);
        text_format(&list, ":%s%s", t->name, t->is_not_null ? " NOT NULL" : "");
    }
    add_flag(&flags, "--columns", keep_text(&list));
    say("%s: inferred%s", p->file, keep_text(&flags).bytes);
}

void say_plan(const plan *p, const settings *s) {
    if (s->repairs && s->skipped_lines)
        say("%s: dropped the first %" PRIu64 " line%s", p->file, s->skipped_lines,
            plural(s->skipped_lines));
    for (span rest = p->above.dropped; s->repairs && rest.len;)
        say("%s:%s", p->file, take_string(&rest));
    if (!s->format_given)
        say_detected(p, s);
    if (s->column_count == 0)
        say_inferred(p);
}

static void say_repair(uint64_t count, const char *noun, const char *what) {
    if (count)
        say("repaired: %" PRIu64 " %s%s %s", count, noun, plural(count), what);
}

void say_repairs(const plan *p, const tally *total) {
    const uint64_t *counts = total->repairs;
    if (p->table.encoding.name)
        say("repaired: converted from %s to UTF-8", p->table.encoding.name);
    say_repair(counts[REPAIR_DATE], "date", "written in ISO form");
    if (!p->repairs)
        return;
    say_repair(p->above.has_bom, "BOM", "removed");
    say_repair(p->above.has_sep_line, "sep= line", "dropped");
    say_repair(p->above.title_count, "title or comment line", "dropped");
    say_repair(counts[REPAIR_LINE_END], "mixed line end", "made LF");
    say_repair(counts[REPAIR_BLANK_ROW] + p->above.gap_count, "blank row", "dropped");
    say_repair(counts[REPAIR_BARE_ROW], "blank row",
               !p->table.dialect.is_loose
                   ? "of bare delimiters dropped"
                   : "of bare delimiters dropped (--format keeps rows of NULLs)");
    say_repair(counts[REPAIR_TRAILING_DELIMITER], "trailing delimiter", "removed");
    say_repair(counts[REPAIR_FILE_MARK], "BOM", "or Ctrl-Z removed where a file began or ended");
    say_repair(counts[REPAIR_HEADER], "repeated header", "dropped");
    say_repair(counts[REPAIR_RULER], "ruler", "or row count dropped");
    say_repair(counts[REPAIR_COMMENT], "comment line", "among the rows dropped");
    say_repair(counts[REPAIR_QUOTES], "row",
               "with quotes that COPY misreads (, \"a\", \"a \"b\" c\", =\"007\") read as meant");
    say_repair(counts[REPAIR_ALIGNMENT], "row", "trimmed of the spaces that line up columns");
    /* A marker that the user did not give is a repair too. */
    uint64_t integers = counts[REPAIR_NULL_INTEGER], others = counts[REPAIR_NULL_OTHER];
    for (size_t i = 0; p->detected_null && i < p->table.dialect.width; i++)
        if (!is_textual(&p->table.columns[i].type))
            *(is_integer(&p->table.columns[i].type) ? &integers : &others) +=
                total->columns[i].summary.nulls;
    say_repair(integers, "missing integer", "(NA, NULL, empty) made NULL");
    say_repair(others, "missing value", "(NA, NULL, empty) made NULL");
    say_repair(counts[REPAIR_ZERO_FRACTION], "zero fraction", "(12.0) dropped");
    say_repair(counts[REPAIR_GROUPS], "number", "in thousands groups (1,234) joined");
    say_repair(counts[REPAIR_DECIMAL_COMMA], "decimal comma", "made a point");
    say_repair(counts[REPAIR_TYPESET], "number", "freed of a typographic minus, space or BOM");
    if (counts[REPAIR_KEPT_QUOTES])
        say("kept as text: the quotes (5\") in %" PRIu64 " row%s", counts[REPAIR_KEPT_QUOTES],
            plural(counts[REPAIR_KEPT_QUOTES]));
}
