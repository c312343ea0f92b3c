#include "noise.h"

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
        run = is_stroke ? run + 1 : 0;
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

static span past_ornament(const pgint_options *d, span s) {
    while (s.len && (s.bytes[0] == ' ' || s.bytes[0] == quote_of(d)))
        s = span_after(s, 1);
    return s;
}

bool spell_the_same(const pgint_options *d, span a, span b) {
    for (;;) {
        a = past_ornament(d, a);
        b = past_ornament(d, b);
        if (!a.len && !b.len)
            return true;
        if ((a.len ? a.bytes[0] : delimiter_of(d)) != (b.len ? b.bytes[0] : delimiter_of(d)))
            return false;
        a = span_after(a, a.len > 0);
        b = span_after(b, b.len > 0);
    }
}
