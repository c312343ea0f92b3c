/* The server's input functions for the types of pgint/typed.h, in a program under pgint-host. */
#ifndef TEST_POSTGRES_INPUTS_H
#define TEST_POSTGRES_INPUTS_H

#include "postgres.h"

#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/memutils.h"
#include "utils/timestamp.h"

#include <pgint.h>

static const struct {
    uint32_t oid;
    PGFunction function;
} inputs[] = {{PGINT_SQL_NUMERIC, numeric_in},     {PGINT_SQL_FLOAT8, float8in},
              {PGINT_SQL_FLOAT4, float4in},        {PGINT_SQL_TIMESTAMPTZ, timestamptz_in},
              {PGINT_SQL_TIMESTAMP, timestamp_in}, {PGINT_SQL_TIME, time_in},
              {PGINT_SQL_DATE, date_in},           {PGINT_SQL_BOOL, boolin},
              {PGINT_SQL_UUID, uuid_in},           {PGINT_SQL_VARCHAR, varcharin},
              {PGINT_SQL_CHAR, bpcharin}};

/* The server's typmod for `type`. A time's precision is as in support/sql_types.h. */
static inline int32 typmod_of(pgint_sql_type type) {
    if (type.oid == PGINT_SQL_NUMERIC)
        return type.precision ? (type.precision << 16 | (type.scale & 0x7FF)) + VARHDRSZ : -1;
    if (type.oid == PGINT_SQL_CHAR || type.oid == PGINT_SQL_VARCHAR)
        return type.precision ? type.precision + VARHDRSZ : -1;
    return Min(type.precision, MAX_TIMESTAMP_PRECISION);
}

/*
 * Sets up what input functions need. The zone is GMT, and the caller may reset the current memory
 * context.
 */
static inline void start_like_a_backend(void) {
    MemoryContextInit();
    strlcpy(my_exec_path, program_invocation_name, MAXPGPATH);
    InitializeGUCOptions();
    SetConfigOption("timezone_abbreviations", "Default", PGC_POSTMASTER, PGC_S_OVERRIDE);
    SetDatabaseEncoding(PG_UTF8);
    MemoryContextSwitchTo(
        AllocSetContextCreate(TopMemoryContext, "values", ALLOCSET_DEFAULT_SIZES));
}

#endif
