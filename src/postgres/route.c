/*
 * Reimplements the checks that CopyFrom (copyfrom.c) makes before its loop: the kind of table,
 * FREEZE and volatility. Like CopyFrom, it runs after WHERE and the defaults have been simplified.
 */
#include "route.h"

#include "access/xact.h"
#include "catalog/catalog.h"
#include "catalog/pg_am_d.h"
#include "catalog/pg_trigger.h"
#include "mb/pg_wchar.h"
#include "optimizer/optimizer.h"
#include "utils/portal.h"
#include "utils/rel.h"
#include "utils/snapmgr.h"

#include "version.h"

/* ---- What the reader cannot read ---- */

static bool reader_can_check(int encoding) {
    return encoding == PG_UTF8 || pg_encoding_max_length(encoding) == 1;
}

static const char *judge_input(CopyFromState copy) {
    if (copy->attnumlist == NIL)
        return "the column list is empty";
    /* Input that needs converting reaches the reader in the database's encoding. */
    if (!reader_can_check(GetDatabaseEncoding()) ||
        (!copy->need_transcoding && !reader_can_check(copy->file_encoding)))
        return "the encoding is multibyte, and not UTF8";
    return NULL;
}

/* ---- What only the server's loop can do ---- */

static bool has_insert_triggers(Relation table) {
    const TriggerDesc *all = table->trigdesc;
    for (int i = 0; all && i < all->numtriggers; i++)
        if (TRIGGER_FOR_INSERT(all->triggers[i].tgtype) &&
            all->triggers[i].tgenabled != TRIGGER_DISABLED)
            return true;
    return false;
}

static const char *judge_table(Relation table) {
    const FormData_pg_class *class = table->rd_rel;
    if (class->relkind == RELKIND_PARTITIONED_TABLE)
        return "the table is partitioned";
    if (class->relkind == RELKIND_FOREIGN_TABLE)
        return "the table is foreign";
    if (class->relkind == RELKIND_VIEW)
        return "the target is a view";
    if (class->relkind != RELKIND_RELATION || class->relam != HEAP_TABLE_AM_OID ||
        IsSystemRelation(table) || RELATION_IS_OTHER_TEMP(table))
        return "the target is not a plain heap table";
    if (has_insert_triggers(table))
        return "the table has triggers or foreign keys";
    if (has_generated_columns(RelationGetDescr(table)))
        return "the table has generated columns";
    return NULL;
}

/* WHERE and the defaults are already simplified, so their volatility is what the server sees. */
static const char *judge_expressions(CopyFromState copy) {
    Bitmapset *read = NULL;
    pull_varattnos(copy->whereClause, 1, &read);
    if (read && bms_next_member(read, -1) + FirstLowInvalidHeapAttributeNumber < 0)
        return "WHERE reads a system column";
    if (contain_volatile_functions(copy->whereClause))
        return "WHERE is volatile";
    return copy->volatile_defexprs ? "a default is volatile" : NULL;
}

/*
 * Frozen rows are visible to every snapshot. So this session must hold no earlier snapshot, and the
 * table's file must be new in this subtransaction, so that an abort drops it.
 */
static bool may_freeze(Relation table) {
    const SubTransactionId current = GetCurrentSubTransactionId();
    InvalidateCatalogSnapshot();
    return ThereAreNoPriorRegisteredSnapshots() && ThereAreNoReadyPortals() &&
           (table->rd_createSubid == current || table->rd_newRelfilelocatorSubid == current);
}

load_route choose_route(CopyFromState copy) {
    const char *reason = judge_input(copy);
    if (!reason && copy->opts.freeze && !may_freeze(copy->rel))
        reason = "FREEZE is not allowed here";
    if (reason)
        return (load_route){.loop = LEFT_TO_SERVER, .reason = reason};

    reason = judge_table(copy->rel);
    if (!reason)
        reason = judge_expressions(copy);
    if (!reason)
        return (load_route){.loop = OWN_LOOP};
    return PARSER_IS_REPLACEABLE ? (load_route){SERVER_LOOP, reason, false}
                                 : (load_route){LEFT_TO_SERVER, reason, true};
}
