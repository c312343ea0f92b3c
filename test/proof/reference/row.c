/* Finds where a row ends, a byte at a time. After an error it continues to the end of the line. */
#include <string.h>

#include "steps.h"

enum { END_OF_INPUT = -1 };

typedef struct {
    copy_state *state;
    size_t start, at;
    size_t checked; /* The encoding has been validated up to this offset. */
    bool quoted, escaped;
} search;

/* Validates the encoding lazily: a bad character is an error only once reading reaches it. */
static int peek(search *s, size_t ahead) {
    const span input = s->state->input;
    const size_t at = s->at + ahead;
    if (at >= input.len)
        return END_OF_INPUT;
    while (s->checked <= at && !has_failed(s->state)) {
        const span rest = {input.bytes + s->checked, input.len - s->checked};
        const size_t len = character_length(s->state->rules, rest);
        if (len == 0)
            fail_at_bad_character(s->state, PGINT_CAUSE_BAD_BYTES, rest);
        s->checked += len;
    }
    return (unsigned char)input.bytes[at];
}

static void fail_at_stray(copy_state *state, int c) {
    if (has_failed(state))
        return;
    const bool csv = state->rules->csv;
    const char *name = c == '\n' ? "newline" : "carriage return";
    const char *remedy = csv ? "quoted CSV field" : c == '\n' ? "\"\\n\"" : "\"\\r\"";
    fail(state, PGINT_ERR_FORMAT, c == '\n' ? PGINT_CAUSE_STRAY_LF : PGINT_CAUSE_STRAY_CR,
         arena_print(state->memory, "%s %s found in data", csv ? "unquoted" : "literal", name));
    state->record->error.hint = arena_print(state->memory, "Use %s to represent %s.", remedy, name);
}

/* The length of the line end that starts with the next byte, c, or 0 if the row goes on. */
static size_t line_end_length(search *s, int c) {
    line_style *style = &s->state->style;
    if (*style == STYLE_UNKNOWN)
        *style = c == '\n' ? STYLE_LF : peek(s, 1) == '\n' ? STYLE_CRLF : STYLE_CR;
    if (*style == STYLE_CRLF && c == '\r' && peek(s, 1) == '\n')
        return 2;
    if (*style != (c == '\n' ? STYLE_LF : STYLE_CR))
        fail_at_stray(s->state, c);
    return c == '\n' || *style == STYLE_CR;
}

/* At a backslash and a dot: the length of the end marker with its line end, or 0 if it is none. */
static size_t marker_length(search *s) {
    const copy_rules *rules = s->state->rules;
    const line_style style = s->state->style;
    const size_t last = style == STYLE_CRLF && peek(s, 2) == '\r' ? 3 : 2;
    const int c = peek(s, last);
    const bool is_line_end = c == '\n' || c == '\r';
    const bool in_style = style == STYLE_UNKNOWN || (style == STYLE_LF && c == '\n') ||
                          (style == STYLE_CR && c == '\r') ||
                          (style == STYLE_CRLF && last == 3 && c == '\n');
    if (rules->csv && (!is_line_end || (style == STYLE_CRLF && last == 2)))
        return 0;
    if (is_line_end && !in_style)
        fail(s->state, PGINT_ERR_FORMAT, PGINT_CAUSE_MARKER_LINE_END,
             "end-of-copy marker does not match previous newline style");
    else if (!is_line_end && rules->lax_marker)
        fail(s->state, PGINT_ERR_FORMAT, PGINT_CAUSE_MARKER_CORRUPT, "end-of-copy marker corrupt");
    else if (!is_line_end || (s->at > s->start && !rules->lax_marker))
        fail(s->state, PGINT_ERR_FORMAT, PGINT_CAUSE_MARKER_NOT_ALONE,
             "end-of-copy marker is not alone on its line");
    return has_failed(s->state) ? 0 : last + 1;
}

