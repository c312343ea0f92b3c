/* boolean: any unambiguous prefix of the words below, in either case, with any spaces around it. */
#include "lexer.h"
#include "typed.h"

static bool starts_word(lexer text, const char *word) {
    for (; bytes_left(&text); text.at++, word++)
        if (!*word || (is_letter(look(&text, 0)) ? *text.at | 0x20 : *text.at) != *word)
            return false;
    return true;
}

verdict pgint_general_bool(const char *s, size_t len, any_value *out) {
    static const struct {
        char word[6];
        uint8_t shortest;
        bool value;
    } words[] = {{"true", 1, true}, {"false", 1, false}, {"yes", 1, true}, {"no", 1, false},
                 {"on", 2, true},   {"off", 2, false},   {"1", 1, true},   {"0", 1, false}};
    const lexer text = trimmed(s, len);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (bytes_left(&text) >= words[i].shortest && starts_word(text, words[i].word)) {
            out->boolean = words[i].value;
            return PGINT_OK;
        }
    return PGINT_ERR_SYNTAX;
}
