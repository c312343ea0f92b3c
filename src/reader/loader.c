/* Parts of the reader that can be called without one. pgint_reader_cut is in split.c. */
#include <pgint/loader.h>

#include "../base/utf8.h"
#include "error.h"
#include "row_end.h"

size_t pgint_field_count_message(char *buf, size_t cap, const pgint_options *options,
                                 size_t found) {
    message m = message_start(buf, cap);
    if (found != options->column_count)
        pgint_write_field_count(&m, options->names, options->column_count, found);
    return m.len;
}

/*
 * Skips ASCII without NULs, which most text is. The inner loop has no early exit, so that the
 * compiler vectorises it.
 */
static size_t pass_ascii_stripes(const char *s, size_t len) {
    enum { STEP = 64 };
    size_t at = 0;
    for (; len - at >= STEP; at += STEP) {
        uint8_t other = 0;
        for (size_t i = 0; i < STEP; i++)
            other |= (uint8_t)((uint8_t)s[at + i] | ((uint8_t)s[at + i] - 1));
        if (other >= 0x80)
            break;
    }
    return at;
}

size_t pgint_utf8_len(const char *s, size_t len) {
    size_t at = pass_ascii_stripes(s, len);
    for (size_t count = 1; at < len && count; at += count) {
        /* Subtracting 1 sets a NUL's high bit, so one test finds NULs and non-ASCII bytes. */
        uint64_t word = 0;
        if (len - at >= sizeof word)
            memcpy(&word, s + at, sizeof word);
        if (((word | (word - EACH_BYTE(1))) & EACH_BYTE(0x80)) == 0)
            count = sizeof word;
        else
            count = (uint8_t)s[at] >= 0x80 ? utf8_multibyte(s + at, len - at) : s[at] != '\0';
    }
    return at;
}

static line_end_style first_style(const char *s, size_t len) {
    for (size_t at = 0; at < len; at++)
        if (s[at] == '\n')
            return LINE_END_LF;
        else if (s[at] == '\r')
            return at + 1 < len && s[at + 1] == '\n' ? LINE_END_CRLF : LINE_END_CR;
    return LINE_END_UNKNOWN;
}

void pgint_skip_lines(pgint_position *pos, const char *s, size_t len) {
    if (style_at(pos) == LINE_END_UNKNOWN)
        pos->state = first_style(s, len);
    const uint64_t lines = pgint_count_lines(s, len, style_at(pos));
    pos->offset += len;
    pos->lines += lines;
    pos->copy_lines += lines;
}
