#include "piece.h"

cutter cutter_open(const plan *p, source *in) {
    pgint_options options = p->copy;
    options.max_row_bytes = p->settings->max_row_bytes;
    const uint64_t offset = p->settings->repairs ? p->rows_offset : 0;
    source_skip(in, offset);
    return (cutter){
        .plan = p, .source = in, .reader = open_reader(options, 0), .position = {.offset = offset}};
}

void cutter_close(cutter *c) {
    pgint_reader_free(c->reader);
    text_free(&c->rest);
}

void cutter_begin(cutter *c, piece *part) {
    part->start = c->position;
    part->byte_before = c->last_byte;
    part->bytes.len = 0;
    text_add(&part->bytes, c->rest.bytes, c->rest.len);
    text_free(&c->rest);
}

bool cutter_extend(cutter *c, piece *part, size_t more) {
    c->is_done = !source_read(c->source, &part->bytes, more);
    size_t len = 0;
    if (!c->is_done) {
        const pgint_status status =
            pgint_reader_cut(c->reader, part->bytes.bytes, part->bytes.len, &c->position, &len);
        c->is_done = status != PGINT_OK && status != PGINT_MORE;
    }
    len = c->is_done ? part->bytes.len : len;
    if (len == 0)
        return c->is_done;
    text_add(&c->rest, part->bytes.bytes + len, part->bytes.len - len);
    part->bytes.len = len;
    c->last_byte = part->bytes.bytes[len - 1];
    return true;
}
