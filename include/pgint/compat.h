/*
 * PostgreSQL's pg_strtoint16/32/64 and pg_strtoint16/32/64_safe, on pgint. Opt-in and header-only.
 *
 * Inside the server, include this after "postgres.h". The names then try pgint first and pass each
 * failure to the server's own function, so ereport and ErrorSaveContext behave as usual. That is
 * for callers only. Inside numutils.c, where those functions are defined, each would call itself
 * until the stack overflows: docs/building.md has the way to change them.
 *
 * Elsewhere, the _safe forms take a pgint_error_context. On failure they fill it and return 0; on
 * success they leave it alone. Given a null context, and in the forms without one, a failure calls
 * PGINT_RAISE(status, type, s). Define that before including this header to throw or longjmp; the
 * default prints the message and aborts. If it returns, the result is 0.
 */
#ifndef PGINT_COMPAT_H
#define PGINT_COMPAT_H

#include <pgint/value.h>

#ifdef __cplusplus
#define PGINT_COMPAT_CAST(type, value) static_cast<type>(value)
#else
#define PGINT_COMPAT_CAST(type, value) ((type)(value))
#endif

#if defined(__cplusplus) && __cplusplus >= 201103L
#define PGINT_COMPAT_NULL nullptr
#else
#define PGINT_COMPAT_NULL NULL
#endif

#ifdef POSTGRES_H

/* Declares the server's functions before the macros below hide their names. */
#include "utils/builtins.h"

#define PGINT_COMPAT_CONTEXT                        struct Node
#define PGINT_COMPAT_FAIL(bits, status, s, context) pg_strtoint##bits##_safe(s, context)

#else

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Start with {0}, and test status afterwards. This struct never grows. */
typedef struct pgint_error_context {
    pgint_status status;
    pgint_type type;
    const char *input; /* The caller's string, not a copy. */
} pgint_error_context;

#ifndef PGINT_RAISE
#define PGINT_RAISE(status, type, s) pgint_compat_abort(status, type, s)

static inline void pgint_compat_abort(pgint_status status, pgint_type type, const char *s) {
    char start[256];
    size_t size = pgint_value_message(start, sizeof start, status, type, s, strlen(s)) + 1;
    char *whole = size > sizeof start ? PGINT_COMPAT_CAST(char *, malloc(size)) : PGINT_COMPAT_NULL;
    if (whole)
        pgint_value_message(whole, size, status, type, s, strlen(s));
    (void)fprintf(stderr, "ERROR:  %s\n", whole ? whole : start);
    abort();
}
#endif

static inline int16_t pgint_compat_fail(pgint_status status, pgint_type type, const char *s,
                                        pgint_error_context *context) {
    if (context) {
        context->status = status;
        context->type = type;
        context->input = s;
    } else {
        PGINT_RAISE(status, type, s);
    }
    return 0;
}

#define PGINT_COMPAT_CONTEXT pgint_error_context
#define PGINT_COMPAT_FAIL(bits, status, s, context) \
    pgint_compat_fail(status, PGINT_I##bits, s, context)

#endif

#define PGINT_COMPAT_DEFINE(bits)                                                        \
    static inline int##bits##_t pgint_compat_strtoint##bits##_safe(                      \
        const char *s, PGINT_COMPAT_CONTEXT *context) {                                  \
        int##bits##_t value;                                                             \
        pgint_status status = pgint_strtoint##bits(s, &value);                           \
        return status == PGINT_OK ? value : PGINT_COMPAT_FAIL(bits, status, s, context); \
    }                                                                                    \
    static inline int##bits##_t pgint_compat_strtoint##bits(const char *s) {             \
        return pgint_compat_strtoint##bits##_safe(s, PGINT_COMPAT_NULL);                 \
    }

PGINT_COMPAT_DEFINE(16)
PGINT_COMPAT_DEFINE(32)
PGINT_COMPAT_DEFINE(64)

#undef PGINT_COMPAT_DEFINE
#undef PGINT_COMPAT_FAIL
#undef PGINT_COMPAT_CONTEXT
#undef PGINT_COMPAT_NULL
#undef PGINT_COMPAT_CAST

#define pg_strtoint16      pgint_compat_strtoint16
#define pg_strtoint32      pgint_compat_strtoint32
#define pg_strtoint64      pgint_compat_strtoint64
#define pg_strtoint16_safe pgint_compat_strtoint16_safe
#define pg_strtoint32_safe pgint_compat_strtoint32_safe
#define pg_strtoint64_safe pgint_compat_strtoint64_safe

#endif
