#include "decide.h"

#include "access/relation.h"
#include "access/xact.h"
#include "access/xlog.h"
#include "catalog/catalog.h"
#include "catalog/pg_am_d.h"
#include "catalog/pg_authid_d.h"
#include "executor/executor.h"
#include "mb/pg_wchar.h"
#include "miscadmin.h"
#include "parser/parse_coerce.h"
#include "parser/parse_collate.h"
#include "parser/parse_expr.h"
#include "parser/parse_relation.h"
#include "rewrite/rewriteHandler.h"
#include "utils/acl.h"
#include "utils/rel.h"

#include "marker.h"
#include "memo.h"
#include "volatility.h"

static const char *const NOT_PERMITTED = "the role lacks a privilege";

/* ---- Options. Those that pass here are validated later, by the server. ---- */

static const DefElem *find_option(const CopyStmt *statement, const char *name) {
    foreach_node (DefElem, option, statement->options)
        if (strcmp(option->defname, name) == 0)
            return option;
    return NULL;
}

/* Empty unless the option's value is a word or a string. */
static const char *text_of(const DefElem *option) {
    return option && option->arg && IsA(option->arg, String) ? strVal(option->arg) : "";
}

static bool is_off(const DefElem *option) {
    if (option->arg && IsA(option->arg, Integer))
        return intVal(option->arg) == 0;
    return pg_strcasecmp(text_of(option), "false") == 0 ||
           pg_strcasecmp(text_of(option), "off") == 0;
}

static const char *judge_option(const DefElem *option) {
    static const char *const always_taken[] = {
        "default", "delimiter",     "encoding", "force_not_null", "force_null",
        "header",  "log_verbosity", "null",     "on_error",       "reject_limit"};
    const char *name = option->defname, *value = text_of(option);
    for (size_t i = 0; i < lengthof(always_taken); i++)
        if (strcmp(name, always_taken[i]) == 0)
            return NULL;

    if (strcmp(name, "format") == 0)
        return strcmp(value, "text") == 0 || strcmp(value, "csv") == 0
                   ? NULL
                   : psprintf("the format is \"%s\"", value);
    if (strcmp(name, "freeze") == 0)
        return is_off(option) ? NULL : "FREEZE is given";
    /* Such a row would not read the same when it is handed to the server on its own. */
    if (strcmp(name, "quote") == 0 || strcmp(name, "escape") == 0)
        return strpbrk(value, "\r\n") ? "QUOTE or ESCAPE is a line end" : NULL;
    return psprintf("option \"%s\" is unknown to pgint", name);
}

static const char *judge_encoding(const CopyStmt *statement) {
    const DefElem *option = find_option(statement, "encoding");
    const int encoding = option ? pg_char_to_encoding(text_of(option)) : pg_get_client_encoding();
    if (encoding != GetDatabaseEncoding())
        return "the input's encoding is not the database's";
    if (encoding != PG_UTF8 && pg_database_encoding_max_length() > 1)
        return "the encoding is multibyte, and not UTF8";
    return NULL;
}

static const char *judge_statement(const CopyStmt *statement) {
    if (RecoveryInProgress())
        return "the server is in recovery";
    if (IsInParallelMode())
        return "a parallel operation is in progress";
    if (statement->is_program)
        return "the source is a PROGRAM";
    if (statement->filename && !has_privs_of_role(GetUserId(), ROLE_PG_READ_SERVER_FILES))
        return NOT_PERMITTED;
    foreach_node (DefElem, option, statement->options) {
        const char *reason = judge_option(option);
        if (reason)
            return reason;
    }
    return judge_encoding(statement);
}

/* ---- The table ---- */

static const char *judge_table(Relation table) {
    const FormData_pg_class *class = table->rd_rel;
    const TupleConstr *constraints = RelationGetDescr(table)->constr;
    if (class->relkind == RELKIND_PARTITIONED_TABLE)
        return "the table is partitioned";
    if (class->relkind == RELKIND_FOREIGN_TABLE)
        return "the table is foreign";
    if (class->relkind == RELKIND_VIEW)
        return "the target is a view";
    if (class->relkind != RELKIND_RELATION || class->relam != HEAP_TABLE_AM_OID ||
        IsSystemRelation(table) || RELATION_IS_OTHER_TEMP(table))
        return "the target is not a plain heap table";
    if (class->relispartition)
        return "the table is a partition";
    if (table->trigdesc)
        return "the table has triggers or foreign keys";
    if (class->relrowsecurity)
        return "the table has row security";
    if (constraints && (constraints->has_generated_stored || constraints->has_generated_virtual))
        return "the table has generated columns";
    if (XactReadOnly && !table->rd_islocaltemp)
        return "the transaction is read-only";
    return NULL;
}

/* ---- Columns. Sets of them are numbered as privileges number them. ---- */

