#include "sample.h"

#include "../io/console.h"
#include "noise.h"

#include <stdlib.h>

enum { USUAL_BYTES = 128 << 10, PLENTY_BYTES = 4 << 20, FEWEST_LINES = 3, MOST_LINES = 1000 };

/* ---- Lines ---- */

/* A quote in a comment or a title must not swallow the lines after it. */
static line first_likely_line(const sample *s, const pgint_options *d, bool loosely, span rest) {
    if (!is_csv(d))
        return first_line(d, false, rest);
    const line physical = first_physical_line(d, rest);
    if (!span_holds(physical.content, quote_of(d)))
        return physical;
    const line meant =
        first_line(d, true, is_comment_line(rest) ? (span){rest.bytes, physical.len} : rest);
    if (meant.len > physical.len && meant.content.len == rest.len && !meant.is_bare &&
        (meant.quoting == NEVER_CLOSED || meant.quoting == BROKEN) && (s->is_whole || s->is_futile))
        return physical;
    if (meant.content.len > physical.content.len && is_comment_line(rest))
        return physical;
    const line exact = loosely ? meant : first_line(d, false, (span){rest.bytes, meant.len});
    return exact.content.len == meant.content.len ? exact : meant;
}

static void list_up_to(sample *s, const pgint_options *d, bool loosely, size_t most) {
    s->line_count = 0;
    s->has_end_marker = false;
    for (span rest = span_after(s->bytes, s->body); rest.len && s->line_count < most;) {
        const line l = first_likely_line(s, d, loosely, rest);
        s->has_end_marker = span_is(l.content, "\\.");
        if (s->has_end_marker || (l.len == rest.len && !s->is_whole))
            return;
        s->lines[s->line_count++] = l;
        rest = span_after(rest, l.len);
    }
}

void sample_list(sample *s, const pgint_options *d, bool loosely) {
    list_up_to(s, d, loosely, MOST_LINES);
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

/* ---- Taking it ---- */

static void refuse_containers(const sample *s, span head) {
    const char *what = starts_with(head, "\x1F\x8B\x08") ? "compressed: pipe it through zcat"
                       : starts_with(head, "\x28\xB5\x2F\xFD")
                           ? "compressed: pipe it through zstdcat"
                       : starts_with(head, "PK\x03\x04")
                           ? "a zip archive or a workbook: unpack it, or save it as CSV"
                           : NULL;
    if (what)
        fail(EXIT_BAD_DATA, "%s is %s", s->file, what);
}

/* Returns that of the sample, which is read well even where the rows will not be. */
static encoding choose_encoding(sample *s, source *in, const settings *set) {
    const span head = source_head(in, 1024);
    const encoding detected = encoding_detected(head);
    s->encoding = set->encoding  ? encoding_named(set->encoding, head)
                  : set->repairs ? detected
                                 : encoding_named("UTF-8", head);
    source_convert_from(in, s->encoding);
    if (!set->cleans && !s->encoding.postgres_name)
        fail(EXIT_USAGE, "COPY cannot read the encoding %s; pgint clean converts it",
             set->encoding);
    if (set->repairs && s->encoding.name && starts_with(head, UTF8_BOM))
        fail(EXIT_USAGE, "%s starts with a UTF-8 BOM, so it is not %s: leave out --encoding",
             s->file, set->encoding);
    if (s->encoding.name)
        return s->encoding;
    s->unread_encoding = detected.name;
    if (!set->format_given)
        refuse_containers(s, head);
    return detected;
}

static void find_body(sample *s, uint64_t skipped_lines) {
    const pgint_options any = {0};
    s->has_bom = starts_with(s->bytes, UTF8_BOM);
    s->body = s->has_bom ? strlen(UTF8_BOM) : 0;
    const line first = first_physical_line(&any, span_after(s->bytes, s->body));
    span words = first.content;
    if (words.len == sizeof "\"sep=;\"" - 1 && words.bytes[0] == '"')
        words = (span){words.bytes + 1, words.len - 2};
    if (words.len == sizeof "sep=;" - 1 && span_is_any_case((span){words.bytes, 4}, "sep=") &&
        span_holds(span_of(USUAL_DELIMITERS " :^~!#"), words.bytes[4])) {
        s->sep = words.bytes[4];
        skipped_lines += skipped_lines == 0;
    }
    for (; skipped_lines && s->body < s->bytes.len; skipped_lines--)
        s->body += first_physical_line(&any, span_after(s->bytes, s->body)).len;
}

sample sample_take(source *in, const settings *set) {
    sample s = {.file = in->name, .lines = allocate(MOST_LINES, sizeof(line))};
    const encoding e = choose_encoding(&s, in, set);
    const pgint_options likely =
        set->format_given ? set->copy : (pgint_options){.flags = PGINT_CSV};
    for (size_t len = USUAL_BYTES; !s.is_futile; len += len / 2) {
        const span head = source_head(in, len);
        s.is_whole = in->exhausted;
        s.store.len = 0;
        if (e.name) {
            iconv_t decoder = decoder_open(&e);
            decode(&e, decoder, head, s.is_whole, &s.store);
            iconv_close(decoder);
        } else {
            text_add(&s.store, head.bytes, head.len);
        }
        s.bytes = text_span(&s.store);
        find_body(&s, set->skipped_lines);
        list_up_to(&s, &likely, set->is_loose, FEWEST_LINES);
        if (s.is_whole || s.has_end_marker || s.line_count == FEWEST_LINES)
            break;
        const size_t seen = s.bytes.len - s.body;
        const bool has_line_end = span_holds(span_after(s.bytes, s.body), '\n');
        s.is_futile = seen > (has_line_end ? PLENTY_BYTES : max_size(set->max_row_bytes, len / 2));
    }
    return s;
}

void sample_free(sample *s) {
    text_free(&s->store);
    free(s->lines);
}
