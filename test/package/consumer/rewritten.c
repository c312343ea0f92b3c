/*
 * Rewrites a short array between two inlined calls. The compiler then sees that the array is
 * shorter than what a kernel loads, and must still keep both stores.
 */
#include "pgint_values.h"

int main(int argc, char **argv) {
    (void)argv;
    char text[8] = "100";
    int32_t before, after;
    text[1] = (char)('0' + argc);
    pgint_strtoint32(text, &before);
    text[1] = (char)('6' + argc);
    pgint_strtoint32(text, &after);
    return before != 100 + 10 * argc || after != 160 + 10 * argc;
}
