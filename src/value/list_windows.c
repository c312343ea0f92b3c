/*
 * Takes a list in windows of up to LIST_WINDOW bytes. In each, the kernel finds the separators,
 * lists where the fields between them start and end, and converts those a block at a time. A field
 * that is longer than a window, or that the kernel declines, is parsed on its own.
 */
#include "list.h"

enum { LIST_WINDOW = 4096, MAX_FIELDS = LIST_WINDOW / 2 };

typedef struct {
    uint16_t before[1 + MAX_FIELDS + LIST_SLACK + BLOCK_ROWS];
    uint16_t end[MAX_FIELDS + LIST_SLACK + BLOCK_ROWS];
} position_memory;

/*
 * Lists the fields that end in a window, which must start with a field, and returns their count. If
 * no two separators are adjacent, each ends one field and precedes the next, so `end` and `before`
 * share one array. Otherwise `end` lists the first separator of each run, and `before` the last:
 *
 *     text     7 , SP 4 2 CR LF 9 ,
 *     end        x        x       x
 *     before       x         x
 */
static size_t find_fields(const list_cursor *list, const list_table *loops, size_t window,
                          position_memory *memory, field_list *fields) {
    uint64_t bits[LIST_WINDOW / 64 + 1], firsts[LIST_WINDOW / 64], lasts[LIST_WINDOW / 64];
    const char *text = fields->text;
    const size_t whole = window / 64, stripes = (window + 63) / 64;
    loops->find_members(&list->separators, text, whole, bits);
    if (whole < stripes) {
        char last_stripe[64] = {0};
        loops->find_members(&list->separators, memcpy(last_stripe, text + 64 * whole, window % 64),
                            1, bits + whole);
    }
    bits[stripes] = 0;

    uint64_t touching = 0;
    for (size_t i = 0; i < stripes; i++) {
        const uint64_t followed = bits[i] & (bits[i] >> 1 | bits[i + 1] << 63);
        lasts[i] = bits[i] ^ followed;
        touching |= followed;
    }
    memory->before[0] = BEFORE_WINDOW;
    fields->before = memory->before;
    fields->end = touching ? memory->end : memory->before + 1;
    const size_t count = loops->list_positions(lasts, stripes, memory->before + 1, text + window,
                                               fields->len - window);
    if (touching) {
        firsts[0] = bits[0] & ~(bits[0] << 1);
        for (size_t i = 1; i < stripes; i++)
            firsts[i] = bits[i] & ~(bits[i] << 1 | bits[i - 1] >> 63);
        loops->list_positions(firsts, stripes, memory->end, NULL, 0);
    }
    return count;
}

/* Takes the block's first `count` fields, or as many as come before a bad one. */
static pgint_status take_block(list_cursor *list, const list_table *loops, const field_list *block,
                               size_t count) {
    _Alignas(64) char values[BLOCK_ROWS * sizeof(int64_t)];
    const size_t size = list->size;
    const size_t origin = (size_t)(block->text - list->s);
    char *const to = list->values + list->count * size;
    for (size_t at = BLOCK_ROWS * size; at < 2 * size * BLOCK_ROWS; at += 64)
        __builtin_prefetch(address_from(to, (ptrdiff_t)at), 1);
    const uint64_t accepted = list->convert_block(list, loops, block, values);

    pgint_status status = PGINT_OK;
    list->at = origin + block->end[count - 1];
    FOR_EACH_BIT (i, ~accepted & low_bits(count)) {
        size_t start = origin + (uint16_t)(block->before[i] + 1), end;
        if ((status = list->parse_field(list, start, values + i * size, &end)) != PGINT_OK) {
            list->at = start;
            count = (size_t)i;
            break;
        }
    }
    memcpy(to, values, opaque(count * size)); /* Opaque, or gcc inlines a slow copy. */
    list->count += count;
    return status;
}

/*
 * Pads a partial block with empty fields. It works on copies, since `before` and `end` may share an
 * array.
 */
static pgint_status take_last_block(list_cursor *list, const list_table *loops, field_list block,
                                    size_t count) {
    uint16_t before[BLOCK_ROWS], end[BLOCK_ROWS];
    for (size_t i = 0; i < BLOCK_ROWS; i++) {
        end[i] = block.end[count - 1];
        before[i] = (uint16_t)(end[i] - 1);
    }
    block.before = memcpy(before, block.before, count * sizeof *before);
    block.end = memcpy(end, block.end, count * sizeof *end);
    return take_block(list, loops, &block, count);
}

static pgint_status take_window(list_cursor *list, const list_table *loops, size_t window) {
    position_memory memory;
    field_list block = {.text = list->s + list->at,
                        .history = min_size(list->at, SPAN_REACH),
                        .len = list->len - list->at,
                        .blocks = 1,
                        .limit = list->limit,
                        .ahead = window};
    const size_t room = list->capacity - list->count;
    const size_t found = find_fields(list, loops, window, &memory, &block);
    if (found == 0)
        return take_field(list, list->parse_field, list->size);

    size_t left = min_size(found, room);
    for (; left >= BLOCK_ROWS; left -= BLOCK_ROWS) {
        const pgint_status status = take_block(list, loops, &block, BLOCK_ROWS);
        if (status != PGINT_OK)
            return status;
        block.before += BLOCK_ROWS;
        block.end += BLOCK_ROWS;
    }
    /* A block that is not full waits for the next window, if there is to be one. */
    const bool may_wait = found > BLOCK_ROWS && found < room && window < block.len;
    return left == 0 || may_wait ? PGINT_OK : take_last_block(list, loops, block, left);
}

pgint_status pgint_take_windows(list_cursor *list) {
    const list_table loops = pgint_list_table();
    pgint_status status = PGINT_OK;
    while (loops.find_members && status == PGINT_OK && skip_separators(list) &&
           suits_window(list)) {
        /* Scan only as much as is likely to fill `values`, by the average field length so far. */
        const size_t field_len =
            list->count ? min_size(list->at / list->count + 1, LIST_WINDOW) : 8;
        const size_t likely =
            min_size(list->capacity - list->count, MAX_FIELDS) * field_len / 64 * 64 + 64;
        status = take_window(list, &loops,
                             min_size(min_size(likely, LIST_WINDOW), list->len - list->at));
    }
    return status;
}
