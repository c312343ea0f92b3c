/* All that differs among PostgreSQL 16, 17 and 18. No other file asks for the version. */
#ifndef PGINT_POSTGRES_VERSION_H
#define PGINT_POSTGRES_VERSION_H

#include "postgres.h"

#include "commands/copyfrom_internal.h"
#include "executor/executor.h"
#include "libpq/libpq.h"
#include "nodes/miscnodes.h"

#if defined(PG_VERSION_NUM) && (PG_VERSION_NUM < 160000 || PG_VERSION_NUM >= 190000)
#error "pgint supports PostgreSQL 16, 17 and 18"
#endif

/* ---- New in 17: ON_ERROR ---- */

#if PG_VERSION_NUM >= 170000
#include "commands/progress.h"
#include "utils/backend_progress.h"

/* Null unless rows with bad values are to be skipped. */
static inline ErrorSaveContext *soft_errors(CopyFromState copy) {
    return copy->escontext;
}

static inline uint64 skipped_rows(CopyFromState copy) {
    return copy->num_errors;
}

static inline void count_skipped_row(CopyFromState copy) {
    copy->num_errors++;
}

static inline void show_skipped_rows(CopyFromState copy) {
    pgstat_progress_update_param(PROGRESS_COPY_TUPLES_SKIPPED, (int64)copy->num_errors);
}

static inline bool names_each_skipped_row(CopyFromState copy) {
    return copy->opts.log_verbosity == COPY_LOG_VERBOSITY_VERBOSE;
}

static inline const char *shortened(const char *value) {
    return CopyLimitPrintoutLength(value);
}

/* Whether the server's receive buffer holds bytes from the client. */
static inline bool has_buffered_input(void) {
    return pq_buffer_remaining_data() > 0;
}

#else
static inline ErrorSaveContext *soft_errors(CopyFromState copy pg_attribute_unused()) {
    return NULL;
}

static inline uint64 skipped_rows(CopyFromState copy pg_attribute_unused()) {
    return 0;
}

static inline void count_skipped_row(CopyFromState copy pg_attribute_unused()) {
}

static inline void show_skipped_rows(CopyFromState copy pg_attribute_unused()) {
}

static inline bool names_each_skipped_row(CopyFromState copy pg_attribute_unused()) {
    return false;
}

static inline const char *shortened(const char *value) {
    return value;
}

static inline bool has_buffered_input(void) {
    return pq_buffer_has_data();
}
#endif

/* ---- New in 18: a replaceable parser, REJECT_LIMIT, virtual columns, a strict end marker ---- */

typedef bool row_parser(CopyFromState copy, ExprContext *context, Datum *values, bool *nulls);

#if PG_VERSION_NUM >= 180000
#include "commands/copyapi.h"

#define MODULE_MAGIC PG_MODULE_MAGIC_EXT(.name = "pgint", .version = PGINT_MODULE_VERSION)

/* A message is translated only if its format string matches the server's exactly. */
#define ROW_NUMBER "%" PRIu64
typedef uint64 row_number;

enum { PARSER_IS_REPLACEABLE = true, SKIPPED_ROWS_GET_DEFAULTS = true, END_MARKER_IS_LAX = false };

typedef struct {
    CopyFromRoutine routine;
    void *state;
} replaced_parser;

/* Makes the server's loop get its rows from `parser`, and returns the one that it had. */
static inline row_parser *replace_parser(CopyFromState copy, row_parser *parser, void *state) {
    replaced_parser *ours = MemoryContextAlloc(copy->copycontext, sizeof *ours);
    row_parser *theirs = copy->routine->CopyFromOneRow;
    *ours = (replaced_parser){*copy->routine, state};
    ours->routine.CopyFromOneRow = parser;
    copy->routine = &ours->routine;
    return theirs;
}

static inline void *state_of_parser(CopyFromState copy) {
    return ((const replaced_parser *)copy->routine)->state;
}

/* 0 if there is no limit. */
static inline int64 reject_limit(CopyFromState copy) {
    return copy->opts.reject_limit;
}

static inline bool is_silent(CopyFromState copy) {
    return copy->opts.log_verbosity == COPY_LOG_VERBOSITY_SILENT;
}

static inline bool has_generated_columns(TupleDesc columns) {
    const TupleConstr *all = columns->constr;
    return all && (all->has_generated_stored || all->has_generated_virtual);
}

static inline void init_range_table(EState *executor, CopyFromState copy) {
    ExecInitRangeTable(executor, copy->range_table, copy->rteperminfos, bms_make_singleton(1));
}

#else
#define MODULE_MAGIC PG_MODULE_MAGIC

#define ROW_NUMBER "%llu"
typedef unsigned long long row_number;

enum { PARSER_IS_REPLACEABLE = false, SKIPPED_ROWS_GET_DEFAULTS = false, END_MARKER_IS_LAX = true };

static inline row_parser *replace_parser(CopyFromState copy pg_attribute_unused(),
                                         row_parser *parser pg_attribute_unused(),
                                         void *state pg_attribute_unused()) {
    elog(ERROR, "COPY's parser cannot be replaced before PostgreSQL 18");
}

static inline void *state_of_parser(CopyFromState copy pg_attribute_unused()) {
    elog(ERROR, "COPY's parser cannot be replaced before PostgreSQL 18");
}

static inline int64 reject_limit(CopyFromState copy pg_attribute_unused()) {
    return 0;
}

static inline bool is_silent(CopyFromState copy pg_attribute_unused()) {
    return false;
}

static inline bool has_generated_columns(TupleDesc columns) {
    return columns->constr && columns->constr->has_generated_stored;
}

static inline void init_range_table(EState *executor, CopyFromState copy) {
    ExecInitRangeTable(executor, copy->range_table, copy->rteperminfos);
}
#endif

#endif
