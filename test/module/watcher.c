/* A stand-in for an auditing module: raises a notice for each COPY and each privilege check. */
#include "postgres.h"

#include "executor/executor.h"
#include "fmgr.h"
#include "tcop/utility.h"

PG_MODULE_MAGIC;

static ProcessUtility_hook_type earlier_hook;

static void watch_utility(PlannedStmt *plan, const char *text, bool read_only_tree,
                          ProcessUtilityContext context, ParamListInfo parameters,
                          QueryEnvironment *environment, DestReceiver *destination,
                          QueryCompletion *completion) {
    (earlier_hook ? earlier_hook : standard_ProcessUtility)(
        plan, text, read_only_tree, context, parameters, environment, destination, completion);
    if (IsA(plan->utilityStmt, CopyStmt))
        elog(NOTICE, "watcher: COPY " UINT64_FORMAT, completion->nprocessed);
}

static bool watch_privileges(List *tables, List *needs, bool raises) {
    (void)tables;
    for (int i = 0; i < list_length(needs); i++) {
        const RTEPermissionInfo *need = list_nth(needs, i);
        if (need->requiredPerms & ACL_INSERT)
            elog(NOTICE, "watcher: inserts %s, reads %s, raises %d",
                 bmsToString(need->insertedCols), bmsToString(need->selectedCols), raises);
    }
    return true;
}

void _PG_init(void) {
    earlier_hook = ProcessUtility_hook;
    ProcessUtility_hook = watch_utility;
    ExecutorCheckPerms_hook = watch_privileges;
}
