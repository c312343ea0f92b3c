/*
 * pgint: PostgreSQL's integer syntax and COPY formats, parsed fast.
 *
 * Throughout the library:
 *   - No input needs padding or alignment.
 *   - Only an Arrow stream keeps a pointer to your input, or calls you back.
 *   - There are no threads, I/O or locale. Only the reader allocates.
 *   - Every function is thread-safe, except that a reader serves one thread at a time.
 */
#ifndef PGINT_H
#define PGINT_H

#include <pgint/array.h>  /* Strings like {1,2,3} and [0.1,0.2] to Arrow lists. */
#include <pgint/arrow.h>  /* Strings in and batches out, through the Arrow C data interface. */
#include <pgint/base.h>   /* Statuses, types, the version and the kernel. */
#include <pgint/column.h> /* Many strings to an array of integers. */
#include <pgint/infer.h>  /* Choosing a type for a column of strings. */
#include <pgint/loader.h> /* Single fields, and more for those who write a loader. */
#include <pgint/plain.h>  /* Plain decimals of any C type, and lists of them or of floats. */
#include <pgint/reader.h> /* COPY text and CSV bytes to batches of columns. */
#include <pgint/typed.h>  /* Decimals, floats, dates, times, booleans and UUIDs, one or many. */
#include <pgint/value.h>  /* One string to one integer. */

#endif
