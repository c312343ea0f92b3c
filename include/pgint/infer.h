/*
 * From text to a type that loses nothing. A type is chosen only if every value is spelled as
 * programs write it, and is stored exactly. So 007, 0x1F and 7712e41 are text.
 *
 * The reader does this for each column whose type is PGINT_SQL_INFER. The calls here are for
 * strings from elsewhere, for merging what several threads have seen, and for learning the date
 * order.
 */
#ifndef PGINT_INFER_H
#define PGINT_INFER_H

#include <pgint/reader.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * What the values seen so far say about a column's type. All zero means that none has been seen. To
 * merge two, OR their words. The bits are opaque, and not for storing across versions. Never grows.
 */
typedef struct pgint_evidence {
    uint64_t words[4];
} pgint_evidence;

/* Adds every string that is not NULL to *evidence. A span that is out of bounds counts as text. */
PGINT_API void pgint_column_infer(const pgint_strings *in, pgint_evidence *evidence);

/*
 * The type that the evidence allows, which is text if no other is. It does not depend on the order
 * of the values.
 *
 * Dates like 01/02/2026 are text unless `date_order` is given and fits them all. *orders (optional)
 * gets the OR of the orders that fit, or 0 if the column does not hold such dates.
 */
PGINT_API pgint_sql_type pgint_inferred_type(const pgint_evidence *evidence, uint32_t date_order,
                                             uint32_t *orders);

/*
 * The evidence of the rows that a reader has accepted, for each of its columns. It is all zero for
 * a column that is not inferred, and a reset keeps it. Null if the reader has no sql_types.
 */
PGINT_API const pgint_evidence *pgint_reader_evidence(const pgint_reader *reader);

#ifdef __cplusplus
}
#endif

#endif
