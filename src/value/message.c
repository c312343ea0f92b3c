/* PostgreSQL's error messages for integers. */
#include <pgint/value.h>

#include "../base/integer.h"
#include "../base/message.h"

size_t pgint_value_message(char *buf, size_t cap, pgint_status status, pgint_type type,
                           const char *s, size_t len) {
    static const char *const type_names[INTEGER_TYPES] = {"smallint", "integer", "bigint"};
    message m = message_start(buf, cap);
    if (status == PGINT_ERR_SYNTAX && is_integer(type)) {
        message_text(&m, "invalid input syntax for type ");
        message_text(&m, type_names[type_index(type)]);
        message_text(&m, ": ");
        message_quoted(&m, s, len);
    } else if (status == PGINT_ERR_RANGE && is_integer(type)) {
        message_text(&m, "value ");
        message_quoted(&m, s, len);
        message_text(&m, " is out of range for type ");
        message_text(&m, type_names[type_index(type)]);
    }
    return m.len;
}
