/* From a public pgint_sql_type to what the library needs of it. */
#ifndef PGINT_TYPED_TYPES_H
#define PGINT_TYPED_TYPES_H

#include "../base/message.h"
#include "../general/target.h"

/* For pgint_column_check, which only validates as the server would and stores no values. */
target pgint_target_to_check(const pgint_sql_type *type);

/* For pgint_column_convert. TO_MISUSE if there is no such type or style. */
target pgint_target_to_convert(const pgint_sql_type *type, const pgint_date_style *style);

/* The type's name as the server's error messages spell it. */
const char *pgint_name_in_messages(uint32_t oid);

/* For an array or a vector, the type of its elements; else 0. */
uint32_t pgint_element_oid(uint32_t oid);

/*
 * In message.c. Writes why s[0..len) is invalid for `type`, whose target is `to`. *m must start
 * empty.
 */
void pgint_write_refusal(message *m, const pgint_sql_type *type, const target *to, const char *s,
                         size_t len);

#endif
