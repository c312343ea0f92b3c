/* varchar(n) and char(n): at most n characters of UTF-8, and then only spaces, which are cut. */
#include "typed.h"

verdict pgint_general_varchar(const target *to, const char *s, size_t len) {
    const size_t most = (size_t)to->precision;
    while (len > most && s[len - 1] == ' ')
        len--;
    size_t characters = 0;
    for (size_t i = 0; len > most && i < len; i++)
        characters += (s[i] & 0xC0) != 0x80;
    return characters > most ? PGINT_ERR_TOO_LONG : PGINT_OK;
}
