/*
 * The input functions of the postgres executable that hosts the benchmark. They are called more
 * cheaply than COPY calls them: the arguments are set once, and memory is freed every 256 values.
 * The zone is GMT, in which local times cost the server least.
 */
#include "postgres/inputs.h"

#include "nodes/miscnodes.h"

#include "typed_set.h"

size_t run_input_function(const typed_set *set, void *out) {
    if (!TopMemoryContext)
        start_like_a_backend();
    size_t found = 0;
    while (inputs[found].oid != set->source->type.oid)
        found++;
    const PGFunction input = inputs[found].function;

    ErrorSaveContext soft = {.type = T_ErrorSaveContext};
    LOCAL_FCINFO(call, 3);
    InitFunctionCallInfoData(*call, NULL, 3, InvalidOid, (Node *)&soft, NULL);
    call->args[0].isnull = false;
    call->args[1] = (NullableDatum){.value = ObjectIdGetDatum(set->source->type.oid)};
    call->args[2] = (NullableDatum){.value = Int32GetDatum(typmod_of(set->source->type))};

    const int32_t *offsets = set->column.begin;
    for (size_t i = 0; i < TYPED_ROWS; i++) {
        if (i % 256 == 0)
            MemoryContextReset(CurrentMemoryContext);
        call->args[0].value = CStringGetDatum(set->terminated + offsets[i] + i);
        ((Datum *)out)[i] = input(call);
    }
    return soft.error_occurred;
}
