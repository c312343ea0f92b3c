/*
 * Lists of plain decimals. The input is taken in windows of up to LIST_WINDOW bytes. In each, the
 * kernel finds the separators, lists where the fields between them start and end, and converts
 * those a block at a time. A field that is longer than a window, or that the kernel declines, is
 * parsed on its own.
 */
#include <pgint/plain.h>

#include "../kernel/list_table.h"

enum {
    LIST_WINDOW = 4096,
    MAX_FIELDS = LIST_WINDOW / 2,
    /* With fewer bytes of input or free values than these, a window costs more than it saves. */
    MIN_BYTES = 128,
    MIN_ROOM = 16
};

typedef struct {
    const char *s;
    size_t len;
    byte_set separators;
    bool splits_numbers; /* A digit or "-" is a separator. */
    bool beyond_ascii;
    char *values;
    size_t capacity;
    integer_type type;

    size_t at;
    size_t count;
} list_cursor;

/* ---- A field at a time ---- */

ALWAYS_INLINE bool is_separator(const list_cursor *list, size_t at) {
    const uint8_t byte = (uint8_t)list->s[at];
    return list->separators.halves[byte / 128][byte % 16] >> byte / 16 % 8 & 1;
}

ALWAYS_INLINE void set_separators(list_cursor *list, const char *separators) {
    for (uint8_t byte; (byte = (uint8_t)*separators++);) {
        list->separators.halves[byte / 128][byte % 16] |= (uint8_t)(1 << byte / 16 % 8);
        list->splits_numbers |= byte == '-' || (byte >= '0' && byte <= '9');
        list->beyond_ascii |= byte >= 128;
    }
}

/* Returns whether a field follows. */
ALWAYS_INLINE bool skip_separators(list_cursor *list) {
    while (list->at < list->len && is_separator(list, list->at))
        list->at++;
    return list->at < list->len;
}

/* Parses the field that starts at `at`, and finds its end if it is good. */
ALWAYS_INLINE pgint_status parse_field(const list_cursor *list, size_t at, void *out, size_t *end,
                                       integer_type type) {
    size_t stop = list->len, used = 0;
    if (UNLIKELY(list->splits_numbers))
        for (stop = at; stop < list->len && !is_separator(list, stop);)
            stop++;
#define FROM_CHARS_IF(name, c_type, wanted) \
    type == (wanted) ? pgint_from_chars_##name(list->s + at, stop - at, out, &used):
    const pgint_status status = EACH_LIST_TYPE(FROM_CHARS_IF) PGINT_ERR_USAGE;
    *end = at + used;
    return *end == list->len || is_separator(list, *end) ? status : PGINT_ERR_SYNTAX;
}

ALWAYS_INLINE pgint_status take_field(list_cursor *list, integer_type type) {
    any_integer value;
    size_t end;
    const pgint_status status = parse_field(list, list->at, &value, &end, type);
    if (status == PGINT_OK) {
        memcpy(list->values + list->count++ * type_size(type), &value, type_size(type));
        list->at = end;
    }
    return status;
}

/* ---- A window at a time ---- */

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
    const size_t index = list_type_index(list->type), size = type_size(list->type);
    const size_t origin = (size_t)(block->text - list->s);
    char *const to = list->values + list->count * size;
    for (size_t at = BLOCK_ROWS * size; at < 2 * size * BLOCK_ROWS; at += 64)
        __builtin_prefetch(address_from(to, (ptrdiff_t)at), 1);
    uint64_t accepted;
    if (!loops->convert_neighbours[index] ||
        !loops->convert_neighbours[index](block, values, &accepted))
        accepted = loops->convert[index](block, values);

    pgint_status status = PGINT_OK;
    list->at = origin + block->end[count - 1];
    FOR_EACH_BIT (i, ~accepted & low_bits(count)) {
        size_t start = origin + (uint16_t)(block->before[i] + 1), end;
        if ((status = parse_field(list, start, values + i * size, &end, list->type)) != PGINT_OK) {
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
                        .limit = span_limit(list->type),
                        .ahead = window};
    const size_t room = list->capacity - list->count;
    const size_t found = find_fields(list, loops, window, &memory, &block);
    if (found == 0)
        return take_field(list, list->type);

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

ALWAYS_INLINE bool suits_window(const list_cursor *list) {
    return list->len - list->at >= MIN_BYTES && list->capacity - list->count >= MIN_ROOM;
}

static pgint_status take_windows(list_cursor *list) {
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

ALWAYS_INLINE pgint_status parse_list(list_cursor *list, const char *separators,
                                      integer_type type) {
    if (!separators)
        return PGINT_ERR_USAGE;
    set_separators(list, separators);
    pgint_status status = suits_window(list) && !list->beyond_ascii ? take_windows(list) : PGINT_OK;
    while (status == PGINT_OK && skip_separators(list) && list->count < list->capacity)
        status = take_field(list, type);
    return status;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `c_type` declares.
#define DEFINE_ENTRY_POINT(name, c_type, integer)                                                  \
    pgint_status pgint_list_##name(const char *s, size_t len, const char *separators,              \
                                   c_type *values, size_t capacity, size_t *count, size_t *used) { \
        list_cursor list = {s, len, .values = (char *)values, .capacity = capacity,                \
                            .type = integer};                                                      \
        const pgint_status status = parse_list(&list, separators, integer);                        \
        *count = list.count;                                                                       \
        *used = list.at;                                                                           \
        return status;                                                                             \
    }
// NOLINTEND(bugprone-macro-parentheses)

EACH_LIST_TYPE(DEFINE_ENTRY_POINT)
