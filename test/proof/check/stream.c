#include "stream.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "batch.h"

static bool is_utf8(const char *text) {
    return pgint_utf8_len(text, strlen(text)) == strlen(text);
}

static bool has_good_names(const pgint_options *options) {
    for (size_t i = 0; options->names && i < options->column_count; i++)
        if (type_of_column(options, i) != PGINT_SKIP && !is_utf8(options->names[i]))
            return false;
    return true;
}

static bool has_default(const pgint_options *options, const copy_record *record) {
    for (; record; record = record->next)
        for (size_t i = 0; !record->error.cause && i < options->column_count; i++)
            if (record->error.fields[i].kind == PGINT_FIELD_DEFAULT)
                return true;
    return false;
}

static void check_fatal(const char *said, const pgint_reader *reader, const copy_record *record) {
    check_error(pgint_reader_error(reader), record);
    char *after_line;
    CHECK(strncmp(said, "line ", 5) == 0);
    CHECK_EQUAL(strtoull(said + 5, &after_line, 10), record->error.row.line);
    CHECK_EQUAL(*after_line, record->error.column >= 0 ? ',' : ':');
    if (strlen(said) < 500 && is_utf8(record->message))
        CHECK_TEXT(said + strlen(said) - strlen(record->message), record->message);
}

static bool has_usual_scales(const pgint_options *o) {
    for (size_t i = 0; o->sql_types && i < o->column_count; i++) {
        const pgint_sql_type t = o->sql_types[i];
        if ((!o->types || o->types[i] != PGINT_SKIP) && t.oid == PGINT_SQL_NUMERIC && t.precision &&
            (t.scale < 0 || t.scale > 38))
            return false;
    }
    return true;
}

void check_stream(pgint_reader *reader, const pgint_options *options, const copy_result *expected,
                  span data) {
    char *copy = copy_exactly(data.bytes, data.len);
    struct ArrowArrayStream stream;
    const pgint_status wanted = !has_usual_scales(options) ? PGINT_ERR_UNSUPPORTED
                                : has_good_names(options)  ? PGINT_OK
                                                           : PGINT_ERR_ENCODING;
    CHECK_EQUAL(pgint_reader_export_stream(reader, copy, data.len, free, copy, &stream), wanted);
    CHECK_EQUAL(stream.release != NULL, wanted == PGINT_OK);
    if (!stream.release) {
        free(copy);
        return;
    }

    const copy_record *next = expected->first;
    struct ArrowArray array;
    int code;
    while ((code = stream.get_next(&stream, &array)) == 0 && array.release) {
        CHECK(array.length > 0);
        next = check_exported(&array, options, next);
        array.release(&array);
    }
    CHECK_EQUAL(stream.get_next(&stream, &array), code);
    CHECK(!array.release);

    while (next && next->error.cause && !next->fatal)
        next = next->next;
    CHECK_EQUAL(code, next ? EINVAL : 0);
    if (next) {
        const char *said = stream.get_last_error(&stream);
        CHECK(is_utf8(said));
        if (next->fatal)
            check_fatal(said, reader, next);
        else
            CHECK(strstr(said, "DEFAULT") && has_default(options, next));
    } else {
        uint64_t rejects = 0;
        for (const copy_record *record = expected->first; record; record = record->next)
            rejects += record->error.cause != 0;
        CHECK_EQUAL(pgint_reader_rejected(reader), rejects);
    }
    stream.release(&stream);
}
