/* From a type to its general parser. */
#include "typed.h"

target pgint_target_of(const pgint_sql_type *type) {
    switch (type->oid) {
    case PGINT_SQL_BOOL:
        return (target){.kind = TO_BOOL};
    case PGINT_SQL_UUID:
        return (target){.kind = TO_UUID};
    case PGINT_SQL_FLOAT4:
        return (target){.kind = TO_FLOAT4};
    case PGINT_SQL_FLOAT8:
        return (target){.kind = TO_FLOAT8};
    case PGINT_SQL_NUMERIC:
        return type->precision ? decimal_target(type->precision, type->scale)
                               : (target){.kind = TO_DECIMAL_AS_WRITTEN};
    case PGINT_SQL_DATE:
        return time_target(TO_DATE, SECOND_DIGITS);
    case PGINT_SQL_TIME:
        return time_target(TO_TIME, SECOND_DIGITS);
    case PGINT_SQL_TIMESTAMP:
    case PGINT_SQL_TIMESTAMPTZ: /* No zone changes a verdict. */
        return time_target(TO_TIMESTAMP, SECOND_DIGITS);
    case PGINT_SQL_TEXT:
        return (target){.kind = TO_VARCHAR, .precision = INT32_MAX};
    case PGINT_SQL_CHAR:
    case PGINT_SQL_VARCHAR:
        return (target){.kind = type->precision < 0 ? TO_MISUSE : TO_VARCHAR,
                        .precision = type->precision ? type->precision : INT32_MAX};
    default:
        return (target){.kind = TO_UNKNOWN};
    }
}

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
    case TO_VARCHAR:
        return pgint_general_varchar(to, s, len);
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
    memcpy(out, &value, to.kind == TO_BOOL ? sizeof(bool) : value_size(to.kind));
    if (scale)
        *scale = value.scale;
    return status_of(v);
}
