#include "steps.h"

static size_t announced_length(unsigned char lead) {
    return lead >= 0xF8 ? 1 : lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 1;
}

size_t character_length(const copy_rules *rules, span text) {
    const unsigned char *bytes = (const unsigned char *)text.bytes;
    if (bytes[0] < 0x80 || !rules->utf8)
        return bytes[0] != 0;

    const size_t len = announced_length(bytes[0]);
    if (len == 1 || len > text.len)
        return 0;
    uint32_t code = bytes[0] & (0x7FU >> len);
    for (size_t i = 1; i < len; i++) {
        if (bytes[i] >> 6 != 2)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least[len] && code <= 0x10FFFF && !is_surrogate ? len : 0;
}

void fail(copy_state *state, pgint_status status, pgint_cause cause, const char *message) {
    if (has_failed(state))
        return;
    state->record->error.status = status;
    state->record->error.sqlstate = reference_sqlstate(status);
    state->record->error.cause = cause;
    state->record->message = message;
}

void fail_at_bad_character(copy_state *state, pgint_cause cause, span text) {
    if (has_failed(state))
        return;
    const size_t announced = announced_length((unsigned char)text.bytes[0]);
    const size_t listed = announced < text.len ? announced : text.len;
    const char *message = "invalid byte sequence for encoding \"UTF8\":";
    for (size_t i = 0; i < listed; i++)
        message = arena_print(state->memory, "%s 0x%02x", message, (unsigned char)text.bytes[i]);
    fail(state, PGINT_ERR_ENCODING, cause, message);
    state->record->error.value = text.bytes;
    state->record->error.value_len = listed;
}
