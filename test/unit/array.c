/* Arrays, vectors and lists of floats: the paths taken, the bounds and the limits. */
#include "check.h"
#include "guarded.h"
#include "reader/arrow_abi.h"
#include "spies.h"

enum { MAX_ELEMENTS = 16001 };

static char row[MAX_ELEMENTS * 12];

/* Fills `row` with `count` elements, and returns its length. */
static size_t write_row(const char *brackets, const char *element, size_t count) {
    size_t len = 0;
    for (size_t i = 0; i < count; i++)
        len += (size_t)snprintf(row + len, 12, "%c%s", i ? ',' : brackets[0], element);
    row[len] = brackets[1];
    return len + 1;
}

static pgint_status convert_row(const char *s, size_t len, pgint_sql_type type,
                                pgint_elements *elements) {
    const int32_t bounds[] = {0, (int32_t)len};
    int32_t offsets[2];
    uint8_t status;
    pgint_column_array(&(pgint_strings){1, s, len, .begin = bounds, .end = bounds + 1}, &type,
                       offsets, elements, NULL, &status);
    return status;
}

Test(array, kernels_take_usual_rows_and_stay_inside_them) {
    static const char *const spellings[] = {"-12", " -12", "-1.2e+01", "-12.000000"};
    const guarded input = guarded_new(sizeof row), values = guarded_new(MAX_ELEMENTS * 4);
    const guarded valid = guarded_new(MAX_ELEMENTS);
    FOR_EACH_KERNEL (k)
        for (size_t count = 1; count < 2200; count += 1 + count / 70) {
            const bool is_vector = count % 4 > 1;
            const size_t len = write_row(is_vector ? "[]" : "{}", spellings[count % 4], count);
            const char *s = (count % 3 ? against_end : against_begin)(input, row, len);
            pgint_elements out = {values.end - 4 * count, (uint8_t *)valid.end - (count + 7) / 8,
                                  count, 0};
            const pgint_sql_type type = {.oid =
                                             is_vector ? PGINT_SQL_VECTOR : PGINT_SQL_INT4_ARRAY};
            reset_spies();
            CHECK(convert_row(s, len, type, &out) == PGINT_OK && out.count == count &&
                      spied.general_calls == 0,
                  "%s: %zu elements, %zu declined", pgint_kernel(), count, spied.general_calls);
            for (size_t i = 0; i < count; i++)
                CHECK(is_vector ? ((float *)out.values)[i] == -12
                                : ((int32_t *)out.values)[i] == -12,
                      "%s misread element %zu of %zu", pgint_kernel(), i, count);

            out = (pgint_elements){values.end - 4 * (count - 1), NULL, count - 1, 0};
            CHECK(convert_row(s, len, type, &out) == PGINT_ERR_USAGE && out.count == 0,
                  "%zu elements fit without room", count);
        }
}

Test(array, only_a_vector_is_limited_to_16000_elements) {
    static float values[MAX_ELEMENTS];
    const pgint_sql_type vector = {.oid = PGINT_SQL_VECTOR},
                         array = {.oid = PGINT_SQL_FLOAT4_ARRAY};
    pgint_elements out = {values, NULL, MAX_ELEMENTS, 0};
    const size_t len = write_row("[]", "1", 16001);
    cr_assert(convert_row(row, len, vector, &out) == PGINT_ERR_LIMIT, "too long");
    char message[64];
    pgint_convert_message(message, sizeof message, &vector, NULL, row, len);
    CHECK_TEXT(message, "vector cannot have more than 16000 dimensions");
    cr_assert(convert_row(row, write_row("[]", "1", 16000), vector, &out) == PGINT_OK, "a vector");
    out.count = 0;
    cr_assert(convert_row(row, write_row("{}", "1", 16001), array, &out) == PGINT_OK, "an array");
}

Test(array, other_types_are_refused) {
    pgint_elements out = {0};
    cr_assert(convert_row(BYTES("1"), (pgint_sql_type){.oid = PGINT_SQL_INT4}, &out) ==
                  PGINT_ERR_USAGE,
              "an integer is no array");
}

