#include "memo.h"

#include "utils/inval.h"
#include "utils/memutils.h"
#include "utils/syscache.h"

enum { ENTRIES = 64 };

static memo_key entries[ENTRIES];
static uint64 catalog_version;

/* Of any relation: a column's type may be the row type of another. */
static void relation_changed(Datum unused, Oid relation) {
    (void)unused, (void)relation;
    catalog_version++;
}

static void object_changed(Datum unused, int cache, uint32 hash) {
    (void)unused, (void)cache, (void)hash;
    catalog_version++;
}

void memo_watch_catalogs(void) {
    CacheRegisterRelcacheCallback(relation_changed, 0);
    CacheRegisterSyscacheCallback(CONSTROID, object_changed, 0);
    CacheRegisterSyscacheCallback(PROCOID, object_changed, 0);
    CacheRegisterSyscacheCallback(TYPEOID, object_changed, 0);
}

uint64 memo_catalog_version(void) {
    return catalog_version;
}

bool memo_holds(const memo_key *key) {
    const memo_key *entry = &entries[key->table % ENTRIES];
    return entry->table == key->table && entry->catalog_version == key->catalog_version &&
           entry->has_default_marker == key->has_default_marker &&
           bms_equal(entry->listed, key->listed);
}

void memo_add(const memo_key *key) {
    MemoryContext caller = MemoryContextSwitchTo(TopMemoryContext);
    Bitmapset *listed = bms_copy(key->listed);
    MemoryContextSwitchTo(caller);

    memo_key *entry = &entries[key->table % ENTRIES];
    bms_free(entry->listed);
    *entry = *key;
    entry->listed = listed;
}
