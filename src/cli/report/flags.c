/* What was guessed, as the flags that would say the same. */
#include "report.h"

#include "../io/console.h"

#include <inttypes.h>

static void add_flag(text *out, const char *flag, span value) {
    text_format(out, " %s ", flag);
    text_add_shell_word(out, value);
}

static void say_detected(const plan *p) {
    const settings *s = p->settings;
    const pgint_options *d = &p->copy;
    text flags = {0};
    text_format(&flags, "--format %s", is_csv(d) ? "csv" : "text");
    if (!s->copy.delimiter)
        add_flag(&flags, "--delimiter", span_of(d->delimiter));
    if (!s->copy.null_marker)
        add_flag(&flags, "--null",
                 span_of(p->detected_null ? p->detected_null : null_marker_of(d)));
    if (s->header == UNSAID)
        text_put(&flags, p->has_header ? " --header" : " --no-header");
    if (!s->copy.quote && d->quote)
        add_flag(&flags, "--quote", span_of(d->quote));
    if (!s->copy.escape && d->escape)
        add_flag(&flags, "--escape", span_of(d->escape));
    if (p->null_spares_text)
        text_put(&flags, " --null-spares-text");
    if (s->repairs && !s->skip_given && p->title_count)
        text_format(&flags, " --skip %" PRIu64, p->lines_above_table);
    if (s->repairs)
        text_put(&flags, " --loose");
    say("%s: detected %s", p->file, text_string(&flags));
    text_free(&flags);
}

static void say_inferred(const plan *p) {
    text list = {0}, flags = {0};
    for (size_t i = 0; i < p->column_count; i++) {
        const column_type t = p->columns[i].type;
        text_put(&list, i ? "," : "");
        add_column_name(&list, p->names[i]);
        text_format(&list, ":%s%s", type_name(t), t.modifier);
    }
    add_flag(&flags, "--columns", text_span(&list));
    say("%s: inferred%s", p->file, text_string(&flags));
    text_free(&list);
    text_free(&flags);
}

void say_plan(const plan *p) {
    const settings *s = p->settings;
    if (s->repairs && s->skipped_lines)
        say("%s: dropped the first %" PRIu64 " line%s", p->file, s->skipped_lines,
            plural(s->skipped_lines));
    for (span rest = p->dropped; s->repairs && rest.len;)
        say("%s:%s", p->file, take_string(&rest));
    if (!s->format_given)
        say_detected(p);
    if (s->column_count == 0)
        say_inferred(p);
}
