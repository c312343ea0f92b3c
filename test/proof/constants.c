/* The part of the ABI that libpgint.abi cannot hold: constants that belong to no named type. */
#include <assert.h>
#include <pgint.h>

#define FIXED(name, value) static_assert((name) == (value), #name " is part of the ABI")

FIXED(PGINT_SKIP, 0);
FIXED(PGINT_BYTES, 1);
FIXED(PGINT_I16, 2);
FIXED(PGINT_I32, 4);
FIXED(PGINT_I64, 8);

FIXED(PGINT_CSV, 0x01);
FIXED(PGINT_HEADER, 0x02);
FIXED(PGINT_HEADER_MATCH, 0x04);
FIXED(PGINT_ON_ERROR_IGNORE, 0x08);
FIXED(PGINT_CHECK_UTF8, 0x10);
FIXED(PGINT_REJECT_MALFORMED, 0x20);
FIXED(PGINT_KEEP_ROWS, 0x40);
FIXED(PGINT_LAX_END_MARKER, 0x80);

FIXED(PGINT_FORCE_NULL, 0x10000);
FIXED(PGINT_FORCE_NOT_NULL, 0x20000);
FIXED(PGINT_NO_DEFAULT, 0x40000);
