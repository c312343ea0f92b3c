#include "block.h"

#include "../general/calendar.h"
#include "../general/lexer.h"

static bool is_worth_a_retry(const text_block *text, uint64_t accepted) {
    const uint64_t declined = text->wanted & ~accepted;
    return UNLIKELY(declined) && count_bits(declined) >= ROWS_WORTH_A_RETRY;
}

/* ---- Dates ---- */

/*
 * The date order to use in rewriting dates as ISO. It is 0 if they start with a four-digit year,
 * which needs no order. Only the first of `rows` is examined.
 */
static unsigned order_to_respell(const text_block *text, uint64_t rows, const target *to) {
    const uint8_t *s = address_from(text->base, (ptrdiff_t)text->begin[lowest_bit(rows)]);
    return is_digit(s[0]) && is_digit(s[1]) && is_digit(s[2]) ? 0 : to->date_order;
}

static uint64_t convert_dates(const typed_table *loops, converter *c, const text_block *text,
                              block_output *out) {
    const target *to = &c->to;
    uint64_t accepted = 0;
    if (!c->needs_respelling || !text->wanted) {
        accepted = loops->convert[to->kind](text, to, out);
        if (!is_worth_a_retry(text, accepted))
            return accepted;
    }
    text_block iso;
    loops->respell(text, order_to_respell(text, text->wanted & ~accepted, to), to->is_exact, &iso);
    accepted = loops->convert[to->kind](&iso, to, out);
    c->needs_respelling = !is_worth_a_retry(text, accepted);
    return accepted;
}

static void apply_utc_offset(const target *to, block_output *out) {
    int64_t *times = out->values;
    const int64_t offset = (int64_t)to->utc_offset * SECOND;
    FOR_EACH_BIT (row, out->local_times)
        times[row] -= offset;
    FOR_EACH_BIT (row, to->precision < SECOND_DIGITS ? out->local_times : 0)
        times[row] = round_time(times[row], SERVER_EPOCH, to->precision);
    out->local_times = 0;
}

/* ---- Any type ---- */

static uint64_t convert_once(const typed_table *loops, converter *c, const text_block *text,
                             block_output *out) {
    const target *to = &c->to;
    out->local_times = 0;
    if (!to->is_serverless || !is_datetime_kind(to->kind) || to->kind == TO_TIME)
        return loops->convert[to->kind](text, to, out);
    const uint64_t accepted = convert_dates(loops, c, text, out);
    if (to->has_utc_offset)
        apply_utc_offset(to, out);
    return accepted;
}

/*
 * Trimming spaces costs a pass, so it starts only when many rows of a block are declined, and stops
 * at the first block that has nothing to trim.
 */
uint64_t pgint_convert_block(const typed_table *loops, converter *c, text_block *text,
                             block_output *out) {
    const bool with_plus = is_numeral_kind(c->to.kind) && !c->to.is_exact;
    if (LIKELY(!c->needs_trimming)) {
        const uint64_t accepted = convert_once(loops, c, text, out);
        if (!is_worth_a_retry(text, accepted) || c->to.kind == TO_UUID ||
            !loops->trim(text, with_plus))
            return accepted;
        c->needs_trimming = true;
    } else {
        c->needs_trimming = loops->trim(text, with_plus);
    }
    return convert_once(loops, c, text, out);
}
