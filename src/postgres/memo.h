/*
 * Remembers the loads that were found to call nothing volatile, until the catalogs change. Finding
 * that out parses every CHECK and default, which costs more than a small COPY gains.
 */
#ifndef PGINT_POSTGRES_MEMO_H
#define PGINT_POSTGRES_MEMO_H

#include "postgres.h"

#include "nodes/bitmapset.h"

/* All that the finding depends on. */
typedef struct {
    Oid table;
    bool has_default_marker;
    Bitmapset *listed;
    uint64 catalog_version; /* From before the catalogs were read. */
} memo_key;

/* Call once, when the module is loaded. */
void memo_watch_catalogs(void);

uint64 memo_catalog_version(void);

bool memo_holds(const memo_key *key);

/* May forget another. */
void memo_add(const memo_key *key);

#endif
