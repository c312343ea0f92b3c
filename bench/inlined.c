/* pgint_values.h, inlined as the header-only rivals are. The build includes that header first. */
#include "value_set.h"

#define CALL_INLINED(type, prefix, ...)              \
    ((type) == PGINT_I16   ? prefix##16(__VA_ARGS__) \
     : (type) == PGINT_I32 ? prefix##32(__VA_ARGS__) \
                           : prefix##64(__VA_ARGS__))

DEFINE_CONTENDER(run_inlined_parse, terminated,
                 CALL_INLINED(type, pgint_parse_i, s, len, out) == PGINT_OK)
DEFINE_CONTENDER(run_inlined_strtoint, terminated,
                 CALL_INLINED(type, pgint_strtoint, s, out) == PGINT_OK)
