#include <pgint/base.h>

int pgint_version(void) {
    return PGINT_VERSION;
}

const char *pgint_sqlstate(pgint_status status) {
    switch (status) {
    case PGINT_OK:
    case PGINT_MORE:
    case PGINT_END:
    case PGINT_UNDECIDED:
    case PGINT_LOCAL_TIME:
    case PGINT_WIDENED:
        return "00000";
    case PGINT_ERR_SYNTAX:
        return "22P02";
    case PGINT_ERR_RANGE:
    case PGINT_ERR_NO_ROOM:
        return "22003";
    case PGINT_ERR_FORMAT:
        return "22P04";
    case PGINT_ERR_ENCODING:
        return "22021";
    case PGINT_ERR_LIMIT:
        return "54000";
    case PGINT_ERR_MEMORY:
        return "53200";
    case PGINT_ERR_USAGE:
        return "22023";
    case PGINT_ERR_UNSUPPORTED:
        return "0A000";
    case PGINT_ERR_DATETIME_SYNTAX:
    case PGINT_ERR_NO_DATE_ORDER:
    case PGINT_ERR_NO_UTC_OFFSET:
    case PGINT_ERR_UNKNOWN_FORM:
        return "22007";
    case PGINT_ERR_DATETIME_RANGE:
        return "22008";
    case PGINT_ERR_ZONE_RANGE:
        return "22009";
    case PGINT_ERR_TOO_LONG:
        return "22001";
    case PGINT_ERR_DATA:
        return "22000";
    }
    return "XX000";
}
