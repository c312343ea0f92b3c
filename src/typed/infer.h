/*
 * Fast type inference. A block is converted to the type inferred for its column so far, by loops
 * that accept a value only if it adds nothing to the evidence. This is called sifting. The few
 * remaining values are examined one by one, in general/evidence.c.
 */
#ifndef PGINT_TYPED_INFER_H
#define PGINT_TYPED_INFER_H

#include "../general/evidence.h"
#include "block.h"

/* What is needed to sift a column. Rebuild it whenever the column's evidence grows. */
typedef struct {
    converter converter; /* Its kind is TO_UNKNOWN if no loop can sift the column. */
    uint64_t facts;
    number_shapes shapes;
    bool is_settled; /* The column is text, whatever values follow. */
} sifter;

sifter pgint_sifter_for(const pgint_evidence *evidence, uint32_t date_order);

/*
 * Returns the rows that add nothing to the evidence. Stores their values in `out`, and unspecified
 * values for the other rows. If the column's type is text so far, `out` must point into an
 * unused_output.
 */
uint64_t pgint_sift_block(const all_loops *loops, sifter *s, text_block *text, block_output *out);

#endif
