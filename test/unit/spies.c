#include "spies.h"

#include "general/array.h"
#include "general/evidence.h"
#include "general/integer.h"
#include "general/typed.h"
#include "kernel/list_table.h"
#include "reader/stage.h"

volatile spy_counts spied;

void reset_spies(void) {
    spied = (spy_counts){0};
}

#define SPY_ON(result, name, ...)      \
    result __real_##name(__VA_ARGS__); \
    result __wrap_##name(__VA_ARGS__)

static bool may_allocate(size_t size) {
    spied.allocated_bytes += size;
    return ++spied.allocations != spied.failing_allocation;
}

static void *count_block(void *block, bool is_new) {
    spied.live_blocks += block && is_new;
    return block;
}

SPY_ON(void *, malloc, size_t size) {
    return may_allocate(size) ? count_block(__real_malloc(size), true) : NULL;
}

SPY_ON(void *, calloc, size_t count, size_t size) {
    return may_allocate(count * size) ? count_block(__real_calloc(count, size), true) : NULL;
}

SPY_ON(void *, realloc, void *block, size_t size) {
    return may_allocate(size) ? count_block(__real_realloc(block, size), !block) : NULL;
}

SPY_ON(void, free, void *block) {
    spied.live_blocks -= block != NULL;
    __real_free(block);
}

SPY_ON(pgint_status, pgint_general_parse, const char *s, size_t len, void *out, pgint_type type) {
    spied.general_calls++;
    return __real_pgint_general_parse(s, len, out, type);
}

SPY_ON(pgint_status, pgint_general_strtoint, const char *s, void *out, pgint_type type) {
    spied.general_calls++;
    return __real_pgint_general_strtoint(s, out, type);
}

SPY_ON(pgint_status, pgint_general_scan, const char *s, size_t len, void *out, size_t *used,
       pgint_type type) {
    spied.general_calls++;
    return __real_pgint_general_scan(s, len, out, used, type);
}

SPY_ON(pgint_status, pgint_general_from_chars, const char *s, size_t len, void *out, size_t *used,
       integer_type type) {
    spied.general_calls++;
    return __real_pgint_general_from_chars(s, len, out, used, type);
}

SPY_ON(verdict, pgint_general_typed, const target *to, const char *s, size_t len, any_value *out) {
    spied.general_calls++;
    return __real_pgint_general_typed(to, s, len, out);
}

SPY_ON(element_kind, pgint_general_element, const target *to, const char *s, size_t len,
       any_value *out) {
    spied.general_calls++;
    return __real_pgint_general_element(to, s, len, out);
}

SPY_ON(verdict, pgint_general_array, const target *to, const char *s, size_t len,
       pgint_elements *out, array_fault *why) {
    spied.general_calls++;
    return __real_pgint_general_array(to, s, len, out, why);
}

SPY_ON(pgint_status, pgint_parse_f32, const char *s, size_t len, float *out) {
    spied.single_fields++;
    return __real_pgint_parse_f32(s, len, out);
}

SPY_ON(bool, pgint_add_evidence, pgint_evidence *evidence, const char *s, size_t len) {
    spied.weighed_values++;
    return __real_pgint_add_evidence(evidence, s, len);
}

SPY_ON(pgint_status, pgint_general_value, const char *s, size_t len, target to, void *out,
       uint16_t *scale) {
    spied.general_calls++;
    return __real_pgint_general_value(s, len, to, out, scale);
}

#define SPY_ON_FROM_CHARS(name, c_type, type)                                           \
    SPY_ON(pgint_status, pgint_from_chars_##name, const char *s, size_t len, void *out, \
           size_t *used) {                                                              \
        spied.single_fields++;                                                          \
        return __real_pgint_from_chars_##name(s, len, out, used);                       \
    }

EACH_LIST_TYPE(SPY_ON_FROM_CHARS)

SPY_ON(scan_result, pgint_scan_row, const format *f, const char *row, size_t len, bool last,
       row_scan *scan) {
    const size_t before = scan->len;
    const scan_result result = __real_pgint_scan_row(f, row, len, last, scan);
    spied.plain_scans++;
    spied.scanned_bytes += scan->len - before;
    return result;
}

SPY_ON(uint64_t, pgint_stage_integers, const window *w, const field_run *run, size_t column) {
    spied.fields_by_column += run->count;
    return __real_pgint_stage_integers(w, run, column);
}
