/* Fills the table of typed loops. The kernel must first have implemented word_primitives.h. */
#ifndef PGINT_KERNEL_GENERIC_TYPED_SLOTS_H
#define PGINT_KERNEL_GENERIC_TYPED_SLOTS_H

#include "booleans.h"
#include "datetimes.h"
#include "fields.h"
#include "margins.h"
#include "respell.h"
#include "sift.h"
#include "trim.h"
#include "uuids.h"

#ifdef VEC_BITS /* The scalar kernel has its own. */
#include "decimals.h"
#include "floats.h"
#endif

static void fill_typed(typed_table *table) {
    *table = (typed_table){measure_text,
                           locate_fields,
                           list_commas,
                           trim_text,
                           respell_dates,
                           find_known_shapes,
                           {[TO_BOOL] = convert_booleans,
                            [TO_UUID] = convert_uuids,
                            [TO_FLOAT4] = convert_float4,
                            [TO_FLOAT8] = convert_float8,
                            [TO_DECIMAL] = convert_decimals,
                            [TO_DECIMAL_AS_WRITTEN] = convert_decimals_as_written,
                            [TO_DATE] = convert_dates,
                            [TO_TIME] = convert_times,
                            [TO_TIMESTAMP] = convert_timestamps,
                            [TO_TIMESTAMPTZ] = convert_zoned_timestamps}};
}

#endif
