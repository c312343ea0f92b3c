/* Importing Arrow arrays. test/proof covers the rows of string_view arrays, valid and corrupt. */
#include "check.h"
#include "guarded.h"
#include "reader/arrow_abi.h"
#include "spies.h"

static void keep_schema(struct ArrowSchema *schema) {
    (void)schema;
}

static void keep_array(struct ArrowArray *array) {
    (void)array;
}

/* The start of an initialiser for an ArrowArray. */
#define ARRAY(rows, ...)                                                       \
    .length = (rows), .release = keep_array,                                   \
    .n_buffers = sizeof((const void *[]){__VA_ARGS__}) / sizeof(const void *), \
    .buffers = (const void *[]) {                                              \
        __VA_ARGS__                                                            \
    }

static pgint_status import(const char *format, const struct ArrowArray *array, pgint_strings *in) {
    memset(in, 0x55, sizeof *in);
    return pgint_strings_from_arrow(&(struct ArrowSchema){.format = format, .release = keep_schema},
                                    array, in);
}

typedef union {
    struct {
        int32_t length;
        char bytes[12];
    } within;
    struct {
        int32_t length, prefix, buffer, offset;
    } apart;
} view;

static const char digits[] = "71234567890123-5";
static const int32_t narrow[] = {0, 1, 14, 14, 16};
static const int64_t wide[] = {0, 1, 14, 14, 16}, sizes[] = {0, 16}, negative[] = {-1, -1};
static const view views[] = {{{1, "7"}}, {.apart = {13, 0, 1, 1}}, {{0, ""}}, {{2, "-5"}}};
static const uint8_t third_is_null[] = {0xB};

Test(arrow_import, takes_a_slice_of_each_layout) {
    const struct {
        const char *formats[2];
        struct ArrowArray array;
    } cases[] = {
        {{"u", "z"}, {ARRAY(3, third_is_null, narrow, digits), .offset = 1}},
        {{"U", "Z"}, {ARRAY(3, third_is_null, wide, digits), .offset = 1}},
        {{"vu", "vz"}, {ARRAY(3, third_is_null, views, NULL, digits, sizes), .offset = 1}},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const char *format = cases[i / 2].formats[i % 2];
        pgint_strings in;
        int64_t values[3];
        double floats[3];
        uint8_t valid;
        CHECK(import(format, &cases[i / 2].array, &in) == PGINT_OK && in.count == 3, "%s", format);
        CHECK(pgint_column_i64(&in, values, &valid, NULL) == 0 && valid == 5 &&
                  values[0] == 1234567890123 && values[1] == 0 && values[2] == -5,
              "%s as integers", format);
        CHECK(pgint_column_f64(&in, floats, &valid, NULL) == 0 && valid == 5 && floats[2] == -5,
              "%s as floats", format);
        CHECK(import(format, &(struct ArrowArray){.release = keep_array}, &in) == PGINT_OK &&
                  in.count == 0,
              "%s with no rows and no buffers", format);
    }
}

