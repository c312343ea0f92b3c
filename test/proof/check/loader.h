/* The calls that need no reader, on each row that the reference has found. */
#ifndef CHECK_LOADER_H
#define CHECK_LOADER_H

#include "check.h"

void check_loader_calls(const pgint_options *options, const copy_result *expected, span data);

#endif
