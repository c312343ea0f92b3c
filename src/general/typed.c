/* From a type to its general parser. */
#include "typed.h"

#include "array.h"
#include "integer.h"

verdict pgint_general_typed(const target *to, const char *s, size_t len, any_value *out) {
    switch (to->kind) {
    case TO_BOOL:
        return pgint_general_bool(s, len, out);
    case TO_UUID:
        return pgint_general_uuid(s, len, out);
    case TO_FLOAT4:
    case TO_FLOAT8:
        return pgint_general_float(to, s, len, out);
    case TO_DECIMAL:
    case TO_DECIMAL_AS_WRITTEN:
        return pgint_general_decimal(to, s, len, out);
    case TO_DATE:
    case TO_TIME:
    case TO_TIMESTAMP:
    case TO_TIMESTAMPTZ:
        return pgint_general_datetime(to, s, len, out);
    case TO_INT2:
    case TO_INT4:
    case TO_INT8:
        return pgint_general_parse(s, len, &out->integer, (pgint_type)value_size(to->kind));
    case TO_VARCHAR:
        return pgint_general_varchar(to, s, len);
    case TO_ARRAY:
    case TO_VECTOR:
        return pgint_general_array(to, s, len, NULL, &(array_fault){0});
    case TO_UNKNOWN:
        return PGINT_UNDECIDED;
    case TO_MISUSE:
        break;
    }
    return PGINT_ERR_USAGE;
}

pgint_status pgint_general_value(const char *s, size_t len, target to, void *out, uint16_t *scale) {
    any_value value;
    memset(&value, 0, sizeof value);
    const verdict v = pgint_general_typed(&to, len ? s : "", len, &value);
    copy_value(out, &value, to.kind == TO_BOOL ? sizeof(bool) : value_size(to.kind));
    if (scale)
        *scale = value.scale;
    return status_of(v, &to);
}