static void fail_at_stray_quote(copy_state *state) {
    if (has_failed(state))
        return;
    fail(state, PGINT_ERR_FORMAT, PGINT_CAUSE_STRAY_QUOTE, "quote in the middle of a CSV field");
    state->record->error.hint =
        "Quote the whole field and escape the quotes in it, or choose another quote character.";
}

/*
 * Handles an unescaped quote under PGINT_STRICT_QUOTES. In mid-field it is an error, after which an
 * opening quote counts as data, but a closing one still closes.
 */
static void follow_strict_quote(search *s) {
    const copy_rules *rules = s->state->rules;
    const span input = s->state->input;
    const char *here = input.bytes + s->at, ends[] = {rules->delimiter, '\n', '\r'};
    const bool is_last = s->at + 1 == input.len;
    if (s->quoted && !is_last && here[1] == rules->quote && rules->escape == rules->quote) {
        s->at++;
        return;
    }
    const bool is_at_border = s->quoted ? is_last || memchr(ends, here[1], sizeof ends)
                                        : s->at == s->start || here[-1] == rules->delimiter;
    if (!is_at_border)
        fail_at_stray_quote(s->state);
    s->quoted = !s->quoted && is_at_border;
}

static void follow_quotes(search *s, char c) {
    const copy_rules *rules = s->state->rules;
    const bool was_escaped = s->escaped;
    s->escaped = s->quoted && !was_escaped && c == rules->escape && c != rules->quote;
    if (c == rules->quote && !was_escaped && rules->strict_quotes)
        follow_strict_quote(s);
    else if (c == rules->quote && !was_escaped)
        s->quoted = !s->quoted;
    if (s->quoted && c == (s->state->style == STYLE_LF ? '\n' : '\r')) {
        s->state->next.copy_lines++;
        s->state->record->error.row.copy_line += !has_failed(s->state);
    }
}

/*
 * Counts lines as an editor does: at LF, and in a file of CR line ends also at CR (CR LF is one).
 */
static uint64_t editor_lines(const copy_state *state, span row) {
    uint64_t count = 0;
    for (size_t i = 0; i < row.len; i++) {
        const bool after_cr = i == 0 || row.bytes[i - 1] == '\r';
        if (state->style == STYLE_CR)
            count += row.bytes[i] == '\r' || (row.bytes[i] == '\n' && !after_cr);
        else
            count += row.bytes[i] == '\n';
    }
    return count;
}

bool find_row(copy_state *state, bool is_header) {
    const size_t start = (size_t)state->next.offset;
    search s = {.state = state, .start = start, .at = start, .checked = start};
    pgint_row *row = &state->record->error.row;
    *row = (pgint_row){.bytes = state->input.bytes + start,
                       .offset = start,
                       .line = state->next.lines + 1,
                       .copy_line = state->next.copy_lines + 1};
    if (start == state->input.len)
        return false;
    state->next.copy_lines++;

    size_t line_end = 0, marker = 0;
    if (state->rules->csv && state->rules->lax_marker && peek(&s, 0) == '\\' && peek(&s, 1) == '.')
        marker = marker_length(&s);
    while (!line_end && !marker && s.at - start <= state->rules->max_row_bytes) {
        const int c = peek(&s, 0);
        if (c == END_OF_INPUT)
            break;
        if (state->rules->csv) {
            if (c == '\r')
                peek(&s, 1);
            follow_quotes(&s, (char)c);
        }
        if ((c == '\n' || c == '\r') && !s.quoted) {
            line_end = line_end_length(&s, c);
            s.at += !line_end;
        } else if (c == '\\' && !state->rules->csv && peek(&s, 1) != END_OF_INPUT) {
            marker = peek(&s, 1) == '.' ? marker_length(&s) : 0;
            s.at += marker ? 0 : 2;
        } else {
            s.at++;
        }
    }
    row->content_len = s.at - start;
    row->len = row->content_len + line_end + marker;
    state->next.offset += row->len;
    state->next.lines += editor_lines(state, (span){row->bytes, row->len});
    return !marker || (row->content_len > 0 && !is_header);
}
