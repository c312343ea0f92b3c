#include "piece.h"

#include "../rows/shortcuts.h"

cutter cutter_open(const dialect *d, source *in, bool for_repair) {
    if (!for_repair)
        return (cutter){d, in, false, .reader = open_reader(d->copy, 1, PGINT_CHECK_UTF8)};
    cutter c = {d, in, true, open_quote_checker(d),
                .position = position_after(repaired_line_end(d))};
    c.position.offset = d->rows_offset;
    source_skip(in, d->rows_offset);
    return c;
}

void cutter_close(cutter *c) {
    pgint_reader_free(c->reader);
    text_free(&c->left_over);
}

void piece_free(piece *part) {
    text_free(&part->bytes);
    text_free(&part->original);
}

void cutter_begin(cutter *c, piece *part) {
    part->start = c->position;
    part->bytes.len = part->original.len = 0;
    text_add(&part->bytes, c->left_over.bytes, c->left_over.len);
    text_free(&c->left_over);
}

static size_t cut_as_copy(cutter *c, span all) {
    size_t len;
    const pgint_status status = pgint_reader_cut(c->reader, all.bytes, all.len, &c->position, &len);
    c->is_done = status != PGINT_OK && status != PGINT_MORE;
    return len;
}

static size_t cut_for_repair(cutter *c, piece *part) {
    const span all = text_span(&part->bytes);
    const plain_rows plain = find_plain_rows(c->dialect, c->reader, all, c->is_done);
    part->rows_are_lines = plain.are_lines;
    size_t len = plain.len;
    for (line row; !plain.len && !c->is_done; len += row.len) {
        read_row(c->dialect, span_after(all, len), &row);
        if (len + row.reach >= all.len)
            break;
    }
    c->is_done |= len == 0 && all.len > c->dialect->copy.max_row_bytes;
    c->position.offset += len;
    return len;
}

bool cutter_extend(cutter *c, piece *part, size_t more) {
    source *in = c->source;
    c->is_done = !source_read(in, &part->bytes, more);
    const span all = text_span(&part->bytes);
    const size_t len = c->for_repair ? cut_for_repair(c, part)
                       : c->is_done  ? 0
                                     : cut_as_copy(c, all);
    part->len = c->is_done ? all.len : len;
    if (part->len == 0)
        return c->is_done;
    text_add(&c->left_over, all.bytes + part->len, all.len - part->len);
    if (in->keeps_original && c->is_done)
        text_add(&part->original, in->original.bytes, in->original.len);
    else if (in->keeps_original)
        source_take_original(in, (span){all.bytes, len}, &part->original);
    return true;
}
