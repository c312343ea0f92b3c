/* From a public pgint_sql_type to what the library needs of it. */
#ifndef PGINT_TYPED_TYPES_H
#define PGINT_TYPED_TYPES_H

#include "../base/message.h"
#include "../general/target.h"

/* For pgint_column_check: the server's verdicts, with nothing to hold. */
target pgint_target_to_check(const pgint_sql_type *type);

/* For pgint_column_convert. TO_MISUSE if there is no such type or style. */
target pgint_target_to_convert(const pgint_sql_type *type, const pgint_date_style *style);

/* As the server's messages have it. */
const char *pgint_name_in_messages(uint32_t oid);

/* message.c: why s[0..len) is no value of the type, whose target is `to`. *m starts empty. */
void pgint_write_refusal(message *m, const pgint_sql_type *type, const target *to, const char *s,
                         size_t len);

#endif
