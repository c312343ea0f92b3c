
#include "line.h"

bool is_comment_line(span content) {
    static const char *const marks[] = {"#", "//", "-- ", "%", "```"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (starts_with(content, marks[i]))
            return true;
    return false;
}

/* Short dashes, as in -,- or --,--, are more likely missing values. */
bool is_ruler(span content, char delimiter) {
    size_t run = 0, longest = 0;
    for (size_t i = 0; i < content.len; i++) {
        const char c = content.bytes[i];
        const bool is_stroke = c == '-' || c == '=' || c == ':' || c == '+';
        if (!is_stroke && c != delimiter && c != '|' && c != ' ')
            return false;
        run = is_stroke && c != '+' ? run + 1 : 0;
        longest = max_size(longest, run);
    }
    return longest >= 3;
}

bool is_row_count(span content) {
    static const char *const endings[] = {" affected", " selected.", " selected", " in set"};
    if (content.len < sizeof "(1 row")
        return false;
    span s = span_trim(content);
    const bool is_bracketed = take_prefix(&s, "(");
    if (!take_digits(&s).len || !take_prefix(&s, " row"))
        return false;
    if (!take_prefix(&s, "s"))
        take_prefix(&s, "(s)");
    bool has_ending = false;
    for (size_t i = 0; i < COUNT_OF(endings) && !has_ending; i++)
        has_ending = take_prefix(&s, endings[i]);
    if (is_bracketed)
        return span_is(s, ")");
    return has_ending && (s.len == 0 || (starts_with(s, " (") && s.bytes[s.len - 1] == ')'));
}

static span past_quotes_and_spaces(const pgint_options *o, span s) {
    while (s.len && (s.bytes[0] == ' ' || s.bytes[0] == quote_of(o)))
        s = span_after(s, 1);
    return s;
}

bool spell_the_same(const pgint_options *o, span a, span b) {
    for (;;) {
        a = past_quotes_and_spaces(o, a);
        b = past_quotes_and_spaces(o, b);
        if (!a.len && !b.len)
            return true;
        if ((a.len ? a.bytes[0] : delimiter_of(o)) != (b.len ? b.bytes[0] : delimiter_of(o)))
            return false;
        a = span_after(a, a.len > 0);
        b = span_after(b, b.len > 0);
    }
}

/* "# of items,5" may be a row. "# checked twice, by hand" cannot be, where rows have numbers. */
static bool is_comment_among_rows(const dialect *d, span content) {
    const char delimiter = delimiter_of(&d->copy);
    if (!starts_with(content, "# ") && !starts_with(content, "// ") && !starts_with(content, "-- "))
        return false;
    if (!d->has_typed_column)
        return span_count(content, delimiter) + 1 < d->width;
    bool has_only_words = !ends_with(content, delimiter);
    for (number n; content.len;) {
        const span field = take_until(&content, delimiter);
        has_only_words &=
            kind_of_value(field, 0, &n) == KIND_WORD && field.bytes[0] != quote_of(&d->copy);
    }
    return has_only_words;
}

noise noise_of(const dialect *d, span content) {
    if (d->header.len && spell_the_same(&d->copy, content, d->header))
        return NOISE_HEADER;
    const bool is_fence = span_is(content, "```") || (is_csv(&d->copy) && span_is(content, "\\."));
    const bool has_dashes = (d->width > 1 || d->has_ruler) &&
                            is_ruler(content, delimiter_of(&d->copy)) &&
                            !is_ruler(span_of(null_marker_of(&d->copy)), '|');
    if ((is_fence && d->width > 1) || has_dashes || is_row_count(content))
        return NOISE_RULER;
    return d->is_loose && is_comment_among_rows(d, content) ? NOISE_COMMENT : NO_NOISE;
}
