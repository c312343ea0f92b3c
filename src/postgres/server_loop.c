/* The server routes tuples, fires triggers and computes columns. pgint only gives it each row. */
#include "loop.h"

#include "errors.h"
#include "feed.h"
#include "version.h"

typedef struct {
    row_feed feed;
    row_parser *servers_parser;
    row_block *block;
    int next_row;
} row_supplier;

static bool supply_row(CopyFromState copy, ExprContext *context, Datum *values, bool *nulls) {
    row_supplier *supplier = state_of_parser(copy);
    if (supplier->block && supplier->next_row < supplier->block->row_count) {
        block_check_for_changes(supplier->block, supplier->next_row, 0);
    } else {
        supplier->block = feed_next(&supplier->feed, BLOCK_ROWS, SIZE_MAX);
        supplier->next_row = 0;
    }

    row_block *block = supplier->block;
    if (!block) {
        const bool found = supplier->servers_parser(copy, context, values, nulls);
        feed_after_parser(&supplier->feed, found);
        return found;
    }
    const int row = supplier->next_row++;
    const row_datums datums = {values, nulls, context};
    show_row_to_server(copy, &block->rows[row]);
    if (block_settle(block, row, datums))
        block_get(block->fields, block->field_count, row, datums);
    return true;
}

uint64 run_server_loop(CopyFromState copy) {
    MemoryContext caller = MemoryContextSwitchTo(copy->copycontext);
    row_supplier *supplier = palloc0(sizeof *supplier);
    feed_init(&supplier->feed, copy, true);
    supplier->servers_parser = replace_parser(copy, supply_row, supplier);
    MemoryContextSwitchTo(caller);

    const uint64 inserted = CopyFrom(copy);
    feed_finish(&supplier->feed);
    return inserted;
}
