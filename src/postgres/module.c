/*
 * The module's entry: its settings, and the hook through which COPY FROM reaches it. The hook
 * stands in for the COPY case of standard_ProcessUtility (utility.c).
 */
#include "postgres.h"

#include "access/parallel.h"
#include "access/table.h"
#include "access/xact.h"
#include "fmgr.h"
#include "miscadmin.h"
#include "tcop/utility.h"
#include "utils/builtins.h"
#include "utils/guc.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"

#include "loop.h"
#include "route.h"
#include "statement.h"
#include "version.h"

MODULE_MAGIC;

static bool enabled = true;
static bool explain = false;
static ProcessUtility_hook_type earlier_hook;

/* ---- pgint.explain ---- */

static const char *name_of_table(const copy_request *request) {
    const RangeVar *written = request->statement->relation;
    if (!request->table)
        return quote_qualified_identifier(written->schemaname, written->relname);
    return quote_qualified_identifier(get_namespace_name(RelationGetNamespace(request->table)),
                                      RelationGetRelationName(request->table));
}

static void give_notice(const char *table, load_route route) {
    if (route.loop == OWN_LOOP)
        ereport(NOTICE, errmsg_internal("pgint: loading"),
                errdetail_internal("Table %s, in pgint's own loop.", table));
    else if (route.loop == SERVER_LOOP)
        ereport(NOTICE, errmsg_internal("pgint: loading"),
                errdetail_internal("Table %s, in PostgreSQL's loop: %s.", table, route.reason));
    else
        ereport(NOTICE, errmsg_internal("pgint: left to PostgreSQL: %s", route.reason),
                errdetail_internal("Table %s.%s", table,
                                   route.needs_18 ? " pgint would load it on PostgreSQL 18." : ""));
}

/* Sends the notice whatever client_min_messages is, since pg_dump's output raises that. */
static void explain_route(const copy_request *request, load_route route) {
    const int min_sent = client_min_messages;
    const char *table = name_of_table(request);
    client_min_messages = Min(min_sent, NOTICE);
    PG_TRY();
    give_notice(table, route);
    PG_FINALLY();
    client_min_messages = min_sent;
    PG_END_TRY();
}

/* ---- The hook ---- */

static const char *reason_to_stand_aside(void) {
    if (!enabled)
        return "pgint.enabled is off";
    /*
     * The earlier hook may audit statements, so it must not be bypassed. Calling it runs the whole
     * statement, which leaves nothing for pgint.
     */
    if (earlier_hook)
        return "another module's hook was installed first";
    return NULL;
}

static uint64 run_copy(const copy_request *request) {
    CopyFromState copy = begin_copy(request);
    const load_route route = choose_route(copy);
    if (explain)
        explain_route(request, route);
    const uint64 inserted = route.loop == OWN_LOOP      ? run_own_loop(copy)
                            : route.loop == SERVER_LOOP ? run_server_loop(copy)
                                                        : CopyFrom(copy);
    EndCopyFrom(copy);
    return inserted;
}

/* Returns false, with no visible side effect, if the server must run the whole statement. */
static bool try_copy(const CopyStmt *statement, const char *text, QueryEnvironment *environment,
                     QueryCompletion *completion) {
    copy_request request = {.statement = statement, .text = text, .environment = environment};
    check_stack_depth();

    const char *reason = reason_to_stand_aside();
    if (!reason)
        reason = reason_to_leave(&request);
    if (!reason) {
        const uint64 inserted = run_copy(&request);
        if (completion)
            SetQueryCompletion(completion, CMDTAG_COPY, inserted);
    } else if (explain) {
        explain_route(&request, (load_route){.loop = LEFT_TO_SERVER, .reason = reason});
    }

    if (request.table)
        table_close(request.table, NoLock);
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

PGDLLEXPORT void _PG_init(void) {
    DefineCustomBoolVariable("pgint.enabled", "Lets pgint run COPY FROM where it can.", NULL,
                             &enabled, true, PGC_USERSET, 0, NULL, NULL, NULL);
    DefineCustomBoolVariable("pgint.explain", "Says who runs each COPY FROM, and why.", NULL,
                             &explain, false, PGC_USERSET, 0, NULL, NULL, NULL);
    MarkGUCPrefixReserved("pgint");
    earlier_hook = ProcessUtility_hook;
    ProcessUtility_hook = process_utility;

    /* A parallel worker loads the same modules as its leader, which has already warned. */
    if (earlier_hook && !IsParallelWorker())
        ereport(WARNING, errmsg_internal("pgint was loaded behind another module, and stays idle"),
                errdetail_internal("That module hooks utility statements, and pgint never bypasses "
                                   "such a hook."),
                errhint("List pgint first in shared_preload_libraries. If another module must be "
                        "first, as Citus must, pgint cannot be used."));
}
