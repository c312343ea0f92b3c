#include "sample.h"

#include <stdlib.h>

enum { USUAL_BYTES = 128 << 10, PLENTY_BYTES = 4 << 20, FEWEST_LINES = 3, MOST_LINES = 1000 };

/* A quote in a comment or in mid-field, as in 5" disk, must not swallow the lines after it. */
static line first_likely_line(const pgint_options *d, span rest) {
    const line physical = first_physical_line(d, rest);
    const char *quote = memchr(rest.bytes, quote_of(d), physical.content.len);
    if (!is_csv(d) || !quote)
        return is_csv(d) ? physical : first_line(d, rest);
    const bool opens_field = quote == rest.bytes || quote[-1] == delimiter_of(d) ||
                             strchr(USUAL_DELIMITERS " ", quote[-1]);
    const line whole = first_line(
        d, opens_field && !is_comment_line(rest) ? rest : (span){rest.bytes, physical.len});
    return (opens_field && whole.len > physical.len) || whole.content.len == physical.content.len
               ? whole
               : physical;
}

static void list_up_to(sample *s, const pgint_options *d, size_t most) {
    s->line_count = 0;
    s->has_end_marker = false;
    for (span rest = span_after(s->bytes, s->body); rest.len && s->line_count < most;) {
        const line l = first_likely_line(d, rest);
        s->has_end_marker = span_is(l.content, "\\.");
        if (s->has_end_marker || (l.len == rest.len && !s->is_whole))
            return;
        s->lines[s->line_count++] = l;
        rest = span_after(rest, l.len);
    }
}

void sample_list(sample *s, const pgint_options *d) {
    list_up_to(s, d, MOST_LINES);
}

static void find_body(sample *s) {
    s->has_bom = starts_with(s->bytes, UTF8_BOM);
    s->body = s->has_bom ? strlen(UTF8_BOM) : 0;
    const line first = first_physical_line(&(pgint_options){0}, span_after(s->bytes, s->body));
    span words = first.content;
    if (words.len == sizeof "\"sep=;\"" - 1 && words.bytes[0] == '"')
        words = (span){words.bytes + 1, words.len - 2};
    if (words.len == sizeof "sep=;" - 1 && span_is_any_case((span){words.bytes, 4}, "sep=") &&
        words.bytes[4] && strchr(USUAL_DELIMITERS " :^~!#", words.bytes[4])) {
        s->sep = words.bytes[4];
        s->body += first.len;
    }
}

sample sample_take(source *in, const encoding *e, const settings *set) {
    sample s = {.lines = allocate(MOST_LINES, sizeof(line))};
    const pgint_options likely =
        set->format_given ? set->copy : (pgint_options){.flags = PGINT_CSV};
    for (size_t len = USUAL_BYTES;; len += len / 4) {
        s.bytes = source_head(in, len);
        s.is_whole = in->exhausted;
        if (e->name) {
            iconv_t decoder = decoder_open(e);
            s.converted.len = 0;
            decode(e, decoder, s.bytes, s.is_whole, &s.converted);
            iconv_close(decoder);
            s.bytes = text_span(&s.converted);
        }
        find_body(&s);
        list_up_to(&s, &likely, FEWEST_LINES);
        const size_t listed = offset_of_line(&s, s.line_count);
        if (s.is_whole || s.has_end_marker || s.line_count == FEWEST_LINES ||
            listed > PLENTY_BYTES || s.bytes.len > listed + set->max_row_bytes)
            return s;
    }
}

void sample_free(sample *s) {
    text_free(&s->converted);
    free(s->lines);
}

size_t offset_of_line(const sample *s, size_t index) {
    if (index == 0)
        return s->body;
    const line *before = &s->lines[index - 1];
    return (size_t)(before->content.bytes - s->bytes.bytes) + before->len;
}

size_t number_of_line(const sample *s, size_t index) {
    pgint_position pos = {0};
    pgint_skip_lines(&pos, s->bytes.bytes, offset_of_line(s, index));
    return (size_t)pos.lines + 1;
}
