/* The main rival: pg_strtointNN_safe, in the postgres executable that hosts the benchmark. */
#include "postgres.h"

#include "nodes/miscnodes.h"
#include "utils/builtins.h"

#include "value_set.h"

static ErrorSaveContext soft = {.type = T_ErrorSaveContext};

ALWAYS_INLINE bool parse(const char *s, size_t len, size_t room, void *out, pgint_type type) {
    (void)len, (void)room;
    const int64_t value = type == PGINT_I16   ? CALL(pg_strtoint16_safe, s, (Node *)&soft)
                          : type == PGINT_I32 ? CALL(pg_strtoint32_safe, s, (Node *)&soft)
                                              : CALL(pg_strtoint64_safe, s, (Node *)&soft);
    store_integer(out, 0, (uint64_t)value, type);
    if (LIKELY(!soft.error_occurred))
        return true;
    soft.error_occurred = false;
    return false;
}

DEFINE_SET_PARSER(run_postgres, terminated, parse)
