#include "transcript.h"

#include <stdarg.h>

#include "check.h"
#include "guarded.h"

void text_repeat(text *t, const char *bytes, size_t len, size_t times) {
    if (t->len + len * times >= t->capacity) {
        t->capacity = 2 * (t->len + len * times) + 64;
        t->bytes = realloc(t->bytes, t->capacity); // NOLINT(bugprone-suspicious-realloc-usage)
    }
    if (!t->bytes)
        abort();
    for (; times; times--, t->len += len)
        memcpy(t->bytes + t->len, bytes, len);
    t->bytes[t->len] = '\0';
}

void text_add(text *t, const char *format, ...) {
    char added[512];
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it has just been started.
    const int len = vsnprintf(added, sizeof added, format, arguments);
    va_end(arguments);
    CHECK(len >= 0 && (size_t)len < sizeof added, "too long for text_add");
    text_repeat(t, added, (size_t)len, 1);
}

static void add_escaped(text *t, const char *bytes, size_t len) {
    text_repeat(t, "'", 1, 1);
    for (size_t i = 0; i < len; i++)
        if (bytes[i] >= ' ' && bytes[i] <= '~')
            text_repeat(t, bytes + i, 1, 1);
        else
            text_add(t, "<%02x>", (uint8_t)bytes[i]);
    text_repeat(t, "'", 1, 1);
}

static void add_place(text *t, const pgint_row *row) {
    text_add(t, "offset %" PRIu64 " line %" PRIu64 "/%" PRIu64 " ", row->offset, row->line,
             row->copy_line);
    add_escaped(t, row->bytes, row->content_len);
    add_escaped(t, row->bytes + row->content_len, row->len - row->content_len);
}

static void add_error(text *t, const char *kind, const pgint_error *error) {
    char message[256];
    pgint_error_message(message, sizeof message, error);
    CHECK_TEXT(error->sqlstate, pgint_sqlstate(error->status));
    text_add(t, "%s %s: %s; column %d; ", kind, error->sqlstate, message, (int)error->column);
    add_place(t, &error->row);
    if (error->value) {
        text_add(t, "; value ");
        add_escaped(t, error->value, error->value_len);
    }
    if (error->fields_found)
        text_add(t, "; %zu fields", error->fields_found);
    for (size_t i = 0; i < error->field_count; i++) {
        const pgint_field *field = &error->fields[i];
        text_add(t, " %s",
                 field->kind == PGINT_FIELD_NULL      ? "NULL"
                 : field->kind == PGINT_FIELD_DEFAULT ? "DEFAULT"
                                                      : "");
        if (field->kind == PGINT_FIELD_VALUE)
            add_escaped(t, field->text, field->len);
    }
    text_add(t, "%s%s\n", error->hint ? "; hint " : "", error->hint ? error->hint : "");
}

static bool bit_or(const uint8_t *bitmap, size_t i, bool otherwise) {
    return bitmap ? bitmap[i / 8] >> i % 8 & 1 : otherwise;
}

/* A DEFAULT is written as the value that test/data's tables had for it. */
static void add_value(text *t, const pgint_vector *v, pgint_type type, size_t row) {
    const bool is_bytes = type == PGINT_BYTES;
    const int64_t number =
        is_bytes ? v->offsets[row + 1] - v->offsets[row] : integer_at(v->values, row, type);
    const bool is_valid = bit_or(v->valid, row, true),
               is_default = bit_or(v->is_default, row, false);
    CHECK(is_valid ? !is_default : number == 0, "a NULL or DEFAULT has a value");
    if (!is_valid) {
        text_add(t, "%s ", !is_default ? "NULL" : is_bytes ? "[dflt]" : "[42]");
    } else if (is_bytes) {
        text_add(t, "[");
        text_repeat(t, (const char *)v->values + v->offsets[row], (size_t)number, 1);
        text_add(t, "] ");
    } else {
        text_add(t, "[%" PRId64 "] ", number);
    }
}

