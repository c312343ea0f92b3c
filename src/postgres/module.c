/* The module's entry: its settings, and the hook through which COPY FROM reaches it. */
#include "postgres.h"

#include "access/relation.h"
#include "access/xact.h"
#include "fmgr.h"
#include "miscadmin.h"
#include "tcop/utility.h"
#include "utils/guc.h"

#include "decide.h"
#include "load.h"
#include "memo.h"

_Static_assert(PG_VERSION_NUM / 10000 == 18, "pgint supports PostgreSQL 18 only");

/* cppcheck-suppress syntaxError */
PG_MODULE_MAGIC_EXT(.name = "pgint", .version = PGINT_MODULE_VERSION);

static bool enabled = true;
static bool explain = false;
static ProcessUtility_hook_type earlier_hook;

static const char *reason_to_stand_aside(void) {
    if (!enabled)
        return "pgint.enabled is off";
    /* A hook can only be called to run the whole statement, and it may be there to audit it. */
    if (earlier_hook)
        return "another module's hook was installed first";
    return NULL;
}

/* Returns false, with no data read, if the statement is for the server. */
static bool try_copy(const CopyStmt *statement, const char *text, QueryEnvironment *environment,
                     QueryCompletion *completion) {
    copy_request request = {.statement = statement, .parse_state = make_parsestate(NULL)};
    request.parse_state->p_sourcetext = text;
    request.parse_state->p_queryEnv = environment;
    check_stack_depth();

    const char *reason = reason_to_stand_aside();
    if (!reason)
        reason = reason_to_leave(&request);
    if (explain)
        ereport(NOTICE, reason ? errmsg_internal("pgint: left to PostgreSQL: %s", reason)
                               : errmsg_internal("pgint: loading"));
    if (!reason) {
        const uint64 inserted = load_table(&request);
        if (completion)
            SetQueryCompletion(completion, CMDTAG_COPY, inserted);
    }

    if (request.table)
        relation_close(request.table, NoLock);
    free_parsestate(request.parse_state);
    return !reason;
}

static void process_utility(PlannedStmt *plan, const char *text, bool read_only_tree,
                            ProcessUtilityContext context, ParamListInfo parameters,
                            QueryEnvironment *environment, DestReceiver *destination,
                            QueryCompletion *completion) {
    const CopyStmt *copy = IsA(plan->utilityStmt, CopyStmt) ? (CopyStmt *)plan->utilityStmt : NULL;
    if (copy && copy->is_from && try_copy(copy, text, environment, completion))
        CommandCounterIncrement(); /* What runs next sees the rows, as after any utility command. */
    else
        (earlier_hook ? earlier_hook : standard_ProcessUtility)(
            plan, text, read_only_tree, context, parameters, environment, destination, completion);
}

void _PG_init(void) {
    DefineCustomBoolVariable("pgint.enabled", "Lets pgint run COPY FROM where it can.", NULL,
                             &enabled, true, PGC_USERSET, 0, NULL, NULL, NULL);
    DefineCustomBoolVariable("pgint.explain", "Says who runs each COPY FROM, and why.", NULL,
                             &explain, false, PGC_USERSET, 0, NULL, NULL, NULL);
    MarkGUCPrefixReserved("pgint");
    memo_watch_catalogs();
    earlier_hook = ProcessUtility_hook;
    ProcessUtility_hook = process_utility;
}
