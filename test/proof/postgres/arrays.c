/*
 * Compares the reference with the server's array_in and with pgvector's vector_in, on generated
 * strings, under pgint-host. Values must agree on every version, and errors on the newest.
 */
#include "postgres.h"

#include <dlfcn.h>

#include "utils/array.h"
#include "utils/fmgroids.h"
#include "varatt.h"

#include "check/generate.h"
#include "check/typed.h"
#include "postgres/inputs.h"

static PGFunction vector_in;

/* array_in caches what it looks up in the catalogs. With the cache filled, it needs none. */
static Datum call_array_in(pgint_sql_type type, char *s) {
    const Oid element = element_type(type).oid;
    const size_t size = element_size(type);
    ArrayMetaState cache = {.element_type = element,
                            .typlen = (int16)size,
                            .typbyval = true,
                            .typalign = "sid"[size / 4],
                            .typdelim = ','};
    fmgr_info(element == PGINT_SQL_INT2     ? F_INT2IN
              : element == PGINT_SQL_INT4   ? F_INT4IN
              : element == PGINT_SQL_INT8   ? F_INT8IN
              : element == PGINT_SQL_FLOAT4 ? F_FLOAT4IN
                                            : F_FLOAT8IN,
              &cache.proc);
    FmgrInfo function = {.fn_addr = array_in, .fn_extra = &cache};
    return FunctionCall3(&function, CStringGetDatum(s), element, Int32GetDatum(-1));
}

/* Returns the error, or null after setting *value. */
static const ErrorData *call_input(pgint_sql_type type, char *s, Datum *value) {
    MemoryContext memory = CurrentMemoryContext;
    const ErrorData *volatile error = NULL;
    PG_TRY();
    {
        *value = type.oid != PGINT_SQL_VECTOR
                     ? call_array_in(type, s)
                     : DirectFunctionCall3(vector_in, CStringGetDatum(s), 0,
                                           Int32GetDatum(type.precision ? type.precision : -1));
    }
    PG_CATCH();
    {
        MemoryContextSwitchTo(memory);
        error = CopyErrorData();
        FlushErrorState();
    }
    PG_END_TRY();
    return error;
}

static void compare_elements(pgint_sql_type type, const typed_answer *expected, Datum value) {
    enum { VECTOR_HEADER = 8 };
    const size_t size = element_size(type), count = expected->element_count;
    ArrayType *array = (ArrayType *)DatumGetPointer(value);
    if (type.oid == PGINT_SQL_VECTOR) {
        CHECK_BYTES(expected->elements, count * size, (char *)array + VECTOR_HEADER,
                    VARSIZE(array) - VECTOR_HEADER);
        return;
    }
    CHECK_EQUAL(ARR_NDIM(array), count > 0);
    CHECK(!count || (ARR_DIMS(array)[0] == (int)count && ARR_LBOUND(array)[0] == 1));
    const char *next = ARR_DATA_PTR(array);
    for (size_t i = 0; i < count; i++) {
        CHECK_EQUAL(expected->element_is_null[i],
                    ARR_HASNULL(array) && !bit_at(ARR_NULLBITMAP(array), i));
        if (!expected->element_is_null[i]) {
            CHECK_BYTES(expected->elements + i * size, size, next, size);
            next += size;
        }
    }
}

static pgint_status compare_array(pgint_sql_type type, char *s) {
    arena memory = {0};
    checking.input = (span){s, strlen(s)};
    const typed_answer expected = reference_array(&memory, type, checking.input, false);
    Datum value = 0;
    const ErrorData *error = call_input(type, s, &value);
    if (expected.status == PGINT_OK) {
        CHECK_TEXT("", error ? error->message : "");
        compare_elements(type, &expected, value);
    } else if (PG_VERSION_NUM >= 180000 && !is_beyond_postgres(expected.status)) {
        CHECK(error);
        CHECK_BYTES(expected.message.bytes, expected.message.len, error->message,
                    strlen(error->message));
        CHECK_TEXT(pgint_sqlstate(expected.status), unpack_sql_state(error->sqlerrcode));
    }
    arena_free(&memory);
    return expected.status;
}

/* Usage: arrays.so CASES PGVECTOR_LIBRARY */
int main(int argc, char **argv) {
    static char room[CASE_ROOM + 1];
    CHECK(argc == 3);
    start_like_a_backend();
    void *pgvector = dlopen(argv[2], RTLD_NOW), *symbol;
    CHECK(pgvector && (symbol = dlsym(pgvector, "vector_in")));
    memcpy(&vector_in, &symbol, sizeof symbol);

    checking.activity = "the reference against PostgreSQL";
    unsigned long long seen[2][UINT8_MAX] = {{0}};
    for (uint64_t seed = 1, count = strtoull(argv[1], NULL, 10); seed <= count; seed++) {
        draft lines = {room, 0, CASE_ROOM};
        uint64_t random = checking.seed = seed;
        generate_typed(&random, &lines);
        room[lines.len] = '\0';
        const pgint_sql_type type = type_of_case(span_of(lines));
        if (!element_size(type) || pgint_describe_type(&type, &(pgint_type_info){0}) != PGINT_OK)
            continue;
        for (char *rest = strchr(room, '\n'), *s; (s = strsep(&rest, "\n"));)
            if (pg_verify_mbstr(PG_UTF8, s, (int)strlen(s), true))
                seen[type.oid == PGINT_SQL_VECTOR][compare_array(type, s)]++;
        MemoryContextReset(CurrentMemoryContext);
    }
    for (size_t is_vector = 0; is_vector < 2; is_vector++) {
        const unsigned long long *of = seen[is_vector];
        CHECK(of[PGINT_OK] && of[PGINT_ERR_SYNTAX] && of[PGINT_ERR_RANGE]);
        printf("%s: %llu values, %llu syntax errors and %llu range errors\n",
               is_vector ? "vectors" : "arrays", of[PGINT_OK], of[PGINT_ERR_SYNTAX],
               of[PGINT_ERR_RANGE]);
    }
    CHECK(seen[true][PGINT_ERR_DATA]);
    return 0;
}