static int member_for(int attribute_number) {
    return attribute_number - FirstLowInvalidHeapAttributeNumber;
}

/* Null if there are none, or if a name is unknown or repeated. */
static Bitmapset *listed_columns(Relation table, const List *names) {
    Bitmapset *listed = NULL;
    for (int i = 0; !names && i < RelationGetNumberOfAttributes(table); i++)
        if (!TupleDescAttr(RelationGetDescr(table), i)->attisdropped)
            listed = bms_add_member(listed, member_for(i + 1));
    foreach_node (String, name, names) {
        const int number = attnameAttNum(table, name->sval, false);
        if (number == InvalidAttrNumber || bms_is_member(member_for(number), listed))
            return NULL;
        listed = bms_add_member(listed, member_for(number));
    }
    return listed;
}

/* The server takes a DEFAULT marker in a matching header for one in the first row. */
static bool header_may_hold_marker(const copy_request *request, const char *marker) {
    if (pg_strcasecmp(text_of(find_option(request->statement, "header")), "match") != 0)
        return false;
    return attnameAttNum(request->table, marker, false) != InvalidAttrNumber ||
           attnameAttNum(request->table, unescaped(marker), false) != InvalidAttrNumber;
}

static const char *judge_volatility(Relation table, const Bitmapset *listed, bool has_marker) {
    const TupleConstr *constraints = RelationGetDescr(table)->constr;
    for (int i = 0; constraints && i < constraints->num_check; i++)
        if (expression_is_volatile(stringToNode(constraints->check[i].ccbin)))
            return psprintf("check constraint \"%s\" is volatile", constraints->check[i].ccname);

    for (int i = 0; i < RelationGetNumberOfAttributes(table); i++) {
        const FormData_pg_attribute *column = TupleDescAttr(RelationGetDescr(table), i);
        const bool is_listed = bms_is_member(member_for(i + 1), listed);
        if (is_listed && input_is_volatile(column->atttypid))
            return psprintf("the type of column \"%s\" has a volatile check or input function",
                            NameStr(column->attname));
        if (!column->attisdropped && (has_marker || !is_listed) &&
            default_is_volatile(build_column_default(table, i + 1)))
            return psprintf("the default of column \"%s\" is volatile", NameStr(column->attname));
    }
    return NULL;
}

static const char *judge_columns(const copy_request *request, Bitmapset *listed) {
    const DefElem *marker = find_option(request->statement, "default");
    if (!listed)
        return "the column list is empty or invalid";
    if (marker && header_may_hold_marker(request, text_of(marker)))
        return "the DEFAULT marker is also a column's name";

    const memo_key key = {RelationGetRelid(request->table), marker != NULL, listed,
                          memo_catalog_version()};
    if (memo_holds(&key))
        return NULL;
    const char *reason = judge_volatility(request->table, listed, marker != NULL);
    if (!reason)
        memo_add(&key);
    return reason;
}

/* Analysing WHERE also notes the columns that it reads, for which the role needs SELECT. */
static const char *judge_where(copy_request *request, ParseNamespaceItem *table) {
    ParseState *state = request->parse_state;
    if (!request->statement->whereClause)
        return NULL;
    addNSItemToQuery(state, table, false, true, true);
    /* The statement may be cached, or go to the server yet, and analysis may write on its input. */
    Node *raw = copyObjectImpl(request->statement->whereClause);
    request->where =
        coerce_to_boolean(state, transformExpr(state, raw, EXPR_KIND_COPY_WHERE), "WHERE");
    assign_expr_collations(state, request->where);

    const int lowest_read = bms_next_member(table->p_perminfo->selectedCols, -1);
    if (lowest_read >= 0 && lowest_read < member_for(0))
        return "WHERE reads a system column";
    return expression_is_volatile(request->where) ? "WHERE is volatile" : NULL;
}

const char *reason_to_leave(copy_request *request) {
    const CopyStmt *statement = request->statement;
    const char *reason = judge_statement(statement);
    if (reason)
        return reason;

    request->table = relation_openrv_extended(statement->relation, RowExclusiveLock, true);
    reason = request->table ? judge_table(request->table) : "the table does not exist";
    if (reason)
        return reason;

    ParseNamespaceItem *table = addRangeTableEntryForRelation(request->parse_state, request->table,
                                                              RowExclusiveLock, NULL, false, false);
    RTEPermissionInfo *needs = table->p_perminfo;
    needs->requiredPerms = ACL_INSERT;
    needs->insertedCols = listed_columns(request->table, statement->attlist);
    reason = judge_columns(request, needs->insertedCols);
    if (!reason)
        reason = judge_where(request, table);
    if (!reason && !ExecCheckOneRelPerms(needs))
        reason = NOT_PERMITTED;
    return reason;
}
