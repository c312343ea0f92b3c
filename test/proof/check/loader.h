/*
 * Checks the calls of pgint/loader.h, which need no reader, on the rows that the reference found.
 */
#ifndef CHECK_LOADER_H
#define CHECK_LOADER_H

#include "check.h"

void check_loader_calls(const pgint_options *options, const copy_result *expected, span data);

#endif
