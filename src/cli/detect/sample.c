#include "sample.h"

#include "../io/console.h"

#include <stdlib.h>

enum { USUAL_BYTES = 128 << 10, PLENTY_BYTES = 4 << 20, MIN_LINES = 3, MAX_LINES = 1000 };

bool may_be_table_row(const line *row) {
    const span s = row->content;
    return !row->is_comment && !row->is_bare && !is_ruler(s, '|') && !is_row_count(s) &&
           !span_is(s, CTRL_Z);
}

/* A quote in a comment or a title must not swallow the lines after it, as it would for COPY. */
static line first_likely_line(const pgint_options *o, bool loosely, span rest) {
    if (is_csv(o) && is_comment_line(rest))
        rest.len = first_physical_line(o, rest).len;
    const line meant = first_line(o, true, rest);
    const line exact = loosely ? meant : first_line(o, false, (span){rest.bytes, meant.len});
    return exact.content.len == meant.content.len ? exact : meant;
}

static void list_up_to(sample *s, const pgint_options *o, bool loosely, size_t limit) {
    s->line_count = 0;
    s->has_end_marker = false;
    for (span rest = span_after(s->bytes, s->body); rest.len && s->line_count < limit;) {
        const line l = first_likely_line(o, loosely, rest);
        s->has_end_marker = span_is(l.content, "\\.");
        if (s->has_end_marker || (!s->is_whole && (s->is_at_limit ? l.len : l.reach) >= rest.len))
            return;
        s->lines[s->line_count++] = l;
        rest = span_after(rest, l.len);
    }
}

void sample_list(sample *s, const pgint_options *o, bool loosely) {
    list_up_to(s, o, loosely, MAX_LINES);
    /* Where every line starts with #, as #1001,Bob does, none is a comment. */
    bool has_other = false;
    for (const line *row = s->lines; row < s->lines + s->line_count; row++)
        has_other |= !row->is_bare && !is_comment_line(row->content);
    for (line *row = s->lines; row < s->lines + s->line_count; row++)
        row->is_comment = has_other && is_comment_line(row->content);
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

/* Returns the encoding to read the sample in. That is the true one, even if COPY is not told it. */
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
    if (words.len == sizeof "sep=;" - 1 && is_one_of((span){words.bytes, 4}, "sep=") &&
        span_holds(span_of(USUAL_DELIMITERS " :^~!#"), words.bytes[4])) {
        s->sep = words.bytes[4];
        skipped_lines += skipped_lines == 0;
    }
    for (; skipped_lines && s->body < s->bytes.len; skipped_lines--)
        s->body += first_physical_line(&any, span_after(s->bytes, s->body)).len;
}

sample sample_take(source *in, const settings *set) {
    sample s = {.file = in->name, .lines = allocate(MAX_LINES, sizeof(line))};
    const encoding e = choose_encoding(&s, in, set);
    const pgint_options likely =
        set->format_given ? set->copy : (pgint_options){.flags = PGINT_CSV};
    for (size_t len = USUAL_BYTES; !s.is_at_limit; len += len / 2) {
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
        list_up_to(&s, &likely, set->is_loose, MIN_LINES);
        if (s.is_whole || s.has_end_marker || s.line_count == MIN_LINES)
            break;
        const size_t seen = s.bytes.len - s.body;
        const bool has_line_end = span_holds(span_after(s.bytes, s.body), '\n');
        s.is_at_limit =
            seen > (has_line_end ? PLENTY_BYTES : max_size(set->copy.max_row_bytes, len / 2));
    }
    return s;
}

void sample_free(sample *s) {
    text_free(&s->store);
    free(s->lines);
}