Test(array, kernels_take_lists_of_floats_and_stay_inside_them) {
    const guarded input = guarded_new(sizeof row), output = guarded_new(MAX_ELEMENTS * 4);
    FOR_EACH_KERNEL (k)
        for (size_t fields = 1; fields < 1500; fields += 1 + fields / 70) {
            const size_t len = write_row(",,", fields % 2 ? "-12.0" : "-0.12e+02", fields) - 2;
            const char *s = (fields % 3 ? against_end : against_begin)(input, row + 1, len);
            float *values = (float *)output.end - fields;
            size_t count, used;
            reset_spies();
            CHECK(pgint_list_f32(s, len, ",", values, fields, &count, &used) == PGINT_OK &&
                      count == fields && used == len,
                  "%s stopped after %zu of %zu", pgint_kernel(), count, fields);
            for (size_t i = 0; i < fields; i++)
                CHECK(values[i] == -12, "%s misread field %zu", pgint_kernel(), i);
            CHECK(spied.single_fields < 30 || strcmp(pgint_kernel(), "scalar") == 0,
                  "%s took %zu of %zu one by one", pgint_kernel(), spied.single_fields, fields);
        }
}

static pgint_status export_arrays(pgint_reader *reader, const char *text, size_t len,
                                  int64_t *elements) {
    const pgint_batch *batch;
    pgint_status status;
    for (size_t at = 0, used;
         (status = pgint_reader_read(reader, text + at, len - at, 1, &used, &batch)) == PGINT_OK;
         at += used) {
        struct ArrowArray table;
        if ((status = pgint_reader_export_batch(reader, &table)) != PGINT_OK)
            break;
        *elements += table.children[0]->children[0]->length;
        table.release(&table);
    }
    return status;
}

Test(array, null_vectors_count_toward_the_size_of_a_batch) {
    const pgint_options options = {.size = sizeof options,
                                   .column_count = 1,
                                   .flags = PGINT_CSV,
                                   .sql_types = &(pgint_sql_type){PGINT_SQL_VECTOR, 16000, 0}};
    pgint_reader *reader;
    const pgint_batch *batch;
    size_t used;
    memset(row, '\n', 200);
    cr_assert(pgint_reader_new(&options, &reader, NULL, 0) == PGINT_OK &&
                  pgint_reader_read(reader, row, 200, 1, &used, &batch) == PGINT_OK,
              "no batch");
    cr_assert(batch->row_count == 4, "%zu rows of 64 KB", batch->row_count);
    pgint_reader_free(reader);
}

Test(array, the_reader_survives_any_failed_allocation) {
    enum { ROWS = 300 };
    size_t len = 0, failing = 0;
    for (size_t i = 0; i < ROWS; i++)
        len += (size_t)snprintf(row + len, 12, "{1,NULL,3}\n");
    const pgint_options options = {.size = sizeof options,
                                   .column_count = 1,
                                   .sql_types = &(pgint_sql_type){.oid = PGINT_SQL_INT8_ARRAY},
                                   .batch_bytes = 2048,
                                   .flags = PGINT_ON_ERROR_IGNORE};
    for (bool failed = true; failed;) {
        reset_spies();
        spied.failing_allocation = ++failing;
        pgint_reader *reader;
        int64_t elements = 0;
        pgint_status status = pgint_reader_new(&options, &reader, NULL, 0);
        if (status == PGINT_OK)
            status = export_arrays(reader, row, len, &elements);
        pgint_reader_free(reader);
        failed = spied.allocations >= failing;
        spied.failing_allocation = 0;
        CHECK(failed ? status == PGINT_ERR_MEMORY : status == PGINT_END && elements == 3L * ROWS,
              "allocation %zu: status %d", failing, status);
        CHECK(spied.live_blocks == 0, "allocation %zu leaks", failing);
    }
    cr_assert(failing > 20, "only %zu allocations", failing);
}
