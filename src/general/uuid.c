/* uuid: 32 hex digits, perhaps with a hyphen between any two groups of four, perhaps in braces. */
#include "lexer.h"
#include "typed.h"

verdict pgint_general_uuid(const char *s, size_t len, any_value *out) {
    lexer text = {s, s + len};
    uint8_t bytes[sizeof out->uuid];
    const bool braced = take(&text, '{');
    for (size_t i = 0; i < sizeof bytes; i++, text.at += 2) {
        if (i > 0 && i % 2 == 0)
            take(&text, '-');
        const unsigned high = hex_value(look(&text, 0)), low = hex_value(look(&text, 1));
        if ((high | low) == NO_DIGIT)
            return PGINT_ERR_SYNTAX;
        bytes[i] = (uint8_t)(high << 4 | low);
    }
    if ((braced && !take(&text, '}')) || bytes_left(&text))
        return PGINT_ERR_SYNTAX;
    memcpy(out->uuid, bytes, sizeof bytes);
    return PGINT_OK;
}