Test(arrow_import, refuses_other_types_and_broken_arrays) {
    const struct {
        const char *format;
        struct ArrowArray array;
        pgint_status status;
    } cases[] = {
        {"i", {ARRAY(4, NULL, narrow)}, PGINT_ERR_UNSUPPORTED},
        {"w:4", {ARRAY(4, NULL, digits)}, PGINT_ERR_UNSUPPORTED},
        {"", {ARRAY(4, NULL, narrow, digits)}, PGINT_ERR_UNSUPPORTED},
        {NULL, {ARRAY(4, NULL, narrow, digits)}, PGINT_ERR_USAGE},
        {"u", {.release = NULL}, PGINT_ERR_USAGE},
        {"u", {ARRAY(-1, NULL, narrow, digits)}, PGINT_ERR_USAGE},
        {"u", {ARRAY(1, NULL, narrow, digits), .offset = -1}, PGINT_ERR_USAGE},
        {"u", {ARRAY(4, NULL, narrow, digits), .null_count = 1}, PGINT_ERR_USAGE},
        {"u", {ARRAY(4, NULL, narrow)}, PGINT_ERR_USAGE},
        {"u", {ARRAY(4, NULL, NULL, digits)}, PGINT_ERR_USAGE},
        {"u", {ARRAY(4, NULL, narrow, NULL)}, PGINT_ERR_USAGE},
        {"u", {ARRAY(1, NULL, (const char *)narrow + 1, digits)}, PGINT_ERR_USAGE},
        {"u", {ARRAY(4, NULL, views, NULL, digits, sizes)}, PGINT_ERR_USAGE},
        {"U", {ARRAY(1, NULL, negative, digits)}, PGINT_ERR_USAGE},
        {"vu", {ARRAY(4, NULL, views)}, PGINT_ERR_USAGE},
        {"vu", {ARRAY(4, NULL, NULL, NULL)}, PGINT_ERR_USAGE},
        {"vu", {ARRAY(4, NULL, views, NULL, digits, NULL)}, PGINT_ERR_USAGE},
        {"vu", {ARRAY(4, NULL, views, NULL, NULL, sizes)}, PGINT_ERR_USAGE},
        {"vu", {ARRAY(4, NULL, views, digits, digits, negative)}, PGINT_ERR_USAGE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pgint_strings in;
        CHECK(import(cases[i].format, &cases[i].array, &in) == cases[i].status && in.count == 0,
              "case %zu", i);
    }
}

/* A column of only NULLs may omit its offsets. That must not be mistaken for the view layout. */
Test(arrow_import, a_column_of_nulls_with_no_offsets_is_not_taken_for_views) {
    const uint8_t none[] = {0};
    int32_t values[8];
    cr_assert(pgint_column_i32(&(pgint_strings){.count = 8, .valid = none}, values, NULL, NULL) ==
                  0,
              "a NULL failed");
}

enum { ROWS = 1000, LONG_DIGITS = 15 };

/*
 * Row i holds the number i, padded to LONG_DIGITS in every long_every-th row, and otherwise to 4.
 */
static void check_numbered_views(int long_every) {
    static view numbered[ROWS];
    static char text[ROWS * LONG_DIGITS + 1];
    int32_t len = 0;
    for (int i = 0; i < ROWS; i++)
        if (i % long_every == long_every - 1) {
            numbered[i] = (view){.apart = {LONG_DIGITS, 0, 0, len}};
            len += sprintf(text + len, "%0*d", LONG_DIGITS, i);
        } else {
            numbered[i].within.length = sprintf(numbered[i].within.bytes, "%04d", i);
        }

    const guarded for_views = guarded_new(sizeof numbered), for_text = guarded_new(sizeof text);
    for (int at_end = 0; at_end < 2; at_end++) {
        void *(*place)(guarded, const void *, size_t) = at_end ? against_end : against_begin;
        const void *buffers[] = {NULL, place(for_views, numbered, sizeof numbered),
                                 place(for_text, text, (size_t)len), &(int64_t){len}};
        const struct ArrowArray array = {
            .length = ROWS, .n_buffers = 4, .buffers = buffers, .release = keep_array};
        pgint_strings in;
        int64_t values[ROWS];
        CHECK(import("vu", &array, &in) == PGINT_OK, "refused");
        FOR_EACH_KERNEL (k) {
            reset_spies();
            CHECK(pgint_column_i64(&in, values, NULL, NULL) == 0, "a row failed");
            for (int i = 0; i < ROWS; i++)
                CHECK(values[i] == i, "%s: row %d", pgint_kernel(), i);
            CHECK(spied.general_calls <= 4, "%s: %zu rows were parsed one by one", pgint_kernel(),
                  spied.general_calls);
        }
    }
}

Test(arrow_import, views_stay_on_the_fast_path_and_within_their_buffers) {
    check_numbered_views(ROWS + 1);
    check_numbered_views(1);
    check_numbered_views(3);
}
