/* The parts of the suite. Each registers its cases. */
#ifndef BENCH_CASES_H
#define BENCH_CASES_H

void register_values(void);
void register_embeddings(void);
void register_rows(void);
void register_types(void);

#endif
