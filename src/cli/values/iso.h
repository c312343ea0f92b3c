#ifndef PGINT_CLI_ISO_H
#define PGINT_CLI_ISO_H

#include "../base/text.h"

/* Each appends a value that the library has converted, in ISO form. They count from 1970. */
void add_iso_date(text *out, int32_t days);
void add_iso_timestamp(text *out, int64_t microseconds, bool is_utc);

#endif
