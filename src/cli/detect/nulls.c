/* How the file spells NULL. COPY takes one spelling, which must suit every column. */
#include "steps.h"

static spelling_set spellings_seen(const detection *d, const column_tally *seen) {
    return seen->profile.null_spellings |
           (seen->summary.nulls ? spelling_of(span_of(d->plan->surveyed_null)) : 0);
}

static spelling_set spellings_of_null(const detection *d, const column_type *type,
                                      const column_tally *seen) {
    const spelling_set nans =
        spelling_of(span_of("NaN")) | spelling_of(span_of("nan")) | spelling_of(span_of("NAN"));
    return is_textual(type) ? 0 : spellings_seen(d, seen) & ~(is_decimal(type) ? nans : 0);
}

/* Only CSV can keep a marker away from text columns. It reads text with no backslashes alike. */
static bool make_csv(const detection *d) {
    pgint_options *o = &d->dialect->copy;
    const uint64_t *line_of = d->plan->clues.line;
    const bool has_quote =
        line_of[CLUE_QUOTED] || line_of[CLUE_STRAY_QUOTE] || line_of[CLUE_OPEN_QUOTE];
    if (is_csv(o))
        return true;
    if (shows_backslash(&d->plan->clues) || (has_quote && line_of[CLUE_HAS_BYTE_01]))
        return false;
    o->flags = PGINT_CSV;
    o->quote = has_quote ? NO_QUOTE : NULL;
    return true;
}

static bool can_be_marker(const pgint_options *o, const char *spelling) {
    return spelling && strcmp(spelling, null_marker_of(o)) != 0 &&
           !strchr(spelling, delimiter_of(o)) && !strchr(spelling, quote_of(o)) &&
           !(o->default_marker && strcmp(spelling, o->default_marker) == 0);
}

static void choose_marker(const detection *d, const column_tally *seen) {
    pgint_options *o = &d->dialect->copy;
    spelling_set all = 0;
    bool has_text = false, has_empty_text = false;
    for (size_t i = 0; i < d->dialect->width; i++) {
        const column_type *type = &d->plan->table.columns[i].type;
        has_text |= is_textual(type);
        all |= seen ? spellings_of_null(d, type, &seen[i]) : 0;
        has_empty_text |=
            seen && is_textual(type) && spellings_seen(d, &seen[i]) & spelling_of(span_of(""));
    }
    const char *found = d->plan->clues.line[CLUE_NULL_MARKER] ? "\\N" : only_spelling(all);
    if (!can_be_marker(o, found))
        return;
    /* In a text column, NA may be Namibia, and an empty field an empty string. */
    const bool spares_text = strcmp(found, "\\N") != 0 && strcmp(found, "NULL") != 0 && has_text;
    const bool empty_is_null = !null_marker_of(o)[0];
    /* clean reads NA under any marker, so it keeps the one that leaves empty text NULL. */
    if (spares_text && empty_is_null && d->given->repairs &&
        (d->given->column_count || has_empty_text))
        return;
    if (spares_text && !make_csv(d))
        return;
    if (empty_is_null && strcmp(found, "\\N") != 0 && has_empty_text)
        warn(
            d->warnings,
            "as %s is NULL, empty text fields are empty strings; pgint clean --null '' makes them NULL",
            found);
    d->dialect->null_spares_text = spares_text;
    d->plan->detected_null = o->null_marker = found;
}

void detect_null(const detection *d, const column_tally *seen) {
    const pgint_options *o = &d->dialect->copy;
    d->plan->surveyed_null = null_marker_of(o);
    if (!d->given->format_given && !d->given->copy.null_marker)
        choose_marker(d, seen);
    /* Under another marker, text format would read \N as the letter N. */
    d->dialect->has_two_nulls = d->given->repairs && d->given->is_loose && !is_csv(o) &&
                                !o->default_marker && strcmp(null_marker_of(o), "\\N") != 0;
}

bool copy_knows_nulls(const detection *d, const column_type *type, const column_tally *seen) {
    const char *marker = d->plan->detected_null;
    const spelling_set spellings = spellings_of_null(d, type, seen);
    if (!spellings || (!marker && !(seen->profile.traits & HAS_NULL_WORD)))
        return true;
    if (!marker || spellings != spelling_of(span_of(marker)))
        return false;
    /* In quotes, the marker is a value. */
    const char quote = quote_of(&d->dialect->copy);
    const char *quoted = formatted("%c%s%c", quote, marker, quote);
    return !memmem(d->sample->bytes.bytes, d->sample->bytes.len, quoted, strlen(quoted));
}
