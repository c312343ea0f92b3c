#include "volatility.h"

#include "access/genam.h"
#include "access/htup_details.h"
#include "access/table.h"
#include "catalog/pg_constraint.h"
#include "catalog/pg_proc.h"
#include "catalog/pg_type.h"
#include "miscadmin.h"
#include "nodes/nodeFuncs.h"
#include "utils/builtins.h"
#include "utils/fmgroids.h"
#include "utils/lsyscache.h"
#include "utils/rel.h"
#include "utils/syscache.h"
#include "utils/typcache.h"

typedef struct {
    bool allows_nextval;
    /* Each is looked into once: a domain's check, or a default argument, may lead back to it. */
    List *types_seen;
    List *functions_seen;
} search;

static bool search_expression(Node *node, void *context);
static bool search_type(Oid type, search *s);

static bool is_new(List **seen, Oid id) {
    if (list_member_oid(*seen, id))
        return false;
    *seen = lappend_oid(*seen, id);
    return true;
}

/* ---- Expressions ---- */

static bool search_stored_expression(Datum stored, search *s) {
    return search_expression(stringToNode(TextDatumGetCString(stored)), s);
}

static bool is_volatile_function(Oid function, void *context) {
    const search *s = context;
    return !(function == F_NEXTVAL && s->allows_nextval) &&
           func_volatile(function) == PROVOLATILE_VOLATILE;
}

/* Arguments that a call leaves out are not in the expression until it is simplified. */
static bool search_default_arguments(const FuncExpr *call, search *s) {
    HeapTuple function = SearchSysCache1(PROCOID, ObjectIdGetDatum(call->funcid));
    if (!function)
        return true;
    const bool found =
        list_length(call->args) < ((Form_pg_proc)GETSTRUCT(function))->pronargs &&
        is_new(&s->functions_seen, call->funcid) &&
        search_stored_expression(
            SysCacheGetAttrNotNull(PROCOID, function, Anum_pg_proc_proargdefaults), s);
    ReleaseSysCache(function);
    return found;
}

static bool search_expression(Node *node, void *context) {
    if (!node)
        return false;
    if (check_functions_in_node(node, is_volatile_function, context))
        return true;
    if (IsA(node, FuncExpr) && search_default_arguments((FuncExpr *)node, context))
        return true;
    if ((IsA(node, CoerceToDomain) || IsA(node, CoerceViaIO)) &&
        search_type(exprType(node), context))
        return true;
    return expression_tree_walker(node, search_expression, context);
}

/* ---- Types ---- */

static bool search_domain_checks(Oid domain, search *s) {
    ScanKeyData key;
    ScanKeyInit(&key, Anum_pg_constraint_contypid, BTEqualStrategyNumber, F_OIDEQ,
                ObjectIdGetDatum(domain));
    Relation catalog = table_open(ConstraintRelationId, AccessShareLock);
    SysScanDesc scan = systable_beginscan(catalog, ConstraintTypidIndexId, true, NULL, 1, &key);
    bool found = false;
    for (HeapTuple row; !found && (row = systable_getnext(scan));) {
        bool is_null;
        const Datum check =
            heap_getattr(row, Anum_pg_constraint_conbin, RelationGetDescr(catalog), &is_null);
        found = !is_null && search_stored_expression(check, s);
    }
    systable_endscan(scan);
    table_close(catalog, AccessShareLock);
    return found;
}

static bool search_attributes(Oid composite, search *s) {
    TupleDesc attributes = lookup_rowtype_tupdesc(composite, -1);
    bool found = false;
    for (int i = 0; !found && i < attributes->natts; i++)
        found = !TupleDescAttr(attributes, i)->attisdropped &&
                search_type(TupleDescAttr(attributes, i)->atttypid, s);
    ReleaseTupleDesc(attributes);
    return found;
}

static bool search_parts(const FormData_pg_type *type, search *s) {
    switch (type->typtype) {
    case TYPTYPE_DOMAIN:
        return search_domain_checks(type->oid, s) || search_type(type->typbasetype, s);
    case TYPTYPE_COMPOSITE:
        return search_attributes(type->oid, s);
    case TYPTYPE_RANGE:
        return search_type(get_range_subtype(type->oid), s);
    case TYPTYPE_MULTIRANGE:
        return search_type(get_multirange_range(type->oid), s);
    default:
        return OidIsValid(type->typelem) && search_type(type->typelem, s);
    }
}

static bool search_type(Oid type, search *s) {
    /* The types that the server is born with hold no domains, and none has volatile input. */
    if (type < FirstGenbkiObjectId || !is_new(&s->types_seen, type))
        return false;
    check_stack_depth();
    HeapTuple row = SearchSysCache1(TYPEOID, ObjectIdGetDatum(type));
    if (!row)
        return true;
    const FormData_pg_type *form = (Form_pg_type)GETSTRUCT(row);
    const bool found = is_volatile_function(form->typinput, s) || search_parts(form, s);
    ReleaseSysCache(row);
    return found;
}

bool expression_is_volatile(Node *expression) {
    return search_expression(expression, &(search){0});
}

bool default_is_volatile(Node *expression) {
    return search_expression(expression, &(search){.allows_nextval = true});
}

bool input_is_volatile(Oid type) {
    return search_type(type, &(search){0});
}
