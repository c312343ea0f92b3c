/* varchar(n) and char(n): at most n characters of UTF-8, and then only spaces, which are cut. */
#include "typed.h"

size_t pgint_characters_len(const char *s, size_t len, size_t characters) {
    for (size_t at = 0; len > characters && at < len; at++)
        if ((s[at] & 0xC0) != 0x80 && characters-- == 0)
            return at;
    return len;
}

verdict pgint_general_varchar(const target *to, const char *s, size_t len) {
    for (size_t at = pgint_characters_len(s, len, (size_t)to->precision); at < len; at++)
        if (s[at] != ' ')
            return PGINT_ERR_TOO_LONG;
    return PGINT_OK;
}