static void add_batch(transcript *t, const pgint_options *options, const pgint_batch *batch) {
    size_t reject = 0;
    CHECK(batch->row_count + batch->reject_count > 0, "an empty batch");
    for (size_t row = 0;; row++) {
        for (; reject < batch->reject_count && batch->rejects[reject]->rows_before == row;
             reject++) {
            const pgint_error *error = batch->rejects[reject];
            add_error(&t->detailed, "reject", error);
            text_add(&t->skips, "skip %" PRIu64 " c%d\n", error->row.copy_line,
                     (int)error->column + 1);
        }
        if (row == batch->row_count)
            break;
        const size_t start = t->brief.len;
        for (size_t i = 0; i < options->column_count; i++)
            if (batch->columns[i])
                add_value(&t->brief, batch->columns[i], options->types[i] & 0xFFFF, row);
        text_repeat(&t->detailed, t->brief.bytes + start, t->brief.len - start, 1);
        if (batch->rows)
            add_place(&t->detailed, &batch->rows[row]);
        text_add(&t->brief, "\n");
        text_add(&t->detailed, "\n");
    }
    CHECK(reject == batch->reject_count, "a reject is out of order");
}

static void add_outcome(transcript *t, const pgint_error *error) {
    CHECK(error ? error->status == t->outcome : t->outcome == PGINT_END, "outcome %d", t->outcome);
    text_repeat(&t->brief, t->skips.bytes, t->skips.len, 1);
    if (!error)
        return;
    char message[256], column[16] = "-";
    pgint_error_message(message, sizeof message, error);
    if (error->cause == PGINT_CAUSE_BAD_INTEGER || error->cause == PGINT_CAUSE_REJECT_LIMIT)
        (void)snprintf(column, sizeof column, "c%d", (int)error->column + 1);
    t->brief.len = 0;
    text_add(&t->brief, "error %s %" PRIu64 " %s %s\n", error->sqlstate, error->row.copy_line,
             column, message);
    add_error(&t->detailed, "error", error);
}

transcript transcript_new(void) {
    transcript t = {.outcome = PGINT_MORE};
    text_repeat(&t.brief, "", 0, 1);
    text_repeat(&t.detailed, "", 0, 1);
    text_repeat(&t.skips, "", 0, 1);
    return t;
}

void transcript_free(transcript *t) {
    free(t->brief.bytes);
    free(t->detailed.bytes);
    free(t->skips.bytes);
}

void transcribe(transcript *t, pgint_reader *reader, const pgint_options *options,
                const char *input, size_t len, size_t first, size_t step) {
    static guarded memory;
    static unsigned turn;
    if ((size_t)(memory.end - memory.begin) <= len)
        memory = guarded_new(2 * len);

    t->outcome = PGINT_MORE;
    for (size_t at = 0, size = first; t->outcome == PGINT_MORE; at += size, size = step) {
        size = size < len - at ? size : len - at;
        char *piece = (turn++ % 3 ? against_end : against_begin)(memory, input + at, size);
        const pgint_batch *batch;
        size_t taken = 0, used;
        for (; (t->outcome = pgint_reader_read(reader, piece + taken, size - taken,
                                               at + size == len, &used, &batch)) == PGINT_OK;
             taken += used)
            add_batch(t, options, batch);
        CHECK(!batch && (t->outcome != PGINT_MORE || (taken + used == size && at + size < len)),
              "a wrong MORE");
        memset(piece, '9', size); /* Exposes a reader that kept a pointer into the chunk. */
    }
    add_outcome(t, pgint_reader_error(reader));
}

transcript read_in_pieces(const pgint_options *options, const char *input, size_t len, size_t first,
                          size_t step) {
    transcript t = transcript_new();
    pgint_reader *reader;
    char why[128];
    t.outcome = pgint_reader_new(options, &reader, why, sizeof why);
    if (t.outcome == PGINT_OK)
        transcribe(&t, reader, options, input, len, first, step);
    else
        text_add(&t.brief, "error %s - - %s\n", pgint_sqlstate(t.outcome), why);
    pgint_reader_free(reader);
    return t;
}
