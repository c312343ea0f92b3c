/* Describes an Arrow array of strings as pgint_strings, for the column calls. */
#include <pgint/arrow.h>

#include "../base/strings.h"
#include "arrow_abi.h"

/* An array's buffers are its validity, its offsets or views, and then what those point into. */
enum { VALIDITY, PLACES, DATA };

static bool is_either(const char *format, const char *of_text, const char *of_binary) {
    return strcmp(format, of_text) == 0 || strcmp(format, of_binary) == 0;
}

static bool is_aligned(const void *buffer, size_t alignment) {
    return buffer && (uintptr_t)buffer % alignment == 0;
}

static bool import_offsets(const struct ArrowArray *array, bool wide, pgint_strings *out) {
    if (array->n_buffers != DATA + 1 ||
        !is_aligned(array->buffers[PLACES], wide ? _Alignof(int64_t) : _Alignof(int32_t)))
        return false;
    const size_t width = wide ? sizeof(int64_t) : sizeof(int32_t);
    const char *begin = (const char *)array->buffers[PLACES] + (size_t)array->offset * width;
    *out = (pgint_strings){
        .data = array->buffers[DATA], .begin = begin, .end = begin + width, .wide = wide};
    const int64_t last = offset_at(out, begin, (size_t)array->length);
    out->data_len = (size_t)last;
    return last >= 0 && (uint64_t)last == out->data_len && (out->data || last == 0);
}

static bool import_views(const struct ArrowArray *array, pgint_strings *out) {
    const size_t buffer_count = (size_t)array->n_buffers - DATA - 1;
    if (!is_aligned(array->buffers[PLACES], _Alignof(string_view)) ||
        (buffer_count && !is_aligned(array->buffers[DATA + buffer_count], _Alignof(int64_t))))
        return false;
    const int64_t *sizes = buffer_count ? array->buffers[DATA + buffer_count] : NULL;
    for (size_t i = 0; i < buffer_count; i++)
        if (sizes[i] < 0 || (sizes[i] && !array->buffers[DATA + i]))
            return false;
    *out = strings_of_views((const string_view *)array->buffers[PLACES] + array->offset,
                            array->buffers + DATA, buffer_count);
    return true;
}

pgint_status pgint_strings_from_arrow(const struct ArrowSchema *schema,
                                      const struct ArrowArray *array, pgint_strings *out) {
    *out = (pgint_strings){0};
    if (!schema->release || !schema->format || !array->release)
        return PGINT_ERR_USAGE;
    const bool wide = is_either(schema->format, "U", "Z"),
               views = is_either(schema->format, "vu", "vz");
    if (!wide && !views && !is_either(schema->format, "u", "z"))
        return PGINT_ERR_UNSUPPORTED;

    const uint64_t max_rows = PTRDIFF_MAX / sizeof(string_view) / 2;
    if ((uint64_t)array->length > max_rows || (uint64_t)array->offset > max_rows)
        return PGINT_ERR_USAGE;
    if (array->length == 0) /* Producers may omit an empty array's buffers. */
        return PGINT_OK;

    pgint_strings found;
    if (array->n_buffers <= DATA || !array->buffers ||
        (array->null_count > 0 && !array->buffers[VALIDITY]) ||
        !(views ? import_views(array, &found) : import_offsets(array, wide, &found)))
        return PGINT_ERR_USAGE;
    found.count = (size_t)array->length;
    found.valid = array->buffers[VALIDITY];
    found.valid_offset = (size_t)array->offset;
    *out = found;
    return PGINT_OK;
}
