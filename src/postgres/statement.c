/*
 * Reimplements DoCopy (copy.c), and what standard_ProcessUtility (utility.c) checks before it.
 *
 * Analysing WHERE can run the user's functions, and those can change the role or any setting. So
 * the order matters: what the server checks before it analyses WHERE is in reason_to_leave, and
 * what it checks afterwards is in check_rights.
 */
#include "statement.h"

#include "access/table.h"
#include "access/xact.h"
#include "access/xlog.h"
#include "catalog/pg_authid_d.h"
#include "miscadmin.h"
#include "nodes/makefuncs.h"
#include "nodes/nodeFuncs.h"
#include "optimizer/optimizer.h"
#include "parser/parse_coerce.h"
#include "parser/parse_collate.h"
#include "parser/parse_expr.h"
#include "parser/parse_relation.h"
#include "tcop/utility.h"
#include "utils/acl.h"
#include "utils/rel.h"
#include "utils/rls.h"

#include "version.h"

/* ---- Options. The server validates later those that pass here. ---- */

static bool is_among(const char *word, const char *const *words) {
    while (*words && pg_strcasecmp(word, *words) != 0)
        words++;
    return *words != NULL;
}

#define IS_AMONG(word, ...) is_among(word, (const char *const[]){__VA_ARGS__, NULL})

static const char *judge_option(const DefElem *option) {
    const char *name = option->defname;
    const char *value = option->arg && IsA(option->arg, String) ? strVal(option->arg) : "";
    if (IS_AMONG(name, "format"))
        return IS_AMONG(value, "text", "csv") ? NULL : psprintf("the format is \"%s\"", value);
    if (IS_AMONG(name, "on_error"))
        return IS_AMONG(value, "stop", "ignore") ? NULL : psprintf("ON_ERROR is \"%s\"", value);
    if (IS_AMONG(name, "quote", "escape"))
        return strpbrk(value, "\r\n") ? "QUOTE or ESCAPE is a line end" : NULL;
    if (IS_AMONG(name, "default", "delimiter", "encoding", "force_not_null", "force_null", "freeze",
                 "header", "log_verbosity", "null", "reject_limit"))
        return NULL;
    return psprintf("option \"%s\" is unknown to pgint", name);
}

/* ---- Statements that are left to the server ---- */

static const char *judge_statement(const CopyStmt *statement) {
    const Oid role_for_source =
        statement->is_program ? ROLE_PG_EXECUTE_SERVER_PROGRAM : ROLE_PG_READ_SERVER_FILES;
    if (RecoveryInProgress())
        return "the server is in recovery";
    if (IsInParallelMode())
        return "a parallel operation is in progress";
    if (statement->filename && !has_privs_of_role(GetUserId(), role_for_source))
        return "the role lacks a privilege";
    const char *reason = NULL;
    for (int i = 0; !reason && i < list_length(statement->options); i++)
        reason = judge_option(list_nth(statement->options, i));
    return reason;
}

/* Whether an unanalysed expression names anything but the table's ordinary columns. */
static bool may_read_generated(Node *node, void *table) {
    if (!node)
        return false;
    if (!IsA(node, ColumnRef))
        return raw_expression_tree_walker(node, may_read_generated, table);
    const Node *name = llast(((ColumnRef *)node)->fields);
    const int number = IsA(name, String) ? attnameAttNum(table, strVal(name), false) : 0;
    return !number || TupleDescAttr(RelationGetDescr((Relation)table), number - 1)->attgenerated;
}

static const char *judge_table(Relation table, Node *where) {
    /* Whether WHERE may read a generated column depends on the server's minor version. */
    if (has_generated_columns(RelationGetDescr(table)) && may_read_generated(where, table))
        return "WHERE may read a generated column";
    return NULL;
}

const char *reason_to_leave(copy_request *request) {
    const CopyStmt *statement = request->statement;
    const char *reason = judge_statement(statement);
    if (reason)
        return reason;
    request->table = table_openrv_extended(statement->relation, RowExclusiveLock, true);
    return request->table ? judge_table(request->table, statement->whereClause)
                          : "the table does not exist";
}

/* ---- Beginning ---- */

/* Returns WHERE as an implicit-AND list, and records the columns read, which need SELECT. */
static List *analyse_where(ParseState *state, ParseNamespaceItem *table, Node *where) {
    if (!where)
        return NIL;
    addNSItemToQuery(state, table, false, true, true);
    where = coerce_to_boolean(state, transformExpr(state, where, EXPR_KIND_COPY_WHERE), "WHERE");
    assign_expr_collations(state, where);
    where = (Node *)canonicalize_qual((Expr *)eval_const_expressions(NULL, where), false);
    /* Simplifying NOT (a > 1) to a <= 1 leaves the new operator without its function. */
    fix_opfuncids(where);
    return make_ands_implicit((Expr *)where);
}

static Bitmapset *inserted_columns(Relation table, List *names) {
    const List *numbers = CopyGetAttnums(RelationGetDescr(table), table, names);
    Bitmapset *set = NULL;
    for (int i = 0; i < list_length(numbers); i++)
        set = bms_add_member(set, list_nth_int(numbers, i) - FirstLowInvalidHeapAttributeNumber);
    return set;
}

static void check_rights(const ParseState *state, Relation table) {
    ExecCheckPermissions(state->p_rtable, state->p_rteperminfos, true);
    if (check_enable_rls(RelationGetRelid(table), InvalidOid, false) == RLS_ENABLED)
        ereport(ERROR, errcode(ERRCODE_FEATURE_NOT_SUPPORTED),
                errmsg("COPY FROM not supported with row-level security"),
                errhint("Use INSERT statements instead."));
    if (!table->rd_islocaltemp)
        PreventCommandIfReadOnly("COPY FROM");
}

CopyFromState begin_copy(const copy_request *request) {
    /* Copy the statement: it may belong to a cached plan, and analysis may modify it. */
    const CopyStmt *statement = copyObjectImpl(request->statement);
    ParseState *state = make_parsestate(NULL);
    state->p_sourcetext = request->text;
    state->p_queryEnv = request->environment;

    ParseNamespaceItem *table =
        addRangeTableEntryForRelation(state, request->table, RowExclusiveLock, NULL, false, false);
    table->p_perminfo->requiredPerms = ACL_INSERT;
    List *where = analyse_where(state, table, statement->whereClause);
    table->p_perminfo->insertedCols = inserted_columns(request->table, statement->attlist);
    check_rights(state, request->table);

    CopyFromState copy =
        BeginCopyFrom(state, request->table, (Node *)where, statement->filename,
                      statement->is_program, NULL, statement->attlist, statement->options);
    free_parsestate(state);
    return copy;
}
