/* Makes Arrow's string views. */
#ifndef TEST_VIEW_H
#define TEST_VIEW_H

#include "base/strings.h"

/* If the text is too long for the view itself, it must also be at `offset` in the first buffer. */
static inline string_view view_of(const char *text, size_t len, size_t offset) {
    const bool is_inline = len <= INLINE_VIEW_MAX;
    string_view view = {.length = (uint32_t)len, .offset = is_inline ? 0 : (uint32_t)offset};
    memcpy((char *)&view + sizeof view.length, text, is_inline ? len : sizeof view.prefix);
    return view;
}

#endif
