/*
 * Inference at the kernels' speed. A block is converted as the type that its column has so far, by
 * loops that accept a row only if it adds nothing to the evidence. The few others are weighed one
 * by one, in general/evidence.c.
 */
#ifndef PGINT_TYPED_INFER_H
#define PGINT_TYPED_INFER_H

#include "../general/evidence.h"
#include "block.h"

typedef struct {
    typed_table typed;
    column_table integers;
} inference_loops;

/* How to find the rows that a column's evidence already covers. Make it anew when that grows. */
typedef struct {
    converter converter; /* Of the kind TO_UNKNOWN if there is no loop for it. */
    uint64_t facts;
    number_shapes shapes;
    bool is_settled; /* It is text, whatever follows. */
} sifter;

sifter pgint_sifter_for(const pgint_evidence *evidence, uint32_t date_order);

/*
 * Returns the rows that add nothing. Unless the column's type is text, it stores their values, and
 * anything for the other rows. If it is text, `out` must be an unused_output.
 */
uint64_t pgint_sift_block(const inference_loops *loops, sifter *s, text_block *text,
                          block_output *out);

#endif
